"""One cell's value over time, as a small chart."""

import math

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.text import tr
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.series import Series
from gridstudio.gui.widgets.chart_view import ChartView
from gridstudio.gui.widgets.controls import describe

_MOST_POINTS = 400


class Sparkline(ChartView):
    def __init__(self) -> None:
        super().__init__()
        self.points: list[tuple[float, float]] = []  # a step, and the value then
        self._exact: float | None = None
        describe(
            self, tr("Value over time"), tr("This cell's value by step. The dashed line is exact.")
        )
        self.setMinimumHeight(self.fontMetrics().height() * 7)

    def show_points(self, steps: Array, values: Array) -> None:
        known = np.isfinite(values)
        self.points = list(zip(steps[known].tolist(), values[known].tolist(), strict=True))
        self._show()

    def extend(self, step: int, value: float, exact: float | None) -> None:
        """Go on to this point, dropping any that a rewind has put in the future."""
        self.points = [point for point in self.points if point[0] < step]
        if len(self.points) > _MOST_POINTS:
            self.points = self.points[::2]
        if math.isfinite(value):
            self.points.append((step, value))
        self._exact = exact
        self._show()

    def _show(self) -> None:
        series = Series("", *np.reshape(self.points, (-1, 2)).T)
        level = None if self._exact is None else ("", self._exact)
        chart = Chart("value", "", "", (series,), level=level)
        self.show_charts([chart] if self.points else [])
