"""Compiling the loop that ticks an algorithm."""

import dis
import re
import traceback
from inspect import getsource
from pathlib import Path
from types import FunctionType
from typing import Any, cast

from gridstudio.core.fingerprint import fingerprint, functions_in, instructions_in
from gridstudio.core.jit import compiled
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.compiling import (
    clock,
    guards,
    loops,
    lowering,
    matrix_code,
    pipelines,
    sparse_rows_code,
    tracked_tables,
    whole_tables,
)
from gridstudio.engine.compiling.lowering import StateType
from gridstudio.engine.compiling.requests import Kernel, KernelVariant, Obstacle
from gridstudio.engine.journal import write_entry
from gridstudio.engine.parts.choosing import largest
from gridstudio.engine.parts.core import may_go_on
from gridstudio.engine.rules.rng import METHODS, Rng
from gridstudio.engine.rules.side_effects import draws_globally, sets_outside

_UNSUPPORTED = later("numba does not support all of it.")
_UNSET = later("It reads a variable that may not have been set.")
_RANDOM = later("For random numbers, take the argument rng.")
_OUTSIDE = later("What it keeps outside its tables is neither rewound nor saved.")
# numba would compile these, but without the checks that keep a mistake from crashing.
_UNCHECKED = ("flat", "ctypes", "item", "take", "print")


def compile_kernel(algorithm: Algorithm, variant: KernelVariant) -> Kernel | Obstacle:
    """Return the kernel, from the disk if it is there, or why a user's rule cannot be one."""
    if not algorithm.is_users_rule:
        return _compile(algorithm, variant)
    clock.start_clock()
    users = algorithm.users_functions
    if obstacle := next(filter(None, map(_known_obstacle, users)), None):
        return obstacle
    try:
        return _compile(algorithm, variant)
    except MemoryError:
        raise
    except Exception as error:  # numba's errors have no common base
        return _obstacle_in(error, users or functions_in(cast(FunctionType, algorithm.tick)))


def _compile(algorithm: Algorithm, variant: KernelVariant) -> Kernel:
    # These reach the kernel through numba, where a fingerprint of the tick cannot see them.
    modules = (
        clock,
        guards,
        loops,
        lowering,
        matrix_code,
        pipelines,
        sparse_rows_code,
        tracked_tables,
        whole_tables,
    )
    sources = [getsource(module) for module in modules]
    unseen = write_entry, largest, [getattr(Rng, name) for name in METHODS], sources
    name = f"kernel_{fingerprint(algorithm.code_key, variant, unseen)}"
    advance = loops.loop_over_learners(algorithm, StateType(name, algorithm.state, variant))
    # The name keeps its machine code apart from that of other kernels in this process.
    advance.__name__ = advance.__qualname__ = name
    options = {"_nrt": False, "no_cfunc_wrapper": True, "pipeline_class": pipelines.WholeKernel}
    kernel: Any = compiled(advance, (name, algorithm.tick, may_go_on), **options)
    return cast(Kernel, kernel.compile("void(int64, int64)"))


def _known_obstacle(function: FunctionType) -> Obstacle | None:
    code = function.__code__
    if line := draws_globally(function):
        return Obstacle(code.co_filename, line, _RANDOM)
    if line := sets_outside(function):
        return Obstacle(code.co_filename, line, _OUTSIDE)
    for instruction, line in instructions_in(code):
        if instruction.opcode in dis.hasname and instruction.argval in _UNCHECKED:
            return Obstacle(code.co_filename, line, _UNSUPPORTED)
    return None


def _obstacle_in(error: Exception, functions: list[FunctionType]) -> Obstacle:
    """Find the user's line that numba was at: in its message, or else in its traceback."""
    codes = [function.__code__ for function in functions]
    files = {Path(code.co_filename).name: code.co_filename for code in codes}
    pattern = rf'({"|".join(map(re.escape, files))})(?:", line | \()(\d+)'
    places = [(files[name], int(line)) for name, line in re.findall(pattern, str(error))]
    for frame, _ in traceback.walk_tb(error.__traceback__):
        at = getattr(frame.f_locals.get("constraint"), "loc", None)
        if at and at.filename in files.values():
            places.append((at.filename, at.line))
    heads = [(code.co_filename, code.co_firstlineno) for code in codes]
    file, line = next((place for place in places if place not in heads), heads[0])
    return Obstacle(file, line, _UNSET if guards.UNSET_VARIABLE in str(error) else _UNSUPPORTED)
