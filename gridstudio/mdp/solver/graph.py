"""Where an agent can go, whatever it is paid.

A set of pairs is a (states, actions) mask. A policy is an action by state, -1 for none.
"""

from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver import graph_kernels as kernels
from gridstudio.mdp.solver.blocks import BLOCK, blocks


def count_by_state(pairs: Mask) -> Array:
    # Adding the few columns is several times faster than reducing along the short rows.
    counts = np.zeros(len(pairs), np.int32)
    for column in pairs.T:
        counts += column
    return counts


def states_with(pairs: Mask) -> Mask:
    return count_by_state(pairs) > 0


def strong_components(
    slots: Array, pairs: Array, actions: int, usable: Mask, progress: Progress
) -> Ints:
    """Labels for the graph in which node i leads to `pairs[slots[i]:slots[i + 1]] // actions`."""
    work, at = np.full((6, len(slots) - 1), -1, np.int32), np.zeros(5, np.int64)
    while not kernels.label_components(slots, pairs, actions, usable.ravel(), work, at, BLOCK):
        progress(None)
    labels: Ints = work[0].copy()
    return labels


class Graph:
    def __init__(self, mdp: Mdp, progress: Progress) -> None:
        self.mdp, self.progress = mdp, progress
        self._steps = (mdp.first, mdp.next_state, mdp.ends, mdp.actions)

    @cached_property
    def incoming(self) -> tuple[Array, Array, int]:
        """The pairs that lead on to each state from another, in compressed rows; and `actions`."""
        slots, pairs = np.zeros(self.mdp.states + 1, np.uint32), np.empty(0, np.uint32)
        for block in blocks(self.mdp.states, self.progress):
            kernels.file_incoming(*self._steps, slots, pairs, *block)
        np.cumsum(slots, out=slots)
        if slots[-1]:
            pairs = np.empty(slots[-1], np.uint32)
            for block in blocks(self.mdp.states, self.progress):
                kernels.file_incoming(*self._steps, slots, pairs, *block)
        return slots, pairs, self.mdp.actions

    @cached_property
    def _summary(self) -> Mask:
        summary = np.zeros((2, self.mdp.states * self.mdp.actions), bool)
        for block in blocks(self.mdp.states, self.progress):
            kernels.summarize_pairs(*self._steps, summary[0], summary[1], *block)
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
                *self._steps, self.mdp.probability, usable.ravel(), depth, policy, *block
            )

    def end_components(self, usable: Mask) -> tuple[Mask, Ints]:
        """The largest sets of states that an agent can tour forever by usable pairs.

        Returns the pairs that stay within a set, and each state's set, -1 for none.
        """
        usable = usable & ~self.can_end
        staying, moving = usable & ~self.can_move, usable & self.can_move
        label: Ints = np.arange(self.mdp.states, dtype=np.int32)
        cut = int(moving.any())
        while cut:
            self._abandon(moving, ~states_with(moving))
            label = strong_components(*self.incoming, moving, self.progress)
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
