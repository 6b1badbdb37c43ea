"""The few operations on matrices that a network needs, in float32.

These are their definitions in numpy. `compiling.matrix_code` gives a kernel the same bits, on
any processor: each sum is taken in the order of its terms, and no product is fused with a sum.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Singles = NDArray[np.float32]

# A kernel works on this many columns at once, so a matrix that it writes has a multiple of them.
LANES = 16
_MOST_PRODUCTS = 30_000  # that numpy holds at once; for more it would ask the system for memory


def padded(columns: int) -> int:
    return -(-columns // LANES) * LANES


def matrix(flat: Singles, start: int, rows: int, columns: int) -> Singles:
    """Return a view of `flat`, from `start` on, as a matrix."""
    return flat[start : start + rows * columns].reshape(rows, columns)


def multiply(out: Singles, left: Singles, right: Singles, offset: Singles) -> None:
    """Set `out` to `offset + left @ right`. Only `left` may be a view with gaps, or transposed.

    `offset` is one row. It may be longer than those of `out`.
    """
    at_once = max(_MOST_PRODUCTS // right.size, 1)
    for row in range(0, len(out), at_once):
        rows = slice(row, row + at_once)
        products = np.multiply(left[rows].T[:, :, None], right[:, None], order="C")
        products[0] += offset[: out.shape[1]]
        np.add.reduce(products, axis=0, out=out[rows])


def transpose(out: Singles, given: Singles) -> None:
    """Set `out` to the transpose of `given`. Both its sides are multiples of LANES."""
    out[:] = given.T


def each(flat: NDArray[Any]) -> Iterable[Any]:
    """Return the indices of a loop over `flat`. Python goes round once, with all of them."""
    return (slice(len(flat)),)


def kept_if(condition: Any, value: Any) -> Any:
    """Return `value` where the condition holds, and elsewhere 0."""
    return np.where(condition, value, np.float32(0))


OPERATIONS = matrix, multiply, transpose, each, kept_if
