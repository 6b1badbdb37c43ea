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


# No kernel allocates, so none counts references to arrays; and none is called from C.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True}
kernel = KernelDecorator(before_compiling=_load_intrinsics, **_OPTIONS)


class _Inlined(Kernel):
    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)


def inlined_kernel(function: Function) -> Function:
    """A function so short that it is compiled only as a part of the kernels that call it."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, _Inlined(function, before_compiling=_load_intrinsics, **options))


def prefetch(array: Array, index: Index) -> None:
    """Hint to the processor that this element is needed soon. Any index is harmless."""


def lanes(array: Array, index: Index) -> Array:
    """The `LANES` floats from `index` on, which a kernel can add to others or scale."""
    return array[index : index + LANES]


def same(array: Array, start: Index, stop: Index, other: Array, other_start: Index) -> bool:
    """Whether `array[start:stop]` has the same bits as as many of `other`."""
    return bool(array[start:stop].tobytes() == other[other_start:][: stop - start].tobytes())


def sum_of_lanes(vector: Array) -> float:
    return float((vector[0] + vector[2]) + (vector[1] + vector[3]))


def largest_lane(vector: Array) -> float:
    return float(vector.max())


@inlined_kernel
def dot(
    one: Array, start: Index, stop: Index, other: Array, other_start: Index, coming: Index
) -> float:
    """The sum of the products of `one[start:stop]` and as many of `other`.

    Meanwhile, as much of `one` is fetched from where the `coming` call will start.
    """
    at, shift, total = np.int64(start), np.int64(other_start) - np.int64(start), 0.0
    if at + 2 * LANES <= stop:
        # Two sums of four at once, since each addition would wait for the last.
        a = b = lanes(one, at) * 0.0
        while at + 2 * LANES <= stop:
            prefetch(one, at + np.int64(coming) - np.int64(start))
            a = a + lanes(one, at) * lanes(other, at + shift)
            b = b + lanes(one, at + LANES) * lanes(other, at + shift + LANES)
            at += 2 * LANES
        total = sum_of_lanes(a + b)
    while at < stop:
        total, at = total + one[np.uint64(at)] * other[np.uint64(at + shift)], at + 1
    return total
