"""Where states and actions went, after an edit that changed how they are numbered."""

import numpy as np

from gridstudio.engine.renumbering import Renumbering
from gridstudio.mdp.model import Mdp
from gridstudio.world.edits import World
from gridstudio.world.state_space import positions


def renumbering(
    old: World, old_mdp: Mdp, new: World, new_mdp: Mdp, shift: tuple[int, int]
) -> Renumbering | None:
    """The new ids after an edit that moved cells by `shift`. None if they are the old ones."""
    same_ids = shift == (0, 0) and old.numbers_like(new)
    if same_ids and np.array_equal(old_mdp.allowed, new_mdp.allowed):
        return None
    actions = positions(old.action_names, new.action_names)
    return Renumbering(old.space.ids_in(new.space, shift), actions, new_mdp.allowed)
