"""Anderson acceleration: leaping to where an iteration is heading, judged by its last steps.

It removes the few slow modes that loops leave behind, for which plain sweeps need hundreds of
turns. A leap promises nothing: only a plain sweep after it can vouch for the values.
"""

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.mdp.solver.kernel import kernel

_REMEMBERED = 6


class Extrapolation:
    """Watches `values`, which its owner iterates in place between leaps."""

    def __init__(self, values: Floats) -> None:
        self._values, self._origin, self._count = values, values.copy(), 0
        self._steps, self._results = np.empty((2, _REMEMBERED, len(values)))
        self._products, self._work = np.zeros((2, _REMEMBERED, _REMEMBERED + 1))

    def leap(self) -> None:
        past = (self._steps, self._results, self._products, self._work)
        self._count = _leap(self._values, self._origin, *past, self._count)


@kernel
def _leap(
    values: Array,
    origin: Array,
    steps: Array,
    results: Array,
    products: Array,
    work: Array,
    count: int,
) -> int:
    """Move `values` to the mix of recent results whose steps most nearly cancel."""
    size, slot, known = len(values), count % _REMEMBERED, min(count + 1, _REMEMBERED)
    step, result = steps[slot], results[slot]
    for at in range(size):
        step[at], result[at] = values[at] - origin[at], values[at]
    for other in range(known):
        past, a, b, c, d = steps[other], 0.0, 0.0, 0.0, 0.0
        for quarter in range(size >> 2):
            at = 4 * quarter
            a, b = a + step[at] * past[at], b + step[at + 1] * past[at + 1]
            c, d = c + step[at + 2] * past[at + 2], d + step[at + 3] * past[at + 3]
        for at in range(size & ~3, size):
            a += step[at] * past[at]
        products[slot, other] = products[other, slot] = (a + b) + (c + d)
    # The shares are in proportion to the solution of `products` x = 1.
    for row in range(known):
        for column in range(known):
            work[row, column] = products[row, column] * (1 + 1e-12 if row == column else 1.0)
        work[row, known] = 1.0
    for pivot in range(known):
        for row in range(known):
            factor = work[row, pivot] / work[pivot, pivot] if row != pivot else 0.0
            for column in range(known + 1):
                work[row, column] -= factor * work[pivot, column]
    total, previous = 0.0, (count + _REMEMBERED - 1) % _REMEMBERED
    for row in range(known):
        total += work[row, known] / work[row, row]
    # A step that has doubled shows that the last leap misled, as when the best actions change.
    sound = 0 < total < np.inf and not (
        count > 0 and products[slot, slot] > 4 * products[previous, previous]
    )
    for other in range(known if sound else 0):
        share, past = work[other, known] / work[other, other] / total, results[other]
        for at in range(size):
            values[at] += share * (past[at] - result[at])
    for at in range(size):
        origin[at] = values[at]
    return count + 1 if sound else 0
