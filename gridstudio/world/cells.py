"""What a cell can hold."""

from enum import IntEnum

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.limits import check_size
from gridstudio.core.text import later


class Kind(IntEnum):
    FLOOR = 0
    START = 1
    GOAL = 2
    WALL = 3
    CLIFF = 4
    PIT = 5
    FLOWER = 6
    TELEPORT = 7


KIND_NAMES = (
    later("floor"),
    later("start"),
    later("goal"),
    later("wall"),
    later("cliff"),
    later("pit"),
    later("flower"),
    later("teleport"),
)
# A teleport has no symbol, since it is nothing without its target.
SYMBOLS = dict(zip(".SG#CH*", Kind, strict=False))

CELL = np.dtype(
    [
        ("kind", np.uint8),
        ("wind_direction", np.uint8),  # up, right, down or left, as in `moves`; 0 where calm
        ("wind_strength", np.uint8),
        ("target_row", np.int16),  # of a teleport; -1 on any other cell
        ("target_col", np.int16),
        ("arrows", np.uint16),  # a painted policy: bit d is direction d; none means any action
        ("reward", np.float64),  # this one cell's own; NaN where its kind decides
    ]
)


def blank_cells(*shape: int) -> Array:
    """Calm floor, with no reward of its own."""
    if len(shape) == 2:
        check_size(*shape)
    return np.full(shape, np.array((Kind.FLOOR, 0, 0, -1, -1, 0, np.nan), CELL))


def cells_of(kinds: Array) -> Array:
    """Plain cells of these kinds."""
    cells = blank_cells(*kinds.shape)
    cells["kind"] = kinds
    return cells


def differing(cells: Array, others: Array) -> Array:
    """Where two arrays of cells differ. Unlike `!=`, it takes two unset rewards as equal."""
    raw = np.dtype((np.void, CELL.itemsize))
    return np.asarray(cells.view(raw) != others.view(raw))
