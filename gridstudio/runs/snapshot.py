"""Frozen views of a run or an exact solution: all that painters ever get."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask, row_max
from gridstudio.engine.overlays import Overlay
from gridstudio.engine.parts.choosing import TIED_WITHIN
from gridstudio.world.state_space import StateSpace


@dataclass(frozen=True)
class Region:
    """The cells in view: every `stride`-th row and column, and the layer that is drawn."""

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
    pair_visits: Ints | None = None  # by action, if they were asked for
    # These are of a learner whose states share weights.
    estimated: Mask | None = None  # the states that have an estimate, visited or not
    groups: Ints | None = None
    change: Floats | None = None  # made by the last update, by action or in one column
    replayed: Ints | None = None  # the steps in a replay buffer, by action

    @cached_property
    def unvisited(self) -> Mask:
        """The states that have no estimate, since the agent has never acted there."""
        never: Mask = self.playing & (self.visits == 0)
        return never if self.estimated is None else never & ~self.estimated

    @cached_property
    def best(self) -> Mask:
        """The greedy actions, ties included."""
        if self.ties is not None:
            return self.ties
        largest = row_max(self.q)
        best: Mask = (self.q == largest[..., None]) & self.playing[..., None]
        return best

    @cached_property
    def ranked_by_q(self) -> "Tables":
        """These tables with the largest Q as the best, where a policy's likeliest action was."""
        if self.probabilities is None:
            return self
        top = row_max(self.q)[..., None]
        ties = (self.q >= top - TIED_WITHIN * np.abs(top)) & self.playing[..., None]
        return replace(self, probabilities=None, ties=ties)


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
    states: Ints | None = None  # whose entries `tables` holds. Their layers may differ
    blank: bool = False  # whether nothing is learned yet
    one_layer: bool = False  # whether all is of the region's layer, but for the entry `updated`
    undiscounted: bool = False  # if so, a state has no value because its episode may never end
    stepped: bool = False  # whether the run got here by one step, or stopped at a breakpoint
    beside: tuple[tuple[str, Floats], ...] = ()  # named values, for a curve to be drawn against
    name: str = ""  # of its own curve among those, if that is not what is learned
    reach: float = math.inf  # the size past which its values do not stretch a colour scale
    tiled: bool = False  # whether the `groups` of its tables are the tiles of one tiling

    @property
    def pending(self) -> bool:
        """Whether its values are still being worked out, as those of a policy are at first."""
        return self.blank and bool(np.isnan(self.tables.values[self.tables.playing]).all())

    @cached_property
    def within_reach(self) -> "Snapshot":
        """This snapshot as a colour scale is to see it."""
        if self.reach == math.inf:
            return self
        values, q = (e.clip(-self.reach, self.reach) for e in (self.tables.values, self.tables.q))
        return replace(self, tables=replace(self.tables, values=values, q=q), beside=())

    def holds(self, state: int) -> bool:
        """Whether this very state is shown, and not its place in another layer."""
        return self.states is None or bool((self.states == state).any())

    def only_in(self, space: StateSpace, layer: int) -> "Snapshot":
        """This snapshot without the agent, or the parts of its way, that are in other layers."""
        route = self.route
        if route is not None:
            inside = np.flatnonzero(space.layer_of(route.states) == layer)
            # Up to the step that leaves the layer.
            part = route.states[inside[0] : inside[-1] + 2] if len(inside) else None
            loops = route.loop_from is not None and route.loop_from in inside
            loop_from = int((route.loop_from or 0) - inside[0]) if loops else None
            route = None if part is None else Route(part, loop_from)
        here = self.agent is not None and space.layer_of(self.agent) == layer
        trail = self.trail[space.layer_of(self.trail) == layer]
        return replace(self, route=route, agent=self.agent if here else None, trail=trail)

    def value_at(self, cell: tuple[int, int]) -> float:
        """The value of a cell, or of a table MDP's (state, 0). NaN if it was not sampled."""
        index = self._index_of(cell)
        return np.nan if index is None else float(self.tables.values[index])

    def state_at(self, cell: tuple[int, int]) -> int | None:
        """The state that a cell shows, if it was sampled."""
        index = self._index_of(cell)
        return None if index is None or self.states is None else int(self.states[index])

    def _index_of(self, cell: tuple[int, int]) -> tuple[int, ...] | None:
        if self.region is None:
            return cell[:1] if cell[0] < len(self.tables.values) else None
        rows, cols = (range(axis.start, axis.stop, axis.step) for axis in self.region.slices)
        if cell[0] not in rows or cell[1] not in cols:
            return None
        return rows.index(cell[0]), cols.index(cell[1])
