"""The rows of a table MDP, as one structured array."""

import numpy as np
from numpy.typing import ArrayLike

from gridstudio.core.arrays import Array, Floats

TRANSITION = np.dtype(
    [
        ("state", np.int32),
        ("action", np.int32),
        ("next_state", np.int32),
        ("probability", np.float64),
        ("reward", np.float64),
        ("ends", np.bool_),  # even though the next state is not terminal
    ]
)
# The rows of a table in which some reward has normal noise, of this standard deviation.
NOISY_TRANSITION = np.dtype([*TRANSITION.descr, ("reward_sd", np.float64)])


def is_noisy(rows: Array) -> bool:
    return rows.dtype == NOISY_TRANSITION


def noise_of(rows: Array) -> Floats:
    """The standard deviation of each row's reward."""
    return rows["reward_sd"] if is_noisy(rows) else np.zeros(len(rows))


def make_rows(
    state: ArrayLike,
    action: ArrayLike,
    next_state: ArrayLike,
    probability: ArrayLike,
    reward: ArrayLike,
    ends: ArrayLike = False,
    reward_sd: ArrayLike = 0.0,
) -> Array:
    """Rows from their columns, which are broadcast together and read in order."""
    columns = (state, action, next_state, probability, reward, ends, reward_sd)
    shape = np.broadcast_shapes(*map(np.shape, columns))
    rows = np.empty(shape, NOISY_TRANSITION if np.any(reward_sd) else TRANSITION)
    for name, column in zip(rows.dtype.names or (), columns, strict=False):
        rows[name] = column
    return rows.ravel()


def with_noise(rows: Array, reward_sd: ArrayLike) -> Array:
    """A copy of the rows with this noise. If it is all 0, they have no column for it."""
    state, action, after, chance, reward, ends = (rows[name] for name in TRANSITION.names or ())
    return make_rows(state, action, after, chance, reward, ends, reward_sd)


def widened(rows: Array) -> Array:
    """A copy of the rows that has a column for noise."""
    wide = np.zeros(len(rows), NOISY_TRANSITION)
    wide[list(rows.dtype.names or ())] = rows
    return wide


def same_rows(first: Array, second: Array) -> bool:
    return first is second or (first.dtype == second.dtype and np.array_equal(first, second))
