"""Asking for an algorithm's kernel, now or in the background. Each is compiled once."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.parts.core import Learner
from gridstudio.engine.state import Scalar

# Takes the address of a learner, and ticks until one of its limits.
Kernel = Callable[[int], None]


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


_requested: dict[tuple[str, KernelVariant], Future[Kernel | Obstacle]] = {}
# Where the code stood when it was asked for. A kernel outlives a new comment; a line number not.
_places: dict[tuple[str, KernelVariant], object] = {}
_lock = threading.Lock()
_background = ThreadPoolExecutor(1, "gridstudio-compiler")


def request_kernel(
    algorithm: Algorithm, learner: Learner, in_background: bool
) -> Future[Kernel | Obstacle]:
    """Return the kernel for the learner's settings. Unless it is cached, that takes seconds."""
    key = algorithm.code_key, _variant(algorithm, learner)
    codes = (function.__code__ for function in algorithm.users_functions)
    places = [(code.co_filename, code.co_firstlineno, code.co_linetable) for code in codes]
    with _lock:
        if earlier := _requested.get(key):
            is_obstacle = earlier.done() and isinstance(earlier.result(), Obstacle)
            if not is_obstacle or _places[key] == places:
                return earlier
        future = _requested[key] = Future()
        _places[key] = places

    def fulfil() -> None:
        if in_background and not threading.main_thread().is_alive():
            return  # Python is waiting to exit
        try:
            from gridstudio.engine.compiling.kernels import compile_kernel

            future.set_result(compile_kernel(algorithm, key[1]))
        except BaseException as error:  # Ctrl+C too: the next request must try again
            del _requested[key]
            future.set_exception(error)

    if in_background:
        _background.submit(fulfil)
    else:
        fulfil()
    return future


def _variant(algorithm: Algorithm, learner: Learner) -> KernelVariant:
    numbers = learner.declared_numbers.items()
    usual = {name: each.usual for name, each in numbers if each.usual is not None}
    constants: dict[str, Scalar] = {}
    if algorithm.tuned and all(getattr(learner, name) == value for name, value in usual.items()):
        constants = {**usual, "deterministic": learner.deterministic}
    flexible = (name for name, each in numbers if each.whole_as_int)
    whole = tuple(name for name in flexible if getattr(learner, name).is_integer())
    return KernelVariant(tuple(constants.items()), whole)
