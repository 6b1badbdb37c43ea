"""Solving the strongly connected parts of an MDP one after another, from the last to the first.

Once a flower is picked or a card drawn there is no way back, so each part needs only the values of
those below it. A small part is settled while it is in the processor's cache, and a state on no
cycle by one backup.
"""

from collections.abc import Callable

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import BLOCK
from gridstudio.mdp.solver.bounds import TOLERANCE, horizon_of, noise_of
from gridstudio.mdp.solver.kernel import kernel
from gridstudio.mdp.solver.packed import pack_states, room_for, sweep

# A part with more states, or one that needs more sweeps, gets the methods of a whole MDP.
_LARGEST, _MOST_SWEEPS = 1500, 400
# Those take a while to set up. After so many heights that needed them, the rest is solved as one.
_MOST_SETUPS = 64

Solve = Callable[[Ints, float], float]
"""Fills in the values of some states to within an aim, and returns a bound on their error."""


def solve_in_parts(
    mdp: Mdp,
    label: Ints,
    height: Ints,
    floor: Floats,
    values: Floats,
    aim: float,
    solve: Solve,
    progress: Progress,
) -> float:
    """Fill in the `values` of the states with a label, and return a bound on their error."""
    order, bounds = _by_part(label, height)
    heights, sizes = height[order[bounds[:-1]]], np.diff(bounds)
    place = np.full(mdp.states, -1, np.int32)
    place[order] = np.arange(len(order), dtype=np.int32)
    # Errors add up along a way down through the parts, which meets each height at most once.
    errors = np.zeros(int(heights[-1]) + 1)
    aim /= max(np.count_nonzero(np.bincount(heights[sizes > 1])), 1)
    largest = int(sizes.max(where=sizes <= _LARGEST, initial=1))
    outcomes = min(largest * int(np.diff(mdp.first[:: mdp.actions]).max()), len(mdp.reward))
    model = (mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, mdp.actions)
    room = (*room_for(largest, mdp.actions, outcomes), np.empty(largest, np.int32))
    work = (*room, np.empty(2), *np.zeros((3, largest)))
    unsolved = np.zeros(len(sizes), bool)
    parts = (order, place, bounds, heights, errors, unsolved)
    task = (*model, float(mdp.gamma), floor, values, aim, *parts, *work)
    done, blocked, setups = 0, False, 0
    while done < len(sizes):
        progress(bounds[done] / len(order))
        done, blocked = _settle(*task, done, blocked, min(4 * len(order), 16 * BLOCK))
        level = heights[done - 1]
        if blocked and (done == len(sizes) or heights[done] > level):
            begun, blocked, setups = int(np.searchsorted(heights, level)), False, setups + 1
            if setups == _MOST_SETUPS:
                unsolved[done:], done = True, len(sizes)
            left = unsolved[begun:done].repeat(sizes[begun:done])
            states = np.sort(order[bounds[begun] : bounds[done]][left])
            errors[level] = max(errors[level], solve(states, aim))
            if errors[level] == np.inf:
                break
    return float(errors.sum())


def _by_part(label: Ints, height: Ints) -> tuple[Ints, Ints]:
    """The states with a label by height, label and number; and where each part begins."""
    states = np.flatnonzero(label >= 0)
    heights = np.zeros(int(label.max()) + 1, np.int64)
    heights[label[states]] = height[states]
    # Sorting keys with the number in their low bits is several times faster than argsort.
    ranking = np.sort(heights << 32 | np.arange(len(heights))).astype(np.uint32)
    rank = np.empty(len(heights), np.int64)
    rank[ranking] = np.arange(len(rank))
    ranks = rank[label[states]]
    order = np.sort(ranks << 32 | states).astype(np.uint32)
    return order, np.append(0, np.bincount(ranks).cumsum())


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


@kernel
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
    heights: Array,
    errors: Array,
    unsolved: Array,
    width: int,
    starts: Array,
    bases: Array,
    places: Array,
    weights: Array,
    link_to: Array,
    tops: Array,
    floors: Array,
    plain: Array,
    own: Array,
    part: int,
    blocked: bool,
    budget: int,
) -> tuple[int, bool]:
    """Settle parts from `part` on, but none above one left `unsolved`.

    Returns the next part, and whether any is left, which `blocked` tells when it resumes.
    """
    model = (first, next_state, probability, reward, ends, actions, gamma, values)
    packed = (width, starts, bases, places, weights)
    while budget > 0 and part < len(heights):
        if blocked and heights[part] > heights[part - 1]:
            break
        states, size = order[bounds[part] : bounds[part + 1]], bounds[part + 1] - bounds[part]
        error = np.inf
        if size <= len(own):
            tops[0] = tops[1] = -np.inf
            for at in range(size):
                link_to[at], floors[at] = -1, floor[states[at]]
            pack_states(*model, states, place, bounds[part], link_to, *packed, tops, 0, size)
            for at in range(size):
                own[at] = tops[1] if tops[1] > -np.inf and size > 1 else 0.0
            horizon = horizon_of(gamma, tops[0], tops[1], own[0])
            if size == 1:
                sweep(*packed, floors, plain, own, 0, size, 1)
                error, budget = 0.0, budget - 1
            elif horizon < np.inf:
                for _ in range(_MOST_SWEEPS // 2):
                    sweep(*packed, floors, plain, own, size - 1, size, -1)
                    change = sweep(*packed, floors, plain, own, 0, size, 1)
                    budget -= 2 * size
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
            errors[heights[part]] = max(errors[heights[part]], error)
            for at in range(size):
                values[states[at]] = own[at]
        else:
            unsolved[part] = blocked = True
        part += 1
    return part, blocked
