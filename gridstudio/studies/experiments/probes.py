"""The measures for which a run pauses: regret, shares of actions, the greedy value and more."""

import math
import re

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import did_you_mean, tr
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.studies.experiments.greedy import GreedyJudge, action_gaps
from gridstudio.studies.experiments.measures import (
    ACTION,
    GREEDY_VALUE,
    MEAN_ERROR,
    OPTIMAL_ACTIONS,
    REGRET,
    STEP_REWARD,
    UPDATES,
    Measure,
    Measuring,
)

_FROM = re.compile(r"(.+?)\s+from\s+(.+)", re.IGNORECASE | re.DOTALL)


def named_pairs(compiled: CompiledWorld, typed: str) -> tuple[Mask, int]:
    """Return the states and the action that "left from A" names; for "left", every state."""
    world, mdp = compiled.world, compiled.mdp
    actions = [_plain(name) for name in world.action_names]
    found = None if _plain(typed) in actions else _FROM.fullmatch(typed)
    action, state = found.groups() if found else (typed, "")
    if _plain(action) not in actions:
        problem = tr("There is no action '{name}'.", name=action)
        raise InputError(f"{problem} {did_you_mean(action, world.action_names)}")
    states = mdp.playing.copy()
    if state:
        labels = map(compiled.space.label, np.flatnonzero(states).tolist())
        states[mdp.playing] = [_plain(label) == _plain(state) for label in labels]
        if not states.any():
            raise InputError(tr("No agent acts in a state '{name}'.", name=state))
    return states, actions.index(_plain(action))


def _plain(name: str) -> str:
    return "".join(name.lower().split()).strip("()")


class ExactAnswers:
    """What the runs in one world are held against. Threads may share it.

    `weights` has two rows for each counted measure, to be summed over the pairs that a run took:
    its numerator and its denominator, or for regret the gap and whether that has no finite size.
    """

    def __init__(self, compiled: CompiledWorld, measuring: Measuring, progress: Progress) -> None:
        rows = [
            row
            for measure in measuring.extra
            for row in self._rows(compiled, measure, measuring.action, progress)
        ]
        self.weights = np.array(rows, float).reshape(len(rows), compiled.mdp.allowed.size)
        self.judge = GreedyJudge(compiled, progress) if GREEDY_VALUE in measuring.extra else None

    @staticmethod
    def _rows(
        compiled: CompiledWorld, measure: Measure, action: str, progress: Progress
    ) -> list[Floats | Mask]:
        shape = compiled.mdp.allowed.shape
        if measure is ACTION:
            states, number = named_pairs(compiled, action)
            offered = np.broadcast_to(states[:, None], shape)
            return [offered & (np.arange(shape[1]) == number), offered]
        if measure not in (REGRET, OPTIMAL_ACTIONS):
            return []
        optimum = compiled.optimum(progress)
        if measure is OPTIMAL_ACTIONS:
            return [optimum.best, np.broadcast_to(optimum.best.any(axis=1, keepdims=True), shape)]
        gaps = action_gaps(optimum)
        return [np.where(np.isfinite(gaps), gaps, 0), ~np.isfinite(gaps)]


class Prober:
    """Takes the extra measures along one run.

    `answers` is by the number of scheduled edits made. The runs in one world share it.
    """

    def __init__(
        self, run: Run, measuring: Measuring, answers: dict[int, ExactAnswers], progress: Progress
    ) -> None:
        self._run, self._measuring, self._progress = run, measuring, progress
        self._answers = answers
        # What the steps before the latest edit counted for then, less what they count for now.
        self._carried = np.zeros(len(self._exact_answers().weights))
        self._counts: list[Floats] = []
        self._totals: list[tuple[float, ...]] = []

    def make_scheduled_edits(self) -> None:
        """Make those that are due. Each step stays counted by the world that it was taken in."""
        before, edits = self._count(), self._run.config.scheduled_done
        self._run.make_scheduled_edits(self._progress)
        if self._run.config.scheduled_done != edits:
            self._carried += before - self._count()

    def probe(self, reward: float) -> None:
        """Note how the run stands, having earned so much."""
        run, judge, value = self._run, self._exact_answers().judge, math.nan
        if judge and run.algorithm.controls and not run.finished:
            value = judge.value(run.learner.route_scores, run.agent.cap, self._progress)
        self._counts.append(self._count())
        self._totals.append((run.steps, reward, run.learner.updates_made, value))

    def results(self, errors: Floats) -> Floats:
        """Return a row for each measure: its value at each probe, and last its score."""
        steps, rewards, updates, values = np.array(self._totals, float).T
        counts, rows = iter(np.array(self._counts).T), []
        for measure in self._measuring.extra:
            if measure is REGRET:
                gaps, unbounded = next(counts), next(counts)
                rows.append(_ending(np.where(unbounded > 0, np.nan, gaps)))
            elif measure in (OPTIMAL_ACTIONS, ACTION):
                rows.append(_ratios(next(counts), next(counts)))
            elif measure is STEP_REWARD:
                rows.append(_ratios(rewards, steps))
            elif measure is MEAN_ERROR:
                means = errors[1:].cumsum() / np.arange(1, len(errors))
                rows.append(_ending(np.append(np.nan, means)))
            else:
                rows.append(_ending(updates if measure is UPDATES else values))
        return np.array(rows)

    def _exact_answers(self) -> ExactAnswers:
        edits = self._run.config.scheduled_done
        if edits not in self._answers:
            self._answers[edits] = ExactAnswers(self._run.compiled, self._measuring, self._progress)
        return self._answers[edits]

    def _count(self) -> Floats:
        # Not a matrix product, whose rounding may depend on the number of cores.
        weighed = self._exact_answers().weights * self._run.agent.visits.reshape(-1)
        counts: Floats = self._carried + np.add.reduce(weighed, axis=1)
        return counts


def _ending(curve: Floats) -> Floats:
    return np.append(curve, curve[-1])


def _ratios(above: Floats, below: Floats) -> Floats:
    """Return the ratio of two running totals in each stretch, and last over the whole run."""
    above, below = (np.append(np.diff(each, prepend=0), each[-1]) for each in (above, below))
    return above / np.where(below > 0, below, np.nan)
