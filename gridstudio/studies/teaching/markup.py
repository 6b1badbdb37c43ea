"""Finding the formulas in a lesson's text, and telling their dollar signs from those of money."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_INLINE = r"(?:[^$\\\n]|\\.|\n(?![ \t]*\n)){1,1000}+"  # within one paragraph
_TOKEN = re.compile(
    r"(?P<escaped>\\\$)"
    r"|(?<!\$)\$\$(?P<display>(?:[^$\\]|\\[\s\S]){1,2000}+)\$\$(?!\$)"
    r"|\\\[(?P<bracketed>(?:[^\\]|\\[^][]){1,2000}+)\\\]"
    r"|\\\((?P<parenthesized>(?:[^\\]|\\[^()]){1,1000}+)\\\)"
    rf"|(?<![0-9A-Za-z$])\$(?P<inline>{_INLINE})\$(?![0-9{{])"
)
_TEX = re.compile(r"\\[A-Za-z]|[_^=]|^\s*[A-Za-z]\s*$")
_ESCAPABLE = re.compile(r"\$|\\(?=[\[(])")


class Piece(NamedTuple):
    """A stretch of a text: words, or a formula."""

    source: str  # as it is typed
    tex: str = ""  # empty unless it is a formula
    display: bool = False  # whether it stands on a line of its own

    @property
    def words(self) -> str:
        """What the reader sees where nothing is typeset."""
        return (
            self.source if self.tex else self.source.replace("\\$", "$").replace("\\\u2060", "\\")
        )


def pieces(text: str) -> Iterator[Piece]:
    """Yield the words and the formulas of a text, whose sources add up to it."""
    done = at = 0
    while found := _TOKEN.search(text, at):
        kind, at = found.lastgroup or "", found.end()
        if kind == "escaped":
            continue
        if not found[kind].strip() or (kind == "inline" and _is_money(found)):
            at = found.start() + 1
            continue
        if found.start() > done:
            yield Piece(text[done : found.start()])
        yield Piece(found[0], found[kind].strip(), kind in ("display", "bracketed"))
        done = at
    if done < len(text):
        yield Piece(text[done:])


def _is_money(found: re.Match[str]) -> bool:
    """Whether two dollar signs belong to what stands around them, as in `$5 when $x$ is`."""
    inside, after = found["inline"], found.string[found.end() : found.end() + 1]
    if inside[-1].isspace():
        return not (_TEX.search(inside) and (inside[0].isspace() or not inside[0].isdigit()))
    if inside[0].isspace():
        return not _TEX.search(inside)
    return inside[0].isdigit() and bool(re.match(r"[A-Za-z\\]", after)) and not _TEX.search(inside)


def plain(text: str) -> str:
    """Return a text for a place that sets no formulas. They stay as they were typed."""
    return "".join(piece.words for piece in pieces(text))


def is_literal(text: str) -> bool:
    """Whether a text has no formula, and no dollar sign that is escaped."""
    return plain(text) == text and not any(piece.tex for piece in pieces(text))


def escaped(text: str) -> str:
    """Return a text in which nothing is a formula, and which reads as `text` is typed."""
    if is_literal(text):
        return text
    # A word joiner, which has no width, parts a backslash from its bracket.
    return _ESCAPABLE.sub(lambda found: "\\$" if found[0] == "$" else "\\\u2060", text)
