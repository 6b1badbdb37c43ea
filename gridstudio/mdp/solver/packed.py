"""A set of states rewritten for sweeping: in the order of the sweeps, four actions abreast.

The actions of a state mostly share their next states, so each next state is listed once, as a link
with a weight for each of four actions. Expected rewards, the values of states outside the set and
the chance of staying put are all folded in beforehand, which leaves a backup nothing to decide.

In a forward sweep a change passes on to later states, and echoes back by the action's chance of
slipping to them. A boosted sweep adds that echo beforehand (over-relaxation), which saves the
sweeps that it would take. Each action has its own boost, so it is stable whichever is best.
"""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import blocks, filled
from gridstudio.mdp.solver.kernel import (
    LANES,
    Index,
    inlined_kernel,
    kernel,
    lanes,
    largest_lane,
    prefetch,
)

# So few states stay in the processor's cache.
_CACHED = 2000
# The share of an echo that is added at once: all would be unstable. With an echo of at most
# 1 / (1 + _BOLDNESS), a boosted sweep's change still bounds what is left.
_BOLDNESS, _MOST_ECHO = 0.65, 0.51

FORWARD, BACKWARD, BOOSTED = range(3)


class Packed(NamedTuple):
    """Each state has `width` groups of actions, and each group a multiple of four links."""

    width: int
    starts: Ints  # by group, its first link
    bases: Floats  # by group and lane, what the action is worth before its links; -inf if missing
    boosts: Floats  # likewise, after a group of ones: what a boosted sweep multiplies its change by
    places: Ints  # by link, the next state's place in the order
    weights: Floats  # by link and lane


def room_for(states: int, actions: int, outcomes: int) -> Packed:
    """Room for the worst case. Pages that are never written cost no memory."""
    width = -(-actions // LANES)
    groups = states * width
    links = outcomes + 4 * groups
    starts, places = np.zeros(groups + 1, np.uint32), np.empty(links, np.uint32)
    bases, boosts = np.empty(groups * LANES), np.empty((groups + 1) * LANES)
    boosts[:LANES] = 1
    return Packed(width, starts, bases, boosts, places, np.empty(links * LANES))


def pack(mdp: Mdp, order: Ints, values: Floats, progress: Progress) -> tuple[Packed, Floats]:
    """The states `order`, each at its place there, and their `tops`. Others keep their `values`."""
    packed, tops = room_for(len(order), mdp.actions, len(mdp.reward)), filled(2, -np.inf)
    place = filled(mdp.states, -1, np.int32)
    place[order] = np.arange(len(order), dtype=np.int32)
    model = (mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, mdp.actions)
    links = filled(len(order), -1, np.int32)
    rest = (float(mdp.gamma), values, order.astype(np.uint32), place, 0, links)
    for block in blocks(len(order), progress):
        pack_states(*model, *rest, *packed, tops, *block)
    return packed, tops


@kernel(rounds=lambda first, next_state, *_: 4 * len(next_state))
def pack_states(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    ends: Array,
    actions: int,
    gamma: float,
    values: Array,
    order: Array,
    place: Array,
    offset: int,
    link_to: Array,
    width: int,
    starts: Array,
    bases: Array,
    boosts: Array,
    places: Array,
    weights: Array,
    tops: Array,
    begin: int,
    end: int,
) -> None:
    """Pack `order[begin:end]`. A state is at `place - offset`; `link_to` starts as -1.

    `tops` rise to the most that a step within the set pays, and that one out of it is worth.
    """
    count, top_step, top_exit = np.int64(starts[begin * width]), tops[0], tops[1]
    for at in range(begin, end):
        if len(order) > _CACHED and at + 16 < len(order):
            # The order jumps about in memory, and waiting for that would take most of the time.
            prefetch(first, order[at + 16] * actions)
            prefetch(place, order[at + 16])
            ahead = first[np.uint32(order[at + 8] * actions)]
            prefetch(ends, ahead)
            for line in (0, 8, 12):
                prefetch(next_state, ahead + line)
                prefetch(probability, ahead + line)
                prefetch(reward, ahead + line)
        state = order[np.uint32(at)]
        for number in range(width):
            group, start, directest, limit = np.uint32(at * width + number), count, 0.0, 1.0
            for lane in range(LANES):
                action = number * LANES + lane
                pair = np.uint32(state * actions + action)
                gain, moves, links, echo, stays = 0.0, 0.0, 0.0, 0.0, False
                if action < actions:
                    for outcome in range(first[pair], first[np.uint32(pair + 1)]):
                        p, after, worth = probability[outcome], next_state[outcome], reward[outcome]
                        to = place[after] - offset
                        if ends[outcome] or not 0 <= to < len(order):
                            worth += 0.0 if ends[outcome] else gamma * values[after]
                            top_exit, moves = worth if worth > top_exit else top_exit, moves + p
                        elif after == state:
                            top_step, stays = worth if worth > top_step else top_step, True
                        else:
                            top_step, moves = worth if worth > top_step else top_step, moves + p
                            link = np.int64(link_to[np.uint32(to)])
                            if link < start:
                                link, count = count, count + 1
                                link_to[np.uint32(to)], places[np.uint32(link)] = link, to
                                for each in range(LANES):
                                    weights[np.uint32(link * LANES + each)] = 0.0
                            weights[np.uint32(link * LANES + lane)] += gamma * p
                            links, echo = links + gamma * p, echo + (gamma * p if to > at else 0.0)
                        gain += p * worth
                # The chance of staying is solved for outright, and found without subtracting.
                leaves = (1 - gamma) + gamma * moves
                if leaves == 0 or not (stays or moves > 0):
                    gain = -np.inf
                elif stays:
                    gain, links, echo = gain / leaves, links / leaves, echo / leaves
                    for each in range(start, count):
                        weights[np.uint32(each * LANES + lane)] /= leaves
                bases[np.uint32(group * LANES + lane)] = gain
                boost = 1 / (1 - _BOLDNESS * echo) if echo < _MOST_ECHO else 1.0
                boosts[np.uint32((group + 1) * LANES + lane)] = boost
                direct = (links - echo) * moves
                if direct > directest:
                    directest, limit = direct, boost
            # Or else a rising value would go by the boldest action, and overshoot.
            for lane in range(LANES):
                slot = np.uint32((group + 1) * LANES + lane)
                boosts[slot] = limit if boosts[slot] > limit else boosts[slot]
            while count & 3 or (count == start and width == 1):
                for each in range(LANES):
                    weights[np.uint32(count * LANES + each)] = 0.0
                places[np.uint32(count)], count = at, count + 1
            starts[np.uint32(group + 1)] = count
    tops[0], tops[1] = top_step, top_exit


@inlined_kernel
def steps_per_layer(width: int, boosts: Array, at: int) -> float:
    """About how many steps it takes to get from this place to an earlier one, for good."""
    echo = (1 - 1 / largest_lane(lanes(boosts, (at * width + 1) * LANES))) / _BOLDNESS
    return 1 / (1 - 2 * min(echo, 0.4))


@inlined_kernel
def _four(places: Array, weights: Array, values: Array, link: Index) -> Array:
    """What the four links from this one on add to each action."""
    a = lanes(weights, link * LANES) * values[places[link]]
    b = lanes(weights, (link + 1) * LANES) * values[places[link + 1]]
    c = lanes(weights, (link + 2) * LANES) * values[places[link + 2]]
    d = lanes(weights, (link + 3) * LANES) * values[places[link + 3]]
    total: Array = (a + b) + (c + d)
    return total


@kernel(rounds=lambda width, starts, *_: 3 * int(starts[-1]))
def sweep(
    width: int,
    starts: Array,
    bases: Array,
    boosts: Array,
    places: Array,
    weights: Array,
    floor: Array,
    values: Array,
    begin: int,
    end: int,
    manner: Index,
) -> float:
    """Back up the places `begin` to `end` in place. Returns the largest change.

    In any `manner`, no backup would then change a value by more than that.
    """
    # As on any map with four moves, where finding the links would take a third of the time.
    simple = width == 1 and starts[len(values)] == 4 * len(values)
    largest, stride = 0.0, np.uint32(LANES if manner == BOOSTED else 0)
    origin, step = (end - 1, -1) if manner == BACKWARD else (begin, 1)
    for done in range(end - begin):
        at = np.uint32(origin + done * step)
        own = values[at]
        change = floor[at] - own
        if simple:
            q = lanes(bases, at * LANES) + _four(places, weights, values, 4 * at)
            top = largest_lane((q - own) * lanes(boosts, (at + 1) * stride))
            change = top if top > change else change
        else:
            group = np.uint32(at * width)
            while group < np.uint32(at * width + width):
                q = lanes(bases, group * LANES)
                link, group = starts[group], np.uint32(group + 1)
                while link < starts[group]:
                    q, link = q + _four(places, weights, values, link), np.uint32(link + 4)
                top = largest_lane((q - own) * lanes(boosts, group * stride))
                change = top if top > change else change
        values[at] = own + change
        largest = abs(change) if abs(change) > largest else largest
    return largest
