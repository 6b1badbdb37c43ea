"""Compiling the kernels that most people need, before anyone asks for them.

The window has a process of the lowest priority do so. It ends with the window, and the next
launch has it go on. Once all are in the cache, no process is started.
"""

import os
import subprocess
from collections.abc import Callable
from contextlib import suppress

from gridstudio.core import compiler_process, kernel_cache
from gridstudio.core.child_process import can_run_modules, module_command
from gridstudio.core.compiler import compiles_first
from gridstudio.core.kernel import Kernel
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.runs.views import route_of
from gridstudio.world.generators.catalogue import generate

# The first are wanted soonest.
_ALGORITHMS = (
    *("q-learning", "sarsa"),
    *("value-iteration", "policy-iteration", "policy-evaluation", "td0", "mc-prediction"),
    *("expected-sarsa", "double-q", "mc-control", "dyna-q", "n-step-sarsa", "sarsa-lambda"),
)
# Large enough for the solver to take the paths that it takes on a large world.
_SIDE = 80


def start_precompiling() -> subprocess.Popen[bytes] | None:
    """Start the process, if there is work for it. The caller ends it."""
    if compiles_first() or compiler_process.is_cached(_done_note()):
        return None
    if can_run_modules() and kernel_cache.is_writable():
        settings = {"GRIDSTUDIO_CACHE": str(kernel_cache.cache_folder().absolute())}
        with suppress(OSError):
            command = module_command(__name__)
            return compiler_process.launch(command, settings, compiler_process.LOWEST)
    return None


def precompile(go_on: Callable[[], object]) -> None:
    """Fill the cache, by doing a little of each kind of work. Only for a process of its own.

    `go_on` is called before each piece, and stops the work by raising.
    """
    os.environ["GRIDSTUDIO_COMPILE_FIRST"], Kernel.interpreted = "1", False
    certain, slippery = _world("obstacles"), _world("obstacles", slip=0.2)
    for algorithm in _ALGORITHMS[:2]:
        go_on()
        _learn(algorithm, certain, slippery)
    for compiled in (certain, slippery, _world("obstacles", slip=0.2, gamma=0.95), _world("lake")):
        for policy in ("optimal", "random"):
            go_on()
            _ = compiled.policy_values(policy).best
    for algorithm in _ALGORITHMS[2:]:
        go_on()
        _learn(algorithm, certain, slippery)
    compiler_process.mark_cached(_done_note())


def _world(kind: str, **rules: float) -> CompiledWorld:
    world = generate(kind, _SIDE, _SIDE)
    world.rules = world.rules.changed(**rules)
    return CompiledWorld.of(world)


def _learn(algorithm: str, *worlds: CompiledWorld) -> None:
    for compiled in worlds:
        run = Run(compiled, algorithm)
        run.advance(ticks=1)
        route_of(run)


def _done_note() -> str:
    return compiler_process.name_for("the common kernels")


if __name__ == "__main__":
    # If the window has crashed, writing to it fails.
    with suppress(OSError):
        precompile(lambda: os.write(1, b"."))
    os._exit(0)  # taking numba apart would only keep a core busy
