"""Problems of one or two steps, whose rewards are noisy."""

import random
from statistics import NormalDist

import numpy as np

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.world.builders.constants import amount, reward
from gridstudio.world.table_builder import Builder, Table
from gridstudio.world.table_rows import make_rows

_NOISE = amount(
    "noise",
    later("Reward noise"),
    later("The standard deviation of a reward around its mean."),
    1.0,
)


def _bandit(arms: int, seed: int, mean: float, spread: float, noise: float) -> Table:
    """Sutton & Barto, section 2.3. Each pull is an episode."""
    # Python promises the same `random()` for ever, and rounding hides a system's last bit.
    uniform, normal = random.Random(seed).random, NormalDist()
    means = [round(mean + spread * normal.inv_cdf(uniform()), 6) for _ in range(arms)]
    rows = make_rows(0, np.arange(arms), 1, 1.0, means, reward_sd=noise)
    return Table(("bandit", "end"), tuple(str(arm + 1) for arm in range(arms)), rows, (0,))


BANDIT = Builder(
    "bandit",
    (
        Parameter("arms", later("Arms"), later("How many actions there are."), 10, 1, 1000),
        Parameter(
            "seed", later("Bandit's seed"), later("Each seed draws other means."), 0, 0, 2**53
        ),
        reward("mean", later("Mean of the arms"), later("The means are drawn around this."), 0.0),
        amount(
            "spread",
            later("Spread of the arms"),
            later("The standard deviation with which the means are drawn."),
            1.0,
        ),
        _NOISE,
    ),
    _bandit,
)


def _maximization_bias(choices: int, mean: float, noise: float) -> Table:
    """Sutton & Barto, Example 6.7."""
    a, b, end = range(3)
    rows = make_rows(
        [a, a, *[b] * choices],
        np.arange(2 + choices),
        [b, end, *[end] * choices],
        1.0,
        [0, 0, *[mean] * choices],
        reward_sd=[0, 0, *[noise] * choices],
    )
    actions = ("left", "right", *(f"b{choice + 1}" for choice in range(choices)))
    return Table(("A", "B", "end"), actions, rows, (a,))


MAXIMIZATION_BIAS = Builder(
    "maximization-bias",
    (
        Parameter(
            "choices", later("Actions in B"), later("How many actions there are."), 10, 1, 1000
        ),
        reward("mean", later("Mean reward in B"), later("What each pays on average."), -0.1),
        _NOISE,
    ),
    _maximization_bias,
)
