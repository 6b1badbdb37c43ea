"""What surrounds the cells: row and column numbers, the colour bar and the legend."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from gridstudio.core.text import tr
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.geometry import Geometry
from gridstudio.drawing.grid.sheet import draw_pixels
from gridstudio.drawing.numbers import round_step, short_number, tick_label
from gridstudio.drawing.scale import ColourScale, colour_table
from gridstudio.drawing.style import Style, faded, pen

Align = Qt.AlignmentFlag
PADDING = 6


class Bar(NamedTuple):
    """The room for a colour bar and its labels."""

    rect: QRectF
    upright: bool


class Key(NamedTuple):
    """An item of the legend. `sample` draws in a square of side 1."""

    label: str
    sample: Callable[[QPainter], None] | None = None


@lru_cache(maxsize=32)
def metrics_of(style: Style) -> QFontMetricsF:
    return QFontMetricsF(style.font())


def line_height(style: Style) -> float:
    return math.ceil(1.35 * style.text_size)


def write(
    painter: QPainter, rect: QRectF, text: str, colour: str, align: Align = Align.AlignCenter
) -> None:
    painter.setPen(QColor(colour))
    flags = Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine
    painter.drawText(rect, int(align | Align.AlignVCenter) | int(flags), text)


def elided(painter: QPainter, text: str, width: float) -> str:
    return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, math.ceil(width))


def paint_card(painter: QPainter, rect: QRectF, style: Style) -> None:
    """Draw the rounded paper behind a pane. It leaves the painter antialiasing."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(style.line, 1))
    painter.setBrush(QColor(style.paper))
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


def inside(rect: QRectF, style: Style) -> QRectF:
    """The rectangle of a pane, less its margins and the line of the legend."""
    return rect.adjusted(PADDING, 1, -PADDING, -line_height(style) - 2)


def less_bar(area: QRectF, style: Style, upright: bool) -> QRectF:
    if upright:
        return area.adjusted(0, 0, -metrics_of(style).horizontalAdvance("≤−0.00") - 22, 0)
    return area.adjusted(0, 0, 0, -line_height(style) - 16)


def bar_beside(cells: QRectF, area: QRectF, style: Style, upright: bool) -> Bar:
    """The bar for cells that lie within `less_bar(area)`."""
    rest, unit = less_bar(area, style, upright), style.text_size
    if upright:
        length = min(max(cells.height(), 9 * unit), area.height(), 30 * unit)
        top = max(area.top(), cells.center().y() - length / 2)
        return Bar(QRectF(cells.right() + 9, top, area.width() - rest.width() - 9, length), True)
    length = min(max(cells.width(), 16 * unit), area.width(), 36 * unit) - 3 * unit
    left = cells.center().x() - length / 2
    return Bar(QRectF(left, cells.bottom() + 8, length, area.height() - rest.height() - 8), False)


def ruler_width(rows: int, style: Style) -> float:
    return metrics_of(style).horizontalAdvance(str(rows - 1)) + 5


def paint_rulers(painter: QPainter, geometry: Geometry, style: Style) -> None:
    shown, view, height = geometry.shown, geometry.in_view(1), line_height(style)
    painter.setFont(style.font())

    def numbered(first: int, end: int, room: float) -> range:
        step = int(round_step(max(1, room / geometry.cell)))
        return range(math.ceil(first / step) * step, end, step)

    spacing = 1 if geometry.detailed else 1.6
    for col in numbered(view.left, view.right, spacing * (ruler_width(view.right, style) + 1)):
        x = geometry.rect(0, col).center().x()
        if shown.left() <= x <= shown.right():
            write(painter, QRectF(x - 50, shown.top() - height, 100, height), str(col), style.dim)
    for row in numbered(view.top, view.bottom, spacing * 1.15 * style.text_size):
        y = geometry.rect(row, 0).center().y()
        if shown.top() <= y <= shown.bottom():
            box = QRectF(shown.left() - 105, y - height / 2, 100, height)
            write(painter, box, str(row), style.dim, Align.AlignRight)
    painter.setPen(pen(faded(style.dim, 0.35), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(shown.adjusted(-0.5, -0.5, 0.5, 0.5))


def bar_state(scale: ColourScale) -> tuple[object, ...]:
    """All that the picture of a bar depends on."""
    return scale.empty, scale.kind, scale.low, scale.high, scale.cut_below, scale.cut_above


def paint_bar(painter: QPainter, bar: Bar, scale: ColourScale, style: Style) -> None:
    """Draw a colour bar. An end comes to a point where values lie beyond it."""
    if scale.empty:
        return
    table, rect, thick, height = colour_table(scale.kind), bar.rect, 9, line_height(style)
    if bar.upright:
        strip = QRectF(rect.left(), rect.top() + thick, thick, rect.height() - 2 * thick)
        start, along = QPointF(strip.center().x(), strip.bottom()), QPointF(0, -1)
    else:
        strip = QRectF(rect.left(), rect.top(), rect.width(), thick)
        start, along = QPointF(strip.left(), strip.center().y()), QPointF(1, 0)
    length = max(strip.width(), strip.height())
    draw_pixels(painter, strip, table[::-1, None] if bar.upright else table[None])
    for cut, end, way, colour in (
        (scale.cut_below, start, -along, table[0]),
        (scale.cut_above, start + along * length, along, table[-1]),
    ):
        if cut:
            glyphs.draw_head(painter, end + way * 7, way, 7.3, QColor.fromRgba(int(colour)))
    painter.setFont(style.font())
    prefixes = {scale.low: "≤" * scale.cut_below, scale.high: "≥" * scale.cut_above}
    taken: list[QRectF] = []
    for value in scale.ticks(int(length / (style.text_size * (2.6 if bar.upright else 5)))):
        text = prefixes.get(value, "") + tick_label(value)
        width = metrics_of(style).horizontalAdvance(text)
        at = start + along * length * scale.fraction(value)
        corner = QPointF(thick, -height / 2) if bar.upright else QPointF(-width / 2, thick / 2 + 1)
        box = QRectF(at + corner, at + corner + QPointF(width, height))
        if not any(box.adjusted(-6, 0, 6, 0).intersects(other) for other in taken):
            taken.append(box)
            write(painter, box, text, style.dim)


def heat_keys(
    scale: ColourScale | None, style: Style, unvisited: bool, unbounded: bool
) -> list[Key]:
    def swatch(glyph: Callable[[QPainter], None]) -> Callable[[QPainter], None]:
        def sample(painter: QPainter) -> None:
            painter.setPen(pen(faded(style.dim, 0.5), 0.08))
            painter.setBrush(QColor(style.blank))
            painter.drawRect(QRectF(0, 0, 1, 1))
            glyph(painter)

        return sample

    keys = []
    if unbounded:
        keys.append(Key(tr("no finite value"), swatch(lambda on: glyphs.hatch(on, 1, 9, style))))
    if scale and scale.cut_below:
        keys.append(Key(tr("lowest {value}", value=short_number(scale.least))))
    if scale and scale.cut_above:
        keys.append(Key(tr("highest {value}", value=short_number(scale.most))))
    if unvisited:
        keys.append(Key(tr("not visited"), swatch(lambda on: glyphs.dot(on, 1, 8, style, False))))
    return keys


def paint_legend(
    painter: QPainter, rect: QRectF, top: float, keys: list[Key], style: Style
) -> None:
    """Draw a centred line of as many keys as fit."""
    height, size, metrics = line_height(style), round(0.85 * style.text_size), metrics_of(style)
    indent = round(1.5 * size)
    widths = [metrics.horizontalAdvance(key.label) + (indent if key.sample else 0) for key in keys]
    gap, room = style.text_size, rect.width() - 2 * PADDING
    while len(widths) > 1 and sum(widths) + gap * (len(widths) - 1) > room:
        widths.pop()
    x = rect.center().x() - min(room, sum(widths) + gap * (len(widths) - 1)) / 2
    painter.setFont(style.font())
    for key, width in zip(keys, widths, strict=False):
        if key.sample:
            painter.save()
            painter.translate(round(x), round(top + (height - size) / 2))
            painter.scale(size, size)
            key.sample(painter)
            painter.restore()
        box = QRectF(x, top, min(width, room), height).adjusted(
            (indent if key.sample else 0), 0, 0, 0
        )
        write(painter, box, elided(painter, key.label, box.width() + 2), style.dim, Align.AlignLeft)
        x += width + gap
