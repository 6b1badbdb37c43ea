"""Frozen views of a run or an exact solution: all that painters ever get."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask, row_max
from gridstudio.engine.overlays import Overlay
from gridstudio.world.state_space import StateSpace


@dataclass(frozen=True)
class Region:
    """The cells in view: every `stride`-th row and column, in one layer of the state space."""

    top: int
    left: int
    bottom: int  # one past the last row
    right: int
    stride: int = 1
    layer: int = 0

    @classmethod
    def whole(cls, space: StateSpace, layer: int = 0) -> "Region | None":
        """The region of every cell. None if the places are not laid out in rows and columns."""
        return (
            cls(0, 0, space.shape[0], space.shape[1], 1, layer) if len(space.shape) == 2 else None
        )

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom, self.stride), slice(self.left, self.right, self.stride)


@dataclass(frozen=True, eq=False)
class Tables:
    """Entries for some states, in any shape. NaN stands for no finite value, or no such action."""

    values: Floats
    q: Floats  # with a last axis of actions
    playing: Mask  # False for terminals, walls and cliffs, which get no arrow
    visits: Ints | None = None  # None where that means nothing, as in an exact solution
    probabilities: Floats | None = None  # of the actions, if the algorithm keeps a policy
    ties: Mask | None = None  # the best actions, if they are not simply the largest in `q`

    @cached_property
    def unvisited(self) -> Mask:
        """The states in which the agent could have acted, and never has."""
        return self.playing & (self.visits == 0)

    @cached_property
    def best(self) -> Mask:
        """The greedy actions, ties included."""
        if self.ties is not None:
            return self.ties
        largest = row_max(self.q)
        best: Mask = (self.q == largest[..., None]) & self.playing[..., None]
        return best


@dataclass(frozen=True, eq=False)
class Route:
    """Where the greedy policy leads from a start, taking each action's likeliest outcome."""

    states: Ints
    loop_from: int | None = None  # the index in `states` that its last step returns to


@dataclass(frozen=True, eq=False)
class Snapshot:
    """What a pane shows at one moment. `tables` covers `region`, or all of a table MDP.

    All other states here are full ids, in any layer.
    """

    region: Region | None
    tables: Tables
    agent: int | None = None
    trail: Ints = field(default_factory=lambda: np.empty(0, int))  # oldest first, ends at `agent`
    route: Route | None = None
    overlays: tuple[Overlay, ...] = ()
    updated: tuple[int, int | None] | None = None  # the state and action of the last update
    race: tuple[Route | None, ...] = ()  # in place of `route`, that of each racer
    states: Ints | None = None  # whose entries `tables` holds

    def value_at(self, cell: tuple[int, int]) -> float:
        """The value of a cell, or of a table MDP's (state, 0). NaN if it was not sampled."""
        if (region := self.region) is None:
            return (
                float(self.tables.values[cell[0]]) if cell[0] < len(self.tables.values) else np.nan
            )
        rows, cols = (range(axis.start, axis.stop, axis.step) for axis in region.slices)
        if cell[0] not in rows or cell[1] not in cols:
            return np.nan
        return float(self.tables.values[rows.index(cell[0]), cols.index(cell[1])])
