"""The groups that the user has painted, whose cells share a weight."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.arrays import Array
from gridstudio.drawing.charts.series import ON_DARK, ON_LIGHT
from gridstudio.drawing.grid.sheet import Sheet
from gridstudio.drawing.style import Style, faded

_EDGE = 0.07
# A cell's code is its group's colour, from 1, times 16, plus a bit for each side that is a border.
_SIDES = (
    ((-1, 0), QRectF(0, 0, 1, _EDGE)),
    ((0, 1), QRectF(1 - _EDGE, 0, _EDGE, 1)),
    ((1, 0), QRectF(0, 1 - _EDGE, 1, _EDGE)),
    ((0, -1), QRectF(0, 0, _EDGE, 1)),
)


def paint_groups(sheet: Sheet, groups: Array, style: Style, tinted: bool) -> None:
    """Outline each group in its colour. A tint would falsify a heatmap's colours."""
    if not groups.any():
        return
    around, (rows, cols) = np.pad(groups, 1), groups.shape
    codes = 16 * ((groups.astype(int) - 1) % len(ON_LIGHT) + 1)
    for bit, ((down, right), _) in enumerate(_SIDES):
        codes += (around[1 + down : 1 + down + rows, 1 + right : 1 + right + cols] != groups) << bit
    sheet.stamp(np.where(groups > 0, codes, 0), _group, style, tinted)


def _group(painter: QPainter, code: int, side: float, style: Style, tinted: bool) -> None:
    colour = (ON_DARK if style.dark else ON_LIGHT)[code // 16 - 1]
    if tinted:
        painter.fillRect(QRectF(0, 0, 1, 1), faded(colour, 0.16))
    for bit, (_, edge) in enumerate(_SIDES):
        if code >> bit & 1:
            painter.fillRect(edge, QColor(colour))
