"""What is noted of a run as it goes, for its progress plot and its timeline."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.progress import Progress, no_progress
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.engine.approximation.loss_curve import LossCurve, MinimisingLoss
from gridstudio.mdp.model import Mdp
from gridstudio.runs import views
from gridstudio.runs.error_meter import ErrorMeter
from gridstudio.runs.pace import Pace
from gridstudio.runs.regret import RegretMeter
from gridstudio.runs.run import Run, Until
from gridstudio.runs.workings import few_weights, weight_names

SAMPLES_PER_DOUBLING = 128
# Each sample reads every value, so a larger world has no error curve.
MOST_STATES_WITH_ERROR = 100_000
# A network takes longer to read, and a control learner has other curves.
_MOST_STATES_WITH_SLOW_ERROR = 10_000


class Sample(NamedTuple):
    tick: int
    step: int
    reward: float  # all that has been earned
    error: float  # the RMS error of the values; NaN where it is not measured
    regret: float = math.nan  # only on a bandit


class _End(NamedTuple):
    sample: Sample
    curve: views.Curve
    losses: LossCurve | None


class WeightCourse(NamedTuple):
    """A few weights, from the beginning of a run up to where it is now."""

    names: tuple[str, ...]
    steps: Floats
    values: Floats  # as (steps, weights)


@dataclass(frozen=True, eq=False)
class Course:
    """The whole of a run as far as it has ever gone, the part after a rewind included."""

    curve: views.Curve
    # These four, and `regrets`, are by sample, in order.
    ticks: Floats
    steps: Floats
    rewards: Floats
    errors: Floats
    has_error: bool
    endless: bool  # whether no episode can end
    pays_at_end: bool  # whether only the last step of an episode can pay, and always as much
    regrets: Floats | None = None  # only on a bandit, where every step ends its episode
    discounted: bool = False  # if so, values are, while the returns of `curve` never are
    predicts: bool = True  # if not, a small error is not what it is after
    weights: WeightCourse | None = None
    losses: LossCurve | None = None


class Recording:
    """Samples a run at fixed steps, so that its curves are the same at any speed.

    Only a predictor, a learner with shared weights, a bandit or an endless task is stopped for
    that. Others are sampled in passing. See `ErrorMeter` for `solved_elsewhere`.
    """

    def __init__(self, solved_elsewhere: bool = False) -> None:
        self._samples: dict[int, Sample] = {}  # by tick
        self._columns: Floats | None = None
        self._due = 0
        self._ahead: _End | None = None  # as a rewind left it
        self._mdp: Mdp | None = None
        self._endless = self._pays_at_end = self._bandit = False
        self._regret = RegretMeter()
        self._errors = ErrorMeter(solved_elsewhere)
        self._weights = _WeightLog()

    def must_stop(self, run: Run) -> bool:
        """Whether the run has a curve that only samples at fixed steps can give."""
        self._survey(run.mdp)
        has_curve = _has_error(run) or few_weights(run) is not None or self._has_regret(run)
        return has_curve or (self._endless and run.algorithm.moves)

    def limit(self, run: Run, until: Until) -> Until:
        """Return `until`, cut short at the next step that must be sampled."""
        if not self.must_stop(run):
            return until
        due = _next_sampled(run.steps - 1 if run.learner.busy else run.steps)
        return until._replace(steps=min(until.steps, due))

    def notice(self, run: Run, progress: Progress = no_progress) -> None:
        """Take a sample, if one is due."""
        regret = self._regret_of(run)  # also between samples, where an edit may fall
        on_time = _next_sampled(run.steps - 1) == run.steps and not run.learner.busy
        if run.ticks in self._samples or not (on_time or run.finished or run.steps > self._due):
            return
        measured = (on_time or run.finished) and _has_error(run)
        errors = self._errors.measure(run, progress) if measured else {}
        self._samples[run.ticks], self._columns = _sample(run, regret), None
        self._fill_in(errors)
        self._weights.note(run)
        self._due = _next_sampled(run.steps)

    def keep_end(self, run: Run) -> None:
        """Remember the run as it is at its furthest, before it is rewound."""
        if not self._ahead or run.ticks >= self._ahead.sample.tick:
            self._ahead = self._end(run)

    def _end(self, run: Run) -> _End:
        losses = run.learner.loss_curve() if isinstance(run.learner, MinimisingLoss) else None
        return _End(_sample(run, regret=self._regret_of(run)), views.curve(run), losses)

    def prepare_for_change(self, run: Run) -> None:
        self._regret_of(run)

    def forget_future(self, run: Run) -> None:
        self._samples = {tick: each for tick, each in self._samples.items() if tick <= run.ticks}
        self._ahead, self._columns, self._due = None, None, run.steps
        self._errors.forget_after(run.ticks)
        self._regret.forget_future()
        self._weights.forget_after(run.ticks)
        self._regret_of(run)

    def course(self, run: Run, furthest: int) -> Course:
        self._survey(run.mdp)
        self._fill_in(self._errors.catch_up(run))
        now, curve, losses = self._end(run)
        end = now
        if self._ahead and self._ahead.sample.tick > run.ticks:
            end, curve, losses = self._ahead
        if self._columns is None:
            self._columns = np.array(sorted(self._samples.values()), float).reshape(-1, 5)
        ends = [Sample(0, 0, 0, math.nan, 0), now, end]
        if end.tick < furthest:  # it was saved rewound, and the rest has not been played yet
            steps = furthest * end.step // end.tick if end.tick else furthest
            ends.append(Sample(furthest, steps, math.nan, math.nan))
        samples = np.vstack([self._columns, np.array(ends, float)])
        _, firsts = np.unique(samples[:, 0], return_index=True)
        ticks, steps, rewards, errors, regrets = samples[firsts].T
        traits = _has_error(run), self._endless, self._pays_at_end
        regrets = regrets if self._has_regret(run) else None
        reached, discounted = np.maximum.accumulate(steps), run.mdp.gamma < 1
        course = Course(curve, ticks, reached, rewards, errors, *traits, regrets)
        predicts, weights = run.algorithm.takes_policy, self._weights.course(run)
        course = replace(course, discounted=discounted, predicts=predicts)
        return replace(course, weights=weights, losses=losses)

    def _survey(self, mdp: Mdp) -> None:
        if mdp is not self._mdp:
            idle_pairs = (mdp.states - np.count_nonzero(mdp.playing)) * mdp.actions
            self._mdp, self._endless = mdp, bool(np.count_nonzero(mdp.ends) == idle_pairs)
            pays = mdp.reward != 0
            self._pays_at_end = not (pays & ~mdp.ends).any() and not np.diff(mdp.reward[pays]).any()
            self._bandit = bool(mdp.ends.all()) and mdp.states <= MOST_STATES_WITH_ERROR

    def _has_regret(self, run: Run) -> bool:
        self._survey(run.mdp)
        return self._bandit and run.algorithm.moves and not run.world.scheduled_edits()

    def _regret_of(self, run: Run) -> float:
        return self._regret.total(run) if self._has_regret(run) else math.nan

    def _fill_in(self, errors: dict[int, float]) -> None:
        for tick in errors.keys() & self._samples.keys():
            self._samples[tick] = self._samples[tick]._replace(error=errors[tick])
            self._columns = None


class _WeightLog:
    def __init__(self) -> None:
        self._rows = np.empty((0, 0))  # each a tick, its step and the weights, in order

    def _now(self, run: Run) -> Floats | None:
        if (weights := few_weights(run)) is None:
            return None
        row = np.array([[run.ticks, run.steps, *weights]])
        if self._rows.shape[1] != row.shape[1]:  # an edit has changed the features
            self._rows = row[:0]
        return row

    def note(self, run: Run) -> None:
        if (row := self._now(run)) is not None:
            at = int(self._rows[:, 0].searchsorted(run.ticks))
            self._rows = np.vstack([self._rows[:at], row, self._rows[at:]])

    def forget_after(self, tick: int) -> None:
        if self._rows.size:
            self._rows = self._rows[self._rows[:, 0] <= tick]

    def course(self, run: Run) -> WeightCourse | None:
        if (row := self._now(run)) is None:
            return None
        rows = np.vstack([self._rows[self._rows[:, 0] < run.ticks], row])
        return WeightCourse(weight_names(run), rows[:, 1], rows[:, 2:])


def replayed_course(run: Run, progress: Progress = no_progress) -> Course:
    """Return the course of a run that was not recorded, playing it again if that adds a curve."""
    recording, algorithm = Recording(), run.algorithm
    if algorithm.is_agent or algorithm.is_unrun or not recording.must_stop(run):
        return replace(recording.course(run, run.ticks), has_error=False)
    replay, until, pace = run.again(progress), Until(ticks=run.ticks), Pace(0.02)
    recording.notice(replay, progress)
    while not replay.reached(until):
        replay.work(recording.limit(replay, until), pace, progress)
        recording.notice(replay, progress)
        progress(replay.ticks / run.ticks)
    return recording.course(replay, replay.ticks)


def _next_sampled(step: int) -> int:
    """Return the first step after this one that is sampled. The gaps are powers of two."""
    gap = 1 << (max(step, 0) // (2 * SAMPLES_PER_DOUBLING)).bit_length()
    return (step // gap + 1) * gap


def _has_error(run: Run) -> bool:
    algorithm, learner, most = run.algorithm, run.learner, MOST_STATES_WITH_ERROR
    if isinstance(learner, Approximating):
        if learner.representation.is_network or not algorithm.takes_policy:
            most = _MOST_STATES_WITH_SLOW_ERROR
        has_values = not learner.keeps_only_policy(run.mdp)
    else:
        has_values = algorithm.takes_policy
    return has_values and algorithm.scored and run.mdp.states <= most


def _sample(run: Run, regret: float) -> Sample:
    reward = 0.0
    if run.algorithm.moves:
        with np.errstate(all="ignore"):
            reward = float(run.learner.curve[:, 0].sum())
        reward += 0.0 if run.agent.over else run.agent.episode_return
    return Sample(run.ticks, run.steps, reward, math.nan, regret)
