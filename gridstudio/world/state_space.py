"""What a state is made of, and how states are numbered. Nothing else does this arithmetic.

A state is a *place* in a *layer*. The place says where the agent is: a grid's cell, or a table's
named state. The layer says what it has picked up: bit i is set once the i-th of `pickups` is gone,
and each bit after those once it holds a key of the next of `key_colours`.
A state's id is layer x places + place, so a place is also the id of its state in layer 0.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar, overload

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.text import tr
from gridstudio.world.cells import COLOUR_NAMES, Effect, has_effect
from gridstudio.world.rules import Rules

Ids = TypeVar("Ids", int, Ints)


class StateSpace(ABC):
    """The states of a world as it is now. After an edit, ask the world for a new one."""

    axes: tuple[str, ...]  # the coordinates of a place, as files head their columns

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.shape = shape  # of the places, along `axes`
        self.places = math.prod(shape)

    @cached_property
    def pickups(self) -> Ints:
        """The places of the things that the agent can pick up once, in the order of their bits."""
        return np.empty(0, np.intp)

    @cached_property
    def key_colours(self) -> tuple[int, ...]:
        """The colours that there are keys of, in the order of their bits."""
        return ()

    @property
    def layer_bits(self) -> tuple[tuple[str, int], ...]:
        """What each bit of a layer stands for."""
        pickups = (("pickup", place) for place in self.pickups.tolist())
        return (*pickups, *(("key", colour) for colour in self.key_colours))

    @property
    def layers(self) -> int:
        return 1 << len(self.pickups) + len(self.key_colours)

    @property
    def size(self) -> int:
        """The number of states, those of walls included."""
        return self.places * self.layers

    def place_of(self, states: Ids) -> Ids:
        return states % self.places

    def layer_of(self, states: Ids) -> Ids:
        return states // self.places

    @overload
    def state_of(self, place: int, layer: int) -> int: ...
    @overload
    def state_of(self, place: Ints, layer: int | Ints) -> Ints: ...
    @overload
    def state_of(self, place: int, layer: Ints) -> Ints: ...
    def state_of(self, place: int | Ints, layer: int | Ints) -> int | Ints:
        return layer * self.places + place

    def picked(self, layer: int) -> list[int]:
        """The places whose pickups are gone in this layer."""
        pickups = self.pickups[: int(layer).bit_length()].tolist() if layer else []
        return [place for bit, place in enumerate(pickups) if layer >> bit & 1]

    def bits_of(self, places: Ints) -> Ints:
        """The bit that picking up at each of these places sets in the layer."""
        return 1 << np.searchsorted(self.pickups, places)

    def held(self, layer: int) -> list[int]:
        """The colours of the keys that the agent holds in this layer."""
        if not layer:
            return []
        keys = layer >> len(self.pickups)
        return [colour for bit, colour in enumerate(self.key_colours) if keys >> bit & 1]

    def key_bits(self, colours: Ints) -> Ints:
        """The bit that taking a key of each of these colours sets in the layer."""
        return 1 << len(self.pickups) + np.searchsorted(self.key_colours, colours)

    def layer_label(self, layer: int) -> str:
        """What the agent has picked up in this layer, as the user reads it."""
        parts = []
        if held := self.held(layer):
            names = [tr(COLOUR_NAMES[colour]) for colour in held]
            parts.append(
                tr("With the {colour} key", colour=names[0])
                if len(names) == 1
                else tr("With the {colours} keys", colours=" + ".join(names))
            )
        elif self.key_colours:
            parts.append(tr("With no key"))
        if picked := self.picked(layer):
            places = " ".join(map(self.label, picked))
            parts.append(
                tr("Flower at {place} picked", place=places)
                if len(picked) == 1
                else tr("Flowers at {places} picked", places=places)
            )
        elif len(self.pickups) or not parts:
            parts.append(tr("No flower picked"))
        return " · ".join(parts)

    def layer_suffix(self, state: int) -> str:
        """What follows a state's label to name its layer, in a world that has several."""
        return f" [{self.layer_label(self.layer_of(int(state)))}]" if self.layers > 1 else ""

    def by_layer(self, table: Array) -> Array:
        """A view of a table by state, as (layers, places, ...)."""
        return table.reshape(-1, self.places, *table.shape[1:])

    def in_every_layer(self, table: Array) -> Array:
        """A table by state, from one by place."""
        return np.tile(table, (self.layers, *[1] * (table.ndim - 1)))

    def arrange(self, table: Array) -> Array:
        """Layer 0 of a table by state, with the places laid out in `shape`."""
        return table[: self.places].reshape(self.shape + table.shape[1:])

    def states_in(self, slices: tuple[slice, slice], layer: int) -> Ints:
        """The states of a rectangle of places, where there are two axes."""
        rows, cols = self.shape
        return (layer * rows + np.arange(rows)[slices[0], None]) * cols + np.arange(cols)[slices[1]]

    @property
    @abstractmethod
    def layout(self) -> tuple[object, ...]:
        """A value that two spaces share only if they number their places alike."""

    @abstractmethod
    def place_at(self, row: int, col: int) -> int:
        """The place that a pane has at (row, col). It has a table's state at (state, 0)."""

    @abstractmethod
    def label(self, state: int) -> str:
        """The place of a state, as the user reads it."""

    @abstractmethod
    def coordinates(self, state: int) -> tuple[int | str, ...]:
        """The place of a state, as a file writes it under `axes`."""

    @abstractmethod
    def coordinate_columns(self, states: Ints) -> list[Array]:
        """The `coordinates` of many states, as one array for each axis."""

    @abstractmethod
    def _places_in(self, new: "StateSpace", shift: tuple[int, int]) -> Ints:
        """Where each place is in a new space of the same class, or -1 if it is gone."""

    def ids_in(self, new: "StateSpace", shift: tuple[int, int]) -> Ints:
        """The id of each state after an edit that moved cells by `shift`, or -1 if it is gone.

        A layer is gone if something that was picked up in it no longer exists.
        """
        places, layers = self._places_in(new, shift), np.zeros(1, int)
        moved = [(kind, places[at] if kind == "pickup" else at) for kind, at in self.layer_bits]
        for bit in positions(moved, new.layer_bits):
            picked = np.where((layers >= 0) & (bit >= 0), layers | 1 << max(bit, 0), -1)
            layers = np.concatenate([layers, picked])
        kept = (layers[:, None] >= 0) & (places >= 0)
        return np.where(kept, new.state_of(places, layers[:, None]), -1).ravel()


class GridSpace(StateSpace):
    """A place is row x cols + col. Walls keep their slots."""

    axes = ("row", "col")

    def __init__(self, cells: Array, rules: Rules) -> None:
        super().__init__(cells.shape)
        self._cells, self._rules = cells, rules

    @cached_property
    def pickups(self) -> Ints:
        if self._rules.flowers == "regrow":
            return np.empty(0, np.intp)
        return np.flatnonzero(has_effect(self._cells["kind"], Effect.PICK_UP))

    @cached_property
    def key_colours(self) -> tuple[int, ...]:
        keys = has_effect(self._cells["kind"], Effect.UNLOCK)
        return tuple(np.flatnonzero(np.bincount(self._cells["variant"][keys])).tolist())

    @property
    def layout(self) -> tuple[int, ...]:
        return self.shape

    def place_at(self, row: int, col: int) -> int:
        return row * self.shape[1] + col

    def label(self, state: int) -> str:
        return "({},{})".format(*self.coordinates(state))

    def coordinates(self, state: int) -> tuple[int, int]:
        return divmod(int(state) % self.places, self.shape[1])

    def coordinate_columns(self, states: Ints) -> list[Array]:
        return list(np.divmod(self.place_of(states), self.shape[1]))

    def _places_in(self, new: StateSpace, shift: tuple[int, int]) -> Ints:
        (rows, cols), (new_rows, new_cols) = self.shape, new.shape
        row, col = np.arange(rows)[:, None] + shift[0], np.arange(cols) + shift[1]
        inside = (row >= 0) & (row < new_rows) & (col >= 0) & (col < new_cols)
        return np.where(inside, row * new_cols + col, -1).ravel()


class NamedSpace(StateSpace):
    """Each state is a place of its own, known by its name."""

    axes = ("state",)

    def __init__(self, names: tuple[str, ...]) -> None:
        super().__init__((len(names),))
        self._names = names

    @property
    def layout(self) -> tuple[str, ...]:
        return self._names

    def arrange(self, table: Array) -> Array:
        return table

    def place_at(self, row: int, col: int) -> int:
        return row

    def label(self, state: int) -> str:
        return self._names[state]

    def coordinates(self, state: int) -> tuple[str]:
        return (self._names[state],)

    def coordinate_columns(self, states: Ints) -> list[Array]:
        return [np.array([self._names[state] for state in states.tolist()], object)]

    def _places_in(self, new: StateSpace, shift: tuple[int, int]) -> Ints:
        return positions(self._names, new.layout)


def positions(old: Sequence[object], new: Sequence[object]) -> Ints:
    """The index in `new` of each item of `old`, or -1."""
    indices = {item: index for index, item in enumerate(new)}
    return np.array([indices.get(item, -1) for item in old], int)
