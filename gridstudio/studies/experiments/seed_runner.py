"""Playing the seeds of one variant: side by side where they can be, or else one by one."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.progress import Progress, cancellable, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.driver import INTERPRETED_TICK_SECONDS
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.core import Stop
from gridstudio.engine.rules.mistakes import RuleError
from gridstudio.runs.pace import Pace
from gridstudio.runs.reference import reference
from gridstudio.runs.run import FOREVER, Run
from gridstudio.runs.views import all_tables
from gridstudio.studies.experiments.cohort import Cohort, CopyStopped, own_tables
from gridstudio.studies.experiments.distance import rms_errors
from gridstudio.studies.experiments.greedy import GreedyJudge
from gridstudio.studies.experiments.plan import Plan
from gridstudio.studies.experiments.probes import ExactAnswers, Prober
from gridstudio.studies.experiments.race import race
from gridstudio.studies.experiments.record import Detail, Sampling
from gridstudio.studies.experiments.report import label

# Above this, fresh pages of zeros are cheaper than wiping tables that a run may barely touch.
_MOST_WIPED_BYTES = 2**22
_PIECE_SECONDS = 0.01
# With more than this to do, interpreting would only take a core from the compiler.
_MOST_INTERPRETED_SECONDS = 4


class Batch(NamedTuple):
    """Consecutive runs of one variant."""

    variant: int
    first: int
    size: int


@dataclass(frozen=True)
class Played:
    records: Array
    seconds: float  # of one run, compiling aside
    notes: list[str]  # on a user's rule, such as why it is interpreted


@dataclass
class _Known:
    """What has been worked out of one world, for all threads. A key is a count of edits made."""

    exact_values: dict[int, dict[int, Floats]] = field(default_factory=dict)  # first by variant
    answers: dict[int, ExactAnswers] = field(default_factory=dict)
    judge: GreedyJudge | None = None
    stopping: set[int] = field(default_factory=set)  # variants of which a cohort's copy stopped


class SeedRunners:
    """Plays batches on any thread of one process. Each thread keeps its latest runner."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._known = [_Known() for _ in plan.worlds]
        self._thread = threading.local()

    def play(
        self, batch: Batch, sampling: Sampling, detail: Detail, progress: Progress = no_progress
    ) -> Played:
        index, first, size = batch
        runner: _SeedRunner | None = getattr(self._thread, "runner", None)
        if runner is None or runner.index != index:
            known = self._known[self._plan.variants[index].world]
            runner = _SeedRunner(self._plan, index, sampling, known)
            self._thread.runner = runner
        with cancellable(progress):
            return runner.play(range(first, first + size), detail, progress)


class _SeedRunner:
    """Plays one variant on one thread, copying or wiping one learner in place of making more."""

    _learner: Acting

    def __init__(self, plan: Plan, index: int, sampling: Sampling, known: _Known) -> None:
        self._plan, self.index, self._sampling = plan, index, sampling
        self._known = known
        self._prober: Prober | None = None
        self._cohort: Cohort | None = None
        self._pace = Pace(_PIECE_SECONDS)
        self._wipe: Callable[[], None] | None = None
        self._changing = bool(
            plan.worlds[plan.variants[index].world].compiled.world.scheduled_edits()
        )
        # The bins of its own curve that a run fills. A run by steps may fill any number.
        self._bins = None if plan.by_steps else -(-sampling.length // sampling.bin_width)

    def play(self, numbers: range, detail: Detail, progress: Progress) -> Played:
        sampling, self._progress = self._sampling, progress
        records = np.zeros(len(numbers), sampling.dtype)
        if sampling.racing:
            return self._race(numbers, records)
        self._detail = detail if sampling.by_steps else max(detail, Detail.CURVES)
        self._stops = self._find_stops()
        self._begin(numbers[0])
        began = time.perf_counter()
        for row in range(self._play_together(numbers, records), len(numbers)):
            if row:
                self._begin(numbers[row])
            self._play_alone(records[row : row + 1])
            if not row:
                self._get_ready(self._learner.ticks)
        _finish(records, self._detail)
        seconds = (time.perf_counter() - began) / len(numbers)
        return Played(records, seconds, self._run.notes)

    def _play_together(self, numbers: range, records: Array) -> int:
        """Play the first of these runs in cohorts, and return how many. It may be none."""
        if len(numbers) == 1 or not self._suits_cohort():
            return 0
        cohort = self._cohort = self._cohort or Cohort(self._run, self._pace)
        states, self._prober = self._plan.generator_states[numbers.start : numbers.stop], None
        for row in range(0, len(numbers), cohort.size):
            cohort.begin(states[row : row + cohort.size])
            try:
                self._follow(cohort, records[row : row + cohort.size])
            except CopyStopped:
                self._known.stopping.add(self.index)
                return row
        return len(numbers)

    def _suits_cohort(self) -> bool:
        """Whether the runs differ only in their generators, and no measure needs a whole `Run`."""
        if not (self._wipe and self._run.driver.is_compiled) or self._plan.assessor:
            return False
        if self.index in self._known.stopping:
            return False
        if self._detail < Detail.ERRORS:
            return True
        return not self._sampling.extra and bool(self._scored_table)

    def _play_alone(self, record: Array) -> None:
        prober = None
        if self._sampling.extra and self._detail >= Detail.ERRORS:
            prober = Prober(self._run, self._plan.measuring, self._known.answers, self._progress)
        self._prober = prober
        self._follow(self._learner, record)
        if prober:
            record["extra"] = prober.results(record["errors"][0])
        if assessor := self._plan.assessor:
            record["assessment"] = assessor.assess(self._run, self._progress)

    def _follow(self, learners: Acting | Cohort, records: Array) -> None:
        """Play a learner, or a cohort of them, to the end, and fill in a record for each."""
        sampling, curves, errors = self._sampling, records["curve"], records["errors"]
        curve = learners.curve[..., : self._bins, :]
        returns = curve[..., 0]
        for count, point, error_point in self._stops:
            if isinstance(learners, Cohort):
                learners.reach(self._plan.until(count), self._progress)
            else:
                self._reach(count)
            if point is not None:
                curves[:, point, 0] = _reward(learners, np.add.reduce(returns, axis=-1))
                curves[:, point, 1] = learners.episodes
            if error_point is not None:
                self._fill_errors(learners, errors[:, error_point])
                if self._prober:
                    self._prober.probe(float(_reward(learners, np.add.reduce(returns))))
        if not sampling.by_steps:
            firsts = np.arange(0, curve.shape[-2], sampling.width // sampling.bin_width)
            is_finer = len(firsts) < curve.shape[-2]
            curves[:] = np.add.reduceat(curve, firsts, axis=-2) if is_finer else curve
        records["overflowed"], records["cut"] = learners.stop, learners.cut_episodes
        records["steps"], records["episodes"] = learners.steps, learners.episodes
        total = records["returns"] = np.add.reduce(returns, axis=-1)
        records["reward"] = _reward(learners, total)

    def _race(self, numbers: range, records: Array) -> Played:
        began = time.perf_counter()
        for row, number in enumerate(numbers):
            run, known = self._new_run(number), self._known
            known.judge = known.judge or GreedyJudge(run.compiled, self._progress)
            # It will be timed, and so must be compiled in any case.
            run.driver.compile(self._progress)
            fields = race(run, self._plan, self._sampling.length, known.judge, self._progress)
            if run.learner.stop & Stop.FAILED:
                self._raise_mistake()
            for name, value in fields.items():
                records[name][row] = value
        records["detail"] = Detail.ERRORS
        records["returns"] = records["reward"] = records["errors"] = math.nan
        return Played(records, (time.perf_counter() - began) / len(numbers), run.notes)

    def _new_run(self, number: int) -> Run:
        self._seed = self._plan.seed + number
        self._run = self._plan.single_run(self.index, number, self._progress)
        if self._plan.redraw:
            self._known = _Known()
        return self._run

    def _find_stops(self) -> list[tuple[int, int | None, int | None]]:
        """Return each count at which a run pauses, with its point of the curve and of errors."""
        sampling, detail = self._sampling, self._detail
        followed = sampling.by_steps and detail >= Detail.CURVES
        points, error_points = (
            {count: place for place, count in enumerate(counts.tolist())} if wanted else {}
            for counts, wanted in (
                (sampling.ends, followed),
                (sampling.error_ends, detail >= Detail.ERRORS),
            )
        )
        stops = sorted({*points, *error_points, sampling.length})
        return [(count, points.get(count), error_points.get(count)) for count in stops]

    def _begin(self, number: int) -> None:
        self._seed = self._plan.seed + number
        if self._wipe:
            self._wipe()
            self._learner.rng = self._plan.generator_states[number]
            return
        run = self._new_run(number)
        self._get_ready(self._plan.variants[self.index].length)
        self._learner, self._advance = run.agent, run.driver.advance
        self._only_policy = run.learner.keeps_only_policy(run.mdp)
        is_drawn = run.learner.starts_at_random or run.parameters.get("initial") == "random"
        same_start = not run.algorithm.is_agent and not is_drawn
        same_world = not (self._changing or self._plan.redraw)
        self._wipe = _wiper(run) if same_start and same_world else None

    def _get_ready(self, ticks_a_run: int) -> None:
        """Get the kernel as befits the whole experiment, if its runs are about so long."""
        driver, ticks = self._run.driver, ticks_a_run * self._plan.runs
        if ticks * INTERPRETED_TICK_SECONDS > _MOST_INTERPRETED_SECONDS:
            driver.compile(self._progress)
        elif not driver.get_ready(ticks, self._progress):
            self._pace.slow_down()

    def _reach(self, count: int) -> None:
        learner, run, by_steps = self._learner, self._run, self._plan.by_steps
        self._progress(None)
        # Most runs and stretches are short, and need no more than this one call of the kernel.
        if not self._changing:
            limit = learner.ticks + self._pace.ticks
            steps, episodes = (count, FOREVER) if by_steps else (FOREVER, count)
            self._advance(limit, steps, episodes, self._progress)
            if not learner.stop and learner.ticks < limit:
                return
        until = self._plan.until(count)
        while not run.reached(until):
            if self._prober and self._changing:
                self._prober.make_scheduled_edits()
            run.work(until, self._pace, self._progress)
            self._progress((run.steps if by_steps else run.episodes) / self._sampling.length)
        if learner.stop & Stop.FAILED:
            self._raise_mistake()

    def _raise_mistake(self) -> None:
        """Raise a rule's mistake, with what it takes to make it again by `train`."""
        try:
            self._run.raise_if_failed()
        except RuleError as error:
            setting = label(self._plan, self._plan.variants[self.index])
            where = tr("(In {setting}, with the seed {seed}.)", setting=setting, seed=self._seed)
            raise RuleError(f"{error.problem} {where}", error.file, error.line) from None

    @cached_property
    def _scored_table(self) -> str:
        """The name of the table whose error is measured. Empty if values must be worked out."""
        estimates = None if self._only_policy else self._learner.estimates
        return next((name for name, each in self._learner.tables.items() if each is estimates), "")

    def _fill_errors(self, learners: Acting | Cohort, errors: Floats) -> None:
        run = self._run
        if not run.algorithm.scored:
            errors[:] = math.nan
            return
        edits = run.config.scheduled_done
        exact_values = self._known.exact_values.setdefault(self.index, {})
        if edits not in exact_values:
            limit = reference(run.compiled, run.algorithm, run.config, self._progress)
            known = run.mdp.playing & limit.exact.converged
            exact_values[edits] = np.where(known, limit.values, np.nan)
        if isinstance(learners, Cohort):
            tables = getattr(learners, self._scored_table)
        elif self._only_policy:
            tables = all_tables(run, self._progress).values
        else:
            tables = learners.estimates
        tables = tables.reshape(len(errors), run.mdp.states, -1)
        errors[:] = rms_errors(tables, exact_values[edits])


def _reward(learners: Acting | Cohort, total: Any) -> Any:
    """Return the reward so far, given the sum of the finished episodes' returns."""
    if isinstance(learners, Cohort):
        return np.where(learners.over, total, total + learners.episode_return)
    return total if learners.over else total + learners.episode_return


def _wiper(run: Run) -> Callable[[], None] | None:
    """Return a function that puts the learner back as it is now, with these very tables."""
    learner = run.learner
    tables = learner.tables
    written = own_tables(run).values()
    if sum(array.nbytes for array in written) > _MOST_WIPED_BYTES:
        return None
    # Unlike numpy, a memoryview copies without giving up the GIL and then queueing for it.
    views = [array.data.cast("B") for array in written if array.size]
    views.append(memoryview(learner).cast("B"))  # type: ignore[arg-type]
    saved = [(view, bytes(view)) for view in views]

    def wipe() -> None:
        vars(learner).update(tables)
        run.driver.mistake = None
        for view, content in saved:
            view[:] = content

    return wipe


def _finish(records: Array, detail: Detail) -> None:
    """Blank what was not measured, and all of a run whose values overflowed."""
    records["detail"] = detail
    overflowed = records["overflowed"] = records["overflowed"] != 0
    for name in ("returns", "reward", "curve", "errors"):
        records[name][overflowed] = math.nan
    if "extra" in (records.dtype.names or ()):
        records["extra"][overflowed] = math.nan
    if detail < Detail.ERRORS:
        records["errors"] = math.nan
