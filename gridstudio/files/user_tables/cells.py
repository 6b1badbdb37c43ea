"""The cells of a user's table: their numbers, and how finely those are written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import find_decimal_marks
from gridstudio.files.rows.blocks import Block, read_block, read_blocks, read_numbers
from gridstudio.files.rows.columns import Columns, with_header_aligned

_SPARE_CELLS = 100_000  # for titles, remarks and empty rows


@dataclass(eq=False)
class Cells:
    """Every row of a file, the empty ones too, padded to one width.

    Their texts would take ten times the memory, so they are split again when they are asked for.
    """

    source: str
    separator: str
    decimal_marks: str
    spans: list[slice]  # of each block, in `source`
    first_rows: Ints  # of each block
    lines: Ints
    lengths: Ints  # of each row, without the empty cells at its end
    numbers: Floats  # NaN for a blank or a word
    words: Mask
    last_digits: Floats  # the power of ten of each number's last digit
    progress: Progress
    _latest: dict[int, Block] = field(default_factory=dict)

    @cached_property
    def filled(self) -> Mask:
        return self.lengths > 0

    def row(self, row: int) -> list[str]:
        index = int(np.searchsorted(self.first_rows, row, "right")) - 1
        return self._block(index).row(row - self.first_rows[index])

    def text(self, row: int, col: int) -> str:
        return self.row(row)[col] if col < self.lengths[row] else ""

    def columns(self, rows: Ints, cols: Mapping[str, int]) -> Columns:
        """Return the texts of some `rows`, which are in order, under a name for each of `cols`."""
        texts: dict[str, list[str]] = {name: [] for name in cols}
        for index, some in enumerate(np.split(rows, np.searchsorted(rows, self.first_rows[1:]))):
            within = (some - self.first_rows[index]).tolist()
            for name, col in cols.items() if within else ():
                texts[name] += map(self._block(index).column(col).__getitem__, within)
        return Columns(self.lines[rows], texts, self.decimal_marks)

    def _block(self, index: int) -> Block:
        if index not in self._latest:
            self.progress(None)
            self._latest = {index: read_block(self.source, self.separator, self.spans[index], 1)}
        return self._latest[index]


def check_cell_count(count: int, most: int) -> None:
    """Refuse so many cells, if a table for the world could need only `most`."""
    if count > 2 * most + _SPARE_CELLS:
        raise InputError(tr("The table has far more entries than this world has states."))


def read_cells(text: str, separator: str, most: int, progress: Progress) -> Cells:
    """Return the cells of a table. `most` is how many a table for the world could need."""
    check_cell_count(text.count("\n") + (0 if separator == " " else text.count(separator)), most)
    text = with_header_aligned(text) if separator == " " else text
    marks, spans, lines, lengths, read = find_decimal_marks(text, separator), [], [], [], []
    count, width = 0, 1
    for block in read_blocks(text, separator, progress):
        filled = np.fromiter(map(bool, block.cells), bool).reshape(-1, block.width)
        lengths.append((filled * np.arange(1, block.width + 1)).max(axis=1))
        count, width = count + len(filled), max(width, int(lengths[-1].max()))
        check_cell_count(count * width, most)
        spans.append(block.span)
        lines.append(block.lines)
        read.append(_numbers_in(block, marks))
    numbers, last_digits = np.full((2, count, width), np.nan)
    words = np.zeros(numbers.shape, bool)
    first_rows = np.cumsum([0, *map(len, lines)])[:-1]
    for first in first_rows[::-1]:
        for table, part in zip((numbers, words, last_digits), read.pop(), strict=True):
            table[first : first + len(part), : part.shape[1]] = part[:, :width]
    line, length = (np.concatenate([np.zeros(0, int), *each]) for each in (lines, lengths))
    parts = numbers, words, last_digits
    return Cells(text, separator, marks, spans, first_rows, line, length, *parts, progress)


def _numbers_in(block: Block, decimal_marks: str) -> list[Array]:
    """Return a block's `Numbers` as (rows, cols). Words slow down only their own column or row."""
    rows, width = len(block.lines), block.width
    if rows >= width:
        parts = [block.column(col) for col in range(width)]
    else:
        parts = [block.cells[row * width : (row + 1) * width] for row in range(rows)]
    read = [read_numbers(part, decimal_marks) for part in parts]
    return [np.stack(each, axis=int(rows >= width)) for each in zip(*read, strict=True)]


def last_digits_of(numbers: Floats) -> Floats:
    """Return `last_digits` for an array that was never text: the fewest decimals that fit."""
    finite = numbers[np.abs(numbers) < 1e15]
    fits = (count for count in range(7) if (finite.round(count) == finite).all())
    return np.full(numbers.shape, -float(next(fits, 300)))


def rounding_of(numbers: Floats, last_digits: Floats, counted: Mask) -> Floats:
    """Return half a unit of each number's last digit, going by the `counted` cells.

    Programs drop zeros at the end, so a number is as fine as the rest of its table: as many
    decimals as any has, or else as many digits.
    """
    counted = counted & np.isfinite(numbers)
    sized = counted & (numbers != 0)
    if not counted.any():
        return np.zeros(numbers.shape)
    first_digits = np.floor(np.log10(np.abs(np.where(sized, numbers, 1))))
    span = (first_digits - last_digits)[sized].max(initial=0)
    last = np.maximum(last_digits[counted].min(), np.where(sized, first_digits - span, -300))
    return np.asarray(0.5 * 10 ** np.fmin(last, last_digits).clip(-300, 0))
