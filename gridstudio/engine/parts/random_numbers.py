"""Random numbers. The generator is SplitMix64, whose whole state is one number."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.engine.state import State, number

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)
LOW_HALF = np.uint64(0xFFFFFFFF)


class RandomStream(State):
    rng: int = number(0, most=None)


def seeded(seed: int) -> int:
    """Return a generator's state. Seeds are hashed, so neighbours share no stretch of draws."""
    return int(np.random.SeedSequence(seed).generate_state(1, np.uint64).view(np.int64)[0])


def random_bits(learner: RandomStream) -> np.uint64:
    bits = np.uint64(np.int64(learner.rng)) + _GOLDEN
    learner.rng = int(np.int64(bits))
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return bits ^ (bits >> np.uint64(31))


def share_of(bits: np.uint64) -> float:
    """Return a number that is uniform in [0, 1), from the high half of the bits."""
    return float(np.int64(bits >> np.uint64(32)) * 2.0**-32)


def happens(bits: np.uint64, probability: float) -> bool:
    """Return `share_of(bits) < probability`, in integers, which a processor compares sooner."""
    return bool(np.int64(bits >> np.uint64(32)) < np.int64(np.ceil(probability * 2.0**32)))


def index_of(bits: np.uint64, count: int) -> int:
    """Return a number that is uniform in range(count), from the low half of the bits."""
    return int(np.int64(((bits & LOW_HALF) * np.uint64(count)) >> np.uint64(32)))


def random_index(learner: RandomStream, count: int) -> int:
    return index_of(random_bits(learner), count)


def draw(learner: RandomStream, probabilities: Floats, begin: int, end: int) -> int:
    """Draw an index from `begin` up to `end`. One whose probability is 0 is never drawn."""
    left = share_of(random_bits(learner))
    # Counting has no branch that depends on the draw, which a processor could not predict.
    drawn = begin
    for passed in range(begin, end - 1):
        left -= probabilities[passed]
        drawn += left >= 0
    while probabilities[drawn] == 0 and drawn > begin:
        drawn -= 1
    return drawn
