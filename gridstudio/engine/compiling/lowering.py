"""Teaches numba to read and write a learner's `State`.

A kernel copies the block to its stack, where LLVM keeps the numbers in registers, and copies
them back when it stops. That is why a tick can say `learner.steps += 1` at the speed of C.
"""

import ctypes
from collections.abc import Collection, Mapping
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numba.np.arrayobj import populate_array

from gridstudio.engine.compiling.requests import KernelVariant
from gridstudio.engine.state import State, rarely

types: Any = numba.core.types  # whose stubs leave out much that is needed here
_STORED = {
    ctypes.c_bool: types.boolean,
    ctypes.c_uint32: types.uint32,
    ctypes.c_int64: types.int64,
    ctypes.c_double: types.float64,
}


class StateType(types.Type):  # type: ignore[misc]
    """A pointer to the block of one class of state, for one variant of its kernel."""

    def __init__(self, name: str, declared: type[State], variant: KernelVariant) -> None:
        super().__init__(f"State({name})")
        self.numbers, self.tables = declared.declared_numbers, declared.declared_tables
        self.constants, self.whole = dict(variant.constants), variant.whole
        self.stored = {name: _STORED[each.c_type] for name, each in self.numbers.items()}
        self.stored |= dict.fromkeys(self.tables, types.voidptr)

    def seen_as(self, name: str) -> Any:
        if table := self.tables.get(name):
            return types.Array(numba.from_dtype(table.dtype), len(table.axes), "C")
        is_narrow = self.stored[name] == types.uint32
        return types.int64 if is_narrow or name in self.whole else self.stored[name]

    def address(self, builder: Any, block: Any, name: str) -> Any:
        return cgutils.gep_inbounds(builder, block, 0, list(self.stored).index(name))


@register_model(StateType)
class _StateModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, state: StateType) -> None:
        fields = [manager.lookup(stored).get_data_type() for stored in state.stored.values()]
        super().__init__(manager, state, ir.LiteralStructType(fields).as_pointer())


@infer_getattr
class _StateAttributes(AttributeTemplate):  # type: ignore[misc]
    key = StateType

    def generic_resolve(self, state: StateType, name: str) -> Any:
        return state.seen_as(name) if name in state.stored else None


def read_field(context: Any, builder: Any, state: StateType, block: Any, name: str) -> Any:
    seen = state.seen_as(name)
    if name in state.constants:
        return context.get_constant(seen, state.constants[name])
    stored = state.stored[name]
    value = context.unpack_value(builder, stored, state.address(builder, block, name))
    if name not in state.tables:
        return context.cast(builder, value, stored, seen)
    shape = [
        read_field(context, builder, state, block, axis)
        if isinstance(axis, str)
        else context.get_constant(types.intp, axis)
        for axis in state.tables[name].axes
    ]
    strides = [context.get_constant(types.intp, state.tables[name].dtype().itemsize)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    array = context.make_array(seen)(context, builder)
    populate_array(
        array, builder.bitcast(value, array.data.type), shape, strides, strides[-1], None
    )
    return array._getvalue()


def _write(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (state, given), (block, value) = signature.args, arguments
    assert not state.numbers[name].is_setting, f"a kernel may not change {name}"
    stored = state.stored[name]
    value = context.cast(builder, value, given, stored)
    context.pack_value(builder, stored, value, state.address(builder, block, name))


lower_getattr_generic(StateType)(read_field)
lower_setattr_generic(StateType)(_write)


type_callable(rarely)(lambda context: lambda condition: types.boolean)


@lower_builtin(rarely, types.Any)  # type: ignore[untyped-decorator]
def _rarely(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    holds = context.cast(builder, arguments[0], signature.args[0], types.boolean)
    kind = ir.FunctionType(holds.type, [holds.type] * 2)
    expect = builder.module.declare_intrinsic("llvm.expect", [holds.type], kind)
    return builder.call(expect, [holds, holds.type(0)])


def transfers(
    state: StateType, assumed: Mapping[str, int] | None = None, dropped: Collection[str] = ()
) -> tuple[Any, Any]:
    """Return `check_out`, which copies one of a row of blocks to the stack, and `check_in`.

    The copy has the `assumed` numbers, and its `dropped` numbers are not copied back.
    """
    kept = [n for n, each in state.numbers.items() if not each.is_setting and n not in dropped]

    def block_at(context: Any, builder: Any, address: Any, place: Any) -> Any:
        return builder.gep(builder.inttoptr(address, context.get_value_type(state)), [place])

    def copy(builder: Any, source: Any, target: Any, names: Any) -> None:
        for name in names:
            value = builder.load(state.address(builder, source, name))
            builder.store(value, state.address(builder, target, name))

    def check_out(typing_context: Any, address: Any, place: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            block = block_at(context, builder, *arguments)
            local = cgutils.alloca_once(builder, block.type.pointee)
            copy(builder, block, local, state.stored)
            for name, value in (assumed or {}).items():
                field = state.address(builder, local, name)
                builder.store(field.type.pointee(int(value)), field)
            return local

        return state(address, place), build

    def check_in(typing_context: Any, local: Any, address: Any, place: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            block = block_at(context, builder, *arguments[1:])
            copy(builder, arguments[0], block, kept)
            return context.get_dummy_value()

        return types.none(local, address, place), build

    return intrinsic(check_out), intrinsic(check_in)
