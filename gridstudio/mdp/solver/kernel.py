"""Inner loops that run as plain Python until compiling them is worth the wait.

Loading numba takes a second and compiling takes several, in which time the interpreter could
solve a textbook's world hundreds of times. Either way the numbers are the same, bit for bit.
"""

import time
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from gridstudio.core.arrays import Array

Function = TypeVar("Function", bound=Callable[..., Any])

_LONGEST_ARRAY = 4000


class Kernel:
    # What all kernels together may yet spend in the interpreter.
    seconds_left = 0.3

    def __init__(self, function: Callable[..., Any]) -> None:
        self.py_func = function

    def __call__(self, *arguments: Any) -> Any:
        if Kernel.seconds_left <= 0 or max(map(np.size, arguments)) > _LONGEST_ARRAY:
            return self._compiled(*arguments)
        began = time.perf_counter()
        with np.errstate(all="ignore"):
            result = self.py_func(*arguments)
        Kernel.seconds_left -= time.perf_counter() - began
        return result

    @cached_property
    def _compiled(self) -> Any:
        from gridstudio.core.jit import compiled
        from gridstudio.mdp.solver import prefetching  # noqa: F401 - teaches numba `prefetch`

        return compiled(self.py_func)

    @property
    def _numba_type_(self) -> Any:
        """Lets one kernel call another."""
        return self._compiled._numba_type_


def kernel(function: Function) -> Function:
    return cast(Function, Kernel(function))


def prefetch(array: Array, index: int) -> None:
    """Hint to the processor that this element is needed soon. Any index is harmless."""
