"""What a mistake in an update is, and the arithmetic that mistakes are written with."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.studies.replay.logged_updates import LoggedUpdates

# By update, or as (ways, updates) if any of several would do. NaN where the log cannot tell.
Results = Callable[[LoggedUpdates], Floats]


class Rank(IntEnum):
    """Of several mistakes that give every update, only those of the lowest rank count."""

    USUAL = 0
    RARER = 1  # where it gives the same numbers as a usual one, that one's text is true of it
    PATTERN = 2  # it says what is wrong with the updates, but not exactly what they are
    FORMULA = 3  # it says only what they are


class UpdateMistake(NamedTuple):
    kind: str
    text: str  # translated
    results: Results
    fitted: int = 0  # how many of its numbers were taken from the log, or the like in freedom
    rank: Rank = Rank.USUAL


def target(u: LoggedUpdates) -> Floats:
    return u.reward + u.discount * u.bootstrap


def moved(u: LoggedUpdates, toward: Floats) -> Floats:
    return u.old + u.rate * (toward - u.old)


def right(u: LoggedUpdates) -> Floats:
    return moved(u, target(u))


def bootstrapping(value: Results) -> Results:
    """Return the results of right updates that take this for the next value."""
    return lambda u: moved(u, u.reward + u.discount * np.where(u.ended, 0, value(u)))


def entries(rows: Floats, actions: Ints) -> Floats:
    return np.where(actions == NO_ACTION, np.nan, rows[np.arange(len(rows)), actions])


def present(rows: Floats) -> Floats:
    """Return rows with NaN for the actions that their states lack."""
    return np.where(np.isfinite(rows), rows, np.nan)


def is_greedy(u: LoggedUpdates) -> bool:
    """Whether every one of these updates should use the best next action."""
    return bool((u.ended | (np.abs(u.bootstrap - u.next_row.max(axis=1)) <= u.tolerance)).all())


def next_value(u: LoggedUpdates, rows: Floats) -> Floats:
    """Return what the learner should take from `rows`, were they the next states' rows."""
    return rows.max(axis=1) if is_greedy(u) else entries(rows, u.next_action)


def misses(u: LoggedUpdates, results: Results, margin: float = 1) -> Mask:
    """The updates whose logged value is none of these results."""
    gaps = np.abs(np.atleast_2d(results(u)) - u.logged)
    return np.asarray((gaps > margin * u.tolerance).all(axis=0))
