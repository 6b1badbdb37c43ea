"""Modified policy iteration with span bounds, for a well-mixed, discounted MDP.

There the differences between values settle in a few dozen steps, whatever the discount. If a backup
raises each value by `low` to `high`, the optimum lies `low / (1 - gamma)` to `high / (1 - gamma)`
above the values. An end counts as a state whose value stays 0.
"""

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.bounds import noise_of
from gridstudio.mdp.solver.extrapolation import Extrapolation
from gridstudio.mdp.solver.kernel import inlined_kernel, kernel

_MOST_ROUNDS, _MOST_SWEEPS = 40, 300
# With rows this long, a leap costs little beside a sweep.
_LONG_ROWS = 16


def solve_well_mixed(mdp: Mdp, values: Floats, aim: float, progress: Progress) -> float:
    """Fill in `values`, and return a bound on their error: infinite if they settle slowly."""
    gamma, states, endless = float(mdp.gamma), mdp.states, not mdp.ends.any()
    going_on = mdp.probability if endless else np.where(mdp.ends, 0.0, mdp.probability)
    model = (mdp.first, mdp.next_state, going_on, gamma)
    rewards, gaps = np.empty(states * mdp.actions), np.zeros(states * mdp.actions)
    _expect_rewards(mdp.first, mdp.probability, mdp.reward, rewards)
    # Without an end, the values are kept less a constant, which would only cost digits.
    now, then, checked = np.zeros((3, states))
    policy, q = np.full(states, -1, np.int32), np.empty(mdp.actions)
    leaping = not endless or len(going_on) > _LONG_ROWS * len(rewards)
    sweeps, drift = 0, np.inf

    def span(low: float, high: float) -> tuple[float, float]:
        return (low, high) if endless else (min(low, 0.0), max(high, 0.0))

    for turn in range(_MOST_ROUNDS):
        progress(None)
        choosing = (rewards, gaps, q, policy, drift, turn == 0)
        *rises, switched = _improve(*model, now, then, *choosing)
        (low, high), noise = span(*rises), noise_of(float(np.abs(then).max()))
        enough = max(aim * (1 - gamma), 4 * noise)
        if high - low <= enough:
            values[:] = then + (gamma * (low + high) / 2 / (1 - gamma) if endless else 0)
            return ((high - low) / (2 if endless else 1) + noise) / (1 - gamma)
        # While actions still change, their values need only be rough.
        changing = min(switched / states, 0.3) if mdp.actions > 1 else 0
        goal = max((high - low) * changing**2, enough / 2)
        checked[:], now[:] = now, then
        extrapolation = Extrapolation(now) if leaping else None
        while high - low > goal:
            if (sweeps := sweeps + 2) > _MOST_SWEEPS:
                return np.inf
            progress(None)
            _follow(*model, now, then, rewards, policy, endless)
            low, high = span(*_follow(*model, then, now, rewards, policy, endless))
            if extrapolation:
                extrapolation.leap()
            goal = max(goal, 2 * noise_of(abs(now[0])))
        moved = now - checked
        low, high = span(moved.min(), moved.max())
        drift = gamma * (high - low) + 2 * noise
    return np.inf


@kernel
def _expect_rewards(first: Array, probability: Array, reward: Array, rewards: Array) -> None:
    for pair in range(len(rewards)):
        mean = 0.0 if first[pair + 1] > first[pair] else -np.inf
        for outcome in range(first[pair], first[pair + 1]):
            mean += probability[outcome] * reward[outcome]
        rewards[pair] = mean


@inlined_kernel
def _expect(first: Array, next_state: Array, probability: Array, values: Array, pair: int) -> float:
    at, end = np.int64(first[pair]), np.int64(first[pair + 1])
    a, b, c, d = 0.0, 0.0, 0.0, 0.0
    # Four sums at once, since each addition would wait for the last.
    while at + 4 <= end:
        a += probability[np.uint64(at)] * values[next_state[np.uint64(at)]]
        b += probability[np.uint64(at + 1)] * values[next_state[np.uint64(at + 1)]]
        c += probability[np.uint64(at + 2)] * values[next_state[np.uint64(at + 2)]]
        d += probability[np.uint64(at + 3)] * values[next_state[np.uint64(at + 3)]]
        at += 4
    while at < end:
        a += probability[np.uint64(at)] * values[next_state[np.uint64(at)]]
        at += 1
    return (a + b) + (c + d)


@kernel
def _improve(
    first: Array,
    next_state: Array,
    probability: Array,
    gamma: float,
    now: Array,
    then: Array,
    rewards: Array,
    gaps: Array,
    q: Array,
    policy: Array,
    drift: float,
    from_zero: bool,
) -> tuple[float, float, int]:
    """Back up every state into `then`. Returns the least and most rise, and the actions changed.

    `gaps` bounds how far each action is behind. None has caught up by more than `drift`.
    """
    low, high, switched = np.inf, -np.inf, 0
    for state in range(len(now)):
        best, choice = -np.inf, np.uint32(0)
        for action in range(len(q)):
            pair = np.uint32(state * len(q) + action)
            worth = rewards[pair]
            if gaps[pair] > drift:
                worth = -np.inf
            elif not from_zero:
                worth += gamma * _expect(first, next_state, probability, now, pair)
            q[action], choice = worth, pair if worth > best else choice
            best = worth if worth > best else best
        for action in range(len(q)):
            pair = np.uint32(state * len(q) + action)
            gaps[pair] = gaps[pair] - drift if gaps[pair] > drift else best - q[action]
        switched += 1 if policy[state] != choice else 0
        then[state], policy[state], rise = best, choice, best - now[state]
        low, high = rise if rise < low else low, rise if rise > high else high
    return low, high, switched


@kernel
def _follow(
    first: Array,
    next_state: Array,
    probability: Array,
    gamma: float,
    now: Array,
    then: Array,
    rewards: Array,
    policy: Array,
    endless: bool,
) -> tuple[float, float]:
    """Back up every state by its pair in `policy`. Returns the least and most rise."""
    low, high, offset = np.inf, -np.inf, gamma * now[0] if endless else 0.0
    for state in range(len(now)):
        pair = np.uint32(policy[state])
        later = gamma * _expect(first, next_state, probability, now, pair)
        then[state] = (rewards[pair] - offset) + later
        rise = then[state] - now[state]
        low, high = rise if rise < low else low, rise if rise > high else high
    return low, high
