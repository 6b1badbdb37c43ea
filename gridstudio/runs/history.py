"""Rewinding a run: go back to a checkpoint, and play forward from there."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.progress import Progress, no_progress
from gridstudio.engine.approximation.approximating import Approximating
from gridstudio.runs import views
from gridstudio.runs.debug.breakpoints import BreakpointRunner, Breakpoints, Entry, arm
from gridstudio.runs.events import Change, EditWorld
from gridstudio.runs.pace import Pace
from gridstudio.runs.recording import Course, Recording
from gridstudio.runs.renumbering import renumbering
from gridstudio.runs.run import Checkpoint, Run, Until
from gridstudio.world.edits import Replace

BUDGET = 384 * 2**20
_MOST_CHECKPOINTS = 512
# Learning goes on for at least this many times as long as a checkpoint took.
_WORK_PER_SAVE = 25
_LEAST_SECONDS = 0.005
_SAMPLES = 120


@dataclass(frozen=True, eq=False)
class _Kept:
    tick: int
    clock: float  # the seconds of work that lead up to it
    checkpoint: Checkpoint


class History:
    """Drives a run, and keeps checkpoints of it within `budget` bytes, spread evenly in time.

    If a predictor's exact values are `solved_elsewhere`, its error curve does not hold it up.
    """

    def __init__(self, run: Run, budget: int = BUDGET, solved_elsewhere: bool = False) -> None:
        self.run, self._budget = run, budget
        self.runner = BreakpointRunner(run, Breakpoints())
        self.furthest = run.ticks
        self._kept = [_Kept(run.ticks, 0.0, run.checkpoint())] if run.ticks else []
        # One just before the last place sought, so that stepping back again is quick.
        self._near: _Kept | None = None
        self._clock, self._due = 0.0, _LEAST_SECONDS
        self._recording = Recording(solved_elsewhere)

    @property
    def course(self) -> Course:
        return self._recording.course(self.run, self.furthest)

    @property
    def bytes(self) -> int:
        kept = [entry.checkpoint for entry in (*self._kept, self._near) if entry]
        arrays = [table for checkpoint in kept for table in checkpoint.tables.values()]
        configs = [checkpoint.config for checkpoint in kept]
        arrays += [at.world.contents for at in configs]
        arrays += [at.policy_table for at in configs if at.policy_table is not None]
        return sum({id(array): array.nbytes for array in arrays}.values())

    def set_breakpoints(self, breakpoints: Breakpoints) -> None:
        self.runner = BreakpointRunner(self.run, breakpoints)

    def work(self, until: Until, pace: Pace, progress: Progress = no_progress) -> str | None:
        """Go one piece of the way, and return the reason if a breakpoint stopped it."""
        self._recording.notice(self.run, progress)
        reason = self.runner.work(self._recording.limit(self.run, until), pace, progress)
        if self.run.ticks > self.furthest:
            self.furthest = self.run.ticks
            self._clock += pace.took
            if self._clock >= self._due and not self.run.provisional:
                self._keep()
        self._recording.notice(self.run, progress)
        return reason

    def change(self, change: Change, progress: Progress = no_progress) -> None:
        """Make a change here, and forget whatever came after."""
        self._recording.prepare_for_change(self.run)
        self.run.change(change, progress)
        self._recording.forget_future(self.run)
        self._kept = [kept for kept in self._kept if kept.tick <= self.run.ticks]
        if self.run.ticks < self.furthest:
            self._clock = self._due = self._kept[-1].clock if self._kept else 0.0
        self.furthest, self._near = self.run.ticks, None

    def seek(self, tick: int, progress: Progress = no_progress) -> None:
        """Put the run at this tick, which may be any up to the furthest that it has reached."""
        self.run.algorithm.check_runnable()
        run, self.furthest = self.run, max(self.furthest, self.run.ticks)
        tick = min(max(tick, 0), self.furthest)
        self._recording.keep_end(run)
        self.set_breakpoints(self.runner.breakpoints)
        arm(run, Breakpoints())
        options = [kept for kept in (*self._kept, self._near) if kept and kept.tick <= tick]
        nearest = max(options, key=lambda kept: kept.tick, default=None)
        if not (nearest.tick if nearest else 0) <= run.ticks <= tick:
            run.restore(
                nearest.checkpoint if nearest else run.again(progress).checkpoint(), progress
            )
        gap = tick - run.ticks
        if gap > 10_000 and (run.algorithm.interprets_exactly or run.driver.compile(progress)):
            run.run_until(Until(ticks=tick - gap // 100), progress)
            self._near = _Kept(run.ticks, 0.0, run.checkpoint())
            self._thin()
        run.run_until(Until(ticks=tick), progress)

    def rebuild(self, progress: Progress = no_progress) -> None:
        """Replace a run that a fault may have left half changed with a replay of it."""
        tick, replay = self.run.ticks, self.run.again(progress)
        if kept := [each for each in self._kept if each.tick <= tick]:
            replay.restore(kept[-1].checkpoint, progress)
        replay.run_until(Until(ticks=tick), progress)
        self.run, self.furthest = replay, max(self.furthest, replay.ticks)
        self.set_breakpoints(self.runner.breakpoints)

    def replay_before(self, episodes: int, spare: Run | None) -> Run:
        """A copy of the run from before so many episodes were over, or else at its beginning.

        A `spare` copy from an earlier call is used again if it can be.
        """
        run = self.run
        kept = [each for each in self._kept if each.checkpoint.numbers["episodes"] < episodes]
        same = spare is not None and list(map(id, spare.events)) == list(map(id, run.events))
        if spare is None or not same or not (kept or spare.episodes < episodes):
            spare = run.again()
        if kept and not (spare.episodes < episodes and spare.ticks >= kept[-1].tick):
            spare.restore(kept[-1].checkpoint)
        return spare

    def last_change(self, entry: Entry, progress: Progress = no_progress) -> int | None:
        """The latest tick, up to now, that changed an entry. None if none did."""
        if self._lacks(entry):
            return None
        now, replay = self.run.ticks, self.run.again(progress)
        first = _Kept(0, 0.0, replay.checkpoint())
        end, earlier = now, [first, *(kept for kept in self._kept if 0 < kept.tick < now)]
        learner = self.run.learner
        is_estimate = learner.by_action == (entry[1] is not None)
        if isinstance(learner, Approximating) and is_estimate:
            return self._last_move(entry, replay, earlier, progress)
        for kept in reversed(earlier):
            replay.restore(kept.checkpoint, progress)
            replay.learner.noticed_at[0], pace = 0, Pace(0.02)
            while not replay.reached(Until(ticks=end)):
                arm(replay, Breakpoints(entry=self._then(entry, replay)), stopping=False)
                replay.work(Until(ticks=end), pace, progress)
                progress(1 - kept.tick / now)
            if replay.learner.noticed_at[0]:
                return int(replay.learner.noticed_at[0])
            end = kept.tick
        return None

    def _last_move(
        self, entry: Entry, replay: Run, earlier: list[_Kept], progress: Progress
    ) -> int | None:
        """Find by halving the last tick that moved an estimate. It may have been about another."""
        value, end = self.run.learner.estimate_of(entry[0], entry[1] or 0), self.run.ticks

        def differs() -> bool:
            then = self._then(entry, replay)
            return then is None or replay.learner.estimate_of(then[0], then[1] or 0) != value

        for kept in reversed(earlier):
            replay.restore(kept.checkpoint, progress)
            if differs():
                break
            end = kept.tick
        else:
            return None
        begin, before = kept.tick, kept.checkpoint
        while end - begin > 1:
            replay.restore(before, progress)
            replay.run_until(Until(ticks=(middle := (begin + end) // 2)), lambda _: progress(None))
            if differs():
                begin, before = middle, replay.checkpoint()
            else:
                end = middle
        return end

    def value_over_time(self, state: int, progress: Progress = no_progress) -> tuple[Ints, Floats]:
        """Steps, and the state's value at each, from the beginning up to now."""
        if self._lacks((state, None)):
            return np.zeros(0, int), np.zeros(0)
        samples = [
            (
                run.steps,
                views.tables(run, np.array(then[:1]), views.policy_values(run, progress)).values[0],
            )
            for run in self._moments(progress)
            if (then := self._then((state, None), run))
        ]
        steps, values = np.array(samples).T
        return steps.astype(int), values

    def _lacks(self, entry: Entry) -> bool:
        """Whether an edit, made while the question was on its way, has taken an entry away."""
        return entry[0] >= self.run.mdp.states or (entry[1] or 0) >= self.run.mdp.actions

    def _then(self, entry: Entry, past: Run) -> Entry | None:
        """What an entry was called at an earlier moment, if it existed. Edits can renumber it."""
        run, (state, action) = self.run, entry
        since = run.events[past.config.events_done : run.config.events_done]
        edits = [edit for _, _, each in since if isinstance(each, EditWorld) for edit in each.edits]
        down, right = (
            -sum(edit.shift[axis] for edit in edits if isinstance(edit, Replace)) for axis in (0, 1)
        )
        if past.world is run.world or not (
            moved := renumbering(run.world, run.mdp, past.world, past.mdp, (down, right))
        ):
            return entry
        state, action = (
            int(moved.states[state]),
            action if action is None else int(moved.actions[action]),
        )
        return None if min(state, action or 0) < 0 else (state, action)

    def _moments(self, progress: Progress) -> Iterator[Run]:
        """The checkpoints if there are plenty, or else evenly spaced moments of a replay."""
        now, replay = self.run.ticks, self.run.again(progress)
        kept = [kept for kept in self._kept if 0 < kept.tick < now]
        yield replay
        if len(kept) >= _SAMPLES // 4 or self._clock > 1:
            for moment in kept[:: len(kept) // _SAMPLES + 1]:
                progress(moment.tick / now)
                replay.restore(moment.checkpoint, progress)
                yield replay
        else:
            for tick in np.unique(np.linspace(0, now, _SAMPLES).astype(int))[1:-1]:
                replay.run_until(Until(ticks=int(tick)), progress)
                yield replay
        yield self.run

    def _keep(self) -> None:
        began = time.perf_counter()
        self._kept.append(_Kept(self.run.ticks, self._clock, self.run.checkpoint()))
        self._thin()
        cost = time.perf_counter() - began
        spacing = self._clock / _MOST_CHECKPOINTS
        self._due = self._clock + max(_LEAST_SECONDS, _WORK_PER_SAVE * cost, spacing)

    def _thin(self) -> None:
        """Drop the checkpoints that are missed least. The beginning can always be made anew."""
        while self._kept and (len(self._kept) > _MOST_CHECKPOINTS or self.bytes > self._budget):
            clocks = [0.0, *(kept.clock for kept in self._kept), 2 * self._clock + 1]
            del self._kept[int(np.argmin(np.subtract(clocks[2:], clocks[:-2])))]
        if self.bytes > self._budget:
            self._near = None
