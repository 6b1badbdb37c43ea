"""CSV text in blocks of rows, so that a large file is read by columns and can be cancelled."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.numbers import parse_number, standard_spelling
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import LineError, read_rows

_BLOCK = 1 << 17  # characters
_LINE_END = re.compile(r"\r*+\n|\r++")
_MOST_LINES_IN_A_CELL = 100
_DIGITS = re.compile(r"[-+]?(\d*+)(?:\.(\d*+))?(?:[eE]([-+]?\d{1,4}))?(%?)")
_NOTHING = frozenset(("", "-", "none", "null", "na", "n/a", "#n/a", "<na>"))
_WORD = re.compile(r"(?!nan|inf)[a-z(]", re.IGNORECASE)
_LONGEST_NUMBER = 40
EXACT = -300  # the last digit of a number that has none, as a fraction


class Block(NamedTuple):
    """Some rows of a text, the empty ones too, padded to one width."""

    span: slice  # of the text
    lines: Ints  # of each row
    cells: list[str]  # row after row, without the spaces around them
    width: int

    def column(self, index: int) -> list[str]:
        return self.cells[index :: self.width] if index < self.width else [""] * len(self.lines)

    def row(self, index: int) -> list[str]:
        """A row's cells, without the empty ones at its end."""
        cells = self.cells[index * self.width : (index + 1) * self.width]
        while cells and not cells[-1]:
            cells.pop()
        return cells


def read_blocks(text: str, separator: str, progress: Progress) -> Iterator[Block]:
    begin, line = 0, 1
    while begin < len(text):
        progress(begin / len(text))
        end = _line_end(text, begin + _BLOCK)
        # A cell in quotes may go on in the next line.
        quotes = text.count('"', begin, end)
        for _ in range(_MOST_LINES_IN_A_CELL if quotes % 2 else 0):
            before, end = end, _line_end(text, end)
            if text.count('"', before, end) % 2:
                break
        block = read_block(text, separator, slice(begin, end), line)
        if len(block.lines):
            line = int(block.lines[-1]) + 1
            yield block
        begin = end


def _line_end(text: str, position: int) -> int:
    found = _LINE_END.search(text, position)
    return found.end() if found else len(text)


def read_block(text: str, separator: str, span: slice, first_line: int) -> Block:
    part = text[span]
    if even := _even_rows(part, separator):
        cells, width = even
        return Block(span, first_line + np.arange(len(cells) // width), cells, width)
    rows = list(read_rows(part, separator, first_line=first_line))
    width = max((len(row.cells) for row in rows), default=0) or 1
    if len(rows) * width > 32 * max(len(part), _BLOCK):
        longest = max(rows, key=lambda row: len(row.cells))
        raise LineError(longest.line, tr("It has far more cells than the other lines."))
    cells = [cell for row in rows for cell in row.cells + [""] * (width - len(row.cells))]
    return Block(span, np.array([row.line for row in rows], int), cells, width)


def _even_rows(text: str, separator: str) -> tuple[list[str], int] | None:
    """Return the cells and width of lines that have equal widths and no quotes; else None.

    That is what programs write, and splitting it is several times quicker than parsing it.
    """
    text = text.replace("\r\n", "\n").removesuffix("\n")
    if '"' in text or "\r" in text or text[:4].lower() == "sep=":
        return None
    cells = text.replace("\n", f"{separator}\n{separator}").split(separator)
    count = text.count("\n")
    width = cells.index("\n") if count else len(cells)
    if len(cells) != (count + 1) * (width + 1) - 1 or cells[width :: width + 1] != ["\n"] * count:
        return None
    del cells[width :: width + 1]
    if separator == " " and "" in cells:
        return None
    if " " in text or "\t" in text or not text.isascii():
        cells = list(map(str.strip, cells))
    return cells, width


class Numbers(NamedTuple):
    """What some cells hold."""

    values: Floats  # NaN for a blank or a word
    words: Mask
    last_digits: Floats  # the power of ten of each number's last digit


def read_numbers(cells: Sequence[str], decimal_marks: str) -> Numbers:
    """Return the numbers in cells as `parse_number` reads them, and how finely each is written."""
    distinct = dict.fromkeys(cells)
    if 2 * len(distinct) > len(cells):
        return _numbers(cells, decimal_marks)
    numbered = dict(zip(distinct, range(len(distinct)), strict=True))
    codes = np.fromiter(map(numbered.__getitem__, cells), int, len(cells))
    return Numbers(*(each[codes] for each in _numbers(list(distinct), decimal_marks)))


def _numbers(cells: Sequence[str], decimal_marks: str) -> Numbers:
    if cells and max(map(len, cells)) <= _LONGEST_NUMBER:
        plain = cells
        if decimal_marks == "," and "." not in "".join(cells):
            plain = [cell.replace(",", ".") for cell in cells]
        if plain is not cells or "." in decimal_marks:
            with suppress(ValueError):
                return _plain_numbers(plain)
    read = np.array([read_number(cell, decimal_marks) for cell in cells], float).reshape(-1, 3)
    return Numbers(read[:, 0], read[:, 1] > 0, read[:, 2])


def _plain_numbers(cells: Sequence[str]) -> Numbers:
    """Return `Numbers` for cells that are blank or as Python writes them, or raise ValueError."""
    filled = [cell or "nan" for cell in cells] if "" in cells else cells
    values = np.fromiter(map(float, filled), float, len(cells))
    spelt = np.array(cells, "S")
    point = np.strings.find(spelt, b".")
    exponent = np.maximum(np.strings.find(spelt, b"e"), np.strings.find(spelt, b"E"))
    end = np.where(exponent < 0, np.strings.str_len(spelt), exponent)
    last_digits = np.where(point < 0, 0.0, point + 1 - end)
    scaled = np.flatnonzero(exponent >= 0)
    places = zip(scaled.tolist(), exponent[scaled].tolist(), strict=True)
    last_digits[scaled] += [float(cells[index][at + 1 :]) for index, at in places]
    last_digits[np.isinf(values)], last_digits[np.isnan(values)] = EXACT, np.nan
    return Numbers(values, np.zeros(len(cells), bool), last_digits)


def read_number(cell: str, decimal_marks: str = ".") -> tuple[float, bool, float]:
    """Return a cell's number, whether it is a word, and the power of ten of its last digit."""
    if cell.lower() in _NOTHING:
        return math.nan, False, math.nan
    if _WORD.match(cell):
        return math.nan, True, math.nan
    try:
        number = parse_number(cell, decimal_marks)
    except InputError:
        return math.nan, True, math.nan
    digits = _DIGITS.fullmatch(cell) or _DIGITS.fullmatch(standard_spelling(cell))
    if not digits:
        return number, False, math.nan if math.isnan(number) else EXACT
    return number, False, int(digits[3] or 0) - len(digits[2] or "") - 2 * len(digits[4])


def is_number(cell: str) -> bool:
    return not math.isnan(read_number(cell)[0])
