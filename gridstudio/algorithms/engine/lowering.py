"""Teaches numba to read a `Memory`. Importing this module loads numba.

A kernel copies the block to its stack, where LLVM keeps the numbers in registers, and copies
them back when it stops. That is why rules can say `run.steps += 1` at the speed of C.
"""

import ctypes
from collections.abc import Mapping
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.compiler import Compiler
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numba.np.arrayobj import populate_array

from gridstudio.algorithms.engine.memory import Layout, Number, rarely

_STORED = {
    ctypes.c_bool: types.boolean,
    ctypes.c_uint32: types.uint32,
    ctypes.c_int64: types.int64,
    ctypes.c_double: types.float64,
    ctypes.c_void_p: types.voidptr,
}


class MemoryType(types.Type):
    """A pointer to a block of one layout, whose `constants` are settings known when compiling."""

    def __init__(self, name: str, layout: Layout, constants: Mapping[str, Number]) -> None:
        super().__init__(f"Memory({name})")
        self.layout = layout
        self.constants = constants
        self.stored = {field[0]: _STORED[field[1]] for field in layout.structure._fields_}

    def seen_as(self, name: str) -> Any:
        if table := self.layout.tables.get(name):
            return types.Array(numba.from_dtype(table.dtype), len(table.axes), "C")
        return types.int64 if self.stored[name] == types.uint32 else self.stored[name]

    def address(self, builder: Any, block: Any, name: str) -> Any:
        return cgutils.gep_inbounds(builder, block, 0, list(self.stored).index(name))


@register_model(MemoryType)
class _MemoryModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, memory: MemoryType) -> None:
        fields = [manager.lookup(stored).get_data_type() for stored in memory.stored.values()]
        super().__init__(manager, memory, ir.LiteralStructType(fields).as_pointer())


@infer_getattr
class _MemoryAttributes(AttributeTemplate):  # type: ignore[misc]
    key = MemoryType

    def generic_resolve(self, memory: MemoryType, name: str) -> Any:
        return memory.seen_as(name) if name in memory.stored else None


def _read(context: Any, builder: Any, memory: MemoryType, block: Any, name: str) -> Any:
    seen = memory.seen_as(name)
    if name in memory.constants:
        return context.get_constant(seen, memory.constants[name])
    stored = memory.stored[name]
    value = context.unpack_value(builder, stored, memory.address(builder, block, name))
    if name not in memory.layout.tables:
        return context.cast(builder, value, stored, seen)
    shape = [
        _read(context, builder, memory, block, axis)
        if isinstance(axis, str)
        else context.get_constant(types.intp, axis)
        for axis in memory.layout.tables[name].axes
    ]
    strides = [context.get_constant(types.intp, memory.layout.tables[name].dtype().itemsize)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    array = context.make_array(seen)(context, builder)
    populate_array(
        array, builder.bitcast(value, array.data.type), shape, strides, strides[-1], None
    )
    return array._getvalue()


def _write(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (memory, given), (block, value) = signature.args, arguments
    assert name in memory.layout.numbers, f"a kernel may not change {name}"
    stored = memory.stored[name]
    value = context.cast(builder, value, given, stored)
    context.pack_value(builder, stored, value, memory.address(builder, block, name))


lower_getattr_generic(MemoryType)(_read)
lower_setattr_generic(MemoryType)(_write)


type_callable(rarely)(lambda context: lambda condition: types.boolean)


@lower_builtin(rarely, types.Any)  # type: ignore[untyped-decorator]
def _rarely(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    holds = context.cast(builder, arguments[0], signature.args[0], types.boolean)
    kind = ir.FunctionType(holds.type, [holds.type] * 2)
    expect = builder.module.declare_intrinsic("llvm.expect", [holds.type], kind)
    return builder.call(expect, [holds, holds.type(0)])


class RuleCompiler(Compiler):  # type: ignore[misc]
    """Leaves a rule unoptimised until it is inlined into its kernel.

    On its own, a loop over the actions is tuned for any length, and LLVM never revisits that
    once it learns that there are four.
    """

    def define_pipelines(self) -> Any:
        library = self.state.targetctx.codegen().create_library("rule")
        library._optimize_final_module = lambda: None
        library._optimize_functions = lambda module: None
        self.state.library = library
        return super().define_pipelines()


def transfers(memory: MemoryType) -> tuple[Any, Any]:
    """`check_out(address)`, which gives a copy on the stack, and `check_in(copy, address)`."""

    def copy(builder: Any, source: Any, target: Any, names: Any) -> None:
        for name in names:
            value = builder.load(memory.address(builder, source, name))
            builder.store(value, memory.address(builder, target, name))

    def check_out(typing_context: Any, address: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pointer = context.get_value_type(memory)
            local = cgutils.alloca_once(builder, pointer.pointee)
            copy(builder, builder.inttoptr(arguments[0], pointer), local, memory.stored)
            return local

        return memory(address), build

    def check_in(typing_context: Any, local: Any, address: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            block = builder.inttoptr(arguments[1], arguments[0].type)
            copy(builder, arguments[0], block, memory.layout.numbers)
            return context.get_dummy_value()

        return types.none(local, address), build

    return intrinsic(check_out), intrinsic(check_in)
