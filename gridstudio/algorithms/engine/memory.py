"""All the state of a run, as named numbers and tables in one block that a kernel can read."""

import ctypes
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from gridstudio.core.arrays import Array

Function = TypeVar("Function", bound=Callable[..., Any])
Number = bool | int | float

RULES: list[Callable[..., Any]] = []


def inline(function: Function) -> Function:
    """Let kernels call this function. It stays plain Python, and marking it loads no numba.

    It may not allocate: whatever it needs is a table of the run.
    """
    RULES.append(function)
    return function


def rarely(condition: object) -> bool:
    """Tells the compiler to keep its registers for the other branch."""
    return bool(condition)


# Makes a table's narrow entry an ordinary integer, so that it mixes with other integers.
widen: Callable[[Any], int] = np.int64  # type: ignore[assignment]


class Index(int):
    """Declares a number that is never negative, so that indexing by it needs no test of sign."""


@dataclass(frozen=True)
class Table:
    """An array of the run. An axis is a length, or the name of the number that holds one."""

    name: str
    dtype: type[np.generic]
    axes: tuple[str | int, ...]
    # The number that says how many rows are in use. Only those are kept in a checkpoint.
    used: str | None = None
    # Worked out from the world and the parameters, and so left out of checkpoints.
    given: bool = False
    # Holds estimates, which begin at the starting value that the user chose.
    learned: bool = False
    # Indexed by state * actions + action, and so moved along when an edit renumbers those.
    by_pair: bool = False


@dataclass(frozen=True, eq=False)
class Layout:
    """`numbers` have their starting values; `settings` are those that a kernel only reads."""

    settings: Mapping[str, Number]
    numbers: Mapping[str, Number]
    tables: Mapping[str, Table]

    @cached_property
    def structure(self) -> type[ctypes.Structure]:
        c_types: dict[type, Any] = {
            bool: ctypes.c_bool,
            Index: ctypes.c_uint32,
            int: ctypes.c_int64,
            float: ctypes.c_double,
        }
        scalars = {**self.settings, **self.numbers}
        fields = [(name, c_types[type(start)]) for name, start in scalars.items()]
        fields += [(name, ctypes.c_void_p) for name in self.tables]
        assert len(dict(fields)) == len(fields), "a number and a table share a name"
        return type("Block", (ctypes.Structure,), {"_fields_": fields, "__slots__": ()})


class Memory:
    """What rules call `run`: `run.alpha` and `run.q[state, action]`, in Python as in a kernel."""

    layout: Layout
    block: ctypes.Structure
    tables: dict[str, Array]

    def __init__(self, layout: Layout) -> None:
        block = layout.structure(**layout.settings, **layout.numbers)
        vars(self).update(layout=layout, block=block, tables={})

    def __getattr__(self, name: str) -> Any:
        return self.tables[name] if name in self.tables else getattr(self.block, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self.layout.tables:
            setattr(self.block, name, value)
            return
        table = self.layout.tables[name]
        array = np.ascontiguousarray(value, table.dtype)
        # A kernel checks no bounds, so this is what stands between it and a wrong address.
        if array.shape != self.shape_of(table):
            raise ValueError(f"{name} has shape {array.shape}, not {self.shape_of(table)}")
        self.tables[name] = array
        setattr(self.block, name, array.ctypes.data)

    def has(self, name: str) -> bool:
        return hasattr(self.layout.structure, name)

    def shape_of(self, table: Table) -> tuple[int, ...]:
        return tuple(
            getattr(self.block, axis) if isinstance(axis, str) else axis for axis in table.axes
        )

    def fit_tables(self) -> None:
        """Give every table the shape that its axes now name, keeping what it held."""
        for name, table in self.layout.tables.items():
            old, shape = self.tables.get(name), self.shape_of(table)
            if old is not None and old.shape == shape:
                continue
            # Pages of zeros cost no memory until they are written.
            fitted = np.zeros(shape, table.dtype)
            if old is not None and not table.given:
                shared = tuple(slice(length) for length in map(min, old.shape, shape))
                if table.used:
                    shared = (slice(min(getattr(self, table.used), shared[0].stop)), *shared[1:])
                fitted[shared] = old[shared]
            setattr(self, name, fitted)

    def save(self) -> tuple[dict[str, Number], dict[str, Array]]:
        """Copies of all that was learned or drawn. Tables of zeros are left out."""
        numbers = {name: getattr(self.block, name) for name in self.layout.numbers}
        tables = {}
        for name, table in self.layout.tables.items():
            rows = self.tables[name][: numbers[table.used] if table.used else None]
            if not table.given and rows.view(np.uint8).any():
                tables[name] = rows.copy()
        return numbers, tables

    def restore_tables(self, tables: Mapping[str, Array]) -> None:
        """Go back to the tables that `save` gave, once the numbers are as they were."""
        for name, table in self.layout.tables.items():
            if not table.given:
                restored = np.zeros(self.shape_of(table), table.dtype)
                if name in tables:
                    restored[: len(tables[name])] = tables[name]
                setattr(self, name, restored)
