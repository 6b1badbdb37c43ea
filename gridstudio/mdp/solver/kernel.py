"""How the solver marks its inner loops, and the processor's instructions that they can use."""

from typing import Any, cast

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.kernel import Function, Kernel, KernelDecorator

# How many floats the processor takes in one instruction.
LANES = 4
# Within a kernel, a narrow or unsigned integer saves checking for a negative index.
Index = int | np.integer[Any]


def _load_intrinsics() -> None:
    from gridstudio.mdp.solver import intrinsics  # noqa: F401 - compiles the functions below


# No kernel allocates, and counting references to arrays would only cost time.
kernel = KernelDecorator(before_compiling=_load_intrinsics, _nrt=False)


class _Inlined(Kernel):
    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)


def inlined_kernel(function: Function) -> Function:
    """A function so short that it is compiled only as a part of the kernels that call it."""
    options: dict[str, Any] = {"_nrt": False, "forceinline": True}
    return cast(Function, _Inlined(function, before_compiling=_load_intrinsics, **options))


def prefetch(array: Array, index: Index) -> None:
    """Hint to the processor that this element is needed soon. Any index is harmless."""


def lanes(array: Array, index: Index) -> Array:
    """The `LANES` floats from `index` on, which a kernel can add to others or scale."""
    return array[index : index + LANES]


def sum_of_lanes(vector: Array) -> float:
    return float((vector[0] + vector[2]) + (vector[1] + vector[3]))


def largest_lane(vector: Array) -> float:
    return float(vector.max())
