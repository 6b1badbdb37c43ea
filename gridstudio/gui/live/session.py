"""The window's side of learning: it gives the worker orders, and hands its frames round."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, cancellable
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.parts.tables import STARTING_ONLY
from gridstudio.engine.rules.rule import CodeNotRun, RuleAlgorithm
from gridstudio.files.runs.project_file import copy_project
from gridstudio.gui.document import Document
from gridstudio.gui.jobs import Job, Jobs, Refused, describe_fault
from gridstudio.gui.live.setups import changed, names_of, setup_for, suggested_setup
from gridstudio.mdp.model import Mdp
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.live.frames import Frame, Request, RunFrame
from gridstudio.runs.live.live_runs import Keep, LiveRuns, RuleStopped, Services, with_starting
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.live.worker import ONE_BY_ONE, Worker
from gridstudio.runs.project import Entrant, Project
from gridstudio.runs.run import Run, Until
from gridstudio.world.edits import Edit, Replace, World

Result = TypeVar("Result")

_FRAME_MS = 16


def _read_policy(path: str | Path, world: World, mdp: Mdp) -> Floats:
    from gridstudio.files.user_tables.policy_file import read_policy

    return read_policy(path, world, mdp)


_SERVICES = Services(copy_project, _read_policy, describe_fault)


class Session(QObject):
    frame_ready = Signal()
    changed = Signal()  # running, or the setups, or what can be done
    setups_changed = Signal()
    restarted = Signal()  # other runs have taken the place of those on show
    renumbered = Signal()  # cells or actions are no longer where they were
    revised = Signal()  # `revision` has grown
    code_wanted = Signal()  # a rule has stopped the runs: it has a mistake, or may not run yet
    message = Signal(str)
    news = Signal(str)  # of something that went well, and need not stay on show

    def __init__(self, document: Document, jobs: Jobs, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self._jobs = document, jobs
        self.setups = [suggested_setup(document.world)]
        self.frame = Frame()
        self.running = False
        self.breakpoints = Breakpoints()
        self.worker = Worker(LiveRuns(document.world.copy(), self.setups, _SERVICES))
        self.revision = 0  # grows with every change to the learners, their runs or breakpoints
        self._unmade: Callable[[], None] | None = None  # a restart that the worker has yet to make
        self._resynced_at = -1  # the order with which the worker was last told everything again
        self._fresh_from = 0  # frames from before this order are of another world or run
        self._numbering = _numbering(document.world)
        self._rewinding = False  # while the drawing is being made to follow a rewind
        self._rewind_gesture = object()
        self._seeking: Job | None = None
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._poll)
        # Not before the first paint: a frame sets off compiling, which would compete with it.
        QTimer.singleShot(0, self._timer, self._timer.start)
        document.opened.connect(self._open)
        document.edited.connect(self._edit)

    @property
    def main(self) -> RunFrame | None:
        return self.frame.runs[0] if self.frame.runs else None

    @property
    def run_names(self) -> list[str]:
        return names_of(self.setups)

    @property
    def up_to_date(self) -> bool:
        """Whether the frame on show reflects every order given."""
        return self.frame.serial == self.worker.posted

    @property
    def hurried(self) -> bool:
        """Whether steps are passing too fast for each to be read."""
        return self.running and (self.worker.flat_out or self.worker.rate > ONE_BY_ONE)

    @property
    def may_run(self) -> bool:
        """False while a learner's rule came with a file, and has not been allowed to run."""
        return not any(setup.algorithm.is_unrun for setup in self.setups)

    @property
    def can_rewind(self) -> bool:
        has_agent = any(setup.algorithm.is_agent for setup in self.setups)
        return self.frame.furthest > 0 and self.may_run and not (has_agent or self.frame.problem)

    def close(self) -> None:
        self._timer.blockSignals(True)
        self.worker.close()

    def keep_dropped(self, keep: Keep) -> None:
        """Have the worker hand over every run that is replaced, or that loses its future."""
        self._tell(lambda live: setattr(live, "keep", keep))

    def rename(self, name: str) -> None:
        """Set the name that these runs get under Earlier runs."""
        self._tell(lambda live: setattr(live, "name", name))

    def capture(self) -> Future[Project]:
        """A copy of everything, as it is once the orders given so far are obeyed."""
        future: Future[Project] = Future()
        if all(setup.algorithm.is_agent for setup in self.setups):
            # There is no run to copy, so there is no need to wait for an agent that may be stuck.
            entrants = tuple(setup.entrant() for setup in self.setups)
            future.set_result(Project(self.document.world.copy(), entrants, self.breakpoints))
        else:
            self.worker.post(self.worker.live.capture, future, needs_runs=False)
        return future

    def look(self, **changes: Any) -> None:
        """Change some fields of what frames are to show: see `Request`."""
        request: Request = replace(self.worker.request, **changes)
        if request != self.worker.request:
            self.worker.request = request
            self.worker.refresh()

    def start(self, flat_out: bool = False, **ahead: int) -> None:
        """Run on, for so many more `ticks`, `steps` or `episodes`, or without end."""
        live, worker = self.worker.live, self.worker
        self._go(lambda: worker.go(live.main.run.after(**ahead), flat_out))

    def run_until(self, until: Until) -> None:
        self._go(lambda: self.worker.go(until, flat_out=True))

    def step(self) -> None:
        self._move("", lambda live, progress: live.finish(live.ahead(1), progress))

    def steer(self, action: int) -> None:
        """Take this action, and learn from it."""
        self._move("", lambda live, progress: live.steer(action, progress))

    def pause(self) -> None:
        self._stop()
        self.worker.break_off()
        # Only a user's code can fail to come back from a piece of work.
        if any(setup.algorithm.is_users for setup in self.setups):
            self.worker.interrupt()

    def seek(self, tick: int) -> None:
        if self._seeking:
            self._seeking.cancel()
        self._seeking = self._move(
            tr("Rewinding"), lambda live, progress: live.seek(tick, progress)
        )

    def step_back(self) -> None:
        self._move(
            tr("Rewinding"), lambda live, progress: live.seek(live.main.run.ticks - 1, progress)
        )

    def reset(self, setups: Sequence[Setup] | None = None) -> None:
        """Forget what was learned, and begin again, perhaps with other learners."""
        chosen = list(setups or self.setups)
        self._restart(chosen, lambda: self.worker.live.reset(chosen))

    def retune(
        self, index: int, parameters: Mapping[str, Any] | None = None, **changes: Any
    ) -> None:
        """Change a learner's parameters, or other fields of its `Setup`, as it goes."""
        old = self.setups[index]
        resolved = changed(old.algorithm, old.parameters, parameters or {})
        if "policy_file" in changes or resolved.get("policy") != old.parameters.get("policy"):
            changes["policy_table"] = None
        self.setups[index] = new = replace(old, parameters=resolved, **changes)
        if old.algorithm.representation(resolved) != old.algorithm.representation(old.parameters):
            self.reset()
            return
        waits = any(old.parameters.get(name) != resolved.get(name) for name in STARTING_ONLY)
        if self.frame.furthest and (waits or new.seed != old.seed):
            self.news.emit(tr("That takes effect when you press Reset."))
        self._tell(lambda live: live.retune(index, new))
        self._revise()
        self.setups_changed.emit()

    def trust(self, unrun: Algorithm, trusted: Algorithm) -> None:
        """Let every learner with this rule's text go on, from where it was saved."""
        for index, setup in enumerate(self.setups):
            if setup.algorithm.is_unrun and _same_rule(setup.algorithm, unrun):
                self.setups[index] = new = replace(setup, algorithm=trusted)
                self._tell(partial(LiveRuns.trust, index=index, setup=new))
        self.setups_changed.emit()
        self.changed.emit()

    def adopt(self, run: Run, until: Until | None = None) -> None:
        """Show a run that was made elsewhere, on the world that the document holds."""
        entrant = Entrant(run.algorithm, run.parameters, run.seed, run.origin.policy_table, run)
        self.restore(Project(self.document.world, (entrant,), self.breakpoints))
        if until:
            self.run_until(until)

    def restore(self, project: Project) -> None:
        """Go on with a project's learners, on the world that the document holds."""
        setups = [Setup.of(entrant) for entrant in project.entrants] or self.setups
        self._restart(setups, lambda: self.worker.live.restore(project, list(setups)))
        breakpoints = project.breakpoints
        if _numbering(project.world) != self._numbering:
            breakpoints = replace(breakpoints, cells=(), entry=None)
        self.set_breakpoints(breakpoints)

    def take_over(self, closed: "Session") -> None:
        """Go on with every learner of a window that has closed, each with its whole past."""
        self.worker.close()
        request, live = self.worker.request, closed.worker.live
        live.keep = self.worker.live.keep
        if live.problem:
            live.retune(0, live.setups[0])  # to be refused again, in the language of today
        self.worker = Worker(live)
        self.worker.request = request
        self._restart(closed.setups, lambda: None)
        self.set_breakpoints(closed.breakpoints)

    def set_breakpoints(self, breakpoints: Breakpoints) -> None:
        self.breakpoints = breakpoints
        self._tell(lambda live: live.set_breakpoints(breakpoints))
        self._revise()
        self.changed.emit()

    def call(
        self,
        title: str,
        work: Callable[[LiveRuns, Progress], Result],
        done: Callable[[Result], object] = lambda result: None,
        writes: bool = False,
        refused: Refused | None = None,
    ) -> Job:
        """Do something with the runs, on the worker. Learning waits meanwhile."""
        future: Future[Result] = Future()
        job = self._jobs.start(title, lambda progress: future.result(), done, refused, writes)

        def progress(share: float | None) -> None:
            self.worker.progress(share)
            job.report(share)

        def do() -> Result:
            job.report(None)
            try:
                with cancellable(progress):
                    return work(self.worker.live, progress)
            except CodeNotRun:
                self.code_wanted.emit()
                raise InputError(tr("Allow the rule's code to run first.")) from None

        self.worker.post(do, future, writes=writes)
        return job

    def _tell(self, order: Callable[[LiveRuns], None]) -> None:
        live = self.worker.live
        self.worker.post(lambda: order(live), needs_runs=False)

    def _revise(self) -> None:
        self.revision += 1
        self.revised.emit()

    def _stop(self) -> None:
        self.worker.post(lambda: self.worker.go(None), needs_runs=False)
        self._set_running(False)

    def _move(self, title: str, work: Callable[[LiveRuns, Progress], None]) -> Job | None:
        if not self.may_run:
            self.code_wanted.emit()
            return None
        self._stop()
        self._revise()
        return self.call(title, work, refused=self._report)

    def _report(self, error: InputError) -> None:
        if isinstance(error, RuleStopped):
            self.code_wanted.emit()
        else:
            self.message.emit(str(error))

    def _go(self, order: Callable[[], None]) -> None:
        if not self.may_run:
            self.code_wanted.emit()
            return
        self.worker.post(order)
        self._set_running(True)
        self._revise()

    def _restart(self, setups: Sequence[Setup], order: Callable[[], None]) -> None:
        def make() -> None:
            order()
            if self._unmade is make:
                self._unmade = None

        self._stop()
        self.worker.policy_values, self._unmade = {}, make
        self.worker.post(make, needs_runs=False)
        self.worker.interrupt()
        self.setups, self._fresh_from, self.frame = list(setups), self.worker.posted, Frame()
        self._revise()
        for signal in (self.setups_changed, self.restarted, self.changed):
            signal.emit()

    @contextmanager
    def _keeping_in_step(self) -> Iterator[None]:
        """Mark the runs as failed if the block raises, so they do not go on in an old world."""
        try:
            yield
        except Exception as error:
            self.worker.post(partial(self.worker.live.fail, error), needs_runs=False)
            raise

    def _resync(self) -> None:
        """After a fault, tell the worker everything again, at most once for each new order."""
        if _numbering(self.document.world) != self._numbering:
            self._renumber()
        self._resynced_at = self.worker.posted + 1
        drawing, setups, armed = self.document.world.copy(), list(self.setups), self.breakpoints

        def resync(live: LiveRuns) -> None:
            if self._unmade and self._fresh_from == fresh_from:
                self._unmade()
            live.resync(drawing, setups, armed)

        fresh_from = self._fresh_from
        self._tell(resync)

    def _open(self) -> None:
        with self._keeping_in_step():
            world, first = self.document.world, self.setups[0]
            setups = [setup_for(world, first)]
            self._restart(setups, partial(self.worker.live.open, world.copy(), setups))
            self._renumber()

    def _renumber(self) -> None:
        """Drop what is held by number, such as breakpoints, since the numbers have changed."""
        self._numbering = _numbering(self.document.world)
        self.set_breakpoints(replace(self.breakpoints, cells=(), entry=None))
        self.renumbered.emit()

    def _edit(self, edit: Edit) -> None:
        with self._keeping_in_step():
            if _numbering(self.document.world) != self._numbering:
                self._renumber()
            if self._rewinding and isinstance(edit, Replace):
                self._tell(lambda live: live.follow_rewind(edit.world))
            else:
                self._rewind_gesture = object()
                self._tell(lambda live: live.edit(edit))

    def _set_running(self, running: bool) -> None:
        if running != self.running:
            self.running = running
            self.changed.emit()

    def _poll(self) -> None:
        worker = self.worker
        if worker.frames and (frame := worker.frames.pop()).serial >= self._fresh_from:
            self._show(frame)
        while worker.errors:
            error = worker.errors.popleft()
            if not isinstance(error, InputError):
                raise error
            self._report(error)

    def _show(self, frame: Frame) -> None:
        before, self.frame = self.frame, frame
        if self.up_to_date:
            self._set_running(frame.running)
            self._follow_parameters()
            if frame.drawing is not None:
                self._follow_drawing(frame.drawing)
            if frame.failed and frame.serial != self._resynced_at:
                self._resync()
        if any(old.ticks != new.ticks for old, new in zip(before.runs, frame.runs, strict=False)):
            self._revise()
        if frame.runs and _numbering(frame.runs[0].compiled.world) != self._numbering:
            self.frame = replace(frame, runs=())
        self.frame_ready.emit()
        if _abilities(before) != _abilities(self.frame):
            self.changed.emit()

    def _follow_drawing(self, drawing: World) -> None:
        """Take the drawing back with a rewound run, as a step that can be undone."""
        self._rewinding = True
        try:
            self.document.edit(Replace(drawing), tr("Rewind"), self._rewind_gesture)
        finally:
            self._rewinding = False

    def _follow_parameters(self) -> None:
        """Make the form show the parameters that the runs had at the time rewound to."""
        if self.frame.problem:
            return
        for index, (setup, run) in enumerate(zip(self.setups, self.frame.runs, strict=False)):
            parameters = with_starting(run.config.parameters, setup.parameters)
            if parameters != setup.parameters:
                self.setups[index] = replace(setup, parameters=parameters)
                self.setups_changed.emit()


def _same_rule(one: Algorithm, other: Algorithm) -> bool:
    if not (isinstance(one, RuleAlgorithm) and isinstance(other, RuleAlgorithm)):
        return False
    return (one.text, one.declaration) == (other.text, other.declaration)


def _abilities(frame: Frame) -> tuple[object, ...]:
    runs = [(run.finished, run.ticks > 0) for run in frame.runs]
    return frame.problem, frame.furthest > 0, runs


def _numbering(world: World) -> object:
    """Return a value that two worlds share only if they number states and actions alike."""
    return world.space.layout, world.action_names
