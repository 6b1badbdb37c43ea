"""Names for the kinds of array that pass between layers, and small helpers for them."""

import math
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

_CACHE_LINE = 64  # bytes


def aligned_zeros(shape: tuple[int, ...], dtype: type[np.generic] = np.float64) -> Array:
    """Return zeros that begin on a cache line, from where a kernel reads several at once sooner."""
    size = math.prod(shape)
    room = np.zeros(size + _CACHE_LINE, dtype)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + size].reshape(shape)


def row_max(scores: Floats) -> Floats:
    """Return the maximum over the last axis, ignoring NaN. On a short axis nanmax is far slower."""
    return np.array(reduce(np.fmax, np.moveaxis(scores, -1, 0)))


def from_tensor(value: Any) -> Any:
    """Return a tensor of torch or TensorFlow as a numpy array, and anything else as it is."""
    if not callable(getattr(value, "numpy", None)):
        return value
    return (value.detach().cpu() if hasattr(value, "detach") else value).numpy()
