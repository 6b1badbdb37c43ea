"""Writing a lesson's table as TOML that a person can read and change."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gridstudio.core.text import tr
from gridstudio.files.lessons.lesson_file import PROSE_KEYS, format_needed, upgraded
from gridstudio.files.lessons.worlds import with_world_copied
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, spell_key, spell_value, to_toml

_DOTTED = (*PROSE_KEYS, "summary", "facts")  # a line for each language, or for each fact
_NOT_LITERAL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]|'''|'\Z")


def lesson_to_toml(data: Mapping[str, Any]) -> str:
    """Return the text of a lesson's table, in the oldest format that can hold it."""
    newest = upgraded(data)
    head = {key: value for key, value in newest.items() if key != "page"}
    head["format"] = format_needed(newest)
    return "\n".join([head_to_toml(head), *map(page_to_toml, newest["page"])])


def self_contained(data: Mapping[str, Any], folder: Path | None) -> Data:
    """Return a lesson's table, in the newest format, with its worlds in it and no world files."""
    newest = upgraded(data)
    for index, page in enumerate(newest["page"]):
        with at(tr("page {number}", number=index + 1)):
            newest["page"][index] = page = with_world_copied(page, folder)
        if "world" in page:
            page.pop("world_file", None)
    return newest


def head_to_toml(head: Mapping[str, Any]) -> str:
    return "".join(_lines(key, value) for key, value in head.items())


def page_to_toml(page: Mapping[str, Any]) -> str:
    """Return a page's text. Its choices and a world of its own follow as sections."""
    rest, sections = dict(page), ""
    if isinstance(choices := page.get("choice"), list) and choices:
        sections = "".join(
            f"\n[[page.choice]]\n{head_to_toml(each)}" for each in rest.pop("choice")
        )
    if isinstance(page.get("world"), Mapping):
        sections += to_toml({"page": {"world": rest.pop("world")}}).removeprefix("\n[page]\n")
    return f"[[page]]\n{head_to_toml(rest)}{sections}"


def _lines(key: str, value: Any) -> str:
    if key in _DOTTED and isinstance(value, Mapping) and value:
        return "".join(f"{key}.{spell_key(name)} = {_inline(value[name])}\n" for name in value)
    return f"{spell_key(key)} = {_inline(value)}\n"


def _inline(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{spell_key(key)} = {_inline(value[key])}" for key in value)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    # Between single quotes, a formula's backslashes stay as they were typed.
    if type(value) is str and not _NOT_LITERAL.search(value):
        if "\n" in value:
            return f"'''\n{value}'''"
        if "\\" in value:
            return f"'''{value}'''" if "'" in value else f"'{value}'"
    return spell_value(value)
