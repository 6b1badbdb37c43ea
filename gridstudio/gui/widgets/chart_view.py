"""A chart on the screen. Importing this module loads pyqtgraph."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGraphicsPathItem, QVBoxLayout, QWidget

from gridstudio.core.arrays import Floats
from gridstudio.core.text import tr
from gridstudio.drawing.charts.series import DASHES, ON_DARK, ON_LIGHT
from gridstudio.drawing.grid.frame import Key, line_height, metrics_of, paint_card, paint_legend
from gridstudio.drawing.style import faded
from gridstudio.gui.panes.plots import Axis, line_sample
from gridstudio.gui.shell.theme import changes_style, is_dark, style_of
from gridstudio.studies.experiments.chart import Chart, Series, padded

_MARKERS = ("o", "s", "d", "t1", "t", "+", "t3", "x")
_MOST_LEGEND_ROWS = 4


def colour_of(series: Series, widget: QWidget) -> str:
    palette = ON_DARK if is_dark(widget) else ON_LIGHT
    return palette[series.colour % len(palette)]


class ChartView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.drawn: list[Series] = []
        self._extra: int | None = None
        self._hint = ""
        self._keys: list[Key] = []
        self._legend: list[list[Key]] = []
        axes = {side: Axis(side) for side in ("left", "bottom")}
        self._view = pg.PlotWidget(self, axisItems=axes, enableMenu=False)
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._view.hide()
        self._plot = self._view.getPlotItem()
        self._plot.setMouseEnabled(False, False)
        self._plot.hideButtons()
        self._plot.disableAutoRange()
        self._plot.layout.setContentsMargins(6, 10, 22, 2)
        self._layout = QVBoxLayout(self)
        self._layout.addWidget(self._view)
        self.setMinimumHeight(12 * self.fontMetrics().height())
        self.setAccessibleName(tr("Plot"))

    def show_chart(self, chart: Chart | None, hint: str, extra: int | None = None) -> None:
        """`hint` stands in for an empty chart. The series `extra` is drawn even in a crowd."""
        if (chart, hint, extra) != (self.chart, self._hint, self._extra):
            self.chart, self._hint, self._extra = chart, hint, extra
            self._draw()

    def shown_chart(self) -> Chart | None:
        """With just the series that are on the screen."""
        series = tuple(replace(each, shown=True) for each in self.drawn)
        return self.chart and replace(self.chart, series=series)

    def changeEvent(self, event: QEvent) -> None:
        if changes_style(event):
            self._draw()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_legend()

    def paintEvent(self, event: QPaintEvent) -> None:
        style, rect = style_of(self), QRectF(self.rect())
        with QPainter(self) as painter:
            paint_card(painter, rect, style)
            if not self.drawn:
                painter.setPen(QColor(style.dim))
                margin = max(12, rect.width() / 2 - 16 * style.text_size)
                flags = int(Qt.AlignmentFlag.AlignCenter) | int(Qt.TextFlag.TextWordWrap)
                painter.drawText(rect.adjusted(margin, 0, -margin, 0), flags, self._hint)
            for above, keys in enumerate(reversed(self._legend), 1):
                paint_legend(
                    painter, rect, rect.bottom() - 6 - above * line_height(style), keys, style
                )

    def _draw(self) -> None:
        chart = self.chart
        self._plot.clear()
        self.drawn, self._keys = [], []
        if chart and not chart.empty:
            extra = None if chart.points else self._extra
            self.drawn = [s for index, s in enumerate(chart.series) if s.shown or index == extra]
            self._set_axes(chart)
            for series in self.drawn:
                self._add_series(chart, series)
            dim = style_of(self).dim
            for _, step in chart.moments:
                self._plot.addItem(pg.InfiniteLine(step, pen=pg.mkPen(dim, dash=[3, 4])))
            self._keys += [
                Key(text, partial(line_sample, dim, True)) for text, _ in chart.moments[:1]
            ]
        self.setAccessibleDescription(chart.y_label if chart and self.drawn else self._hint)
        self._view.setVisible(bool(self.drawn))
        self._arrange_legend()
        self.update()

    def _set_axes(self, chart: Chart) -> None:
        style = style_of(self)
        self._view.setBackground(style.paper)
        left, bottom = (self._plot.getAxis(side) for side in ("left", "bottom"))
        for axis, label in ((left, chart.y_label), (bottom, chart.x_label)):
            axis.enableAutoSIPrefix(False)
            axis.setPen(pg.mkPen(faded(style.dim, 0.5 * (axis is bottom))))
            axis.setTickPen(pg.mkPen(style.dim))
            axis.setTextPen(style.dim)
            axis.setStyle(tickFont=style.font(), tickLength=3 * (axis is bottom))
            axis.setStyle(hideOverlappingLabels=False)
            axis.label.setFont(style.font())
            axis.setLabel(label.replace("<", "&lt;"))
        left.setGrid(40)
        left.setZValue(-1000)
        left.setWidth(metrics_of(style).horizontalAdvance("−0.0000") + 2 * style.text_size)
        bottom.setHeight(3.2 * style.text_size)
        bottom.whole = not chart.points or all((each.x % 1 == 0).all() for each in self.drawn)
        bottom.powers = chart.log_x
        bottom.setTicks([list(enumerate(chart.x_names))] if chart.x_names else None)

        x = np.concatenate([_across(chart, each) for each in self.drawn])
        y = np.concatenate([np.ravel(each.y) for each in self.drawn])
        margin = 0.5 if chart.x_names else 0.04 * np.ptp(x)
        across = (x.min() - margin, x.max() + margin) if chart.points else (0, 1.01 * x.max())
        # The only series with a finite point may be one that the crowd hides.
        y = y[np.isfinite(y)] if np.isfinite(y).any() else np.zeros(1)
        self._y_range = chart.y_range or padded(y.min(), y.max(), 0.06)
        self._plot.setRange(xRange=across, yRange=self._y_range, padding=0)

    def _add_series(self, chart: Chart, series: Series) -> None:
        colour, x = colour_of(series, self), _across(chart, series)
        bottom, top = self._y_range
        mean, low, high = np.clip(series.y, bottom - 50 * (top - bottom), top + 50 * (top - bottom))
        sure = np.isfinite(low)
        if chart.points and sure.any():
            bars = {"x": x[sure], "y": mean[sure], "height": (high - low)[sure]}
            self._plot.addItem(pg.ErrorBarItem(**bars, pen=pg.mkPen(colour, width=1.5)))
        elif sure.any():
            self._plot.addItem(_band(x[sure], low[sure], high[sure], colour))
        # Dashes are slow to draw along a long curve, and are spent only where colours repeat.
        dashed = bool(series.dash) and (chart.points or not series.shown)
        dash = list(DASHES[series.dash % len(DASHES)]) if dashed else None
        ink = pg.mkPen(colour, width=2 * self.devicePixelRatioF(), dash=dash or None)
        line = pg.PlotCurveItem(x, mean, pen=ink, antialias=True, connect="finite")
        line.setSegmentedLineMode("off" if dashed else "on")
        self._plot.addItem(line)
        if chart.points or len(x) <= 12:
            known, marker = np.isfinite(mean), _MARKERS[series.colour % len(_MARKERS)]
            fill = style_of(self).paper if dashed else colour
            dots = pg.ScatterPlotItem(x[known], mean[known], symbol=marker, pen=colour, brush=fill)
            self._plot.addItem(dots)
        if series.label:
            self._keys.append(Key(series.label, partial(line_sample, colour, dashed)))

    def _arrange_legend(self) -> None:
        style, used = style_of(self), float(self.width())
        rows: list[list[Key]] = []
        for key in self._keys:
            width = metrics_of(style).horizontalAdvance(key.label) + 2 * style.text_size + 5
            if used + width > self.width() - 2 * style.text_size:
                rows.append([])
                used = 0
            rows[-1].append(key)
            used += width
        self._legend = rows[:_MOST_LEGEND_ROWS]
        self._layout.setContentsMargins(4, 4, 4, 8 + int(len(self._legend) * line_height(style)))


def _across(chart: Chart, series: Series) -> Floats:
    return np.log10(series.x) if chart.log_x else series.x


def _band(x: Floats, low: Floats, high: Floats, colour: str) -> QGraphicsPathItem:
    outline: QPainterPath = pg.arrayToQPath(np.append(x, x[::-1]), np.append(low, high[::-1]))
    band = QGraphicsPathItem(outline)
    band.setPen(Qt.PenStyle.NoPen)
    band.setBrush(faded(colour, 0.22))
    band.setZValue(-1)
    return band
