"""Where the cells of a grid fall in a rectangle, at some zoom."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.runs.snapshot import Region

DETAIL = 7  # the side, in pixels, from which a cell shows more than a colour
LARGEST_FIT = 200


@dataclass(frozen=True)
class View:
    """A zoom and a pan. At zoom 1 the whole grid fits, whatever the size of the pane."""

    zoom: float = 1.0
    row: float = 0.0  # of the point in the middle, in cells
    col: float = 0.0
    # Of a table MDP with coordinates. None leaves each to the world.
    fixed: tuple[int, ...] | None = None  # the slice: an index on each axis after the second
    graph: bool | None = None  # whether it is drawn as a graph, and not by its coordinates


@dataclass(frozen=True)
class Geometry:
    rows: int
    cols: int
    area: tuple[float, float, float, float]  # left, top, width and height of the room for cells
    cell: float
    x: float  # of the corner of cell (0, 0)
    y: float
    ratio: float = 1.0  # device pixels to one of ours

    @classmethod
    def fit(cls, rows: int, cols: int, area: QRectF, view: View, ratio: float = 1) -> "Geometry":
        area = QRectF(area.toRect())
        width, height = max(area.width(), 1), max(area.height(), 1)
        cell = min(width / cols, height / rows, LARGEST_FIT) * view.zoom
        if cell >= DETAIL:
            # Whole device pixels keep lines crisp, and let one sprite serve every cell.
            cell = math.floor(cell * ratio) / ratio
        x = origin(area.x(), width, cols, cell, view.col, ratio)
        y = origin(area.y(), height, rows, cell, view.row, ratio)
        return cls(rows, cols, (area.x(), area.y(), width, height), cell, x, y, ratio)

    @property
    def detailed(self) -> bool:
        return self.cell >= DETAIL

    @cached_property
    def shown(self) -> QRectF:
        """The part of the area that cells cover."""
        return self.rect(0, 0, self.rows, self.cols) & QRectF(*self.area)

    def rect(self, row: float, col: float, rows: float = 1, cols: float = 1) -> QRectF:
        cell = self.cell
        return QRectF(self.x + col * cell, self.y + row * cell, cols * cell, rows * cell)

    def middles(self, rows: Ints, cols: Ints) -> Floats:
        """The x and y of these cells' middles, as (cells, 2)."""
        return np.asarray((np.column_stack([cols, rows]) + 0.5) * self.cell + (self.x, self.y))

    def place(self, index: int) -> QRectF:
        """The rectangle of the cell that has this index in reading order."""
        return self.rect(*divmod(int(index), self.cols))

    def locate(self, point: QPointF) -> tuple[float, float]:
        """The row and column at a point, with their fractions. They may lie off the grid."""
        return (point.y() - self.y) / self.cell, (point.x() - self.x) / self.cell

    def in_view(self, stride: int | None = None) -> Region:
        """The cells that show, by default as many as the pixels can tell apart."""
        stride = stride or stride_for(self.cell * self.ratio)
        top, left = self.locate(self.shown.topLeft())
        bottom, right = self.locate(self.shown.bottomRight())
        return Region(
            max(0, int(top)) // stride * stride,
            max(0, int(left)) // stride * stride,
            min(self.rows, math.ceil(bottom)),
            min(self.cols, math.ceil(right)),
            stride,
        )


def holds(region: Region, rows: Ints, cols: Ints) -> Mask:
    return (
        (rows >= region.top)
        & (rows < region.bottom)
        & (cols >= region.left)
        & (cols < region.right)
    )


def stride_for(cell: float) -> int:
    """How many cells apart to sample, when a cell is this many pixels wide."""
    return 1 if cell >= 1 else odd_stride(1.7 / cell)


def odd_stride(at_least: float) -> int:
    """Round a stride up to odd: an even one would meet only a maze's pillars, or its rooms."""
    return math.ceil(at_least) | 1


def origin(
    start: float, room: float, count: int, side: float, middle: float, ratio: float
) -> float:
    """Return where a row of cells begins: centred if it fits, or else with `middle` in view."""
    spare = room - count * side
    shift = spare / 2 if spare >= 0 else min(0, max(spare, room / 2 - middle * side))
    return round((start + shift) * ratio) / ratio
