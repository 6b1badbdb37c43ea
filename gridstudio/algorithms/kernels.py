"""The one loop that drives every algorithm, compiled once for each. Importing loads numba."""

import threading
from collections.abc import Callable, Mapping
from functools import lru_cache
from inspect import getsource
from types import FunctionType
from typing import Any

from numba.extending import register_jitable

from gridstudio.algorithms.declaration import Algorithm
from gridstudio.algorithms.engine import lowering
from gridstudio.algorithms.engine.lowering import MemoryType, RuleCompiler, transfers
from gridstudio.algorithms.engine.memory import RULES, Memory, Number
from gridstudio.algorithms.parts.core import may_go_on
from gridstudio.core.fingerprint import fingerprint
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
    usual, constants = algorithm.usual, {}
    if usual and all(getattr(run, setting) == value for setting, value in usual.items()):
        constants = {**usual, "deterministic": run.deterministic}
    name = _name(algorithm, tuple(constants.items()))
    if name not in _kernels:
        with _compiling:
            _kernels[name] = _kernels.get(name) or _compile(name, algorithm, constants)
    return _kernels[name]


@lru_cache(maxsize=256)
def _name(algorithm: Algorithm, constants: tuple[tuple[str, Number], ...]) -> str:
    """A name that stands for all that the kernel is compiled from."""
    layout = algorithm.layout
    fields = layout.structure._fields_, list(layout.numbers), dict(layout.tables)
    return f"kernel_{fingerprint(algorithm.tick, fields, constants, getsource(lowering))}"


def _compile(name: str, algorithm: Algorithm, constants: Mapping[str, Number]) -> Kernel:
    while RULES:
        register_jitable(**_RULE_OPTIONS, **_OPTIONS)(RULES.pop())
    check_out, check_in = transfers(MemoryType(name, algorithm.layout, constants))
    scope = {**globals(), "tick": algorithm.tick, "check_out": check_out, "check_in": check_in}
    scope["tuned"] = bool(constants)
    advance = FunctionType(_advance.__code__, scope, name)
    advance.__qualname__ = name
    kernel: Kernel = compiled(advance, **_OPTIONS).compile("void(int64)")  # type: ignore[attr-defined]
    return kernel
