"""How far values may be off, given how little a sweep changed them."""

import numpy as np

from gridstudio.mdp.solver.kernel import inlined_kernel

TOLERANCE = 1e-6
# Up to so many states are solved to the last digits, which costs nothing that one can feel.
SMALL = 5000
# A chain of up to so many is eliminated, as a rule. Stored runs show those values' last bits.
SMALL_CHAIN = 2000
_ROUNDING = 2.0**-52


def aim_for(states: int) -> float:
    return TOLERANCE / 2 if states > SMALL else 1e-12


@inlined_kernel
def noise_of(size: float) -> float:
    """The rounding error of one backup, among values and rewards of this size."""
    return 2 * _ROUNDING * size


@inlined_kernel
def horizon_of(gamma: float, top_step: float, top_exit: float, lowest: float) -> float:
    """A bound on the discounted number of steps that a nearly optimal policy takes in a set.

    A step within the set pays at most `top_step`, and one out of it is worth at most `top_exit`.
    `lowest` is the least of its values.
    """
    horizon = 1 / (1 - gamma) if gamma < 1 else np.inf
    if top_step < 0:
        # Every step costs, so a policy that is worth this much cannot take many.
        top = max(top_exit, 0.0) if gamma < 1 else top_exit
        horizon = min(horizon, 1 + max(top - lowest + 2 * TOLERANCE, 0.0) / -top_step)
    return horizon
