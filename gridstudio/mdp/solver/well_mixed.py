"""Modified policy iteration with span bounds, for a well-mixed, discounted MDP.

There the differences between values settle in a few dozen steps, whatever the discount. If a backup
raises each value by `low` to `high`, the optimum lies `low / (1 - gamma)` to `high / (1 - gamma)`
above the values. An end counts as a state whose value stays 0.
"""

from collections.abc import Sequence

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import TwoCores
from gridstudio.mdp.solver.bounds import noise_of
from gridstudio.mdp.solver.extrapolation import Extrapolation
from gridstudio.mdp.solver.kernel import LANES, Index, inlined_kernel, kernel, lanes, sum_of_lanes

_MOST_ROUNDS, _MOST_SWEEPS = 40, 300
# With rows this long, a leap costs little beside a sweep, and runs are worth looking for.
_LONG_ROWS = 16


def solve_well_mixed(mdp: Mdp, values: Floats, aim: float, progress: Progress) -> float:
    """Fill in `values`, and return a bound on their error: infinite if they settle slowly."""
    with TwoCores() as cores:
        return _Iteration(mdp, cores, progress).solve(values, aim)


class _Iteration:
    def __init__(self, mdp: Mdp, cores: TwoCores, progress: Progress) -> None:
        self._mdp, self._cores, self._progress = mdp, cores, progress
        self._endless = not mdp.ends.any()
        going_on = mdp.probability if self._endless else np.where(mdp.ends, 0.0, mdp.probability)
        rewards, outcomes = np.empty(mdp.states * mdp.actions), len(going_on)
        runs = np.zeros(len(rewards), bool)
        rows = (mdp.first, mdp.next_state, mdp.probability, mdp.reward)
        cores.halves(outcomes, len(rewards), _survey, *rows, rewards, runs)
        self._rewards, policy = rewards, np.full(mdp.states, -1, np.int32)
        self._model = (mdp.first, mdp.next_state, going_on, runs, float(mdp.gamma), rewards, policy)
        # Without an end, the values are kept less a constant, which would only cost digits.
        self._now, self._then = np.zeros((2, mdp.states))
        self._sweeps_left = _MOST_SWEEPS

    def solve(self, values: Floats, aim: float) -> float:
        mdp, now, then, endless = self._mdp, self._now, self._then, self._endless
        ceilings, risen = self._rewards.copy(), 0.0
        for turn in range(_MOST_ROUNDS):
            self._progress(None)
            task = (*self._model, now, then, mdp.actions, ceilings, risen, turn == 0)
            halves = self._cores.halves(len(mdp.reward), mdp.states, _improve, *task)
            (low, high), noise = self._span(halves), noise_of(float(np.abs(then).max()))
            enough = max(aim * (1 - mdp.gamma), 4 * noise)
            if high - low <= enough:
                shift = mdp.gamma * (low + high) / 2 / (1 - mdp.gamma) if endless else 0.0
                values[:] = then + shift
                return ((high - low) / (2 if endless else 1) + noise) / (1 - mdp.gamma)
            # While actions still change, their values need only be rough.
            changing = sum(half[2] for half in halves) / mdp.states if mdp.actions > 1 else 0.0
            share = min(max(changing, 0.05), 0.2) if changing > 0.002 else 0.0
            checked, now[:] = now.copy(), then
            if not self._evaluate(max((high - low) * share, enough)):
                break
            most = float((now - checked).max())
            risen += mdp.gamma * (most if endless else max(most, 0.0)) + 2 * noise
        return np.inf

    def _evaluate(self, enough: float) -> bool:
        """Follow the policy until the span of a sweep is small `enough`, or sweeps run out."""
        mdp, now, then = self._mdp, self._now, self._then
        outcomes = len(mdp.reward) // mdp.actions
        leaps = not self._endless or outcomes > _LONG_ROWS * mdp.states
        extrapolation, span = Extrapolation(now) if leaps else None, np.inf
        while self._sweeps_left > 0:
            self._progress(None)
            for source, target in ((now, then), (then, now)):
                offset = mdp.gamma * source[0] if self._endless else 0.0
                task = (*self._model, source, target, offset)
                halves = self._cores.halves(outcomes, mdp.states, _follow, *task)
            self._sweeps_left -= 2
            low, high = self._span(halves)
            if high - low <= max(enough, 4 * noise_of(abs(now[0]))):
                return True
            if extrapolation:
                extrapolation.leap()
            elif high - low > span / 2:
                extrapolation = Extrapolation(now)
            span = high - low
        return False

    def _span(self, halves: Sequence[Sequence[float]]) -> tuple[float, float]:
        """The least and the most rise, from those of each half."""
        low, high = min(halves[0][0], halves[-1][0]), max(halves[0][1], halves[-1][1])
        return (low, high) if self._endless else (min(low, 0.0), max(high, 0.0))


@kernel
def _survey(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    rewards: Array,
    runs: Array,
    begin: int,
    end: int,
) -> None:
    """Note each pair's expected reward, and whether its next states are one run of numbers."""
    for pair in range(np.uint32(begin), np.uint32(end)):
        start, stop = first[pair], first[np.uint32(pair + 1)]
        rewards[pair] = _dot(probability, start, stop, reward, start) if stop > start else -np.inf
        if stop - start > _LONG_ROWS:
            lead, strays = np.int64(next_state[start]) - np.int64(start), np.int64(0)
            for outcome in range(start, stop):
                strays |= np.int64(next_state[outcome]) - np.int64(outcome) - lead
            runs[pair] = strays == 0


@inlined_kernel
def _dot(one: Array, start: Index, stop: Index, other: Array, other_start: int) -> float:
    at, shift, total = np.int64(start), np.int64(other_start) - np.int64(start), 0.0
    if at + 2 * LANES <= stop:
        # Two sums of four at once, since each addition would wait for the last.
        a = b = lanes(one, at) * 0.0
        while at + 2 * LANES <= stop:
            a = a + lanes(one, at) * lanes(other, at + shift)
            b = b + lanes(one, at + LANES) * lanes(other, at + shift + LANES)
            at += 2 * LANES
        total = sum_of_lanes(a + b)
    while at < stop:
        total, at = total + one[np.uint64(at)] * other[np.uint64(at + shift)], at + 1
    return total


@inlined_kernel
def _expect(
    first: Array, next_state: Array, probability: Array, runs: Array, values: Array, pair: Index
) -> float:
    """The expected value of a pair's next state."""
    at, end = np.int64(first[pair]), np.int64(first[pair + 1])
    if end - at > _LONG_ROWS and runs[pair]:
        return _dot(probability, at, end, values, next_state[np.uint64(at)])
    a, b = 0.0, 0.0
    while at + 2 <= end:
        a += probability[np.uint64(at)] * values[next_state[np.uint64(at)]]
        b += probability[np.uint64(at + 1)] * values[next_state[np.uint64(at + 1)]]
        at += 2
    if at < end:
        a += probability[np.uint64(at)] * values[next_state[np.uint64(at)]]
    return a + b


@kernel
def _improve(
    first: Array,
    next_state: Array,
    probability: Array,
    runs: Array,
    gamma: float,
    rewards: Array,
    policy: Array,
    now: Array,
    then: Array,
    actions: int,
    ceilings: Array,
    risen: float,
    from_zero: bool,
    begin: int,
    end: int,
) -> tuple[float, float, int]:
    """Back up each state into `then`. Returns the least and most rise, and the actions changed.

    An action is worth at most its ceiling plus `risen`, which rules most out without a backup.
    """
    low, high, switched = np.inf, -np.inf, 0
    for state in range(np.uint32(begin), np.uint32(end)):
        best, choice = -np.inf, np.uint32(max(policy[state], state * actions))
        if not from_zero:
            best = rewards[choice] + gamma * _expect(
                first, next_state, probability, runs, now, choice
            )
            ceilings[choice] = best - risen
        pair, last, current = np.uint32(state * actions), np.uint32((state + 1) * actions), choice
        while pair < last:
            if ceilings[pair] + risen > best and (from_zero or pair != current):
                worth = rewards[pair]
                if not from_zero:
                    worth += gamma * _expect(first, next_state, probability, runs, now, pair)
                    ceilings[pair] = worth - risen
                choice, best = pair if worth > best else choice, worth if worth > best else best
            pair = np.uint32(pair + 1)
        switched += 1 if policy[state] != choice else 0
        then[state], policy[state], rise = best, choice, best - now[state]
        low, high = rise if rise < low else low, rise if rise > high else high
    return low, high, switched


@kernel
def _follow(
    first: Array,
    next_state: Array,
    probability: Array,
    runs: Array,
    gamma: float,
    rewards: Array,
    policy: Array,
    now: Array,
    then: Array,
    offset: float,
    begin: int,
    end: int,
) -> tuple[float, float]:
    """Back up each state by its pair in `policy`. Returns the least and the most rise."""
    low, high = np.inf, -np.inf
    for state in range(np.uint32(begin), np.uint32(end)):
        pair = np.uint32(policy[state])
        later = gamma * _expect(first, next_state, probability, runs, now, pair)
        then[state] = (rewards[pair] - offset) + later
        rise = then[state] - now[state]
        low, high = rise if rise < low else low, rise if rise > high else high
    return low, high
