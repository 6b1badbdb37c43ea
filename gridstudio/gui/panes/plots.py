"""The plots inside the progress pane. Importing this module loads pyqtgraph."""

import math
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from gridstudio.core.arrays import Floats
from gridstudio.core.text import tr
from gridstudio.drawing.grid.frame import Key, metrics_of
from gridstudio.drawing.numbers import round_step, short_number, tick_label
from gridstudio.drawing.style import LIGHT, Style, faded, pen
from gridstudio.gui.panes.curves import NamedCurve, thinned
from gridstudio.studies.experiments.chart import telling_range

_MOST_POINTS = 128
_UNITS = ((1e9, "G"), (1e6, "M"), (1e3, "k"))


class Axis(pg.AxisItem):  # type: ignore[misc]
    """One level of round ticks. With `powers`, a position is a power of ten."""

    whole = powers = False

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        room = self.style["tickFont"].pixelSize() * (2.2 if self.orientation == "left" else 6)
        step = round_step(
            max((high - low) / max(size / room, 2), 1 if self.whole or self.powers else 1e-300)
        )
        return [
            (
                step,
                [
                    index * step
                    for index in range(math.ceil(low / step), math.floor(high / step) + 1)
                ],
            )
        ]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.whole and (largest := max(map(abs, values), default=0)) >= 1e5:
            size, unit = next(each for each in _UNITS if largest >= each[0])
            return [f"{tick_label(value / size)}{unit}" if value else "0" for value in values]
        return [tick_label(10.0 ** min(value, 308) if self.powers else value) for value in values]


class _Plot(pg.PlotItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(
            axisItems={side: Axis(side) for side in ("left", "bottom")}, enableMenu=False
        )
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.disableAutoRange()
        self.lines = [pg.PlotCurveItem(antialias=True) for _ in LIGHT.series]
        self.dots = [pg.ScatterPlotItem(size=5, pen=None) for _ in LIGHT.series]
        for item in self.lines + self.dots:
            self.addItem(item)
        self.getAxis("bottom").whole = True
        self.getAxis("left").setGrid(40)
        self.getAxis("left").setZValue(-1000)

    def restyle(self, style: Style, ratio: float) -> None:
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(pg.mkPen(faded(style.dim, 0.5 if side == "bottom" else 0)))
            axis.setTickPen(pg.mkPen(style.dim))
            axis.setTextPen(style.dim)
            axis.setStyle(
                tickFont=style.font(),
                tickLength=3 if side == "bottom" else 0,
                hideOverlappingLabels=False,
            )
            axis.label.setFont(style.font())
        self.getAxis("left").setWidth(
            metrics_of(style).horizontalAdvance("−0.0000") + 1.6 * style.text_size
        )
        for line, dots, colour in zip(self.lines, self.dots, style.series, strict=True):
            line.setPen(pg.mkPen(colour, width=2 * ratio))
            line.setSegmentedLineMode("on")
            dots.setBrush(QColor(colour))

    def name_axes(self, left: str, bottom: str) -> None:
        for side, label in (("left", left), ("bottom", bottom)):
            if self.getAxis(side).labelText != label:
                self.getAxis(side).setLabel(label)

    def draw(self, curves: list[tuple[Floats, Floats]], low: float, high: float) -> None:
        nothing = np.empty(0), np.empty(0)
        for index, (line, dots) in enumerate(zip(self.lines, self.dots, strict=True)):
            x, y = curves[index] if index < len(curves) else nothing
            line.setData(x, y.clip(low - 50 * (high - low), high + 50 * (high - low)))
            dots.setVisible(0 < len(x) <= 12)
            if dots.isVisible():
                dots.setData(x, y)
        last = max((float(x[-1]) for x, _ in curves if len(x)), default=0)
        self.setRange(xRange=(0, max(last, 5) * 1.03), yRange=(low, high), padding=0)


def line_sample(colour: str, dashed: bool, painter: QPainter) -> None:
    painter.setPen(pen(colour, 0.14 if dashed else 0.24, dashed))
    painter.drawLine(QLineF(-0.1, 0.5, 1.1, 0.5))


class Plots(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.keys: list[Key] = []
        self.upper, self.lower = _Plot(), _Plot()
        self.optimum = pg.InfiniteLine(angle=0)
        self.upper.addItem(self.optimum)
        self.ci.layout.setContentsMargins(2, 4, 16, 4)
        self.ci.layout.setSpacing(8)
        self.ci.addItem(self.upper, 0, 0)
        self.ci.addItem(self.lower, 1, 0)
        # Left to itself the view paints twice: once for the curves, and again for the axes.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        for plot in (self.upper, self.lower):
            plot.getViewBox().sigResized.connect(self._resized)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def restyle(self, style: Style) -> None:
        self._style, ratio = style, self.devicePixelRatioF()  # pens are in device pixels
        self.setBackground(style.paper)
        self.optimum.setPen(pg.mkPen(style.ink, width=ratio, dash=[5, 4]))
        self.upper.restyle(style, ratio)
        self.lower.restyle(style, ratio)
        self.upper.getAxis("bottom").setStyle(showValues=False)
        self.upper.getAxis("bottom").setHeight(3)
        self.lower.getAxis("bottom").setHeight(3 * style.text_size)

    def redraw(self) -> None:
        for layout in (self.ci.layout, self.upper.layout, self.lower.layout):
            layout.activate()
        self.viewport().update()

    def _resized(self) -> None:
        self.viewport().update()

    def _split(self, both: bool) -> None:
        self.upper.setVisible(both)
        self.upper.setMaximumHeight(1e6 if both else 0)
        self.ci.layout.setRowStretchFactor(0, 5 * both)
        self.ci.layout.setRowStretchFactor(1, 5)
        self.lower.getAxis("left").powers = not both

    def _name(self, names: list[str]) -> None:
        pairs = zip(names, self._style.series, strict=False)
        self.keys = [
            Key(name, partial(line_sample, colour, False)) for name, colour in pairs if name
        ]

    def show_curves(self, curves: list[NamedCurve], optimum: float | None) -> None:
        optimum = optimum if optimum is not None and math.isfinite(optimum) else None
        self._split(both=True)
        self.upper.name_axes(tr("Return"), "")
        self.lower.name_axes(tr("Steps"), tr("Episode"))
        self.lower.getAxis("left").whole = True
        returns = [thinned(curve.episodes, curve.returns, _MOST_POINTS) for _, curve in curves]
        steps = [thinned(curve.episodes, curve.steps, _MOST_POINTS) for _, curve in curves]
        self.upper.draw(returns, *telling_range([y for _, y in returns], optimum))
        self.lower.draw(steps, *telling_range([y for _, y in steps], 0))
        self.optimum.setVisible(optimum is not None)
        self._name([name for name, _ in curves])
        if optimum is not None:
            self.optimum.setValue(optimum)
            label = tr("optimal policy: {value}", value=short_number(optimum))
            self.keys.append(Key(label, partial(line_sample, self._style.ink, True)))

    def show_sweeps(self, curves: list[NamedCurve]) -> None:
        self._split(both=False)
        self.lower.name_axes(tr("Largest change"), tr("Sweep"))
        self._name([name for name, _ in curves])
        with np.errstate(divide="ignore", invalid="ignore"):
            powers = [
                thinned(curve.episodes, np.log10(curve.returns), 4 * _MOST_POINTS)
                for _, curve in curves
            ]
        every = np.concatenate([y for _, y in powers])
        low, high = (math.floor(every.min()), math.ceil(every.max())) if len(every) else (0, 0)
        self.lower.draw(powers, low - 0.3, max(high, low + 1) + 0.3)
        # No change at all has no place on a logarithmic axis, so it is said in words.
        self.keys += [
            Key(tr("no change in sweep {sweep}", sweep=int(curve.episodes[-1])))
            for _, curve in curves
            if len(curve.episodes) and curve.returns[-1] == 0
        ]
