"""Sentences on what differs in a table, for when no cause can be named."""

import numpy as np

from gridstudio.core.arrays import Mask
from gridstudio.core.progress import Progress
from gridstudio.core.text import first_few, tr
from gridstudio.mdp.policies import lookahead
from gridstudio.runs.decisions import place_label
from gridstudio.studies.checking.action_orders import best_order, richest_order
from gridstudio.studies.checking.check import Check
from gridstudio.studies.checking.evidence import UNSETTLED
from gridstudio.studies.checking.user_table import beyond, largest


def plain_difference(check: Check) -> str | None:
    """Return a sentence on a difference that needs no mistake or training to account for it."""
    table, wrong, expected = check.table, check.wrong, check.table.part_of(check.solution)
    if np.isnan(table.entries[wrong]).all():
        return tr("The entries that differ hold no number. The rest are right.")
    if not beyond(table.entries, expected, table.rounding * (1 + 1e-9))[wrong].any():
        return tr("It has too few digits to tell. Write more of them, or give a tolerance.")
    if not beyond(table.entries, expected, 10 * UNSETTLED * largest(expected))[wrong].any():
        return tr(
            "It is close: no entry is off by more than {error:.2g}. Iterate for longer, or "
            "give a tolerance.",
            error=check.largest_error,
        )
    return None


def odd_numbers(check: Check) -> list[str]:
    """Return sentences on numbers that several mistakes would leave."""
    table, mdp, found = check.table, check.compiled.mdp, []
    rewards = lookahead(mdp, np.zeros(mdp.states))[: len(table.entries)]
    rewards = rewards if table.is_q else np.fmax.reduce(rewards, axis=1)
    alone = ~beyond(table.entries, rewards, table.rounding + 1e-3 * np.abs(rewards))
    changed = check.compared & (np.abs(table.entries) > 0)
    if changed.any() and alone[changed].mean() > 0.98 and alone[check.compared].mean() > 0.5:
        text = tr(
            "Each entry holds its reward and no next value. That comes of a done mask that is the "
            "wrong way round, of γ = 0, or of stopping after one sweep, as when the change is "
            "measured without abs."
        )
        found.append(text)
    entries, expected = table.entries[check.compared], table.part_of(check.solution)
    if (entries == entries.round()).all() and (expected[check.wrong] % 1 > 0).any():
        found.append(tr("It holds only whole numbers, and the exact table does not."))
    return found


def why_all_zero(check: Check) -> str:
    """Return the likely causes of a table of zeros in this world."""
    mdp = check.compiled.mdp
    starts = mdp.starts.astype(np.intp)
    pairs = (starts[:, None] * mdp.actions + np.arange(mdp.actions)).ravel()
    if len(starts) and mdp.reward[mdp.outcomes_of(pairs)].all():
        return tr(
            "Every first step here pays something, so one update would have shown. Is it an array "
            "of integers, or another table than the one that is updated? Does a search for the "
            "best action begin at 0? Monte Carlo learns nothing until an episode ends."
        )
    return tr(
        "A correct learner looks so until it first finds a reward: explore more, and break ties "
        "at random, since np.argmax always takes the first action. If it has found one, see that "
        "the table holds floats and that the last step's reward is counted."
    )


def order_hints(check: Check) -> list[str]:
    """Return how the columns were read, and any order in which the numbers are far nearer."""
    table, world = check.table, check.compiled.world
    if not table.actions_assumed:
        return []
    hints = _nearer_order(check)
    if not hints and (check.policy_optimal or not world.has_map):
        return []
    read = tr(
        "Its actions were read as {order}. If they are not, give the action order (--actions).",
        order=", ".join(map(world.action_label, range(check.compiled.mdp.actions))),
    )
    return [*hints, read]


def _nearer_order(check: Check) -> list[str]:
    order, expected = best_order(check.table, check.solution), check.table.part_of(check.solution)
    other = check.table.with_columns(order)
    errors = np.where(check.compared, np.abs(other.entries - expected), 0)
    if not 2 * np.nansum(errors) < np.nansum(np.abs(check.errors)):
        return []
    wrong = check.compared & beyond(other.entries, expected, other.allowance(check.solution))
    return [
        tr(
            "In the order {order}, it differs in {wrong:,} of them, by at most {error:.3g}.",
            order=", ".join(map(check.compiled.world.action_label, order)),
            wrong=np.count_nonzero(wrong),
            error=largest(errors),
        )
    ]


def better_order(check: Check, progress: Progress) -> str | None:
    """Return a sentence on an order of the columns in which the policy earns far more, if any."""
    decisions, world = check.decisions, check.compiled.world
    is_in_doubt = check.table.actions_assumed and world.has_map and not check.evaluates
    if not is_in_doubt or decisions.optimal is not False:
        return None
    order, other = richest_order(decisions.policy, decisions.optimum, world, progress)
    own, most = check.greedy_return, check.optimal_value or 0
    if order == sorted(order) or most - other > 0.5 * (abs(most) if own is None else most - own):
        return None
    return tr(
        "With its actions in the order {order}, its policy would earn {earned:.4g}.",
        order=", ".join(map(world.action_label, order)),
        earned=other,
    )


def unchecked_remarks(check: Check, idle_wrong: Mask) -> list[str]:
    """Return what was left out. `idle_wrong` are entries that differ where no episode acts."""
    mdp, table, remarks = check.compiled.mdp, check.table, []
    states = np.flatnonzero(idle_wrong.reshape(len(idle_wrong), -1).any(axis=1))
    if len(states) and not check.wrong.any():
        if mdp.terminal[states].all():
            text = tr(
                "Only terminals differ, and they do not count. A terminal is worth 0: nothing is "
                "earned after it."
            )
        else:
            text = tr(
                "It differs only where no episode acts, so a learner never updates it: {states}.",
                states=first_few(place_label(check.compiled.world, int(each)) for each in states),
            )
        remarks.append(text)
    unbounded = mdp.playing & np.isnan(check.solution.values)
    if count := np.count_nonzero(unbounded[: len(table.entries)]):
        remarks.append(tr("States with no finite value are not checked: {count:,}.", count=count))
    if len(table.entries) < mdp.states:
        remarks.append(tr("Only the states in which nothing is picked up were given."))
    return remarks
