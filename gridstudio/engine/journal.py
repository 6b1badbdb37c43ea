"""Tables as an equation sees them. Each write is checked, shown to breakpoints and journalled.

The journal holds what the last update wrote over. So that update can be run again as it was, to
be explained, or be taken back if it failed. `compiling.tracked_tables` does the same in kernels.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.engine.parts.core import MOST_TABLES, Learner
from gridstudio.engine.parts.watching import LARGEST, notice_write, overflows
from gridstudio.engine.state import State, Table, rarely

# No tick reads what an earlier one left in these.
JOURNAL_TABLES = frozenset({"journal_places", "journal_values"})


class NotFinite(ArithmeticError):
    """A user's rule tried to store NaN, or a number that is too large."""

    def __init__(self, value: float) -> None:
        self.value = value


def is_writable(declared: Table) -> bool:
    return declared.dtype is np.float64 and not declared.given


def table_number(state: type[State] | State, name: str) -> int:
    return list(state.declared_tables).index(name)


def write_entry(
    learner: Learner, number: int, flat: Floats, width: int, position: int, value: float
) -> bool:
    """Set `flat[position]`, and return whether the value was fit to store.

    `number` is the table's. `width` is its entries a state, or 0 if breakpoints ignore it.
    """
    old = flat[position]
    # A missing action's minus infinity may be written back.
    if rarely(not abs(value) < LARGEST) and value != old and overflows(learner, value):
        return False
    if not rarely(learner.writes == learner.journal_room):
        learner.journal_places[learner.writes] = position * MOST_TABLES + number
        learner.journal_values[learner.writes] = old
        learner.writes += 1
    if learner.watching and width:
        state, column = divmod(position, width)
        notice_write(learner, flat[state * width : (state + 1) * width], state, column, value)
    flat[position] = value
    return True


def overwritten(learner: Learner) -> dict[tuple[str, int], float]:
    """Return what the last update found in the entries that it wrote, by table and position."""
    names = list(learner.declared_tables)
    places, values = (learner.rows_in_use(f"journal_{each}") for each in ("places", "values"))
    found: dict[tuple[str, int], float] = {}
    for place, value in zip(places.tolist(), values.tolist(), strict=True):
        found.setdefault((names[place % MOST_TABLES], place // MOST_TABLES), value)
    return found


def take_back(learner: Learner) -> None:
    """Undo the writes of the last update."""
    for (name, position), value in overwritten(learner).items():
        getattr(learner, name).flat[position] = value
    learner.writes = 0


def to_read(learner: Learner, name: str) -> Any:
    """Return a field as an argument of an equation. A table cannot be written through it."""
    value = getattr(learner, name)
    if type(value) is float:
        # numpy's floats divide by zero as kernels do.
        whole = learner.declared_numbers[name].whole_as_int and value.is_integer()
        return int(value) if whole else np.float64(value)
    if type(value) is np.ndarray:
        value = value.view()
        value.setflags(write=False)
    return value


def to_update(learner: Learner, name: str) -> Any:
    """Return a field as an argument of an equation. Writes to a table go to `write_entry`."""
    declared = learner.declared_tables.get(name)
    if declared is None or not is_writable(declared):
        return to_read(learner, name)
    tracked = getattr(learner, name).view(_Tracked)
    tracked.setflags(write=False)
    tracked.learner, tracked.table_name, tracked.is_whole = learner, name, True
    return tracked


def _address(array: Array) -> int:
    address: int = array.__array_interface__["data"][0]
    return address


def _in_place(operation: Callable[[Any, Any], Any]) -> Any:
    def apply(self: "_Tracked", other: Any) -> "_Tracked":
        self[...] = operation(self, other)
        return self

    return apply


class _Tracked(np.ndarray[Any, Any]):
    """A read-only view of a learner's table, or of a part of one, that journals its writes."""

    learner: Any = None
    table_name = ""
    is_whole = False

    def __array_finalize__(self, source: Any) -> None:
        if type(source) is _Tracked:
            self.learner, self.table_name = source.learner, source.table_name

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array

    def __setitem__(self, index: Any, value: Any) -> None:
        if self.flags.writeable:  # a copy, which is the equation's own
            super().__setitem__(index, value)
            return
        parts = index if isinstance(index, tuple) else (index,)
        if isinstance(value, float) and (offset := self._offset_of(parts)) is not None:
            self._write(offset, value)
            return
        plain = self.view(np.ndarray)
        if np.ndim(value) == 0 and isinstance(plain[index], float) and Ellipsis not in parts:
            steps = zip(parts, self.shape, self.strides, strict=True)
            self._write(sum(int(at) % size * stride for at, size, stride in steps), value)
            return
        changed = plain.copy()
        changed[index] = value
        for place in np.argwhere(changed != plain):
            self._write(int(place @ self.strides), changed[tuple(place)])

    def _offset_of(self, parts: tuple[Any, ...]) -> int | None:
        """Return the bytes to the entry that plain indices name. Most writes go this quick way."""
        if len(parts) != self.ndim:
            return None
        offset = 0
        for at, size, stride in zip(parts, self.shape, self.strides, strict=True):
            if type(at) not in (int, np.int64) or not 0 <= at < size:
                return None
            offset += int(at) * stride
        return offset

    def _write(self, offset: int, value: Any) -> None:
        """Write the entry that lies so many bytes into this view."""
        learner, name, value = self.learner, self.table_name, float(value)
        table = getattr(learner, name)
        if not self.is_whole:
            offset += _address(self) - _address(table)
        width = table.size // len(table) if learner.declared_tables[name].watched else 0
        number, position = table_number(learner, name), offset // table.itemsize
        is_fit = write_entry(learner, number, table.ravel(), width, position, value)
        if not is_fit and learner.runs_users_rule:
            raise NotFinite(value)

    def fill(self, value: Any) -> None:
        self[...] = value

    __iadd__, __isub__ = _in_place(operator.add), _in_place(operator.sub)
    __imul__, __itruediv__ = _in_place(operator.mul), _in_place(operator.truediv)
