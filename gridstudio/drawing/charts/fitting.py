"""Fitting an experiment's axes to its curves, so that one wild setting flattens no others."""

import math
from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.drawing.charts.axes import Axis, range_of_learning, x_axis, y_axis
from gridstudio.drawing.charts.chart import Chart, Range
from gridstudio.drawing.charts.options import Limits, Ranges
from gridstudio.drawing.charts.series import Series

_WILD_RATIO = 20  # times worse than the next best


def fitted(chart: Chart, ranges: Ranges, lower_is_better: bool, learning: bool) -> Chart:
    """Return the chart with the user's ranges, and fitted where they leave an end open.

    With `learning`, the first awful episodes may be left off.
    """
    if ranges.x != (None, None) and not chart.x_names:
        log = chart.log_x and all(end is None or end > 0 for end in ranges.x)
        chart = replace(chart, log_x=log)
        chart = replace(chart, x_range=_within(ranges.x, x_axis(chart)))
    if chart.y_range is None:
        chart = _fit_y(chart, 1 if lower_is_better else -1, learning)
    if ranges.y != (None, None):
        log = chart.log_y and all(end is None or end > 0 for end in ranges.y)
        chart = replace(chart, log_y=log)
        chart = replace(chart, y_range=_within(ranges.y, y_axis(chart)))
    return chart


def _within(limits: Limits, axis: Axis) -> Range:
    """Return the limits, with an open end taken from the axis, or put beyond the other end."""
    ends = [axis.low, axis.high]
    for side, limit in enumerate(limits):
        if limit is not None:
            ends[side] = math.log10(limit) if axis.log else limit
    low, high = ends
    if low >= high:
        width = max(axis.high - axis.low, abs(low) / 10, abs(high) / 10)
        low, high = (high - width, high) if limits[0] is None else (low, low + width)
    return (10 ** max(low, -300), 10 ** min(high, 300)) if axis.log else (low, high)


def _fit_y(chart: Chart, worse: int, learning: bool) -> Chart:
    seen = [_in_view(chart, each) for each in chart.shown]
    if all(np.all(each.diverges) for each in seen):
        return replace(chart, log_y=worse > 0)
    # A point of scores is judged by itself, and a curve as a whole.
    sizes = [_badness(chart, each, worse, learning) for each in seen]
    limit = _tame_limit(np.concatenate(sizes))
    tame = [
        _blanked(each, np.asarray(each.diverges) | (size > limit))
        for each, size in zip(seen, sizes, strict=True)
    ]
    if learning:
        y_range = range_of_learning(each.y for each in tame)
    else:
        axis = y_axis(replace(chart, series=tuple(tame), hidden=frozenset()))
        y_range = axis.low, axis.high
    # The band of a wild curve would cover the whole plot.
    series = list(chart.series)
    for each, kept in zip(chart.shown, tame, strict=True):
        if each.interval and not chart.points and np.isnan(kept.y).all():
            series[series.index(each)] = replace(each, interval=None)
        elif chart.points:
            series[series.index(each)] = replace(each, interval=kept.interval)
    return replace(chart, series=tuple(series), y_range=y_range)


def _in_view(chart: Chart, series: Series) -> Series:
    low, high = chart.x_range or (-math.inf, math.inf)
    return _blanked(series, (series.x < low) | (series.x > high))


def _blanked(series: Series, where: object) -> Series:
    def blank(values: Floats) -> Floats:
        return np.where(np.asarray(where), np.nan, values)

    ends = series.interval and (blank(series.interval[0]), blank(series.interval[1]))
    return replace(series, y=blank(series.y), interval=ends)


def _badness(chart: Chart, series: Series, worse: int, learning: bool) -> Floats:
    """Return how far each point goes the wrong way, or the curve does. NaN if it diverges."""
    y = worse * _blanked(series, series.diverges).y
    if chart.points:
        return y
    y = y[np.isfinite(y)]
    if not len(y):
        return np.full(1, np.nan)
    return np.full(1, np.quantile(y[len(y) // 8 :], 0.97) if learning else y.max())


def _tame_limit(sizes: Floats) -> float:
    """Return the size beyond which lie a few, far from all the rest."""
    sizes = np.sort(sizes[np.isfinite(sizes)])
    for count in range(len(sizes) // 2 + 1, len(sizes)):
        if sizes[count] / _WILD_RATIO > np.abs(sizes[:count]).max() > 0:
            return float(sizes[count - 1])
    return math.inf
