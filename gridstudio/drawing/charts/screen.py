"""Charts painted with Qt, quickly enough to follow a run."""

from collections.abc import Sequence
from functools import partial
from itertools import starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from gridstudio.core.arrays import Floats
from gridstudio.drawing.charts.axes import Axis, Tick, x_axis, y_axis
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.series import (
    LEVEL_DASHES,
    MOMENT_DASHES,
    MOST_MARKED,
    Dashes,
    Series,
)
from gridstudio.drawing.grid.frame import Key, elided, line_height, metrics_of, paint_legend, write
from gridstudio.drawing.style import Style, faded

Align = Qt.AlignmentFlag
_MOST_LEGEND_ROWS = 4
_GAP = 6  # pixels between an axis and its labels
_MOST_NAME_LETTERS = 12  # in text sizes, for a slanted name on the x axis


class _Plot(NamedTuple):
    """The rectangle within a chart's axes."""

    rect: QRectF
    x: Axis
    y: Axis

    def across(self, positions: ArrayLike) -> Floats:
        return self.rect.left() + self.rect.width() * _shares(self.x, positions)

    def down(self, positions: ArrayLike) -> Floats:
        return self.rect.bottom() - self.rect.height() * _shares(self.y, positions)

    def pixels(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Return the values' points, as rows of (across, down)."""
        return np.column_stack([self.across(self.x.positions(x)), self.down(self.y.positions(y))])


def paint_charts(painter: QPainter, rect: QRectF, charts: Sequence[Chart], style: Style) -> None:
    """Paint the charts in a stack, with the x axis of the last and the legend of the first."""
    line, size, last = line_height(style), style.text_size, charts[-1]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(style.font())
    legend = _in_rows(_keys(charts[0], style), rect.width(), style)
    for above, keys in enumerate(reversed(legend), 1):
        paint_legend(painter, rect, rect.bottom() - above * line, keys, style)

    x, y_axes = x_axis(last), [y_axis(chart) for chart in charts]
    names_width = max(map(metrics_of(style).horizontalAdvance, x.names), default=0)
    slanted = (names_width + _GAP) * len(x.names) > rect.width() - 8 * size
    slant = min(names_width, _MOST_NAME_LETTERS * size) / 2 if slanted else 0
    below = (len(legend) + (2 if last.x_label else 1)) * line + slant + _GAP
    height = max((rect.height() - below) / len(charts) - line / 2, 1)
    y_ticks = [y.ticks(height / (1.8 * size + height / 25)) for y in y_axes]
    # The least width keeps the plot still while a run's numbers grow.
    labels = ["−0000" if last.y_label else "0", *(text for each in y_ticks for _, text in each)]
    left = max(map(metrics_of(style).horizontalAdvance, labels)) + 2 * _GAP
    left += line if last.y_label else 0
    width = max(rect.width() - left - 1.8 * size, 1)
    x_ticks = x.ticks(width / ((4 if x.log else 5.5) * size))

    for index, (chart, y, ticks) in enumerate(zip(charts, y_axes, y_ticks, strict=True)):
        top = rect.top() + line / 2 + index * (height + line / 2)
        plot = _Plot(QRectF(rect.left() + left, top, width, height), x, y)
        _paint_axes(painter, plot, x_ticks, ticks, style)
        _write_turned(painter, rect.left() + line / 2 + 2, plot.rect, chart.y_label, style)
        _paint_data(painter, plot, chart, style)
    _write_x_ticks(painter, plot, x_ticks, slanted, style)
    under = QRectF(plot.rect.left(), plot.rect.bottom() + line + slant + _GAP - 2, width, line)
    write(painter, under, last.x_label, style.dim)


def _shares(axis: Axis, positions: ArrayLike) -> Floats:
    shares: Floats = (np.asarray(positions, float) - axis.low) / (axis.high - axis.low)
    return shares


def _pen(colour: str | QColor, width: float, dashes: Dashes = ()) -> QPen:
    """Return a pen without round ends, which would make lines many times slower to draw."""
    pen = QPen(QColor(colour), width)
    if dashes:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern(dashes)
    return pen


def _paint_axes(
    painter: QPainter, plot: _Plot, x_ticks: list[Tick], y_ticks: list[Tick], style: Style
) -> None:
    left, right, bottom = plot.rect.left(), plot.rect.right(), round(plot.rect.bottom()) + 0.5
    for position, text in y_ticks:
        y = int(plot.down(position)) + 0.5  # the middle of a pixel, for a sharp line
        painter.setPen(_pen(faded(style.dim, 0.18), 1))
        painter.drawLine(QLineF(left, y, right, y))
        write(painter, QRectF(left - _GAP, y, 0, 0), text, style.dim, Align.AlignRight)
    painter.setPen(_pen(faded(style.dim, 0.6), 1))
    painter.drawLine(QLineF(left, bottom, right, bottom))
    for position, _ in x_ticks:
        x = int(plot.across(position)) + 0.5
        painter.drawLine(QLineF(x, bottom + 1, x, bottom + 3))


def _write_turned(painter: QPainter, x: float, beside: QRectF, text: str, style: Style) -> None:
    painter.save()
    painter.translate(x, beside.center().y())
    painter.rotate(-90)
    write(painter, QRectF(), elided(painter, text, beside.height() + style.text_size), style.dim)
    painter.restore()


def _write_x_ticks(
    painter: QPainter, plot: _Plot, ticks: list[Tick], slanted: bool, style: Style
) -> None:
    for position, text in ticks:
        x = float(plot.across(position))
        painter.save()
        painter.translate(x, plot.rect.bottom() + line_height(style) / 2 + 4)
        if slanted:
            painter.rotate(-30)
            shown = elided(painter, text, min(x, _MOST_NAME_LETTERS * style.text_size))
            write(painter, QRectF(), shown, style.dim, Align.AlignRight)
        else:
            write(painter, QRectF(), text, style.dim)
        painter.restore()


def _paint_data(painter: QPainter, plot: _Plot, chart: Chart, style: Style) -> None:
    rect = plot.rect
    painter.save()
    painter.setClipRect(rect.adjusted(-4, 0, 4, 0).toRect())
    for series in chart.shown:
        _paint_interval(painter, plot, chart, series, series.ink(style.dark))
    painter.setPen(_pen(style.dim, 1, MOMENT_DASHES))
    for _, step in chart.moments:
        x = int(plot.across(plot.x.positions(step))) + 0.5
        painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()))
    for series in chart.shown:
        _paint_series(painter, plot, chart, series, style)
    if chart.level:
        y = int(plot.down(plot.y.positions(chart.level[1]))) + 0.5
        painter.setPen(_pen(style.ink, 1, LEVEL_DASHES))
        painter.drawLine(QLineF(rect.left(), y, rect.right(), y))
    painter.restore()


def _paint_interval(painter: QPainter, plot: _Plot, chart: Chart, series: Series, ink: str) -> None:
    if series.interval is None:
        return
    ends = _known(np.hstack([plot.pixels(series.x, end) for end in series.interval]))
    if chart.points:
        painter.setPen(_pen(ink, 1.5))
        painter.drawLines(list(starmap(QLineF, ends.tolist())))
        return
    # Smoothing the edges of many jagged bands takes far longer than all the rest.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(chart.series) == 1)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(ink, 0.22))
    painter.drawPolygon(_polygon(np.vstack([ends[:, :2], ends[::-1, 2:]])))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _paint_series(
    painter: QPainter, plot: _Plot, chart: Chart, series: Series, style: Style
) -> None:
    ink, dashes = series.ink(style.dark), _dashes(chart, series)
    points = plot.pixels(series.x, series.y)
    # As separate segments: one long stroke that crosses itself is slow.
    segments = _known(np.hstack([points[:-1], points[1:]]))
    painter.setPen(_pen(ink, 2, dashes))
    painter.drawLines(list(starmap(QLineF, segments.tolist())))
    if chart.points or len(points) <= MOST_MARKED:
        corners, turn = series.marker
        angles = np.radians(turn + np.arange(corners) * 360 / corners)
        radius = (2 + 5 / corners) * (1.4 if chart.points else 1)
        outline = -radius * np.column_stack([np.sin(angles), np.cos(angles)])
        painter.setPen(_pen(ink, 1))
        painter.setBrush(QColor(style.paper if dashes else ink))
        for point in _known(points):
            painter.drawPolygon(_polygon(point + outline))


def _dashes(chart: Chart, series: Series) -> Dashes:
    """Return its dashes. They blur a noisy curve, which has them only where colours repeat."""
    repeated = sum(each.ink() == series.ink() for each in chart.shown) > 1
    return series.dashes if chart.points or repeated else ()


def _known(rows: Floats) -> Floats:
    return rows[~np.isnan(rows).any(axis=1)]


def _polygon(points: Floats) -> QPolygonF:
    return QPolygonF(list(starmap(QPointF, points.tolist())))


def _keys(chart: Chart, style: Style) -> list[Key]:
    lines = [(each.label, each.ink(style.dark), _dashes(chart, each)) for each in chart.shown]
    if chart.level:
        lines.append((chart.level[0], style.ink, LEVEL_DASHES))
    lines += [(label, style.dim, MOMENT_DASHES) for label, _ in chart.moments[:1]]
    keys = [Key(text, partial(_paint_sample, ink, dashes)) for text, ink, dashes in lines if text]
    return keys + [Key(remark) for remark in chart.remarks]


def _paint_sample(ink: str, dashes: Dashes, painter: QPainter) -> None:
    # Shorter dashes, so that a sample this short still shows the pattern.
    painter.setPen(_pen(ink, 0.14 if dashes else 0.24, tuple(each / 2 for each in dashes)))
    painter.drawLine(QLineF(-0.1, 0.5, 1.2, 0.5))


def _in_rows(keys: list[Key], width: float, style: Style) -> list[list[Key]]:
    rows: list[list[Key]] = []
    used = width
    for key in keys:
        needed = metrics_of(style).horizontalAdvance(key.label) + 2 * style.text_size + 5
        if used + needed > width:
            rows.append([])
            used = 0
        rows[-1].append(key)
        used += needed
    return rows[:_MOST_LEGEND_ROWS]
