"""Where an agent can go, whatever it is paid.

A set of pairs is a (states, actions) mask. A policy is an action by state, -1 for none.
"""

from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver import graph_kernels as kernels
from gridstudio.mdp.solver.blocks import BLOCK, blocks, filled

Steps = tuple[Array, Array, Array, int]
"""The `first`, `next_state`, `ends` and `actions` of an MDP."""


def count_by_state(pairs: Mask) -> Array:
    # Adding the few columns is several times faster than reducing along the short rows.
    counts = np.zeros(len(pairs), np.int32)
    for column in pairs.T:
        counts += column
    return counts


def states_with(pairs: Mask) -> Mask:
    return count_by_state(pairs) > 0


def strong_components(
    steps: Steps, usable: Mask, among: Mask, progress: Progress
) -> tuple[Ints, Ints]:
    """Label and height of the strong component of each state `among`, by the usable pairs.

    Both are greater than those of any other component that it leads to. Other states get -1 and 0.
    """
    rank = np.where(among, np.uint32(0), np.uint32(kernels.DONE))
    label, at = np.full(len(among), -1, np.int32), np.zeros(7, np.int64)
    at[-1] = np.count_nonzero(among)
    work = np.empty((at[-1], 6), np.uint32)
    while not kernels.label_components(*steps, usable.ravel(), rank, label, work, at, BLOCK):
        progress(None)
    return label, rank - kernels.DONE


def is_well_mixed(steps: Steps, origin: int, among: int) -> bool:
    """Whether a few steps from `origin` can lead to much of the `among` states, unlike on a map."""
    states = (len(steps[0]) - 1) // steps[3]
    room = (np.zeros(states, bool), np.empty(states, np.int32), np.empty(states, np.uint32))
    return kernels.spreads_fast(*steps, *room, origin, min(among // 2, 4096))


def in_large_part(steps: Steps, live: Mask, count: int) -> int | None:
    """A live state, if a glance suggests that cutting these into parts would gain nothing.

    That is so if much can be reached from the last state, and again from the farthest one found.
    """
    states, wanted = len(live), count // 16
    origin, nowhere = states - 1 - int(live[::-1].argmax()), np.zeros(states, bool)
    # So many states have about 4,000 outcomes.
    queue, stride = np.empty(states, np.uint32), 1 + 4000 * states // len(steps[1])
    for _ in range(2):
        depth, head, tail = filled(states, -1, np.int32), 0, 1
        depth[origin], queue[0] = 0, origin
        while head < tail < wanted:
            budget = min(wanted - head, max(stride, (wanted - tail) // 2), BLOCK)
            head, tail = kernels.spread_forward(*steps, nowhere, depth, queue, head, tail, budget)
        if head == tail:
            return None
        origin = int(queue[tail - 1])
    return origin


class Graph:
    def __init__(self, mdp: Mdp, progress: Progress) -> None:
        self.mdp, self.progress = mdp, progress
        self.steps: Steps = (mdp.first, mdp.next_state, mdp.ends, mdp.actions)

    @cached_property
    def incoming(self) -> tuple[Array, Array, int]:
        """The pairs that lead on to each state from another, in compressed rows; and `actions`."""
        slots, pairs = np.zeros(self.mdp.states + 1, np.uint32), np.empty(0, np.uint32)
        for block in blocks(self.mdp.states, self.progress):
            kernels.file_incoming(*self.steps, slots, pairs, *block)
        np.cumsum(slots, out=slots)
        if slots[-1]:
            pairs = np.empty(slots[-1], np.uint32)
            for block in blocks(self.mdp.states, self.progress):
                kernels.file_incoming(*self.steps, slots, pairs, *block)
        return slots, pairs, self.mdp.actions

    @cached_property
    def _summary(self) -> Mask:
        summary = np.zeros((2, self.mdp.states * self.mdp.actions), bool)
        for block in blocks(self.mdp.states, self.progress):
            kernels.summarize_pairs(*self.steps, summary[0], summary[1], *block)
        return summary.reshape(2, self.mdp.states, self.mdp.actions)

    @property
    def can_end(self) -> Mask:
        pairs: Mask = self._summary[0]
        return pairs

    @property
    def can_move(self) -> Mask:
        pairs: Mask = self._summary[1]
        return pairs

    @cached_property
    def playable(self) -> Mask:
        return self.mdp.allowed & self.mdp.playing[:, None]

    def pairs_of(self, policy: Ints) -> Mask:
        pairs: Mask = policy[:, None] == np.arange(self.mdp.actions)
        return pairs

    def distances(self, usable: Mask, targets: Mask) -> Ints:
        """The fewest usable steps to a target, with luck; -1 where none leads there."""
        return self._spread(usable.copy(), np.ones(self.mdp.states, np.int32), targets)

    def distances_to_end(self, usable: Mask, havens: Mask | None = None) -> Ints:
        """As `distances`, to a state in which the episode can end, or to one of `havens`."""
        targets = states_with(usable & self.can_end)
        return self.distances(usable, targets if havens is None else targets | havens)

    def distances_to_goal(self) -> Ints:
        """As `distances`, by any action, to a state from which a goal is one step away."""
        mdp = self.mdp
        beside = np.logical_or.reduceat(mdp.goal[mdp.next_state], mdp.first[: -1 : mdp.actions])
        return self.distances(self.playable, beside & mdp.playing)

    def surely_ending(self, usable: Mask, havens: Mask | None = None) -> tuple[Mask, Ints]:
        """The pairs that keep an end or a haven certain, and the distances by those alone."""
        # A pair that only stays would hide, for a whole round, that its state is doomed.
        usable = usable & (self.can_end | self.can_move)
        inside = self.mdp.playing
        while True:
            depth = self.distances_to_end(usable, havens)
            doomed = inside & (depth < 0)
            if not doomed.any():
                return usable, depth
            usable[doomed] = False
            inside = inside & ~self._abandon(usable, doomed, havens)

    def descend(self, usable: Mask, depth: Ints, policy: Ints) -> None:
        """Where `policy` has no action and `depth` is known, give it one that leads down."""
        for block in blocks(self.mdp.states, self.progress):
            kernels.choose_descents(
                *self.steps, self.mdp.probability, usable.ravel(), depth, policy, *block
            )

    def end_components(self, usable: Mask) -> tuple[Mask, Ints]:
        """The largest sets of states that an agent can tour forever by usable pairs.

        Returns the pairs that stay within a set, and each state's set, -1 for none.
        """
        usable = usable & ~self.can_end
        staying, moving = usable & ~self.can_move, usable & self.can_move
        label: Ints = np.arange(self.mdp.states, dtype=np.int32)
        cut, everywhere = int(moving.any()), np.ones(self.mdp.states, bool)
        while cut:
            self._abandon(moving, ~states_with(moving))
            label = strong_components(self.steps, moving, everywhere, self.progress)[0]
            cut = sum(
                kernels.cut_crossings(*self.incoming, moving.ravel(), label, *block)
                for block in blocks(self.mdp.states, self.progress)
            )
        inside = moving | staying
        return inside, np.where(states_with(inside), label, -1)

    def _abandon(self, usable: Mask, lost: Mask, havens: Mask | None = None) -> Mask:
        """Drop the pairs that risk a lost state. A state left with none is lost in turn."""
        needed = count_by_state(usable)
        if havens is not None:
            needed += havens
        return self._spread(usable, needed, lost) >= 0

    def _spread(self, unused: Mask, needed: Array, seeds: Mask) -> Ints:
        depth = seeds.astype(np.int32) - 1
        queue = np.empty(self.mdp.states, np.uint32)
        head, tail = 0, int(np.count_nonzero(seeds))
        queue[:tail] = np.flatnonzero(seeds)
        while head < tail:
            self.progress(None)
            head, tail = kernels.spread_back(
                *self.incoming, unused.ravel(), needed, depth, queue, head, tail, BLOCK
            )
        return depth
