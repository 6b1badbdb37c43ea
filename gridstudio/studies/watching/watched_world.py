"""The world of a watched environment: its numbering, and the grid that it is drawn as."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.text import later, tr
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.snapshot import Region, Snapshot, Tables
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld
from gridstudio.world.table import TableWorld

_LAKE_ACTIONS = ("left", "down", "right", "up")
_LAKE_CELLS = {"goal": "G", "pit": "H", "step": "F"}
_CLIFF_ACTIONS = ("up", "right", "down", "left")
_TAXI_MOVES = later("south"), later("north"), later("east"), later("west")
_TAXI_ACTIONS = *_TAXI_MOVES, later("pickup"), later("dropoff")
_PASSENGER_PLACES, _DESTINATIONS = 5, 4

Cell = tuple[int, int]


class Streets(NamedTuple):
    """What Taxi has that no painted world does."""

    walls: list[Cell]  # the cells that have a wall on their right
    stands: dict[str, Cell]  # by letter, in Taxi's order

    def ride(self, layer: int) -> tuple[str | None, str]:
        """Return the stand at which the passenger waits, or None in the taxi; and their goal."""
        letters = [*self.stands, None]
        passenger, destination = divmod(layer, _DESTINATIONS)
        return letters[passenger], list(self.stands)[destination]


@dataclass(frozen=True, eq=False)
class Grid:
    """A painted world that looks like an environment. Only its looks are used.

    The environment's state is cell x `layers` + layer.
    """

    compiled: CompiledWorld
    action_names: tuple[str, ...]  # the environment's
    wedges: tuple[tuple[int, ...], ...]  # for each of our actions, theirs that it stands for
    layers: int = 1
    streets: Streets | None = None


class Shown(NamedTuple):
    """A table and an agent, in the environment's numbering, at one moment."""

    tables: Tables
    agent: int | None = None
    trail: Ints = np.empty(0, int)
    updated: tuple[int, int | None] | None = None


@dataclass(frozen=True, eq=False)
class WatchedWorld:
    """`compiled` has the environment's own numbers for states and actions."""

    compiled: CompiledWorld
    grid: Grid | None = None

    @property
    def drawn(self) -> World:
        return self.grid.compiled.world if self.grid else self.compiled.world

    @property
    def action_names(self) -> tuple[str, ...]:
        return self.grid.action_names if self.grid else self.compiled.world.action_names

    @property
    def shape(self) -> tuple[int, ...]:
        """The coordinates by which a program may index its states."""
        world, states = self.compiled.world, self.compiled.mdp.states
        if self.grid and self.grid.streets:
            return *self.drawn.space.shape, _PASSENGER_PLACES, _DESTINATIONS
        if isinstance(world, TableWorld):
            return (states // world.columns, world.columns) if world.columns else (states,)
        space = world.space
        return space.shape if space.layers == 1 else (space.layers, *space.shape)

    def state_label(self, state: int) -> str:
        place = self.drawn.state_label(self._ours(state) % self.drawn.space.size)
        return place if place == str(state) else f"{state} {place}"

    def action_label(self, action: int) -> str:
        name = self.action_names[action]
        name = tr(name) if self.drawn.has_map else name
        return name if name == str(action) else f"{action} ({name})"

    def layer_of(self, state: int) -> int:
        if self.grid:
            return state % self.grid.layers
        return self.compiled.space.layer_of(state % self.compiled.mdp.states)

    def _ours(self, states: Any) -> Any:
        return states // self.grid.layers if self.grid else states

    def snapshot(self, shown: Shown, region: Region | None, layer: int) -> Snapshot:
        """Return what a pane of `drawn` shows: the cells of a region, in one layer."""
        whole, grid, updated = shown.tables, self.grid, shown.updated
        if region:
            region = replace(region, layer=0 if grid else layer)
        cells = views.states_in(self.drawn, region, self.compiled.mdp.states)
        states = cells * grid.layers + layer if grid else cells
        values, q = whole.values[states], whole.q[states]
        playing, best = whole.playing[states], whole.best[states]
        if grid:
            mdp = grid.compiled.mdp
            playing = mdp.playing[cells]
            idle = np.where(mdp.standable[cells], 0, np.nan)
            values, best = np.where(playing, values, idle), _wedged(best, grid) & playing[..., None]
            q = np.where(playing[..., None], _wedged(q, grid), idle[..., None])
            updated = self._updated_wedge(grid, updated, layer)
        visits = None if whole.visits is None else whole.visits[states]
        agent = None if shown.agent is None else self._ours(shown.agent)
        tables = Tables(values, q, playing, visits, ties=best)
        return Snapshot(region, tables, agent, self._ours(shown.trail), updated=updated)

    def _updated_wedge(
        self, grid: Grid, updated: tuple[int, int | None] | None, layer: int
    ) -> tuple[int, int | None] | None:
        if updated is None or self.layer_of(updated[0]) != layer:
            return None
        wedges = (ours for ours, theirs in enumerate(grid.wedges) if updated[1] in theirs)
        return self._ours(updated[0]), next(wedges, None)


def _wedged(table: Floats | Mask, grid: Grid) -> Any:
    """Return a table with our actions along its last axis. Each has the largest of theirs."""
    return np.stack([table[..., list(theirs)].max(axis=-1) for theirs in grid.wedges], axis=-1)


def grid_of(env: Any, world: TableWorld) -> Grid | None:
    """Return the grid of Gymnasium's FrozenLake, CliffWalking or Taxi, or None for any other."""
    kinds = {each.__name__ for each in type(env).__mro__}
    size = len(world.state_names), len(world.actions)
    lines = np.asarray(getattr(env, "desc", ())).astype(str)
    if "FrozenLakeEnv" in kinds and size == (lines.size, 4):
        rows = ["".join(each if each in "SGH" else "." for each in line) for line in lines]
        rewards = {f"{kind}_reward": _paid(world, lines, key) for kind, key in _LAKE_CELLS.items()}
        painted = GridWorld.from_rows(*rows, **rewards)
        return Grid(CompiledWorld.of(painted), _LAKE_ACTIONS, ((3,), (2,), (1,), (0,)))
    if "CliffWalkingEnv" in kinds and size == (48, 4):
        rows = ["." * 12] * 3 + ["S" + "C" * 10 + "G"]
        painted = GridWorld.from_rows(*rows, goal_reward=-1)
        return Grid(CompiledWorld.of(painted), _CLIFF_ACTIONS, ((0,), (1,), (2,), (3,)))
    if "TaxiEnv" in kinds and size == (500, 6) and lines.shape == (7, 11):
        walls = [(row, col) for row, col in np.argwhere(lines[1:-1, 2:-1:2] == "|").tolist()]
        streets = Streets(walls, dict(zip("RGYB", map(tuple, env.locs), strict=True)))
        painted = GridWorld.from_rows(*["....."] * 5, moves="four+stay")
        wedges = (1,), (2,), (0,), (3,), (4, 5)
        layers = _PASSENGER_PLACES * _DESTINATIONS
        return Grid(CompiledWorld.of(painted), _TAXI_ACTIONS, wedges, layers, streets)
    return None


def _paid(world: TableWorld, lines: Any, letter: str) -> float:
    """Return what arriving on a lake's cells of one kind pays."""
    rows = world.transitions
    paid = rows["reward"][lines.ravel()[rows["next_state"]] == letter]
    return float(paid[0]) if len(paid) else 0.0
