"""Which action each column of a table, or each number of a policy, stands for."""

from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.mdp.policies import share_evenly
from gridstudio.runs.decisions import greedy_actions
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


def richest_order(
    policy: Floats, optimum: Exact, world: World, progress: Progress
) -> tuple[list[int], float]:
    """Return the order of a policy's numbers in which it earns most, and what it earns.

    The world's order and that of Gymnasium's lakes are preferred, unless another is far better:
    among all orders, one will suit a poor policy by luck.
    """
    own, best = list(range(optimum.mdp.actions)), optimum.start_value or 0

    def earned(order: list[int]) -> tuple[list[int], float]:
        chosen = share_evenly(optimum.mdp, policy[:, np.argsort(order)] > 0)
        value = evaluate(optimum.mdp, chosen, progress).start_value
        return order, -np.inf if value is None else value

    is_four = world.has_map and world.rules.moves == "four"
    usual = max(map(earned, [own, own[::-1]] if is_four else [own]), key=lambda each: each[1])
    fitted = earned(best_policy_order(policy, optimum, optimum.mdp.playing))
    is_near = best - usual[1] <= 0.1 * abs(best)
    return fitted if not is_near and best - fitted[1] < 0.2 * (best - usual[1]) else usual


def by_best_order(
    table: UserTable, exact: Exact, world: World, controls: bool, progress: Progress
) -> UserTable:
    """Return a table whose headings are unknown words, with its columns in the likeliest order."""
    order, expected = best_order(table, exact), table.part_of(exact)
    errors = distances(table.with_columns(order).entries, expected)
    is_learned = (errors > 0.01 * np.abs(expected)).sum() > np.isfinite(expected).sum() / 4
    if controls and is_learned and len(table.entries) == exact.mdp.states:
        # Its numbers are too rough to tell, but its policy may.
        greedy = greedy_actions(exact.mdp, table.entries).astype(float)
        order = richest_order(greedy, exact, world, progress)[0]
    note = tr(
        "The header's action names are unknown: {names}. They were read as {order}, the order "
        "that fits best. To say what they are, give the action order (--actions).",
        names=", ".join(name[:20] for name in table.unknown_names),
        order=", ".join(map(world.action_label, order)),
    )
    return replace(table.with_columns(order), notes=(*table.notes, note), actions_assumed=False)
