"""A priority queue of numbered items: a binary heap in which an item's priority can be raised."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.engine.parts.core import Checks, Learner
from gridstudio.engine.state import index, length, table, widen
from gridstudio.mdp.model import Mdp


class Queue(Learner):
    """Whoever uses it sets `items`, the number of things that could be in it."""

    items: int = length()
    queued: int = index()
    queue: Ints = table(np.uint32, "items", used="queued", below="items")
    priorities: Floats = table(np.float64, "items", used="queued", finite=True)
    queue_place: Ints = table(np.uint32, "items", below="queued", from_one=True)

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        places = np.zeros_like(self.queue_place)
        places[self.rows_in_use("queue")] = np.arange(1, self.queued + 1)
        yield "queue", np.count_nonzero(places) == self.queued
        yield "queue_place", np.array_equal(places, self.queue_place)

    def clear_queue(self) -> None:
        self.queued, self.queue_place = 0, np.zeros(self.items, np.uint32)

    def first_in_queue(self, count: int) -> Ints:
        """Return the first items, in order. They lie within as many of the heap's levels."""
        near_top = min(self.queued, 1 << min(count, 12))
        order = np.argsort(-self.priorities[:near_top], kind="stable")[:count]
        items: Ints = self.queue[order].astype(int)
        return items


def _place(learner: Queue, slot: int, item: int, priority: float) -> None:
    learner.queue[slot], learner.priorities[slot] = item, priority
    learner.queue_place[item] = slot + 1


def enqueue(learner: Queue, item: int, priority: float) -> None:
    """Add an item. One that is there already keeps the higher of its two priorities."""
    slot = widen(learner.queue_place[item]) - 1
    if slot < 0:
        slot = learner.queued
        learner.queued += 1
    elif learner.priorities[slot] >= priority:
        return
    while slot and learner.priorities[(slot - 1) >> 1] < priority:
        parent = (slot - 1) >> 1
        _place(learner, slot, widen(learner.queue[parent]), learner.priorities[parent])
        slot = parent
    _place(learner, slot, item, priority)


def dequeue(learner: Queue) -> int:
    first = widen(learner.queue[0])
    learner.queued -= 1
    item, priority = widen(learner.queue[learner.queued]), learner.priorities[learner.queued]
    slot = 0
    while 2 * slot + 1 < learner.queued:
        child = 2 * slot + 1
        child += (
            child + 1 < learner.queued and learner.priorities[child + 1] > learner.priorities[child]
        )
        if learner.priorities[child] <= priority:
            break
        _place(learner, slot, widen(learner.queue[child]), learner.priorities[child])
        slot = child
    _place(learner, slot, item, priority)
    learner.queue_place[first] = 0
    return first
