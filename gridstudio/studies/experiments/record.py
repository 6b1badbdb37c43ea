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
USUAL_PROBES = 100
_RACE_FIELDS = [
    *((name, "<i8") for name in ("ticks", "indifferent")),
    # NaN if the policy never became optimal, or the planner never converged.
    *((name, "<f8") for name in ("solved_ticks", "solved_updates", "backups")),
]


class Detail(IntEnum):
    """How closely a run was followed. Each level costs more, and holds those before it."""

    UNPLAYED = 0
    TOTALS = 1
    CURVES = 2  # free in a run by episodes, which bins its own curve
    ERRORS = 3  # and all else for which a run must pause


@dataclass(frozen=True)
class Sampling:
    """Where a run's curves have their points."""

    by_steps: bool
    length: int
    all_runs: int
    assessed: int = 0  # how many numbers the plan's assessor gives
    extra: int = 0  # how many extra measures are taken along with the error
    probes: int = USUAL_PROBES  # the most times that those are taken, after the start
    racing: bool = False  # if so, a run has no curves

    @cached_property
    def bin_width(self) -> int:
        """The episodes in one bin of the run's own curve, once the run is over."""
        return _power_of_two(self.length, CURVE_BINS)

    @cached_property
    def width(self) -> int:
        """The episodes or steps from one point to the next."""
        most = 1 if self.racing else max(_MOST_POINTS // self.all_runs // (1 + self.extra // 2), 1)
        if self.by_steps:
            return -(-self.length // min(most, max(_STEP_POINTS, self.probes)))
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
        stride = self.width * -(-len(self.ends) // self.probes)
        return np.append(np.arange(0, self.length, stride), self.length)

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        # For each extra measure, its value at each of `error_ends`, and then its score.
        extra = ("extra", "<f8", (self.extra, len(self.error_ends) + 1))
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
                *([extra] if self.extra else []),
                *(_RACE_FIELDS if self.racing else []),
            ]
        )


def _power_of_two(length: int, most: int) -> int:
    """Return the smallest power of two that cuts `length` into at most so many parts."""
    return 1 << ((length - 1) // most).bit_length()
