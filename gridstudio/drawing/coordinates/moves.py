"""Whether the actions of a table MDP are steps on its map, as Taxi's are, and which way."""

from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.world.moves import MOVE_SETS, OFFSETS, STAY

_MOST_ACTIONS = 16
_MOST_READ = 50_000  # outcomes
_CLEARLY = 0.6  # the share of an action's steps that must go one way
_HARDLY = 0.02  # an action that moves less often than this stays


class Moves(NamedTuple):
    name: str  # in `MOVE_SETS`
    of_action: tuple[int, ...]  # each action's direction

    @property
    def directions(self) -> tuple[int, ...]:
        return MOVE_SETS[self.name]

    def actions_going(self, direction: int) -> list[int]:
        return [action for action, way in enumerate(self.of_action) if way == direction]

    def by_direction(self, table: Array) -> Array:
        """A table with directions along its last axis. Staying has the largest of its actions."""
        parts = [table[..., self.actions_going(way)] for way in self.directions]
        return np.stack([np.fmax.reduce(part, axis=-1) for part in parts], axis=-1)


def moves_of(edges: Array, actions: int, rows: Ints, cols: Ints) -> Moves | None:
    """The moves, if there is one action for each way and any others stay.

    `rows` and `cols` are where each state is drawn, or negative.
    """
    if actions > _MOST_ACTIONS:
        return None
    if len(edges) > _MOST_READ:
        edges = edges[np.random.default_rng(0).integers(len(edges), size=_MOST_READ)]
    edges = edges[(rows[edges["state"]] >= 0) & (rows[edges["next_state"]] >= 0)]
    down, right = (each[edges["next_state"]] - each[edges["state"]] for each in (rows, cols))
    ways = np.full(len(edges), len(OFFSETS))  # further than a neighbour
    for way, offset in enumerate(OFFSETS):
        ways[(down == offset[0]) & (right == offset[1])] = way
    shares = np.zeros((actions, len(OFFSETS) + 1))
    np.add.at(shares, (edges["action"], ways), edges["probability"])
    found = []
    for share in shares:
        moved = share.sum() - share[STAY]
        if moved <= _HARDLY * share.sum():
            found.append(STAY)
        elif share[:STAY].max() >= _CLEARLY * moved:
            found.append(int(share[:STAY].argmax()))
        else:
            return None
    steps = [way for way in found if way != STAY]
    if len(steps) != len(set(steps)):
        return None
    name = next((name for name, each in MOVE_SETS.items() if set(each) == set(found)), None)
    return Moves(name, tuple(found)) if name else None
