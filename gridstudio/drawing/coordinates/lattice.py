"""Where the cells of a plot fall, when they need not be square."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from gridstudio.core.arrays import Floats, Ints
from gridstudio.drawing.grid.geometry import Geometry, View, origin

_ROOMY = 14  # the side, in pixels, from which square cells are never stretched
_LOPSIDED = 2.5
_MOST_STRETCHED, _LARGEST_SQUARE = 40, 110


@dataclass(frozen=True)
class Lattice(Geometry):
    """A `Geometry` whose `cell` is only the width of a cell."""

    height: float = 1.0

    @classmethod
    def of_map(cls, rows: int, cols: int, area: QRectF, view: View, ratio: float) -> "Lattice":
        """Square cells, unless those would be tiny and leave most of the area empty."""
        wide, high = max(area.width(), 1) / cols, max(area.height(), 1) / rows
        side = min(wide, high, _LARGEST_SQUARE) * view.zoom
        if side >= _ROOMY or max(wide, high) < _LOPSIDED * min(wide, high):
            side = math.floor(side * ratio) / ratio if side >= 4 else side
            return cls.sized(rows, cols, area, view, ratio, side, side)
        wide, high = (max(side, min(each, _MOST_STRETCHED)) for each in (wide, high))
        return cls.sized(rows, cols, area, view, ratio, wide, high)

    @classmethod
    def of_columns(
        cls, rows: int, cols: int, area: QRectF, view: View, ratio: float, tallest: float
    ) -> "Lattice":
        """Cells that fill the width, and zoom only that way."""
        wide, high = max(area.width(), 1) / cols * view.zoom, max(area.height(), 1) / rows
        return cls.sized(rows, cols, area, view, ratio, wide, min(high, tallest))

    @classmethod
    def sized(
        cls, rows: int, cols: int, area: QRectF, view: View, ratio: float, wide: float, high: float
    ) -> "Lattice":
        left, top, width, height = area.x(), area.y(), max(area.width(), 1), max(area.height(), 1)
        x = origin(left, width, cols, wide, view.col, ratio)
        y = origin(top, height, rows, high, view.row, ratio)
        return cls(rows, cols, (left, top, width, height), wide, x, y, ratio, high)

    @property
    def detailed(self) -> bool:
        """Whether the cells are squares that can take glyphs and numbers."""
        return self.cell == self.height and super().detailed

    def rect(self, row: float, col: float, rows: float = 1, cols: float = 1) -> QRectF:
        wide, high = self.cell, self.height
        return QRectF(self.x + col * wide, self.y + row * high, cols * wide, rows * high)

    def middles(self, rows: Ints, cols: Ints) -> Floats:
        places = np.column_stack([cols, rows]) + 0.5
        return np.asarray(places * (self.cell, self.height) + (self.x, self.y))

    def locate(self, point: QPointF) -> tuple[float, float]:
        return (point.y() - self.y) / self.height, (point.x() - self.x) / self.cell
