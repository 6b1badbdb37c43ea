"""What is kept of one run. Its size is fixed, however long the run."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.engine.parts.core import CURVE_BINS

# Of all runs together. Past it each run's curve has fewer, wider points.
_MOST_POINTS = 2**24
_STEP_POINTS = 200
_ERROR_POINTS = 100


class Detail(IntEnum):
    """How closely a run was followed. Each level costs more, and holds those before it."""

    UNPLAYED = 0
    TOTALS = 1
    CURVES = 2  # free in a run by episodes, which bins its own curve
    ERRORS = 3


@dataclass(frozen=True)
class Sampling:
    """Where a run's curves have their points."""

    by_steps: bool
    length: int
    all_runs: int
    assessed: int = 0  # how many numbers the plan's assessor gives

    @cached_property
    def bin_width(self) -> int:
        """The episodes in one bin of the run's own curve, once the run is over."""
        return _power_of_two(self.length, CURVE_BINS)

    @cached_property
    def width(self) -> int:
        """The episodes or steps from one point to the next."""
        most = _MOST_POINTS // self.all_runs
        if self.by_steps:
            return -(-self.length // min(most, _STEP_POINTS))
        return _power_of_two(self.length, min(most, CURVE_BINS))

    @cached_property
    def ends(self) -> Ints:
        """The count at the end of each point."""
        return np.append(np.arange(self.width, self.length, self.width), self.length)

    @cached_property
    def spans(self) -> Ints:
        return np.diff(self.ends, prepend=0)

    @cached_property
    def error_ends(self) -> Ints:
        """The counts at which the error is measured: 0, some of `ends`, and the last."""
        stride = self.width * -(-len(self.ends) // _ERROR_POINTS)
        return np.append(np.arange(0, self.length, stride), self.length)

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(
            [
                *((name, "<i8") for name in ("detail", "overflowed", "steps", "episodes", "cut")),
                ("returns", "<f8"),  # of the episodes that are over
                ("reward", "<f8"),  # with that of the last, unfinished episode
                # By episodes, each point's sums of return and of steps.
                # By steps, the reward and the episodes so far.
                ("curve", "<f8", (len(self.ends), 2)),
                ("errors", "<f8", (len(self.error_ends),)),
                *([("assessment", "<f8", (self.assessed,))] if self.assessed else []),
            ]
        )


def _power_of_two(length: int, most: int) -> int:
    """Return the smallest power of two that cuts `length` into at most so many parts."""
    return 1 << ((length - 1) // most).bit_length()
