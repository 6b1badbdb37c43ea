"""What a run's greedy policy is worth from the start, and whether it is optimal."""

import math
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.kernel import kernel
from gridstudio.core.progress import Progress, no_progress
from gridstudio.engine.parts.choosing import TIED_WITHIN
from gridstudio.mdp.exact import Exact, evaluate, mean_steps
from gridstudio.mdp.policies import share_evenly, uniform
from gridstudio.runs.compiled_world import CompiledWorld

_PRECISION = 1e-6  # of the exact values
_FIRST_STEPS = 300
_MOST_KEPT_BYTES = 2**23


class _Way(NamedTuple):
    """All that a greedy policy may do from a start."""

    pairs: Ints
    can_end: bool


def action_gaps(optimum: Exact) -> Floats:
    """Return V*(s) - Q*(s, a), as (states, actions). NaN where either has no finite value."""
    return np.where(optimum.best, 0, optimum.values[:, None] - optimum.q)


class GreedyJudge:
    """Judges the greedy policies of one world. Threads may share it.

    `scores` are a learner's `route_scores`. Tied actions share the policy evenly.
    """

    def __init__(self, compiled: CompiledWorld, progress: Progress = no_progress) -> None:
        self._mdp, self.optimum = compiled.mdp, compiled.optimum(progress)
        self._compiled = compiled
        self._values: dict[tuple[bytes, int], float] = {}
        self._kept_bytes = 0

    @cached_property
    def lead(self) -> float:
        """How much more the best policy is worth than a random one; infinite if that is unknown."""
        best, chance = self.optimum.start_value, evaluate(self._mdp, uniform(self._mdp)).start_value
        return math.inf if best is None or chance is None else best - chance

    @property
    def indifferent(self) -> bool:
        """Whether the discount hides all that matters from the start."""
        return self._mdp.gamma < 1 and self.lead < _PRECISION

    def value(self, scores: Floats, cap: int, progress: Progress) -> float:
        """Return the start's value.

        Undiscounted, a policy that wanders has none, or a vast one. So if its episodes outlast
        `cap` steps on average, they are cut at random, to last no longer than that on average.
        """
        way = self._follow(scores, self._mdp.allowed)
        assert way
        return self._value(way, cap if self._mdp.gamma == 1 else 0, progress)

    def is_optimal(self, scores: Floats, within: float, progress: Progress) -> bool:
        best = self.optimum.start_value
        way = self._follow(scores, self._mdp.allowed if within else self.optimum.best)
        # Far from the goal, going round in circles may be as good to within rounding.
        if best is None or way is None or (self._best_can_end and not way.can_end):
            return False
        if not within and self._mdp.gamma < 1:
            return True
        # A discount can bring every policy's value near the best, so the lead counts too.
        allowed = within * min(abs(best), self.lead) if within else _PRECISION
        allowed += 1e-12 * abs(best)
        if within and self._soon_loses(way, allowed):
            return False
        return best - self._value(way, 0, progress) <= allowed

    def _soon_loses(self, way: _Way, allowed: float) -> bool:
        """Whether its first steps already lose too much, which spares an exact evaluation."""
        mdp = self._mdp
        chances = np.zeros(mdp.states)
        even = mdp.start_probabilities is None
        chances[mdp.starts] = 1 / len(mdp.starts) if even else mdp.start_probabilities
        model = mdp.first, mdp.next_state, mdp.probability, mdp.ends, float(mdp.gamma)
        states = way.pairs // mdp.actions
        shares = 1 / np.bincount(states)[states]
        gaps = self._gaps[way.pairs]
        return _loses(*model, way.pairs, states, shares, gaps, chances, allowed + _PRECISION)

    @cached_property
    def _gaps(self) -> Floats:
        gaps: Floats = np.nan_to_num(action_gaps(self.optimum), nan=np.inf).reshape(-1)
        return gaps

    @cached_property
    def _best_policy(self) -> Floats:
        return self._compiled.policy("optimal")

    @cached_property
    def _best_can_end(self) -> bool:
        way = self._follow(self._best_policy, self._mdp.allowed)
        return bool(way and way.can_end)

    def _follow(self, scores: Floats, permitted: Mask) -> _Way | None:
        """Return the way, or None as soon as it takes an action that is not permitted."""
        mdp, by_action = self._mdp, scores.ndim == 2
        pairs = np.empty(mdp.states * mdp.actions, np.int64)
        count, can_end = _greedy_pairs(
            *(mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, float(mdp.gamma)),
            *(mdp.starts, np.ascontiguousarray(scores, float).reshape(-1), by_action),
            *(permitted, pairs),
        )
        return _Way(pairs[:count], bool(can_end)) if count >= 0 else None

    def _value(self, way: _Way, cap: int, progress: Progress) -> float:
        key = way.pairs.tobytes(), cap
        if (value := self._values.get(key)) is not None:
            return value
        mdp = self._mdp
        taken = np.zeros(mdp.allowed.shape, bool)
        taken.flat[way.pairs] = True
        # What it does off its way changes nothing, and the best policy is quick to evaluate.
        on_the_way = taken.any(axis=1, keepdims=True)
        policy = np.where(on_the_way, share_evenly(mdp, taken), self._best_policy)
        if cap and not (way.can_end and self._mean_steps(policy, progress) <= cap):
            mdp = replace(mdp, gamma=1 - 1 / cap)
        value = evaluate(mdp, policy, progress).start_value
        value = math.nan if value is None else value
        self._kept_bytes += len(key[0])
        if self._kept_bytes > _MOST_KEPT_BYTES:
            self._values, self._kept_bytes = {}, 0
        self._values[key] = value
        return value

    def _mean_steps(self, policy: Floats, progress: Progress) -> float:
        steps = mean_steps(self._mdp, policy, progress)
        return math.inf if steps is None else steps


@kernel(rounds=lambda *arguments: _FIRST_STEPS * len(arguments[5]))
def _loses(
    first: Array,
    next_state: Array,
    probability: Array,
    ends: Array,
    gamma: float,
    pairs: Array,
    states: Array,
    shares: Array,
    gaps: Array,
    chances: Array,
    allowed: float,
) -> bool:
    """Whether the expected discounted gaps of a policy's first steps exceed `allowed`.

    All its gaps together are what it loses. `chances` are the first state's, and are overwritten.
    """
    loss, flows = 0.0, np.empty(len(pairs))
    for _ in range(_FIRST_STEPS):
        for place in range(len(pairs)):
            flows[place] = chances[states[place]] * shares[place]
        for place in range(len(pairs)):
            chances[states[place]] = 0.0
        for place in range(len(pairs)):
            if flows[place] > 0:
                loss += flows[place] * gaps[place]
                for outcome in range(first[pairs[place]], first[pairs[place] + 1]):
                    if not ends[outcome]:
                        chances[next_state[outcome]] += gamma * flows[place] * probability[outcome]
        if loss > allowed:
            return True
    return False


@kernel
def _greedy_pairs(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    ends: Array,
    gamma: float,
    starts: Array,
    scores: Array,
    by_action: bool,
    permitted: Array,
    pairs: Array,
) -> tuple[int, bool]:
    """List the greedy pairs that can follow from a start.

    Returns their number, or -1 at one that is not permitted; and whether any may end the episode.
    """
    states, actions = permitted.shape
    seen, queue, row = np.zeros(states, np.bool_), np.empty(states, np.int64), np.empty(actions)
    queued, done, count, can_end = len(starts), 0, 0, False
    for place in range(queued):
        queue[place], seen[starts[place]] = starts[place], True
    while done < queued:
        state, top = queue[done], -np.inf
        done += 1
        for action in range(actions):
            pair = state * actions + action
            score = scores[pair] if by_action else 0.0
            if not by_action:
                for outcome in range(first[pair], first[pair + 1]):
                    later = 0.0 if ends[outcome] else scores[next_state[outcome]]
                    score += probability[outcome] * (reward[outcome] + gamma * later)
            exists = first[pair] < first[pair + 1]
            row[action] = score if exists and not np.isnan(score) else -np.inf
            top = max(top, row[action])
        enough = top if by_action else top - TIED_WITHIN * abs(top)
        for action in range(actions):
            pair = state * actions + action
            if first[pair] == first[pair + 1] or row[action] < enough:
                continue
            if not permitted[state, action]:
                return -1, False
            pairs[count] = pair
            count += 1
            for outcome in range(first[pair], first[pair + 1]):
                if ends[outcome]:
                    can_end = True
                elif not seen[next_state[outcome]]:
                    queue[queued], seen[next_state[outcome]] = next_state[outcome], True
                    queued += 1
    return count, can_end
