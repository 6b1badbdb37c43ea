"""Random numbers. The generator is SplitMix64, whose whole state is the one number `run.rng`."""

import numpy as np

from gridstudio.algorithms.engine.memory import Memory, inline
from gridstudio.core.arrays import Floats

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)
_LOW_HALF = np.uint64(0xFFFFFFFF)


def seeded(seed: int) -> int:
    """A generator state. Seeds are hashed so that neighbouring ones share no stretch of draws."""
    return int(np.random.SeedSequence(seed).generate_state(1, np.uint64).view(np.int64)[0])


@inline
def random_bits(run: Memory) -> np.uint64:
    bits = np.uint64(np.int64(run.rng)) + _GOLDEN
    run.rng = np.int64(bits)
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return bits ^ (bits >> np.uint64(31))


@inline
def share_of(bits: np.uint64) -> float:
    """Uniform in [0, 1), from the high half of the bits."""
    return float(np.int64(bits >> np.uint64(32)) * 2.0**-32)


@inline
def happens(bits: np.uint64, chance: float) -> bool:
    """`share_of(bits) < chance`, in whole numbers, which a processor compares sooner."""
    return bool(np.int64(bits >> np.uint64(32)) < np.int64(np.ceil(chance * 2.0**32)))


@inline
def index_of(bits: np.uint64, count: int) -> int:
    """Uniform in range(count), from the low half of the bits."""
    return int(np.int64(((bits & _LOW_HALF) * np.uint64(count)) >> np.uint64(32)))


@inline
def random_index(run: Memory, count: int) -> int:
    return index_of(random_bits(run), count)


@inline
def draw(run: Memory, chances: Floats, begin: int, end: int) -> int:
    """An index from `begin` up to `end`, with these chances. Never one whose chance is 0."""
    left = share_of(random_bits(run))
    # Counting has no branch that depends on the draw, which a processor could not predict.
    index = begin
    for passed in range(begin, end - 1):
        left -= chances[passed]
        index += left >= 0
    while chances[index] == 0 and index > begin:
        index -= 1
    return index
