"""The range and the labelled ticks of a chart's axes, the same on the screen and on paper."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gridstudio.core.arrays import Floats
from gridstudio.drawing.charts.chart import Chart, Range
from gridstudio.drawing.charts.series import Series
from gridstudio.drawing.numbers import MINUS, round_step, short_number, tick_label

Tick = tuple[float, str]  # a position and its label
_UNITS = ((1e9, "G"), (1e6, "M"), (1e3, "k"))
_LARGEST = 1e300  # so that the width of a range is finite
_FARTHEST = 50  # ranges beyond an axis's end. A painter is slow or wrong with points far outside.


@dataclass(frozen=True)
class Axis:
    """`low` and `high` are positions: the values themselves or, with `log`, their exponents."""

    low: float
    high: float
    log: bool = False
    whole: bool = False
    names: tuple[str, ...] = ()
    marks: tuple[float, ...] = ()  # rising values to put the ticks at, as far as there is room

    def positions(self, values: ArrayLike) -> Floats:
        """Return where these values lie on the axis, with NaN for those that have no place."""
        reach = _FARTHEST * (self.high - self.low)
        return _positions(values, self.log).clip(self.low - reach, self.high + reach)

    def ticks(self, room: float) -> list[Tick]:
        """Return ticks at round numbers, with `room` gaps or fewer if that leaves two ticks."""
        if self.names:
            return list(enumerate(self.names))
        least_step = (self.high - self.low) / max(room, 2)
        if marked := self._marked_ticks(0.6 * least_step):
            return marked
        if self.log:
            return self._log_ticks(least_step)
        step = self._step(least_step, 1 if self.whole else 1e-300)
        values = self._multiples(step)
        return list(zip(values, _labels(values, step), strict=True))

    def _marked_ticks(self, least_step: float) -> list[Tick]:
        ticks: list[Tick] = []
        for at, value in zip(self.positions(self.marks).tolist(), self.marks, strict=True):
            if self.low <= at <= self.high and not (ticks and at - ticks[-1][0] < least_step):
                ticks.append((at, _label(value)))
        return ticks

    def _log_ticks(self, least_step: float) -> list[Tick]:
        powers = self._multiples(self._step(least_step, 1))
        values = [10.0**power for power in powers]
        if least_step <= math.log10(2):
            decades = range(math.floor(self.low), math.floor(self.high) + 1)
            values = [digit * 10.0**power for power in decades for digit in (1, 2, 5)]
        counts = self.low >= 0 and self.high < 10
        ticks = ((math.log10(value), _label(value, in_full=counts)) for value in values if value)
        return [tick for tick in ticks if self.low <= tick[0] <= self.high]

    def _step(self, wanted: float, finest: float) -> float:
        step = round_step(max(wanted, finest))
        if len(self._multiples(step)) < 2:  # one tick alone gives no scale
            step = round_step(max(step / 2.5, finest))
        return step

    def _multiples(self, step: float) -> list[float]:
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [index * step for index in range(first, last + 1)]


def x_axis(chart: Chart) -> Axis:
    if chart.x_names:
        return Axis(-0.5, len(chart.x_names) - 0.5, names=chart.x_names)
    x = _finite([each.x for each in chart.shown], chart.log_x)
    if chart.x_range:
        low, high = _positions(chart.x_range, chart.log_x).tolist()
    elif chart.points:
        low, high = _around(x, 0.04)
    else:
        low, high = 0, 1.01 * float(x.max(initial=1))
    whole = not chart.points or not (x % 1).any()
    return Axis(low, high, chart.log_x, whole, marks=chart.x_marks)


def y_axis(chart: Chart) -> Axis:
    if chart.y_range:
        low, high = _positions(chart.y_range, chart.log_y).tolist()
        return Axis(low, high, chart.log_y, chart.whole_y)
    drawn = [values for each in chart.shown for values in (each.y, *(each.interval or ()))]
    y = _finite([*drawn, chart.level[1:] if chart.level else ()], chart.log_y)
    if not chart.log_y:
        return Axis(*_around(y, 0.06), whole=chart.whole_y)
    low, high = (math.floor(y.min()), math.ceil(y.max())) if len(y) else (0, 0)
    return Axis(low - 0.3, max(high, low + 1) + 0.3, log=True)


class Overshoot(NamedTuple):
    """Where a curve is furthest beyond an end of the y axis, which an arrowhead there tells."""

    series: Series
    x: float  # a position
    above: bool
    label: str  # the value reached, for the curve that goes furthest that way


def overshoots(chart: Chart, x: Axis, y: Axis) -> list[Overshoot]:
    found = []
    for sign, end in ((1, y.high), (-1, y.low)):
        peaks = []
        for series in chart.shown:
            across = x.positions(series.x)
            past = np.nan_to_num(sign * (_positions(series.y, y.log) - end))
            past[(across < x.low) | (across > x.high)] = 0
            # Each point of scores is a setting, and gets a sign of its own.
            beyond = np.flatnonzero(past > 0)
            for at in beyond if chart.points or not len(beyond) else [past.argmax()]:
                peaks.append((sign * float(series.y[at]), float(across[at]), series))
        for rank, (peak, place, series) in enumerate(sorted(peaks, key=lambda each: -each[0])):
            label = "" if rank else short_number(sign * peak)
            found.append(Overshoot(series, place, sign > 0, label))
    return found[::-1]


def range_of_learning(
    curves: Iterable[Floats], including: float | None = None, first: float = 1 / 8
) -> Range:
    """Return a range for y that leaves off the first awful episodes, which would flatten it.

    `first` is the share of each curve that may be left off.
    """
    ends = [] if including is None else [including]
    extremes = list(ends)
    for values in filter(len, (_finite([curve]) for curve in curves)):
        later = values[int(len(values) * first) :]
        least, most = values.min(), values.max()
        low, middle, high = np.quantile(later, [0.03, 0.5, 0.97])
        reach = max(high - low, 0.5 * abs(middle)) if len(values) >= 8 else most - least
        ends += [max(least, low - reach), min(most, high + reach)]
        extremes += [least, most]
    flattens = ends and np.ptp(extremes) > 2 * np.ptp(ends)
    return _around(np.array(ends if flattens else extremes, float), 0.1)


def _positions(values: ArrayLike, log: bool) -> Floats:
    positions = np.asarray(values, float)
    positions = np.where(np.isfinite(positions), positions.clip(-_LARGEST, _LARGEST), np.nan)
    return np.log10(np.where(positions > 0, positions, np.nan)) if log else positions


def _finite(arrays: Iterable[ArrayLike], log: bool = False) -> Floats:
    """Return the positions of all the values that have one, as one array."""
    positions = _positions(np.concatenate([(), *arrays]), log)
    return positions[~np.isnan(positions)]


def _around(positions: Floats, share: float) -> Range:
    """Return their range with a margin at each end, also where they are all the same."""
    low, high = (float(positions.min()), float(positions.max())) if len(positions) else (0, 1)
    if high - low > max(1e-9 * abs(high), 1e-290):
        margin = share * (high - low)
    else:
        margin = 0.1 * abs(high) if abs(high) > 1e-290 else 1
    return low - margin, high + margin


def _labels(values: list[float], step: float) -> list[str]:
    """Return labels in one unit: 0, 0.5M and 1M."""
    largest = max(map(abs, values), default=0)
    for size, unit in _UNITS:
        if max(size, 1e5) <= largest < 1000 * size and step >= size / 100:
            return [f"{tick_label(value / size)}{unit}" if value else "0" for value in values]
    return [_label(value, in_full=largest < 1e12) for value in values]


def _label(value: float, in_full: bool = False) -> str:
    if 1000 <= abs(value) < 1e6 or (in_full and abs(value) >= 1e6):
        return f"{value:,.12g}".replace("-", MINUS)
    return tick_label(value)
