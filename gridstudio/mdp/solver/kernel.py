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
# How many floats the processor takes in one instruction.
LANES = 4


class Kernel:
    # What all kernels together may yet spend in the interpreter.
    seconds_left = 0.3

    def __init__(self, function: Callable[..., Any], inlined: bool = False) -> None:
        self.py_func, self._inlined = function, inlined

    def __call__(self, *arguments: Any) -> Any:
        if Kernel.seconds_left <= 0 or any(map(_is_long, arguments)):
            return self._compiled(*arguments)
        began = time.perf_counter()
        with np.errstate(all="ignore"):
            result = self.py_func(*arguments)
        Kernel.seconds_left -= time.perf_counter() - began
        return result

    @cached_property
    def _compiled(self) -> Any:
        from gridstudio.core.jit import compiled
        from gridstudio.mdp.solver import intrinsics  # noqa: F401 - compiles the functions below

        # No kernel allocates, and counting references to arrays would only cost time.
        return compiled(self.py_func, _nrt=False, forceinline=self._inlined)

    @property
    def _numba_type_(self) -> Any:
        """Lets one kernel call another."""
        return self._compiled._numba_type_


def _is_long(argument: object) -> bool:
    return isinstance(argument, np.ndarray) and argument.size > _LONGEST_ARRAY


def kernel(function: Function) -> Function:
    return cast(Function, Kernel(function))


def inlined_kernel(function: Function) -> Function:
    """A kernel so short that calling it from another would cost as much as running it."""
    return cast(Function, Kernel(function, inlined=True))


def prefetch(array: Array, index: int) -> None:
    """Hint to the processor that this element is needed soon. Any index is harmless."""


def lanes(array: Array, index: int) -> Array:
    """The `LANES` floats from `index` on, which a kernel can add to others or scale."""
    return array[index : index + LANES]


def largest_lane(vector: Array) -> float:
    return float(vector.max())
