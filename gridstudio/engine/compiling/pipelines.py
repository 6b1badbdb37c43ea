"""How the functions of a kernel are compiled: ours to be inlined, and users' with guards too."""

import math
import operator
from types import FunctionType
from typing import Any

from numba.core import errors, ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import NopythonTypeInference
from numba.core.untyped_passes import InlineInlinables, ReconstructSSA
from numba.extending import overload, overload_method, register_jitable

from gridstudio.core.fingerprint import is_users
from gridstudio.core.rebinding import Rebinder
from gridstudio.engine.compiling.clock import BEATS_A_SECOND, beats
from gridstudio.engine.compiling.lowering import types
from gridstudio.engine.journal import to_read, to_update
from gridstudio.engine.parts.choosing import largest
from gridstudio.engine.rules.mistakes import MOST_ROUNDS, MOST_SECONDS
from gridstudio.engine.rules.rng import METHODS, Rng
from gridstudio.engine.state import rarely

UNSET_VARIABLE = "a variable may be read before it is set"


class _Inlined(Compiler):  # type: ignore[misc]
    """Leaves a function unoptimised until it is inlined into its kernel.

    On its own, a loop over the actions is tuned for any length, and LLVM never revisits that
    once it learns that there are four.
    """

    def define_pipelines(self) -> Any:
        library = self.state.targetctx.codegen().create_library("inlined")
        library._optimize_final_module = lambda: None
        library._optimize_functions = lambda module: None
        self.state.library = library
        return [self.passes()]

    def passes(self) -> Any:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.passes = [
            (_InferTypes if each is NopythonTypeInference else each, about)
            for each, about in passes.passes
        ]
        return passes


@register_pass(mutates_CFG=True, analysis_only=False)
class _InferTypes(NopythonTypeInference):  # type: ignore[misc]
    """Lets a function return a table. numba fears for the memory, but the learner owns that."""

    _name = "infer_types_of_inlined"

    def run_pass(self, state: Any) -> Any:
        context, state.targetctx = state.targetctx, state.targetctx.subtarget(enable_nrt=True)
        try:
            return super().run_pass(state)
        finally:
            state.targetctx = context


class _Guarded(_Inlined):
    def passes(self) -> Any:
        passes = super().passes()
        passes.add_pass_after(_LimitLoops, InlineInlinables)
        passes.add_pass_after(_RealPowers, InlineInlinables)
        passes.add_pass_after(_RefuseUnsetVariables, ReconstructSSA)
        passes.finalize()
        return passes


def _count_round(rounds: int, began: int) -> int:
    if rarely(rounds >= MOST_ROUNDS) or rarely(beats() - began > MOST_SECONDS * BEATS_A_SECOND):
        raise TimeoutError
    return rounds + 1


@register_pass(mutates_CFG=False, analysis_only=False)
class _LimitLoops(FunctionPass):  # type: ignore[misc]
    """Limits the rounds and the time of a call's loops, since nothing can interrupt a kernel."""

    _name = "limit_loops"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks
        graph, entry = compute_cfg_from_blocks(blocks), blocks[min(blocks)]
        loop_ends = {source for source, _ in graph._find_back_edges()}
        if not loop_ends:
            return False
        loc = entry.loc

        def define(name: str, value: Any) -> Any:
            variable = entry.scope.redefine(f"${name}", loc)
            entry.insert_before_terminator(ir.Assign(value, variable, loc))
            return variable

        rounds = define("rounds", ir.Const(0, loc))
        clock = define("beats", ir.Global("beats", beats, loc))
        began = define("began", ir.Expr.call(clock, [], (), loc))
        count = define("count_round", ir.Global("count_round", _COUNT_ROUND, loc))
        for label in loop_ends:
            call = ir.Expr.call(count, [rounds, began], (), blocks[label].loc)
            blocks[label].insert_before_terminator(ir.Assign(call, rounds, blocks[label].loc))
        return True


@register_pass(mutates_CFG=False, analysis_only=False)
class _RealPowers(FunctionPass):  # type: ignore[misc]
    """Makes exponents floats, unless they are written as counts. For numba, 2 ** -k is 0."""

    _name = "real_powers"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for statement in list(block.find_insts(ir.Assign)):
                power, loc = statement.value, statement.loc
                is_binary = getattr(power, "op", "") in ("binop", "inplace_binop")
                if not is_binary or power.fn not in (operator.pow, operator.ipow):
                    continue
                if type(power.static_rhs) is int and power.static_rhs >= 0:
                    continue
                one, real = (block.scope.redefine(name, loc) for name in ("$one", "$real"))
                product = ir.Expr.binop(operator.mul, power.rhs, one, loc)
                at = next(at for at, each in enumerate(block.body) if each is statement)
                block.body[at:at] = (
                    ir.Assign(ir.Const(1.0, loc), one, loc),
                    ir.Assign(product, real, loc),
                )
                power.rhs, power.static_rhs = real, ir.UNDEFINED
        return True


@register_pass(mutates_CFG=False, analysis_only=True)
class _RefuseUnsetVariables(FunctionPass):  # type: ignore[misc]
    """numba would read 0 where Python raises an error."""

    _name = "refuse_unset_variables"

    def __init__(self) -> None:
        super().__init__()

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


_OURS = {
    "forceinline": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "pipeline_class": _Inlined,
    "_nrt": False,  # they allocate nothing, so reference counting would only slow them down
}
_USERS = {**_OURS, "pipeline_class": _Guarded, "_nrt": True, "boundscheck": True}


def _max_of(*given: Any) -> Any:
    """Stands in for `max`. numba's own is slower on a row, since it looks out for NaN."""


@overload(_max_of, jit_options=_OURS)
def _choose_max(*given):  # type: ignore[no-untyped-def]
    row = given[0]
    if len(given) > 1 or not isinstance(row, types.Array) or row.dtype != types.float64:
        return lambda *given: max(*given)
    return lambda *given: _LARGEST(given[0]) if len(given[0]) else max(given[0])


class _Registrar(Rebinder):
    """Lets kernels call its copies."""

    def substitute(self, thing: Any, user: FunctionType) -> Any:
        if thing is max and not user.__module__.startswith("gridstudio.engine."):
            return _max_of
        if thing is pow and is_users(user.__code__):
            return math.pow
        return thing

    def finish(self, copy: FunctionType) -> None:
        register_jitable(**(_USERS if is_users(copy.__code__) else _OURS))(copy)


jitable = _Registrar(kept=(beats, rarely, to_read, to_update)).copy
"""Returns a copy of a function that kernels can call. So are all the functions that it calls."""
_COUNT_ROUND, _LARGEST = jitable(_count_round), jitable(largest)


def _offer_method(name: str) -> None:
    method = jitable(getattr(Rng, name))

    @overload_method(types.BaseNamedTuple, name, jit_options=_OURS)
    def choose(rng, *given):  # type: ignore[no-untyped-def]
        return (lambda rng, *given: method(rng, *given)) if rng.instance_class is Rng else None


for _name in METHODS:
    _offer_method(_name)
