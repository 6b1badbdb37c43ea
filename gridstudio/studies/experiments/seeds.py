"""The generator states of many seeds at once.

`random_numbers.seeded` takes as long as a thousand steps and holds the GIL, which short runs
on several cores cannot afford. This is its hash, numpy's SeedSequence, over a whole array.
"""

from collections.abc import Callable
from itertools import permutations

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.engine.parts.random_numbers import seeded

_POOL_WORDS = 4


def seeded_all(first: int, count: int) -> Ints:
    """Return the generator state of each of `count` seeds, from `first` on."""
    seeds = np.arange(first, first + count).astype(np.uint32)
    into_pool, out_of_pool = _hasher(0x43B0D7E5, 0x931E8875), _hasher(0x8B51F9DD, 0x58F38DED)
    pool = [into_pool(seeds if word == 0 else np.zeros_like(seeds)) for word in range(_POOL_WORDS)]
    for source, target in permutations(range(_POOL_WORDS), 2):
        pool[target] = _folded(0xCA01F9DD * pool[target] - 0x4973F715 * into_pool(pool[source]))
    low, high = (out_of_pool(word).astype(np.int64) for word in pool[:2])
    states: Ints = low | high << 32
    assert states[-1] == seeded(first + count - 1), "this must follow seeded"
    return states


def _hasher(constant: int, multiplier: int) -> Callable[[Array], Array]:
    def hashed(words: Array) -> Array:
        nonlocal constant
        mixed, constant = words ^ constant, constant * multiplier % 2**32
        return _folded(mixed * constant)

    return hashed


def _folded(words: Array) -> Array:
    folded: Array = words ^ words >> 16
    return folded
