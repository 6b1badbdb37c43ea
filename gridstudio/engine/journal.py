"""Tables as an equation sees them. Each write is checked, shown to breakpoints and journalled.

The journal holds what the last update wrote over. So that update can be run again as it was, to
be explained, or be taken back if it failed. `compiling.tracked_tables` does the same in kernels.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.engine.parts.core import MOST_TABLES, Learner
from gridstudio.engine.parts.watching import LARGEST, notice_write, overflows
from gridstudio.engine.state import State, Table, rarely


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
    if isinstance(value, np.ndarray):
        value = value.view()
        value.flags.writeable = False
    elif type(value) is float:
        # numpy's floats divide by zero as kernels do.
        whole = learner.declared_numbers[name].whole_as_int and value.is_integer()
        value = int(value) if whole else np.float64(value)
    return value


def to_update(learner: Learner, name: str) -> Any:
    """Return a field as an argument of an equation. Writes to a table go to `write_entry`."""
    value = to_read(learner, name)
    if isinstance(value, np.ndarray) and is_writable(learner.declared_tables[name]):
        tracked = value.view(_Tracked)
        tracked.write_at = partial(_write_at, learner, name)
        return tracked
    return value


def _write_at(learner: Learner, name: str, address: int, value: float) -> None:
    table = getattr(learner, name)
    width = table[0].size if learner.declared_tables[name].watched else 0
    position = (address - _address(table)) // table.itemsize
    number, flat = table_number(learner, name), table.reshape(-1)
    if not write_entry(learner, number, flat, width, position, value) and learner.runs_users_rule:
        raise NotFinite(value)


def _address(array: Array) -> int:
    address: int = array.__array_interface__["data"][0]
    return address


def _in_place(operation: Callable[[Any, Any], Any]) -> Any:
    def apply(self: "_Tracked", other: Any) -> "_Tracked":
        self[...] = operation(self, other)
        return self

    return apply


class _Tracked(np.ndarray[Any, Any]):
    """A read-only view of a table, or of a part of one, that hands its writes to `write_at`."""

    write_at: Any

    def __array_finalize__(self, source: Any) -> None:
        self.write_at = getattr(source, "write_at", None)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array

    def __setitem__(self, index: Any, value: Any) -> None:
        if self.flags.writeable:  # a copy, which is the equation's own
            super().__setitem__(index, value)
            return
        plain, parts = self.view(np.ndarray), index if isinstance(index, tuple) else (index,)
        if np.ndim(value) == 0 and isinstance(plain[index], float) and Ellipsis not in parts:
            steps = zip(parts, self.shape, self.strides, strict=True)
            offset = sum(int(at) % size * stride for at, size, stride in steps)
            self.write_at(_address(self) + offset, float(value))
            return
        changed = plain.copy()
        changed[index] = value
        for place in np.argwhere(changed != plain):
            self.write_at(_address(self) + int(place @ self.strides), float(changed[tuple(place)]))

    def fill(self, value: Any) -> None:
        self[...] = value

    __iadd__, __isub__ = _in_place(operator.add), _in_place(operator.sub)
    __imul__, __itruediv__ = _in_place(operator.mul), _in_place(operator.truediv)
