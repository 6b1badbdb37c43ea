"""Where the states of a table MDP lie on named axes, such as the cars at each of two sites."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Ints, Mask

AxisValue = int | float | str
# In place of an index on an axis: a state has no position, or a wall stands at every value.
NOWHERE = EVERYWHERE = -1
_MOST_LABELS = 9


class Axis(NamedTuple):
    name: str
    values: tuple[AxisValue, ...]  # in order, and all different
    downward: bool = False  # its first value is drawn at the top, as a map's first row is

    @property
    def numeric(self) -> bool:
        return not any(isinstance(value, str) for value in self.values)


class Wall(NamedTuple):
    """Stands between a position and the next one along an axis. It is only drawn."""

    axis: int
    at: tuple[int, ...]  # an index on each axis, or `EVERYWHERE`


@dataclass(frozen=True, eq=False)
class Coordinates:
    """The axes of a table MDP, and each state's position on them. No two states share one.

    A picture has the first axis upright and the second across, and is a slice of the others.
    Nothing here is changed in place, or means anything to a run.
    """

    axes: tuple[Axis, ...]
    indices: Ints  # as (states, axes), into each axis's values; a row of `NOWHERE` for none
    walls: tuple[Wall, ...] = ()
    # If actions are amounts, such as stakes: what they measure, and the number of each.
    action_axis: Axis | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(axis.values) for axis in self.axes)

    @cached_property
    def placed(self) -> Mask:
        """The states that have a position."""
        placed: Mask = self.indices[:, 0] != NOWHERE
        return placed

    def values_of(self, state: int) -> tuple[AxisValue, ...] | None:
        """A state's value on each axis, or None if it has no position."""
        if not self.placed[state]:
            return None
        indices = self.indices[state].tolist()
        return tuple(axis.values[index] for axis, index in zip(self.axes, indices, strict=True))

    def states_in(self, fixed: Sequence[int] = ()) -> Ints:
        """The state at each position of a slice, or `NOWHERE`.

        `fixed` has an index on each of the last axes. The result is shaped like the others.
        """
        free = len(self.axes) - len(fixed)
        inside = np.flatnonzero(self.placed & (self.indices[:, free:] == fixed).all(axis=1))
        states = np.full(self.shape[:free], NOWHERE)
        states[tuple(self.indices[inside, :free].T)] = inside
        return states

    def keeping(self, states: Ints, actions: Ints) -> "Coordinates":
        """The coordinates of a table that keeps only these states and actions."""
        amounts = self.action_axis
        if amounts:
            amounts = amounts._replace(values=tuple(amounts.values[each] for each in actions))
        return replace(self, indices=self.indices[states], action_axis=amounts)

    def extended(self, states: int, actions: int) -> "Coordinates":
        """The coordinates of a table that has grown. New states and actions have no numbers."""
        extended = self
        if self.action_axis and len(self.action_axis.values) != actions:
            extended = replace(extended, action_axis=None)
        if len(self.indices) < states:
            added = np.full((states - len(self.indices), len(self.axes)), NOWHERE)
            extended = replace(extended, indices=np.concatenate([self.indices, added]))
        return extended

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Coordinates)
            and (self.axes, self.walls) == (other.axes, other.walls)
            and self.action_axis == other.action_axis
            and np.array_equal(self.indices, other.indices)
        )


def every_position(
    axes: Sequence[Axis], walls: Sequence[Wall] = (), action_axis: Axis | None = None
) -> Coordinates:
    """The coordinates of states that fill the axes in order, the last axis changing fastest."""
    shape = [len(axis.values) for axis in axes]
    indices = np.indices(shape).reshape(len(shape), -1).T
    return Coordinates(tuple(axes), indices, tuple(walls), action_axis)


def action_amounts(actions: Sequence[AxisValue]) -> Axis | None:
    """The axis of actions that are amounts. A few that only count from 0 are taken for labels."""
    axis = Axis("action", tuple(actions))
    labels = len(actions) <= _MOST_LABELS and axis.values == tuple(range(len(actions)))
    return axis if axis.numeric and not labels and len(set(actions)) == len(actions) else None


def position_name(values: Sequence[object]) -> str:
    """The name of the state that has these values on its axes, as in (3,4)."""
    return f"({','.join(map(str, values))})"
