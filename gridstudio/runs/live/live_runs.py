"""The runs behind the window, kept in step with its drawing and with each other.

Only the worker thread touches them. Whatever it drops of a run, it first hands to `keep`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value
from gridstudio.core.progress import Cancelled, Progress, cancellable, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.parts.tables import STARTING_ONLY
from gridstudio.mdp.model import Mdp
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.events import EditWorld, SetParameters
from gridstudio.runs.history import BUDGET, History
from gridstudio.runs.live.frames import Request, RunFrame
from gridstudio.runs.live.racers import Racers
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.live.viewer import Viewer
from gridstudio.runs.project import Project
from gridstudio.runs.run import Run, Until
from gridstudio.world.edits import Edit, MoveStates, Replace, World, apply_edit

Keep = Callable[[Project, int], None]  # takes runs that are dropped, and the ticks that are lost


class RuleStopped(InputError):
    """A user's rule has made a mistake, which the frames of its run now carry."""


class Services(NamedTuple):
    """What live runs need from the layers above them."""

    copy_project: Callable[[Project], Project]  # for another thread to write
    read_policy: Callable[[str | Path, World, Mdp], Floats]
    describe_fault: Callable[[Exception], str]


class LiveRuns:
    def __init__(self, drawing: World, setups: Sequence[Setup], services: Services) -> None:
        self._services = services
        self.drawing = drawing  # follows the window's own, edit by edit
        self.setups = list(setups)
        self.racers = Racers([])
        self.name = ""  # of the document
        self.keep: Keep = lambda project, lost: None
        self.problem = ""
        self.failed = False  # after an unforeseen exception, until `resync`
        self._damaged = False  # whether that may have left a run half changed
        self._half_edited = False  # whether only some of the racers have had `_edits`
        self.rewound_drawing: World | None = None
        self._breakpoints = Breakpoints()
        self._edits: list[Edit] = []  # made to the drawing, and not yet to the runs
        self._untried = True  # whether anything has changed since the runs last refused
        self._retuned: dict[int, bool] = {}  # by index, whether with another policy file
        self._last_learner: Run | None = None
        self._compiled: CompiledWorld | None = None  # of the drawing, if it is still that
        self._stepped = False  # whether the runs got here by one step, or stopped at a breakpoint
        self._viewers: list[Viewer] = []

    @property
    def histories(self) -> list[History]:
        return self.racers.histories

    @property
    def main(self) -> History:
        if not self.histories or self.problem:
            raise InputError(self.problem)
        return self.histories[0]

    @property
    def position(self) -> int:
        """What the speed counts: ticks, or in a race the steps that all have taken."""
        return self.racers.steps if len(self.histories) > 1 else self.main.run.ticks

    @property
    def awaits_kernel(self) -> bool:
        runs = (history.run for history in self.histories)
        return any(run.driver.awaits_kernel and not run.finished for run in runs)

    def ahead(self, count: int) -> Until:
        end = self.position + count
        return Until(steps=end) if len(self.histories) > 1 else Until(ticks=end)

    def frames(
        self, request: Request, derived: Mapping[int, Floats], running: bool
    ) -> tuple[RunFrame, ...]:
        """Return each run's frame. `derived` has the values of those that keep only a policy."""
        frames = []
        for index, (history, viewer) in enumerate(zip(self.histories, self._viewers, strict=False)):
            values = derived.get(index)
            if values is not None and len(values) != history.run.mdp.states:
                values = None
            frames.append(viewer.frame(history, request, values, running, self._stepped))
        return tuple(frames)

    def open(self, drawing: World, setups: Sequence[Setup]) -> None:
        try:
            self.reset(setups)
        finally:
            self.drawing, self._last_learner, self._compiled = drawing, None, None

    def reset(self, setups: Sequence[Setup]) -> None:
        try:
            if self._begun:
                project = self._project()
                self.keep(project, project.furthest)
                first = self.histories[0].run
                if first.ticks and not first.algorithm.takes_policy:
                    self._last_learner = first
        finally:
            self.setups, self.racers, self.rewound_drawing = list(setups), Racers([]), None
            self._viewers = []
            self._edits, self._retuned, self._untried, self._damaged = [], {}, True, False

    def restore(self, project: Project, setups: Sequence[Setup]) -> None:
        """Go on with a project's runs. If the drawing is not their world, they meet the change."""
        self.reset(setups)
        if not project.runs:
            return
        if any(type(run.world) is not type(self.drawing) for run in project.runs):
            self.keep(project, project.furthest)
            return
        runs = [
            entrant.run or self.fresh_run(setup, no_progress)
            for entrant, setup in zip(project.entrants, setups, strict=True)
        ]
        self._install(runs)
        for index, (history, entrant) in enumerate(
            zip(self.histories, project.entrants, strict=True)
        ):
            history.furthest = max(history.furthest, entrant.furthest)
            if entrant.parameters != history.run.parameters:
                self._retuned[index] = False
        if drawing_of(runs[0]) != self.drawing:
            self._edits = [Replace(self.drawing.copy())]
        self._untried = bool(self._edits or self._retuned)

    def capture(self) -> Project:
        """Return a copy of the world, setups and runs, which another thread may write."""
        return self._services.copy_project(self._project())

    def fail(self, error: Exception) -> None:
        """Stop, and show nothing, until the window has said again what it shows."""
        self.failed, self.problem = True, self._services.describe_fault(error)

    def resync(self, drawing: World, setups: Sequence[Setup], breakpoints: Breakpoints) -> None:
        """Take the window's world, setups and breakpoints, after a fault that lost an order."""
        algorithms = [[each.algorithm for each in some] for some in (setups, self.setups)]
        if type(drawing) is not type(self.drawing) or algorithms[0] != algorithms[1]:
            self.open(drawing, setups)
        elif drawing != self.drawing:
            self._edits = [Replace(drawing.copy())]
            self.drawing, self._compiled, self.rewound_drawing = drawing, None, None
        for index, setup in enumerate(setups):
            if setup is not self.setups[index]:
                self.retune(index, setup)
        self.set_breakpoints(breakpoints)
        self.failed, self._untried = False, True

    def edit(self, edit: Edit) -> None:
        if isinstance(edit, MoveStates):
            apply_edit(self.drawing, edit)  # only a picture changes, so no run is told
            return
        if self.rewound_drawing is None:
            apply_edit(self.drawing, edit)
            self._edits.append(edit)
        else:
            # It was made to a drawing that the runs have left, so they must take it whole.
            drawing = self.drawing.copy()
            apply_edit(drawing, edit)
            self._edits = [Replace(drawing.copy())]
            self.drawing, self.rewound_drawing = drawing, None
        self._compiled, self._untried = None, True

    def follow_rewind(self, drawing: World) -> None:
        self.drawing, self._compiled = drawing.copy(), None
        self._notice_rewind()

    def retune(self, index: int, setup: Setup) -> None:
        # The very same path object means that the file was not chosen again.
        another_file = setup.policy_file is not self.setups[index].policy_file
        self.setups[index], self._untried = setup, True
        self._retuned[index] = another_file or self._retuned.get(index, False)

    def trust(self, index: int, setup: Setup) -> None:
        """Hand a run that was read from a file to its rule, which may now run."""
        self.setups[index], self._untried = setup, self._untried or not self._begun
        for old in self.histories[index : index + 1]:
            new = self.histories[index] = self._history(old.run.continued_by(setup.algorithm))
            new.furthest = max(new.furthest, old.furthest)
            self._viewers[index] = Viewer()
        self.set_breakpoints(self._breakpoints)

    def set_breakpoints(self, breakpoints: Breakpoints) -> None:
        self._breakpoints = breakpoints
        for history in self.histories[:1]:
            history.set_breakpoints(breakpoints)

    def catch_up(self, progress: Progress) -> None:
        """Bring the runs up to date. If they refuse, they wait unharmed for the next change."""
        if not (self.failed or self._damaged):
            self.racers.level(progress)
        if self.failed or not self._untried:
            return
        progress(None)
        try:
            self._mend(progress)
            if self._damaged:
                raise InputError(tr("Your agent's run cannot go on after that error. Press Reset."))
            if self._begun:
                with self._branching(), cancellable(progress):
                    self._change_runs(progress)
            else:
                self.racers = Racers([])
                with cancellable(progress):
                    self._compiled = compiled = self._compiled or CompiledWorld.of(self.drawing)
                self._install([self._new_run(compiled, setup, progress) for setup in self.setups])
            self.problem, self._edits, self._retuned = "", [], {}
        except InputError as error:
            self.problem = str(error)
        except Cancelled:
            raise
        except Exception as error:
            self.fail(error)
            raise
        self._untried = False

    def fresh_run(self, setup: Setup, progress: Progress) -> Run:
        """A run at its beginning, on the drawing as it is now."""
        return self._new_run(self._compiled or CompiledWorld.of(self.drawing), setup, progress)

    def steer(self, action: int, progress: Progress) -> None:
        """Have every learner that moves take this action, and learn from it."""
        from gridstudio.runs.debug.steering import steer

        until = self.main.run.after(steps=1)
        with self._branching():
            for history in self.histories:
                if history.run.algorithm.moves and not history.run.finished:
                    history.change(steer(history.run, action), progress)
            self._forget_future(progress)
        self.finish(until, progress)

    def work(self, until: Until, progress: Progress) -> str | None:
        """Do one short piece of the way. Returns why it stopped, if at a breakpoint."""
        done = self.main.run.config.events_done
        with self._changing():
            reason = self.racers.work(until, progress)
        self._stepped = bool(reason)
        if self.main.run.config.events_done != done:
            self._notice_rewind()
        for history in self.histories:
            if mistake := history.run.driver.mistake:
                raise RuleStopped(str(mistake))
            history.run.raise_if_failed()
        return reason

    def finish(self, until: Until, progress: Progress) -> None:
        """Go the whole way, past any breakpoint."""
        while not self.reached(until):
            progress(None)
            self.work(until, progress)
        self._stepped = True

    def reached(self, until: Until) -> bool:
        going = [history.run for history in self.histories if not history.run.finished]
        return not going or going[0].reached(until)

    def seek(self, tick: int, progress: Progress) -> None:
        self._stepped = abs(tick - self.main.run.ticks) <= 1
        with self._changing():
            try:
                self.main.seek(tick, progress)
            finally:
                self._notice_rewind()
            self.racers.follow_first(progress)

    @property
    def _begun(self) -> bool:
        return any(history.furthest or history.run.events for history in self.histories)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Mark the runs as damaged if the block fails other than by refusal or cancelling."""
        try:
            yield
        except (InputError, Cancelled):
            for history in self.histories:  # a user's code can be stopped part of the way
                history.furthest = max(history.furthest, history.run.ticks)
            raise
        except Exception as error:
            self._damaged = True
            self.fail(error)
            raise

    @contextmanager
    def _branching(self) -> Iterator[None]:
        """Keep the runs as they are now, if the block drops a future that a rewind has left."""
        ends = [history.furthest for history in self.histories]
        lost = max(history.furthest - history.run.ticks for history in self.histories)
        before = self._services.copy_project(self._project(as_run=True)) if lost else None
        try:
            with self._changing():
                yield
        finally:
            if before and ends != [history.furthest for history in self.histories]:
                self.keep(before, lost)

    def _mend(self, progress: Progress) -> None:
        if not self._damaged:
            return
        for history in self.histories:
            if not history.run.algorithm.is_agent:
                history.rebuild(progress)
        self._damaged = any(history.run.algorithm.is_agent for history in self.histories)
        if not self._edits:
            self._notice_rewind()

    def _project(self, as_run: bool = False) -> Project:
        """Return all that is here; `as_run` leaves out changes that the runs have yet to meet."""
        self._mend(no_progress)
        entrants = [setup.entrant() for setup in self.setups]
        for index, history in enumerate(self.histories):
            run, entrant = history.run, entrants[index]
            entrant = replace(entrant, policy_table=run.config.policy_table)
            if self._begun and not (self._damaged and run.algorithm.is_agent):
                entrant = replace(entrant, run=run, furthest=history.furthest)
                if as_run or index not in self._retuned:
                    parameters = with_starting(run.parameters, entrant.parameters)
                    entrant = replace(entrant, parameters=parameters)
            entrants[index] = entrant
        world = (
            drawing_of(self.histories[0].run) if as_run else self.rewound_drawing or self.drawing
        )
        world = world.copy()
        world.source_text = self.drawing.source_text
        return Project(world, tuple(entrants), self._breakpoints, self.name)

    def _forget_future(self, progress: Progress) -> None:
        """Drop the events that a rewind left ahead of any racer, since one has turned off."""
        for history in self.histories:
            if history.run.config.events_done < len(history.run.events):
                history.change(SetParameters(history.run.parameters), progress)

    def _install(self, runs: list[Run]) -> None:
        self.racers = Racers([self._history(run) for run in runs])
        self._viewers, self._stepped = [Viewer() for _ in runs], False
        self.problem, self.rewound_drawing, self._half_edited = "", None, False
        self.set_breakpoints(self._breakpoints)

    def _history(self, run: Run) -> History:
        run.driver.hurried = True
        # The window solves for the first learner's exact values, and not for a rival's.
        return History(run, BUDGET // len(self.setups), solved_elsewhere=len(self.setups) == 1)

    def _new_run(self, compiled: CompiledWorld, setup: Setup, progress: Progress) -> Run:
        table = self._policy_table(compiled, setup)
        given = setup.algorithm, setup.parameters, setup.seed, table
        return Run(compiled, *given, progress, hurried=True)

    def _policy_table(self, compiled: CompiledWorld, setup: Setup) -> Floats | None:
        source = setup.parameters.get("policy")
        if setup.policy_table is not None:
            return setup.policy_table
        if source == "file" and setup.policy_file:
            return self._services.read_policy(setup.policy_file, compiled.world, compiled.mdp)
        last = self._last_learner
        return views.greedy_policy(last) if source == "last-run" and last else None

    def _change_runs(self, progress: Progress) -> None:
        if self._edits:
            edits, in_the_past = (
                self._edits,
                any(history.run.ticks < history.furthest for history in self.histories),
            )
            if len(self.histories) > 1 and (self._half_edited or in_the_past):
                # Some of the rivals may have had these edits already.
                edits = [Replace(self.drawing.copy())]
            change, self._half_edited = EditWorld(tuple(edits)), True
            for history in self.histories:
                history.change(change, progress)
            self._edits, self._half_edited = [], False
        for index, (history, setup) in enumerate(zip(self.histories, self.setups, strict=True)):
            if index not in self._retuned:
                continue
            was = history.run.parameters
            parameters = with_starting(setup.parameters, was)
            another_policy = self._retuned[index] or parameters.get("policy") != was.get("policy")
            if parameters != was or another_policy:
                table = self._policy_table(history.run.compiled, setup) if another_policy else None
                history.change(SetParameters(parameters, table), progress)
                self._forget_future(progress)
            del self._retuned[index]

    def _notice_rewind(self) -> None:
        if self.histories:
            drawing = drawing_of(self.histories[0].run)
            self.rewound_drawing = None if drawing == self.drawing else drawing


def with_starting(parameters: Mapping[str, Value], source: Mapping[str, Value]) -> dict[str, Value]:
    """Return `parameters`, but with those of `source` that say how a run begins."""
    return {**parameters, **{name: source[name] for name in STARTING_ONLY if name in source}}


def drawing_of(run: Run) -> World:
    """The run's world as the user drew it, without the edits that the world makes by itself."""
    if not run.config.scheduled_done:
        return run.world
    drawing = run.origin.world.copy()
    for event in run.events[: run.config.events_done]:
        for edit in event.change.edits if isinstance(event.change, EditWorld) else ():
            apply_edit(drawing, edit)
    return drawing
