"""Worlds with coordinates, as users might bring them."""

import random
from functools import cache
from typing import NamedTuple

import gymnasium
import numpy as np

import gridstudio
from gridstudio.world.table import TableWorld
from gridstudio.world.table_coordinates import Axis, every_position
from gridstudio.world.table_rows import make_rows

TAXI = max(name for name in gymnasium.registry if name.startswith("Taxi-"))
WAYS = {"north": (1, 0), "east": (0, 1), "south": (-1, 0), "west": (0, -1)}


class Shop(NamedTuple):
    仓库里现有的商品库存数量: int
    the_weather_that_was_forecast_for_tomorrow: str
    day_of_the_week: int
    promotion: bool
    价格档位: float


def _shop(state, order):
    rng = random.Random(str((state, order)))
    for weather in ("晴天", "heavy rain & strong wind all day long", "多云"):
        stock = min(max(state[0] + order - rng.randrange(3), 0), 6)
        after = Shop(
            stock, weather, (state[2] + 1) % 7, state[2] == 4, rng.choice([0.1 + 0.2, 2.5])
        )
        yield 1 / 3, after, min(state[0], 2) * state[4] - 0.3 * order, False


def _ring(state, action):
    """Steps on a disc with a hole, so that many positions have no state."""
    after = tuple(a + b for a, b in zip(state, WAYS[action], strict=True))
    after = after if 9 <= after[0] ** 2 + after[1] ** 2 <= 40 else state
    yield 1, after, -1, after == (0, 5)


def _diagonal(state, action):
    yield 1, (state[0] + 1, 7 * (state[0] + 1) % 2003), action, state[0] == 2000


def _bids(state, bid):
    yield 1, (state + 1) % 30, -abs(bid - 10 * state) / 100, False


def filled(*shape, actions=2):
    """Every position has a state, which pays by where it is and then stays."""
    count = int(np.prod(shape))
    states, taken = np.divmod(np.arange(count * actions), actions)
    rows = make_rows(states, taken, states, 1.0, np.sin(states * 9 / count + 2 * taken))
    axes = [Axis(f"axis {number}", tuple(range(size))) for number, size in enumerate(shape)]
    names = tuple(map(str, range(count))), tuple(f"plan {each}" for each in range(actions))
    world = TableWorld(*names, rows, (0,), coordinates=every_position(axes))
    world.rules = world.rules.changed(gamma=0.5)
    return world


MAKERS = {
    "five axes": lambda: gridstudio.from_function(_shop, Shop(0, "晴天", 0, False, 2.5), 4, 0.9),
    "holes": lambda: gridstudio.from_function(_ring, (0, -5), list(WAYS)),
    "sparse": lambda: gridstudio.from_function(_diagonal, (0, 0), 2, 0.99),
    "300 actions": lambda: gridstudio.from_function(_bids, 0, 300, 0.5),
    "lopsided": lambda: filled(3, 900),
    "40 names": lambda: filled(8, 8, actions=40),
    "1000 arms": lambda: gridstudio.load("bandit-10", arms=1000),
    "taxi": lambda: gridstudio.from_env(gymnasium.make(TAXI), check=False),
}


@cache
def world_named(name):
    return MAKERS[name]() if name in MAKERS else gridstudio.load(name)
