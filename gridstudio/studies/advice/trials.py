"""Trying remedies on several seeds, as an experiment whose runs are assessed at their end."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gridstudio.core.numbers import number
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.engine.parts.core import Stop
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import SEED, Run
from gridstudio.studies.advice.budget import assessment_cost, step_cost
from gridstudio.studies.advice.observation import Observation
from gridstudio.studies.advice.remedies import Remedy
from gridstudio.studies.advice.standing import (
    BestPolicy,
    Performance,
    Reading,
    Yardstick,
    yardstick_for,
)
from gridstudio.studies.advice.world_causes import fixed
from gridstudio.studies.experiments.plan import Plan, Variant
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import Results
from gridstudio.studies.experiments.scheduler import schedule_runs
from gridstudio.world.notes import Fix

SEEDS, MOST_SEEDS = 5, 20
# Counted from the run's own seed, the search's seeds come first, and the fresh ones from here.
_FRESH_FROM = 1000
_WORKS = 0.8


@dataclass(frozen=True, eq=False)
class Trial:
    """What a remedy achieved in so many steps, on each of several seeds."""

    remedy: Remedy
    steps: int
    standings: tuple[Performance, ...]
    yardstick: Yardstick
    fresh: bool = False  # whether these seeds had no part in choosing it
    ended: bool = False  # whether a planner had stopped by itself

    @property
    def solved(self) -> float:
        """The share of the seeds that learned."""
        return sum(each.solved for each in self.standings) / len(self.standings)

    @property
    def works(self) -> bool:
        return self.solved >= _WORKS

    @property
    def typical(self) -> Performance:
        """The standing of the middle seed."""
        ranked = sorted(self.standings, key=lambda each: (not each.solved, each.shortfall))
        return ranked[len(ranked) // 2]

    @property
    def outcome(self) -> str:
        """What it achieved, in a sentence or two."""
        counts = {
            "solved": sum(each.solved for each in self.standings),
            "seeds": len(self.standings),
            "steps": self.steps,
        }
        if not self.remedy.algorithm.moves:
            if self.works:
                return tr("It has the answer by backup {steps:,}.", steps=self.steps)
            return tr("It does not have the answer by backup {steps:,}.", steps=self.steps)
        if self.fresh:
            text = tr("{solved} of {seeds} fresh seeds learned in {steps:,} steps.", **counts)
        else:
            text = tr("{solved} of {seeds} seeds learned in {steps:,} steps.", **counts)
        return text if self.solved > 0.5 else f"{text} {self._shortcoming()}"

    def _shortcoming(self) -> str:
        typical, best = self.typical, self.yardstick
        if not isinstance(best, BestPolicy):
            if typical.shortfall > 10:
                return tr("Most are far from the exact values.")
            return tr("A typical one is {share:.0%} off.", share=typical.shortfall)
        if best.seeks_goal and not typical.goal_chance > 0:
            return tr("Most do not reach the goal.")
        if math.isnan(typical.value):
            return tr("Most may never end an episode.")
        return tr(
            "A typical one earns {value}; the best earns {best}.",
            value=number(typical.value, 4),
            best=number(best.best_value, 4),
        )


def rank(trial: Trial) -> tuple[float, ...]:
    """Sort the best first: the sure, then the quick, then the near, then the small change."""
    nearness = 0 if trial.works else trial.typical.shortfall
    quickness = trial.steps if trial.works else 0
    changes = len(trial.remedy.levers) + bool(trial.remedy.fix)
    return not trial.works, quickness, -trial.solved, nearness, changes


class Examiner:
    """Assesses the runs that begin in one world, by the aim of the learner that was observed."""

    size = len(Performance._fields)

    def __init__(self, seen: Observation, compiled: CompiledWorld) -> None:
        self._seen, self.compiled = seen, compiled
        self._yardsticks: dict[int, Yardstick] = {}  # by the number of scheduled edits made

    def yardstick(self, compiled: CompiledWorld, edits: int, progress: Progress) -> Yardstick:
        if edits not in self._yardsticks:
            seen = self._seen
            self._yardsticks[edits] = yardstick_for(compiled, seen.algorithm, seen.config, progress)
        return self._yardsticks[edits]

    def yardstick_after(self, steps: int) -> Yardstick:
        """Return the one that runs of this length were held against."""
        edits = sum(each.step < steps for each in self.compiled.world.scheduled_edits())
        return self._yardsticks[min(self._yardsticks, key=lambda made: abs(made - edits))]

    def assess(self, run: Run, progress: Progress) -> Performance:
        yardstick = self.yardstick(run.compiled, run.config.scheduled_done, progress)
        if run.learner.stop & (Stop.OVERFLOW | Stop.FAILED):
            return Performance(False, math.inf)
        return yardstick.measure(Reading.of(run), progress)


class TrialRunner:
    """Tries remedies for one observed run."""

    def __init__(self, seen: Observation, progress: Progress) -> None:
        self._seen, self._progress = seen, progress
        self._examiners: dict[int, tuple[Fix | None, Examiner]] = {}

    def examiner(self, fix: Fix | None = None) -> Examiner:
        if id(fix) not in self._examiners:
            origin = self._seen.origin
            compiled = origin if fix is None else fixed(origin, fix)
            self._examiners[id(fix)] = fix, Examiner(self._seen, compiled)
        return self._examiners[id(fix)][1]

    def step_cost(self, remedy: Remedy) -> float:
        seen = self._seen
        return step_cost(remedy.algorithm, remedy.parameters, seen.mdp, seen.interpreted)

    def cost(self, remedy: Remedy, steps: int) -> float:
        """Return what one seed takes."""
        return steps * self.step_cost(remedy) + assessment_cost(self._seen.mdp)

    def longest(self, remedies: Sequence[Remedy], budget: float, seeds: int = SEEDS) -> int:
        """Return the most steps at which all of these can be tried within a budget."""
        return max(int(budget / seeds / sum(map(self.step_cost, remedies))), 1)

    def affordable(self, remedies: Sequence[Remedy], steps: int, budget: float) -> list[Remedy]:
        """Return the first of these, and as many more as the budget has room for."""
        spent = np.cumsum([SEEDS * self.cost(each, steps) for each in remedies])
        return list(remedies[: max(int(np.searchsorted(spent, 1.2 * budget)), 1)])

    def try_out(
        self, remedies: Sequence[Remedy], steps: int, seeds: int = SEEDS, fresh: bool = False
    ) -> list[Trial]:
        trials: dict[Remedy, Trial] = {}
        for fix in {id(each.fix): each.fix for each in remedies}.values():
            alike = [each for each in remedies if each.fix is fix]
            trials |= dict(zip(alike, self._play(alike, steps, seeds, fresh), strict=True))
        return [trials[each] for each in remedies]

    def _play(self, remedies: list[Remedy], steps: int, seeds: int, fresh: bool) -> list[Trial]:
        seen, examiner = self._seen, self.examiner(remedies[0].fix)
        first = seen.seed + (_FRESH_FROM if fresh else 1)
        plan = Plan(
            examiner.compiled,
            tuple(Variant(each.algorithm, each.parameters, seeds, steps) for each in remedies),
            by_steps=True,
            seed=first % int(SEED.high - MOST_SEEDS),
            policy_table=seen.config.policy_table,
            assessor=examiner,
        )
        results = Results(plan)
        schedule_runs(results, Detail.TOTALS, progress=lambda share: self._progress(None))
        yardstick = examiner.yardstick_after(steps)
        return [
            Trial(remedy, steps, _standings(records["assessment"].tolist()), yardstick, fresh)
            for remedy, records in zip(remedies, results.records, strict=True)
        ]


def _standings(rows: list[list[float]]) -> tuple[Performance, ...]:
    return tuple(Performance(bool(solved), *numbers) for solved, *numbers in rows)
