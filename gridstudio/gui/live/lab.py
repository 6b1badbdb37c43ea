"""The runs behind the window, kept in step with its drawing and with each other.

Only the worker thread touches a lab.
"""

import time
from collections.abc import Sequence

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.gui.live.frames import Setup
from gridstudio.runs import views
from gridstudio.runs.breakpoints import Breakpoints
from gridstudio.runs.events import Change, EditWorld, SetParameters
from gridstudio.runs.history import BUDGET, History
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.runs.stage import Stage
from gridstudio.world.edits import Edit, Replace, World, apply_edit

_PIECE_SECONDS = 0.008
# These say how a run begins, so they wait for the next one.
STARTING_ONLY = ("initial", "initial_value")


class Lab:
    def __init__(self, drawing: World, setups: Sequence[Setup]) -> None:
        self.drawing = drawing  # follows the window's own, edit by edit
        self.setups = list(setups)
        self.lanes: list[History] = []
        self.problem = ""
        self.rewound_drawing: World | None = None
        self._breakpoints = Breakpoints()
        self._edits: list[Edit] = []  # made to the drawing, and not yet to the runs
        self._untried = True  # whether anything has changed since the runs last refused
        self._retuned: dict[int, bool] = {}  # by lane, whether with another policy file
        self._last_learner: Run | None = None
        self._stage: Stage | None = None  # of the drawing, if it is still that
        self._paces: list[Pace] = []
        self._race_pace = Pace(_PIECE_SECONDS)

    @property
    def main(self) -> History:
        if not self.lanes or self.problem:
            raise InputError(self.problem)
        return self.lanes[0]

    @property
    def position(self) -> int:
        """What the speed counts: ticks, or in a race the steps that all have taken."""
        if len(self.lanes) > 1:
            return max(lane.run.steps for lane in self.lanes)
        return self.main.run.ticks

    def ahead(self, count: int) -> Until:
        end = self.position + count
        return Until(steps=end) if len(self.lanes) > 1 else Until(ticks=end)

    def open(self, drawing: World, setups: Sequence[Setup]) -> None:
        self.drawing, self.lanes, self._last_learner, self._stage = drawing, [], None, None
        self.reset(setups)

    def reset(self, setups: Sequence[Setup]) -> None:
        if self.lanes and self.lanes[0].run.ticks and not self.lanes[0].run.algorithm.takes_policy:
            self._last_learner = self.lanes[0].run
        self.setups, self.lanes, self.rewound_drawing, self._untried = list(setups), [], None, True

    def adopt(self, run: Run, setup: Setup) -> None:
        """Take over a run that was made elsewhere, on the world that the window has opened."""
        self.setups, self._edits, self._retuned, self._untried = [setup], [], {}, False
        self._install([run])

    def edit(self, edit: Edit) -> None:
        apply_edit(self.drawing, edit)
        if self.rewound_drawing is not None:
            # It was made to a drawing that the runs have left, so they must take it whole.
            self._edits, self.rewound_drawing = [Replace(self.drawing.copy())], None
        else:
            self._edits.append(edit)
        self._stage, self._untried = None, True

    def follow_rewind(self, drawing: World) -> None:
        self.drawing, self._stage = drawing.copy(), None
        self._notice_rewind()

    def retune(self, lane: int, setup: Setup) -> None:
        # The very same path object means that the file was not chosen again.
        another_file = setup.policy_file is not self.setups[lane].policy_file
        self.setups[lane], self._untried = setup, True
        self._retuned[lane] = another_file or self._retuned.get(lane, False)

    def set_breakpoints(self, breakpoints: Breakpoints) -> None:
        self._breakpoints = breakpoints
        for lane in self.lanes[:1]:
            lane.set_breakpoints(breakpoints)

    def settle(self, progress: Progress) -> None:
        """Bring the runs up to date. If they refuse, they wait unharmed for the next change."""
        if not self._untried:
            return
        self._untried = False
        try:
            if any(lane.furthest or lane.run.events for lane in self.lanes):
                self._change_runs(progress)
            else:
                self.lanes = []
                self._stage = stage = self._stage or Stage.of(self.drawing)
                self._install([self._new_run(stage, setup, progress) for setup in self.setups])
            self.problem, self._edits, self._retuned = "", [], {}
        except InputError as error:
            self.problem = str(error)

    def fresh_run(self, setup: Setup, progress: Progress) -> Run:
        """A run at its beginning, on the drawing as it is now."""
        return self._new_run(self._stage or Stage.of(self.drawing), setup, progress)

    def change(self, change: Change, progress: Progress) -> None:
        for lane in self.lanes:
            lane.change(change, progress)

    def forget_future(self, progress: Progress) -> None:
        """If one racer goes another way after a rewind, the rest must not meet the old edits."""
        for lane in self.lanes:
            if lane.run.situation.events_done < len(lane.run.events):
                lane.change(SetParameters(lane.run.parameters), progress)

    def work(self, until: Until, progress: Progress) -> str | None:
        """One short piece of the way. Returns why it stopped, if at a breakpoint."""
        done = self.main.run.situation.events_done
        if len(self.lanes) > 1:
            reason = self._race(until, progress)
        else:
            reason = self.main.work(until, self._paces[0], progress)
        if self.main.run.situation.events_done != done:
            self._notice_rewind()
        for lane in self.lanes:
            lane.run.raise_if_overflowed()
        return reason

    def finish(self, until: Until, progress: Progress) -> None:
        """Go the whole way, past any breakpoint."""
        while not self.reached(until):
            progress(None)
            self.work(until, progress)

    def reached(self, until: Until) -> bool:
        going = [lane.run for lane in self.lanes if not lane.run.finished]
        return not going or going[0].reached(until)

    def seek(self, tick: int, progress: Progress) -> None:
        try:
            self.main.seek(tick, progress)
        finally:
            self._notice_rewind()
        steps = self.main.run.steps
        for rival, pace in zip(self.lanes[1:], self._paces[1:], strict=True):
            while rival.run.steps > steps or (rival.run.steps == steps and rival.run.memory.busy):
                rival.seek(rival.run.ticks * steps // max(rival.run.steps, 1) - 1, progress)
                if not rival.run.ticks:
                    break
            while not rival.run.reached(Until(steps=steps)):
                progress(None)
                rival.work(Until(steps=steps), pace, progress)

    def _race(self, until: Until, progress: Progress) -> str | None:
        """The first learner that is still going sets the pace, and the others catch up."""
        began, before, reason = time.perf_counter(), self.position, None
        until = until._replace(steps=min(until.steps, before + self._race_pace.ticks))
        for lane, pace in zip(self.lanes, self._paces, strict=True):
            if lane.run.finished:
                continue
            stopped = None
            while not lane.run.reached(until) and not stopped:
                progress(None)
                stopped = lane.work(until, pace, progress)
            reason, until = reason or stopped, Until(steps=max(lane.run.steps, before))
        self._race_pace.learn(self.position - before, time.perf_counter() - began)
        return reason

    def _install(self, runs: list[Run]) -> None:
        self.lanes = [History(run, BUDGET // len(runs)) for run in runs]
        self._paces, self._race_pace = [Pace(_PIECE_SECONDS) for _ in runs], Pace(_PIECE_SECONDS)
        self.problem, self.rewound_drawing = "", None
        self.set_breakpoints(self._breakpoints)

    def _new_run(self, stage: Stage, setup: Setup, progress: Progress) -> Run:
        table = self._policy_table(stage, setup)
        return Run(stage, setup.algorithm, setup.parameters, setup.seed, table, progress)

    def _policy_table(self, stage: Stage, setup: Setup) -> Floats | None:
        source = setup.parameters.get("policy")
        if setup.policy_table is not None:
            return setup.policy_table
        if source == "file" and setup.policy_file:
            from gridstudio.files.policy_file import read_policy

            return read_policy(setup.policy_file, stage.world, stage.mdp)
        last = self._last_learner
        return views.greedy_policy(last) if source == "last-run" and last else None

    def _change_runs(self, progress: Progress) -> None:
        if self._edits:
            edits, in_the_past = (
                self._edits,
                any(lane.run.ticks < lane.furthest for lane in self.lanes),
            )
            if len(self.lanes) > 1 and (self.problem or in_the_past):
                # Some of the rivals may have had these edits already.
                edits = [Replace(self.drawing.copy())]
            self.change(EditWorld(tuple(edits)), progress)
            self._edits = []
        for index, (lane, setup) in enumerate(zip(self.lanes, self.setups, strict=True)):
            if index not in self._retuned:
                continue
            was = lane.run.parameters
            parameters = {
                **setup.parameters,
                **{name: was[name] for name in STARTING_ONLY if name in was},
            }
            another_policy = self._retuned[index] or parameters.get("policy") != was.get("policy")
            if parameters != was or another_policy:
                table = self._policy_table(lane.run.stage, setup) if another_policy else None
                lane.change(SetParameters(parameters, table), progress)
                self.forget_future(progress)
            del self._retuned[index]

    def _notice_rewind(self) -> None:
        if self.lanes:
            drawing = drawing_of(self.lanes[0].run)
            self.rewound_drawing = None if drawing == self.drawing else drawing


def drawing_of(run: Run) -> World:
    """The run's world as the user drew it, without the edits that the world makes by itself."""
    if not run.situation.scheduled_done:
        return run.world
    drawing = run.origin.world.copy()
    for event in run.events[: run.situation.events_done]:
        for edit in event.change.edits if isinstance(event.change, EditWorld) else ():
            apply_edit(drawing, edit)
    return drawing
