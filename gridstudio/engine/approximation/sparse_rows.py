"""A state's row of `Features`, multiplied by weights or added to them.

These are the definitions. `compiling.sparse_rows_code` gives a kernel the same bits.
"""

import numpy as np

from gridstudio.core.arrays import Floats, Ints


def row_times(weights: Floats, ids: Ints, x: Floats) -> float:
    """Return weights · x."""
    if len(ids) == 1:
        first = int(ids[0])
        return _sum_in_lanes(weights[first : first + len(x)] * x, wide=True)
    if len(x) == 1:
        return _sum_in_lanes(weights[ids], wide=False) * float(x[0]) + 0.0
    return _sum_in_turn(weights[ids] * x)


def add_row(weights: Floats, ids: Ints, x: Floats, amount: float) -> None:
    """Add amount × x to the weights."""
    if len(ids) == 1:
        first = int(ids[0])
        weights[first : first + len(x)] += amount * x
    else:
        np.add.at(weights, ids, amount * x)


def _sum_in_turn(terms: Floats) -> float:
    total = 0.0
    for term in terms.tolist():  # `sum` rounds otherwise from Python 3.12 on
        total += term
    return total


def _sum_in_lanes(terms: Floats, wide: bool) -> float:
    """Add up in four lanes, which a processor does side by side. If `wide`, begin in sixteen."""
    fours, sixteens = len(terms) & ~3, len(terms) & ~15
    rest = _sum_in_turn(terms[fours:])
    if not fours:
        return rest
    lanes = terms[:fours].reshape(-1, 4)
    if wide and sixteens:
        a, b, c, d = terms[:sixteens].reshape(-1, 4, 4).sum(axis=0)
        lanes = np.vstack([(a + b) + (c + d), lanes[sixteens // 4 :]])
    a, b, c, d = lanes.sum(axis=0).tolist()
    return float(rest + ((a + c) + (b + d)))


ROW_OPERATIONS = row_times, add_row
