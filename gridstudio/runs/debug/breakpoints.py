"""Running at full speed, and stopping on the very tick at which something happens."""

from dataclasses import dataclass

import numpy as np

from gridstudio.core.arrays import Ints, Mask
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.parts.core import NO_ACTION, Stop
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.decisions import Decisions
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.world.cells import Effect, Kind, kinds_with

Entry = tuple[int, int | None]  # a state, and an action or None for any


@dataclass(frozen=True)
class Breakpoints:
    cells: tuple[int, ...] = ()  # the agent enters one, in any flower layer
    entry: Entry | None = None  # it changes
    episode_end: bool = False
    error_above: float | None = None
    optimal_route: bool = False


def arm(run: Run, breakpoints: Breakpoints, stopping: bool = True) -> None:
    """Tell the kernel what to notice. If not `stopping`, it only notes the latest such tick."""
    learner, world = run.learner, run.world
    watch = np.zeros(run.mdp.states, np.uint8)
    layers = run.compiled.space.by_layer(watch)
    cells = [cell for cell in breakpoints.cells if cell < run.compiled.space.places]
    layers[:, cells] = Stop.ENTERED
    if any(world.kind_at(cell) in kinds_with(Effect.FALL) for cell in cells):
        # The agent never stands on a cliff: it is seen where the fall leaves it.
        layers[:, run.mdp.starts[0] if len(world.find(Kind.START)) else slice(None)] = Stop.ENTERED
    state, action = breakpoints.entry or (len(watch), None)
    watch[state : state + 1] |= Stop.CHANGED.value
    learner.watch, learner.watch_action = watch, NO_ACTION if action is None else action
    learner.follow_watch()
    learner.error_limit = np.inf if breakpoints.error_above is None else breakpoints.error_above
    learner.watching = breakpoints != Breakpoints(episode_end=breakpoints.episode_end)
    ignored = 0 if breakpoints.episode_end else Stop.EPISODE_OVER
    learner.stop_for = ~ignored if stopping else 0


class BreakpointRunner:
    """Does a run's work, piece by piece, and says when a breakpoint is hit."""

    def __init__(self, run: Run, breakpoints: Breakpoints) -> None:
        self._run, self.breakpoints = run, breakpoints
        self._armed_for: tuple[CompiledWorld, int] | None = None
        self._witnesses: Ints = np.empty(0, np.intp)
        self._was_optimal = False

    def work(self, until: Until, pace: Pace, progress: Progress = no_progress) -> str | None:
        """Run one piece of the way. Returns why it stopped, if at a breakpoint."""
        run = self._run
        run.make_scheduled_edits(progress)
        if self._armed_for != (run.compiled, run.ticks):
            arm(run, self.breakpoints)
            self._witnesses = self._witnesses[:0]
            self._was_optimal = self.breakpoints.optimal_route and self._check_route(progress)
        compiled, noticed = run.compiled, run.work(until, pace, progress)
        self._armed_for = compiled, run.ticks
        if noticed & Stop.REORDERED and compiled is run.compiled:
            was, self._was_optimal = self._was_optimal, self._check_route(progress)
            if self._was_optimal and not was:
                return tr("The greedy route has become optimal.")
        if noticed & Stop.ENTERED and compiled is run.compiled and not self._entered():
            noticed &= ~Stop.ENTERED
        reasons = (
            (Stop.ENTERED, tr("The agent entered a watched cell.")),
            (Stop.CHANGED, tr("The watched entry changed.")),
            (Stop.LARGE_ERROR, tr("The TD error passed the threshold.")),
            (Stop.EPISODE_OVER, tr("The episode is over.")),
        )
        return next((reason for event, reason in reasons if noticed & event), None)

    def _entered(self) -> bool:
        """Whether the last move came to a watched cell, or fell off one."""
        world, learner, cells = self._run.world, self._run.agent, self.breakpoints.cells
        if self._run.compiled.space.place_of(learner.next_state) in cells:
            return True
        which = self._run.mdp.outcomes(learner.state, learner.action).index(learner.outcome)
        return world.fall_from(learner.state, learner.action, which) in cells

    def _check_route(self, progress: Progress) -> bool:
        """Whether the greedy route is optimal. Watches the states where that could change."""
        run = self._run
        optimal, states = _route_is_optimal(run, progress)
        if not run.learner.by_action:
            # Its greedy actions come from the values of the states that they lead to.
            actions = np.ones((len(states), run.mdp.actions), bool)
            states = np.union1d(states, _successors(run, states, actions))
        run.learner.watch[self._witnesses] &= ~np.uint8(Stop.REORDERED)
        run.learner.watch[states] |= Stop.REORDERED.value
        run.learner.follow_watch()
        self._witnesses = states
        return optimal


def _successors(run: Run, states: Ints, actions: Mask) -> Ints:
    """The states that these actions of these states can go on to."""
    rows, columns = np.nonzero(actions)
    outcomes = run.mdp.outcomes_of(states[rows] * run.mdp.actions + columns)
    return np.unique(run.mdp.next_state[outcomes[~run.mdp.ends[outcomes]]]).astype(np.intp)


def _route_is_optimal(run: Run, progress: Progress) -> tuple[bool, Ints]:
    """Whether greedy play from the starts is sure to be optimal, and the states that decide it."""
    optimum, met = run.compiled.optimum(progress), np.zeros(run.mdp.states, bool)
    rings: list[Ints] = []
    ring: Ints = run.mdp.starts.astype(np.intp)
    while len(ring):
        progress(None)
        met[ring] = True
        greedy = views.tables(run, ring).best
        wrong = (greedy & ~optimum.best[ring]).any(axis=1) | ~greedy.any(axis=1)
        if wrong.any():
            return False, np.concatenate([*rings, ring[wrong][:1]])
        rings.append(ring)
        ring = _successors(run, ring, greedy)
        ring = ring[~met[ring]]
    # Each action can be as good as any while the route never gets anywhere.
    decisions = Decisions.of(optimum, views.greedy_policy(run), progress)
    return bool(decisions.optimal), np.flatnonzero(met)
