"""Giving users' code its own seeded states of the generators behind `random` and `numpy.random`."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from gridstudio.core.watchdog import stop_if_asked

# There is one of each in a process, so runs take turns with them.
_turn = threading.RLock()


class GlobalGenerators:
    def __init__(self, seed: int) -> None:
        self._states: Any = random.Random(seed).getstate(), np.random.RandomState(seed).get_state()

    def _swap(self) -> None:
        python, numpy = self._states
        self._states = random.getstate(), np.random.get_state(legacy=False)
        random.setstate(python)
        np.random.set_state(numpy)

    @contextmanager
    def installed(self) -> Iterator[None]:
        while not _turn.acquire(timeout=0.05):
            stop_if_asked()  # the code that has them may be stuck
        try:
            self._swap()
            yield
        finally:
            self._swap()
            _turn.release()
