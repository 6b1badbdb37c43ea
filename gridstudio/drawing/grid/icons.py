"""The emblem of each kind of cell, and the agent. All are drawn in a square of side 1."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QPolygonF

from gridstudio.drawing.style import Style, faded, pen, style_for
from gridstudio.world.cells import Kind

CENTRE = QPointF(0.5, 0.5)


def polygon(*coordinates: float) -> QPolygonF:
    """A polygon from x, y, x, y and so on."""
    return QPolygonF(list(map(QPointF, coordinates[::2], coordinates[1::2])))


def paint_emblem(painter: QPainter, kind: int, style: Style) -> None:
    colour = QColor(style.emblems[kind])
    painter.setBrush(colour)
    painter.setPen(pen(colour, 0.06))
    match kind:
        case Kind.START:
            roof = (0.22, 0.5, 0.5, 0.23, 0.78, 0.5, 0.7, 0.5, 0.7, 0.75)
            door = (0.59, 0.75, 0.59, 0.55, 0.41, 0.55, 0.41, 0.75)
            painter.drawPolygon(polygon(*roof, *door, 0.3, 0.75, 0.3, 0.5))
        case Kind.GOAL:
            painter.drawLine(QLineF(0.31, 0.21, 0.31, 0.8))
            painter.drawPolygon(polygon(0.31, 0.24, 0.75, 0.24, 0.64, 0.38, 0.75, 0.52, 0.31, 0.52))
        case Kind.WALL:
            painter.setPen(pen(colour, 0.03))
            for y, joints in ((0, (0.5,)), (1 / 3, (0.25, 0.75)), (2 / 3, (0.5,))):
                painter.drawLine(QLineF(0, y, 1, y))
                painter.drawLines([QLineF(x, y, x, y + 1 / 3) for x in joints])
        case Kind.CLIFF:
            ledge = (0.2, 0.3, 0.8, 0.3, 0.72, 0.58, 0.63, 0.44)
            painter.drawPolygon(polygon(*ledge, 0.51, 0.76, 0.39, 0.46, 0.3, 0.62))
        case Kind.PIT:
            painter.setPen(pen(faded(colour, 0.3), 0.12))
            painter.drawEllipse(CENTRE, 0.29, 0.21)
        case Kind.FLOWER:
            painter.setPen(Qt.PenStyle.NoPen)
            for petal in range(5):
                angle = petal * math.tau / 5
                offset = QPointF(math.sin(angle), -math.cos(angle)) * 0.19
                painter.drawEllipse(CENTRE + offset, 0.125, 0.125)
            painter.setBrush(QColor("#ffd24a"))
            painter.drawEllipse(CENTRE, 0.105, 0.105)
        case Kind.TELEPORT:
            turns = [(0.03 + step * 0.0056, step * 0.27) for step in range(50)]
            spiral = [CENTRE + QPointF(math.cos(a), math.sin(a)) * radius for radius, a in turns]
            painter.drawPolyline(spiral)


def paint_agent(painter: QPainter, centre: QPointF, radius: float, style: Style) -> None:
    painter.setPen(pen("#ffffff", max(1.2, radius * 0.14)))
    painter.setBrush(QColor(style.agent))
    painter.drawEllipse(centre, radius, radius)
    if radius >= 6:
        painter.setPen(Qt.PenStyle.NoPen)
        for side in (-0.34, 0.34):
            eye = centre + QPointF(side, -0.12) * radius
            painter.setBrush(QColor("#ffffff"))
            painter.drawEllipse(eye, radius * 0.25, radius * 0.29)
            painter.setBrush(QColor("#1d2433"))
            painter.drawEllipse(eye, radius * 0.12, radius * 0.14)


def paint_tile(painter: QPainter, rect: QRectF, kind: int, style: Style) -> None:
    """Draw a cell on its own, with round corners."""
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(rect.width(), rect.height())
    painter.setPen(pen(faded(style.dim if kind == Kind.FLOOR else style.emblems[kind], 0.6), 0.04))
    painter.setBrush(QColor(style.tiles[kind]))
    painter.drawRoundedRect(QRectF(0.02, 0.02, 0.96, 0.96), 0.16, 0.16)
    paint_emblem(painter, kind, style)
    painter.restore()


def cell_icon(kind: Kind, dark: bool) -> QIcon:
    icon = QIcon()
    for side in (16, 24, 32, 48, 64, 128):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_tile(painter, QRectF(pixmap.rect()), kind, style_for(dark))
        icon.addPixmap(pixmap)
    return icon
