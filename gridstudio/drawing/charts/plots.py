"""Plots fit for a paper, as PNG, SVG or PDF. They need neither Qt nor a display."""

import io
import math
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.text import tr
from gridstudio.drawing.export.formats import format_of
from gridstudio.files.safe import PathLike, atomic_write
from gridstudio.studies.experiments.chart import Chart, Interval, Series, telling_range

if TYPE_CHECKING:
    from gridstudio.runs.views import Curve

# matplotlib's settings and fonts are shared by all threads.
_drawing = threading.Lock()


def plot_bytes(charts: Sequence[Chart], kind: str = "png", dpi: int = 300) -> bytes:
    """One picture of these charts, each below the last."""
    from gridstudio.drawing.charts.paper import write_figure

    buffer = io.BytesIO()
    with _drawing:
        write_figure(charts, buffer, kind, dpi)
    return buffer.getvalue()


def save_plot(charts: Sequence[Chart], path: PathLike) -> None:
    picture = plot_bytes(charts, format_of(path))
    with atomic_write(path) as file:
        file.write(picture)


def save_progress_plot(
    curves: "list[tuple[str, Curve]]", optimum: float | None, path: PathLike, sweeps: bool = False
) -> None:
    """The progress pane of a run or a race: by episode, or a planner's change by sweep."""
    returns = tuple(
        _line(index, name, curve.episodes, curve.returns)
        for index, (name, curve) in enumerate(curves)
    )
    if sweeps:
        save_plot([Chart("changes", tr("Sweep"), tr("Largest change"), returns, log_y=True)], path)
        return
    steps = tuple(
        _line(index, name, curve.episodes, curve.steps)
        for index, (name, curve) in enumerate(curves)
    )
    best = optimum if optimum is not None and math.isfinite(optimum) else None
    upper = Chart("return", "", tr("Return"), returns)
    lower = Chart("steps", tr("Episode"), tr("Steps"), steps)
    if best is not None:
        upper = replace(upper, level=(tr("optimal policy: {value}", value=f"{best:.4g}"), best))
    save_plot([_framed(upper, best), _framed(lower, 0)], path)


def _line(index: int, name: str, x: Floats, y: Floats) -> Series:
    nothing = np.full(len(y), np.nan)
    return Series(name, x, Interval(y, nothing, nothing), index)


def _framed(chart: Chart, including: float | None) -> Chart:
    return replace(chart, y_range=telling_range([each.y.mean for each in chart.series], including))
