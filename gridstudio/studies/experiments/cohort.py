"""Many seeds of one run side by side, so that each call of the kernel or of numpy serves them all.

Python's work for one short run can take longer than its ticks do, and holds the GIL meanwhile.
"""

import time
from functools import cache
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.progress import Progress
from gridstudio.engine.journal import JOURNAL_TABLES
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until

# The copies take turns, so together they should fit a core's cache.
_MOST_BYTES = 2**20
_block_dtype: Any = cache(np.dtype)


class CopyStopped(Exception):
    """A copy has met a `stop`. Only a run of its own can grow a table, or tell what went wrong."""


def own_tables(run: Run) -> dict[str, Array]:
    """Return the tables that a tick leaves for the next, and so each seed needs for itself."""
    return {
        name: getattr(run.learner, name)
        for name, declared in run.learner.declared_tables.items()
        if not declared.given and name not in JOURNAL_TABLES
    }


class Cohort:
    """Up to `size` copies of a compiled run, as it is now.

    After `begin`, it has the learner's numbers and own tables as attributes, with a first axis
    for the copies.
    """

    def __init__(self, run: Run, pace: Pace) -> None:
        self._driver, self._pace = run.driver, pace
        self._first_tables = {name: each.copy() for name, each in own_tables(run).items()}
        pair_bytes = 2 * sum(table.nbytes for table in self._first_tables.values())
        self.size = 2 * max(_MOST_BYTES // pair_bytes, 1)  # the kernel ticks them in pairs
        blocks = bytearray(run.learner) * self.size  # type: ignore[call-overload]
        self._first_blocks: Array = np.frombuffer(blocks, _block_dtype(type(run.learner)))
        self._tables: dict[str, Array] = {}
        for name, table in self._first_tables.items():
            copies = self._tables[name] = np.empty((self.size, *table.shape), table.dtype)
            addresses = copies.ctypes.data + table.nbytes * np.arange(self.size)
            self._first_blocks[f"_{name}_address"] = addresses

    def begin(self, generator_states: Ints) -> None:
        """Start afresh, with one copy for each of these."""
        first = self._first_blocks[: len(generator_states)]
        # As bytes, since numpy copies records a field at a time.
        self._blocks: Array = np.frombuffer(bytearray(first.view(np.uint8)), first.dtype)
        self._blocks["rng"] = generator_states
        for name, table in self._first_tables.items():
            getattr(self, name)[:] = table

    def __getattr__(self, name: str) -> Array:
        blocks = self._blocks
        return self._tables[name][: len(blocks)] if name in self._tables else blocks[name]

    def reach(self, until: Until, progress: Progress) -> None:
        """Work until every copy has these steps or episodes, a short piece at a time."""
        blocks = self._blocks
        blocks["step_limit"], blocks["episode_limit"] = until.steps, until.episodes
        while True:
            progress(None)
            share, began = -(-self._pace.ticks // len(blocks)), time.perf_counter()
            blocks["tick_limit"] = limits = blocks["ticks"] + share
            self._driver.advance_copies(blocks)
            if np.count_nonzero(blocks["stop"]):
                raise CopyStopped
            spare = limits - blocks["ticks"]
            if np.count_nonzero(spare) == len(blocks):
                return
            self._pace.learn(share * len(blocks) - int(spare.sum()), time.perf_counter() - began)
