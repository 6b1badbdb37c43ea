"""How numba compiles the functions of `kernel` for which it has no instructions of its own."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from gridstudio.mdp.solver.kernel import LANES, lanes, largest_lane, prefetch

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_INDEX = ir.IntType(32)


class _Lanes(types.Type):  # type: ignore[misc]
    """Floats side by side in one register. They can be added, and scaled by a float."""


_LANES = _Lanes("Lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(data, [index]), kind.as_pointer())


def _shuffled(builder: Any, vector: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, LANES), picks))


def _prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    address = _address(context, builder, signature, arguments, ir.IntType(8))
    # To be read, kept in every level of the cache, as data.
    operands = [address, *(_INDEX(hint) for hint in (0, 3, 1))]
    kind = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
    builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), operands)


def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = _address(context, builder, signature, arguments, _VECTOR)
    return builder.load(address, align=8, typ=_VECTOR)


def _add(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.fadd(*arguments)


def _scale(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    factor = builder.insert_element(ir.Constant(_VECTOR, None), arguments[1], _INDEX(0))
    return builder.fmul(arguments[0], _shuffled(builder, factor, [0] * LANES))


def _largest(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (vector,) = arguments
    for picks in ([2, 3, 0, 1], [1, 0, 3, 2]):
        other = _shuffled(builder, vector, picks)
        vector = builder.select(builder.fcmp_ordered(">", vector, other), vector, other)
    return builder.extract_element(vector, _INDEX(0))


type_callable(prefetch)(lambda _: lambda array, index: types.void)
type_callable(lanes)(lambda _: lambda array, index: _LANES)
type_callable(largest_lane)(lambda _: lambda vector: types.float64)
type_callable(operator.add)(lambda _: lambda a, b: _LANES if a == b == _LANES else None)
type_callable(operator.mul)(lambda _: lambda a, b: _LANES if a == _LANES else None)
lower_builtin(prefetch, types.Array, types.Integer)(_prefetch)
lower_builtin(lanes, types.Array, types.Integer)(_load)
lower_builtin(largest_lane, _LANES)(_largest)
lower_builtin(operator.add, _LANES, _LANES)(_add)
lower_builtin(operator.mul, _LANES, types.float64)(_scale)
