"""How well a learner has learned, held against the exact answer."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.progress import Progress
from gridstudio.engine.algorithm import Algorithm
from gridstudio.mdp.exact import Exact, evaluate, mean_steps
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import share_evenly, uniform
from gridstudio.mdp.reach import steps_under
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.decisions import Decisions
from gridstudio.runs.given_policies import evaluated_policy
from gridstudio.runs.reference import reference
from gridstudio.runs.run import Run, RunConfig

# Past this, the many exact evaluations that advice needs take too long.
MOST_STATES = 50_000
# The shortfall that still counts as learned: where nothing is left to chance, where something is,
# and for a predictor.
_CERTAIN, _NOISY, _PREDICTED = 0.01, 0.05, 0.1
# A policy reaches the goal if it does so this share as often as the best one.
_OFTEN = 0.8
# The best policy heads for the goal only if it gets there more often than slips would explain.
_SELDOM = 0.05
# A goal is out of sight where less than this share of its reward is left.
OUT_OF_SIGHT = 0.01
# Exploring more than this says little of the greedy route.
_MOST_EPSILON = 0.3


class Performance(NamedTuple):
    """How one learner stands. NaN stands for a number that is not finite, or does not apply."""

    solved: bool
    # 0 is perfect. A policy's loss, as a share of what is at stake; or the RMS error of a
    # predictor's values, as a share of the exact ones'.
    shortfall: float
    value: float = math.nan  # of the start: by the greedy policy, or as predicted
    goal_chance: float = math.nan


@dataclass(frozen=True, eq=False)
class Reading:
    """A copy of what a run is judged by."""

    table: Floats  # the greedy policy, or a predictor's values
    weights: Floats | None = None  # of each state's error, for a predictor
    exact: Exact | None = None  # the greedy policy's values, if they have been found already
    is_drawn: bool = False  # if so, `table` is the learner's own policy, and not its greedy one

    @classmethod
    def of(cls, run: Run) -> "Reading":
        if views.may_be_best_at_random(run):
            return cls(views.own_policy(run), is_drawn=True)
        if run.algorithm.controls:
            return cls(views.greedy_policy(run))
        tables = views.tables(run, np.arange(run.mdp.states))
        weights = tables.playing if tables.visits is None else tables.visits
        return cls(tables.values, weights.astype(float))


class Yardstick(ABC):
    """What the learners of one world, with one aim, are held against."""

    compiled: CompiledWorld
    policy: Floats  # the best one, or the one that is evaluated
    best_value: float  # of the start, by that policy
    _last_steps: tuple[Floats | None, float] = None, math.nan  # a verdict asks several times

    def steps(self, policy: Floats, progress: Progress) -> float:
        """Return the mean length of an episode, or NaN if one may never end."""
        known, steps = self._last_steps
        if policy is not known:
            steps = _or_nan(mean_steps(self.compiled.mdp, policy, progress))
            self._last_steps = policy, steps
        return steps

    @property
    def is_worthwhile(self) -> bool:
        """Whether learning the exact answer is what a user would call success."""
        return math.isfinite(self.best_value)

    @abstractmethod
    def measure(self, reading: Reading, progress: Progress) -> Performance: ...


def can_be_judged(algorithm: Algorithm) -> bool:
    return algorithm.controls or algorithm.scored


def yardstick_for(
    compiled: CompiledWorld, algorithm: Algorithm, config: RunConfig, progress: Progress
) -> Yardstick:
    """Return the yardstick of an algorithm that `can_be_judged`."""
    kind = BestPolicy if algorithm.controls else ExactValues
    return kind(compiled, algorithm, config, progress)


class ExactValues(Yardstick):
    """A predictor's errors, each counted as often as it has met that state."""

    def __init__(
        self, compiled: CompiledWorld, algorithm: Algorithm, config: RunConfig, progress: Progress
    ) -> None:
        self.compiled = compiled
        self.exact = reference(compiled, algorithm, config, progress).exact
        self.best_value = _or_nan(self.exact.start_value)
        self.policy = compiled.policy(*evaluated_policy(compiled, algorithm, config), progress)

    def measure(self, reading: Reading, progress: Progress) -> Performance:
        assert reading.weights is not None
        exact, mdp = self.exact.values, self.compiled.mdp
        counted = np.isfinite(exact) & (reading.weights > 0)
        if not counted.any():
            return Performance(False, math.inf)
        shares = reading.weights[counted] / reading.weights[counted].sum()
        with np.errstate(all="ignore"):
            error = math.sqrt(shares @ (reading.table[counted] - exact[counted]) ** 2)
        # Where every value is 0, the rewards give the scale.
        size = math.sqrt(shares @ exact[counted] ** 2)
        size = size if size > 1e-9 else float(np.abs(mdp.reward).max()) or 1.0
        shortfall = error / size if math.isfinite(error) else math.inf
        return Performance(
            shortfall <= _PREDICTED, shortfall, _or_nan(mdp.mean_at_starts(reading.table))
        )


class BestPolicy(Yardstick):
    """What a greedy policy earns from the start, and whether it goes where the best one does."""

    def __init__(
        self, compiled: CompiledWorld, algorithm: Algorithm, config: RunConfig, progress: Progress
    ) -> None:
        self.compiled, mdp = compiled, compiled.mdp
        self.exact = compiled.optimum(progress)
        self.best_value = _or_nan(self.exact.start_value)
        self.policy = compiled.policy("optimal", progress=progress)
        self.to_goal = goal_outcomes(mdp)
        self._until_goal = replace(
            mdp, gamma=1.0, reward=self.to_goal.astype(float), ends=mdp.ends | self.to_goal
        )
        self.best_goal_chance = self.goal_chance(self.policy, progress)
        self.best_steps = self.steps(self.policy, progress)
        self.one_route = mdp.certain and len(mdp.starts) == 1
        self.tolerance = _CERTAIN if self.one_route and mdp.repeatable else _NOISY
        self._stake = self._at_stake(progress)
        self._most_shortfall = self.tolerance + self._allowance(algorithm, config, progress)

    @property
    def seeks_goal(self) -> bool:
        """Whether the best policy heads for a goal."""
        return self.best_goal_chance > (0 if self.compiled.mdp.certain else _SELDOM)

    @property
    def is_worthwhile(self) -> bool:
        return super().is_worthwhile and (self.seeks_goal or not self.compiled.mdp.goal.any())

    def measure(self, reading: Reading, progress: Progress) -> Performance:
        exact = reading.exact or evaluate(self.compiled.mdp, reading.table, progress)
        value = _or_nan(exact.start_value)
        chance = self.goal_chance(reading.table, progress)
        loss = self.best_value - value
        shortfall = math.inf if math.isnan(loss) else max(loss, 0) / self._stake
        good = shortfall <= self._most_shortfall
        solved = good and self.arrives(chance) and not self._dawdles(reading.table, progress)
        return Performance(solved, shortfall, value, chance)

    def is_optimal(self, reading: Reading, progress: Progress) -> bool:
        """Whether `check` would call it optimal. To be `solved`, it need only come close."""
        return bool(Decisions.of(self.exact, reading.table, progress, reading.exact).optimal)

    def arrives(self, goal_chance: float) -> bool:
        """Whether a policy reaches the goal about as often as it should."""
        return not self.seeks_goal or goal_chance >= _OFTEN * self.best_goal_chance

    def value(self, policy: Floats, progress: Progress) -> float:
        return _start_value(self.compiled.mdp, policy, progress)

    def goal_chance(self, policy: Floats, progress: Progress) -> float:
        return _start_value(self._until_goal, policy, progress) if self.to_goal.any() else 0.0

    def _dawdles(self, policy: Floats, progress: Progress) -> bool:
        """Whether it is slow to reach a goal that this γ all but hides from its values."""
        if not (self.seeks_goal and self.compiled.mdp.gamma**self.best_steps < OUT_OF_SIGHT):
            return False
        return not self.steps(policy, progress) <= 1.1 * self.best_steps

    def _at_stake(self, progress: Progress) -> float:
        """Return all that the best policy gains and pays, or its lead over chance if that is less.

        The best value itself would not do: gains and costs may cancel.
        """
        mdp = self.compiled.mdp
        turnover = _start_value(replace(mdp, reward=np.abs(mdp.reward)), self.policy, progress)
        lead = self.best_value - self.value(uniform(mdp), progress)
        rounding = 1e-9 * max(turnover, 0)
        stakes = (each for each in (turnover, lead) if each > rounding)
        return min(stakes, default=float(np.abs(mdp.reward).max()) or 1.0)

    def _allowance(self, algorithm: Algorithm, config: RunConfig, progress: Progress) -> float:
        """Return the shortfall of a learner that rightly allows for its own random moves.

        That is up to twice the detour of the best ε-greedy policy: it is worth nearly the same.
        """
        if not algorithm.scored or float(config.parameters.get("epsilon") or 0) > _MOST_EPSILON:
            return 0.0
        limit = reference(self.compiled, algorithm, config, progress)
        if not limit.explores:
            return 0.0
        careful = self.value(share_evenly(self.compiled.mdp, limit.exact.best), progress)
        detour = (self.best_value - careful) / self._stake
        return 2 * detour if detour > self.tolerance else 0.0


def goal_outcomes(mdp: Mdp) -> Mask:
    """Return which outcomes reach a goal."""
    if mdp.goal_outcomes is not None:
        return np.isin(np.arange(len(mdp.reward)), mdp.goal_outcomes)
    reaching: Mask = mdp.goal[mdp.next_state] & mdp.by_outcome(mdp.playing)
    return reaching


def states_met(mdp: Mdp, policy: Floats, progress: Progress) -> Mask:
    """Return the states in which an agent that follows a policy from the start may act."""
    return mdp.playing & (steps_under(mdp, policy, mdp.starts, progress) >= 0)


def _start_value(mdp: Mdp, policy: Floats, progress: Progress) -> float:
    return _or_nan(evaluate(mdp, policy, progress).start_value)


def _or_nan(value: float | None) -> float:
    return math.nan if value is None else value
