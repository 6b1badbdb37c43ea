"""The one loop that drives every algorithm, compiled once for each. Importing loads numba."""

import threading
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

from numba.extending import register_jitable

from gridstudio.algorithms.declaration import Algorithm
from gridstudio.algorithms.engine.lowering import MemoryType, RuleCompiler, transfers
from gridstudio.algorithms.engine.memory import RULES, Memory, Number
from gridstudio.algorithms.parts.core import may_go_on
from gridstudio.core.jit import compiled

Kernel = Callable[[int], None]

# Rules allocate nothing, so reference counting would only slow them down.
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True}
_RULE_OPTIONS = {"forceinline": True, "error_model": "numpy", "pipeline_class": RuleCompiler}
_kernels: dict[str, Kernel] = {}
_compiling = threading.Lock()

# Each algorithm's copy of `_advance` has its own four of these.
tuned = False
tick: Any = None
check_out: Any = None
check_in: Any = None


def _advance(address: int) -> None:
    run = check_out(address)
    # In its own copy of the loop, the compiler drops every test for a breakpoint.
    if tuned and not run.watching:
        while may_go_on(run):
            run.ticks += 1
            tick(run)
    else:
        while may_go_on(run):
            run.ticks += 1
            tick(run)
    check_in(run, address)


def kernel_for(algorithm: Algorithm, run: Memory) -> Kernel:
    """Takes the address of `run.block`. Compiles for seconds, unless it is cached on disk."""
    name, constants = algorithm.name.replace("-", "_"), {}
    usual = algorithm.usual
    if usual and all(getattr(run, setting) == value for setting, value in usual.items()):
        name += "_certain" if run.deterministic else "_slippery"
        constants = {**usual, "deterministic": run.deterministic}
    if name not in _kernels:
        with _compiling:
            _kernels[name] = _kernels.get(name) or _compile(name, algorithm, constants)
    return _kernels[name]


def _compile(name: str, algorithm: Algorithm, constants: Mapping[str, Number]) -> Kernel:
    while RULES:
        register_jitable(**_RULE_OPTIONS, **_OPTIONS)(RULES.pop())
    # A closure would miss the disk cache; a copy with its own name and globals does not.
    check_out, check_in = transfers(MemoryType(name, algorithm.layout, constants))
    scope = {**globals(), "tick": algorithm.tick, "check_out": check_out, "check_in": check_in}
    scope["tuned"] = bool(constants)
    advance = FunctionType(_advance.__code__, scope, name)
    advance.__qualname__ = name
    kernel: Kernel = compiled(advance, **_OPTIONS).compile("void(int64)")  # type: ignore[attr-defined]
    return kernel
