"""Exact answers about what is on show, worked out beside the worker so that it need not wait."""

import math
import time
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from gridstudio.core.arrays import Floats
from gridstudio.core.kernel import glancing
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.gui.jobs import Job, Jobs, Latest
from gridstudio.gui.live.cover import Cover
from gridstudio.gui.live.fits import Fits
from gridstudio.gui.live.session import Session
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.live.frames import RunFrame
from gridstudio.runs.live.live_runs import LiveRuns
from gridstudio.runs.reference import (
    MOST_STATES_JUDGED,
    Reference,
    optimal_return,
    reference,
    why_not_scored,
)
from gridstudio.studies.advice.standing import (
    Performance,
    Reading,
    Yardstick,
    can_be_judged,
    yardstick_for,
)
from gridstudio.studies.advice.verdict import LearningVerdict, earnings, verdict_on
from gridstudio.world.notes import Note, find_notes

_JUDGE_EVERY = 0.25
# Past so many states, judging gets a tenth of the time at any speed, and not just at full speed.
_QUICKLY_JUDGED = 20_000
# A world of over `MOST_STATES_JUDGED` is judged once its run has stood still for so long.
_REST_MS = 400
_NOTES_DELAY_MS = 120
# Outdated exact answers stay this long, or they would flicker as a slider moves.
_GRACE_MS = 150


@dataclass(frozen=True)
class Judgement:
    """What the greedy policy earns from the start. None where that has no finite value."""

    greedy: float | None = None
    judged: bool = False


class Assessment(NamedTuple):
    """How the first learner stood after so many steps."""

    yardstick: Yardstick
    standing: Performance
    verdict: LearningVerdict
    steps: int


class _Fetched(NamedTuple):
    """What the worker hands over to be judged."""

    # By index, the policies of the runs that keep no values; under None, the first's greedy one.
    policies: dict[int | None, tuple[CompiledWorld, Floats]]
    reading: Reading | None  # of the first run
    compiled: CompiledWorld | None
    steps: int


class Analysis(QObject):
    """Finds exact answers for the world on show. It gives none while there is a `cover`."""

    changed = Signal()
    notes_found = Signal(object)

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self._session = session
        self.cover: Cover | None = None
        self.fits = Fits(session, jobs)
        self.fits.changed.connect(self.changed)
        # By run, and None where not scored. Whoever shows one asks `cover` first.
        self.references: list[Reference | None] = []
        self._optimum: Reference | None = None
        self._best_return: float | None = None
        self._greedy: Exact | None = None
        self._assessment: Assessment | None = None
        self._yardstick: tuple[object, Yardstick] | None = None  # with what it is for
        self._notes: list[Note] = []
        self._wanted_by: set[object] = set()
        self._solving, self._referring, self._judging, self._noting = (
            Latest(jobs) for _ in range(4)
        )
        self._compiling = Latest(jobs)
        self._compiled_for: object = None
        self._solved_for: object = None
        self._referred_for: object = None
        self._judged_for: object = None
        self._judge_due = 0.0
        self._awaits_optimum = False
        self._fetching: Job | None = None
        self._last_moment: object = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._follow)
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(lambda: self._referred([]))
        self._notes_timer = QTimer(self, singleShot=True, interval=_NOTES_DELAY_MS)
        self._notes_timer.timeout.connect(self._find_notes)
        jobs.changed.connect(self._heed_cancel)
        session.frame_ready.connect(self._follow)
        session.restarted.connect(self._forget)
        session.document.opened.connect(self._forget_world)
        session.document.edited.connect(self._schedule_notes)
        self._schedule_notes()

    @property
    def optimum(self) -> Reference | None:
        """The optimal values, or those of the policy that the first learner evaluates."""
        return self._optimum if self._optimum and self._may_show(self._optimum.exact) else None

    @property
    def best_return(self) -> float | None:
        """An optimal policy's return, undiscounted as those of the progress plot are."""
        return self._best_return if self.optimum else None

    @property
    def assessment(self) -> Assessment | None:
        """How the first learner stands. Past `MOST_STATES_JUDGED`, only a predictor has one."""
        found, main = self._assessment, self._session.main
        if found and main and main.ticks and not self.cover:
            return found if found.yardstick.compiled.mdp is main.compiled.mdp else None
        return None

    @property
    def verdict(self) -> str:
        """How the first learner stands, in a few plain words. Empty if there is nothing to say."""
        return self._verdict().words

    @property
    def verdict_detail(self) -> str:
        """The numbers behind the `verdict`."""
        return self._verdict().detail

    def _verdict(self) -> LearningVerdict:
        main, optimum, judgement = self._session.main, self.optimum, self.judgement
        if self.cover or main is None:
            return LearningVerdict()
        if main.diverged:
            return LearningVerdict(tr("its weights have diverged"), " ".join(main.notes))
        if not can_be_judged(main.algorithm):
            return LearningVerdict(
                tr("not scored: set converges_to"), why_not_scored(main.algorithm)
            )
        if self.assessment:
            return self.assessment.verdict
        if not (judgement.judged and optimum and optimum.exact.converged):
            return LearningVerdict()
        value, best = (
            math.nan if each is None else each
            for each in (judgement.greedy, optimum.exact.start_value)
        )
        return earnings(value, best, main.compiled.mdp.gamma)

    @property
    def judgement(self) -> Judgement:
        """How good the first learner's greedy policy is."""
        greedy, optimum = self._greedy, self.optimum
        if not (greedy and greedy.converged and self._may_show(greedy)):
            return Judgement()
        value, best = greedy.start_value, optimum.exact.start_value if optimum else None
        if optimum and optimum.exact.converged and value is not None and best is not None:
            # Each has a rounding error of its own, by which an optimal policy can come out ahead.
            value = min(value, best)
        return Judgement(value, judged=True)

    @property
    def notes(self) -> list[Note]:
        return [] if self.cover else self._notes

    def set_cover(self, cover: Cover | None) -> None:
        if cover != self.cover:
            self.cover = cover
            self.changed.emit()
            if self._notes and not self._notes_timer.isActive() and not self._noting.busy:
                self.notes_found.emit(self.notes)

    def _may_show(self, exact: Exact) -> bool:
        main = self._session.main
        return not self.cover and main is not None and exact.mdp is main.compiled.mdp

    def close(self) -> None:
        for timer in (self._notes_timer, self._grace, self._rest):
            timer.stop()

    def want_references(self, who: object, wanted: bool) -> None:
        """Say whether `who` shows `references`. They are slow, so are found only if wanted."""
        (self._wanted_by.add if wanted else self._wanted_by.discard)(who)
        self._follow()

    def _forget(self) -> None:
        for work in (self._referring, self._judging):
            work.cancel()
        self.references, self._greedy, self._fetching = [], None, None
        self._referred_for = self._judged_for = self._last_moment = self._assessment = None
        self._judge_due = time.monotonic() + _JUDGE_EVERY  # the first steps come first
        self.changed.emit()

    def _heed_cancel(self) -> None:
        """Stop judging once the user has cancelled the solving, or it would take that over."""
        if self._solving.cancelled and self._awaits_optimum:
            self._awaits_optimum = False
            self._judging.cancel()

    def _forget_world(self) -> None:
        self._solving.cancel()
        self._optimum, self._solved_for, self._yardstick, self._notes = None, None, None, []
        self._schedule_notes()

    def _follow(self) -> None:
        runs = self._session.frame.runs
        if not runs:
            return
        self._compile(runs)
        if (subject := _subject(runs[0])) != self._solved_for:
            self._solved_for, self._optimum, self._awaits_optimum = subject, None, False
            self._solving.start(tr("Solving"), partial(_target, runs[0]), self._solved)
            self._awaits_optimum = True
        subjects = [_subject_of_reference(run) for run in runs]
        if subjects != self._referred_for and not self._wanted_by:
            self.references, self._referred_for = [], None
        elif subjects != self._referred_for:
            self._referred_for = subjects
            if not self._grace.isActive():
                self._grace.start()
            self._referring.start(tr("Solving"), partial(_references, runs), self._referred)
        self._judge(runs)

    def _compile(self, runs: tuple[RunFrame, ...]) -> None:
        """Compile the runs' kernels now, so that the first press of Run need not wait."""
        needs = [
            (each.algorithm, each.compiled.mdp.deterministic, each.config.parameters)
            for each in runs
        ]
        if needs != self._compiled_for:
            self._compiled_for = needs
            title = tr("Compiling {algorithm}", algorithm=tr(runs[0].algorithm.title))
            self._compiling.start(title, lambda progress: [run.compile() for run in runs], len)

    def _solved(self, found: tuple[Reference, float | None]) -> None:
        self._optimum, self._best_return = found
        self._session.worker.refresh()  # a predictor's error curve may have been waiting
        self.changed.emit()

    def _referred(self, references: list[Reference | None]) -> None:
        self.references = references
        self._grace.stop()
        self.changed.emit()

    def _judge(self, runs: tuple[RunFrame, ...]) -> None:
        """Find what the greedy policy earns, and the values of policies that keep none."""
        moment = [(_subject_of_reference(run), run.ticks) for run in runs]
        main = runs[0]
        is_large = main.compiled.mdp.states > MOST_STATES_JUDGED
        only_policy = any(run.algorithm.state.keeps_only_policy(run.compiled.mdp) for run in runs)
        if is_large and moment != self._last_moment:
            self._last_moment = moment
            self._rest.start()
            if not only_policy:
                self._judging.cancel()
        resting = not (self._session.running or self._rest.isActive())
        wanted = bool(main.ticks) and (resting or not is_large) and not self._solving.cancelled
        hurried = self._session.running and time.monotonic() < self._judge_due
        busy = (self._fetching and self._fetching.active) or self._judging.busy
        if (moment, wanted) == self._judged_for or hurried or busy:
            return
        greedy = wanted and main.algorithm.controls
        read = wanted and can_be_judged(main.algorithm) and not (greedy and is_large)
        if (self._greedy and not greedy) or (self._assessment and not read):
            self._greedy = self._greedy if greedy else None
            self._assessment = None
            self.changed.emit()
        self._judged_for = moment, wanted
        if greedy or read or only_policy:
            self._fetching = self._session.call(
                "",
                lambda live, progress: _fetch(live, greedy, read),
                partial(self._evaluate, self._judged_for, main),
                refused=lambda error: self._judged({}, None),
            )

    def _evaluate(self, moment: object, main: RunFrame, fetched: _Fetched) -> None:
        if moment != self._judged_for:
            return
        began, subject = time.monotonic(), (main.algorithm, _subject_of_reference(main))
        known = self._yardstick[1] if self._yardstick and self._yardstick[0] == subject else None

        def work(progress: Progress) -> tuple[dict[int | None, Exact], Assessment | None]:
            found = {
                key: evaluate(compiled.mdp, policy, progress)
                for key, (compiled, policy) in fetched.policies.items()
            }
            if fetched.reading is None or fetched.compiled is not main.compiled:
                return found, None
            yardstick = known or yardstick_for(main.compiled, main.algorithm, main.config, progress)
            reading = replace(fetched.reading, exact=found.get(None))
            standing = yardstick.measure(reading, progress)
            verdict = verdict_on(yardstick, reading, standing, progress)
            return found, Assessment(yardstick, standing, verdict, fetched.steps)

        def done(judged: tuple[dict[int | None, Exact], Assessment | None]) -> None:
            now = time.monotonic()
            sparing = self._session.worker.flat_out or main.compiled.mdp.states > _QUICKLY_JUDGED
            self._judge_due = now + max(_JUDGE_EVERY, 10 * (now - began) if sparing else 0)
            if assessment := judged[1]:
                self._yardstick = subject, assessment.yardstick
            self._judged(*judged)

        self._judging.start("", work, done, lambda error: self._judged({}, None))

    def _judged(self, found: dict[int | None, Exact], assessment: Assessment | None) -> None:
        worker, self._greedy, self._assessment = self._session.worker, found.get(None), assessment
        worker.policy_values = {index: found[index].values for index in found if index is not None}
        worker.refresh()
        self.changed.emit()

    def _schedule_notes(self) -> None:
        self._noting.cancel()
        self._notes_timer.start()

    def _find_notes(self) -> None:
        session = self._session
        if not session.up_to_date and not session.running:
            self._notes_timer.start()
            return
        drawing, main = session.document.world.copy(), session.main

        def work(progress: Progress) -> list[Note]:
            # A second model of a large world would take hundreds of megabytes.
            mdp = main.compiled.mdp if main and main.compiled.world == drawing else None
            return find_notes(drawing, mdp, progress=progress)

        self._noting.start("", work, self._noted, lambda error: self._noted([]))

    def _noted(self, notes: list[Note]) -> None:
        self._notes = notes
        self.notes_found.emit(self.notes)


def _subject_of_reference(run: RunFrame) -> object:
    return run.compiled, run.config.parameters, id(run.config.policy_table)


def _subject(run: RunFrame) -> object:
    return _subject_of_reference(run) if run.algorithm.takes_policy else run.compiled


def _target(run: RunFrame, progress: Progress) -> tuple[Reference, float | None]:
    """Solve for the optimum, with its undiscounted return; or for the policy that is evaluated."""
    if run.algorithm.takes_policy:
        return reference(run.compiled, run.algorithm, run.config, progress), None
    optimum = Reference(run.compiled.optimum(progress), tr("the optimum"))
    return optimum, optimal_return(run.compiled, progress)


def _references(runs: tuple[RunFrame, ...], progress: Progress) -> list[Reference | None]:
    found = [
        reference(run.compiled, run.algorithm, run.config, progress)
        if run.algorithm.scored
        else None
        for run in runs
    ]
    for each in filter(None, found):
        each.exact.best, each.values  # noqa: B018 - worked out here, and not when the window first reads it
    return found


@glancing()
def _fetch(live: LiveRuns, greedy: bool, read: bool) -> _Fetched:
    runs = [history.run for history in live.histories]
    policies: dict[int | None, tuple[CompiledWorld, Floats]] = {
        index: (run.compiled, views.own_policy(run))
        for index, run in enumerate(runs)
        if run.algorithm.state.keeps_only_policy(run.mdp)
    }
    if not runs:
        return _Fetched(policies, None, None, 0)
    first = runs[0]
    reading = Reading.of(first) if greedy or read else None
    if reading and first.algorithm.controls:
        policies[None] = first.compiled, reading.table
    return _Fetched(policies, reading if read else None, first.compiled, first.steps)
