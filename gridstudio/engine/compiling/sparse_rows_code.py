"""Teaches numba the operations of `approximation.sparse_rows`.

Left alone, LLVM may not reorder a sum, and makes a short loop pay for a long one's preparations.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from gridstudio.engine.approximation.sparse_rows import add_row, row_times
from gridstudio.engine.compiling.lowering import types

_ONE, _LANE, _BYTES, _int = ir.DoubleType(), ir.IntType(32), 8, cgutils.intp_t
_FOUR = ir.VectorType(_ONE, 4)
_LEFT_AS_IT_IS = "llvm.loop.disable_nonforced", "llvm.loop.unroll.disable"


class _Form(Enum):
    SINGLE = auto()  # one id and one value, as of groups
    CONSECUTIVE = auto()  # one id, as of waves
    ALIKE = auto()  # one value, as of tiles
    SCATTERED = auto()


class _Row:
    """Writes the code that goes along a row of features, and along their weights."""

    form: _Form

    def __init__(self, context: Any, builder: Any, signature: Any, given: Any) -> None:
        arrays = zip(signature.args[:3], given, strict=False)
        self._weights, self._ids, self._x = (
            context.make_array(kind)(context, builder, array) for kind, array in arrays
        )
        self.builder = builder

    def forms(self) -> Iterator[_Form]:
        """Yield each form that the row may have, while the branch for that form is written."""
        for one_id in self._either_way(self._ids):
            self.length = self._x.nitems if one_id else self._ids.nitems
            self._first_weight, self.first_x = self._named(_int(0)), self.builder.load(self._x.data)
            for one_value in self._either_way(self._x):
                if one_id:
                    self.form = _Form.SINGLE if one_value else _Form.CONSECUTIVE
                else:
                    self.form = _Form.ALIKE if one_value else _Form.SCATTERED
                yield self.form

    def _either_way(self, array: Any) -> Iterator[bool]:
        has_one = self.builder.icmp_unsigned("==", array.nitems, _int(1))
        with self.builder.if_else(has_one) as branches:
            for holds, branch in zip((True, False), branches, strict=True):
                with branch:
                    yield holds

    def _named(self, slot: Any) -> Any:
        feature = self.builder.load(self.builder.gep(self._ids.data, [slot]))
        return self.builder.gep(self._weights.data, [self.builder.zext(feature, _int)])

    def parts(self, slot: Any, kind: Any, count: int) -> Iterator[tuple[Any, Any, Any]]:
        """Yield for each of so many ones or fours: where their weights are, those, and their x."""
        builder = self.builder
        for part in range(count):
            at = builder.add(slot, _int(part * _width(kind)))
            is_run = self.form is _Form.CONSECUTIVE
            place = builder.gep(self._first_weight, [at]) if is_run else self._named(at)
            x_place = builder.gep(self._x.data, [_int(0) if self.form is _Form.ALIKE else at])
            places = [builder.bitcast(each, kind.as_pointer()) for each in (place, x_place)]
            yield places[0], *(builder.load(each, align=_BYTES, typ=kind) for each in places)

    def terms(self, slot: Any, kind: Any, count: int) -> list[Any]:
        """Return the terms of the sum, without an x that they all share."""
        parts, is_alike = self.parts(slot, kind, count), self.form is _Form.ALIKE
        return [weight if is_alike else self.builder.fmul(weight, x) for _, weight, x in parts]

    def sums(self, start: Any, stop: Any, firsts: list[Any]) -> list[Any]:
        """Return these, with the terms from `start` to `stop` dealt out among them."""
        builder, kind = self.builder, firsts[0].type
        sums = [cgutils.alloca_once_value(builder, each) for each in firsts]
        with self.loop(start, stop, len(sums) * _width(kind)) as slot:
            for total, term in zip(sums, self.terms(slot, kind, len(sums)), strict=True):
                builder.store(builder.fadd(builder.load(total), term), total)
        return [builder.load(total) for total in sums]

    def whole(self, size: int) -> Any:
        """Return where the last whole block of this size ends."""
        return self.builder.and_(self.length, _int(-size))

    def if_it_has(self, count: int) -> Any:
        return self.builder.if_then(self.builder.icmp_unsigned(">=", self.length, _int(count)))

    @contextmanager
    def loop(self, start: Any, stop: Any, step: int) -> Iterator[Any]:
        module = self.builder.module
        with cgutils.for_range_slice(self.builder, start, stop, _int(step)) as (slot, _):
            yield slot
            last = self.builder.block
        hints = [module.add_metadata([hint]) for hint in _LEFT_AS_IT_IS]
        marks = ir.MDValue(module, hints, name=str(len(module.metadata)))
        marks.operands = marks, *hints  # LLVM wants a loop's marks to begin with themselves
        last.terminator.set_metadata("llvm.loop", marks)


def _width(kind: Any) -> int:
    return 4 if kind == _FOUR else 1


def _times(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    row, add, zero = _Row(context, builder, signature, given), builder.fadd, _ONE(0.0)
    total = cgutils.alloca_once(builder, _ONE)
    for form in row.forms():
        if form is _Form.SINGLE:
            builder.store(add(zero, *row.terms(_int(0), _ONE, 1)), total)
        elif form is _Form.SCATTERED:
            builder.store(*row.sums(_int(0), row.length, [zero]), total)
        else:
            builder.store(*row.sums(row.whole(4), row.length, [zero]), total)
            with row.if_it_has(4):
                a, b, c, d = _lanes(row)
                builder.store(add(builder.load(total), add(add(a, c), add(b, d))), total)
            if form is _Form.ALIKE:
                builder.store(add(builder.fmul(builder.load(total), row.first_x), zero), total)
    return builder.load(total)


def _lanes(row: _Row) -> list[Any]:
    if row.form is _Form.ALIKE:
        return row.sums(_int(4), row.whole(4), row.terms(_int(0), _ONE, 4))
    builder = row.builder
    lanes = cgutils.alloca_once_value(builder, *row.terms(_int(0), _FOUR, 1))
    done = cgutils.alloca_once_value(builder, _int(4))
    with row.if_it_has(16):
        a, b, c, d = row.sums(_int(16), row.whole(16), row.terms(_int(0), _FOUR, 4))
        builder.store(builder.fadd(builder.fadd(a, b), builder.fadd(c, d)), lanes)
        builder.store(row.whole(16), done)
    [four] = row.sums(builder.load(done), row.whole(4), [builder.load(lanes)])
    return [builder.extract_element(four, _LANE(lane)) for lane in range(4)]


# The blocks that each form is added in, as so many ones or fours, the largest first.
_BLOCKS = {
    _Form.CONSECUTIVE: ((_FOUR, 4), (_FOUR, 1), (_ONE, 1)),
    _Form.ALIKE: ((_ONE, 4), (_ONE, 1)),
    _Form.SCATTERED: ((_ONE, 1),),
}


def _add(context: Any, builder: Any, signature: Any, given: Any) -> None:
    row, amount, amounts = _Row(context, builder, signature, given), given[3], _FOUR(None)
    for lane in range(4):
        amounts = builder.insert_element(amounts, amount, _LANE(lane))

    def add_block(slot: Any, kind: Any, count: int) -> None:
        for place, weight, x in row.parts(slot, kind, count):
            x = row.first_x if row.form is _Form.ALIKE else x
            step = builder.fmul(amounts if kind == _FOUR else amount, x)
            builder.store(builder.fadd(weight, step), place, _BYTES)

    for form in row.forms():
        if form is _Form.SINGLE:
            add_block(_int(0), _ONE, 1)
        start = _int(0)
        for kind, count in _BLOCKS.get(form, ()):
            stop = row.whole(count * _width(kind))
            with row.loop(start, stop, count * _width(kind)) as slot:
                add_block(slot, kind, count)
            start = stop


_ROW = types.Array, types.Array, types.Array
type_callable(row_times)(lambda _: lambda weights, ids, x: types.float64)
type_callable(add_row)(lambda _: lambda weights, ids, x, amount: types.void)
lower_builtin(row_times, *_ROW)(_times)
lower_builtin(add_row, *_ROW, types.float64)(_add)
