"""A rule's random numbers, which come from the run's own generator so that it can be repeated."""

import math
import operator
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.engine.parts.choosing import best_action
from gridstudio.engine.parts.core import Learner
from gridstudio.engine.parts.random_numbers import LOW_HALF, draw, index_of, random_bits, share_of
from gridstudio.engine.state import number

METHODS = ("random", "integers", "normal", "choice", "argmax")
_NONE_SPARE = -1


class Drawing(Learner):
    # The generator as the rule's last call found it, so that the call can be made again.
    rng_before: int = number(0, most=None)
    # A uniform number takes only half of a draw's bits. The rest serve the next integer.
    spare_bits: int = number(_NONE_SPARE)


class Rng(NamedTuple):
    """What a rule gets as `rng`. Its methods are called as those of numpy's Generator are."""

    learner: Any

    def random(self) -> float:
        """Return a number that is uniform in [0, 1)."""
        bits = random_bits(self.learner)
        self.learner.spare_bits = int(np.int64(bits & LOW_HALF))
        return share_of(bits)

    def integers(self, low: int, high: int | None = None) -> int:
        """Return a number that is uniform in range(low), or in range(low, high)."""
        first, count = (0, low) if high is None else (low, high - low)
        if count < 1:
            raise ValueError("rng.integers has nothing to choose from")
        return first + index_of(_low_bits(self.learner), count)

    def normal(self, loc: float = 0.0, scale: float = 1.0) -> float:
        """Return a normal number with this mean and standard deviation."""
        radius = math.sqrt(-2 * math.log(1 - share_of(random_bits(self.learner))))
        return loc + scale * radius * math.cos(2 * math.pi * share_of(random_bits(self.learner)))

    def choice(self, a: Any, p: Any = None) -> Any:
        """Return one of `a`, or of range(a), evenly or with the probabilities `p`."""
        count = count_of(a)
        if count < 1:
            raise ValueError("rng.choice has nothing to choose from")
        if p is None:
            return item_of(a, index_of(_low_bits(self.learner), count))
        if len(p) != count or not abs(sum(p) - 1) < 1e-6:
            raise ValueError("rng.choice needs a probability for each option, and a sum of 1")
        return item_of(a, draw(self.learner, p, 0, count))

    def argmax(self, scores: Floats) -> int:
        """Return the index of the largest score. Ties break evenly."""
        if not len(scores):
            raise ValueError("rng.argmax needs at least one score")
        return best_action(scores, _low_bits(self.learner))


def count_of(options: Any) -> int:
    return len(options) if np.ndim(options) else operator.index(options)


def item_of(options: Any, at: int) -> Any:
    return options[at] if np.ndim(options) else at


def rng_of(learner: Drawing) -> Rng:
    learner.rng_before, learner.spare_bits = learner.rng, _NONE_SPARE
    return Rng(learner)


def _low_bits(learner: Drawing) -> np.uint64:
    spare, learner.spare_bits = learner.spare_bits, _NONE_SPARE
    return random_bits(learner) if spare == _NONE_SPARE else np.uint64(spare)
