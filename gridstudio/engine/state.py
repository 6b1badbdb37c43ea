"""All that a learner knows, as typed numbers and tables in one block that a kernel can read.

A part of an algorithm is a subclass of `State` that declares its fields:

    class Traces(Acting):
        trace_count: int = index()
        traces: Floats = table(np.float64, "pairs", used="trace_count")

An algorithm's state inherits from its parts. Its fields read the same in Python as in a kernel.
"""

import ctypes
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np

from gridstudio.core.arrays import Array, aligned_zeros
from gridstudio.core.parameters import Parameter, Value

Scalar = bool | int | float

_C_TYPES: dict[type, Any] = {bool: ctypes.c_bool, int: ctypes.c_int64, float: ctypes.c_double}


def rarely(condition: object) -> bool:
    """Return `condition`, and tell the compiler to keep its registers for the other branch."""
    return bool(condition)


# Makes a table's 32-bit entry an ordinary integer, so that it mixes with other integers.
widen: Callable[[Any], int] = np.int64  # type: ignore[assignment]


@dataclass(frozen=True)
class Number:
    """The declaration of one number of a state."""

    start: Scalar
    c_type: Any
    # What explanations call it.
    symbol: str = ""
    # A setting follows from the world and the parameters. It is read-only to kernels, and unsaved.
    is_setting: bool = False
    # A value of a setting so common that a kernel with it compiled in is worth having.
    usual: Scalar | None = None
    parameter: Parameter | None = None
    # Whether code sees this float as an int while it is whole, so that it can count with it.
    whole_as_int: bool = False
    # The most that a saved run may claim, where the lengths of tables follow from it.
    # None allows any value.
    most: int | None = 2**62


@dataclass(frozen=True)
class Table:
    """The declaration of one array of a state."""

    dtype: type[np.generic]
    # Each is a length, or the name of the number that holds one.
    axes: tuple[str | int, ...]
    # What explanations call an entry: "Q", or a template such as "π({a}|{s})".
    symbol: str = ""
    # The number that says how many rows are in use. Only those are kept in a checkpoint.
    used: str | None = None
    # Worked out from the world and the parameters, and so left out of checkpoints.
    given: bool = False
    # Holds estimates. An action that a state lacks has minus infinity.
    learned: bool = False
    # What entries begin as. None is the starting value that the user chose.
    start: float | None = 0.0
    # Whether a saved run's entries must be finite.
    finite: bool = False
    # Holds steps on the way to an update, which an explanation sets out if the update reads them.
    interim: bool = False
    # Whether breakpoints notice changes to it.
    watched: bool = False
    # Indexed by state * actions + action, and so moved along when an edit renumbers those.
    by_pair: bool = False
    # For a table of ids, the number that each is below. With `from_one`, 0 stands for none.
    below: str | None = None
    from_one: bool = False
    # The tables that say which state and action each entry belongs to.
    belongs_to: tuple[str, str] | None = None


def number(start: Scalar, symbol: str = "", **options: Any) -> Any:
    """Declare a number that kernels may change."""
    return Number(start, _C_TYPES[type(start)], symbol, **options)


def index(symbol: str = "", **options: Any) -> Any:
    """Declare a number that is never negative, so that indexing by it needs no test of sign."""
    return Number(0, ctypes.c_uint32, symbol, **options)


def setting(start: Scalar, symbol: str = "", **options: Any) -> Any:
    """Declare a number that `configure` sets."""
    return number(start, symbol, is_setting=True, **options)


def length(**options: Any) -> Any:
    """Declare a setting that is the length of an axis."""
    return index(is_setting=True, **options)


def parameter(declared: Parameter, symbol: str = "", **options: Any) -> Any:
    """Declare a setting that the user chooses."""
    return setting(as_number(declared, declared.default), symbol, parameter=declared, **options)


def table(dtype: type[np.generic], *axes: str | int, **options: Any) -> Any:
    """Declare an array. The options are those of `Table`."""
    return Table(dtype, axes, **options)


def as_number(declared: Parameter, value: Value) -> Scalar:
    """Return a parameter's value as code reads it: a choice is its position, and unset is 0."""
    if isinstance(value, str):
        return list(declared.choices).index(value) if declared.choices else 0
    return value if value is not None else 0.0


class State:
    """The base of every part. Make an instance with `create`.

    `form_position` orders the parts' parameters in the form; an algorithm's own come first.
    """

    declared_numbers: ClassVar[dict[str, Number]] = {}
    declared_tables: ClassVar[dict[str, Table]] = {}
    _own_fields: ClassVar[dict[str, Number | Table]] = {}
    _form_position: ClassVar[int] = 0

    def __init_subclass__(cls, form_position: int = 0) -> None:
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Number | Table)}
        cls._own_fields, cls._form_position = own, form_position
        parts = [part for part in cls.__mro__ if issubclass(part, State)]
        fields: dict[str, Number | Table] = {}
        for part in sorted(parts, key=lambda part: part._form_position):
            if shared := fields.keys() & part._own_fields.keys():
                raise TypeError(f"Two parts of {cls.__name__} declare {', '.join(shared)}.")
            fields |= part._own_fields
        cls.declared_numbers = {k: each for k, each in fields.items() if isinstance(each, Number)}
        cls.declared_tables = {k: each for k, each in fields.items() if isinstance(each, Table)}

    @classmethod
    def create(cls) -> Self:
        """Return a state with its numbers at their starts. `fit_tables` gives it its tables."""
        starts = {name: each.start for name, each in cls.declared_numbers.items()}
        state: Self = _block_class(cls)(**starts)  # type: ignore[arg-type]
        return state

    @classmethod
    def variables(cls) -> dict[str, Number]:
        """Return the numbers that kernels change, which checkpoints and saved runs keep."""
        return {name: each for name, each in cls.declared_numbers.items() if not each.is_setting}

    @property
    def address(self) -> int:
        """Where the block is: the numbers in the order of their declaration, then the tables."""
        return ctypes.addressof(self)  # type: ignore[arg-type]

    @property
    def tables(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name in self.declared_tables}

    def shape_of(self, declared: Table) -> tuple[int, ...]:
        return tuple(getattr(self, at) if isinstance(at, str) else at for at in declared.axes)

    def rows_in_use(self, name: str) -> Array:
        """Return a view of a table, without the rows that it only has room for."""
        used = self.declared_tables[name].used
        rows: Array = getattr(self, name)[: getattr(self, used) if used else None]
        return rows

    def fit_tables(self) -> None:
        """Give every table the shape that its axes now name, keeping what it held."""
        for name, declared in self.declared_tables.items():
            old, shape = vars(self).get(name), self.shape_of(declared)
            if old is not None and old.shape == shape:
                continue
            fitted = aligned_zeros(shape, declared.dtype)
            if old is not None and not declared.given:
                old = self.rows_in_use(name)
                shared = tuple(slice(common) for common in map(min, old.shape, shape))
                fitted[shared] = old[shared]
            setattr(self, name, fitted)

    def save(self) -> tuple[dict[str, Scalar], dict[str, Array]]:
        """Return copies of all that was learned or drawn. Tables of zeros are left out."""
        tables = {}
        for name, declared in self.declared_tables.items():
            if not declared.given and (rows := self.rows_in_use(name)).view(np.uint8).any():
                tables[name] = rows.copy()
        return {name: getattr(self, name) for name in self.variables()}, tables

    def restore_tables(self, tables: Mapping[str, Array]) -> None:
        """Go back to the tables that `save` gave, once the numbers are as they were."""
        for name, declared in self.declared_tables.items():
            if not declared.given:
                restored = aligned_zeros(self.shape_of(declared), declared.dtype)
                if name in tables:
                    restored[: len(tables[name])] = tables[name]
                setattr(self, name, restored)


class _TableSlot:
    """Keeps the block's pointer in step with a table. Reading goes straight to the instance."""

    def __init__(self, name: str, declared: Table) -> None:
        self._name, self._declared = name, declared

    def __set__(self, state: State, value: Any) -> None:
        array = np.ascontiguousarray(value, self._declared.dtype)
        # A kernel checks no bounds, so this is what stands between it and a wrong address.
        if array.shape != (shape := state.shape_of(self._declared)):
            raise ValueError(f"{self._name} has shape {array.shape}, not {shape}")
        vars(state)[self._name] = array
        setattr(state, f"_{self._name}_address", array.ctypes.data)


@cache
def _block_class(cls: type[State]) -> Any:
    fields = [(name, each.c_type) for name, each in cls.declared_numbers.items()]
    fields += [(f"_{name}_address", ctypes.c_void_p) for name in cls.declared_tables]
    slots = {name: _TableSlot(name, each) for name, each in cls.declared_tables.items()}
    return type(cls.__name__, (cls, ctypes.Structure), {"_fields_": fields, **slots})
