"""What the progress plot is given, and the part of it that is worth showing."""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats


class CurveData(NamedTuple):
    name: str
    x: Array  # episodes
    returns: Array
    steps: Array


class SweepData(NamedTuple):
    name: str
    x: Array  # sweeps
    changes: Array  # the largest of each


def thinned(x: Array, y: Array, most: int) -> tuple[Floats, Floats]:
    """At most `most` points, each the mean of some neighbours. Only finite points count."""
    finite = np.isfinite(y)
    x, y = np.asarray(x, float)[finite], np.asarray(y, float)[finite]
    if len(x) <= most:
        return x, y
    # Bins of a power of two stay put as the curve grows.
    firsts = np.arange(0, len(x), 2 ** int(np.ceil(np.log2(len(x) / most))))
    counts = np.diff(firsts, append=len(x))
    return np.add.reduceat(x, firsts) / counts, np.add.reduceat(y, firsts) / counts


def telling_range(curves: list[Floats], including: float | None) -> tuple[float, float]:
    """Leaves off the first awful episodes, where they would flatten all the rest."""
    ends = [] if including is None else [including]
    for values in filter(len, curves):
        later = values[len(values) // 8 :]
        low, high = (
            np.quantile(later, [0.03, 0.97]) if len(values) >= 8 else (values.min(), values.max())
        )
        reach = max(high - low, 0.5 * abs(np.median(later)))
        ends += [max(values.min(), low - reach), min(values.max(), high + reach)]
    low, high = min(ends, default=0), max(ends, default=1)
    margin = 0.1 * (high - low) if high - low > 1e-9 * abs(high) else 0.1 * abs(high) or 1
    return float(low - margin), float(high + margin)
