"""Teaches numba the operations of `approximation.fours`.

Left alone, LLVM may not reorder a sum, and makes a short loop pay for a long one's preparations.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from gridstudio.engine.approximation.fours import add_by_fours, inner_by_fours
from gridstudio.engine.compiling.lowering import types

_FOUR, _LANE, _BYTES = ir.VectorType(ir.DoubleType(), 4), ir.IntType(32), 8


@contextmanager
def _each_four(context: Any, builder: Any, kinds: Any, given: Any) -> Iterator[tuple[Any, ...]]:
    """Loop over the fours. Gives a pointer to the weights, their values, and those of x."""
    weights, x = (context.make_array(kinds[at])(context, builder, given[at]) for at in (0, 2))
    first = builder.gep(weights.data, [context.cast(builder, given[1], kinds[1], types.intp)])
    with cgutils.for_range(builder, builder.lshr(x.nitems, cgutils.intp_t(2))) as loop:
        offset = builder.shl(loop.index, cgutils.intp_t(2))
        places = [builder.gep(each, [offset]) for each in (first, x.data)]
        pointers = [builder.bitcast(each, _FOUR.as_pointer()) for each in places]
        yield pointers[0], *(builder.load(each, align=_BYTES, typ=_FOUR) for each in pointers)


def _inner(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    sums = cgutils.alloca_once_value(builder, _FOUR([0.0] * 4))
    with _each_four(context, builder, signature.args, given) as (_, weights, x):
        builder.store(builder.fadd(builder.load(sums), builder.fmul(weights, x)), sums)
    a, b, c, d = (builder.extract_element(builder.load(sums), _LANE(lane)) for lane in range(4))
    return builder.fadd(builder.fadd(a, c), builder.fadd(b, d))


def _add(context: Any, builder: Any, signature: Any, given: Any) -> None:
    amounts = _FOUR(None)
    for lane in range(4):
        amounts = builder.insert_element(amounts, given[3], _LANE(lane))
    with _each_four(context, builder, signature.args, given) as (place, weights, x):
        builder.store(builder.fadd(weights, builder.fmul(amounts, x)), place, _BYTES)


_RUN = types.Array, types.Integer, types.Array
type_callable(inner_by_fours)(lambda _: lambda weights, first, x: types.float64)
type_callable(add_by_fours)(lambda _: lambda weights, first, x, amount: types.void)
lower_builtin(inner_by_fours, *_RUN)(_inner)
lower_builtin(add_by_fours, *_RUN, types.float64)(_add)
