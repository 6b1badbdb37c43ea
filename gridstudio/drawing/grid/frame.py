"""What surrounds the cells: row and column numbers, and a footer with the colour bar and legend."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from gridstudio.core.arrays import Array
from gridstudio.core.text import tr
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.geometry import Geometry
from gridstudio.drawing.grid.icons import polygon
from gridstudio.drawing.grid.sheet import draw_pixels
from gridstudio.drawing.numbers import round_step, short_number, tick_label
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.style import Style, faded, pen

Align = Qt.AlignmentFlag
PADDING = 6
_SMALLEST = 9  # the size of type, in pixels
LOCK = 18  # the room before a colour bar, where a pane puts the button that locks it
_THICK = 10


class Ramp(NamedTuple):
    """A colour bar, with a label at each end."""

    colours: Array
    low: str
    high: str
    zero: float | None = None  # how far along it 0 is, if that is not an end
    cut: tuple[bool, bool] = (False, False)  # whether values lie beyond each end


class Key(NamedTuple):
    """An item of the legend. `sample` draws in a square of side 1."""

    label: str
    sample: Callable[[QPainter], None] | None = None
    rank: int = 0  # where room is short, those of higher rank are kept


@lru_cache(maxsize=32)
def metrics_of(style: Style, size: float | None = None) -> QFontMetricsF:
    return QFontMetricsF(style.font(size))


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


def paint_notice(painter: QPainter, rect: QRectF, text: str, style: Style) -> None:
    """Write a sentence on a card in the middle of a pane, in place of what it cannot show."""
    flags, unit = int(Align.AlignCenter) | int(Qt.TextFlag.TextWordWrap), style.text_size
    room = QRectF(0, 0, min(rect.width() - 3 * unit, 22 * unit), rect.height())
    box = metrics_of(style).boundingRect(room, flags, text).adjusted(-1, 0, 1, 0)
    box.moveCenter(rect.center())
    painter.fillRect(rect, faded(style.paper, 0.6))
    paint_card(painter, QRectF(box.adjusted(-unit, -0.7 * unit, unit, 0.7 * unit).toRect()), style)
    painter.setFont(style.font())
    painter.setPen(QColor(style.ink))
    painter.drawText(box, flags, text)


def inside(rect: QRectF, style: Style) -> QRectF:
    """The rectangle of a pane, less its margins and the line of the footer."""
    return rect.adjusted(PADDING, 1, -PADDING, -line_height(style) - 1)


def _ruler_text(style: Style) -> float:
    return max(9, 0.8 * style.text_size)


def ruler_width(rows: int, style: Style) -> float:
    return metrics_of(style, _ruler_text(style)).horizontalAdvance(str(rows - 1)) + 5


def ruler_height(style: Style) -> float:
    return math.ceil(1.3 * _ruler_text(style))


def paint_rulers(painter: QPainter, geometry: Geometry, style: Style) -> None:
    shown, view, height = geometry.shown, geometry.in_view(1), ruler_height(style)
    painter.setFont(style.font(_ruler_text(style)))

    def numbered(first: int, end: int, room: float) -> range:
        step = int(round_step(max(1, room / geometry.cell)))
        return range(math.ceil(first / step) * step, end, step)

    spacing = 1.15 if geometry.detailed else 1.8
    for col in numbered(view.left, view.right, spacing * (ruler_width(view.right, style) + 1)):
        x = geometry.rect(0, col).center().x()
        if shown.left() <= x <= shown.right():
            write(painter, QRectF(x - 50, shown.top() - height, 100, height), str(col), style.dim)
    for row in numbered(view.top, view.bottom, spacing * 1.15 * style.text_size):
        y = geometry.rect(row, 0).center().y()
        if shown.top() <= y <= shown.bottom():
            box = QRectF(shown.left() - 104, y - height / 2, 100, height)
            write(painter, box, str(row), style.dim, Align.AlignRight)
    painter.setPen(pen(faded(style.dim, 0.35), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(shown.adjusted(-0.5, -0.5, 0.5, 0.5))


def ramp_of(scale: ColourScale, style: Style) -> Ramp:
    # Round ends have three digits at most; those of a narrow scale need all of theirs.
    limit = scale.low < 0 <= scale.high and len(tick_label(scale.low)) > 6
    low = short_number(scale.low, 5) if limit else tick_label(scale.low)
    zero = scale.fraction(0) if scale.low < 0 < scale.high else None
    cut = scale.cut_below, scale.cut_above
    return Ramp(scale.bar(style.dark), low, tick_label(scale.high), zero, cut)


def _footer_text(style: Style) -> float:
    return max(_SMALLEST, 0.92 * style.text_size)


def footer_line(rect: QRectF, style: Style) -> QRectF:
    """The last line of a pane."""
    line = rect.adjusted(PADDING, 0, -PADDING, 0)
    line.setTop(rect.bottom() - line_height(style))
    return line


def paint_footer(
    painter: QPainter,
    rect: QRectF,
    style: Style,
    bar: ColourScale | Ramp | None,
    keys: list[Key],
) -> None:
    """Draw the colour bar and as many keys as fit, in the last line of `rect`."""
    line = footer_line(rect, style)
    painter.setFont(style.font(_footer_text(style)))
    if isinstance(bar, ColourScale):
        bar = None if bar.empty else ramp_of(bar, style)
    if bar is not None:
        line.setLeft(line.left() + LOCK)
        line.setLeft(_paint_ramp(painter, line, bar, style) + 0.5 * style.text_size)
    # A note that must be read takes smaller type before it is cut short.
    size, notes = round(_footer_text(style)), [key.label for key in keys if key.rank]
    while size > _SMALLEST and any(
        metrics_of(style, size).horizontalAdvance(note) > line.width() for note in notes
    ):
        size -= 1
    _paint_keys(painter, line, keys, style, size, centred=bar is None)


def _paint_ramp(painter: QPainter, line: QRectF, ramp: Ramp, style: Style) -> float:
    """Draw a colour bar at the left of a line, and return where it ends."""
    metrics, unit = metrics_of(style, _footer_text(style)), style.text_size
    low, high = (metrics.horizontalAdvance(text) for text in (ramp.low, ramp.high))
    thick, point = round(_THICK * unit / 12), 0.4 * unit
    length = round(min(max(0.32 * line.width() - 4 * unit, 2.8 * unit), 14 * unit))
    left, top = round(line.left() + low + point + 2), round(line.center().y() - thick / 2)
    strip = QRectF(left, top, length, thick)
    write(painter, line, ramp.low, style.dim, Align.AlignLeft)
    after = QRectF(strip.right() + point + 2, line.top(), high, line.height())
    write(painter, after, ramp.high, style.dim, Align.AlignLeft)
    draw_pixels(painter, strip, ramp.colours[None])
    painter.setPen(pen(faded(style.dim, 0.3), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(strip.adjusted(0.5, 0.5, -0.5, -0.5))
    painter.setPen(Qt.PenStyle.NoPen)
    for cut, x, way in ((ramp.cut[0], strip.left(), -1), (ramp.cut[1], strip.right(), 1)):
        if cut:
            painter.setBrush(QColor.fromRgba(int(ramp.colours[0 if way < 0 else -1])))
            painter.drawPolygon(polygon(x, top, x + way * point, top + thick / 2, x, top + thick))
    if ramp.zero is not None:
        x = min(max(ramp.zero * length, 0.35 * unit), length - 0.35 * unit)
        painter.save()
        painter.setFont(style.font(0.75 * unit))
        # On some scales, strong colours come right up to 0.
        gap = QRectF(strip.left() + x - 0.32 * unit, top + 1, 0.64 * unit, thick - 2)
        painter.fillRect(gap, faded(style.paper, 0.75))
        write(painter, strip.translated(x - length / 2, 0), "0", style.ink)
        painter.restore()
    return after.right()


def heat_keys(
    scale: ColourScale | None,
    style: Style,
    unvisited: bool,
    unbounded: bool,
    undiscounted: bool = True,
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
        label = tr("may never end") if undiscounted else tr("no value")
        keys.append(Key(label, swatch(lambda on: glyphs.hatch(on, 1, 9, style)), 2))
    if scale and scale.cut_below:
        keys.append(Key(tr("lowest {value}", value=short_number(scale.least))))
    if scale and scale.cut_above:
        keys.append(Key(tr("highest {value}", value=short_number(scale.most))))
    if unvisited:
        keys.append(Key(tr("not visited"), swatch(lambda on: glyphs.dot(on, 1, 8, style, False))))
    return keys


def _paint_keys(
    painter: QPainter,
    line: QRectF,
    keys: list[Key],
    style: Style,
    text_size: float | None,
    centred: bool,
) -> None:
    size, metrics = round(0.85 * style.text_size), metrics_of(style, text_size)
    painter.setFont(style.font(text_size))
    indent, gap, room = round(1.5 * size), style.text_size, line.width()
    fitting: list[tuple[Key, float]] = []
    for key in sorted(keys, key=lambda key: -key.rank):
        width = metrics.horizontalAdvance(key.label) + (indent if key.sample else 0)
        if key.rank and not key.sample and not fitting and width > room > 4 * gap:
            # What the numbers mean is better cut short than left out.
            key, width = key._replace(label=elided(painter, key.label, room - 1)), room
        if width <= room:
            fitting.append((key, width))
            room -= width + gap
    x = line.left() + (room + gap) / (2 if centred else 1)
    for key, width in fitting:
        if key.sample:
            painter.save()
            painter.translate(round(x), round(line.center().y() - size / 2))
            painter.scale(size, size)
            key.sample(painter)
            painter.restore()
        box = QRectF(x, line.top(), width, line.height())
        write(painter, box, key.label, style.dim, Align.AlignRight)
        x += width + gap


def paint_legend(
    painter: QPainter, rect: QRectF, top: float, keys: list[Key], style: Style
) -> None:
    """Draw a centred line of as many keys as fit."""
    line = QRectF(rect.left() + PADDING, top, rect.width() - 2 * PADDING, line_height(style))
    _paint_keys(painter, line, keys, style, None, centred=True)
