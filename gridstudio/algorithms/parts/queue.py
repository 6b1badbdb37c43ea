"""A priority queue of numbered items: a binary heap in which an item's priority can be raised."""

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Index, Memory, Table, inline, widen
from gridstudio.core.arrays import Ints


def clear_queue(run: Memory) -> None:
    run.queued, run.queue_place = 0, np.zeros(run.queue_place.shape, np.uint32)


def first_in_queue(run: Memory, count: int) -> Ints:
    """In order. The first few of a heap lie within as many of its levels."""
    near_top = min(run.queued, 1 << min(count, 12))
    order = np.argsort(-run.priorities[:near_top], kind="stable")[:count]
    items: Ints = run.queue[order].astype(int)
    return items


def queue_of(items: str) -> Part:
    return Part(
        numbers={"queued": Index()},
        tables=(
            Table("queue", np.uint32, (items,), used="queued"),
            Table("priorities", np.float64, (items,), used="queued"),
            Table("queue_place", np.uint32, (items,)),  # counted from 1; 0 if not in the queue
        ),
    )


@inline
def _place(run: Memory, index: int, item: int, priority: float) -> None:
    run.queue[index], run.priorities[index], run.queue_place[item] = item, priority, index + 1


@inline
def enqueue(run: Memory, item: int, priority: float) -> None:
    """An item that is there already keeps the higher of its two priorities."""
    index = widen(run.queue_place[item]) - 1
    if index < 0:
        index = run.queued
        run.queued += 1
    elif run.priorities[index] >= priority:
        return
    while index and run.priorities[(index - 1) >> 1] < priority:
        parent = (index - 1) >> 1
        _place(run, index, widen(run.queue[parent]), run.priorities[parent])
        index = parent
    _place(run, index, item, priority)


@inline
def dequeue(run: Memory) -> int:
    first = widen(run.queue[0])
    run.queued -= 1
    item, priority, index = widen(run.queue[run.queued]), run.priorities[run.queued], 0
    while 2 * index + 1 < run.queued:
        child = 2 * index + 1
        child += child + 1 < run.queued and run.priorities[child + 1] > run.priorities[child]
        if run.priorities[child] <= priority:
            break
        _place(run, index, widen(run.queue[child]), run.priorities[child])
        index = child
    _place(run, index, item, priority)
    run.queue_place[first] = 0
    return first
