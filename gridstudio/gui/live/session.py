"""The window's side of learning: it gives the worker orders, and hands its frames round."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.jobs import Job, Jobs, Refused
from gridstudio.gui.live.frames import Frame, LaneFrame, Request, Setup
from gridstudio.gui.live.lab import STARTING_ONLY, Lab
from gridstudio.gui.live.setups import names_of, suggested_setup
from gridstudio.gui.live.worker import Worker
from gridstudio.runs.breakpoints import Breakpoints
from gridstudio.runs.run import Run, Until
from gridstudio.world.edits import Edit, Replace, World
from gridstudio.world.grid import GridWorld

Result = TypeVar("Result")

MOST_LANES = 4
_FRAME_MS = 16


class Session(QObject):
    frame_ready = Signal()
    changed = Signal()  # running, or the setups, or what can be done
    setups_changed = Signal()
    restarted = Signal()  # other runs have taken the place of those on show
    renumbered = Signal()  # cells or actions are no longer where they were
    message = Signal(str)
    news = Signal(str)  # of something that went well, and need not stay on show

    def __init__(self, document: Document, jobs: Jobs, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self._jobs = document, jobs
        self.setups = [suggested_setup(document.world)]
        self.frame = Frame()
        self.running = False
        self.breakpoints = Breakpoints()
        self.worker = Worker(Lab(document.world.copy(), self.setups))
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
    def main(self) -> LaneFrame | None:
        return self.frame.lanes[0] if self.frame.lanes else None

    @property
    def lane_names(self) -> list[str]:
        return names_of(self.setups)

    @property
    def settled(self) -> bool:
        """Whether the frame on show reflects every order given."""
        return self.frame.serial == self.worker.posted

    @property
    def can_rewind(self) -> bool:
        foreign = any(setup.algorithm.foreign for setup in self.setups)
        return self.frame.furthest > 0 and not foreign and not self.frame.problem

    def close(self) -> None:
        self._timer.timeout.disconnect()
        self.worker.close()

    def look(self, **changes: Any) -> None:
        """Change some fields of what frames are to show: see `Request`."""
        request: Request = replace(self.worker.request, **changes)
        if request != self.worker.request:
            self.worker.request = request
            self.worker.refresh()

    def start(self, flat_out: bool = False, **ahead: int) -> None:
        """Run on, for so many more `ticks`, `steps` or `episodes`, or without end."""
        lab, worker = self.worker.lab, self.worker
        self._go(lambda: worker.go(lab.main.run.after(**ahead), flat_out))

    def run_until(self, until: Until) -> None:
        self._go(lambda: self.worker.go(until, flat_out=True))

    def step(self) -> None:
        self.pause()
        self.call("", lambda lab, progress: lab.finish(lab.ahead(1), progress))

    def steer(self, action: int) -> None:
        """Take this action, and learn from it."""
        from gridstudio.runs.steering import steer

        def take(lab: Lab, progress: Progress) -> None:
            for lane in lab.lanes:
                if lane.run.algorithm.moves and not lane.run.finished:
                    lane.change(steer(lane.run, action), progress)
            lab.forget_future(progress)
            lab.finish(lab.main.run.after(steps=1), progress)

        self.pause()
        self.call("", take)

    def pause(self) -> None:
        self.worker.post(lambda: self.worker.go(None), needs_runs=False)
        self._set_running(False)

    def seek(self, tick: int) -> None:
        self.pause()
        if self._seeking:
            self._seeking.cancel()
        self._seeking = self.call(tr("Rewinding"), lambda lab, progress: lab.seek(tick, progress))

    def step_back(self) -> None:
        self.pause()
        self.call(tr("Rewinding"), lambda lab, progress: lab.seek(lab.main.run.ticks - 1, progress))

    def reset(self, setups: Sequence[Setup] | None = None) -> None:
        """Forget what was learned, and begin again, perhaps with other learners."""
        chosen = list(setups or self.setups)
        self._restart(chosen, lambda: self.worker.lab.reset(chosen))

    def retune(
        self, lane: int, parameters: Mapping[str, Any] | None = None, **changes: Any
    ) -> None:
        """Change a learner's parameters, or other fields of its `Setup`, as it goes."""
        old = self.setups[lane]
        settled = old.algorithm.settle({**old.parameters, **(parameters or {})})
        if "policy_file" in changes or settled.get("policy") != old.parameters.get("policy"):
            changes["policy_table"] = None
        self.setups[lane] = new = replace(old, parameters=settled, **changes)
        waits = any(old.parameters.get(name) != settled.get(name) for name in STARTING_ONLY)
        if self.frame.furthest and (waits or new.seed != old.seed):
            self.news.emit(tr("That takes effect when you press Reset."))
        self.worker.post(lambda: self.worker.lab.retune(lane, new), needs_runs=False)
        self.setups_changed.emit()

    def adopt(self, run: Run, until: Until | None = None) -> None:
        """Show a run that was made elsewhere, on the world that the document holds."""
        setup = Setup(run.algorithm, run.parameters, run.seed, policy_table=run.origin.policy_table)
        self._restart([setup], lambda: self.worker.lab.adopt(run, setup))
        if until:
            self.run_until(until)

    def take_over(self, closed: "Session") -> None:
        """Go on with every learner of a window that has closed, each with its whole past."""
        self.worker.close()
        request, lab = self.worker.request, closed.worker.lab
        if lab.problem:
            lab.retune(0, lab.setups[0])  # to be refused again, in the language of today
        self.worker = Worker(lab)
        self.worker.request = request
        self._restart(closed.setups, lambda: None)
        self.set_breakpoints(closed.breakpoints)

    def set_breakpoints(self, breakpoints: Breakpoints) -> None:
        self.breakpoints = breakpoints
        self.worker.post(lambda: self.worker.lab.set_breakpoints(breakpoints), needs_runs=False)
        self.changed.emit()

    def call(
        self,
        title: str,
        work: Callable[[Lab, Progress], Result],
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
            progress(None)
            return work(self.worker.lab, progress)

        self.worker.post(do, future)
        return job

    def _go(self, order: Callable[[], None]) -> None:
        self.worker.post(order)
        self._set_running(True)

    def _restart(self, setups: list[Setup], order: Callable[[], None]) -> None:
        self.pause()
        self.worker.policy_values = {}
        self.worker.post(order, needs_runs=False)
        self.setups, self._fresh_from, self.frame = setups, self.worker.posted, Frame()
        for signal in (self.setups_changed, self.restarted, self.changed):
            signal.emit()

    def _open(self) -> None:
        """A preset brings its own learner; a plain drawing keeps the one that was chosen."""
        world, first = self.document.world.copy(), self.setups[0]
        keeps = first.algorithm.foreign or not world.suggested
        setups = [first if keeps else suggested_setup(world, seed=first.seed)]
        self._restart(setups, lambda: self.worker.lab.open(world, setups))
        self._renumber()

    def _renumber(self) -> None:
        """Breakpoints and the inspected cell go by number, and now mean something else."""
        self._numbering = _numbering(self.document.world)
        self.set_breakpoints(replace(self.breakpoints, cells=(), entry=None))
        self.renumbered.emit()

    def _edit(self, edit: Edit) -> None:
        lab = self.worker.lab
        if _numbering(self.document.world) != self._numbering:
            self._renumber()
        if self._rewinding and isinstance(edit, Replace):
            self.worker.post(lambda: lab.follow_rewind(edit.world), needs_runs=False)
        else:
            self._rewind_gesture = object()
            self.worker.post(lambda: lab.edit(edit), needs_runs=False)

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
            self.message.emit(str(error))

    def _show(self, frame: Frame) -> None:
        before, self.frame = self.frame, frame
        if self.settled:
            self._set_running(frame.running)
            self._follow_parameters()
            if frame.drawing is not None:
                self._follow_drawing(frame.drawing)
        if frame.lanes and _numbering(frame.lanes[0].stage.world) != self._numbering:
            self.frame = replace(frame, lanes=())
        self.frame_ready.emit()
        if _abilities(before) != _abilities(self.frame):
            self.changed.emit()

    def _follow_drawing(self, drawing: World) -> None:
        """The drawing goes back with the run, as a step that can be undone."""
        self._rewinding = True
        try:
            self.document.edit(Replace(drawing), tr("Rewind"), self._rewind_gesture)
        finally:
            self._rewinding = False

    def _follow_parameters(self) -> None:
        """After a rewind, the form shows the parameters of that time."""
        if self.frame.problem:
            return
        for index, (setup, lane) in enumerate(zip(self.setups, self.frame.lanes, strict=False)):
            waiting = {
                name: setup.parameters[name] for name in STARTING_ONLY if name in setup.parameters
            }
            if (parameters := {**lane.situation.parameters, **waiting}) != setup.parameters:
                self.setups[index] = replace(setup, parameters=parameters)
                self.setups_changed.emit()


def _abilities(frame: Frame) -> tuple[object, ...]:
    lanes = [(lane.finished, lane.ticks > 0) for lane in frame.lanes]
    return frame.problem, frame.furthest > 0, lanes


def _numbering(world: World) -> object:
    """Tables of one world can be drawn over another only if this is the same."""
    states = world.cells.shape if isinstance(world, GridWorld) else world.state_names
    return states, world.action_names
