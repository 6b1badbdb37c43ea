"""The charts of the window's runs. All are by step, which is the timeline's scale too."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later, tr
from gridstudio.drawing.charts.axes import range_of_learning
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.progress import (
    binned,
    episode_charts,
    episodes_per_point,
    optimum_level,
    return_remarks,
    settled_remarks,
    sweep_charts,
)
from gridstudio.drawing.charts.series import Series
from gridstudio.runs.recording import SAMPLES_PER_DOUBLING, Course

_LEAST_STEPS = 10  # on the x axis
_BLOWN_UP = 100  # times the first error


class Measure(Enum):
    RETURN = later("Return per episode")
    STEPS = later("Steps per episode")
    REWARD = later("Reward per step")
    REGRET = later("Cumulative regret")
    ERROR = later("RMS error")
    LOSS = later("Loss and true error")
    CHANGE = later("Largest change")


class Plotted(NamedTuple):
    """One learner. Its place among those plotted chooses its colour."""

    name: str
    moves: bool
    course: Course


_Y_LABELS = {
    Measure.RETURN: later("Return"),
    Measure.STEPS: later("Steps"),
    Measure.REGRET: later("Regret"),
    Measure.LOSS: later("RMS error"),
}


def measures_of(learners: Sequence[Plotted]) -> list[Measure]:
    """Return the measures that say something of these learners, the most telling first."""
    found: list[Measure] = []
    for learner in learners:
        found += _measures(learner)
    if any(learner.course.losses is None for learner in learners):
        found.sort(key=lambda measure: measure is Measure.LOSS)  # it would leave some racers out
    return list(dict.fromkeys(found))


def _measures(learner: Plotted) -> list[Measure]:
    course = learner.course
    error = [Measure.ERROR] if course.has_error else []
    if not learner.moves:
        return [Measure.CHANGE, *error]
    if course.losses is not None:
        return [Measure.LOSS, *_earnings(course), *error]
    return [*error, *_earnings(course)] if course.predicts else [*_earnings(course), *error]


def _earnings(course: Course) -> list[Measure]:
    if course.regrets is not None:
        return [Measure.REGRET, Measure.REWARD]
    if course.endless:
        return [Measure.REWARD]
    # Where only the end pays, most episodes earn the same, however long they take.
    if course.pays_at_end:
        return [Measure.STEPS, Measure.RETURN]
    return [Measure.RETURN, Measure.STEPS]


def steps_per_unit(learners: Sequence[Plotted]) -> float:
    """Return the steps in a sweep, if all are planners whose sweeps are alike; or else 1."""
    if not learners or any(learner.moves for learner in learners):
        return 1
    lengths = np.concatenate([learner.course.curve.steps for learner in learners])
    return max(float(lengths[0]), 1) if len(lengths) > 1 and np.ptp(lengths) == 0 else 1


def live_chart(learners: Sequence[Plotted], measure: Measure, optimum: float | None) -> Chart:
    """Return one measure of all the learners that have it, averaged over the same steps."""
    end = max([_LEAST_STEPS, *(learner.course.steps[-1] for learner in learners)])
    # Bins of a power of two stay put as the run grows, and end where samples are taken.
    width = 2 ** max(0, math.ceil(math.log2(end / SAMPLES_PER_DOUBLING)))
    unit, series = steps_per_unit(learners), []
    for colour, learner in enumerate(learners):
        if measure is Measure.LOSS:
            series += _loss_and_error(learner, colour, width, alone=len(learners) == 1)
        elif measure in _measures(learner):
            x, y = _points(learner.course, measure, width)
            series.append(Series(learner.name, x / unit, y, colour=colour))
    if unit > 1:
        x_label = tr("Sweep")
    else:
        x_label = tr("Time step") if any(each.moves for each in learners) else tr("Backup")
    y_label = tr(_Y_LABELS.get(measure, measure.value))
    chart = Chart(measure.name.lower(), x_label, y_label, tuple(series), x_range=(0, end / unit))
    if measure is Measure.CHANGE:
        curves = (learner.course.curve for learner in learners if not learner.moves)
        return replace(chart, log_y=True, remarks=settled_remarks(curves))
    if measure is Measure.LOSS:
        return replace(chart, log_y=True)
    if measure is Measure.STEPS:
        return replace(chart, log_y=True)  # the first episodes are a hundred times the last
    if measure is Measure.REGRET:
        return chart
    if measure is Measure.ERROR and any(_has_blown_up(each.y) for each in series):
        return replace(chart, log_y=True)
    # A bandit's step is its episode.
    bandit = all(each.course.regrets is not None for each in learners)
    is_return = measure is Measure.RETURN or (bandit and measure is Measure.REWARD)
    level = optimum_level(optimum) if is_return else None
    including, first = (0, 0) if measure is Measure.ERROR else (level and level[1], 1 / 4)
    y_range = range_of_learning((each.y for each in series), including, first)
    remarks = return_remarks(measure is Measure.RETURN and _discounted(learners))
    return replace(chart, y_range=y_range, level=level, remarks=remarks)


def _loss_and_error(learner: Plotted, colour: int, width: int, alone: bool) -> list[Series]:
    """Return the root of the loss, which is in the units of the error, and that error."""
    course, names = learner.course, [tr("√loss"), tr("true error")]
    if course.losses is None:
        return []
    if not alone:
        names = [f"{learner.name}: {name}" for name in names]
    _, steps, losses = course.losses
    _, bins, counts = np.unique(steps // width, return_inverse=True, return_counts=True)
    x, y = (np.bincount(bins, each) / counts for each in (steps, losses))
    series = [Series(names[0], x, np.sqrt(y), colour=colour)]
    if course.has_error:
        points = _points(course, Measure.ERROR, width)
        series.append(Series(names[1], *points, colour=colour + int(alone), dash=int(not alone)))
    return series


def _has_blown_up(errors: Floats) -> bool:
    return bool(len(errors) and errors[0] > 0 and errors.max() > _BLOWN_UP * errors[0])


def _discounted(learners: Sequence[Plotted]) -> bool:
    return any(learner.course.discounted for learner in learners)


def progress_figure(
    learners: Sequence[Plotted], measure: Measure, optimum: float | None
) -> list[Chart]:
    """Return the charts to export. Those of episodes or sweeps count them, as a textbook's do."""
    if measure in (Measure.ERROR, Measure.REWARD, Measure.REGRET, Measure.LOSS):
        return [live_chart(learners, measure, optimum)]
    moving = measure is not Measure.CHANGE
    curves = [(each.name, each.course.curve) for each in learners]
    others = frozenset(at for at, each in enumerate(learners) if each.moves != moving)
    charts = (
        episode_charts(curves, optimum, _discounted(learners)) if moving else sweep_charts(curves)
    )
    return [replace(chart, hidden=others) for chart in charts]


def _points(course: Course, measure: Measure, width: int) -> tuple[Floats, Floats]:
    if measure is Measure.REWARD:
        return _reward_per_step(course, 2 * width)
    sampled = {Measure.ERROR: course.errors, Measure.REGRET: course.regrets}.get(measure)
    if sampled is not None:
        measured = np.flatnonzero(np.isfinite(sampled))
        shown = np.union1d(measured[course.steps[measured] % width == 0], measured[-1:])
        return course.steps[shown], sampled[shown]
    curve = course.curve
    counts = episodes_per_point(curve)
    # Each episode stands at the step where it ended, and each bin at the mean of its episodes.
    ends = np.cumsum(counts * curve.steps) - (counts - 1) * curve.steps / 2
    if measure is Measure.CHANGE:
        return ends, curve.returns
    y = curve.steps if measure is Measure.STEPS else curve.returns
    return binned(curve, ends, y, 2 * width)


def _reward_per_step(course: Course, width: int) -> tuple[Floats, Floats]:
    # Of a run that came from a file, only the episodes that the step cap cut tell the past.
    curve, counts = course.curve, episodes_per_point(course.curve)
    known = np.isfinite(course.rewards)
    steps = np.append(course.steps[known], np.cumsum(counts * curve.steps).round())
    earned = np.append(course.rewards[known], np.cumsum(counts * curve.returns))
    steps, firsts = np.unique(steps, return_index=True)
    edges = np.arange(0, steps[-1] + 1, width)
    return edges[1:], np.diff(np.interp(edges, steps, earned[firsts])) / width
