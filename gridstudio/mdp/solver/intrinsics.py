"""How numba compiles the functions of `kernel` for which it has no instructions of its own."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import lower_builtin, models, register_model, type_callable

from gridstudio.mdp.solver.kernel import LANES, lanes, largest_lane, prefetch, same, sum_of_lanes

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_INDEX = ir.IntType(32)
# After meeting the lanes swapped in these two ways, each lane has met all.
_SWAPS = ([2, 3, 0, 1], [1, 0, 3, 2])


class _Lanes(types.Type):  # type: ignore[misc]
    """Floats side by side in one register. `+`, `-` and `*` take more of them, or a float."""


_LANES = _Lanes("Lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(
    context: Any,
    builder: Any,
    signature: Any,
    arguments: Any,
    kind: Any,
    array: int = 0,
    at: int = 1,
) -> Any:
    """Where the element lies that two of the `arguments`, `array` and `at`, point out."""
    data = context.make_array(signature.args[array])(context, builder, arguments[array]).data
    index = context.cast(builder, arguments[at], signature.args[at], types.intp)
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


def _same(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    one, stop, other = (
        _address(context, builder, signature, arguments, ir.IntType(8), *which)
        for which in ((0, 1), (0, 2), (3, 4))
    )
    size = context.get_value_type(types.intp)
    count = builder.sub(builder.ptrtoint(stop, size), builder.ptrtoint(one, size))
    kind = ir.FunctionType(_INDEX, [one.type, other.type, size])
    compare = get_or_insert_function(builder.module, kind, "memcmp")
    return builder.icmp_signed("==", builder.call(compare, [one, other, count]), _INDEX(0))


def _arithmetic(instruction: str) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, other = arguments
        if signature.args[1] != _LANES:
            other = builder.insert_element(ir.Constant(_VECTOR, None), other, _INDEX(0))
            other = _shuffled(builder, other, [0] * LANES)
        return getattr(builder, instruction)(vector, other)

    return emit


def _sum(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (vector,) = arguments
    for picks in _SWAPS:
        vector = builder.fadd(vector, _shuffled(builder, vector, picks))
    return builder.extract_element(vector, _INDEX(0))


def _largest(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (vector,) = arguments
    for picks in _SWAPS:
        other = _shuffled(builder, vector, picks)
        vector = builder.select(builder.fcmp_ordered(">", vector, other), vector, other)
    return builder.extract_element(vector, _INDEX(0))


type_callable(prefetch)(lambda _: lambda array, index: types.void)
type_callable(lanes)(lambda _: lambda array, index: _LANES)
type_callable(same)(lambda _: lambda array, start, stop, other, other_start: types.boolean)
lower_builtin(same, types.Array, types.Integer, types.Integer, types.Array, types.Integer)(_same)
lower_builtin(prefetch, types.Array, types.Integer)(_prefetch)
lower_builtin(lanes, types.Array, types.Integer)(_load)
for _function, _emit in {largest_lane: _largest, sum_of_lanes: _sum}.items():
    type_callable(_function)(lambda _: lambda vector: types.float64)
    lower_builtin(_function, _LANES)(_emit)
for _sign, _instruction in {
    operator.add: "fadd",
    operator.sub: "fsub",
    operator.mul: "fmul",
}.items():
    type_callable(_sign)(lambda _: lambda vector, other: _LANES if vector == _LANES else None)
    for _other in (_LANES, types.float64):
        lower_builtin(_sign, _LANES, _other)(_arithmetic(_instruction))
