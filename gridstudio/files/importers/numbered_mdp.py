"""What the readers of planners' MDP files share: from columns of numbers to a world."""

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.text import tr
from gridstudio.files.csv_text import LineError
from gridstudio.files.importers.table_layout import columns_by_moves
from gridstudio.world.table import TRANSITION, TableWorld


def table_world(states: tuple[str, ...], actions: tuple[str, ...], *columns: Array) -> TableWorld:
    """Return a checked world. The columns are state, action, next state, probability and reward."""
    rows = np.zeros(len(columns[0]), TRANSITION)
    for name, column in zip(TRANSITION.names or (), columns, strict=False):
        rows[name] = column
    if not (np.abs(rows["reward"]) <= MAX_REWARD).all():
        raise InputError(tr("A reward must be within ±{limit:g}.", limit=MAX_REWARD))
    world = TableWorld(states, actions, rows)
    world.to_mdp()
    # Sums were checked with some room for rounding.
    np.minimum(rows["probability"], 1, out=rows["probability"])
    if states[-1] == str(len(states) - 1):
        world.columns = columns_by_moves(rows, len(states))
    return world


def discounted(world: TableWorld, given: list[float], line: int, notes: list[str]) -> TableWorld:
    """Return `world` with the discount that its file gives on a line, if it gives one."""
    if not line:
        notes.append(tr("The file gives no discount, so gamma is 1 unless you set it."))
    elif len(given) != 1 or not 0 <= given[0] <= 1:
        raise LineError(line, tr("The discount must be one number from 0 to 1."))
    else:
        world.rules = world.rules.changed(gamma=given[0])
    return world
