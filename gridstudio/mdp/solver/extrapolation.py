"""Anderson acceleration: leaping to where an iteration is heading, judged by its last steps.

It removes the few slow modes that loops leave behind, for which plain sweeps need hundreds of
turns. A leap promises nothing: only a plain sweep after it can vouch for the values.
"""

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.mdp.solver.kernel import dot, kernel

_REMEMBERED = 6


class Extrapolation:
    """Watches `values`, which its owner iterates in place between leaps."""

    def __init__(self, values: Floats) -> None:
        self._values, self._history = values, history_for(len(values))
        self._history[0][-1], self._count = values, 0

    def leap(self) -> None:
        self._count = leap(self._values, *self._history, self._count)


def history_for(states: int) -> tuple[Floats, Floats]:
    """Room for what `leap` remembers."""
    return np.empty((2 * _REMEMBERED + 1, states)), np.empty((2 * _REMEMBERED, _REMEMBERED + 1))


@kernel(rounds=lambda values, *_: 2 * _REMEMBERED * len(values))
def leap(values: Array, vectors: Array, numbers: Array, count: int) -> int:
    """Move `values` to the mix of recent results whose steps most nearly cancel.

    Returns the `count` for the next call. One of -1 begins, by noting where the values are.
    """
    size, slot, known = len(values), count % _REMEMBERED, min(count + 1, _REMEMBERED)
    step, result, origin = vectors[slot], vectors[_REMEMBERED + slot], vectors[2 * _REMEMBERED]
    products, work = numbers[:_REMEMBERED], numbers[_REMEMBERED:]
    for at in range(size if known else 0):
        step[at], result[at] = values[at] - origin[at], values[at]
    for other in range(known):
        products[slot, other] = products[other, slot] = dot(step, 0, size, vectors[other], 0, 0)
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
    for other in range(known if sound and known > 1 else 0):
        share, past = work[other, known] / work[other, other] / total, vectors[_REMEMBERED + other]
        for at in range(size):
            values[at] += share * (past[at] - result[at])
    for at in range(size):
        origin[at] = values[at]
    return count + 1 if sound else 0
