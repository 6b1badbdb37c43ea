"""Cutting work into pieces between which it can be cancelled, since a kernel cannot be."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Self, TypeVar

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


class TwoCores:
    """Does two pieces of work at once. Neither may read what the other writes."""

    def __init__(self) -> None:
        self._other: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._other:
            self._other.shutdown()

    def both(self, one: Callable[[], Result], other: Callable[[], Result]) -> list[Result]:
        self._other = self._other or ThreadPoolExecutor(1, "solver")
        future = self._other.submit(other)
        first = one()
        # If the other core is busy and has not yet begun, waiting for it would only lose time.
        return [first, other() if future.cancel() else future.result()]

    def halves(
        self, outcomes: int, count: int, work: Callable[..., Result], *arguments: object
    ) -> list[Result]:
        """Call `work(*arguments, begin, end)` for `range(count)`, in halves if it reads enough."""
        if outcomes < _WORTH_SHARING:
            return [work(*arguments, 0, count)]
        work(*arguments, 0, 0)  # any wait for the compiler is here, where it can be cancelled
        middle = count // 2
        return self.both(
            lambda: work(*arguments, 0, middle), lambda: work(*arguments, middle, count)
        )
