"""The user's table to start a run from, in a file or in an object of Python's."""

import os
from typing import Any

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.given_table import GivenTable
from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import expanded
from gridstudio.core.text import tr
from gridstudio.files.safe import PathLike
from gridstudio.files.user_tables.action_order import ActionNames, ActionOrder
from gridstudio.files.user_tables.policy_file import read_policy
from gridstudio.files.user_tables.reading import read_user_table, table_from_array
from gridstudio.mdp.model import Mdp
from gridstudio.world.edits import World


def starting_values(
    source: Any,
    world: World,
    mdp: Mdp,
    notes: list[str],
    progress: Progress = no_progress,
    actions: ActionNames = None,
) -> GivenTable:
    """Return a V or Q table, read as `check` reads one. An entry that it lacks is 0.

    `source` may also be an export's folder. What had to be assumed is added to `notes`.
    """
    if isinstance(source, str | os.PathLike):
        folder = expanded(source)
        path = folder / "q.csv" if os.path.isdir(folder) else source  # noqa: PTH112
        table = read_user_table(path, world, mdp, progress, actions)
        if table.actions_assumed:
            order = ActionOrder(world)
            order.numbers_read = True
            notes += order.notes
        notes += table.notes
    else:
        table = table_from_array(source, world, mdp, actions)
    entries = table.entries
    if len(entries) < mdp.states:
        entries = world.space.in_every_layer(entries)
    used = mdp.allowed & mdp.playing[:, None] if table.is_q else mdp.playing
    entries = np.where(used & ~np.isnan(entries), entries, 0.0)
    if not (np.abs(entries) <= MAX_REWARD).all():
        raise InputError(tr("A starting value must be within ±{limit:g}.", limit=MAX_REWARD))
    return GivenTable(entries)


def starting_policy(
    path: PathLike, world: World, mdp: Mdp, notes: list[str], progress: Progress = no_progress
) -> GivenTable:
    """Return the policy in a file. What had to be assumed is added to `notes`."""
    order = ActionOrder(world)
    policy = read_policy(path, world, mdp, progress, order)
    notes += order.notes
    return GivenTable(policy)
