"""Cutting work into pieces between which it can be cancelled, since a kernel cannot be."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.progress import Progress

Result = TypeVar("Result")

# The states that a kernel takes on in one call: a few milliseconds' worth.
BLOCK = 1 << 15
# Reading so many outcomes takes several times as long as waking another thread.
_WORTH_SHARING = 300_000


def blocks(count: int, progress: Progress) -> Iterator[tuple[int, int]]:
    for begin in range(0, count, BLOCK):
        progress(None)
        yield begin, min(begin + BLOCK, count)


def filled(size: int, value: float, kind: type = float) -> Array:
    """As `np.full`, in a third of the time that it takes for a small array."""
    array: Array = np.empty(size, kind)
    array.fill(value)
    return array


def is_worth_sharing(outcomes: int) -> bool:
    return outcomes >= _WORTH_SHARING


def both(one: Callable[[], Result], other: Callable[[], Result]) -> tuple[Result, Result]:
    """Do two pieces of work at once. Neither may read what the other writes."""
    future = _second_core(os.getpid()).submit(other)
    first = one()
    # If the other core is busy and has not yet begun, waiting for it would only lose time.
    return first, other() if future.cancel() else future.result()


def halves(count: int, work: Callable[..., Result], *arguments: object) -> tuple[Result, Result]:
    """Call `work(*arguments, begin, end)` for both halves of `range(count)` at once."""
    work(*arguments, 0, 0)  # any wait for the compiler is here, where it can be cancelled
    middle = count // 2
    return both(lambda: work(*arguments, 0, middle), lambda: work(*arguments, middle, count))


@cache
def _second_core(process: int) -> ThreadPoolExecutor:
    """A thread that stays, since starting one takes as long as a pass. A fork gets its own."""
    return ThreadPoolExecutor(1, "gridstudio-solver")
