"""What passes between the window and the worker. None of it changes once it is made."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.compiling.requests import Obstacle
from gridstudio.engine.parts.core import Stop
from gridstudio.engine.rules.mistakes import RuleError
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.explanation import Explanation, explain
from gridstudio.runs.held_layers import Layers
from gridstudio.runs.recording import Course
from gridstudio.runs.run import Run, RunConfig
from gridstudio.runs.snapshot import Region, Snapshot, Tables
from gridstudio.runs.workings import Tile, Units, UnitsWanted
from gridstudio.world.edits import World


class Beside(Enum):
    """Further tables of a run, to be seen side by side."""

    NOTHING = auto()
    LAYERS = auto()  # up to four sets of picked flowers
    SWEEPS = auto()  # a sweeping planner's, after each of its latest three sweeps


@dataclass(frozen=True)
class Request:
    """What the window wants to see."""

    region: Region | None = None
    layer: int | None = None  # of flowers; None is the one that the agent holds in each cell
    focus: int | None = None  # the cell under the pointer
    inspected: int | None = None  # a cell
    pair_visits: bool = False
    listed: tuple[int, ...] = ()  # the cells whose rows the Q table shows
    beside: Beside = Beside.NOTHING
    change: bool = False  # how far the last update moved each entry
    replayed: bool = False
    units: UnitsWanted | None = None  # with the weights

    def region_in(self, world: World, layer: int) -> Region | None:
        """Return the region to show. One that is left from the last world may not fit this."""
        region, whole = self.region, Region.whole(world.space)
        if whole is None:
            return None
        if region is None or region.bottom > whole.bottom or region.right > whole.right:
            region = Region(0, 0, 1, 1)
        return replace(region, layer=layer)


@dataclass(frozen=True, eq=False)
class Inspection:
    state: int
    tables: Tables
    visits: Ints | None  # by action


@dataclass(frozen=True, eq=False)
class Learned:
    """What a heatmap needs of one run, at one moment."""

    algorithm: Algorithm
    compiled: CompiledWorld
    snapshot: Snapshot


@dataclass(frozen=True, eq=False)
class RunFrame(Learned):
    """All that the window shows of one run, at one moment."""

    config: RunConfig
    curve: views.Curve
    explanation: Explanation
    ticks: int
    steps: int
    episodes: int
    cut_episodes: int
    finished: bool
    inspection: Inspection | None
    failed: bool  # whether a user's rule has stopped it
    mistake: RuleError | None  # why, if that is known
    obstacle: Obstacle | None  # why it is interpreted
    notes: list[str]
    compile: Callable[[], object]  # waits for its kernel; any thread may call this
    listed: Snapshot | None = None  # of the cells that the request lists
    beside: tuple[tuple[str, Snapshot], ...] = ()  # each with its caption
    diverged: bool = False
    units: Units | None = None
    weights: tuple[Tile, ...] = ()


@dataclass(frozen=True, eq=False)
class Frame:
    serial: int = -1  # how many of the window's orders it reflects
    runs: tuple[RunFrame, ...] = ()  # none while the world cannot run
    problem: str = ""  # why it cannot
    failed: bool = False  # whether that is an unforeseen exception, which trying again may cure
    running: bool = False
    reason: str = ""  # why it has stopped here, if at a breakpoint
    furthest: int = 0  # the last tick on the timeline
    changes: tuple[int, ...] = ()  # the steps at which the user changed something
    courses: tuple[Course, ...] = ()  # by run
    # The drawing as it was at this tick, if a rewind has made it differ from the window's.
    drawing: World | None = None


def run_frame(
    run: Run,
    request: Request,
    region: Region | None,
    layers: Layers,
    policy_values: Floats | None,
) -> RunFrame:
    """Return a run's frame, for the layers of its state space that are on show."""
    moves, space = run.algorithm.moves, run.compiled.space

    def states_of(cells: list[int]) -> Ints:
        places = np.array([cell for cell in cells if cell < space.places], int)
        return space.state_of(places, np.broadcast_to(layers, space.places)[places])

    def state_of(cell: int | None) -> int | None:
        return None if cell is None else next(iter(states_of([cell]).tolist()), None)

    focus, counted = state_of(request.focus), request.pair_visits
    snapshot = views.snapshot(run, region, policy_values, focus, layers, counted)
    listed = inspection = None
    if request.listed:
        states = states_of(list(request.listed))
        tables = views.shown_tables(run, states, policy_values, counted)
        listed = replace(snapshot, region=None, tables=tables, states=states)
    if (state := state_of(request.inspected)) is not None:
        tables = views.shown_tables(run, np.array([state]), policy_values)
        inspection = Inspection(state, tables, run.agent.visits[state].copy() if moves else None)
    return RunFrame(
        algorithm=run.algorithm,
        compiled=run.compiled,
        config=run.config,
        snapshot=snapshot,
        curve=views.curve(run),
        explanation=explain(run),
        ticks=run.ticks,
        steps=run.steps,
        episodes=run.episodes,
        cut_episodes=run.agent.cut_episodes if moves else 0,
        finished=run.finished,
        listed=listed,
        inspection=inspection,
        failed=bool(run.learner.stop & Stop.FAILED or run.driver.mistake),
        mistake=run.driver.mistake,
        obstacle=run.driver.obstacle,
        notes=run.notes,
        compile=run.driver.prepare,
        diverged=run.learner.diverged,
    )
