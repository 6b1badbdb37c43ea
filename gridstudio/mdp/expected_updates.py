"""Linear TD's updates with the sampling taken out: each is the mean over all states and moves."""

import math
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats


class ExpectedUpdates(NamedTuple):
    """The means, by the behaviour's shares of the states, in Sutton & Barto's 9.4 and 11.7."""

    a: Floats  # of ρ x (x − γ x′)ᵀ
    b: Floats  # of ρ R x
    c: Floats  # of x xᵀ

    def td(self, weights: Floats) -> Floats:
        """Return the mean of ρ δ x, along which TD(0) moves the weights."""
        return self.b - self.a @ weights

    def tdc(self, weights: Floats, corrections: Floats) -> tuple[Floats, Floats]:
        """Return the directions in which TDC moves the weights, and those of its expected error."""
        td = self.td(weights)
        return td - (self.c - self.a).T @ corrections, td - self.c @ corrections

    def projected_error(self, weights: Floats) -> float:
        """Return the root of the mean square projected Bellman error, which TDC descends."""
        td = self.td(weights)
        square = float(td @ np.linalg.lstsq(self.c, td, rcond=1e-12)[0])
        return math.sqrt(max(square, 0))
