"""The charts of a run or a race: return and steps by episode, or a planner's change by sweep."""

import math
from collections.abc import Sequence

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.text import tr
from gridstudio.drawing.charts.axes import range_of_learning
from gridstudio.drawing.charts.chart import Chart, Range
from gridstudio.drawing.charts.series import Series
from gridstudio.drawing.numbers import short_number
from gridstudio.runs.views import Curve

NamedCurve = tuple[str, Curve]


def episode_charts(
    curves: Sequence[NamedCurve], optimum: float | None, most_points: float = math.inf
) -> list[Chart]:
    """Return the chart of returns, with the `optimum` across it, and the chart of steps."""
    returns: list[Series] = []
    steps: list[Series] = []
    for colour, (name, curve) in enumerate(curves):
        for series, y in ((returns, curve.returns), (steps, curve.steps)):
            series.append(Series(name, *_thinned(curve.episodes, y, most_points), colour=colour))
    level = None
    if optimum is not None and math.isfinite(optimum):
        level = tr("optimal policy: {value}", value=short_number(optimum)), optimum
    upper = Chart(
        "return",
        "",
        tr("Return"),
        tuple(returns),
        y_range=range_of_learning((each.y for each in returns), level[1] if level else None),
        level=level,
    )
    lower = Chart(
        "steps",
        tr("Episode"),
        tr("Steps"),
        tuple(steps),
        whole_y=True,
        x_range=_so_far(curves),
        y_range=range_of_learning((each.y for each in steps), 0),
    )
    return [upper, lower]


def sweep_charts(curves: Sequence[NamedCurve]) -> list[Chart]:
    """Return the one chart of each sweep's largest change."""
    series = tuple(
        Series(name, curve.episodes, curve.returns, colour=colour)
        for colour, (name, curve) in enumerate(curves)
    )
    # No change at all has no place on a logarithmic axis, so it is said in words.
    remarks = tuple(
        tr("no change in sweep {sweep}", sweep=int(each.x[-1]))
        for each in series
        if len(each.x) and each.y[-1] == 0
    )
    labels = tr("Sweep"), tr("Largest change")
    return [Chart("changes", *labels, series, log_y=True, x_range=_so_far(curves), remarks=remarks)]


def _so_far(curves: Sequence[NamedCurve]) -> Range:
    return 0, 1.03 * max([5, *(float(curve.episodes.max(initial=0)) for _, curve in curves)])


def _thinned(x: Floats, y: Floats, most: float) -> tuple[Floats, Floats]:
    """Return at most `most` points, each the mean of some neighbours. Only finite ones count."""
    finite = np.isfinite(y)
    x, y = np.asarray(x, float)[finite], np.asarray(y, float)[finite]
    if len(x) <= most:
        return x, y
    # Bins of a power of two stay put as the curve grows.
    firsts = np.arange(0, len(x), 2 ** math.ceil(math.log2(len(x) / most)))
    counts = np.diff(firsts, append=len(x))
    return np.add.reduceat(x, firsts) / counts, np.add.reduceat(y, firsts) / counts
