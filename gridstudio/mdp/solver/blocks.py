"""Cutting work into pieces between which it can be cancelled, since a kernel cannot be."""

from collections.abc import Iterator

from gridstudio.core.progress import Progress

# The states that a kernel takes on in one call: a few milliseconds' worth.
BLOCK = 1 << 15


def blocks(count: int, progress: Progress) -> Iterator[tuple[int, int]]:
    for begin in range(0, count, BLOCK):
        progress(None)
        yield begin, min(begin + BLOCK, count)
