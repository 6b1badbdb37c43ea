"""What all the pictures of a table MDP by its coordinates share."""

from dataclasses import fields
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.text import tr
from gridstudio.drawing.coordinates.moves import Moves, moves_of
from gridstudio.drawing.coordinates.slices import Slices, value_label
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.grid.sheet import argb
from gridstudio.drawing.style import Style
from gridstudio.runs.snapshot import Tables
from gridstudio.world.cells import Kind
from gridstudio.world.table import TableWorld
from gridstudio.world.table_coordinates import NOWHERE, Axis, Coordinates
from gridstudio.world.table_rows import is_noisy

_SHORT_CHAIN = 10  # states, which read better as the book draws them
_FEW_ARMS = 2


def bandit_state(world: TableWorld) -> int | None:
    """The only state that has actions, if each of them is worth just what it pays."""
    rows = world.transitions
    if not len(rows) or (rows["state"] != (state := int(rows["state"][0]))).any():
        return None
    return (
        state if world.gamma == 0 or (rows["ends"] | (rows["next_state"] != state)).all() else None
    )


def has_axes(world: TableWorld) -> bool:
    """Whether a world can be drawn by coordinates, or as a row of arms."""
    placed = world.coordinates is not None and bool(world.coordinates.placed.any())
    return placed or bandit_state(world) is not None


def reads_better_as_graph(world: TableWorld) -> bool:
    if StateGraph(world).tiled and not world.columns:
        return False
    if bandit_state(world) is not None:
        return len(world.actions) <= _FEW_ARMS and not is_noisy(world.transitions)
    axes = world.coordinates.axes if world.coordinates else ()
    return len(axes) <= 1 and len(world.state_names) <= _SHORT_CHAIN


def entries_of(tables: Tables, states: Ints) -> Tables:
    """The entries of these states, in their shape. Where there is `NOWHERE`, nothing plays."""
    arrays = {field.name: getattr(tables, field.name) for field in fields(tables)}
    taken = {name: each.take(states, axis=0) for name, each in arrays.items() if each is not None}
    taken["playing"] &= states != NOWHERE
    return Tables(**taken)


class StateAxes:
    """The first axis is upright and the second across; one alone is across.

    A bandit's one axis is its arms, on which no state lies.
    """

    def __init__(self, world: TableWorld) -> None:
        self.world, self.graph = world, StateGraph(world)
        self.states, self.bandit = self.graph.states, bandit_state(world)
        coordinates = world.coordinates
        if coordinates is None or self.bandit is not None:
            counted = range(1, len(world.actions) + 1)
            numbered = world.actions == tuple(map(str, counted))
            arms = Axis(tr("arm"), tuple(counted) if numbered else world.actions)
            coordinates = Coordinates((arms,), np.full((self.states, 1), NOWHERE))
        self.coordinates, self.slices = coordinates, Slices(world, coordinates)
        self.upright = coordinates.axes[0] if len(coordinates.axes) > 1 else None
        self.across = coordinates.axes[1 if self.upright else 0]
        self.shape = len(self.upright.values) if self.upright else 1, len(self.across.values)
        # Where each state is drawn, from the top left, or `NOWHERE`.
        self.cols = coordinates.indices[:, 1 if self.upright else 0]
        rows = coordinates.indices[:, 0] if self.upright else np.zeros(self.states, int)
        self.rows = np.where(coordinates.placed, self.row_of(rows), NOWHERE)

    @property
    def is_curve(self) -> bool:
        return self.upright is None and self.bandit is None

    def row_of(self, indices: Ints) -> Ints:
        """The rows in which these indices on the upright axis are drawn."""
        return indices if self.upright and self.upright.downward else self.shape[0] - 1 - indices

    @cached_property
    def action_axis(self) -> Axis:
        """The actions as amounts, if they are such, or else by name from the top."""
        return self.coordinates.action_axis or Axis(tr("action"), self.world.actions, True)

    @cached_property
    def action_labels(self) -> tuple[str, ...]:
        axis = self.action_axis
        return tuple(value_label(self.world, axis, each) for each in range(len(axis.values)))

    @cached_property
    def moves(self) -> Moves | None:
        if not self.upright or self.coordinates.action_axis:
            return None
        return moves_of(self.world.transitions, len(self.world.actions), self.rows, self.cols)

    @cached_property
    def unplaced(self) -> Ints:
        """The states that have no position, those with actions first."""
        states = np.flatnonzero(~self.coordinates.placed & (self.bandit is None))
        return states[np.argsort(self.graph.terminal[states], kind="stable")]

    @cached_property
    def kinds(self) -> Array:
        """The `Kind` of cell that each state looks like. Starts stand out only if they are few."""
        graph = self.graph
        kinds = np.full(self.states, Kind.FLOOR.value)
        if 4 * len(self.world.starts) <= self.states:
            kinds[list(self.world.starts)] = Kind.START
        entered = np.bincount(graph.edges["next_state"], minlength=self.states) > 0
        kinds[graph.terminal] = np.where(entered[graph.terminal], Kind.PIT, Kind.WALL)
        kinds[graph.goal & graph.terminal] = Kind.GOAL
        return kinds

    def ground(self, states: Ints, style: Style) -> Array:
        """The colours of these states where they show no value. `NOWHERE` has none."""
        tiles = np.array([argb(each) for each in style.tiles])
        tiles[Kind.FLOOR] = argb(style.blank)
        return np.where(states == NOWHERE, np.uint32(0), tiles[self.kinds[states]])
