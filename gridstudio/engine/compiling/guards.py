"""Compiler passes that keep a user's function from hanging, or from differing from Python."""

import functools
import operator
from typing import Any

from numba.core import errors, ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.extending import register_jitable

from gridstudio.engine.compiling.clock import BEATS_A_SECOND, beats
from gridstudio.engine.compiling.lowering import types
from gridstudio.engine.rules.mistakes import MOST_ROUNDS, MOST_SECONDS
from gridstudio.engine.state import rarely

UNSET_VARIABLE = "a variable may be read before it is set"
# What users' code calls for +=, -=, *= and /=. `whole_tables` fills it in.
IN_PLACE: dict[Any, Any] = {}


class _Pass(FunctionPass):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()

    def __init_subclass__(cls) -> None:
        cls._name = cls.__name__
        register_pass(mutates_CFG=False, analysis_only=False)(cls)


def _operations(state: Any) -> list[tuple[Any, Any]]:
    """Return each statement that applies a binary operator, with its block."""
    return [
        (block, statement)
        for block in state.func_ir.blocks.values()
        for statement in block.find_insts(ir.Assign)
        if getattr(statement.value, "op", "") in ("binop", "inplace_binop")
    ]


def _define_before(block: Any, statement: Any, value: Any) -> Any:
    """Return a new variable, which is given this value just before the statement."""
    variable = block.scope.redefine("$added", statement.loc)
    at = next(at for at, each in enumerate(block.body) if each is statement)
    block.body.insert(at, ir.Assign(value, variable, statement.loc))
    return variable


@register_jitable(forceinline=True, _nrt=False)  # type: ignore[untyped-decorator]
def _count_round(rounds: int, began: int) -> int:
    if rarely(rounds >= MOST_ROUNDS) or rarely(beats() - began > MOST_SECONDS * BEATS_A_SECOND):
        raise TimeoutError
    return rounds + 1


class LimitLoops(_Pass):
    """Limits the rounds and the time of a call's loops, since nothing can interrupt a kernel."""

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks
        graph, entry = compute_cfg_from_blocks(blocks), blocks[min(blocks)]
        loop_ends = {source for source, _ in graph._find_back_edges()}
        if not loop_ends:
            return False
        define, loc = functools.partial(_define_before, entry, entry.terminator), entry.loc
        rounds = define(ir.Const(0, loc))
        clock = define(ir.Global("beats", beats, loc))
        began = define(ir.Expr.call(clock, [], (), loc))
        count = define(ir.Global("count_round", _count_round, loc))
        for label in loop_ends:
            call = ir.Expr.call(count, [rounds, began], (), blocks[label].loc)
            blocks[label].insert_before_terminator(ir.Assign(call, rounds, blocks[label].loc))
        return True


class RealPowers(_Pass):
    """Makes exponents floats, unless they are written as counts. For numba, 2 ** -k is 0."""

    def run_pass(self, state: Any) -> bool:
        for block, statement in _operations(state):
            power, loc = statement.value, statement.loc
            is_count = type(power.static_rhs) is int and power.static_rhs >= 0
            if power.fn in (operator.pow, operator.ipow) and not is_count:
                one = _define_before(block, statement, ir.Const(1.0, loc))
                real = ir.Expr.binop(operator.mul, power.rhs, one, loc)
                power.rhs, power.static_rhs = _define_before(block, statement, real), ir.UNDEFINED
        return True


class CallInPlace(_Pass):
    """Turns += and the like into calls: numba's own fail on a table, which is read-only."""

    def run_pass(self, state: Any) -> bool:
        for block, statement in _operations(state):
            operation, loc = statement.value, statement.loc
            if stand_in := IN_PLACE.get(operation.fn):
                function = _define_before(block, statement, ir.Global("in_place", stand_in, loc))
                statement.value = ir.Expr.call(function, [operation.lhs, operation.rhs], (), loc)
        return True


class RefuseUnsetVariables(_Pass):
    """numba would read 0 where Python raises an error."""

    def run_pass(self, state: Any) -> bool:
        statements = [each for block in state.func_ir.blocks.values() for each in block.body]
        phis = {
            each.target.name: each.value.incoming_values
            for each in statements
            if isinstance(each, ir.Assign) and getattr(each.value, "op", "") == "phi"
        }
        unset: set[str] = set()
        for _ in phis:
            for name, incoming in phis.items():
                if any(each is ir.UNDEFINED or each.name in unset for each in incoming):
                    unset.add(name)
        for each in statements:
            is_phi = isinstance(each, ir.Assign) and each.target.name in phis
            if not is_phi and any(variable.name in unset for variable in each.list_vars()):
                raise errors.TypingError(UNSET_VARIABLE, loc=each.loc)
        return False


class RefuseFractionalRanges(_Pass):
    """numba would round 2.5 down where Python raises an error."""

    def run_pass(self, state: Any) -> bool:
        for call, signature in state.calltypes.items():
            is_range = signature and isinstance(signature.return_type, types.RangeType)
            given = (state.typemap[each.name] for each in call.list_vars()) if is_range else ()
            if any(isinstance(each, types.Float) for each in given):
                raise errors.TypingError("range needs whole numbers", loc=call.loc)
        return False
