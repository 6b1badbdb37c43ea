"""A set of states rewritten for sweeping: in the order of the sweeps, four actions abreast.

The actions of a state mostly share their next states, so each next state is listed once, as a link
with a weight for each of four actions. Expected rewards, the values of states outside the set and
the chance of staying put are all folded in beforehand, which leaves a backup nothing to decide.
"""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import blocks
from gridstudio.mdp.solver.kernel import LANES, kernel, lanes, largest_lane, prefetch

# So few states stay in the processor's cache.
_CACHED = 2000
# The share of a foreseen echo that is added at once. All of it would be unstable.
_BOLDNESS = 0.65


class Packed(NamedTuple):
    """Each state has `width` groups of actions, and each group a multiple of four links."""

    width: int
    starts: Ints  # by group, its first link
    bases: Floats  # by group and lane, what the action is worth before its links; -inf if missing
    places: Ints  # by link, the next state's place in the order
    weights: Floats  # by link and lane


def room_for(states: int, actions: int, outcomes: int) -> Packed:
    """Room for the worst case. Pages that are never written cost no memory."""
    width = -(-actions // LANES)
    groups = states * width
    links = outcomes + 3 * groups
    starts, places = np.zeros(groups + 1, np.uint32), np.empty(links, np.uint32)
    return Packed(width, starts, np.empty(groups * LANES), places, np.empty(links * LANES))


def pack(mdp: Mdp, order: Ints, values: Floats, progress: Progress) -> tuple[Packed, Floats]:
    """The states `order`, each at its place there, and their `tops`. Others keep their `values`."""
    packed, tops = room_for(len(order), mdp.actions, len(mdp.reward)), np.full(2, -np.inf)
    place = np.full(mdp.states, -1, np.int32)
    place[order] = np.arange(len(order), dtype=np.int32)
    model = (mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, mdp.actions)
    rest = (float(mdp.gamma), values, order, place, 0, np.full(len(order), -1, np.int32))
    for block in blocks(len(order), progress):
        pack_states(*model, *rest, *packed, tops, *block)
    return packed, tops


@kernel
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
            group, start = np.uint32(at * width + number), count
            for lane in range(LANES):
                action = number * LANES + lane
                pair = np.uint32(state * actions + action)
                gain, moves, stays = 0.0, 0.0, False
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
                        gain += p * worth
                # The chance of staying is solved for outright, and found without subtracting.
                leaves = (1 - gamma) + gamma * moves
                if leaves == 0 or not (stays or moves > 0):
                    gain = -np.inf
                elif stays:
                    gain /= leaves
                    for each in range(start, count):
                        weights[np.uint32(each * LANES + lane)] /= leaves
                bases[np.uint32(group * LANES + lane)] = gain
            while count & 3:
                for each in range(LANES):
                    weights[np.uint32(count * LANES + each)] = 0.0
                places[np.uint32(count)], count = at, count + 1
            starts[np.uint32(group + 1)] = count
    tops[0], tops[1] = top_step, top_exit


@kernel
def sweep(
    width: int,
    starts: Array,
    bases: Array,
    places: Array,
    weights: Array,
    floor: Array,
    boost: Array,
    values: Array,
    begin: int,
    count: int,
    step: int,
) -> float:
    """Back up `count` places in place, from `begin` on by `step`. Returns the largest change.

    Each value overshoots by its `boost` times its change.
    """
    largest = 0.0
    for done in range(count):
        at = np.uint32(begin + done * step)
        best, group = floor[at], np.uint32(at * width)
        while True:
            q = lanes(bases, group * LANES)
            link, group = starts[group], np.uint32(group + 1)
            while link < starts[group]:
                row = link * LANES
                a = lanes(weights, row) * values[places[link]]
                b = lanes(weights, row + LANES) * values[places[link + 1]]
                c = lanes(weights, row + 2 * LANES) * values[places[link + 2]]
                d = lanes(weights, row + 3 * LANES) * values[places[link + 3]]
                q, link = q + ((a + b) + (c + d)), np.uint32(link + 4)
            top = largest_lane(q)
            best = top if top > best else best
            if group == np.uint32(at * width + width):
                break
        change = best - values[at]
        values[at] = best + boost[at] * change
        largest = abs(change) if abs(change) > largest else largest
    return largest


@kernel
def fit_boosts(
    width: int,
    starts: Array,
    bases: Array,
    places: Array,
    weights: Array,
    floor: Array,
    boost: Array,
    values: Array,
    begin: int,
    end: int,
) -> int:
    """Choose how far each value overshoots in a forward sweep, and count the contrary states.

    A change passes on to later states, and comes back by the best action's chance of slipping to
    them. Adding that echo beforehand saves the sweeps that it would take. A contrary state's best
    action mostly leads to later ones.
    """
    contrary = 0
    for at in range(begin, end):
        best, echo = floor[at], 0.0
        for group in range(at * width, at * width + width):
            for lane in range(LANES):
                q, later = bases[np.uint32(group * LANES + lane)], 0.0
                for link in range(starts[np.uint32(group)], starts[np.uint32(group + 1)]):
                    weight = weights[np.uint32(link * LANES + lane)]
                    q += weight * values[places[link]]
                    later += weight if places[link] > at else 0.0
                best, echo = (q, later) if q > best else (best, echo)
        boost[at] = 1 / (1 - _BOLDNESS * echo) - 1 if echo < 0.51 else 0.0
        contrary += 0 if echo < 0.51 else 1
    return contrary
