"""From a map's text to its grid of symbols, however its cells are laid out."""

import re
from collections import Counter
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
_MOST_SYMBOLS = MAX_SIDE + 100
_MOST_TITLE_LINES = 10
_LONGEST_TITLE = 200
_FENCE = re.compile(r"\s*+```\w*+[ \t]*+[\r\n]")
_INVISIBLE = re.compile("[\u200b\ufe0e\ufe0f\ufeff\x1a]")
_WORD = re.compile(r"[^\W\d_]{3}|[\u4e00-\u9fff]{2}")
_SPACED_CELL = re.compile(r"\S|-?\d\d?|-?\d+\.\d*(e[-+]?\d+)?", re.IGNORECASE)
_SPACED_LINE = re.compile(r"\S(?: \S)*+|\S(?:  \S)*+")
_SAMPLE_LINES = 30
_APART = re.compile(r"\S[^\S\n]{1,2}(?=\S)")
_TOUCHING = re.compile(r"\S(?=\S)")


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
    # As copied from a Markdown page.
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    # A mark that the legend names is a cell.
    separators = "".join(mark for mark in SEPARATORS if mark not in legend)
    if not text.strip(separators + " \r\n"):
        raise InputError(tr("The map is empty."))
    if (listed := listed_rows(text)) is not None:
        return _Rows(listed, legend, notes).grid(pad_quietly=False)
    lines = _without_title(map_lines(text), separators, legend, notes)
    separator = find_separator("\n".join(lines[:100]), separators)
    if separator:
        _check_sheet([line.rstrip(separator + ' "') for line in lines], separator)
        cells = (row.cells for row in read_rows("\n".join(lines), separator, progress))
        return _Rows(cells, legend, notes).grid(pad_quietly=True)
    lines = [line.rstrip() for line in lines]
    if spaced := _spaced_rows(lines, legend):
        notes.append(tr("The spaces were read as gaps between the cells."))
        return _Rows(spaced, legend, notes).grid(pad_quietly=False)
    check_size(sum(map(bool, lines)) or 1, max(map(len, lines)) or 1)
    return _Rows(lines, legend, notes).grid(pad_quietly=False)


def _check_sheet(lines: list[str], separator: str) -> None:
    """Refuse an oversized sheet before parsing it. A row and a column may prove to be numbering."""
    rows, cols = sum(map(bool, lines)), max(line.count(separator) for line in lines) + 1
    if max(rows, cols) > MAX_SIDE + (str(min(cols, MAX_SIDE) - 2) in lines[0]):
        check_size(rows, cols)


def _without_title(
    lines: list[str], separators: str, legend: Meanings, notes: list[str]
) -> list[str]:
    first = 0
    for index, line in enumerate(lines[: min(len(lines) - 1, _MOST_TITLE_LINES)]):
        title = line.strip(separators + ' "')
        if not title:
            # An empty row of a spreadsheet holds cells, unless it is below a title.
            first += bool(first)
            continue
        if len(line) == len(lines[-1]) and len(title) == len(line) and " " not in title:
            break
        if any(mark in title for mark in separators) or not _is_title(title, lines[-1], legend):
            break
        notes.append(tr("The line '{text}' was taken for a title and left out.", text=title))
        first = index + 1
    return lines[first:]


def _is_title(text: str, map_row: str, legend: Meanings) -> bool:
    """Whether it has words, made of letters that are not the map's."""
    if len(text) > _LONGEST_TITLE or not _WORD.search(text) or text.lower().startswith("sep="):
        return False
    letters = {letter for letter in text.upper() if letter.isalpha()} - set(map_row.upper())
    strange = [letter for letter in letters if stated_kind(letter, legend) is None]
    return len(strange) > 1 and stated_kind(text, legend) is None


def _spaced_rows(lines: list[str], legend: Meanings) -> Iterable[Sequence[str]] | None:
    """The cells of a map with spaces between them, even if a space is missing or doubled."""
    if _is_spaced(lines, legend):
        return map(str.split, lines)
    sample = "\n".join(line[: 3 * MAX_SIDE] for line in lines[:_SAMPLE_LINES])
    mostly_apart = len(_APART.findall(sample)) > len(_TOUCHING.findall(sample))
    if "" in legend or not mostly_apart or not _names_floor(set(sample), legend):
        return None
    check_size(sum(map(bool, lines)), max(map(len, lines)) // 3 or 1)
    rows = ["".join(line.split()) for line in lines]
    usual = Counter(map(len, filter(None, rows))).most_common(1)[0][0]
    for line, row in zip(lines, rows, strict=True):
        if len(row) not in (0, usual):
            raise InputError(
                tr(
                    "The line '{text}' has {count} cells, but another has {usual}. Put one space "
                    'between cells, or use --legend "space=floor" if the spaces are cells.',
                    text=line.strip()[:_LONGEST_TITLE],
                    count=len(row),
                    usual=usual,
                )
            )
    return rows


def _names_floor(symbols: Iterable[str], legend: Meanings) -> bool:
    """Whether floor has a symbol, so that a blank is not how this map spells it."""
    return any(
        plain(symbol) in ("0", "F") or stated_kind(symbol, legend) is Kind.FLOOR
        for symbol in symbols
        if symbol.strip()
    )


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
        check_size(len(filled), len(cells))
        counts.add(len(cells))
        symbols.update(cells)
    # Where no symbol could be floor, the spaces are.
    if not {stated_kind(symbol, legend) for symbol in symbols} & {None, Kind.FLOOR}:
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
        filled = 0
        for cells in rows:
            filled += bool(cells)
            # One row and one column may yet turn out to be numbering.
            if max(len(cells), filled) > MAX_SIDE + 1 or len(self._rows) > _MOST_LINES:
                check_size(len(self._rows) + 1, len(cells) or 1)
            self._rows.append(self._codes.of(cells))
        while self._rows and not len(self._rows[-1]):
            self._rows.pop()
        self._symbols = ["", *list(self._codes)[1:]]
        self._floor_named = _names_floor(self._symbols, legend)

    def grid(self, pad_quietly: bool) -> SymbolGrid:
        """`pad_quietly` is for spreadsheets, where a short row merely ends in empty cells."""
        self._drop_numbering()
        self._drop_blank_rows()
        lengths = [len(row) for row in self._rows]
        check_size(len(lengths), max(lengths, default=0))
        codes = np.zeros((len(lengths), max(lengths)), np.uint16)
        for index, row in enumerate(self._rows):
            codes[index, : len(row)] = row
        if min(lengths) < max(lengths) and (not pad_quietly or self._floor_named):
            self._notes.append(tr("Short lines were padded with floor."))
        return SymbolGrid.of(codes, self._symbols)

    def _drop_blank_rows(self) -> None:
        filled = [row for row in self._rows if len(row)]
        if len(filled) == len(self._rows):
            return
        double_spaced = len(filled) > 2 and not any(len(row) for row in self._rows[1::2])
        if (self._floor_named and all(row.all() for row in filled)) or (
            double_spaced and len(self._rows) == 2 * len(filled) - 1
        ):
            self._notes.append(tr("Empty lines were left out."))
            self._rows = filled

    def _drop_numbering(self) -> None:
        """The numbers that pandas and people put above the columns and before the rows."""
        if len(self._rows) < 2:
            return
        top, body = self._rows[0], self._rows[1:]
        # A short "0,1,2,3" could be cells, with 2 and 3 for the start and the goal.
        has_ends = {"S", "G"} <= set(map(plain, self._symbols))
        if self._counts(top) and len(top) > (2 if has_ends else 4):
            self._rows = body
        elif len(top) > 2 and top[0] == 0 and self._counts(top[1:]):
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
