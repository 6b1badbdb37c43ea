"""How numba compiles `kernel.prefetch`, since it has no such function of its own."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from gridstudio.mdp.solver.kernel import prefetch


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    address = builder.bitcast(builder.gep(data, [index]), ir.IntType(8).as_pointer())
    # To be read, kept in every level of the cache, as data.
    operands = [address, *(ir.IntType(32)(hint) for hint in (0, 3, 1))]
    kind = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
    builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), operands)


type_callable(prefetch)(lambda context: lambda array, index: types.void)
lower_builtin(prefetch, types.Array, types.Integer)(_emit)
