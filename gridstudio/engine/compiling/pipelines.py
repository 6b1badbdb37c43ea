"""How the functions of a kernel are compiled: ours to be inlined, and users' with guards too."""

import functools
import math
from types import FunctionType
from typing import Any

from numba.core import ir
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions
from numba.core.typed_passes import NopythonTypeInference
from numba.core.untyped_passes import InlineInlinables, ReconstructSSA
from numba.extending import overload, overload_method, register_jitable

from gridstudio.core.fingerprint import is_users
from gridstudio.core.rebinding import Rebinder
from gridstudio.engine.approximation.matrices import OPERATIONS
from gridstudio.engine.approximation.sparse_rows import ROW_OPERATIONS
from gridstudio.engine.compiling import guards
from gridstudio.engine.compiling.lowering import StateType, types
from gridstudio.engine.journal import to_read, to_update
from gridstudio.engine.parts.choosing import largest
from gridstudio.engine.rules.rng import METHODS, Rng, count_of, item_of
from gridstudio.engine.state import rarely


def _keep_only_for_linking(library: Any) -> None:
    """Make no machine code for functions that are only ever inlined. It took half of the time."""
    library._finalized = True
    library._get_module_for_linking()  # which keeps a copy, with their bodies
    for function in library._final_module.functions:
        if not function.is_declaration:
            function.linkage = "available_externally"
    type(library)._finalize_specific(library)


def _optimise_once(library: Any) -> None:
    passes, builder = library.codegen._module_pass_manager()
    passes.run(library._final_module, builder)


class WholeKernel(Compiler):  # type: ignore[misc]
    """Skips the first of numba's two rounds of optimising, which is slow and gains nothing."""

    def define_pipelines(self) -> Any:
        library = self.state.library = self.state.targetctx.codegen().create_library("kernel")
        library.enable_object_caching()
        library._optimize_final_module = functools.partial(_optimise_once, library)
        return super().define_pipelines()


class _Inlined(Compiler):  # type: ignore[misc]
    """Leaves a function unoptimised until it is inlined into its kernel.

    On its own, a loop over the actions is tuned for any length, and LLVM never revisits that
    once it learns that there are four.
    """

    def define_pipelines(self) -> Any:
        library = self.state.targetctx.codegen().create_library("inlined")
        library._optimize_final_module = lambda: None
        library._optimize_functions = lambda module: None
        library._finalize_specific = functools.partial(_keep_only_for_linking, library)
        self.state.library = library
        return [self.passes()]

    def passes(self) -> Any:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.passes = [
            (_InferTypes if each is NopythonTypeInference else each, about)
            for each, about in passes.passes
        ]
        passes.add_pass_after(_FoldSettings, InlineInlinables)
        passes.finalize()
        return passes


@register_pass(mutates_CFG=True, analysis_only=False)
class _FoldSettings(FunctionPass):  # type: ignore[misc]
    """Writes in a kernel's constant settings, so that numba skips the branches they rule out."""

    _name = "fold_settings"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        kinds = dict(zip(code.arg_names, state.args, strict=False))
        for block in code.blocks.values():
            for statement in block.find_insts(ir.Assign):
                read = statement.value
                kind = kinds.get(read.value.name) if getattr(read, "op", "") == "getattr" else None
                if isinstance(kind, StateType) and read.attr in kind.constants:
                    value = kind.constants[read.attr]
                    statement.value = ir.Const(value, read.loc, use_literal_type=False)
        code._definitions = build_definitions(code.blocks)
        return True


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
        passes.add_pass_after(guards.LimitLoops, InlineInlinables)
        passes.add_pass_after(guards.RealPowers, InlineInlinables)
        passes.add_pass_after(guards.CallInPlace, InlineInlinables)
        passes.add_pass_after(guards.RefuseUnsetVariables, ReconstructSSA)
        passes.add_pass_after(guards.RefuseFractionalRanges, _InferTypes)
        passes.finalize()
        return passes


_OURS = {
    "forceinline": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "pipeline_class": _Inlined,
    "_nrt": False,  # they allocate nothing, so reference counting would only slow them down
}
ALLOCATING = {**_OURS, "_nrt": True, "boundscheck": True}
_USERS = {**ALLOCATING, "pipeline_class": _Guarded}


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
        if is_users(copy.__code__):
            copy.__module__ = __name__  # or numba would import the user's, which may be loading
        register_jitable(**(_USERS if is_users(copy.__code__) else _OURS))(copy)


jitable = _Registrar(
    kept=(count_of, item_of, rarely, to_read, to_update, *OPERATIONS, *ROW_OPERATIONS)
).copy
"""Returns a copy of a function that kernels can call. So are all the functions that it calls."""
_LARGEST = jitable(largest)


def _offer_method(name: str) -> None:
    method = jitable(getattr(Rng, name))

    @overload_method(types.BaseNamedTuple, name, jit_options=_OURS)
    @functools.wraps(method)
    def choose(rng, *given, **named):  # type: ignore[no-untyped-def]
        return method if rng.instance_class is Rng else None


@overload(count_of, jit_options=_OURS)
def _choose_count(options):  # type: ignore[no-untyped-def]
    is_count = isinstance(options, types.Integer)
    return (lambda options: options) if is_count else (lambda options: len(options))


@overload(item_of, jit_options=_OURS)
def _choose_item(options, at):  # type: ignore[no-untyped-def]
    is_count = isinstance(options, types.Integer)
    return (lambda options, at: at) if is_count else (lambda options, at: options[at])


for _name in METHODS:
    _offer_method(_name)
