"""Places as people type them: "2,5" is a cell, and "0-6,3-5" a rectangle with both ends in it."""

import re
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr

Shape = tuple[int, int]

_SPAN = r"(-?\d{1,9})(?:\s*-\s*(\d{1,9}))?"
_AREA = re.compile(rf"{_SPAN}(?:\s*[,，]\s*|\s+){_SPAN}")
# With more runs of equal cells than this, nobody would read the list, and it is slow to parse.
MOST_AREAS = 2000


def parse_area(typed: Any, shape: Shape) -> tuple[range, range]:
    """The rows and columns of an area, given as text or as a (row, col) pair."""
    text = ",".join(map(str, typed)) if isinstance(typed, list | tuple | np.ndarray) else str(typed)
    match = _AREA.fullmatch(text.strip(" ()[]（）"))
    if not match:
        raise InputError(tr("'{text}' is not a cell. Write row,col, as in 2,5.", text=text))
    top, bottom, left, right = match.groups()
    rows, cols = (
        range(min(ends), max(ends) + 1)
        for ends in ((int(top), int(bottom or top)), (int(left), int(right or left)))
    )
    if min(rows.start, cols.start) < 0 or rows.stop > shape[0] or cols.stop > shape[1]:
        raise InputError(
            tr(
                "({text}) is off the map, whose rows are 0 to {row} and columns 0 to {col}.",
                text=match.group(),
                row=shape[0] - 1,
                col=shape[1] - 1,
            )
        )
    return rows, cols


def parse_cell(typed: Any, shape: Shape) -> tuple[int, int]:
    rows, cols = parse_area(typed, shape)
    if len(rows) * len(cols) > 1:
        raise InputError(tr("'{text}' is more than one cell.", text=typed))
    return rows.start, cols.start


def places_in(area: tuple[range, range], shape: Shape) -> Ints:
    """An area's cells as row x cols + col, in reading order."""
    rows, cols = (np.arange(span.start, span.stop) for span in area)
    places: Ints = np.add.outer(rows * shape[1], cols).ravel()
    return places


def find_areas(places: Ints, values: Array, shape: Shape, stack: bool) -> dict[str, Any] | None:
    """Return areas of equal value that cover `places`, or None if there would be too many.

    Without `stack` each is part of one row, and they name the places in their given order.
    """
    begins = np.ones(len(places), bool)
    begins[1:] = (np.diff(places) != 1) | (places[1:] % shape[1] == 0) | (values[1:] != values[:-1])
    if np.count_nonzero(begins) > MOST_AREAS:
        return None
    firsts = np.flatnonzero(begins)
    lengths = np.diff(firsts, append=len(places))
    # By their bottom row, which grows as runs of the same width and value are found below.
    boxes: dict[tuple[int, int, int, Any], int] = {}
    for place, length, value in zip(
        places[firsts].tolist(), lengths.tolist(), values[firsts].tolist(), strict=True
    ):
        row, left = divmod(place, shape[1])
        run = (left, left + length - 1, value)
        boxes[row, *run] = boxes.pop((row - 1, *run), row) if stack else row
    return {
        f"{_span(top, bottom)},{_span(left, right)}": value
        for (bottom, left, right, value), top in boxes.items()
    }


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"
