"""The chart of a few weights over time."""

import numpy as np

from gridstudio.core.text import tr
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.series import ON_LIGHT, Series
from gridstudio.drawing.numbers import short_number
from gridstudio.runs.recording import WeightCourse

_MOST_POINTS, _LEAST_STEPS = 128, 10
_BLOWN_UP = 1e6


def weights_chart(course: WeightCourse) -> Chart:
    """Return a curve for each weight, named with its last value."""
    steps, end = course.steps, max(float(course.steps[-1]), _LEAST_STEPS)
    width = 2 ** max(0, np.ceil(np.log2(end / _MOST_POINTS)))
    shown = np.union1d(np.flatnonzero(steps % width == 0), [len(steps) - 1])
    sizes = np.abs(course.values)
    # Growth by a steady factor would be a flat line and then a wall.
    log = bool(sizes.max() > _BLOWN_UP * max(sizes[: len(sizes) // 20 + 1].max(), 1))
    series = (
        Series(
            f"{name} = {short_number(float(values[-1]), 5)}",
            steps[shown],
            np.abs(values[shown]) if log else values[shown],
            colour=index,
            dash=index // len(ON_LIGHT),
        )
        for index, (name, values) in enumerate(zip(course.names, course.values.T, strict=True))
    )
    label = tr("Size of the weight") if log else tr("Weight")
    return Chart("weights", tr("Time step"), label, tuple(series), x_range=(0, end), log_y=log)
