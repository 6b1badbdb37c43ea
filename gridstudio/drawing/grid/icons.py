"""The emblem of each kind of cell, and the agent. All are drawn in a square of side 1."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF

from gridstudio.drawing.style import Style, faded, pen, style_for
from gridstudio.world.cells import Kind

CENTRE = QPointF(0.5, 0.5)
# Of keys and doors, by `COLOUR_NAMES`. They show on light and on dark. Each colour also has a
# shape of its own, for those who cannot tell them apart: see `_mark`.
_KEY_COLOURS = ("#e0a800", "#2f86e0", "#d8432c", "#12a37f")


def polygon(*coordinates: float) -> QPolygonF:
    """A polygon from x, y, x, y and so on."""
    return QPolygonF(list(map(QPointF, coordinates[::2], coordinates[1::2])))


def _mark(colour: int, x: float, y: float, radius: float) -> QPainterPath:
    """The shape that goes with a key's colour: a circle, a square, a triangle or a diamond."""
    path, middle = QPainterPath(), QPointF(x, y)
    if not colour:
        path.addEllipse(middle, radius, radius)
        return path
    corners = (
        polygon(-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9),
        polygon(0, -1.25, 1.2, 0.85, -1.2, 0.85),
        polygon(0, -1.25, 1.1, 0, 0, 1.25, -1.1, 0),
    )[colour - 1]
    path.addPolygon(QPolygonF([middle + corners.at(at) * radius for at in range(corners.size())]))
    path.closeSubpath()
    return path


def _paint_key(painter: QPainter, colour: int) -> None:
    painter.setPen(pen(_KEY_COLOURS[colour], 0.085))
    painter.drawPolyline(polygon(0.45, 0.5, 0.82, 0.5, 0.82, 0.66))
    painter.drawLine(QLineF(0.68, 0.5, 0.68, 0.62))
    painter.fillPath(_mark(colour, 0.33, 0.5, 0.19), QColor(_KEY_COLOURS[colour]))


def paint_door(painter: QPainter, colour: int, is_open: bool = False) -> None:
    leaf, ink = QPainterPath(QPointF(0.17, 0.9)), QColor(_KEY_COLOURS[colour])
    leaf.arcTo(QRectF(0.17, 0.1, 0.66, 0.6), 180, -180)
    leaf.lineTo(0.83, 0.9)
    if is_open:
        painter.strokePath(leaf, pen(ink, 0.07))
    else:
        painter.fillPath(leaf, ink)
    painter.fillPath(
        _mark(colour, 0.5, 0.54, 0.16), faded(ink, 0.45) if is_open else QColor("white")
    )


def paint_emblem(painter: QPainter, kind: int, style: Style, variant: int = 0) -> None:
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
        case Kind.KEY:
            _paint_key(painter, variant)
        case Kind.DOOR:
            paint_door(painter, variant)
        case Kind.ONE_WAY:
            painter.save()
            painter.translate(CENTRE)
            painter.rotate(90 * variant)
            head = (-0.08, -0.03, -0.21, -0.03, 0, -0.28, 0.21, -0.03, 0.08, -0.03)
            painter.setPen(pen(colour, 0.04))
            painter.drawPolygon(polygon(-0.08, 0.15, *head, 0.08, 0.15))
            painter.setPen(pen(colour, 0.07))
            painter.drawLine(QLineF(-0.27, 0.29, 0.27, 0.29))
            painter.restore()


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


def paint_tile(painter: QPainter, rect: QRectF, kind: int, style: Style, variant: int = 0) -> None:
    """Draw a cell on its own, with round corners."""
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(rect.width(), rect.height())
    edge = style.dim if kind in (Kind.FLOOR, Kind.KEY, Kind.DOOR) else style.emblems[kind]
    painter.setPen(pen(faded(edge, 0.6), 0.04))
    painter.setBrush(QColor(style.tiles[kind]))
    painter.drawRoundedRect(QRectF(0.02, 0.02, 0.96, 0.96), 0.16, 0.16)
    paint_emblem(painter, kind, style, variant)
    painter.restore()


def cell_icon(kind: Kind, dark: bool, variant: int = 0) -> QIcon:
    icon = QIcon()
    for side in (16, 24, 32, 48, 64, 128):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_tile(painter, QRectF(pixmap.rect()), kind, style_for(dark), variant)
        icon.addPixmap(pixmap)
    return icon
