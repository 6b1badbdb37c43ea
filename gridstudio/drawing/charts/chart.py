"""A chart as plain data. Charts that are drawn together are stacked, and share an x axis."""

from dataclasses import dataclass

import numpy as np

from gridstudio.drawing.charts.series import Series

Range = tuple[float, float]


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
    # The names of 0, 1, 2 and so on, where x is no number.
    x_names: tuple[str, ...] = ()
    log_x: bool = False
    log_y: bool = False
    whole_y: bool = False  # whether y counts something, so that its ticks are whole numbers
    # Without a range, an axis fits the series that are shown.
    x_range: Range | None = None
    y_range: Range | None = None
    level: tuple[str, float] | None = None  # a named line across, such as the optimum
    moments: tuple[tuple[str, float], ...] = ()  # named lines down, where the world changes
    remarks: tuple[str, ...] = ()  # words at the end of the legend

    @property
    def shown(self) -> list[Series]:
        return [each for index, each in enumerate(self.series) if index not in self.hidden]

    @property
    def empty(self) -> bool:
        return not any(np.isfinite(each.y).any() for each in self.shown)
