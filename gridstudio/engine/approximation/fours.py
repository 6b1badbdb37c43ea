"""Sums over a run of weights, four at a time.

These are their definitions. `compiling.fours_code` gives a kernel the same bits, in one register.
"""

from gridstudio.core.arrays import Floats


def inner_by_fours(weights: Floats, first: int, x: Floats) -> float:
    """Return weights[first:] · x, over the whole fours of x."""
    end = len(x) & ~3
    lanes = (weights[first : first + end] * x[:end]).reshape(-1, 4).sum(axis=0)
    return float((lanes[0] + lanes[2]) + (lanes[1] + lanes[3]))


def add_by_fours(weights: Floats, first: int, x: Floats, amount: float) -> None:
    """Add amount × x to weights[first:], over the whole fours of x."""
    end = len(x) & ~3
    weights[first : first + end] += amount * x[:end]


BY_FOURS = inner_by_fours, add_by_fours
