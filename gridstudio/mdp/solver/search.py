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
    mdp, states = graph.mdp, len(values)
    heap = (np.empty(states, np.uint32), np.empty(states), np.zeros(states, np.uint32))
    room = 1 << states.bit_length()
    queue = (np.empty(room, np.uint32), np.empty(room))
    incoming = (np.zeros(states, np.uint32), np.empty(len(mdp.reward), np.uint32))
    visits = np.uint8(_MOST_VISITS + 1) - np.uint8(most + 1) * live
    before, turn, size = values.copy(), np.zeros(states, np.uint32), 0
    task = (mdp.reward, mdp.actions, float(mdp.gamma), *incoming, values, policy, visits, *heap)
    for block in blocks(states, graph.progress):
        size = _seed(mdp.next_state, mdp.ends, before, *task, size, *block)
    head = tail = clock = 0
    while size or head < tail:
        graph.progress(None)
        size, head, tail, clock = _expand(*task, *queue, turn, size, head, tail, clock)
    return Found(not np.count_nonzero(visits == _MOST_VISITS), turn)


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
    likeliest = (np.empty(pairs, np.uint32), np.empty(pairs), np.empty(pairs, bool))
    model = (mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, mdp.actions)
    largest = max(
        _copy_likeliest(*model, *likeliest, staying, *block)
        for block in blocks(mdp.states, graph.progress)
    )
    next_state, reward, ends = likeliest
    # A tiny toll makes nearer states come first even where steps are free.
    reward -= 1e-9 * largest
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
    staying: float,
    begin: int,
    end: int,
) -> float:
    """Fill in the new arrays, and return the largest size of a reward, expected or copied."""
    largest = 0.0
    for state in range(np.uint32(begin), np.uint32(end)):
        for pair in range(np.uint32(state * actions), np.uint32((state + 1) * actions)):
            outcome, stop = first[pair], first[np.uint32(pair + 1)]
            if outcome == stop:
                new_next_state[pair], new_reward[pair], new_ends[pair] = 0, -np.inf, True
                continue
            enough, mean, likeliest = 0.0, 0.0, outcome
            while outcome < stop:
                mean += probability[outcome] * reward[outcome]
                chance = probability[outcome] * (staying if next_state[outcome] == state else 1.0)
                if chance > enough:
                    enough, likeliest = chance * 1.001, outcome
                outcome = np.uint32(outcome + 1)
            new_next_state[pair], new_ends[pair] = next_state[likeliest], ends[likeliest]
            # A risk counts, so that the guide keeps away from cliffs; a lucky slip does not.
            paid, size = reward[likeliest], abs(mean)
            new_reward[pair] = mean if mean < paid - 1e-12 * size else paid
            size = abs(paid) if abs(paid) > size else size
            largest = size if size > largest else largest
    return largest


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
    before: Array,
    reward: Array,
    actions: int,
    gamma: float,
    latest: Array,
    earlier: Array,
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
    """Back up each state once, and put those that rise in the heap. Returns its size.

    The pairs that lead to a state are chained: one less than its `latest` is the first of them,
    and one less than a pair's `earlier` is the next, until that is 0.
    """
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
                    if after != state:
                        earlier[pair], latest[after] = latest[after], pair + 1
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
    reward: Array,
    actions: int,
    gamma: float,
    latest: Array,
    earlier: Array,
    values: Array,
    policy: Array,
    visits: Array,
    heap: Array,
    keys: Array,
    place: Array,
    queue: Array,
    queued_keys: Array,
    turn: Array,
    size: int,
    head: int,
    tail: int,
    clock: int,
) -> tuple[int, int, int, int]:
    """Search a block of states, best first. Returns the last four arguments, for the next call.

    A state that is no better than the last in the `queue` joins that, which is far quicker than
    the heap. Where all steps cost the same, all do.
    """
    level, stamp, until, ring = np.nan, 0, clock + BLOCK, len(queue) - 1
    while (size > 0 or head < tail) and clock < until:
        front = np.uint32(head & ring)
        if head < tail and (size == 0 or queued_keys[front] >= keys[0]):
            after, head = queue[front], head + 1
            if queued_keys[front] != values[after]:
                continue  # it has risen since
        else:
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
            place[after] = 0
        clock += 1
        # Equals share a turn, so that sweeps can take them in the order in which they are stored.
        if values[after] != level:
            level, stamp = values[after], clock
        turn[after] = stamp
        visits[after] += 1
        later, link = gamma * values[after], latest[after]
        while link:
            pair = np.uint32(link - 1)
            state, link = np.uint32(pair // np.uint32(actions)), earlier[pair]
            value = reward[pair] + later
            if value - _ROUNDING * abs(value) > values[state] and visits[state] < _MOST_VISITS:
                values[state], policy[state] = value, pair - state * actions
                fits = head == tail or value <= queued_keys[np.uint32((tail - 1) & ring)]
                if fits and not place[state] and tail - head <= ring:
                    back, tail = np.uint32(tail & ring), tail + 1
                    queue[back], queued_keys[back] = state, value
                else:
                    size = _lift(heap, keys, place, size, state, value)  # type: ignore[arg-type]
    return size, head, tail, clock
