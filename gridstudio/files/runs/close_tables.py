"""Whether two exports of an exact solution agree, as far as the solver promises."""

import csv
import math
from itertools import zip_longest
from pathlib import Path

from gridstudio.mdp.solver.bounds import TOLERANCE


def are_close(one: Path, other: Path) -> bool:
    """Whether two exported CSV files differ only in numbers, and within the solver's tolerance."""
    with one.open(encoding="utf-8", newline="") as a, other.open(encoding="utf-8", newline="") as b:
        rows = zip_longest(csv.reader(a), csv.reader(b), fillvalue=list[str]())
        return all(len(x) == len(y) and (x == y or all(map(_is_close, x, y))) for x, y in rows)


def _is_close(one: str, other: str) -> bool:
    try:
        return one == other or math.isclose(
            float(one), float(other), rel_tol=1e-12, abs_tol=2 * TOLERANCE
        )
    except ValueError:
        return False
