"""Names for the kinds of array that pass between layers, and their rows' maximum."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def row_max(scores: Floats) -> Floats:
    """Over the last axis, passing NaN by. Many times faster than nanmax on so short an axis."""
    return np.array(reduce(np.fmax, np.moveaxis(scores, -1, 0)))
