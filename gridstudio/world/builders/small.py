"""Problems of a few named states."""

import numpy as np

from gridstudio.core.text import later
from gridstudio.world.builders.constants import chance, reward
from gridstudio.world.table_builder import Builder, Table
from gridstudio.world.table_rows import TRANSITION, make_rows


def _recycling_robot(
    stays_high: float, stays_low: float, search_reward: float, wait_reward: float, rescue: float
) -> Table:
    """Sutton & Barto, Example 3.3, where the two chances are α and β."""
    (high, low), (search, wait, recharge) = range(2), range(3)
    rows = [
        (high, search, high, stays_high, search_reward),
        (high, search, low, 1 - stays_high, search_reward),
        (high, wait, high, 1.0, wait_reward),
        (low, search, high, 1 - stays_low, rescue),
        (low, search, low, stays_low, search_reward),
        (low, wait, low, 1.0, wait_reward),
        (low, recharge, high, 1.0, 0.0),
    ]
    possible = [(*row[:3], round(row[3], 15), row[4], False) for row in rows if row[3]]
    actions = ("search", "wait", "recharge")
    return Table(("high", "low"), actions, np.array(possible, TRANSITION), (high,))


RECYCLING_ROBOT = Builder(
    "recycling-robot",
    (
        chance(
            "stays_high", later("Stays high, α"), later("A search leaves the battery high."), 0.8
        ),
        chance(
            "stays_low", later("Stays low, β"), later("A search does not drain a low battery."), 0.6
        ),
        reward("search_reward", later("Searching reward"), later("The cans that it finds."), 2.0),
        reward("wait_reward", later("Waiting reward"), later("The cans that it is brought."), 1.0),
        reward("rescue", later("Rescue reward"), later("Paid when the battery runs out."), -3.0),
    ),
    _recycling_robot,
)


def _baird() -> Table:
    """Sutton & Barto, Figure 11.1."""
    upper, lower = np.arange(6), 6
    rows = make_rows(np.arange(7)[:, None], [0] * 6 + [1], np.arange(7), [1 / 6] * 6 + [1], 0.0)
    features = np.zeros((7, 8))
    features[upper, upper], features[upper, 7], features[lower, 6:] = 2, 1, (1, 2)
    return Table(
        tuple(str(state + 1) for state in range(7)),
        ("dashed", "solid"),
        rows,
        policies={"behavior": np.tile([6 / 7, 1 / 7], (7, 1)), "target": np.tile([0.0, 1], (7, 1))},
        features=features,
        first_weights=np.array([1.0, 1, 1, 1, 1, 1, 10, 1]),
    )


BAIRD = Builder("baird", (), _baird)


def _short_corridor() -> Table:
    """Sutton & Barto, Example 13.1. All three states have the same one feature."""
    rows = make_rows(np.arange(3)[:, None], [0, 1], [[0, 1], [2, 0], [1, 3]], 1.0, -1.0)
    features = np.array([[1.0], [1], [1], [0]])
    return Table(("1", "2", "3", "end"), ("left", "right"), rows, (0,), features=features)


SHORT_CORRIDOR = Builder("short-corridor", (), _short_corridor)
