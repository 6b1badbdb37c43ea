"""What every benchmark module uses. Each has a `rows()` that yields `Row`s or `Table`s."""

import time
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    against: str
    ratio: float
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""  # the raw figures

    @property
    def met(self):
        too_low = self.at_least is not None and self.ratio < self.at_least
        return not too_low and (self.at_most is None or self.ratio <= self.at_most)


class Table(NamedTuple):
    """Figures that are not laid out as `Row`s. A cell is text or a number."""

    header: tuple[str, ...]
    rows: list


def best_seconds(*works, repeats=5):
    """The best time of each of `works`. They take turns, so that drift hits all alike."""
    best = [float("inf")] * len(works)
    for _ in range(repeats):
        for index, work in enumerate(works):
            began = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - began)
    return best
