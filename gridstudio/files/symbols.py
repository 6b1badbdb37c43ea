"""From a map's text to its grid of symbols, however its cells are laid out."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import MAX_SIDE, check_size
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import SEPARATORS, find_separator, read_rows
from gridstudio.files.legend import Meanings, SymbolGrid, plain, stated_kind
from gridstudio.files.row_lists import listed_rows
from gridstudio.world.cells import Kind

# Room for the largest map with a blank line after every row, and a title.
_MOST_LINES = 2 * MAX_SIDE + 100
_MOST_SYMBOLS = 1000
_INVISIBLE = re.compile("[\u200b\ufe0e\ufe0f\ufeff\x1a]")
_WORD = re.compile(r"[^\W\d_]{3}|[\u4e00-\u9fff]{2}")
_SPACED_CELL = re.compile(r"\S|-?\d\d?|-?\d+\.\d*(e[-+]?\d+)?", re.IGNORECASE)
_SPACED_LINE = re.compile(r"\S(?: \S)*+|\S(?:  \S)*+")


def map_lines(text: str) -> list[str]:
    """The lines from the first to the last that is not blank."""
    text = text.rstrip()
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    first = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    if (count := text.count("\n", first) + 1) > _MOST_LINES:
        raise LimitError(
            tr(
                "The map has {count:,} lines; the limit is {limit} x {limit} cells.",
                count=count,
                limit=MAX_SIDE,
            )
        )
    return text[first:].split("\n")


def read_symbols(text: str, legend: Meanings, notes: list[str], progress: Progress) -> SymbolGrid:
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
    # A mark that the legend names is a cell.
    separators = "".join(mark for mark in SEPARATORS if mark not in legend)
    if not text.strip(separators + " \r\n"):
        raise InputError(tr("The map is empty."))
    if (listed := listed_rows(text)) is not None:
        return _Rows(listed, legend, notes).grid(pad_quietly=False)
    lines = _without_title(map_lines(text), separators, legend, notes)
    separator = find_separator("\n".join(lines[:100]), separators)
    if separator:
        check_size(1, max(line.rstrip(separator + ' "').count(separator) for line in lines) + 1)
        cells = (row.cells for row in read_rows("\n".join(lines), separator, progress))
        return _Rows(cells, legend, notes).grid(pad_quietly=True)
    lines = [line.rstrip() for line in lines]
    if _is_spaced(lines, legend):
        notes.append(tr("The spaces were read as gaps between the cells."))
        return _Rows(map(str.split, lines), legend, notes).grid(pad_quietly=False)
    return _Rows(lines, legend, notes).grid(pad_quietly=False)


def _without_title(
    lines: list[str], separators: str, legend: Meanings, notes: list[str]
) -> list[str]:
    """Without the first lines that hold words made of letters which the map does not use."""
    while len(lines) > 1 and len(lines[0]) < 200:
        title = lines[0].strip(separators + ' "')
        if title:
            words = re.findall(r"\w+", title)
            if not _WORD.search(title) or all(stated_kind(w, legend) is not None for w in words):
                break
            rest = "".join(lines[1:][-50:][-max(len(lines) // 2, 1) :]).upper()
            strange = {
                letter
                for letter in title.upper()
                if letter.isalpha() and stated_kind(letter, legend) is None and letter not in rest
            }
            if len(strange) < 2 or lines[0].lower().startswith(("sep=", '"sep=')):
                break
            notes.append(tr("The line '{text}' was taken for a title and left out.", text=title))
        elif lines[0].strip() and not notes:
            # An empty first row of a spreadsheet holds cells, unless it is below a title.
            break
        lines = lines[1:]
    return lines


def _is_spaced(lines: list[str], legend: Meanings) -> bool:
    """Whether spaces stand between the cells, rather than for floor."""
    filled = [line for line in lines if line]
    if not any(" " in line.strip() for line in filled):
        return False
    counts, symbols = set(), set[str]()
    for line in filled:
        cells = line.split(maxsplit=MAX_SIDE + 1)[: MAX_SIDE + 1]
        if not all(_SPACED_CELL.fullmatch(cell) for cell in set(cells) - symbols):
            return False
        check_size(1, len(cells))
        counts.add(len(cells))
        symbols.update(cells)
    # Where no symbol could be floor, the spaces are.
    if all(stated_kind(symbol, legend) for symbol in symbols):
        return False
    if any(len(symbol) > 1 for symbol in symbols):
        return len(counts) == 1
    indents = {len(line) - len(line.lstrip()) for line in filled}
    return len(indents) == 1 and all(_SPACED_LINE.fullmatch(line.lstrip()) for line in filled)


def characters(lines: list[str]) -> SymbolGrid:
    """Lines of equal length, a character a cell."""
    codes = _Codes()
    return SymbolGrid(np.stack([codes.of(line) for line in lines]), list(codes))


class _Codes(dict[str, int]):
    """Numbers symbols as they are met."""

    def __missing__(self, symbol: str) -> int:
        if len(self) > _MOST_SYMBOLS:
            raise InputError(tr("This is not a map: it has too many different symbols."))
        return self.setdefault(symbol, len(self))

    def of(self, cells: Sequence[str]) -> Array:
        return np.fromiter(map(self.__getitem__, cells), np.uint16, len(cells))


class _Rows:
    """Rows of any length, on their way to a rectangle."""

    def __init__(self, rows: Iterable[Sequence[str]], legend: Meanings, notes: list[str]) -> None:
        self._legend, self._notes = legend, notes
        self._codes = _Codes({"": 0, " ": 0, "\u3000": 0, "\xa0": 0})
        self._rows: list[Array] = []
        for cells in rows:
            # One row and one column may yet turn out to be numbering.
            if len(cells) > MAX_SIDE + 1 or len(self._rows) > _MOST_LINES:
                check_size(len(self._rows) + 1, len(cells))
            self._rows.append(self._codes.of(cells))
        while self._rows and not len(self._rows[-1]):
            self._rows.pop()
        self._symbols = ["", *list(self._codes)[1:]]

    def grid(self, pad_quietly: bool) -> SymbolGrid:
        """`pad_quietly` is for spreadsheets, where a short row merely ends in empty cells."""
        self._drop_numbering()
        self._drop_blank_rows()
        lengths = [len(row) for row in self._rows]
        check_size(len(lengths), max(lengths, default=0))
        codes = np.zeros((len(lengths), max(lengths)), np.uint16)
        for index, row in enumerate(self._rows):
            codes[index, : len(row)] = row
        if min(lengths) < max(lengths) and (not pad_quietly or self._names_floor()):
            self._notes.append(tr("Short lines were padded with floor."))
        return SymbolGrid.of(codes, self._symbols)

    def _names_floor(self) -> bool:
        """Whether floor has a symbol, so that a blank is not how this map spells it."""
        return any(
            plain(symbol) in ("0", "F") or stated_kind(symbol, self._legend) is Kind.FLOOR
            for symbol in self._symbols
            if symbol.strip()
        )

    def _drop_blank_rows(self) -> None:
        filled = [row for row in self._rows if len(row)]
        if len(filled) == len(self._rows):
            return
        double_spaced = len(filled) > 2 and not any(len(row) for row in self._rows[1::2])
        if (self._names_floor() and all(row.all() for row in filled)) or (
            double_spaced and len(self._rows) == 2 * len(filled) - 1
        ):
            self._notes.append(tr("Empty lines were left out."))
            self._rows = filled

    def _drop_numbering(self) -> None:
        """The numbers that pandas and people put above the columns and before the rows."""
        if len(self._rows) < 2:
            return
        top, body = self._rows[0], self._rows[1:]
        if self._counts(top) and len(top) > 2:
            self._rows = body
        elif len(top) > 1 and top[0] == 0 and self._counts(top[1:]):
            if not self._counts([row[0] for row in body if len(row)]):
                return
            self._rows = [row[1:] for row in body]
        else:
            return
        self._notes.append(tr("The numbers of the rows and columns were left out."))

    def _counts(self, codes: Iterable[int]) -> bool:
        symbols = [self._symbols[code] for code in codes]
        return not any(symbol in self._legend for symbol in symbols[2:]) and any(
            symbols == [str(number + first) for number in range(len(symbols))] for first in (0, 1)
        )
