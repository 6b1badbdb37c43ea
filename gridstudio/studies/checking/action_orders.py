"""Which action each column of a table, or each number of a policy, stands for."""

from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact
from gridstudio.studies.checking.user_table import UserTable
from gridstudio.world.edits import World


def distances(entries: Floats, expected: Floats) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(np.nan_to_num(np.abs(entries - expected), nan=0).clip(max=1e100))


def _cheapest(costs: Floats) -> list[int]:
    """The action for each column at the least cost in all. Ties keep the world's order."""
    from scipy.optimize import linear_sum_assignment

    order: list[int] = linear_sum_assignment(costs * (1 - 1e-9 * np.eye(len(costs))))[1].tolist()
    return order


def best_order(table: UserTable, exact: Exact) -> list[int]:
    """The action for each column that leaves the least error."""
    playing = exact.mdp.playing[: len(table.entries)]
    entries, expected = table.entries[playing], table.part_of(exact)[playing]
    return _cheapest(
        np.array([distances(column[:, None], expected).sum(axis=0) for column in entries.T])
    )


def best_policy_order(policy: Floats, optimum: Exact, states: Mask) -> list[int]:
    """The action for each of a policy's numbers that makes it wrong in the fewest states."""
    return _cheapest(policy[states].T @ ~optimum.best[states])


def by_best_order(table: UserTable, exact: Exact, world: World) -> UserTable:
    order = best_order(table, exact)
    note = tr(
        "The header's action names are unknown: {names}. They were read as {order}, the order "
        "that fits best. To say what they are, give the action order (--actions).",
        names=", ".join(name[:20] for name in table.unknown_names),
        order=", ".join(map(world.action_label, order)),
    )
    return replace(table.with_columns(order), notes=(*table.notes, note), actions_assumed=False)
