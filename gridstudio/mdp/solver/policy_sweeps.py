"""Two ways to bring values nearer to those of a policy, which gives each state a pair.

Neither vouches for its result: the backup that follows does.
"""

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.core.progress import Progress
from gridstudio.mdp.solver.bounds import noise_of
from gridstudio.mdp.solver.extrapolation import history_for, leap
from gridstudio.mdp.solver.kernel import inlined_kernel, kernel
from gridstudio.mdp.solver.rows import LONG_ROW, Rows, expect

# Past so many in all, another method is the quicker way.
_MOST_SWEEPS, _MOST_DOUBLE_SWEEPS = 300, 800
# A step back to a state is looked for among so many, at most.
_SEARCHED = 8


def _sweeps_at_once(outcomes: int) -> int:
    """How many sweeps one call makes, so that it is soon over even in the interpreter."""
    return min(1 + (1 << 22) // outcomes, 12)


class PlainSweeps:
    """Backs up the states in turn, which suits a well-mixed MDP.

    If it is `endless`, the values are kept less a constant, which would only cost digits and time.
    Each backup then gives up a `gain`, which grows whenever the mean value does.
    """

    def __init__(self, rows: Rows, policy: Ints, endless: bool, progress: Progress) -> None:
        self._rows, self._policy, self._endless, self._progress = rows, policy, endless, progress
        states = len(policy)
        self._outcomes = len(rows.next_state) * states // len(rows.rewards) + states
        self._history, self._left = history_for(states), _MOST_SWEEPS
        self._later = np.empty(len(rows.original))
        self._found = np.zeros(len(rows.original), np.uint16)

    def follow(self, values: Floats, enough: float, gain: float) -> bool:
        """Sweep until a sweep changes little `enough`; False if sweeps run out."""
        # With long rows a leap costs little beside a sweep. Else it waits until sweeps are slow.
        slow = 0.0 if self._outcomes > LONG_ROW * len(values) or not self._endless else 0.7
        pull = self._rows.gamma / len(values) if self._endless else 0.0
        task = (self._rows, self._policy, self._later, self._found, values, *self._history)
        change, leaps = np.inf, -1
        while self._left > 0 and change:
            self._progress(None)
            until = max(self._left - _sweeps_at_once(self._outcomes), 0)
            self._left, change, leaps, gain = _sweep_plainly(
                *task, enough, slow, pull, until, self._left, change, leaps, gain
            )
        return not change


@kernel(rounds=lambda rows, policy, *_: 4 * len(rows.next_state) * len(policy) // len(rows.rewards))
def _sweep_plainly(
    rows: Rows,
    policy: Array,
    later: Array,
    found: Array,
    values: Array,
    vectors: Array,
    numbers: Array,
    enough: float,
    slow: float,
    pull: float,
    until: int,
    left: int,
    change: float,
    leaps: int,
    gain: float,
) -> tuple[int, float, int, float]:
    """Sweep while more than `until` are `left`. Returns the last four, with no `change` if done.

    A row that repeats keeps its expected next value in `later`, and the sweep for it in `found`.
    """
    gamma, states = rows.gamma, len(values)
    stretch = 1 + (states >> 4)
    while left > until:
        largest, size = 0.0, abs(gain)
        for begin in range(0, states, stretch):
            risen = 0.0
            for state in range(np.uint32(begin), np.uint32(min(begin + stretch, states))):
                pair = policy[state]
                row = rows.original[pair] if len(later) else pair
                if len(later) and found[row] == left:
                    ahead = later[row]
                else:
                    ahead = gamma * expect(rows, values, row) - gain
                    if len(later):
                        later[row], found[row] = ahead, left
                value = rows.rewards[pair] + ahead
                rise, values[state] = value - values[state], value
                risen, largest = risen + rise, abs(rise) if abs(rise) > largest else largest
            gain, size = gain + pull * risen, max(size, abs(values[begin]))
        left -= 1
        if largest <= max(enough, 2 * noise_of(size)):
            return left, 0.0, leaps, gain
        if leaps >= 0 or largest > slow * change or slow == 0:
            before = _total(values)
            leaps = leap(values, vectors, numbers, leaps)
            gain += pull * (_total(values) - before)
        change = largest
    return left, change, leaps, gain


@inlined_kernel
def _total(values: Array) -> float:
    total = 0.0
    for value in values:
        total += value
    return total


class EliminatingSweeps:
    """Sweeps forward and back as Gaussian elimination does, but lets nothing fill in.

    That solves a line of states, or an MDP with no cycle, at once. What is left out elsewhere is
    made up for by repeating it, with leaps. (It is the incomplete LU that changes only pivots.)
    """

    def __init__(self, rows: Rows, policy: Ints, progress: Progress) -> None:
        self._rows, self._policy, self._progress = rows, policy, progress
        states, outcomes = len(policy), len(rows.next_state)
        self._outcomes = outcomes * states // len(rows.rewards) + 8 * states
        # Room for the worst case. Pages that are never written cost no memory.
        links = (np.empty(outcomes, np.uint32), np.empty(outcomes))
        self._factors = (np.zeros((states + 1, 2), np.uint32), *links, np.empty((states, 4)))
        self._changes, self._history = np.empty(states), history_for(states)
        self._left = _MOST_DOUBLE_SWEEPS

    def follow(self, values: Floats, enough: float, gain: float) -> bool:
        """Sweep until a sweep changes little `enough`; False if sweeps run out. `gain` is 0."""
        _factorize(self._rows, self._policy, *self._factors)
        task, leaps = (*self._factors, self._changes, values, *self._history, enough), -1
        while self._left > 0:
            self._progress(None)
            most = min(_sweeps_at_once(self._outcomes), self._left)
            done, settled, leaps = _sweep_both_ways(*task, leaps, most)
            self._left -= done
            if settled:
                return True
        return False


# A state's terms, each over its pivot: the reward, and the weights of itself and its neighbours.
_REWARD, _OWN, _PREVIOUS, _NEXT = range(4)


@kernel
def _factorize(
    rows: Rows,
    policy: Array,
    bounds: Array,
    targets: Array,
    weights: Array,
    terms: Array,
) -> None:
    """Fill in each state's terms and links. Its `bounds` begin its links ahead, and those back."""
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


@kernel(rounds=lambda bounds, *_: 4 * (len(bounds) + int(bounds[-1, 0])))
def _sweep_both_ways(
    bounds: Array,
    targets: Array,
    weights: Array,
    terms: Array,
    changes: Array,
    values: Array,
    vectors: Array,
    numbers: Array,
    enough: float,
    leaps: int,
    most: int,
) -> tuple[int, bool, int]:
    """Sweep at `most` so often. Returns how often, whether that was `enough`, and the `leaps`."""
    last = len(values) - 1
    for done in range(1, most + 1):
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
        if largest <= max(enough, 2 * noise_of(size)):
            return done, True, leaps
        leaps = leap(values, vectors, numbers, leaps)
    return most, False, leaps
