"""Sweeps of a policy that go forward and back as Gaussian elimination does, but fill nothing in.

That solves a line of states, or an MDP with no cycle, at once. What is left out elsewhere is made
up for by repeating it, with leaps. (It is the incomplete LU that changes only pivots.)
"""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.mdp.solver.kernel import kernel
from gridstudio.mdp.solver.rows import Rows

# A step back to a state is looked for among so many, at most.
_SEARCHED = 8


class Factors(NamedTuple):
    bounds: Ints  # by state, where its links ahead begin, and those back
    targets: Ints  # by link
    weights: Floats
    terms: Floats  # by state
    changes: Floats


def factors_for(states: int, outcomes: int) -> Factors:
    """Room for the worst case. Pages that are never written cost no memory."""
    bounds, targets = np.zeros((states + 1, 2), np.uint32), np.empty(outcomes, np.uint32)
    return Factors(bounds, targets, np.empty(outcomes), np.empty((states, 4)), np.empty(states))


# A state's terms, each over its pivot: the reward, and the weights of itself and its neighbours.
_REWARD, _OWN, _PREVIOUS, _NEXT = range(4)


@kernel
def factorize(rows: Rows, policy: Array, factors: Factors) -> None:
    bounds, targets, weights, terms, _ = factors
    count, gamma = 0, rows.gamma
    for state in range(len(policy)):
        pair, start = policy[state], count
        outcomes = range(rows.first[pair], rows.first[np.uint32(pair + 1)])
        own, previous, following, echo = 1.0, 0.0, 0.0, 0.0
        for outcome in outcomes:
            step = np.int64(rows.next_state[outcome]) - state
            weight = gamma * rows.probability[outcome]
            if step > 1:
                targets[np.uint32(count)], weights[np.uint32(count)] = state + step, weight
                count += 1
            elif step == 1:
                following += weight
            elif step == 0:
                own -= weight
            elif step == -1:
                previous += weight
                echo += weight * terms[np.uint32(state - 1), _NEXT]
        bounds[state, 1] = count
        for outcome in outcomes:
            before, weight = rows.next_state[outcome], gamma * rows.probability[outcome]
            if np.int64(before) < state - 1:
                targets[np.uint32(count)], weights[np.uint32(count)] = before, weight
                count += 1
                if bounds[before, 1] - bounds[before, 0] <= _SEARCHED:
                    for link in range(bounds[before, 0], bounds[before, 1]):
                        echo += weight * weights[link] if targets[link] == state else 0.0
        bounds[state + 1, 0], scale = count, 1 / (own - echo)
        for link in range(np.uint32(start), np.uint32(count)):
            weights[link] *= scale
        terms[state, _REWARD], terms[state, _OWN] = rows.rewards[pair] * scale, -echo * scale
        terms[state, _PREVIOUS], terms[state, _NEXT] = previous * scale, following * scale


@kernel
def sweep_both_ways(factors: Factors, values: Array) -> tuple[float, float]:
    """Returns the largest change, and the largest size of a value."""
    (bounds, targets, weights, terms, changes), last = factors, len(values) - 1
    # The neighbour's value stays in a register, since each state has to wait for it.
    value, largest, size = 0.0, 0.0, 0.0
    for state in range(last + 1):
        own, following = values[state], values[np.uint32(min(state + 1, last))]
        total = terms[state, _REWARD] + terms[state, _OWN] * own
        total += terms[state, _NEXT] * following
        link = bounds[state, 0]
        while link < bounds[state + 1, 0]:
            total, link = total + weights[link] * values[targets[link]], np.uint32(link + 1)
        value = total + terms[state, _PREVIOUS] * value
        values[state], changes[state] = value, value - own
        largest = abs(value - own) if abs(value - own) > largest else largest
    change = 0.0
    for back in range(last + 1):
        at = np.uint32(last - back)
        own, link = changes[at], bounds[at, 0]
        total = own
        while link < bounds[at, 1]:
            total, link = total + weights[link] * changes[targets[link]], np.uint32(link + 1)
        change = total + terms[at, _NEXT] * change
        changes[at], values[at] = change, values[at] + (change - own)
        size = abs(values[at]) if abs(values[at]) > size else size
    return largest, size
