"""Where states and actions went, after an edit that changed how they are numbered."""

from collections.abc import Sequence

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.engine.renumbering import Renumbering
from gridstudio.mdp.model import Mdp
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld
from gridstudio.world.table import TableWorld


def renumbering(
    old: World, old_mdp: Mdp, new: World, new_mdp: Mdp, shift: tuple[int, int]
) -> Renumbering | None:
    """None if every state and action is where it was. Cells moved by `shift`."""
    actions = _positions(old.action_names, new.action_names)
    same_actions = old.action_names == new.action_names
    if isinstance(old, TableWorld) and isinstance(new, TableWorld):
        same_names = same_actions and old.state_names == new.state_names
        renamed = np.array_equal(old.transitions, new.transitions)
        if (same_names or renamed) and np.array_equal(old_mdp.allowed, new_mdp.allowed):
            return None
        return Renumbering(_positions(old.state_names, new.state_names), actions, new_mdp.allowed)
    assert isinstance(old, GridWorld)
    assert isinstance(new, GridWorld)
    same_flowers = np.array_equal(old.flowers_in_state(), new.flowers_in_state())
    if same_actions and same_flowers and old.cells.shape == new.cells.shape and shift == (0, 0):
        return None
    return Renumbering(_grid_states(old, new, shift), actions, new_mdp.allowed)


def _positions(old: Sequence[object], new: Sequence[object]) -> Ints:
    places = {name: place for place, name in enumerate(new)}
    return np.array([places.get(name, -1) for name in old], int)


def _grid_states(old: GridWorld, new: GridWorld, shift: tuple[int, int]) -> Ints:
    """A layer in which a flower that is now gone was picked has no counterpart."""
    row, col = np.arange(old.rows)[:, None] + shift[0], np.arange(old.cols) + shift[1]
    inside = (row >= 0) & (row < new.rows) & (col >= 0) & (col < new.cols)
    cells = np.where(inside, row * new.cols + col, -1).ravel()
    layers = np.zeros(1, int)
    for bit in _positions(cells[old.flowers_in_state()].tolist(), new.flowers_in_state().tolist()):
        picked = np.where((layers >= 0) & (bit >= 0), layers | 1 << max(bit, 0), -1)
        layers = np.concatenate([layers, picked])
    kept = (layers[:, None] >= 0) & (cells >= 0)
    return np.where(kept, layers[:, None] * new.cells.size + cells, -1).ravel()
