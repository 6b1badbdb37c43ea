"""Asking for an algorithm's kernel. Each is compiled once."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridstudio.core.compiler import Compilation
from gridstudio.core.fingerprint import fingerprint
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.parts.core import Learner
from gridstudio.engine.state import Scalar

# Takes the address of a row of learners and their count, and ticks each until one of its limits.
# It returns at the first `stop`. Of several learners, the last ticks cannot be shown or explained.
Kernel = Callable[[int, int], None]


class Obstacle(NamedTuple):
    """The line of a user's rule that cannot be compiled. `reason` is English, for `tr`."""

    file: str
    line: int
    reason: str

    @property
    def note(self) -> str:
        return tr(
            "Line {line} of {file} cannot be compiled, so the rule runs as plain Python, which is "
            "far slower. {reason}",
            line=self.line,
            file=Path(self.file).name,
            reason=tr(self.reason),
        )


class KernelVariant(NamedTuple):
    """What a kernel takes for granted."""

    constants: tuple[tuple[str, Scalar], ...]  # settings that are compiled in
    whole: tuple[str, ...]  # floats that code sees as ints


KernelCompilation = Compilation[Kernel | Obstacle]

_compilations: dict[tuple[str, KernelVariant, object], KernelCompilation] = {}


def compilation_of(algorithm: Algorithm, learner: Learner) -> KernelCompilation:
    """Return the compilation of the kernel for the learner's settings. It may not have started."""
    variant = _variant(algorithm, learner)
    # An obstacle names a line, so a new comment matters, though the kernel on disk outlives it.
    codes = (function.__code__ for function in algorithm.users_functions)
    places = tuple((code.co_filename, code.co_firstlineno, code.co_linetable) for code in codes)
    key = algorithm.code_key, variant, places
    if key not in _compilations:
        find = algorithm.find
        is_found = find is not None and find().code_key == algorithm.code_key
        compilation = Compilation(
            partial(fingerprint, algorithm.code_key, variant),
            partial(_build, lambda: algorithm, variant),
            partial(_build, find, variant) if find and is_found else None,
        )
        _compilations.setdefault(key, compilation)
    return _compilations[key]


def _build(find: Callable[[], Algorithm], variant: KernelVariant) -> Kernel | Obstacle:
    from gridstudio.engine.compiling.kernels import compile_kernel

    return compile_kernel(find(), variant)


def _variant(algorithm: Algorithm, learner: Learner) -> KernelVariant:
    numbers = learner.declared_numbers.items()
    usual = {name: each.usual for name, each in numbers if each.usual is not None}
    constants: dict[str, Scalar] = {}
    if algorithm.tuned and all(getattr(learner, name) == value for name, value in usual.items()):
        constants = {**usual, "deterministic": learner.deterministic}
    flexible = (name for name, each in numbers if each.whole_as_int)
    whole = tuple(name for name in flexible if getattr(learner, name).is_integer())
    return KernelVariant(tuple(constants.items()), whole)
