"""Teaches numba the operations of `approximation.matrices`.

They are written with LLVM's vectors, which it fits to the registers of any processor.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.extending import lower_builtin, register_jitable, type_callable
from numba.np.arrayobj import populate_array

from gridstudio.engine.approximation.matrices import (
    LANES,
    each,
    kept_if,
    matrix,
    multiply,
    transpose,
)
from gridstudio.engine.compiling.lowering import types

_SINGLE, _WHOLE, _LANE = ir.FloatType(), cgutils.intp_t, ir.IntType(32)
_VECTOR, _POINTER = ir.VectorType(_SINGLE, LANES), _SINGLE.as_pointer()
_BYTES = 4
_FEWEST_ROWS_SCANNED, _MOST_LISTED = 4, 1024
_MATRIX = types.Array(types.float32, 2, "C")


class _Writer:
    """Writes the body of a function of pointers to floats and whole numbers."""

    def __init__(self, function: Any) -> None:
        self.builder = ir.IRBuilder(function.append_basic_block())

    def at(self, pointer: Any, *steps: tuple[Any, Any]) -> Any:
        """Return the pointer moved on by each count times its stride."""
        for pair in steps:
            count, stride = (_WHOLE(each) if isinstance(each, int) else each for each in pair)
            pointer = self.builder.gep(pointer, [self.builder.mul(count, stride)])
        return pointer

    def load(self, pointer: Any) -> Any:
        vector = self.builder.bitcast(pointer, _VECTOR.as_pointer())
        return self.builder.load(vector, align=_BYTES, typ=_VECTOR)

    def store(self, vector: Any, pointer: Any) -> None:
        self.builder.store(vector, self.builder.bitcast(pointer, _VECTOR.as_pointer()), _BYTES)

    def shuffle(self, first: Any, second: Any, picks: list[int]) -> Any:
        mask = ir.Constant(ir.VectorType(_LANE, LANES), picks)
        return self.builder.shuffle_vector(first, second, mask)

    def spread(self, pointer: Any) -> Any:
        """Return one float in every lane."""
        one = self.builder.insert_element(_VECTOR(None), self.builder.load(pointer), _LANE(0))
        return self.shuffle(one, one, [0] * LANES)

    @contextmanager
    def strides(self, begin: Any, end: Any, step: int) -> Iterator[tuple[Any, Any]]:
        """Loop over the whole steps from `begin` to `end`. Gives the index, and where it stops."""
        builder = self.builder
        stop = builder.sub(end, builder.urem(builder.sub(end, begin), _WHOLE(step)))
        with cgutils.for_range_slice(builder, begin, stop, _WHOLE(step)) as (index, _):
            yield index, stop


def _live_terms(
    writer: _Writer, left: Any, rows: Any, terms: Any, row_stride: Any, term_stride: Any
) -> tuple[Any, Callable[[Any], Any]]:
    """Return how many terms to sum, and a function from a place among them to its term.

    Many ReLU units are 0 for a whole batch. Passing over their columns changes no bit.
    """
    builder, bits = writer.builder, ir.VectorType(_LANE, LANES)
    listed = cgutils.alloca_once(builder, _LANE, _MOST_LISTED + 1)
    count, seen = cgutils.alloca_once_value(builder, terms), cgutils.alloca_once(builder, bits)
    conditions = [
        builder.icmp_unsigned(">=", rows, _WHOLE(_FEWEST_ROWS_SCANNED)),
        builder.icmp_unsigned("<=", terms, _WHOLE(_MOST_LISTED)),
        builder.icmp_unsigned("==", builder.urem(terms, _WHOLE(LANES)), _WHOLE(0)),
        builder.icmp_unsigned("==", term_stride, _WHOLE(1)),
    ]
    is_listed = reduce(builder.and_, conditions)
    with builder.if_then(is_listed):
        builder.store(_WHOLE(0), count)
        with writer.strides(_WHOLE(0), terms, LANES) as (first, _):
            builder.store(bits(None), seen)
            with cgutils.for_range(builder, rows) as loop:
                entries = writer.load(writer.at(left, (loop.index, row_stride), (first, 1)))
                builder.store(builder.or_(builder.load(seen), builder.bitcast(entries, bits)), seen)
            found, is_live = (
                builder.load(count),
                builder.icmp_unsigned("!=", builder.load(seen), bits(None)),
            )
            for lane in range(LANES):
                term = builder.trunc(builder.add(first, _WHOLE(lane)), _LANE)
                builder.store(term, builder.gep(listed, [found]))
                found = builder.add(
                    found, builder.zext(builder.extract_element(is_live, _LANE(lane)), _WHOLE)
                )
            builder.store(found, count)

    def term_at(place: Any) -> Any:
        entry = builder.gep(listed, [builder.select(is_listed, place, _WHOLE(0))])
        return builder.select(is_listed, builder.zext(builder.load(entry), _WHOLE), place)

    return builder.load(count), term_at


def _write_multiply(writer: _Writer, arguments: Any, has_wide_registers: bool) -> None:
    out, left, right, offset, rows, terms, columns, row_stride, term_stride = arguments
    builder, at = writer.builder, writer.at
    count, term_at = _live_terms(writer, left, rows, terms, row_stride, term_stride)

    def tile(row: Any, column: Any, height: int, vectors: int) -> None:
        """Work out a tile of the product, whose sums all stay in registers."""
        starts = [writer.load(at(offset, (column, 1), (v, LANES))) for v in range(vectors)]
        sums = [[cgutils.alloca_once_value(builder, v) for v in starts] for _ in range(height)]
        with cgutils.for_range(builder, count) as loop:
            term = term_at(loop.index)
            others = at(right, (term, columns), (column, 1))
            loaded = [writer.load(at(others, (v, LANES))) for v in range(vectors)]
            factors = at(left, (row, row_stride), (term, term_stride))
            for below, totals in enumerate(sums):
                factor = writer.spread(at(factors, (below, row_stride)))
                for total, other in zip(totals, loaded, strict=True):
                    product = builder.fmul(factor, other)
                    builder.store(builder.fadd(builder.load(total), product), total)
        for below, totals in enumerate(sums):
            for v, total in enumerate(totals):
                place = at(out, (row, columns), (below, columns), (column, 1), (v, LANES))
                writer.store(builder.load(total), place)

    # By the vectors across a tile, its heights. The shapes change the speed, and no bit.
    shapes = {4: (4, 2, 1), 1: (8, 4, 1)} if has_wide_registers else {1: (4, 1)}
    first_column = _WHOLE(0)
    for vectors, heights in shapes.items():
        with writer.strides(first_column, columns, vectors * LANES) as (column, first_column):
            first_row = _WHOLE(0)
            for height in heights:
                with writer.strides(first_row, rows, height) as (row, first_row):
                    tile(row, column, height, vectors)


def _write_transpose(writer: _Writer, arguments: Any) -> None:
    out, given, rows, columns = arguments
    half = LANES // 2
    weaves = [[begin + i // 2 + i % 2 * LANES for i in range(LANES)] for begin in (0, half)]
    with (
        writer.strides(_WHOLE(0), rows, LANES) as (row, _),
        writer.strides(_WHOLE(0), columns, LANES) as (column, _),
    ):
        corner = writer.at(given, (row, columns), (column, 1))
        block = [writer.load(writer.at(corner, (i, columns))) for i in range(LANES)]
        # Each round of weaving moves one bit of an entry's row into its column.
        for _ in range(half.bit_length()):
            pairs = zip(block[:half], block[half:], strict=True)
            block = [writer.shuffle(*pair, weave) for pair in pairs for weave in weaves]
        for i, vector in enumerate(block):
            writer.store(vector, writer.at(out, (column, rows), (i, rows), (row, 1)))


def _call(builder: Any, name: str, arguments: list[Any], write: Any, *options: Any) -> None:
    """Call a function that is compiled once for a kernel, however often it is used there."""
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, f"gridstudio_{name}")
    if function.is_declaration:
        function.linkage = "linkonce_odr"
        function.attributes.add("noinline")
        writer = _Writer(function)
        write(writer, function.args, *options)
        writer.builder.ret_void()
    builder.call(function, arguments)


def _arrays(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    pairs = zip(signature.args, arguments, strict=True)
    return [context.make_array(kind)(context, builder, value) for kind, value in pairs]


def _multiply(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    arrays = out, left, right, _ = _arrays(context, builder, signature, arguments)
    rows = builder.extract_value(out.shape, 0)
    terms, columns = cgutils.unpack_tuple(builder, right.shape)
    strides = [builder.sdiv(s, _WHOLE(_BYTES)) for s in cgutils.unpack_tuple(builder, left.strides)]
    given = [*(array.data for array in arrays), rows, terms, columns, *strides]
    has_wide_registers = "+avx512f" in context.codegen().magic_tuple()[2]
    _call(builder, "multiply", given, _write_multiply, has_wide_registers)


def _transpose(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    out, given = _arrays(context, builder, signature, arguments)
    shape = cgutils.unpack_tuple(builder, given.shape)
    _call(builder, "transpose", [out.data, given.data, *shape], _write_transpose)


def _matrix(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    flat = context.make_array(signature.args[0])(context, builder, arguments[0])
    start, rows, columns = (
        context.cast(builder, value, kind, types.intp)
        for value, kind in zip(arguments[1:], signature.args[1:], strict=True)
    )
    if context.enable_boundscheck:
        end = builder.add(start, builder.mul(rows, columns))
        cgutils.do_boundscheck(context, builder, end, builder.add(flat.nitems, _WHOLE(1)))
    view, size = context.make_array(_MATRIX)(context, builder), _WHOLE(_BYTES)
    data = builder.gep(flat.data, [start])
    populate_array(view, data, [rows, columns], [builder.mul(columns, size), size], size, None)
    return view._getvalue()


def _each(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (flat,) = _arrays(context, builder, signature, arguments)
    return context.get_function(range, signature.return_type(types.intp))(builder, [flat.nitems])


def _kept_if(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.select(*arguments, _SINGLE(0))


def offer_to_kernels(*functions: Any) -> None:
    """Let a kernel outside the engine call these plain functions."""
    for function in functions:
        register_jitable(error_model="numpy")(function)


_ARRAY, _INTEGER = types.Array, types.Integer
type_callable(matrix)(lambda _: lambda flat, start, rows, columns: _MATRIX)
type_callable(multiply)(lambda _: lambda out, left, right, offset: types.void)
type_callable(transpose)(lambda _: lambda out, given: types.void)
type_callable(each)(lambda _: lambda flat: types.range_state64_type)
type_callable(kept_if)(lambda _: lambda condition, value: types.float32)
lower_builtin(matrix, _ARRAY, _INTEGER, _INTEGER, _INTEGER)(_matrix)
lower_builtin(multiply, _ARRAY, _ARRAY, _ARRAY, _ARRAY)(_multiply)
lower_builtin(transpose, _ARRAY, _ARRAY)(_transpose)
lower_builtin(each, _ARRAY)(_each)
lower_builtin(kept_if, types.boolean, types.float32)(_kept_if)
