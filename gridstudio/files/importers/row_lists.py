"""A map written as a Python or JSON list of rows. It is scanned, and never run."""

import json
import re
from collections.abc import Iterator, Sequence

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_SIDE, check_size
from gridstudio.core.text import tr

_STRING = r"""(?:"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')"""
_COMMENT = r"(?:\#|//)[^\n]*+"
# Comments and imports; then perhaps `name = `, `np.array(` or `{"name": `; then the list.
_OPENING = re.compile(
    rf"""(?:\s++|{_COMMENT}|(?:import|from)\ [^\n]*+)*+
    (?:\w++\s*+(?::[^=\n]*+)?=\s*+|\{{\s*+{_STRING}\s*+:\s*+)?
    (?:[\w.]++\(\s*+)?
    (?=[\[(](?:\s++|{_COMMENT})*+(?:[\[("']|list\())""",
    re.VERBOSE,
)
_LONGEST_OPENING = 10_000
# In characters: room for the widest map with a long number in every cell.
_LONGEST_ROW = 64 * MAX_SIDE
_PART = re.compile(rf"""(?:[\s,]++|{_COMMENT}|list(?=\())*+({_STRING}|.|\Z)""")
_ROW = re.compile(rf"""((?:[^\[\]()"'\#]++|{_STRING}|\#[^\n]*+)*+)[\])]""")
_CELL = re.compile(rf"""\#[^\n]*+|({_STRING}|[^\s,"'\#]++)""")
_ENDING = re.compile(r"(?:[\s,;)}]++|\#[^\n]*+|dtype\s*=[^)\n]*+)*+\Z")


def listed_rows(text: str) -> Iterator[Sequence[str]] | None:
    """The rows, each a string or a list of symbols. None if the text is no such list."""
    opening = _OPENING.match(text, 0, _LONGEST_OPENING)
    return _rows(text, opening.end() + 1) if opening else None


def _rows(text: str, position: int) -> Iterator[Sequence[str]]:
    while part := _PART.match(text, position):
        mark, position = part[1], part.end()
        if len(mark) > 1:
            yield _unquoted(mark)
        elif mark in ("[", "("):
            row = _ROW.match(text, position, position + _LONGEST_ROW)
            if not row:
                check_size(1, text.count(",", position, position + _LONGEST_ROW) + 1)
                break
            cells = _cells(row[1])
            called = text.endswith("list(", 0, position)
            yield cells[0] if called and len(cells) == 1 else cells
            position = row.end()
        elif mark in ("]", ")") and _ENDING.match(text, position):
            return
        else:
            break
    raise InputError(
        tr(
            "Line {line}: a map in brackets must be one list of rows, with nothing after it.",
            line=text.count("\n", 0, position) + 1,
        )
    )


def _cells(row: str) -> list[str]:
    if not any(mark in row for mark in "\"'#"):
        return row.replace(",", " ").split()
    return [_unquoted(cell) if cell[0] in "\"'" else cell for cell in _CELL.findall(row) if cell]


def _unquoted(string: str) -> str:
    inner = string[1:-1]
    if "\\" not in inner:
        return inner
    try:
        return str(json.loads(f'"{inner}"')).rstrip("\r\n")
    except ValueError:
        raise InputError(tr("The escapes in {text} cannot be read.", text=string[:40])) from None
