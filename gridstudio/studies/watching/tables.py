"""Reading a program's table, in whatever form it keeps it, without ever changing it."""

import inspect
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Floats, from_tensor
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr

# A state's entries by action, or its one value. A row that has been handed out is never changed.
Row = list[float]
# What a function raises if the names that it reads have not been given their values yet.
NOT_YET = (NameError, AttributeError, LookupError)


class Blank(float):
    """Stands for an entry that a dict does not have yet. As a number it is the presumed default.

    A defaultdict's factory is never called, since it may draw the program's random numbers.
    """


@dataclass(frozen=True)
class TableLayout:
    """The ways in which a table may be indexed."""

    states: int
    action_names: tuple[str, ...]
    by_action: bool
    shape: tuple[int, ...]  # of the states' coordinates, such as rows and columns

    @property
    def columns(self) -> int:
        return len(self.action_names) if self.by_action else 1

    @cached_property
    def state_keys(self) -> list[Sequence[Hashable]]:
        """Each way to name all the states: by number or coordinates, and those as text."""
        numbers, places = range(self.states), list(np.ndindex(self.shape))
        return [numbers, places, list(map(str, numbers)), list(map(str, places))]

    @cached_property
    def action_of(self) -> dict[Hashable, int]:
        """The action that each number or name stands for."""
        return {
            key: action
            for action, name in enumerate(self.action_names)
            for key in (name, name.upper(), name.title(), str(action), action)
        }

    @cached_property
    def pair_keys(self) -> list["_Keys"]:
        """Each way to key a dict by state and action together."""
        numbers, places = range(self.states), list(np.ndindex(self.shape))
        ways: list[list[list[Hashable]]] = [
            [[(state, action) for action in actions] for state in states]
            for actions in (range(self.columns), self.action_names)
            for states in (numbers, places)
        ]
        ways.append([[(*place, action) for action in range(self.columns)] for place in places])
        ways.append([[(action, state) for action in range(self.columns)] for state in numbers])
        return [_Keys(way, {key for row in way for key in row}) for way in ways]

    @cached_property
    def row_keys(self) -> list["_Keys"]:
        return [_Keys(way, set(way)) for way in self.state_keys]


@dataclass(frozen=True)
class _Keys:
    by_state: Sequence[Any]
    every: set[Any]


class TableRows(ABC):
    """A table, read by state."""

    # Whether it goes on showing the program's object as that changes, and is not a copy.
    is_live = True
    holds_integers = False

    @abstractmethod
    def row(self, state: int) -> Row: ...

    @abstractmethod
    def every_row(self) -> list[Row]: ...

    def entry(self, state: int, column: int) -> float:
        return self.row(state)[column]

    def as_array(self) -> Floats:
        """Return a copy, as (states, columns)."""
        return np.array(self.every_row(), float)

    def share_a_row(self, state: int, other: int) -> bool:
        """Whether two states' entries are kept in one and the same object."""
        return False

    def mixes_indices(self) -> bool:
        """Whether it has entries under (state, action), and others under (action, state)."""
        return False


class _ArrayRows(TableRows):
    def __init__(self, array: Array, layout: TableLayout) -> None:
        if array.dtype.kind not in "fiub":
            array, self.is_live = _as_floats(array, layout), False
        self._array = _by_state(array, layout)
        self.is_live = self.is_live and np.may_share_memory(self._array, array)
        self.holds_integers = array.dtype.kind != "f"
        self.entry = self._array.item  # type: ignore[method-assign, assignment]
        self._last_read: tuple[bytes, list[Row]] = b"", []

    def row(self, state: int) -> Row:
        row: Row = self._array[state].tolist()
        return row

    def every_row(self) -> list[Row]:
        # Evaluation episodes ask again and again, of a table that does not change.
        if (raw := self._array.tobytes()) != self._last_read[0]:
            self._last_read = raw, self._array.tolist()
        return self._last_read[1].copy()

    def as_array(self) -> Floats:
        return np.array(self._array, float)


def _as_floats(table: Array, layout: TableLayout) -> Floats:
    try:
        return np.array(table, float)
    except (TypeError, ValueError):
        raise _unreadable(layout, reprlib.repr(table.tolist())) from None


def _by_state(array: Array, layout: TableLayout) -> Array:
    """Return an array as (states, columns), and as a view of it wherever that can be."""
    states, columns = layout.states, layout.columns
    last = (columns,) if layout.by_action else ()
    if array.shape in ((*layout.shape, *last), (states * columns,), (states, columns)):
        return array.reshape(states, columns)
    if array.shape == (*last, states):
        return array.T
    if array.shape == (*layout.shape[::-1], *last):
        by_place = array.transpose(*reversed(range(len(layout.shape))), *[-1] * len(last))
        return by_place.reshape(states, columns)
    if array.shape[1:] == last and array.ndim and len(array) == states + 1:
        return array[:states].reshape(states, columns)  # with a spare row, for "the end"
    raise _unreadable(layout, tr("an array of shape {shape}", shape=array.shape))


def _unreadable(layout: TableLayout, found: str) -> InputError:
    shape = (layout.states, layout.columns) if layout.by_action else (layout.states,)
    return InputError(
        tr(
            "{name}= must give an array, tensor or DataFrame of shape {shape}, or lists or a dict "
            "by state. It gave {found}.",
            name="q" if layout.by_action else "v",
            shape=shape,
            found=found,
        )
    )


class _NestedRows(TableRows):
    """Containers within containers, of which `_entries` finds the one for a state."""

    def __init__(self, table: Any, source: "ProgramTable") -> None:
        self._table, self._source, self._layout = table, source, source.layout

    @abstractmethod
    def _entries(self, state: int) -> Any:
        """Return the state's row or value, or None if it has none yet."""

    def row(self, state: int) -> Row:
        entries, layout = self._entries(state), self._layout
        if entries is None:
            return self._source.blank_row
        try:
            if not layout.by_action:
                return [float(entries)]
            if type(entries) is not list and hasattr(entries, "items"):
                row = self._source.blank_row.copy()
                for key, value in entries.items():
                    row[layout.action_of[key]] = float(value)
                return row
            row = list(map(float, entries.tolist() if hasattr(entries, "tolist") else entries))
        except (TypeError, ValueError, KeyError):
            row = []
        if len(row) != layout.columns:
            found = tr("{row} for state {state}", row=repr(entries)[:80], state=state)
            raise _unreadable(layout, found)
        return row

    def every_row(self) -> list[Row]:
        return list(map(self.row, range(self._layout.states)))

    def share_a_row(self, state: int, other: int) -> bool:
        entries = self._entries(state)
        is_row = hasattr(entries, "__setitem__") and state != other
        return is_row and entries is self._entries(other)


class _ListRows(_NestedRows):
    """A list by state, or lists by each coordinate in turn."""

    def __init__(self, table: Sequence[Any], source: "ProgramTable") -> None:
        super().__init__(table, source)
        self._places: Any = (
            None if len(table) == source.layout.states else self._layout.state_keys[1]
        )

    def _entries(self, state: int) -> Any:
        if self._places is None:
            return self._table[state]
        entries = self._table
        for index in self._places[state]:
            entries = entries[index]
        return entries

    def share_a_row(self, state: int, other: int) -> bool:
        if self._layout.by_action or self._places is None:
            return super().share_a_row(state, other)
        row, other_row = self._places[state][0], self._places[other][0]
        return bool(row != other_row and self._table[row] is self._table[other_row])


class _DictRows(_NestedRows):
    """A dict by state, or by state and action. Only `get` reads it, which adds no key."""

    def __init__(self, table: Mapping[Any, Any], source: "ProgramTable") -> None:
        super().__init__(table, source)
        self._keys: _Keys | None = None
        self._by_pair = False

    def _choose_keys(self) -> None:
        """Take the way of naming entries under which the most of its keys mean something."""
        layout, keys = self._layout, self._table.keys()
        if not keys or (self._keys and self._keys.every.issuperset(keys)):
            return
        key, value = next(iter(self._table.items()))
        self._by_pair = layout.by_action and not hasattr(value, "items") and np.ndim(value) == 0
        ways = layout.pair_keys if self._by_pair else layout.row_keys
        self._keys = max(ways, key=lambda way: len(way.every.intersection(keys)))
        if self._keys.every.isdisjoint(keys):
            found = tr("a dict with keys such as {key}", key=repr(key)[:80])
            raise _unreadable(layout, found)

    def _entries(self, state: int) -> Any:
        if self._keys is None or self._by_pair:
            return None
        return self._table.get(self._keys.by_state[state])

    def row(self, state: int) -> Row:
        if self._keys is None:
            self._choose_keys()
        if not (self._keys and self._by_pair):
            return super().row(state)
        blank, found = self._source.blank_row[0], map(self._table.get, self._keys.by_state[state])
        return [blank if each is None else float(each) for each in found]

    def every_row(self) -> list[Row]:
        self._choose_keys()
        return super().every_row()

    def mixes_indices(self) -> bool:
        if not self._by_pair:
            return False
        keys, ways = set(self._table), self._layout.pair_keys
        usual, swapped = keys & ways[0].every, keys & ways[-1].every
        return bool(usual - swapped and swapped - usual)


class ProgramTable:
    """Where a program's table is to be had: the table itself, or a function that gives it.

    A function of one argument gives a single state's entries, as a network does.
    """

    def __init__(self, given: Any, layout: TableLayout) -> None:
        self.layout = layout
        self.absence = ""  # why there was no table, the last time that there was none
        self.blank_row: Row = [Blank(0)] * layout.columns
        self._object: Any = None
        self._rows: TableRows | None = None
        self._get: Callable[[], Any] = given if callable(given) else lambda: given
        if callable(given) and required_arguments(given):
            self._get = lambda: np.array(
                [_plain(given(state), layout).squeeze() for state in range(layout.states)]
            )

    def read(self) -> TableRows | None:
        """Return the table as it is now, or None if the program has not made it yet."""
        try:
            table = self._get()
        except NOT_YET as error:
            self.absence = f"{type(error).__name__}: {error}"
            return None
        if table is self._object and self._rows and self._rows.is_live:
            return self._rows
        self._object, self._rows = table, self._rows_of(table)
        return self._rows

    def _rows_of(self, table: Any) -> TableRows | None:
        layout = self.layout
        if isinstance(table, Mapping):
            return _DictRows(table, self)
        if table is None:
            self.absence = "None"
            return None
        if hasattr(table, "to_numpy") and hasattr(table, "index"):
            rows = self._frame_rows(table)
        elif isinstance(table, list | tuple) and _nests_by_state(table, layout):
            return _ListRows(table, self)
        else:
            array = table if isinstance(table, np.ndarray) else _plain(table, layout)
            if not array.size:
                return None
            rows = _ArrayRows(np.asarray(array), layout)
        rows.is_live = rows.is_live and isinstance(table, np.ndarray)
        return rows

    def _frame_rows(self, frame: Any) -> TableRows:
        """Read a DataFrame or a Series. Columns go by their labels where those name actions."""
        layout, array = self.layout, frame.to_numpy()
        order = [layout.action_of.get(label) for label in getattr(frame, "columns", ())]
        if layout.by_action and set(order) == set(range(layout.columns)):
            array = array[:, np.argsort(np.array(order))]
        labels = frame.index.tolist()
        if array.size == layout.states * layout.columns and labels == list(range(len(labels))):
            return _ArrayRows(array, layout)
        return _DictRows(dict(zip(labels, array.tolist(), strict=True)), self)


def _nests_by_state(table: Sequence[Any], layout: TableLayout) -> bool:
    """Whether a list has an item for each state, itself or through lists for each coordinate."""
    if len(table) == layout.states:
        return True
    level = [table]
    for length in layout.shape:
        if not all(isinstance(each, list | tuple) and len(each) == length for each in level):
            return False
        level = [item for each in level for item in each]
    return True


def _plain(values: Any, layout: TableLayout) -> Array:
    """Return a tensor of any library as an array."""
    try:
        return np.asarray(from_tensor(values))
    except ValueError:
        raise _unreadable(layout, tr("lists of unequal lengths")) from None


def required_arguments(function: Callable[..., Any]) -> int:
    """Return how many arguments a function must be given."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return 0
    positional = (each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD)
    return sum(each.default is each.empty for each in positional)
