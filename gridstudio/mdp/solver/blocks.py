"""Cutting work into pieces between which it can be cancelled, since a kernel cannot be."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

from gridstudio.core.progress import Progress

Result = TypeVar("Result")

# The states that a kernel takes on in one call: a few milliseconds' worth.
BLOCK = 1 << 15


def blocks(count: int, progress: Progress) -> Iterator[tuple[int, int]]:
    for begin in range(0, count, BLOCK):
        progress(None)
        yield begin, min(begin + BLOCK, count)


def aside(work: Callable[[], Result], progress: Progress) -> Result:
    """Do work that cannot be cut on another thread. If cancelled, it is left to end unheeded."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    # Not an executor's thread, for which the program would wait at exit.
    Thread(target=run, name="solver", daemon=True).start()
    while not wait([future], 0.05).done:
        progress(None)
    return future.result()
