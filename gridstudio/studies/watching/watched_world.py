"""The world of a watched environment: its numbering, and the grid that it is drawn as."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.text import tr
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.snapshot import Region, Snapshot, Tables
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld
from gridstudio.world.table import TableWorld
from gridstudio.world.table_coordinates import Coordinates, position_name

_LAKE_CELLS = {"goal": "G", "pit": "H", "step": "F"}


@dataclass(frozen=True, eq=False)
class Grid:
    """A painted world that looks like an environment. Only its looks are used."""

    compiled: CompiledWorld
    action_names: tuple[str, ...]  # the environment's
    wedges: tuple[int, ...]  # for each of our actions, theirs that it stands for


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
        if isinstance(world, TableWorld):
            if world.coordinates and _in_order(world.coordinates):
                return world.coordinates.shape
            return world.grid_shape or (states,)
        space = world.space
        return space.shape if space.layers == 1 else (space.layers, *space.shape)

    def state_label(self, state: int) -> str:
        world, known = self.drawn, state % self.drawn.space.size
        place = world.state_label(known)
        coordinates = world.coordinates if isinstance(world, TableWorld) else None
        if (
            coordinates
            and place == str(state)
            and len(at := coordinates.values_of(known) or ()) > 1
        ):
            place = position_name(at[:2])
        return place if place == str(state) else f"{state} {place}"

    def action_label(self, action: int) -> str:
        name = self.action_names[action]
        label = tr(name) if self.drawn.has_map else self.drawn.action_label(action)
        return label if name == str(action) else f"{action} ({label})"

    def layer_of(self, state: int) -> int:
        return self.compiled.space.layer_of(state % self.compiled.mdp.states)

    def snapshot(self, shown: Shown, region: Region | None, layer: int) -> Snapshot:
        """Return what a pane of `drawn` shows: the cells of a region, in one layer."""
        whole, grid, updated = shown.tables, self.grid, shown.updated
        if region:
            region = replace(region, layer=layer)
        states = views.states_in(self.drawn, region, self.compiled.mdp.states)
        values, q = whole.values[states], whole.q[states]
        playing, best = whole.playing[states], whole.best[states]
        if grid:
            mdp = grid.compiled.mdp
            playing = mdp.playing[states]
            idle = np.where(mdp.standable[states], 0, np.nan)
            values, best = (
                np.where(playing, values, idle),
                best[..., grid.wedges] & playing[..., None],
            )
            q = np.where(playing[..., None], q[..., grid.wedges], idle[..., None])
            if updated and updated[1] is not None:
                updated = updated[0], grid.wedges.index(updated[1])
        visits = None if whole.visits is None else whole.visits[states]
        tables = Tables(values, q, playing, visits, ties=best)
        return Snapshot(region, tables, shown.agent, shown.trail, updated=updated)


def _in_order(coordinates: Coordinates) -> bool:
    """Whether states are numbered as the entries of an array with these axes are."""
    if not coordinates.placed.all() or len(coordinates.indices) != math.prod(coordinates.shape):
        return False
    numbers = np.ravel_multi_index(tuple(coordinates.indices.T), coordinates.shape)
    return bool((numbers == np.arange(len(numbers))).all())


def grid_of(env: Any, world: TableWorld) -> Grid | None:
    """Return the grid of Gymnasium's FrozenLake or CliffWalking, or None for any other."""
    kinds = {each.__name__ for each in type(env).__mro__}
    names = tuple(world.headings.values())
    size = len(world.state_names), len(names)
    lines = np.asarray(getattr(env, "desc", ())).astype(str)
    if "FrozenLakeEnv" in kinds and size == (lines.size, 4):
        rows = ["".join(each if each in "SGH" else "." for each in line) for line in lines]
        rewards = {f"{kind}_reward": _paid(world, lines, key) for kind, key in _LAKE_CELLS.items()}
        painted = GridWorld.from_rows(*rows, **rewards)
        return Grid(CompiledWorld.of(painted), names, tuple(map(names.index, painted.action_names)))
    if "CliffWalkingEnv" in kinds and size == (48, 4):
        rows = ["." * 12] * 3 + ["S" + "C" * 10 + "G"]
        painted = GridWorld.from_rows(*rows, goal_reward=-1)
        return Grid(CompiledWorld.of(painted), names, tuple(map(names.index, painted.action_names)))
    return None


def _paid(world: TableWorld, lines: Any, letter: str) -> float:
    """Return what arriving on a lake's cells of one kind pays."""
    rows = world.transitions
    paid = rows["reward"][lines.ravel()[rows["next_state"]] == letter]
    return float(paid[0]) if len(paid) else 0.0
