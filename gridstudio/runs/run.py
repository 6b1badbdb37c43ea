"""An algorithm at work on a world. On one system, a seed and events always give the same run."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.arrays import Array, Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import later, tr
from gridstudio.core.watchdog import call_watched
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.driver import Driver, Parameters
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.core import EPISODE_RING, HALTED, Stop
from gridstudio.engine.parts.sweeping import Sweeping
from gridstudio.engine.rules.mistakes import RuleError
from gridstudio.engine.state import Scalar
from gridstudio.mdp.model import Mdp
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.events import Change, Dictate, EditWorld, Event, SetParameters
from gridstudio.runs.given_policies import given_tables
from gridstudio.runs.pace import Pace
from gridstudio.runs.renumbering import renumbering
from gridstudio.runs.unbounded import FirstSweep
from gridstudio.runs.warm_up import WarmUp
from gridstudio.world.edits import Edit, Replace, World, apply_edit
from gridstudio.world.grid import Scheduled

Result = TypeVar("Result")

FOREVER = 2**62
_FEW_SWEEPS = 20
SEED = Parameter(
    "seed",
    later("Seed"),
    later("The same seed gives the same run, step for step."),
    0,
    low=0,
    high=2**32 - 1,
)
_DIVERGED = later(
    "The weights diverged, and the run stopped at step {step:,}. Rewind to see how. A smaller "
    "step size may cure it; off-policy, with shared weights, it may not."
)
_NO_SCRIPT = Dictate(np.zeros((0, 4), np.int64), steered=False)


class Until(NamedTuple):
    """Totals at which to stop. A tick is one piece of work: a move, an update, or both.

    A limit on steps or episodes lets the updates that follow the last move finish.
    """

    ticks: int = FOREVER
    steps: int = FOREVER
    episodes: int = FOREVER


@dataclass(frozen=True, eq=False)
class RunConfig:
    """All that events have made of a run, apart from its learner's state."""

    world: World
    parameters: Parameters
    policy_table: Floats | None
    dictated: Dictate = _NO_SCRIPT
    events_done: int = 0
    scheduled_done: int = 0


@dataclass(frozen=True, eq=False)
class Checkpoint:
    config: RunConfig
    numbers: Mapping[str, Scalar]
    tables: Mapping[str, Array]


class Run:
    """A learner on a world, with the events that have changed them.

    It is not for two threads at once. `world` is replaced, never changed, so it may be shared.
    A `hurried` run puts off all that its first steps do not need.
    """

    def __init__(
        self,
        world: World | CompiledWorld,
        algorithm: str | Algorithm,
        parameters: Mapping[str, Any] | None = None,
        seed: int = 0,
        policy_table: Floats | None = None,
        progress: Progress = no_progress,
        *,
        hurried: bool = False,
    ) -> None:
        self.algorithm = (
            algorithm if isinstance(algorithm, Algorithm) else find_algorithm(algorithm)
        )
        resolved = self.algorithm.resolve(parameters or {})
        self.seed = int(SEED.parse(seed) or 0)
        self.compiled = world if isinstance(world, CompiledWorld) else CompiledWorld.of(world)
        self.algorithm.check(self.compiled.mdp, resolved)
        self.origin = self.config = RunConfig(self.compiled.world, resolved, policy_table)
        # In order. After a rewind, those past `config.events_done` are still to come.
        self.events: list[Event] = []
        # Whether the learner's ring still holds the latest episodes.
        self.ring_intact = True
        undiscounted_sweeps = self.algorithm.sweeps and self.mdp.gamma == 1
        self._lacks_unbounded = hurried and undiscounted_sweeps
        given = given_tables(
            self.algorithm, self.compiled, self.config, progress, self._lacks_unbounded
        )
        policy = given.get("policy_table")
        self.driver = self._watched(partial(self._new_driver, policy), progress)
        self.learner = self.driver.learner
        self._first_sweep: FirstSweep | None = None
        if undiscounted_sweeps and isinstance(self.learner, Sweeping):
            self._first_sweep = FirstSweep(self.learner)
        self._warm_up = WarmUp()
        self._install(given)

    def _new_driver(self, policy: Floats | None) -> Driver:
        self.algorithm = self.algorithm.for_run(self.mdp, self.parameters, self.seed, policy)
        return Driver(self.algorithm, self.mdp, self.parameters, self.seed)

    @property
    def world(self) -> World:
        return self.compiled.world

    @property
    def mdp(self) -> Mdp:
        return self.compiled.mdp

    @property
    def parameters(self) -> Parameters:
        return self.config.parameters

    @property
    def agent(self) -> Acting:
        """The learner of an algorithm that `moves`."""
        assert isinstance(self.learner, Acting)
        return self.learner

    @property
    def provisional(self) -> bool:
        """Whether its latest ticks were interpreted, and will be made again by the kernel."""
        return self._warm_up.interpreted_from is not None

    @property
    def ticks(self) -> int:
        return self.learner.ticks

    @property
    def steps(self) -> int:
        """Moves in the world; for a sweeping planner, backups."""
        return self.learner.steps

    @property
    def episodes(self) -> int:
        """Those that are over; for a sweeping planner, sweeps."""
        return self.learner.episodes

    @property
    def finished(self) -> bool:
        """Whether it can go no further: a planner is done, values overflowed, or a rule failed."""
        return bool(self.learner.stop & HALTED)

    @property
    def notes(self) -> list[str]:
        """What the user should know about how it is being run."""
        obstacle = self.driver.obstacle
        notes = self.algorithm.notes_on(self.mdp) + ([obstacle.note] if obstacle else [])
        if self.learner.diverged:
            notes.append(tr(_DIVERGED, step=self.steps))
        return notes

    def after(
        self, ticks: int | None = None, steps: int | None = None, episodes: int | None = None
    ) -> Until:
        """The totals that lie so far ahead."""
        ahead = ((self.ticks, ticks), (self.steps, steps), (self.episodes, episodes))
        return Until(
            *(FOREVER if more is None else min(now + more, FOREVER) for now, more in ahead)
        )

    def reached(self, until: Until) -> bool:
        counted = self.steps >= until.steps or self.episodes >= until.episodes
        return self.finished or self.ticks >= until.ticks or (counted and not self.learner.busy)

    def advance(
        self,
        steps: int | None = None,
        *,
        episodes: int | None = None,
        ticks: int | None = None,
        progress: Progress = no_progress,
    ) -> None:
        """Go on for so many more, whichever comes first. With none, until a planner is done."""
        self.run_until(self.after(ticks, steps, episodes), progress)
        self.raise_if_failed()

    def run_until(self, until: Until, progress: Progress = no_progress) -> None:
        """Work until these totals. Unlike `advance`, it does not raise a rule's mistake."""
        pace, began = Pace(0.02), Until(self.ticks, self.steps, self.episodes)
        while not self.reached(until):
            self.work(until, pace, progress)
            now = self.ticks, self.steps, self.episodes
            spans = zip(began, now, until, strict=True)
            shares = [(at - low) / (high - low) for low, at, high in spans if low < high < FOREVER]
            progress(max(shares, default=None))

    def work(self, until: Until, pace: Pace, progress: Progress = no_progress) -> int:
        """Go one short piece of the way, and return the bits of `Stop` that breakpoints set."""
        self.make_scheduled_edits(progress)
        self._warm_up.get_ready(self, self._ticks_ahead(until), pace, progress)
        limits, ticks, began = self.limits(until, progress), self.ticks, time.perf_counter()
        tick_limit = min(limits.ticks, ticks + pace.ticks)
        noticed = self.driver.advance(tick_limit, limits.steps, limits.episodes, progress)
        pace.learn(self.ticks - ticks, time.perf_counter() - began)
        if self.provisional and self.driver.mistake:
            self._warm_up.get_ready(self, self._ticks_ahead(until), pace, progress)
        self._replay_events(progress)
        return noticed

    def limits(self, until: Until, progress: Progress) -> Until:
        """Return `until`, cut short at the next event or scheduled edit. Those due are made."""
        next_edit, done = self.make_scheduled_edits(progress), self.config.events_done
        next_event = self.events[done].tick if done < len(self.events) else FOREVER
        ticks = min(until.ticks, next_event, self._first_sweep_limit(progress))
        return Until(ticks, min(until.steps, next_edit), until.episodes)

    def _first_sweep_limit(self, progress: Progress) -> int:
        """Return the tick before the last of a `FirstSweep`. Once there, get ready for the last."""
        if not self._first_sweep or self.episodes or self.config.events_done:
            return FOREVER
        if (backups := self._first_sweep.backups_before_last) > 0:
            return self.ticks + backups
        if self._lacks_unbounded:
            self._install(given_tables(self.algorithm, self.compiled, self.config, progress))
            self._lacks_unbounded = False
        self._first_sweep.retake_change()
        return FOREVER

    def _ticks_ahead(self, until: Until) -> float:
        """Return a guess at the ticks up to these totals, or 0 if there is no telling."""
        totals = zip((self.ticks, self.steps, self.episodes), until, strict=True)
        guesses = [(end - at) * (self.ticks + 1) / (at + 1) for at, end in totals if end < FOREVER]
        if not self.algorithm.moves:
            guesses.append(_FEW_SWEEPS * self.mdp.states)  # it may be done before any limit
        return min(guesses, default=0)

    def _watched(self, work: Callable[[], Result], progress: Progress) -> Result:
        return call_watched(work, progress) if self.algorithm.is_agent else work()

    def raise_if_failed(self) -> None:
        """Raise InputError if a user's rule has made a mistake, or the values have overflowed."""
        if self.driver.mistake:
            raise self.driver.mistake.with_traceback(None)
        if self.learner.stop & Stop.FAILED:
            raise RuleError(tr("The rule was stopped in step {step:,}.", step=self.steps))
        if self.learner.stop & Stop.OVERFLOW and not self.learner.diverged:
            suspects = ("trace", "lambda", "sampling", "policy_alpha", "alpha")
            raise InputError(
                tr(
                    "The values overflowed at step {step:,}. The likely cause: {settings}.",
                    step=self.steps,
                    settings=", ".join(
                        f"{name} = {self.parameters[name]}"
                        for name in suspects
                        if name in self.parameters
                    )
                    or self.algorithm.name,
                )
            )

    def change(self, change: Change, progress: Progress = no_progress) -> None:
        """Make a change now, dropping any future that a rewind left. A refusal changes nothing."""
        done = self.config.events_done
        self._apply(change, progress)
        self.events[done:] = [Event(self.ticks, self.steps, change)]

    def edit(self, *edits: Edit) -> None:
        self.change(EditWorld(edits))

    def set_parameters(self, **parameters: Any) -> None:
        self.change(SetParameters(self.algorithm.resolve({**self.parameters, **parameters})))

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.config, *self.learner.save())

    def restore(self, checkpoint: Checkpoint, progress: Progress = no_progress) -> None:
        """Go back, or forward, to a checkpoint of this run."""
        config, now = checkpoint.config, self.config
        compiled = self._compiled_for(config.world)
        same = compiled is self.compiled and config.parameters is now.parameters
        known = same and not self._lacks_unbounded
        given = {} if known else given_tables(self.algorithm, compiled, config, progress)
        self.compiled, self.config, self.ring_intact = compiled, config, False
        self._warm_up.interpreted_from, self._lacks_unbounded = None, False
        self.driver.restore(compiled.mdp, config.parameters, checkpoint.numbers, checkpoint.tables)
        self._install(given)
        self._replay_events(progress)

    def again(self, progress: Progress = no_progress, algorithm: Algorithm | None = None) -> "Run":
        """Return this run at its beginning, with the same events to come."""
        origin, world = self.origin, self._compiled_for(self.origin.world)
        algorithm = algorithm or self.algorithm
        run = Run(world, algorithm, origin.parameters, self.seed, origin.policy_table, progress)
        run.expect(self.events, progress)
        return run

    def _compiled_for(self, world: World) -> CompiledWorld:
        return self.compiled if world is self.world else CompiledWorld(world, world.to_mdp())

    def continued_by(self, algorithm: Algorithm, progress: Progress = no_progress) -> "Run":
        """Return a copy of this run for an algorithm with the same state: its trusted rule."""
        run = self.again(progress, algorithm)
        run.restore(self.checkpoint(), progress)
        kept = slice(self.episodes)
        for name in EPISODE_RING:
            getattr(run.learner, name)[kept] = getattr(self.learner, name)[kept]
        run.ring_intact = self.ring_intact
        return run

    def expect(self, events: list[Event], progress: Progress = no_progress) -> None:
        """Have these events happen, each at its tick."""
        self.events = list(events)
        self._replay_events(progress)

    def _replay_events(self, progress: Progress) -> None:
        while (done := self.config.events_done) < len(self.events):
            if self.events[done].tick > self.ticks:
                return
            self._apply(self.events[done].change, progress)

    def make_scheduled_edits(self, progress: Progress) -> int:
        """Make the world's scheduled edits that are due, and return the step of the next."""
        while due := self._schedule(self.world)[self.config.scheduled_done :]:
            if due[0].step > self.steps or self.learner.busy:
                return due[0].step
            done = replace(self.config, scheduled_done=self.config.scheduled_done + 1)
            self._edit(done, (due[0].paint,), progress)
        return FOREVER

    def _schedule(self, world: World) -> list[Scheduled]:
        return world.scheduled_edits() if self.algorithm.moves else []

    def _apply(self, change: Change, progress: Progress) -> None:
        # These come first, whether or not a piece of work has begun since they fell due.
        self.make_scheduled_edits(progress)
        config = replace(self.config, events_done=self.config.events_done + 1)
        if isinstance(change, EditWorld):
            self._edit(config, change.edits, progress)
        elif isinstance(change, SetParameters):
            represent = self.algorithm.representation
            if represent(change.parameters) != represent(self.parameters):
                raise InputError(tr("The representation cannot change during a run."))
            table = config.policy_table if change.policy_table is None else change.policy_table
            config = replace(config, parameters=dict(change.parameters), policy_table=table)
            self._enter(self.compiled, config, (0, 0), progress)
        else:
            self.config, self.agent.script_at = replace(config, dictated=change), 0
            self._install({})

    def _edit(self, config: RunConfig, edits: tuple[Edit, ...], progress: Progress) -> None:
        world, down, right = self.world.copy(), 0, 0
        for edit in edits:
            apply_edit(world, edit)
            if isinstance(edit, Replace):
                down, right = down + edit.shift[0], right + edit.shift[1]
                # The new world brings its own schedule, none of which has been painted into it.
                due = [made for made in self._schedule(world) if made.step <= self.steps]
                due = [made for made in due if made.step < self.steps or not self.learner.busy]
                for made in due:
                    apply_edit(world, made.paint)
                config = replace(config, scheduled_done=len(due))
        # Dictated moves were vouched for only in the world as it was.
        config = replace(config, world=world, dictated=_NO_SCRIPT)
        self._enter(CompiledWorld(world, world.to_mdp()), config, (down, right), progress)

    def _enter(
        self, compiled: CompiledWorld, config: RunConfig, shift: tuple[int, int], progress: Progress
    ) -> None:
        self.algorithm.check(compiled.mdp, config.parameters)
        moved = renumbering(self.world, self.mdp, compiled.world, compiled.mdp, shift)
        if moved and config.policy_table is not None:
            table = np.zeros(compiled.mdp.allowed.shape)
            moved.carry(config.policy_table, table)
            config = replace(config, policy_table=table)
        given = given_tables(self.algorithm, compiled, config, progress)
        self.compiled, self.config, self._lacks_unbounded = compiled, config, False
        try:
            self._watched(
                partial(self.driver.change, compiled.mdp, config.parameters, moved), progress
            )
        finally:
            self._install(given)

    def _install(self, given: Mapping[str, Array]) -> None:
        self.learner.take_given(given)
        if self.algorithm.moves:
            dictated = self.config.dictated
            self.driver.dictate(dictated.script, dictated.steered, dictated.rewards)
