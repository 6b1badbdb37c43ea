"""Translatable text, for every layer. The window installs the translator."""

from collections.abc import Callable, Iterable
from itertools import islice

_translate: Callable[[str], str] = str
_language = "en"


def tr(text: str, /, **values: object) -> str:
    """Translate `text`, then fill in its `{named}` fields."""
    translated = _translate(text)
    return translated.format(**values) if values else translated


def later(text: str) -> str:
    """Mark a constant for translation. Pass it to `tr` at the moment it is shown."""
    return text


def set_translator(translate: Callable[[str], str], code: str) -> None:
    global _translate, _language
    _translate, _language = translate, code


def language() -> str:
    """The code of the language that `tr` gives, such as "en" or "zh"."""
    return _language


def did_you_mean(word: str, known: list[str] | tuple[str, ...], likeness: float = 0.6) -> str:
    """Return a sentence that offers the `known` names that begin so, or the nearest, or all."""
    from difflib import get_close_matches

    begun = [name for name in known if word and name.startswith(word.lower())]
    if len(begun) > 1:
        return tr("Choose from: {names}.", names=", ".join(begun))
    nearest = begun or get_close_matches(word.lower(), known, 1, likeness)
    if nearest:
        return tr("Did you mean '{name}'?", name=nearest[0])
    return tr("Choose from: {names}.", names=", ".join(known))


def first_few(names: Iterable[str], most: int = 8) -> str:
    """Return the first `most` names with commas between them, and "…" if there are more."""
    few = list(islice(names, most + 1))
    return ", ".join(few if len(few) <= most else [*few[:most], "…"])
