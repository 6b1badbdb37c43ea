"""Best-first search back from the rewards: exact where each action has one outcome.

It is Dijkstra's algorithm on values, except that a state whose value rises again is searched
again, so rewards may have either sign.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import BLOCK, blocks
from gridstudio.mdp.solver.graph import Graph
from gridstudio.mdp.solver.kernel import kernel

# Around a loop that pays, values would rise forever. Policy iteration takes over from there.
_MOST_VISITS = 32
_ROUNDING = 1e-15


class Found(NamedTuple):
    complete: bool
    turn: Ints  # when each state was last searched, which is after its successor; 0 for never


def search(
    graph: Graph, values: Floats, policy: Ints, live: Mask, most: int = _MOST_VISITS
) -> Found:
    """Raise the `live` states' values, which must be lower bounds, and note the actions.

    No state is searched more than `most` times.
    """
    mdp = graph.mdp
    heap, keys = np.empty(mdp.states, np.uint32), np.empty(mdp.states)
    place, turn = np.zeros(mdp.states, np.uint32), np.zeros(mdp.states, np.uint32)
    visits = np.where(live, np.uint8(_MOST_VISITS - most), np.uint8(_MOST_VISITS + 1))
    before, size, clock = values.copy(), 0, 0
    model = (mdp.reward, mdp.actions, float(mdp.gamma))
    state = (values, policy, visits, heap, keys, place)
    for block in blocks(mdp.states, graph.progress):
        size = _seed(mdp.next_state, mdp.ends, *model, before, *state, size, *block)
    while size:
        graph.progress(None)
        slots, pairs, _ = graph.incoming
        size, clock = _expand(slots, pairs, *model, *state, turn, size, clock, clock + BLOCK)
    return Found(not (visits == _MOST_VISITS).any(), turn)


def lower_bound(mdp: Mdp) -> float:
    """A value that every playing state of a deterministic, discounted MDP can secure."""
    model = (mdp.reward, mdp.ends, mdp.actions, float(mdp.gamma), mdp.playing)
    return _worst_best_rate(*model) / (1 - mdp.gamma)


def without_chance(graph: Graph, staying: float = 1.0) -> Mdp:
    """The MDP in which each action has its likeliest outcome: a guide to the order of sweeps.

    The chance of an outcome that stays put counts `staying` times.
    """
    mdp = graph.mdp
    pairs = mdp.states * mdp.actions
    next_state, reward = np.zeros(pairs, np.uint32), np.full(pairs, -np.inf)
    ends = np.ones(pairs, bool)
    # A tiny toll makes nearer states come first even where steps are free.
    toll = 1e-9 * max(mdp.reward.max(), -mdp.reward.min())
    model = (mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, mdp.actions)
    for block in blocks(mdp.states, graph.progress):
        _copy_likeliest(*model, next_state, reward, ends, toll, staying, *block)
    return replace(
        mdp,
        first=np.arange(pairs + 1, dtype=np.uint32),
        next_state=next_state,
        probability=np.broadcast_to(1.0, pairs),
        reward=reward,
        ends=ends,
    )


@kernel
def _copy_likeliest(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    ends: Array,
    actions: int,
    new_next_state: Array,
    new_reward: Array,
    new_ends: Array,
    toll: float,
    staying: float,
    begin: int,
    end: int,
) -> None:
    for state in range(np.uint32(begin), np.uint32(end)):
        for pair in range(np.uint32(state * actions), np.uint32((state + 1) * actions)):
            highest, mean, likeliest = 0.0, 0.0, first[pair]
            for outcome in range(first[pair], first[np.uint32(pair + 1)]):
                mean += probability[outcome] * reward[outcome]
                chance = probability[outcome] * (staying if next_state[outcome] == state else 1.0)
                if chance > highest * 1.001:
                    highest, likeliest = chance, np.uint32(outcome)
            if highest > 0:
                new_next_state[pair], new_ends[pair] = next_state[likeliest], ends[likeliest]
                # A risk counts, so that the guide keeps away from cliffs; a lucky slip does not.
                new_reward[pair] = min(reward[likeliest], mean) - toll


@kernel
def _worst_best_rate(reward: Array, ends: Array, actions: int, gamma: float, live: Array) -> float:
    worst = np.inf
    for state in range(len(live)):
        if live[state]:
            best = -np.inf
            for pair in range(np.uint32(state * actions), np.uint32((state + 1) * actions)):
                rate = reward[pair] * (1 - gamma) if ends[pair] else reward[pair]
                best = rate if rate > best else best
            worst = best if best < worst else worst
    return worst


@kernel
def _lift(heap: Array, keys: Array, place: Array, size: int, state: int, key: float) -> int:
    """Enter a state in the heap, or raise its key. `place` counts from 1, with 0 for absent."""
    at = np.int64(place[state]) - 1
    if at < 0:
        at, size = np.int64(size), size + 1
    while at > 0 and keys[(at - 1) >> 1] < key:
        parent = (at - 1) >> 1
        heap[at], keys[at], place[heap[parent]] = heap[parent], keys[parent], at + 1
        at = parent
    heap[at], keys[at], place[state] = state, key, at + 1
    return size


@kernel
def _seed(
    next_state: Array,
    ends: Array,
    reward: Array,
    actions: int,
    gamma: float,
    before: Array,
    values: Array,
    policy: Array,
    visits: Array,
    heap: Array,
    keys: Array,
    place: Array,
    size: int,
    begin: int,
    end: int,
) -> int:
    for state in range(np.uint32(begin), np.uint32(end)):
        if visits[state] > _MOST_VISITS:
            continue
        best, choice = -np.inf, 0
        for action in range(actions):
            pair = np.uint32(state * actions + action)
            value, paces = reward[pair], gamma < 1 and reward[pair] > 0 and 1 < actions <= 16
            if not ends[pair]:
                if next_state[pair] == state and gamma < 1:
                    value /= 1 - gamma
                else:
                    after, later = next_state[pair], before[next_state[pair]]
                    # Pacing to a reward and back is summed outright, not lap by lap.
                    for back in range(after * actions, (after + 1) * actions if paces else 0):
                        if next_state[back] == state and not ends[back]:
                            lap = reward[back] + gamma * value
                            later = max(later, lap / ((1 - gamma) * (1 + gamma)))
                    value += gamma * later
            if value > best:
                best, choice = value, action
        if best - _ROUNDING * abs(best) > values[state]:
            values[state], policy[state] = best, choice
            size = _lift(heap, keys, place, size, np.uint32(state), best)  # type: ignore[arg-type]
        elif gamma < 1 and policy[state] < 0:
            policy[state] = choice
    return size


@kernel
def _expand(
    slots: Array,
    pairs: Array,
    reward: Array,
    actions: int,
    gamma: float,
    values: Array,
    policy: Array,
    visits: Array,
    heap: Array,
    keys: Array,
    place: Array,
    turn: Array,
    size: int,
    clock: int,
    until: int,
) -> tuple[int, int]:
    level, stamp = np.nan, 0
    while size > 0 and clock < until:
        after = heap[0]
        size -= 1
        last, key, at = heap[size], keys[size], np.uint32(0)
        while 2 * at + 1 < size:
            child = np.uint32(2 * at + 1)
            child = np.uint32(child + (keys[np.uint32(child + 1)] > keys[child]))
            if keys[child] <= key:
                break
            heap[at], keys[at], place[heap[child]] = heap[child], keys[child], at + 1
            at = child
        heap[at], keys[at], place[last] = last, key, at + 1
        clock += 1
        # Equals share a turn, so that sweeps can take them in the order in which they are stored.
        if values[after] != level:
            level, stamp = values[after], clock
        place[after], turn[after] = 0, stamp
        visits[after] += 1
        later = gamma * values[after]
        for slot in range(slots[after], slots[after + 1]):
            pair = pairs[slot]
            state = np.uint32(pair // np.uint32(actions))
            value = reward[pair] + later
            if value - _ROUNDING * abs(value) > values[state] and visits[state] < _MOST_VISITS:
                values[state], policy[state] = value, pair - state * actions
                size = _lift(heap, keys, place, size, state, value)  # type: ignore[arg-type]
    return size, clock
