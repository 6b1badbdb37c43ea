"""The cells of a user's table: their numbers, and how finely those are written."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.numbers import parse_number, standard_spelling
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import Row, find_decimal_marks, read_rows

_DIGITS = re.compile(r"[-+]?(\d*+)(?:\.(\d*+))?(?:[eE]([-+]?\d{1,4}))?(%?)")
_NOTHING = frozenset(("", "-", "none", "null", "na", "n/a", "#n/a", "<na>"))
_SPARE_CELLS = 100_000  # for titles, remarks and empty rows


@dataclass(frozen=True, eq=False)
class Cells:
    """Every row of a file, the empty ones too, padded to one width."""

    rows: list[Row]
    decimal_marks: str
    numbers: Floats  # NaN for a blank or a word
    words: Mask
    last_digits: Floats  # the power of ten of each number's last digit

    @cached_property
    def filled(self) -> Mask:
        return np.array([bool(row.cells) for row in self.rows], bool)

    def text(self, row: int, col: int) -> str:
        cells = self.rows[row].cells
        return cells[col] if col < len(cells) else ""


def read_cells(text: str, separator: str, most: int, progress: Progress) -> Cells:
    """Return the cells of a table. `most` is how many a table for the world could need."""
    rows, width = list[Row](), 1
    for line, cells in read_rows(text, separator, progress):
        # numpy begins a header with a "# ".
        remark = separator == " " and cells[:1] == ["#"] and cells[1:2] not in (["#"], [])
        named = remark and not any(_is_number(cell) and "." in cell for cell in cells)
        rows.append(Row(line, cells[1:] if named and not rows else cells))
        width = max(width, len(cells))
        if len(rows) * width > 2 * most + _SPARE_CELLS:
            raise InputError(tr("The table has far more entries than this world has states."))
    if separator == " ":
        _align_header(rows, width)
    numbers, last_digits = np.full((2, len(rows), width), np.nan)
    words = np.zeros(numbers.shape, bool)
    decimal_marks = find_decimal_marks(text, separator)
    for index, (_, cells) in enumerate(rows):
        if cells:
            progress(index / len(rows))
            read = zip(*(_read(cell, decimal_marks) for cell in cells), strict=True)
            for table, values in zip((numbers, words, last_digits), read, strict=True):
                table[index, : len(cells)] = values
    return Cells(rows, decimal_marks, numbers, words, last_digits)


def _align_header(rows: list[Row], width: int) -> None:
    """A printed DataFrame has only spaces above its index, so its header is a cell short."""
    full = next((at for at, row in enumerate(rows) if len(row.cells) == width), 0)
    header = rows[full - 1].cells if full else []
    names = header == list(map(str, range(width - 1))) or not any(map(_is_number, header))
    if names and 0 < len(header) == width - 1:
        header.insert(0, "")


def _is_number(cell: str) -> bool:
    return not math.isnan(_read(cell, ".")[0])


def _read(cell: str, decimal_marks: str) -> tuple[float, bool, float]:
    """Return a cell's number, whether it is a word, and the power of ten of its last digit."""
    if cell.lower() in _NOTHING:
        return math.nan, False, math.nan
    try:
        number = parse_number(cell, decimal_marks)
    except InputError:
        return math.nan, True, math.nan
    digits = _DIGITS.fullmatch(cell) or _DIGITS.fullmatch(standard_spelling(cell))
    if not digits:
        return number, False, -300
    return number, False, int(digits[3] or 0) - len(digits[2] or "") - 2 * len(digits[4])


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
