"""The named and labelled axes around a plot."""

import math

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from gridstudio.drawing.charts.axes import Axis as Scale
from gridstudio.drawing.coordinates.lattice import Lattice
from gridstudio.drawing.coordinates.slices import value_label
from gridstudio.drawing.grid.frame import elided, line_height, metrics_of, write
from gridstudio.drawing.numbers import round_step
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.world.table import TableWorld
from gridstudio.world.table_coordinates import Axis

Align = Qt.AlignmentFlag
_MEASURED = 40  # of an axis's labels


def tick_size(style: Style) -> int:
    return max(9, round(0.88 * style.text_size))


def tick_height(style: Style) -> float:
    return math.ceil(1.3 * tick_size(style)) + 1


def tick_metrics(style: Style) -> QFontMetricsF:
    return metrics_of(style, tick_size(style))


def widest_label(world: TableWorld, axis: Axis, style: Style) -> float:
    count = len(axis.values)
    sample = {*range(0, count, count // _MEASURED + 1), count - 1}
    return max(tick_metrics(style).horizontalAdvance(value_label(world, axis, at)) for at in sample)


def _ticked(axis: Axis, first: int, end: int, every: float) -> range:
    """The indices to label, at least `every` apart, and at round numbers if the axis counts."""
    step, origin = int(round_step(max(1, every))), axis.values[0]
    counts = isinstance(origin, int) and axis.values[-1] == origin + len(axis.values) - 1
    return range(first + -(first + (int(origin) if counts else 0)) % step, end, step)


def paint_across(
    painter: QPainter, lattice: Lattice, world: TableWorld, axis: Axis, room: QRectF, style: Style
) -> None:
    """Label the columns, and name their axis, under the cells."""
    shown, view, unit = lattice.shown, lattice.in_view(1), style.text_size
    wanted = widest_label(world, axis, style)
    # Names that are cut short tell more than a few whole ones.
    named = isinstance(axis.values[0], str)
    wanted = min(wanted + 2, 3.5 * unit) if named else wanted + 0.5 * unit
    ticks = _ticked(
        axis, view.left, view.right, wanted * (1.5 if lattice.cell < 8 else 1) / lattice.cell
    )
    painter.setFont(style.font(tick_size(style)))
    for col in ticks:
        x = lattice.rect(0, col).center().x()
        if not shown.left() <= x <= shown.right():
            continue
        text = value_label(world, axis, col)
        text = elided(painter, text, ticks.step * lattice.cell - 2) if named else text
        width = painter.fontMetrics().horizontalAdvance(text)
        left = min(x - width / 2, room.right() + 4 - width)
        write(painter, QRectF(left, shown.bottom() + 2, width, tick_height(style)), text, style.dim)
        if ticks.step > 1:
            painter.drawLine(QLineF(x, shown.bottom(), x, shown.bottom() + 2))
    painter.setFont(style.font())
    half = min(shown.center().x() - room.left(), room.right() - shown.center().x())
    top = shown.bottom() + tick_height(style)
    box = QRectF(shown.center().x() - half, top, 2 * half, line_height(style))
    write(painter, box, elided(painter, world.axis_label(axis), box.width()), style.ink)


def paint_upright(
    painter: QPainter, lattice: Lattice, world: TableWorld, axis: Axis, width: float, style: Style
) -> None:
    """Label the rows in `width` pixels at the left of the cells, and name their axis."""
    shown, view, count = lattice.shown, lattice.in_view(1), len(axis.values)
    first, end = (
        (view.top, view.bottom) if axis.downward else (count - view.bottom, count - view.top)
    )
    every = 1.1 * tick_size(style) * (2 if lattice.height < 8 else 1) / lattice.height
    painter.setFont(style.font(tick_size(style)))
    for index in _ticked(axis, first, end, every):
        y = lattice.rect(index if axis.downward else count - 1 - index, 0).center().y()
        if shown.top() <= y <= shown.bottom():
            text = elided(painter, value_label(world, axis, index), width + 1)
            box = QRectF(shown.left() - width - 4, y - 10, width, 20)
            write(painter, box, text, style.dim, Align.AlignRight)
    paint_upright_name(painter, lattice, world.axis_label(axis), width, style)


def paint_upright_name(
    painter: QPainter, lattice: Lattice, name: str, indent: float, style: Style
) -> None:
    line, length = line_height(style), lattice.area[3]
    painter.save()
    painter.setFont(style.font())
    painter.translate(lattice.shown.left() - indent - 5 - line, lattice.shown.center().y())
    painter.rotate(-90)
    write(painter, QRectF(-length / 2, 0, length, line), elided(painter, name, length), style.ink)
    painter.restore()


def paint_levels(painter: QPainter, box: QRectF, scale: Scale, style: Style) -> None:
    """Draw a labelled line across a box at each round value."""
    painter.setFont(style.font(tick_size(style)))
    for value, label in scale.ticks(min(box.height() / (2.6 * style.text_size), 8)):
        y = (
            round(box.bottom() - (value - scale.low) / (scale.high - scale.low) * box.height())
            + 0.5
        )
        write(
            painter, QRectF(box.left() - 104, y - 10, 100, 20), label, style.dim, Align.AlignRight
        )
        painter.setPen(pen(faded(style.dim, 0.16 if value else 0.6), 1))
        painter.drawLine(QLineF(box.left(), y, box.right(), y))
