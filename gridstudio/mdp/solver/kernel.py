"""How the solver marks its inner loops, and the processor's instructions that they can use."""

from gridstudio.core.arrays import Array
from gridstudio.core.kernel import KernelDecorator

# How many floats the processor takes in one instruction.
LANES = 4


def _load_intrinsics() -> None:
    from gridstudio.mdp.solver import intrinsics  # noqa: F401 - compiles the functions below


# No kernel allocates, and counting references to arrays would only cost time.
kernel = KernelDecorator(before_compiling=_load_intrinsics, _nrt=False)
# For one so short that calling it from another would cost as much as running it.
inlined_kernel = kernel(forceinline=True)


def prefetch(array: Array, index: int) -> None:
    """Hint to the processor that this element is needed soon. Any index is harmless."""


def lanes(array: Array, index: int) -> Array:
    """The `LANES` floats from `index` on, which a kernel can add to others or scale."""
    return array[index : index + LANES]


def largest_lane(vector: Array) -> float:
    return float(vector.max())
