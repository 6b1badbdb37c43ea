"""Teaches numba `journal.to_read` and `journal.to_update`.

A tracked table is typed as read-only, so numba refuses every way of changing it but setting one
entry, which is added here. The array's `parent` pointer, which views inherit, is the learner.
"""

import operator
from typing import Any

from numba.core import cgutils
from numba.core.imputils import lower_cast
from numba.core.typeconv import Conversion
from numba.extending import lower_builtin, models, register_model, type_callable
from numba.np.arrayobj import populate_array

from gridstudio.engine.compiling.lowering import StateType, read_field, types
from gridstudio.engine.compiling.pipelines import jitable
from gridstudio.engine.journal import is_writable, to_read, to_update, write_entry

_WRITE_ENTRY = jitable(write_entry)
_FLAT = types.Array(types.float64, 1, "C")


class TrackedType(types.Array):  # type: ignore[misc]
    """A view into one of these tables. Code that picks between tables makes it more than one."""

    def __init__(self, state: StateType, tables: frozenset[str], ndim: int, layout: str) -> None:
        self.state, self.tables = state, tables
        name = f"Tracked({state.name}, {sorted(tables)}, {ndim}, {layout})"
        super().__init__(types.float64, ndim, layout, readonly=True, name=name)

    @property
    def key(self) -> Any:
        return self.name

    @property
    def mangling_args(self) -> Any:
        return self.name, ()

    def copy(
        self, dtype: Any = None, ndim: Any = None, layout: Any = None, readonly: Any = None
    ) -> Any:
        """Return the type of a view, or with `readonly` given, that of a new array."""
        plain = super().copy(dtype, ndim, layout, readonly)
        if readonly is not None or plain.dtype != self.dtype:
            return plain
        return TrackedType(self.state, self.tables, plain.ndim, plain.layout)

    def unify(self, context: Any, other: Any) -> Any:
        plain = super().unify(context, other)
        if plain is None or not isinstance(other, TrackedType):
            return plain
        return TrackedType(self.state, self.tables | other.tables, plain.ndim, plain.layout)

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if self.unify(context, other) == self else None


register_model(TrackedType)(models.ArrayModel)
lower_cast(TrackedType, types.Array)(lambda context, builder, given, wanted, value: value)


def _type_of_field(state: Any, name: Any, tracked: bool) -> Any:
    if not (isinstance(state, StateType) and isinstance(name, types.StringLiteral)):
        return None
    seen, table = state.seen_as(name.literal_value), state.tables.get(name.literal_value)
    if table and tracked and is_writable(table):
        return TrackedType(state, frozenset([name.literal_value]), seen.ndim, "C")
    return seen.copy(readonly=True) if table else seen


type_callable(to_read)(lambda context: lambda state, name: _type_of_field(state, name, False))
type_callable(to_update)(lambda context: lambda state, name: _type_of_field(state, name, True))


@lower_builtin(to_read, StateType, types.StringLiteral)  # type: ignore[untyped-decorator]
@lower_builtin(to_update, StateType, types.StringLiteral)  # type: ignore[untyped-decorator]
def _field(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (state, name), block = signature.args, arguments[0]
    value = read_field(context, builder, state, block, name.literal_value)
    if not isinstance(signature.return_type, TrackedType):
        return value
    array = context.make_array(signature.return_type)(context, builder, value)
    array.parent = builder.bitcast(block, array.parent.type)
    return array._getvalue()


def _index_types(index: Any) -> tuple[Any, ...]:
    return tuple(index) if isinstance(index, types.BaseTuple) else (index,)


def is_entry(table: Any, index: Any) -> bool:
    parts = _index_types(index)
    return len(parts) == table.ndim and all(isinstance(part, types.Integer) for part in parts)


def _type_of_write(table: Any, index: Any, value: Any) -> Any:
    is_real = isinstance(value, types.Integer | types.Float | types.Boolean)
    fits = isinstance(table, TrackedType) and is_real and is_entry(table, index)
    return types.none if fits else None


type_callable(operator.setitem)(lambda context: _type_of_write)


@lower_builtin(operator.setitem, TrackedType, types.Any, types.Any)  # type: ignore[untyped-decorator]
def _write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (view_type, index_type, value_type), (view, index, value) = signature.args, arguments
    array = context.make_array(view_type)(context, builder, view)
    given = (
        cgutils.unpack_tuple(builder, index) if isinstance(index_type, types.BaseTuple) else [index]
    )
    parts = zip(given, _index_types(index_type), strict=True)
    indices = [context.cast(builder, part, kind, types.intp) for part, kind in parts]
    entry = cgutils.get_item_pointer(
        context, builder, view_type, array, indices, True, context.enable_boundscheck
    )
    state, value = view_type.state, context.cast(builder, value, value_type, types.float64)
    block = builder.bitcast(array.parent, context.get_value_type(state))
    # The table that the entry lies in. With only one to choose from, nothing is compared.
    chosen: list[Any] = []
    for name in sorted(view_type.tables):
        candidate = _place_in(context, builder, state, block, name, entry)
        inside = builder.icmp_unsigned("<", candidate[-1], candidate[2])
        pairs = zip(candidate, chosen or candidate, strict=True)
        chosen = [builder.select(inside, new, old) if chosen else new for new, old in pairs]
    number, data, size, width, position = chosen
    flat, itemsize = context.make_array(_FLAT)(context, builder), cgutils.intp_t(8)
    populate_array(flat, data, [size], [itemsize], itemsize, None)
    function = context.typing_context.resolve_value_type(_WRITE_ENTRY)
    kinds = state, types.intp, _FLAT, types.intp, types.intp, types.float64
    call = context.get_function(function, function.get_call_type(context.typing_context, kinds, {}))
    call(builder, [block, number, flat._getvalue(), width, position, value])
    return context.get_dummy_value()


def _place_in(context: Any, builder: Any, state: Any, block: Any, name: str, entry: Any) -> Any:
    """Return a table's number, data, size and watched width, and the entry's position in it."""
    value = read_field(context, builder, state, block, name)
    table, integer = (
        context.make_array(state.seen_as(name))(context, builder, value),
        cgutils.intp_t,
    )
    row = builder.sdiv(builder.extract_value(table.strides, 0), integer(8), flags=["exact"])
    offset = builder.sub(builder.ptrtoint(entry, integer), builder.ptrtoint(table.data, integer))
    position = builder.ashr(offset, integer(3), flags=["exact"])
    width = row if state.tables[name].watched else integer(0)
    return [integer(list(state.tables).index(name)), table.data, table.nitems, width, position]
