"""A chart as plain data. Charts that are drawn together are stacked, and share an x axis."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gridstudio.drawing.charts.series import Series

Range = tuple[float, float]


class Panel(NamedTuple):
    """One of a chart's small multiples."""

    title: str
    y_range: Range | None = None  # if not the chart's
    moments: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True)
class Chart:
    name: str  # of its file
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    hidden: frozenset[int] = frozenset()  # places in `series`
    # For paper. The window has labels of its own for these.
    title: str = ""
    caption: str = ""
    # Whether each point is a setting of its own, with a marker and an error bar.
    points: bool = False
    # Whether long curves have a few markers, which tell them apart without colour.
    marked: bool = False
    # The names of 0, 1, 2 and so on, where x is no number.
    x_names: tuple[str, ...] = ()
    x_marks: tuple[float, ...] = ()  # where its ticks go, if not at round numbers
    log_x: bool = False
    log_y: bool = False
    whole_y: bool = False  # whether y counts something, so that its ticks are whole numbers
    # Without a range, an axis fits the series that are shown.
    x_range: Range | None = None
    y_range: Range | None = None
    level: tuple[str, float] | None = None  # a named line across, such as the optimum
    moments: tuple[tuple[str, float], ...] = ()  # named lines down, where the world changes
    remarks: tuple[str, ...] = ()  # words at the end of the legend
    panels: tuple[Panel, ...] = ()

    @property
    def shown(self) -> list[Series]:
        return [each for index, each in enumerate(self.series) if index not in self.hidden]

    @property
    def band_opacity(self) -> float:
        """That of the intervals, which are fainter in a crowd."""
        return 0.2 if len(self.shown) <= 3 * max(len(self.panels), 1) else 0.11

    def markers_of(self, series: Series) -> slice:
        return slice(None) if self.points else series.marked(self.marked)

    @property
    def empty(self) -> bool:
        return not any(np.isfinite(each.y).any() for each in self.shown)
