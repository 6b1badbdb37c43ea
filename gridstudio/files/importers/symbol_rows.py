"""Rows of a map's symbols, made into a rectangle: what belongs to the map, and what is margin."""

from collections.abc import Iterable, Sequence

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_SIDE, check_size
from gridstudio.core.text import tr
from gridstudio.files.importers.legend import Meanings, SymbolGrid, plain, stated_kind
from gridstudio.world.cells import Kind

# Room for the largest map with a blank line after every row, and a title.
MOST_LINES = 2 * MAX_SIDE + 100
_MOST_SYMBOLS = MAX_SIDE + 100
_CUSTOMARY_WALLS = ("1", "+", "-", "|")


def names_floor(symbols: Iterable[str], legend: Meanings) -> bool:
    """Whether floor has a symbol, so that a blank is not how this map spells it."""
    kinds = ((symbol, stated_kind(symbol, legend)) for symbol in symbols if symbol.strip())
    return any(
        kind is Kind.FLOOR or (kind is None and plain(symbol) in ("0", "F"))
        for symbol, kind in kinds
    )


def all_wall(symbols: Iterable[str], legend: Meanings) -> bool:
    return all(
        (stated_kind(symbol, legend) is Kind.WALL) or (plain(symbol) in _CUSTOMARY_WALLS)
        for symbol in symbols
    )


def characters(lines: list[str]) -> SymbolGrid:
    """Return the grid of lines of equal length, in which each character is a cell."""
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


class Rows:
    """Rows of any length, on their way to a rectangle."""

    def __init__(self, rows: Iterable[Sequence[str]], legend: Meanings, notes: list[str]) -> None:
        self._legend, self._notes = legend, notes
        self._codes = _Codes({"": 0, " ": 0, "\u3000": 0, "\xa0": 0})
        self._rows: list[Array] = []
        filled = 0
        for cells in rows:
            filled += bool(cells)
            # One row and one column may yet turn out to be numbering.
            if max(len(cells), filled) > MAX_SIDE + 1 or len(self._rows) > MOST_LINES:
                check_size(len(self._rows) + 1, len(cells) or 1)
            self._rows.append(self._codes.of(cells))
        self._empty_below = 0
        while self._rows and not len(self._rows[-1]):
            self._rows.pop()
            self._empty_below += 1
        self._symbols = ["", *list(self._codes)[1:]]
        self._floor_named = names_floor(self._symbols, legend)

    def grid(self) -> SymbolGrid:
        self._drop_numbering()
        return SymbolGrid.of(self._rectangle(pad_quietly=False), self._symbols)

    def sheet(self, width: int) -> SymbolGrid:
        """The grid of a spreadsheet with `width` columns, whose rows came without empty ends."""
        numbers = self._drop_numbering()
        codes = self._rectangle(pad_quietly=not self._floor_named)
        filled = codes > 0
        rows, cols = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
        if not len(rows):
            return SymbolGrid.of(codes, self._symbols)
        box = slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)
        if filled[box].all() if self._floor_named else self._is_walled(codes[box]):
            if cols[0]:
                self._notes.append(tr("The empty columns before the map were left out."))
            codes = codes[box]
        elif not self._floor_named:
            codes = self._with_empty_edges(codes, max(width - numbers, codes.shape[1]))
        return SymbolGrid.of(codes, self._symbols)

    def _is_walled(self, codes: Array) -> bool:
        frame = np.unique(np.concatenate([codes[0], codes[-1], codes[:, 0], codes[:, -1]]))
        symbols = [self._symbols[code] for code in frame]
        return min(codes.shape) > 2 and all_wall(symbols, self._legend)

    def _with_empty_edges(self, codes: Array, width: int) -> Array:
        """Return `codes` with the empty rows below and columns to the right added as floor."""
        height = len(codes) + self._empty_below
        if (height, width) == codes.shape:
            return codes
        check_size(height, width)
        self._notes.append(
            tr(
                "The empty cells at the end were read as floor, so the map is {rows} x {cols}.",
                rows=height,
                cols=width,
            )
        )
        return np.pad(codes, ((0, self._empty_below), (0, width - codes.shape[1])))

    def _rectangle(self, pad_quietly: bool) -> Array:
        self._drop_blank_rows()
        lengths = [len(row) for row in self._rows]
        check_size(len(lengths), max(lengths, default=0))
        codes = np.zeros((len(lengths), max(lengths)), np.uint16)
        for index, row in enumerate(self._rows):
            codes[index, : len(row)] = row
        if min(lengths) < max(lengths) and not pad_quietly:
            self._notes.append(tr("Short lines were padded with floor."))
        return codes

    def _drop_blank_rows(self) -> None:
        filled = [row for row in self._rows if len(row)]
        if len(filled) == len(self._rows):
            return
        double_spaced = len(filled) > 2 and not any(len(row) for row in self._rows[1::2])
        margin = min((int((row > 0).argmax()) for row in filled), default=0)
        if (self._floor_named and all(row[margin:].all() for row in filled)) or (
            double_spaced and len(self._rows) == 2 * len(filled) - 1
        ):
            self._notes.append(tr("Empty lines were left out."))
            self._rows = filled

    def _drop_numbering(self) -> int:
        """Drop the numbers above the columns and before the rows. Returns the columns dropped."""
        if len(self._rows) < 2:
            return 0
        top, body = self._rows[0], self._rows[1:]
        # A short "0,1,2,3" could be cells, with 2 and 3 for the start and the goal.
        has_ends = {"S", "G"} <= set(map(plain, self._symbols))
        if self._counts(top) and len(top) > (2 if has_ends else 4):
            self._rows, dropped = body, 0
        elif len(top) > 2 and top[0] == 0 and self._counts(top[1:]):
            if not self._counts([row[0] for row in body if len(row)]):
                return 0
            self._rows, dropped = [row[1:] for row in body], 1
        else:
            return 0
        self._notes.append(tr("The numbers of the rows and columns were left out."))
        # The 0 of the numbering was no floor.
        used = set().union(*(np.unique(row).tolist() for row in self._rows))
        self._floor_named = names_floor([self._symbols[code] for code in used], self._legend)
        return dropped

    def _counts(self, codes: Iterable[int]) -> bool:
        symbols = [self._symbols[code] for code in codes]
        return not any(symbol in self._legend for symbol in symbols[2:]) and any(
            symbols == [str(number + first) for number in range(len(symbols))] for first in (0, 1)
        )
