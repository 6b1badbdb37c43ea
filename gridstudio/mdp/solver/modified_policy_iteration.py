"""Modified policy iteration, for a discounted MDP whose best actions are found in a few rounds.

If a backup raises each value by `low` to `high`, the optimum lies `low / (1 - gamma)` to
`high / (1 - gamma)` above the values. Where an MDP is well mixed and never ends, that span closes
in a few dozen steps, whatever the discount. Any other is backed up in place, backward and forward
in turn, which carries a better action farther; its error goes by the largest change.
"""

from math import sqrt

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.progress import Progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import TwoCores
from gridstudio.mdp.solver.bounds import noise_of
from gridstudio.mdp.solver.kernel import kernel
from gridstudio.mdp.solver.policy_sweeps import EliminatingSweeps, PlainSweeps
from gridstudio.mdp.solver.rows import Rows, expect, expect_each, rows_of

_MOST_ROUNDS = 40

Backup = tuple[float, float, float, int]
"""The least and the most rise, the largest size of a value, and the number of actions changed."""


def solve_in_rounds(mdp: Mdp, values: Floats, aim: float, mixed: bool, progress: Progress) -> float:
    """Fill in `values`, and return a bound on their error.

    It is infinite if the actions or a well-mixed MDP's values settle slowly. Else it exceeds `aim`
    only where a policy's values call for solving its equations outright.
    """
    with TwoCores() as cores:
        return _Iteration(mdp, mixed, cores, progress).solve(values, aim)


class _Iteration:
    def __init__(self, mdp: Mdp, mixed: bool, cores: TwoCores, progress: Progress) -> None:
        self._mdp, self._cores, self._progress = mdp, cores, progress
        rows, self._distinct = rows_of(mdp, cores)
        self._rows, self._by_span, states = rows, mixed and not mdp.has_ends, mdp.states
        self._policy = np.arange(0, len(rows.rewards), mdp.actions, dtype=np.uint32)
        self._sweeps = (
            PlainSweeps(rows, self._policy, not mdp.has_ends, progress)
            if mixed
            else EliminatingSweeps(rows, self._policy, progress)
        )
        self._now, self._later = np.zeros(states), np.zeros(len(rows.original))
        self._then = np.empty(states) if self._by_span else self._now
        # No action but a state's own is worth more than its ceiling plus `risen`.
        self._ceilings, self._risen = np.empty(states), 0.0

    def solve(self, values: Floats, aim: float) -> float:
        then, gamma, least, spent = self._then, self._rows.gamma, np.inf, False
        for turn in range(_MOST_ROUNDS):
            self._progress(None)
            low, high, size, switched = self._back_up(turn)
            span, noise = high - low if self._by_span else max(high, -low), noise_of(size)
            enough = max(aim * (1 - gamma) * (1.8 if self._by_span else 0.9), 4 * noise)
            if span <= enough or least / 2 < span <= 16 * noise or spent:
                if self._by_span:
                    then, span = then + gamma * (low + high) / 2 / (1 - gamma), span / 2
                values[:] = then
                return (span + noise) / (1 - gamma)
            least = min(least, span)
            enough = max(span * self._roughness(switched), 0.7 * enough)
            spent = not self._evaluate(enough, high, noise)
            if spent and isinstance(self._sweeps, PlainSweeps):
                break
        return np.inf

    def _back_up(self, turn: int) -> Backup:
        rows, later, distinct, now = self._rows, self._later, self._distinct, self._now
        outcomes = len(rows.next_state)
        if len(distinct) and turn:
            read = outcomes * len(distinct) // len(later)
            self._cores.halves(read, len(distinct), expect_each, rows, now, distinct, later)
        task = (rows, later, self._policy, self._ceilings, self._risen, now, self._then)
        if not self._by_span or len(later):
            return _improve(*task, not self._by_span, turn, 0, len(now))
        one, *others = self._cores.halves(outcomes, len(now), _improve, *task, False, turn)
        for low, high, size, switched in others:
            one = min(one[0], low), max(one[1], high), max(one[2], size), one[3] + switched
        return one

    def _roughness(self, switched: int) -> float:
        """The share of a backup's span that a policy's values may keep, while actions change."""
        actions = self._mdp.actions
        if actions == 1:
            return 0.0
        # The dearer a backup is beside a sweep, the more sweeps it is worth.
        return min(sqrt(switched / len(self._now)), 0.3) * 2 / actions

    def _evaluate(self, enough: float, high: float, noise: float) -> bool:
        """Follow the policy from the last backup, whose most rise was `high`."""
        now, before, gain = self._now, self._now.copy(), 0.0
        if self._by_span:
            # The values are kept less a constant, which would only cost digits.
            gain = float(np.add.reduce(self._then - now)) / len(now)
            np.subtract(self._then, gain, out=now)
        settled = self._sweeps.follow(now, enough, gain)
        if not len(self._later):
            most = float(np.maximum.reduce(np.subtract(now, before, out=before)))
            most = most if self._by_span else max(most, 0.0) + max(high, 0.0)
            self._risen += self._rows.gamma * most + 2 * noise
        return settled


@kernel
def _improve(
    rows: Rows,
    later: Array,
    policy: Array,
    ceilings: Array,
    risen: float,
    now: Array,
    then: Array,
    in_place: bool,
    turn: int,
    begin: int,
    end: int,
) -> Backup:
    """Back up each state into `then`. If rows repeat, `later` has their expected next values."""
    first, rewards, gamma = rows.first, rows.rewards, rows.gamma
    actions, reads = len(rewards) // len(policy), not len(later) and (in_place or turn > 0)
    low, high, size, switched = np.inf, -np.inf, 0.0, 0
    origin, step = (end - 1, -1) if in_place and turn % 2 == 0 else (begin, 1)
    for done in range(end - begin):
        state = np.uint32(origin + done * step)
        own, choice, best, held = now[state], policy[state], -np.inf, -np.inf
        if reads and turn:
            best = held = rewards[choice] + gamma * expect(rows, now, choice)
        elif turn:
            held = rewards[choice] + gamma * later[rows.original[choice]]
        lift = high if in_place and high > 0 else 0.0
        if best == -np.inf or ceilings[state] + (risen + lift) > held:
            pair, stop = np.uint32(state * actions), first[np.uint32((state + 1) * actions)]
            best = second = -np.inf
            while first[pair] < stop:
                worth = rewards[pair]
                if reads:
                    worth += gamma * expect(rows, now, pair)
                elif turn:
                    worth += gamma * later[rows.original[pair]]
                lesser, choice = worth if worth < best else best, pair if worth > best else choice
                second, best = lesser if lesser > second else second, max(best, worth)
                pair = np.uint32(pair + 1)
            ceilings[state], policy[state] = second - risen, choice
            gains = best > held + 64 * noise_of(abs(best))
            switched += 1 if gains else 0
            if in_place and gains and best > own:
                # Solving for the chance of staying put carries the gain on to more states.
                stays = 0.0
                for outcome in range(first[choice], first[np.uint32(choice + 1)]):
                    stays += rows.probability[outcome] if rows.next_state[outcome] == state else 0.0
                if stays:
                    best = own + (best - own) / (1 - gamma * stays)
        then[state], rise, size = best, best - own, abs(best) if abs(best) > size else size
        low, high = rise if rise < low else low, rise if rise > high else high
    return low, high, size, switched
