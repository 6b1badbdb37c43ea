"""The area of a shape, estimated from the share of random grains that land on it."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Mask

MOST_GRAINS = 100_000
_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """An area and its 95% interval, in cells."""

    area: float
    low: float
    high: float


class Rice:
    """Where every grain will fall. The seed fixes that, however many are thrown at a time."""

    def __init__(self, shape: Mask, seed: int, most: int = MOST_GRAINS) -> None:
        self.shape = shape
        self.true_area = int(np.count_nonzero(shape))
        # Row and column, with the fraction of the way across the cell; then the grain's angle.
        drawn = np.random.default_rng(seed).random((most, 3))
        self.places: Floats = drawn[:, :2] * shape.shape
        self.angles: Floats = drawn[:, 2] * math.pi
        self.on_shape: Mask = shape[tuple(self.places.astype(int).T)]
        self._hits = np.concatenate([[0], self.on_shape.cumsum()])

    def hits(self, grains: int) -> int:
        return int(self._hits[grains])

    def estimate(self, grains: int) -> Estimate:
        """Return the area from the first grains. Wilson's interval holds even if few hit."""
        share, padding = self.hits(grains) / grains, _Z**2 / grains
        middle = (share + padding / 2) / (1 + padding)
        reach = math.sqrt(padding * share * (1 - share) + padding**2 / 4) / (1 + padding)
        low, high = (0 if share == 0 else middle - reach), (1 if share == 1 else middle + reach)
        return Estimate(share * self.shape.size, low * self.shape.size, high * self.shape.size)
