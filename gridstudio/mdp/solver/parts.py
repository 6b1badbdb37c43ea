"""Solving the strongly connected parts of an MDP one after another, from the last to the first.

Once a flower is picked or a card drawn there is no way back, so each part needs only the values of
those below it. A small part is settled while it is in the processor's cache, and a state on no
cycle by one backup.
"""

from collections.abc import Callable
from functools import partial
from math import sqrt
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import blocks, both, filled
from gridstudio.mdp.solver.bounds import TOLERANCE, horizon_of, noise_of
from gridstudio.mdp.solver.kernel import inlined_kernel, kernel, prefetch
from gridstudio.mdp.solver.packed import BACKWARD, BOOSTED, pack_states, room_for, sweep

# A part with more states, or one that needs more sweeps, gets the methods of a whole MDP.
_LARGEST, _MOST_SWEEPS = 1500, 400
# In a part of so few states, their order does not matter.
_FEW = 24
# Those take a while to set up. After so many heights that needed them, the rest is solved as one.
_MOST_SETUPS = 64
# Backups in one call, some milliseconds' worth; and the states for which a second core is woken.
_BUDGET, _WORTH_SHARING = 1 << 22, 3000

Solve = Callable[[Ints, float], float]
"""Fills in the values of some states to within an aim, and returns a bound on their error."""


def solve_in_parts(
    mdp: Mdp,
    label: Ints,
    height: Ints,
    floor: Floats,
    values: Floats,
    aim: float,
    solve: Solve | None,
    progress: Progress,
) -> float:
    """Fill in the `values` of the states with a label, and return a bound on their error.

    Parts that sweeps do not settle are given to `solve`. Without it, nothing need be known of the
    loops: the error is then infinite unless every step within a part costs, and all parts settle.
    """
    order, place, bounds = _by_part(label, height, progress)
    heights, sizes = height[order[bounds[:-1]]], np.diff(bounds)
    if not solve and sizes.max() > _LARGEST:
        return np.inf
    aim /= int(np.count_nonzero(np.bincount(heights[sizes > 1]))) or 1
    largest = int(sizes.max(where=sizes <= _LARGEST, initial=1))
    outcomes = min(largest * int(np.diff(mdp.first[:: mdp.actions]).max()), len(mdp.reward))
    model = (mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, mdp.actions)
    errors = np.full(len(sizes), np.inf)
    task = (*model, float(mdp.gamma), floor, values, aim, order, place, bounds, errors, not solve)

    def settler() -> Callable[..., int]:
        room = (*room_for(largest, mdp.actions, outcomes), *np.empty((3, largest + 1), np.int32))
        arguments: tuple[Any, ...] = (*task, *room, np.empty(2), *np.zeros((2, largest)))
        return partial(_settle, *arguments)

    settle, settle_too = settler(), settler()
    settle(0, 0, True, 0)  # any wait for the compiler is here, where it can be cancelled
    budget, done, setups = min(2000 * len(order), _BUDGET), 0, 0
    while done < len(sizes):
        # Parts of one height do not depend on each other.
        begun, stop = done, int(np.searchsorted(heights, heights[done], side="right"))
        middle = (done + stop) // 2 if bounds[stop] - bounds[done] > _WORTH_SHARING else stop
        other = middle
        while done < middle or other < stop:
            progress((bounds[done] + bounds[other] - bounds[middle]) / len(order))
            if middle < stop:
                one = partial(settle, done, middle, True, budget)
                done, other = both(one, partial(settle_too, other, stop, True, budget))
            else:
                done = settle(done, stop, True, budget)
        if (errors[begun:stop] == np.inf).any():
            if not solve:
                return np.inf
            setups += 1
            stop = len(sizes) if setups == _MOST_SETUPS else stop
            left = errors[begun:stop] == np.inf
            states = order[bounds[begun] : bounds[stop]][left.repeat(sizes[begun:stop])]
            if (error := solve(np.sort(states), aim)) == np.inf:
                return np.inf
            errors[begun:stop][left] = 0
            errors[begun] = max(errors[begun], error)
        # Run on through heights too small for the above, until a part is not settled.
        done = settle(stop, len(sizes), False, budget // 64)
    # Errors add up along a way down through the parts, which meets each height at most once.
    return float(np.maximum.reduceat(errors, np.flatnonzero(np.diff(heights, prepend=0))).sum())


def _by_part(label: Ints, height: Ints, progress: Progress) -> tuple[Ints, Ints, Ints]:
    """The states with a label by height, label and number; their places; and where parts begin."""
    sizes, heights = np.zeros((2, int(label.max()) + 1), np.int64)
    order, place = np.empty(0, np.uint32), filled(len(label), -1, np.int32)
    for block in blocks(len(label), progress):
        _file_states(label, height, sizes, heights, order, place, *block)
    # Sorting keys with the number in their low bits is several times faster than argsort.
    ranking = np.sort(heights << 32 | np.arange(len(heights))) & 0xFFFFFFFF
    bounds, slots = np.zeros(len(sizes) + 1, np.int64), np.empty_like(sizes)
    np.cumsum(sizes[ranking], out=bounds[1:])
    order, slots[ranking] = np.empty(bounds[-1], np.uint32), bounds[:-1]
    for block in blocks(len(label), progress):
        _file_states(label, height, slots, heights, order, place, *block)
    return order, place, bounds


@kernel
def _file_states(
    label: Array,
    height: Array,
    slots: Array,
    heights: Array,
    order: Array,
    place: Array,
    begin: int,
    end: int,
) -> None:
    """Count each part's states and note its height; or, once `order` has room, file them."""
    for state in range(begin, end):
        part = label[state]
        if part >= 0:
            if len(order):
                order[slots[part]], place[state] = state, slots[part]
            slots[part], heights[part] = slots[part] + 1, height[state]


def restricted(mdp: Mdp, states: Ints, values: Floats) -> Mdp:
    """The MDP of just these states. A step to any other ends it, and adds that state's value."""
    pairs = (states.astype(np.intp)[:, None] * mdp.actions + np.arange(mdp.actions)).ravel()
    counts, outcomes = (mdp.first[pairs + 1] - mdp.first[pairs]), mdp.outcomes_of(pairs)
    place = np.full(mdp.states, -1, np.int32)
    place[states] = np.arange(len(states))
    after, ends, reward = mdp.next_state[outcomes], mdp.ends[outcomes], mdp.reward[outcomes]
    next_state, probability = place[after], mdp.probability[outcomes]
    leaving = (next_state < 0) & ~ends
    reward[leaving] += mdp.gamma * values[after[leaving]]
    kept: slice | Array = slice(None)
    if (ruinous := np.flatnonzero(reward == -np.inf)).size:
        usable = np.ones(len(pairs), bool)
        usable[np.searchsorted(counts.cumsum(), ruinous, side="right")] = False
        kept, counts = usable.repeat(counts), np.where(usable, counts, 0)
    nowhere = np.zeros(len(states), bool)
    return Mdp(
        actions=mdp.actions,
        gamma=mdp.gamma,
        first=np.append(0, counts.cumsum()).astype(np.uint32),
        next_state=next_state.clip(0).astype(np.uint32)[kept],
        probability=probability[kept],
        reward=reward[kept],
        ends=(ends | leaving)[kept],
        standable=~nowhere,
        terminal=nowhere,
        goal=nowhere,
        starts=np.zeros(0, np.uint32),
    )


@inlined_kernel
def _stagger(
    model: tuple[Any, ...],
    states: Array,
    place: Array,
    levels: Array,
    counts: Array,
    spare: Array,
) -> None:
    """Reorder a part's `states` so that a sweep does the same, but none waits for the one before.

    Each stays after the earlier states that it leads to. On a map that gives diagonals.
    """
    first, next_state, probability, reward, ends, actions = model[:6]
    offset, size = place[states[0]], len(states)
    for at in range(size + 1):
        counts[at] = 0
    for at in range(size):
        state, level = states[at], 0
        levels[at] = -1
        start, stop = first[state * actions], first[(state + 1) * actions]
        # Out of their order, the processor would not see these coming.
        for line in (0, 8):
            prefetch(probability, start + line)
            prefetch(reward, start + line)
        prefetch(ends, start)
        for outcome in range(start, stop):
            to = place[next_state[outcome]] - offset
            level = max(level, levels[np.uint32(to if 0 <= to < at else at)] + 1)
        levels[at], spare[at] = level, state
        counts[level + 1] += 1
    for at in range(size):
        counts[at + 1] += counts[at]
    for at in range(size):
        to = counts[levels[at]]
        states[to], place[spare[at]], counts[levels[at]] = spare[at], offset + to, to + 1


def _rounds(*arguments: Any) -> int:
    outcomes, states, parts = (len(arguments[at]) for at in (1, 10, 13))
    return 4 * outcomes + 400 * (states - parts)


@kernel(rounds=_rounds)
def _settle(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    ends: Array,
    actions: int,
    gamma: float,
    floor: Array,
    values: Array,
    aim: float,
    order: Array,
    place: Array,
    bounds: Array,
    errors: Array,
    wary: bool,
    width: int,
    starts: Array,
    bases: Array,
    boosts: Array,
    places: Array,
    weights: Array,
    link_to: Array,
    counts: Array,
    spare: Array,
    tops: Array,
    floors: Array,
    scratch: Array,
    part: int,
    stop: int,
    skipping: bool,
    budget: int,
) -> int:
    """Settle the parts from `part` to `stop`, as far as `budget` goes, and return the next.

    One that will not settle keeps its infinite error, and ends the call unless `skipping`.
    """
    model = (first, next_state, probability, reward, ends, actions, gamma, values)
    packed = (width, starts, bases, boosts, places, weights)
    while budget > 0 and part < stop:
        states, size = order[bounds[part] : bounds[part + 1]], bounds[part + 1] - bounds[part]
        own, error = scratch[:size], np.inf
        if size <= len(scratch):
            tops[0] = tops[1] = -np.inf
            if size > _FEW:
                _stagger(model, states, place, link_to, counts, spare)
            for at in range(size):
                link_to[at], floors[at] = -1, floor[states[at]]
            pack_states(*model, states, place, bounds[part], link_to, *packed, tops, 0, size)
            work = starts[size * width] // 4 + size * width
            horizon, budget = horizon_of(gamma, tops[0], tops[1], tops[1]), budget - 10 * work
            # As if the best way out were across a square of so many states.
            steps = sqrt(size)
            guess = (tops[1] + min(tops[0], 0.0) * steps) / (1 + (1 - gamma) * steps)
            for at in range(size):
                own[at] = guess if guess > -np.inf and size > 1 else 0.0
            if wary and not (tops[0] < 0 and tops[1] > -np.inf):
                error = np.inf
            elif size == 1:
                sweep(*packed, floors, own, 0, size, np.int64(BOOSTED))
                error = 0.0
            elif horizon < np.inf and work < 8 * _LARGEST:
                for _ in range(_MOST_SWEEPS // 2):
                    sweep(*packed, floors, own, 0, size, np.int64(BACKWARD))
                    change = sweep(*packed, floors, own, 0, size, np.int64(BOOSTED))
                    budget -= 2 * work
                    if change * horizon > max(aim, TOLERANCE):
                        continue
                    lowest, largest = np.inf, 0.0
                    for at in range(size):
                        lowest, largest = min(lowest, own[at]), max(largest, abs(own[at]))
                    horizon, noise = horizon_of(gamma, tops[0], tops[1], lowest), noise_of(largest)
                    if change <= max(0.9 * aim / horizon, 4 * noise):
                        error = (change + noise) * horizon
                        break
        if error <= max(aim, TOLERANCE / 1000):
            errors[part] = error
            for at in range(size):
                values[states[at]] = own[at]
        elif not skipping:
            break
        part += 1
    return part
