"""What the progress plot is given, and how it is thinned to be drawn."""

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.runs.views import Curve

NamedCurve = tuple[str, Curve]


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
