"""A plot as data, which the window and the pictures for papers both draw."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats


class Interval(NamedTuple):
    """A mean and its 95% interval, or arrays of them. NaN stands for none."""

    mean: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Series:
    label: str
    x: Floats
    y: Interval
    colour: int  # a place in the palette
    dash: int = 0  # 0 is solid
    shown: bool = True  # a crowded chart holds more than it shows


@dataclass(frozen=True, eq=False)
class Chart:
    name: str  # of its file
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    title: str = ""
    caption: str = ""
    # Whether each point is a setting of its own, with a marker and an error bar.
    points: bool = False
    # The names of 0, 1, 2 and so on, where x is no number.
    x_names: tuple[str, ...] = ()
    log_x: bool = False
    log_y: bool = False
    y_range: tuple[float, float] | None = None
    level: tuple[str, float] | None = None  # a named line across, such as the optimum
    moments: tuple[tuple[str, float], ...] = ()  # named lines down, where the world changes

    @property
    def empty(self) -> bool:
        return not any(np.isfinite(series.y.mean).any() for series in self.series)


def telling_range(curves: list[Floats], including: float | None) -> tuple[float, float]:
    """Leaves off the first awful episodes, where they would flatten all the rest."""
    ends = [] if including is None else [including]
    for values in filter(len, (curve[np.isfinite(curve)] for curve in curves)):
        later = values[len(values) // 8 :]
        low, high = (
            np.quantile(later, [0.03, 0.97]) if len(values) >= 8 else (values.min(), values.max())
        )
        reach = max(high - low, 0.5 * abs(np.median(later)))
        ends += [max(values.min(), low - reach), min(values.max(), high + reach)]
    return padded(min(ends, default=0), max(ends, default=1), 0.1)


def padded(low: float, high: float, share: float) -> tuple[float, float]:
    """With a margin at each end, also where the ends are the same."""
    margin = share * (high - low) if high - low > 1e-9 * abs(high) else 0.1 * abs(high) or 1
    return float(low - margin), float(high + margin)
