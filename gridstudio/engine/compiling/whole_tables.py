"""Lets a kernel write many entries of a tracked table at once, as in `z *= gamma`."""

import operator
from typing import Any

import numpy as np
from numba.extending import overload, overload_method, register_jitable

from gridstudio.engine.compiling.guards import IN_PLACE
from gridstudio.engine.compiling.lowering import types
from gridstudio.engine.compiling.pipelines import ALLOCATING
from gridstudio.engine.compiling.tracked_tables import TrackedType, is_entry


@register_jitable(**ALLOCATING)  # type: ignore[untyped-decorator]
def _assign(view: Any, new: Any) -> None:
    """Write the entries that differ from those of a new array, one by one."""
    if new.size != view.size:
        raise ValueError
    for index in np.ndindex(view.shape):
        if new[index] != view[index]:
            view[index] = new[index]


@overload(operator.setitem, jit_options=ALLOCATING)
def _set_slice(table, index, value):  # type: ignore[no-untyped-def]
    parts = index if isinstance(index, types.BaseTuple) else (index,)
    # Any other index gives a copy, and not a view.
    is_view = all(isinstance(part, types.Integer | types.SliceType) for part in parts)
    if isinstance(table, TrackedType) and is_view and not is_entry(table, index):
        return lambda table, index, value: table[index].fill(value)
    return None


@overload_method(TrackedType, "fill", jit_options=ALLOCATING)
def _fill(table, value):  # type: ignore[no-untyped-def]
    return lambda table, value: _assign(table, np.zeros(table.shape) + value)


def _offer_in_place(in_place: Any, operation: Any) -> None:
    def stand_in(table: Any, other: Any) -> Any:
        return in_place(table, other)

    def tracked(table: Any, other: Any) -> Any:
        _assign(table, operation(table, other))
        return table

    @overload(stand_in, jit_options=ALLOCATING)  # type: ignore[untyped-decorator]
    def choose(table: Any, other: Any) -> Any:
        return tracked if isinstance(table, TrackedType) else stand_in

    IN_PLACE[in_place] = stand_in


for _name in ("add", "sub", "mul", "truediv"):
    _offer_in_place(getattr(operator, f"i{_name}"), getattr(operator, _name))
