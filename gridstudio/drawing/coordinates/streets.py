"""What Gymnasium's Taxi has besides walls: its stands, the passenger and their destination."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gridstudio.drawing.coordinates.plot import Plot
from gridstudio.drawing.coordinates.state_axes import StateAxes
from gridstudio.drawing.grid.frame import write
from gridstudio.drawing.grid.icons import paint_emblem
from gridstudio.drawing.style import Style
from gridstudio.world.cells import Kind

_AXES = ("row", "col", "passenger", "destination")
_STANDS = {"red": "#d92d20", "green": "#0b8050", "yellow": "#a87400", "blue": "#2563cf"}
_ABOARD = len(_STANDS)
# Within a cell, whose number is at the bottom.
_TOP_LEFT, _TOP_RIGHT, _SEAT = QPointF(0.15, 0.14), QPointF(0.85, 0.14), QPointF(0.85, 0.44)
_SMALLEST_CELL = 26

Cell = tuple[int, int]


class Streets(NamedTuple):
    stands: list[Cell]  # in the order of `_STANDS`

    def paint(self, painter: QPainter, plot: Plot, taxi: int | None) -> None:
        """Draw the stands, with the passenger and the destination of the plot's slice."""
        if plot.size < _SMALLEST_CELL:
            return
        style, (passenger, destination) = plot.style, plot.fixed
        painter.save()
        painter.setClipRect(plot.bounds)
        for (name, colour), cell in zip(_STANDS.items(), self.stands, strict=True):
            badge = _badge(painter, plot.lattice.rect(*cell), _TOP_LEFT, colour)
            painter.setFont(style.font(0.8 * badge.height(), bold=True))
            write(painter, badge, name[0].upper(), "#ffffff")
        if passenger != _ABOARD:
            cell = self.stands[passenger]
            at = _SEAT if passenger == destination else _TOP_RIGHT
            _paint_person(
                painter, _badge(painter, plot.lattice.rect(*cell), at, style.paper), style
            )
        elif taxi is not None and plot.inside[taxi]:
            _paint_person(painter, _badge(painter, plot.box_of(taxi), _SEAT, style.paper), style)
        goal = plot.lattice.rect(*self.stands[destination])
        badge = _badge(painter, goal, _TOP_RIGHT, style.paper)
        painter.translate(badge.topLeft())
        painter.scale(badge.width(), badge.height())
        paint_emblem(painter, Kind.GOAL, style)
        painter.restore()


def streets_of(axes: StateAxes) -> Streets | None:
    """The streets of a world that has Taxi's axes. A stand is where its passenger can get in."""
    coordinates = axes.coordinates
    if tuple(axis.name for axis in coordinates.axes) != _AXES:
        return None
    if coordinates.shape[2] != _ABOARD + 1 or coordinates.axes[3].values != tuple(_STANDS):
        return None
    edges, passengers = axes.graph.edges, coordinates.indices[:, 2]
    boarding = edges["state"][passengers[edges["next_state"]] == _ABOARD]
    found = [boarding[passengers[boarding] == stand] for stand in np.arange(_ABOARD)]
    if not all(map(len, found)):
        return None
    return Streets([(int(axes.rows[each[0]]), int(axes.cols[each[0]])) for each in found])


def _badge(painter: QPainter, cell: QRectF, at: QPointF, colour: str) -> QRectF:
    """Draw a small square about a point of a cell, and return it."""
    side = 0.24 * cell.width()
    badge = QRectF(0, 0, side, side)
    badge.moveCenter(cell.topLeft() + at * cell.width())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(badge, 0.25 * side, 0.25 * side)
    return badge


def _paint_person(painter: QPainter, box: QRectF, style: Style) -> None:
    side = box.width()
    painter.setBrush(QColor(style.overlay))
    painter.drawEllipse(box.topLeft() + QPointF(0.5, 0.3) * side, 0.18 * side, 0.18 * side)
    painter.drawChord(
        box.adjusted(0.18 * side, 0.52 * side, -0.18 * side, 0.24 * side), 0, 180 * 16
    )
