"""What `Sheet.stamp` draws on cells. Each glyph is picked by a code, in a square of side 1."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.arrays import Ints, Mask
from gridstudio.drawing.grid.icons import CENTRE, paint_door, paint_emblem, paint_tile, polygon
from gridstudio.drawing.grid.lettering import inks_of
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.world.cells import Kind
from gridstudio.world.moves import OFFSETS, STAY

FLAG = "#f5a300"
PROBABILITY_STEPS = 10
PICKED = 256  # added to the kind of a flower or a key that is gone
RAISED = 512  # added to a kind, to leave room for a number below
POOR = 1024  # added to the kind of a goal that is not worth reaching
OPEN = 2048  # added to the kind of a door whose key is held
VARIANT = 4096  # added to a kind for each step of its colour or direction
RAISED_MIDDLE, NUMBER_PLACE = 0.35, ((0.5, 0.78),)
VISIT_STEPS = 8


def heading(direction: int) -> QPointF:
    """The unit vector of a direction, or 0 for staying."""
    down, right = OFFSETS[direction]
    return QPointF(right, down) / (math.hypot(down, right) or 1)


def bits_of(chosen: Mask) -> Ints:
    """The last axis as the bits of a number."""
    bits = np.zeros(chosen.shape[:-1], np.uint16)
    for action in range(chosen.shape[-1]):
        bits |= chosen[..., action] * np.uint16(1 << action)
    return bits


def head_shape(tip: QPointF, towards: QPointF, size: float) -> list[QPointF]:
    base, side = tip - towards * size, QPointF(-towards.y(), towards.x()) * size * 0.62
    return [tip, base + side, base - side]


def draw_head(
    painter: QPainter, tip: QPointF, towards: QPointF, size: float, colour: QColor
) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(head_shape(tip, towards, size))


def draw_arrow(
    painter: QPainter, towards: QPointF, length: float, side: float, colour: QColor
) -> None:
    """Draw one arrow of this length across the middle."""
    tip, head = CENTRE + towards * length / 2, max(0.42 * length, min(3.5 / side, 0.75 * length))
    painter.setPen(pen(colour, max(0.11 * length, 1 / side)))
    painter.drawLine(CENTRE - towards * length * 0.45, tip - towards * head * 0.9)
    draw_head(painter, tip, towards, head, colour)


def draw_arrows(
    painter: QPainter, lengths: dict[int, float], side: float, colour: QColor, reach: float = 0.52
) -> None:
    """Draw arrows from the middle, by direction, of lengths 0 to 1. A lone one is centred."""
    lone = list(lengths.values()) == [1]
    # A small cell needs all of its width.
    reach = min(reach, max(0.3, 30 / side)) if side >= 20 else 0.72
    for direction, length in lengths.items():
        painter.setPen(pen(colour, max(0.087 * reach, 1 / side)))
        towards = heading(direction)
        if direction == STAY:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(CENTRE, *[(0.17 if lone else 0.13) * length] * 2)
        elif lone:
            draw_arrow(painter, towards, reach, side, colour)
        else:
            tip = CENTRE + towards * 0.68 * reach * length
            size = reach * (0.33 if len(lengths) <= 4 else 0.23) * (0.45 + 0.55 * length)
            painter.drawLine(CENTRE, tip - towards * size * 0.8)
            draw_head(painter, tip, towards, size, colour)


def _raise(painter: QPainter) -> None:
    painter.translate(0.5, RAISED_MIDDLE)
    painter.scale(0.78, 0.78)
    painter.translate(-CENTRE)


def fade_if_all_tie(painter: QPainter, code: int, directions: tuple[int, ...]) -> None:
    """Fade a cell whose actions all tie, lest such cells drown the few that have learned."""
    if code >> 2 == (1 << len(directions)) - 1:
        painter.setOpacity(0.22)


def arrows(
    painter: QPainter,
    code: int,
    side: float,
    style: Style,
    directions: tuple[int, ...],
    raised: bool,
) -> None:
    """Draw the greedy arrows. The code is the ink, plus 4 x the bits of the actions."""
    if raised:
        _raise(painter)
    painter.setOpacity(0.85)
    fade_if_all_tie(painter, code, directions)
    lengths = {way: 1.0 for action, way in enumerate(directions) if code >> 2 + action & 1}
    draw_arrows(painter, lengths, side, QColor(inks_of(style)[code & 3]))


def probability_arrow(
    painter: QPainter, code: int, side: float, style: Style, direction: int, raised: bool
) -> None:
    """Draw one arrow of a policy. The code is the ink, plus 4 x its length in steps."""
    if raised:
        _raise(painter)
    length = 0.2 + 0.79 * (code >> 2) / PROBABILITY_STEPS
    draw_arrows(painter, {direction: length}, side, QColor(inks_of(style)[code & 3]))


def painted_policy(painter: QPainter, code: int, side: float, style: Style) -> None:
    lengths = {direction: 1.0 for direction in range(len(OFFSETS)) if code >> direction & 1}
    draw_arrows(painter, lengths, side, QColor(style.dim))


def painted_edges(painter: QPainter, code: int, side: float, style: Style) -> None:
    """Draw a painted policy at the edges of a cell whose middle is taken."""
    for direction in range(len(OFFSETS)):
        if code >> direction & 1 and direction != STAY:
            way = heading(direction)
            draw_head(painter, CENTRE + way * 0.48, way, 0.13, QColor(style.accent))


def emblem(painter: QPainter, code: int, side: float, style: Style) -> None:
    kind = code % PICKED
    if kind == Kind.WALL and side < 20:
        return
    if code & POOR:
        style = poor_style(style)
        painter.fillRect(QRectF(0, 0, 1, 1), QColor(style.tiles[kind]))
    if code & RAISED and kind != Kind.WALL:
        _raise(painter)
    if code & PICKED:
        painter.setOpacity(0.25)
    if code & OPEN:
        paint_door(painter, code // VARIANT, is_open=True)
    else:
        paint_emblem(painter, kind, style, code // VARIANT)


def poor_style(style: Style) -> Style:
    """A style in which a goal is as grey as a pit, for green would call it good."""
    tiles, emblems = list(style.tiles), list(style.emblems)
    tiles[Kind.GOAL], emblems[Kind.GOAL] = tiles[Kind.PIT], style.ink
    return replace(style, tiles=tuple(tiles), emblems=tuple(emblems))


def beside_badge(
    painter: QPainter, code: int, side: float, glyph: Callable[..., None], *details: object
) -> None:
    """Draw a glyph smaller and to the right, clear of a large badge and of its reward."""
    painter.translate(0.33, 0.18)
    painter.scale(0.8, 0.8)
    glyph(painter, code, side, *details)


def badge(painter: QPainter, code: int, side: float, style: Style, large: bool = False) -> None:
    """Draw a tile in the corner of a cell that a heatmap colours."""
    kind = code % PICKED
    # Its shape or its arrow must be made out.
    least = 16 if kind in (Kind.KEY, Kind.DOOR, Kind.ONE_WAY) else 12
    size = min(0.52, 44 / side) if large else min(max(0.3, least / side), 0.6, 28 / side)
    if code & (PICKED | OPEN):
        painter.setOpacity(0.4)
    style = poor_style(style) if code & POOR else style
    paint_tile(painter, QRectF(0.03, 0.03, size, size), kind, style, code // VARIANT)


def edges(painter: QPainter, code: int, side: float, style: Style) -> None:
    paint_edges(painter, side, faded(style.paper, 0.35))


def paint_edges(painter: QPainter, side: float, colour: QColor) -> None:
    """Draw the lines that part a coloured cell from those above it and to its left."""
    width = 1 / side
    painter.fillRect(QRectF(0, 0, 1, width), colour)
    painter.fillRect(QRectF(0, width, width, 1 - width), colour)


def visits(painter: QPainter, code: int, side: float, style: Style) -> None:
    """Draw a disc that grows with a cell's visits. The code is the ink, plus 4 x its size."""
    ink, radius = inks_of(style)[code & 3], 0.1 + 0.37 * (code >> 2) / VISIT_STEPS
    painter.setPen(pen(faded(ink, 0.4), 0.8 / side))
    painter.setBrush(faded(ink, 0.2))
    painter.drawEllipse(CENTRE, radius, radius)


def _chevrons(painter: QPainter, strength: int, gap: float, reach: float) -> None:
    count = strength if strength <= 3 else 1
    for index in range(count):
        y, rise = (index - (count - 1) / 2) * gap, 0.42 * reach
        painter.drawPolyline(polygon(-reach, y + rise, 0, y - rise, reach, y + rise))


def corner_sign(painter: QPainter, code: int, side: float, style: Style) -> None:
    """Draw a `coin` in the corner of a coloured cell. The code is the ink, plus 4 x the coin's."""
    painter.setPen(pen(inks_of(style)[code & 3], max(0.04, 1.2 / side)))
    painter.drawLine(QLineF(0.7, 0.8, 0.9, 0.8))
    if code >> 2 == 1:
        painter.drawLine(QLineF(0.8, 0.7, 0.8, 0.9))


def corner_wind(painter: QPainter, code: int, side: float, style: Style) -> None:
    """Draw the `wind` in the corner of a coloured cell. The code has 32 x the ink added."""
    strength, direction = divmod(code % 32, 4)
    painter.translate(0.81, 0.2)
    painter.rotate(90 * direction)
    painter.setPen(pen(faded(inks_of(style)[code // 32], 0.7), max(0.028, 1.1 / side)))
    _chevrons(painter, min(strength, 3), 0.1, 0.1)


def wind(painter: QPainter, code: int, side: float, style: Style) -> None:
    """Draw a chevron for each unit of wind, up to three. The code is 4 x strength + direction."""
    strength, direction = divmod(code, 4)
    painter.fillRect(QRectF(0, 0, 1, 1), faded(style.wind, 0.05 + 0.06 * min(strength, 4)))
    painter.translate(CENTRE)
    painter.rotate(90 * direction)
    painter.setPen(pen(faded(style.wind, 0.75), max(0.05, 1 / side)))
    _chevrons(painter, strength, 0.18, 0.17)


def hatch(painter: QPainter, code: int, side: float, style: Style) -> None:
    """Hatch a cell that has no finite value."""
    painter.setPen(pen(faded(style.warning, 0.45), max(0.03, 1 / side)))
    for at in (1 / 3, 2 / 3, 1):
        painter.drawLine(QLineF(0, at, at, 0))
        if at < 1:
            painter.drawLine(QLineF(at, 1, 1, at))


def flag(painter: QPainter, code: int, side: float, style: Style) -> None:
    """Frame a cell that a note on the world is about."""
    width = max(0.04, 1.2 / side)
    painter.setPen(pen(FLAG, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(QRectF(width, width, 1 - 2 * width, 1 - 2 * width))
    painter.setBrush(QColor(FLAG))
    painter.drawPolygon(polygon(0.76, width, 1 - width, width, 1 - width, 0.24))


def dot(painter: QPainter, code: int, side: float, style: Style, raised: bool) -> None:
    """Dot a cell that was never visited."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(style.dim, 0.45))
    radius = max(0.035, 0.8 / side)
    painter.drawEllipse(QPointF(0.5, RAISED_MIDDLE if raised else 0.5), radius, radius)


def coin(painter: QPainter, code: int, side: float, style: Style) -> None:
    """Draw the sign of a cell's own reward, where its number does not fit: 1 is +, 2 is -."""
    painter.setPen(pen(style.emblems[Kind.GOAL if code == 1 else Kind.CLIFF], 0.1))
    painter.drawLine(QLineF(0.56, 0.72, 0.88, 0.72))
    if code == 1:
        painter.drawLine(QLineF(0.72, 0.56, 0.72, 0.88))
