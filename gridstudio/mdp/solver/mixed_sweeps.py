"""Sweeps that back up a policy's states in turn, which suits a well-mixed MDP.

A policy gives each state a pair. Each backup gives up a `gain`, which grows by `pull` times any
rise. A sweep returns its largest change, about the largest size of a value, and the new gain. It
vouches for nothing: the backup of all actions that follows does.
"""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.mdp.solver.kernel import kernel
from gridstudio.mdp.solver.rows import Rows, expect

Swept = tuple[float, float, float]


@kernel
def sweep_rows(
    rows: Rows,
    policy: Array,
    memo: tuple[Array, Array, int],
    values: Array,
    gain: float,
    pull: float,
) -> Swept:
    """Sweep the rows where they lie, which suits long ones and those that repeat.

    The `memo` has what a row that repeats is worth, the sweep that found it, and this sweep.
    """
    (later, found, number), gamma, states = memo, rows.gamma, len(values)
    stretch, largest, size = 1 + (states >> 4), 0.0, abs(gain)
    for begin in range(0, states, stretch):
        risen = 0.0
        for state in range(np.uint32(begin), np.uint32(min(begin + stretch, states))):
            row = pair = policy[state]
            coming = policy[np.uint32(min(state + 1, states - 1))]
            if len(later):
                row, coming = rows.original[pair], rows.original[coming]
            if len(later) and found[row] == number:
                ahead = later[row]
            else:
                ahead = gamma * expect(rows, values, row, coming) - gain
                if len(later):
                    later[row], found[row] = ahead, number
            value = rows.rewards[pair] + ahead
            rise, values[state] = value - values[state], value
            risen, largest = risen + rise, abs(rise) if abs(rise) > largest else largest
        gain, size = gain + pull * risen, max(size, abs(values[begin]))
    return largest, size, gain


class Abreast(NamedTuple):
    """A copy of a policy's rows in groups of four, interleaved and padded to one length.

    For short rows that is over twice as quick to sweep, since finding them takes most of the time.
    """

    starts: Ints  # by group, its first link
    pairs: Ints  # by state, one more than the pair whose row is here
    rewards: Floats
    targets: Ints  # by link
    weights: Floats


def abreast_for(states: int, outcomes: int) -> Abreast:
    """Room for the worst case. Pages that are never written cost no memory."""
    starts, pairs = np.zeros((states + 7) // 4, np.int64), np.zeros(states + 3, np.uint32)
    links = np.empty(4 * outcomes, np.uint32), np.empty(4 * outcomes)
    return Abreast(starts, pairs, np.empty(states + 3), *links)


@kernel
def line_up(rows: Rows, policy: Array, abreast: Abreast) -> None:
    """Copy the rows that have changed, or that must move to make room."""
    (starts, pairs, rewards, targets, weights), first, moved = abreast, rows.first, False
    for group in range(len(starts) - 1):
        start, states = starts[group], range(4 * group, min(4 * group + 4, len(policy)))
        stop, stale = max(starts[group + 1], start), moved
        for state in states:
            pair = policy[np.uint32(state)]
            if moved or pairs[np.uint32(state)] != pair + 1:
                length = np.int64(first[np.uint32(pair + 1)] - first[pair])
                stop, stale = max(stop, start + 4 * length), True
        moved, starts[group + 1] = stop != starts[group + 1], stop
        for lane in range(4 if stale else 0):
            at = np.uint32(4 * group + lane)
            pair = policy[np.uint32(min(4 * group + lane, len(policy) - 1))]
            pairs[at], rewards[at] = pair + 1, rows.rewards[pair]
            outcome, end, link = first[pair], first[np.uint32(pair + 1)], start + lane
            while link < stop:
                target, weight = np.uint32(0), 0.0
                if outcome < end:
                    target, weight = rows.next_state[outcome], rows.probability[outcome]
                targets[np.uint64(link)], weights[np.uint64(link)] = target, rows.gamma * weight
                outcome, link = np.uint32(outcome + 1), link + 4


@kernel
def sweep_abreast(abreast: Abreast, values: Array, gain: float, pull: float) -> Swept:
    starts, _, rewards, targets, weights = abreast
    groups, largest, size = len(starts) - 1, 0.0, abs(gain)
    stretch = 1 + (groups >> 4)
    for begin in range(0, groups, stretch):
        risen = 0.0
        for group in range(np.uint32(begin), np.uint32(min(begin + stretch, groups))):
            link, stop, state = starts[group], starts[np.uint32(group + 1)], np.uint32(4 * group)
            a = b = c = d = -gain
            while link < stop:
                a += weights[np.uint64(link)] * values[targets[np.uint64(link)]]
                b += weights[np.uint64(link + 1)] * values[targets[np.uint64(link + 1)]]
                c += weights[np.uint64(link + 2)] * values[targets[np.uint64(link + 2)]]
                d += weights[np.uint64(link + 3)] * values[targets[np.uint64(link + 3)]]
                link += 4
            for ahead in (a, b, c, d):
                if state < len(values):
                    value = rewards[state] + ahead
                    rise, values[state] = value - values[state], value
                    risen, largest = risen + rise, abs(rise) if abs(rise) > largest else largest
                state = np.uint32(state + 1)
        gain, size = gain + pull * risen, max(size, abs(values[4 * begin]))
    return largest, size, gain
