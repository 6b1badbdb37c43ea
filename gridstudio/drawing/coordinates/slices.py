"""The slices of states that have more than two coordinates: finding, naming and choosing one."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, tr
from gridstudio.drawing.numbers import MINUS, tick_label
from gridstudio.world.preset_names import shown_name
from gridstudio.world.table import TableWorld
from gridstudio.world.table_coordinates import Axis, Coordinates

Slice = tuple[int, ...]  # an index on each axis after the first two
DRAWN = 2  # axes
_YES_AND_NO = {"true": "yes", "false": "no"}


def value_label(world: TableWorld, axis: Axis, index: int) -> str:
    """One value of an axis, as the user reads it."""
    value = axis.values[index]
    if isinstance(value, str):
        return shown_name(world.name, value)
    return str(value).replace("-", MINUS) if isinstance(value, int) else tick_label(value)


class Slices:
    """A world of one or two axes has the one slice (). No slice that is offered is empty."""

    def __init__(self, world: TableWorld, coordinates: Coordinates) -> None:
        self._world, self._placed = world, coordinates.placed
        self._indices = coordinates.indices[:, DRAWN:]
        self.axes = coordinates.axes[DRAWN:]

    def of(self, state: int) -> Slice | None:
        """The slice that holds a state, if it has a position."""
        return tuple(self._indices[state].tolist()) if self._placed[state] else None

    def holding(self, fixed: Slice) -> Mask:
        inside: Mask = self._placed & (self._indices == fixed).all(axis=1)
        return inside

    @cached_property
    def first(self) -> Slice:
        """The slice that is shown until another is chosen: that of the first start."""
        states = [*self._world.starts[:1], int(self._placed.argmax())]
        return next(filter(None, map(self.of, states)), ())

    @cached_property
    def every(self) -> list[Slice]:
        return sorted(set(map(tuple, self._indices[self._placed].tolist())))

    def usable(self, fixed: Slice | None) -> Slice:
        """This slice, unless it is None or is left from another world."""
        if fixed is None or len(fixed) != len(self.axes) or not self.holding(fixed).any():
            return self.first
        return fixed

    def after(self, fixed: Slice, count: int) -> Slice:
        """The slice so many further on, going round."""
        return self.every[(self.every.index(fixed) + count) % len(self.every)]

    def values_in_use(self, axis: int) -> list[int]:
        return [int(each) for each in np.unique(self._indices[self._placed, axis])]

    def nearest(self, fixed: Slice, wanted: Mapping[int, int]) -> Slice | None:
        """The slice that has these indices on these axes, and is otherwise most like `fixed`."""
        matching = (self._indices[:, list(wanted)] == list(wanted.values())).all(axis=1)
        states = np.flatnonzero(self._placed & matching)
        if not len(states):
            return None
        return self.of(int(states[np.abs(self._indices[states] - fixed).sum(axis=1).argmin()]))

    def with_most(self, states: Ints) -> Slice | None:
        """The slice that holds most of these states."""
        states = states[self._placed[states]]
        if not len(states) or not self.axes:
            return None
        found, counts = np.unique(self._indices[states], axis=0, return_counts=True)
        return tuple(found[counts.argmax()].tolist())

    def captions(self, fixed: Slice) -> list[str]:
        """For each axis, its name and its value in this slice."""
        world = self._world
        return [
            tr("{axis}: {value}", axis=world.axis_label(axis), value=value_label(world, axis, at))
            for axis, at in zip(self.axes, fixed, strict=True)
        ]

    def named(self, fixed: Slice) -> dict[str, object]:
        """A slice as `parse` takes it."""
        return {axis.name: axis.values[at] for axis, at in zip(self.axes, fixed, strict=True)}

    def parse(self, choice: str | Mapping[str, object]) -> Slice:
        """The slice that "axis=value,axis=value" or a mapping names. One axis needs no name."""
        pairs = list(choice.items()) if isinstance(choice, Mapping) else self._pairs_in(choice)
        names = [(axis.name, self._world.axis_label(axis)) for axis in self.axes]
        wanted = {}
        for name, value in pairs:
            number = _find(name, names)
            if number is None:
                problem = tr(
                    "A slice is chosen by {axes}, and not by '{name}'.",
                    axes=", ".join(axis.name for axis in self.axes),
                    name=name,
                )
                raise InputError(problem)
            wanted[number] = self._index_of(self.axes[number], value)
        found = self.nearest(self.first, wanted)
        if found is None:
            raise InputError(tr("No state lies in the slice {choice}.", choice=choice))
        return found

    def _pairs_in(self, text: str) -> list[tuple[str, object]]:
        if "=" not in text and len(self.axes) == 1:
            return [(self.axes[0].name, text)]
        parts = [part.partition("=") for part in text.split(",") if part.strip()]
        return [(name.strip(), value) for name, _, value in parts]

    def _index_of(self, axis: Axis, value: object) -> int:
        texts = [str(each) for each in axis.values]
        labels = [(text, value_label(self._world, axis, at)) for at, text in enumerate(texts)]
        for spelling in (value, _YES_AND_NO.get(_plain(value))):
            if spelling is not None and (index := _find(spelling, labels)) is not None:
                return index
        typed = str(value).strip()
        problem = tr("'{axis}' has no value '{value}'.", axis=axis.name, value=typed)
        raise InputError(f"{problem} {did_you_mean(typed, texts)}")


def _slices_of(world: object) -> Slices | None:
    if isinstance(world, TableWorld) and world.coordinates and world.coordinates.axes[DRAWN:]:
        return Slices(world, world.coordinates)
    return None


def chosen_slice(world: object, choice: str | Mapping[str, object] | None) -> Slice | None:
    """The slice of a world that a user has named, or None if they have named none."""
    if choice is None:
        return None
    if (slices := _slices_of(world)) is None:
        raise InputError(tr("Only states with three or more coordinates are drawn by slice."))
    return slices.parse(choice)


def slice_with_most(world: object, states: Ints) -> Slice | None:
    """The slice that holds most of these states, if the world has slices."""
    return slices.with_most(states) if (slices := _slices_of(world)) else None


def _plain(text: object) -> str:
    return " ".join(str(text).casefold().replace("_", " ").split())


def _find(typed: object, spellings: list[tuple[str, str]]) -> int | None:
    """The index of what is spelt exactly so, or else so but for its letter case and spaces."""
    for simplify in (str, _plain):
        for index, ways in enumerate(spellings):
            if simplify(typed) in map(simplify, ways):
                return index
    return None
