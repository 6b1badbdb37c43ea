"""A rule's random numbers, which come from the run's own generator so that it can be repeated."""

import math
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
    """What a rule gets as `rng`."""

    learner: Any

    def random(self) -> float:
        """Return a number that is uniform in [0, 1)."""
        bits = random_bits(self.learner)
        self.learner.spare_bits = int(np.int64(bits & LOW_HALF))
        return share_of(bits)

    def integers(self, count: int) -> int:
        """Return a number that is uniform in range(count)."""
        if count < 1:
            raise ValueError("rng.integers needs a count of at least 1")
        return index_of(_low_bits(self.learner), count)

    def normal(self) -> float:
        """Return a standard normal number."""
        radius = math.sqrt(-2 * math.log(1 - share_of(random_bits(self.learner))))
        return radius * math.cos(2 * math.pi * share_of(random_bits(self.learner)))

    def choice(self, probabilities: Floats) -> int:
        """Return an index, drawn with these probabilities."""
        if not abs(probabilities.sum() - 1) < 1e-6:
            raise ValueError("rng.choice needs probabilities that sum to 1")
        return draw(self.learner, probabilities, 0, len(probabilities))

    def argmax(self, scores: Floats) -> int:
        """Return the index of the largest score. Ties break evenly."""
        if not len(scores):
            raise ValueError("rng.argmax needs at least one score")
        return best_action(scores, _low_bits(self.learner))


def rng_of(learner: Drawing) -> Rng:
    learner.rng_before, learner.spare_bits = learner.rng, _NONE_SPARE
    return Rng(learner)


def _low_bits(learner: Drawing) -> np.uint64:
    spare, learner.spare_bits = learner.spare_bits, _NONE_SPARE
    return random_bits(learner) if spare == _NONE_SPARE else np.uint64(spare)
