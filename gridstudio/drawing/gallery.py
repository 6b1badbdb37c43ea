"""Many small pictures in rows: a page of features or hidden units, or the weights."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.text import tr
from gridstudio.drawing.grid import frame
from gridstudio.drawing.grid.sheet import argb, draw_pixels
from gridstudio.drawing.numbers import short_number
from gridstudio.drawing.scale import ScaleKind, colour_table
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.runs.workings import Tile

_GAP = 8
_BARS, _MATRIX = 2.6, 1.6  # their widths over their heights, at best
_LARGEST, _HIGHEST_BARS = 20, 11  # the height of a picture, in sizes of the text
_BAR_LEVELS = 60
_ENDS = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


def aspect_of(tiles: Sequence[Tile]) -> float:
    """Return the width over the height that these pictures would like."""
    rows, cols = tiles[0].numbers.shape
    if not tiles[0].is_map:
        return _MATRIX
    return _BARS if rows == 1 else min(max(cols / rows, 1 / 4), 6)


def paint_gallery(
    painter: QPainter, rect: QRectF, tiles: Sequence[Tile], style: Style, one_scale: bool
) -> None:
    """Draw the pictures as large as they fit. Without `one_scale`, each has its own."""
    painter.fillRect(rect, QColor(style.paper))
    if not tiles:
        return
    reaches = [_reach(tile.numbers) for tile in tiles]
    line, ramp = frame.line_height(style), colour_table(ScaleKind.DIVERGING, style.dark)
    axis = line if _has_bars(tiles[0]) else 0
    boxes = _places(tiles, frame.inside(rect, style).adjusted(0, 0, 0, -4 - axis), style)
    painter.setFont(style.font(0.92 * style.text_size))
    for tile, reach, box in zip(tiles, reaches, boxes, strict=True):
        shares = tile.numbers / ((max(reaches) if one_scale else reach) or 1)
        if _has_bars(tile):
            _paint_bars(painter, box, shares[0], ramp, style)
        else:
            draw_pixels(painter, box, np.where(np.isnan(shares), _gap(style), _shade(shares, ramp)))
        painter.setPen(pen(faded(style.dim, 0.35), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box.adjusted(-0.5, -0.5, 0.5, 0.5))
        above = QRectF(box.left() - _GAP / 2, box.top() - line, box.width() + _GAP, line)
        frame.write(painter, above, frame.elided(painter, tile.caption, above.width()), style.dim)
    if axis:
        for lowest in {box.left(): box for box in boxes}.values():
            under = QRectF(lowest.left(), lowest.bottom() + 1, lowest.width(), line)
            _name_bars(painter, under, tiles[0].bar_names, style)
    footed = QRectF(rect)
    footed.setBottom(min(boxes[-1].bottom() + axis + line + 8, rect.bottom()))
    if _has_bars(tiles[0]):
        height = tr("a full bar is {size}", size=short_number(max(reaches), 5))
        keys = [frame.Key(height if one_scale else tr("each on its own scale"))]
        frame.paint_footer(painter, footed, style, None, keys)
    elif one_scale:
        ends = short_number(-max(reaches), 5), short_number(max(reaches), 4)
        frame.paint_footer(painter, footed, style, frame.Ramp(ramp, *ends, zero=0.5), [])
    else:
        keys = [frame.Key(tr("each on its own scale"))]
        frame.paint_footer(painter, footed, style, frame.Ramp(ramp, "−", "+", zero=0.5), keys)


def _has_bars(tile: Tile) -> bool:
    return tile.is_map and len(tile.numbers) == 1


def _reach(numbers: Floats) -> float:
    return float(np.abs(numbers).max(where=np.isfinite(numbers), initial=0))


def _shade(shares: Floats, ramp: Array) -> Array:
    places = 127.5 + 127 * np.nan_to_num(shares).clip(-1, 1)
    return np.asarray(ramp.take(places.astype(np.uint8)))


def _gap(style: Style) -> np.uint32:
    """The colour of a wall, or of another place where no agent acts."""
    return argb("#101114" if style.dark else "#8c8c8c")


def _places(tiles: Sequence[Tile], room: QRectF, style: Style) -> list[QRectF]:
    count, aspect, line = len(tiles), aspect_of(tiles), frame.line_height(style)
    stretches = not tiles[0].is_map or _has_bars(tiles[0])

    def slot(cols: int) -> tuple[float, float]:
        wide = (room.width() + _GAP) / cols - _GAP
        high = room.height() / math.ceil(count / cols) - line - 2
        return max(wide, 1), min(
            max(high, 1), (_HIGHEST_BARS if _has_bars(tiles[0]) else _LARGEST) * style.text_size
        )

    cols = max(range(1, count + 1), key=lambda cols: min(slot(cols)[0] / aspect, slot(cols)[1]))
    wide, high = slot(cols)
    high = min(high, wide / (1.3 if stretches else aspect))
    wide, high = math.floor(wide if stretches else high * aspect), math.floor(high)
    across, down = wide + _GAP, high + line + 2
    left = round(room.center().x() - (cols * across - _GAP) / 2)
    top = round(room.center().y() - math.ceil(count / cols) * down / 2) + line
    corners = (divmod(index, cols) for index in range(count))
    return [QRectF(left + col * across, top + row * down, wide, high) for row, col in corners]


def _name_bars(painter: QPainter, under: QRectF, names: Sequence[str], style: Style) -> None:
    """Write each bar's name if there is room, or else those of the first and the last."""
    width, advance = under.width() / max(len(names), 1), painter.fontMetrics().horizontalAdvance
    if all(min(advance(name), 3 * style.text_size) + 4 <= width for name in names):
        for at, name in enumerate(names):
            box = QRectF(under.left() + at * width, under.top(), width, under.height())
            frame.write(painter, box, frame.elided(painter, name, width - 2), style.dim)
        return
    for name, side in zip((names[0], names[-1]), _ENDS, strict=True):
        frame.write(painter, under, frame.elided(painter, name, under.width() / 2), style.dim, side)


def _paint_bars(painter: QPainter, box: QRectF, shares: Floats, ramp: Array, style: Style) -> None:
    """Draw a bar for each share, from -1 to 1. All are one image, since there may be hundreds."""
    shares = np.nan_to_num(shares)
    low, high = (-1.05 if (shares < 0).any() else 0.0), 1.05
    levels = np.linspace(high, low, min(max(round(box.height()), 2), 4 * _BAR_LEVELS))[:, None]
    filled = (levels * shares > 0) & (np.abs(levels) <= np.abs(shares))
    pixels = np.where(filled, np.where(shares > 0, ramp[-40], ramp[40]), np.uint32(0))
    if (width := int(box.width() / len(shares))) >= 4:
        pixels = pixels.repeat(width, axis=1)
        pixels[:, ::width] = 0
    draw_pixels(painter, box, pixels)
    if low:
        painter.setPen(pen(faded(style.dim, 0.5), 1))
        painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()))
