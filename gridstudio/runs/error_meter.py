"""The RMS error of a learner's values, at the moments that its curve is sampled."""

import math
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints, row_max
from gridstudio.core.progress import Progress, no_progress
from gridstudio.engine.algorithm import ConvergesTo
from gridstudio.runs.decisions import acting_states
from gridstudio.runs.given_policies import evaluated_policy
from gridstudio.runs.reference import reference
from gridstudio.runs.run import Run

# Up to so many states, solving is too quick to be worth putting off.
_FEW_STATES = 1000
# With more changed entries than this put aside, the run waits for the exact values after all.
_MOST_ENTRIES = 2_000_000
_AWAITED = ConvergesTo.GIVEN_POLICY, ConvergesTo.OPTIMUM


class _Moment(NamedTuple):
    tick: int | None  # None once a change has replaced it
    states: Ints  # whose values differ from those of the moment before
    values: Floats


class ErrorMeter:
    """Measures a run against its `reference`: for a predictor, the values of the given policy.

    If those are `solved_elsewhere`, the run need not wait for them. Its values are put aside, and
    measured once another thread has had the compiled world solve for them.
    """

    def __init__(self, solved_elsewhere: bool = False) -> None:
        self._solved_elsewhere = solved_elsewhere
        self._subject: object = None
        self._exact: Floats | None = None
        self._aside: list[_Moment] = []
        self._latest: Floats = np.zeros(0)
        self._entries = 0

    def measure(self, run: Run, progress: Progress) -> dict[int, float]:
        """Return the errors that have just become known, by tick. That is usually this one's."""
        self._follow(run)
        estimates = run.learner.estimates
        values = row_max(estimates) if run.learner.by_action else estimates
        if self._exact is not None:
            return {run.ticks: self._error(values)}
        changed = np.flatnonzero(values != self._latest)
        self._aside.append(_Moment(run.ticks, changed, values[changed]))
        self._latest[changed], self._entries = values[changed], self._entries + len(changed)
        is_slow = self._solved_elsewhere and run.mdp.states > _FEW_STATES
        is_coming = is_slow and run.algorithm.converges_to in _AWAITED
        if is_coming and self._entries <= _MOST_ENTRIES:
            return self.catch_up(run)
        return self._measure_aside(run, progress)

    def catch_up(self, run: Run) -> dict[int, float]:
        """Return the errors of the moments put aside, if the exact values have come."""
        if not self._aside or _subject_of(run) != self._subject:
            return {}
        if run.algorithm.converges_to is ConvergesTo.GIVEN_POLICY:
            policy = evaluated_policy(run.compiled, run.algorithm, run.config)
            has_come = run.compiled.knows_policy_values(*policy)
        else:
            has_come = run.compiled.knows_optimum
        return self._measure_aside(run, no_progress) if has_come else {}

    def forget_after(self, tick: int) -> None:
        self._aside = [
            each._replace(tick=None) if (each.tick or 0) > tick else each for each in self._aside
        ]

    def _follow(self, run: Run) -> None:
        if (subject := _subject_of(run)) != self._subject:
            self._subject, self._exact = subject, None
            self._begin_aside(run.mdp.states)

    def _begin_aside(self, states: int) -> None:
        self._aside, self._latest, self._entries = [], np.zeros(states), 0

    def _measure_aside(self, run: Run, progress: Progress) -> dict[int, float]:
        limit = reference(run.compiled, run.algorithm, run.config, progress)
        # No learner could mend the others, such as those behind a door with no key in hand.
        counted = acting_states(run.mdp, progress) & limit.exact.converged
        self._exact = np.where(counted, limit.values, np.nan)
        values, errors = np.zeros(run.mdp.states), {}
        for moment in self._aside:
            values[moment.states] = moment.values
            if moment.tick is not None:
                errors[moment.tick] = self._error(values)
        self._begin_aside(0)
        return errors

    def _error(self, values: Floats) -> float:
        assert self._exact is not None
        with np.errstate(all="ignore"):
            errors = (values - self._exact)[np.isfinite(self._exact)]
            return float(np.sqrt(np.mean(errors**2))) if len(errors) else math.nan


def _subject_of(run: Run) -> object:
    if not run.algorithm.takes_policy:
        return run.compiled, run.config.parameters
    name, epsilon, table = evaluated_policy(run.compiled, run.algorithm, run.config)
    return run.compiled, name, epsilon, id(table)
