"""Random numbers. The generator is SplitMix64, whose whole state is one number."""

import math

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.engine.state import State, number

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)
LOW_HALF = np.uint64(0xFFFFFFFF)
_LN_2 = 0.6931471805599453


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


def standard_normal(learner: RandomStream) -> float:
    """Draw from N(0, 1), by Marsaglia's polar method. Every system gives the same bits."""
    while True:
        bits = random_bits(learner)
        # A point in a square, at the middle of one of its 2**64 tiles, and so never at (0, 0).
        x = 2 * share_of(bits) - 1 + 2.0**-32
        y = 2 * share_of(bits << np.uint64(32)) - 1 + 2.0**-32
        square = x * x + y * y
        if square < 1:
            return x * math.sqrt(-2 * _log_of_share(square) / square)


def _log_of_share(share: float) -> float:
    """Return the logarithm of a number in (0, 1). C libraries differ in the last bit of theirs."""
    doublings = 0
    while share < 0.7:
        share *= 2
        doublings += 1
    ratio, series = (share - 1) / (share + 1), 0.0
    for power in range(21, 0, -2):
        series = series * ratio * ratio + 1 / power
    return 2 * ratio * series - doublings * _LN_2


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


def draw_evenly(learner: RandomStream, count: int) -> int:
    """Return what `draw` does for `count` equal probabilities, if it `can_draw_evenly`."""
    return index_of(random_bits(learner) >> np.uint64(32), count)


def can_draw_evenly(count: int) -> bool:
    """Whether `draw` rounds nothing, or else no share lies near enough to a border to feel it."""
    return count.bit_count() == 1 or (count % 2 == 1 and count < 1000)
