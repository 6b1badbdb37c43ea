"""Random worlds for property tests."""

import numpy as np
from hypothesis import strategies as st

from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.grid import GridWorld
from gridstudio.world.moves import MOVE_SETS
from gridstudio.world.rules import Rules

_PASSAGES = (Kind.KEY, Kind.DOOR, Kind.ONE_WAY)
_SHARES = {Kind.FLOOR: 12, Kind.GOAL: 2, Kind.WALL: 3} | dict.fromkeys(_PASSAGES, 0)
_WEIGHTS = np.array([_SHARES.get(kind, 1) for kind in Kind])
KIND_SHARES = _WEIGHTS / _WEIGHTS.sum()


def random_world(seed, max_side=5, max_flowers=2, plain=False, **fixed_rules):
    """A world that may use every kind of cell and every rule.

    A `plain` one has no keys, doors, one-way cells, weights or noise, and nor has half of the rest.
    """
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(1, max_side + 1, 2))
    kinds = rng.choice(len(Kind), shape, p=KIND_SHARES)
    kinds.ravel()[np.flatnonzero(kinds == Kind.FLOWER)[max_flowers:]] = Kind.FLOOR
    cells = cells_of(kinds)
    teleports = kinds == Kind.TELEPORT
    cells["target_row"][teleports] = rng.integers(shape[0], size=teleports.sum())
    cells["target_col"][teleports] = rng.integers(shape[1], size=teleports.sum())
    windy = rng.random(shape) < rng.choice([0, 0.3])
    cells["wind_strength"][windy] = rng.integers(1, 4, windy.sum())
    cells["wind_direction"][windy] = rng.integers(4, size=windy.sum())
    paying = rng.random(shape) < rng.choice([0, 0.2])
    cells["reward"][paying] = rng.integers(-3, 3, paying.sum())

    def pick(*options):
        return options[rng.integers(len(options))]

    rules = Rules(
        gamma=pick(0.0, 0.5, 0.9, 0.99, 1.0, 1.0),
        step_reward=pick(-1.0, -1.0, 0.0, -0.04, 0.5),
        goal_reward=pick(10.0, 1.0, None),
        cliff_reward=pick(-100.0, None),
        flower_reward=pick(5.0, 1.0, None),
        teleport_reward=pick(0.0, 2.0, None),
        bump_reward=pick(None, -2.0, 0.0),
        moves=pick("four", "four", *MOVE_SETS),
        diagonal_cost=pick(1.0, 2**0.5),
        slip=pick(0.0, 0.0, 0.2, 1.0),
        slip_to=pick("sideways", "any"),
        gusts=pick(False, True),
        flowers=pick("once", "once", "regrow"),
        pay=pick("arriving", "arriving", "leaving"),
        endless=pick(False, False, False, True),
    )
    if not plain and pick(False, True):
        _add_variants(cells, rng)
        rules = rules.changed(reward_sd=pick(0, 0, 0.5))
    return GridWorld(cells, rules=rules.changed(**fixed_rules))


def _add_variants(cells, rng):
    kinds, shape = cells["kind"], cells.shape
    chosen = (kinds == Kind.FLOOR) & (rng.random(shape) < 0.5)
    kinds[chosen] = rng.choice(_PASSAGES, chosen.sum())
    colours = rng.choice(4, 2)
    for kind, variants in zip((*_PASSAGES, Kind.START), (colours, colours, 4, 3), strict=True):
        cells["variant"][kinds == kind] = rng.choice(variants, (kinds == kind).sum())
    noisy = rng.random(shape) < rng.choice([0, 0.3])
    cells["reward_sd"][noisy] = rng.choice([0, 0.1, 2], noisy.sum())


def worlds(**options):
    return st.integers(0, 2**32 - 1).map(lambda seed: random_world(seed, **options))
