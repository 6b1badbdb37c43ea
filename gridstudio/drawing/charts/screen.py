"""Charts painted with Qt, quickly enough to follow a run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from gridstudio.core.arrays import Floats
from gridstudio.drawing.charts.axes import Axis, Tick, overshoots, x_axis, y_axis
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.legend import Placed, in_rows, place_legend
from gridstudio.drawing.charts.panels import legend_of, panel_rows
from gridstudio.drawing.charts.series import (
    LEVEL_DASHES,
    MOMENT_DASHES,
    Dashes,
    Series,
)
from gridstudio.drawing.grid.frame import Key, elided, line_height, metrics_of, paint_legend, write
from gridstudio.drawing.style import Style, faded

Align = Qt.AlignmentFlag
_LEAST_LABELLED = 2.8  # text sizes; a lower plot has no y scale
_GAP = 6  # pixels between an axis and its labels
_MOST_NAME_LETTERS = 12  # in text sizes, for a slanted name on the x axis


class Plot(NamedTuple):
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


class Layout(NamedTuple):
    plots: list[Plot]
    x_ticks: list[Tick]
    y_ticks: list[list[Tick]]  # by plot
    legend: list[list[Key]]  # the rows below the plots
    slant: float  # the height that slanted names on the x axis take
    titled: bool  # whether the y axes have their labels
    aside: list[Placed]  # the legend of a compact stack, above or beside the plots


def lay_out(rect: QRectF, charts: Sequence[Chart], style: Style, compact: bool = False) -> Layout:
    """Return where the charts go. A `compact` stack spends no row below them but the ticks'."""
    line, size, last = line_height(style), style.text_size, charts[-1]
    advance = metrics_of(style).horizontalAdvance
    legend = [] if compact else in_rows(_keys(charts[0], style), rect.width(), style)
    aside: list[Placed] = []
    if compact:
        keys = {key.label: key for chart in charts for key in _keys(chart, style)}
        rect, aside = place_legend(rect, list(keys.values()), style)
    x, y_axes = x_axis(last), [y_axis(chart) for chart in charts]
    names_width = max(map(advance, x.names), default=0)
    slanted = (names_width + _GAP) * len(x.names) > rect.width() - 8 * size
    slant = min(names_width, _MOST_NAME_LETTERS * size) / 2 if slanted else 0
    below = (len(legend) + (2 if last.x_label and not compact else 1)) * line + slant + _GAP
    share = (rect.height() - below) / len(charts)
    bare = compact and share < _LEAST_LABELLED * size
    above = 1 if bare else line / 2
    height = max(share - above, 1)
    y_ticks = [
        [] if bare or (compact and chart.empty) else _y_ticks(y, height, size)
        for chart, y in zip(charts, y_axes, strict=True)
    ]
    titled = bool(last.y_label) and (not compact or len(charts) > 1)
    # The least width keeps the plot still while a run's numbers grow.
    labels = ["−0000" if last.y_label else "0", *(text for each in y_ticks for _, text in each)]
    left = max(map(advance, labels)) + 2 * _GAP + (line if titled else 0)
    if compact:
        left = max(left, advance(last.x_label) + 3 * _GAP)
    width = max(rect.width() - left - 2 * size, 1)
    tops = (rect.top() + above + index * (height + above) for index in range(len(charts)))
    plots = [
        Plot(QRectF(rect.left() + left, top, width, height), x, y)
        for top, y in zip(tops, y_axes, strict=True)
    ]
    x_ticks = x.ticks(width / ((4 if x.log else 5.5) * size))
    return Layout(plots, x_ticks, y_ticks, legend, slant, titled, aside)


def _y_ticks(axis: Axis, height: float, size: int) -> list[Tick]:
    """Return the ticks of an axis so many pixels high, less those whose labels would touch."""
    least, kept = 1.15 * size * (axis.high - axis.low) / height, list[Tick]()
    for tick in reversed(axis.ticks(height / (1.4 * size + height / 18))):
        if not kept or kept[-1][0] - tick[0] >= least:
            kept.append(tick)
    return kept[::-1]


def paint_charts(
    painter: QPainter,
    rect: QRectF,
    charts: Sequence[Chart],
    style: Style,
    compact: bool = False,
    faint_from: float | None = None,
) -> list[Plot]:
    """Paint the charts in a stack, with the x axis of the last. Returns where they are."""
    if charts[0].panels:
        return _paint_panels(painter, rect, charts[0], style)
    line, layout = line_height(style), lay_out(rect, charts, style, compact)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(style.font())
    for above, keys in enumerate(reversed(layout.legend), 1):
        paint_legend(painter, rect, rect.bottom() - above * line, keys, style)
    for box, keys in [] if all(chart.empty for chart in charts) else layout.aside:
        paint_legend(painter, box, box.top(), keys, style)
    for chart, plot, ticks in zip(charts, layout.plots, layout.y_ticks, strict=True):
        _paint_axes(painter, plot, layout.x_ticks, ticks, style)
        if layout.titled:
            _write_turned(painter, rect.left() + line / 2 + 2, plot.rect, chart.y_label, style)
        if compact and chart.empty:
            continue
        _paint_data(painter, plot, chart, style)
        _paint_overshoots(painter, plot, chart, style)
        if faint_from is not None:
            ahead = plot.rect.adjusted(0, -1, _GAP, 0)
            ahead.setLeft(float(plot.across(faint_from)))
            painter.fillRect(ahead, faded(style.paper, 0.6))
    _write_x_ticks(painter, plot, layout.x_ticks, bool(layout.slant), style)
    if compact:
        corner = QRectF(plot.rect.left() - 2 * _GAP, plot.rect.bottom() + 5, 0, line)
        write(painter, corner, charts[-1].x_label, style.dim, Align.AlignRight)
    else:
        top = plot.rect.bottom() + line + layout.slant + _GAP - 2
        under = QRectF(plot.rect.left(), top, plot.rect.width(), line)
        write(painter, under, charts[-1].x_label, style.dim)
    return layout.plots


def _paint_panels(painter: QPainter, rect: QRectF, chart: Chart, style: Style) -> list[Plot]:
    line, rows = line_height(style), panel_rows(chart)
    legend = in_rows(_keys(legend_of(chart), style), rect.width(), style)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(style.font())
    for above, keys in enumerate(reversed(legend), 1):
        paint_legend(painter, rect, rect.bottom() - above * line, keys, style)
    # The panels share one label for each axis.
    inner = rect.adjusted(line, 0, 0, -(len(legend) + 1) * line)
    _write_turned(painter, rect.left() + line / 2 + 2, inner, chart.y_label, style)
    write(
        painter,
        QRectF(inner.left(), inner.bottom() - 4, inner.width(), line),
        chart.x_label,
        style.dim,
    )
    plots = []
    for row, panels in enumerate(rows):
        width, height = inner.width() / len(rows[0]), inner.height() / len(rows)
        for column, panel in enumerate(panels):
            cell = QRectF(inner.left() + column * width, inner.top() + row * height, width, height)
            unnamed = tuple(("", step) for _, step in panel.moments)
            bare = replace(panel, x_label="", y_label="", moments=unnamed)
            (plot,) = paint_charts(painter, cell.adjusted(0, 0.8 * line, 0, 0), [bare], style)
            heading = QRectF(plot.rect.left(), cell.top() + 2, plot.rect.width(), line)
            write(painter, heading, elided(painter, panel.title, width - _GAP), style.ink)
            plots.append(plot)
    return plots


def _paint_overshoots(painter: QPainter, plot: Plot, chart: Chart, style: Style) -> None:
    line = line_height(style)
    for series, position, above, label in overshoots(chart, plot.x, plot.y):
        x, inward = float(plot.across(position)), 1 if above else -1
        y = plot.rect.top() if above else plot.rect.bottom() - 3
        if label:
            width = metrics_of(style).horizontalAdvance(label) + 4
            left = x + _GAP if x + _GAP + width < plot.rect.right() else x - _GAP - width
            box = QRectF(left, y + 5 * inward - line / 2 + 1, width, line - 2)
            painter.fillRect(box, faded(style.paper, 0.8))
            write(painter, box, label, series.ink(style.dark))
        painter.setPen(_pen(style.paper, 1))
        painter.setBrush(QColor(series.ink(style.dark)))
        base = y + 9 * inward
        painter.drawPolygon(_polygon(np.array([(x, y), (x - 5, base), (x + 5, base)])))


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
    painter: QPainter, plot: Plot, x_ticks: list[Tick], y_ticks: list[Tick], style: Style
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
    painter: QPainter, plot: Plot, ticks: list[Tick], slanted: bool, style: Style
) -> None:
    for position, text in ticks:
        x = float(plot.across(position))
        painter.save()
        painter.translate(x, plot.rect.bottom() + line_height(style) / 2 + 5)
        if slanted:
            painter.rotate(-30)
            shown = elided(painter, text, min(x, _MOST_NAME_LETTERS * style.text_size))
            write(painter, QRectF(), shown, style.dim, Align.AlignRight)
        else:
            write(painter, QRectF(), text, style.dim)
        painter.restore()


def _paint_data(painter: QPainter, plot: Plot, chart: Chart, style: Style) -> None:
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


def _paint_interval(painter: QPainter, plot: Plot, chart: Chart, series: Series, ink: str) -> None:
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
    painter.setBrush(faded(ink, chart.band_opacity))
    painter.drawPolygon(_polygon(np.vstack([ends[:, :2], ends[::-1, 2:]])))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _paint_series(
    painter: QPainter, plot: Plot, chart: Chart, series: Series, style: Style
) -> None:
    ink, dashes = series.ink(style.dark), _dashes(chart, series)
    points = plot.pixels(series.x, series.y)
    # As separate segments: one long stroke that crosses itself is slow.
    segments = _known(np.hstack([points[:-1], points[1:]]))
    painter.setPen(_pen(ink, 2, dashes))
    painter.drawLines(list(starmap(QLineF, segments.tolist())))
    outline = _marker_outline(series) * (1.4 if chart.points or chart.marked else 1)
    painter.setPen(_pen(ink, 1))
    painter.setBrush(QColor(style.paper if dashes else ink))
    for point in _known(points[chart.markers_of(series)]):
        painter.drawPolygon(_polygon(point + outline))


def _marker_outline(series: Series) -> Floats:
    corners, turn = series.marker
    angles = np.radians(turn + np.arange(corners) * 360 / corners)
    outline: Floats = -(2 + 5 / corners) * np.column_stack([np.sin(angles), np.cos(angles)])
    return outline


def _dashes(chart: Chart, series: Series) -> Dashes:
    """Return its dashes. They blur a noisy curve, which has them only where colours repeat."""
    repeated = sum(each.ink() == series.ink() for each in chart.shown) > 1
    return series.dashes if chart.points or repeated else ()


def _known(rows: Floats) -> Floats:
    return rows[~np.isnan(rows).any(axis=1)]


def _polygon(points: Floats) -> QPolygonF:
    return QPolygonF(list(starmap(QPointF, points.tolist())))


def _keys(chart: Chart, style: Style) -> list[Key]:
    keys = [
        Key(each.label, partial(_paint_series_sample, chart, each, style))
        for each in chart.shown
        if each.label
    ]
    lines = []
    if chart.level:
        lines.append((chart.level[0], style.ink, LEVEL_DASHES))
    lines += [(label, style.dim, MOMENT_DASHES) for label, _ in chart.moments[:1]]
    keys += [Key(text, partial(_paint_sample, ink, dashes)) for text, ink, dashes in lines if text]
    return keys + [Key(remark) for remark in chart.remarks]


def _paint_series_sample(chart: Chart, series: Series, style: Style, painter: QPainter) -> None:
    ink, dashes = series.ink(style.dark), _dashes(chart, series)
    _paint_sample(ink, dashes, painter)
    if chart.points or chart.marked:
        painter.setPen(_pen(ink, 0.1))
        painter.setBrush(QColor(style.paper if dashes else ink))
        painter.drawPolygon(_polygon(_marker_outline(series) / 8 + (0.55, 0.5)))


def _paint_sample(ink: str, dashes: Dashes, painter: QPainter) -> None:
    # Shorter dashes, so that a sample this short still shows the pattern.
    painter.setPen(_pen(ink, 0.14 if dashes else 0.24, tuple(each / 2 for each in dashes)))
    painter.drawLine(QLineF(-0.1, 0.5, 1.2, 0.5))
