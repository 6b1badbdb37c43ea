"""The charts of a run or a race: return and steps by episode, or a planner's change by sweep."""

import math
from collections.abc import Iterable, Sequence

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
    curves: Sequence[NamedCurve], optimum: float | None, discounted: bool = False
) -> list[Chart]:
    """Return the chart of returns, with the `optimum` across it, and the chart of steps."""
    returns: list[Series] = []
    steps: list[Series] = []
    # Racers are averaged alike: over as many episodes a point as the one that has the most.
    width = max((2 * curve.episodes[0] - 1 for _, curve in curves if len(curve.steps)), default=1)
    for colour, (name, curve) in enumerate(curves):
        for series, y in ((returns, curve.returns), (steps, curve.steps)):
            points = binned(curve, curve.episodes, y, width)
            series.append(Series(name, *points, colour=colour))
    level = optimum_level(optimum)
    upper = Chart(
        "return",
        "",
        tr("Return"),
        tuple(returns),
        y_range=range_of_learning((each.y for each in returns), level[1] if level else None),
        level=level,
        remarks=return_remarks(discounted),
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
    remarks = settled_remarks(curve for _, curve in curves)
    labels = tr("Sweep"), tr("Largest change")
    return [Chart("changes", *labels, series, log_y=True, x_range=_so_far(curves), remarks=remarks)]


def _so_far(curves: Sequence[NamedCurve]) -> Range:
    return 0, 1.03 * max([5, *(float(curve.episodes.max(initial=0)) for _, curve in curves)])


def optimum_level(optimum: float | None) -> tuple[str, float] | None:
    if optimum is None or not math.isfinite(optimum):
        return None
    return tr("optimal policy: {value}", value=short_number(optimum)), optimum


def return_remarks(discounted: bool) -> tuple[str, ...]:
    """Return words that tell plotted returns from values, if those are `discounted`."""
    return (tr("undiscounted returns"),) if discounted else ()


def settled_remarks(curves: Iterable[Curve]) -> tuple[str, ...]:
    """Return words for each last sweep that changed nothing: a logarithmic axis has no 0."""
    return tuple(
        tr("no change in sweep {sweep}", sweep=int(curve.episodes[-1]))
        for curve in curves
        if len(curve.episodes) and curve.returns[-1] == 0
    )


def episodes_per_point(curve: Curve) -> Floats:
    """Return how many episodes each point stands for. Only the last may have fewer."""
    counts = np.ones(len(curve.episodes))
    if len(counts):
        counts *= 2 * curve.episodes[0] - 1
        counts[-1] = 2 * (curve.episodes[-1] - counts[:-1].sum()) - 1
    return counts


def binned(curve: Curve, x: Floats, y: Floats, width: float) -> tuple[Floats, Floats]:
    """Return the means of a curve's episodes over bins of x. Only finite ones count."""
    finite = np.isfinite(y)
    x, y, counts = x[finite], y[finite], episodes_per_point(curve)[finite]
    _, bins = np.unique(np.ceil(x / width), return_inverse=True)
    shares = counts / np.bincount(bins, counts)[bins]
    return np.bincount(bins, shares * x).astype(float), np.bincount(bins, shares * y).astype(float)
