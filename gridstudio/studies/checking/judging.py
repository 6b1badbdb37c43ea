"""Judging a user's table or policy: first its decisions, then its numbers."""

from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.mdp.policies import share_evenly
from gridstudio.mdp.policy_validation import normalised
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.decisions import Decisions, acting_states, greedy_actions
from gridstudio.studies.checking import hints
from gridstudio.studies.checking.action_orders import best_policy_order, by_best_order, distances
from gridstudio.studies.checking.check import Check
from gridstudio.studies.checking.evidence import Conclusion, Inquiry
from gridstudio.studies.checking.learner_signs import learner_sign
from gridstudio.studies.checking.mistake import Mistake, named, other_order
from gridstudio.studies.checking.policy_report import loop_remarks, tie_remarks
from gridstudio.studies.checking.standing import (
    Closeness,
    Standing,
    beyond_range,
    changed_entries,
    has_settled,
)
from gridstudio.studies.checking.suspects import Suspects
from gridstudio.studies.checking.user_table import UserTable, beyond
from gridstudio.studies.checking.wrong_targets import wrong_target
from gridstudio.world.edits import World

# A policy must be best in this many states, by three actions or more, to prove another order.
_FEWEST_STATES = 8
_STANDINGS = {"stopped-early": "under-trained", "epsilon-greedy": "on-policy"}


@np.errstate(over="ignore", invalid="ignore")  # a table that has diverged overflows everywhere
def check_table(
    compiled: CompiledWorld,
    table: UserTable,
    policy: Floats | None = None,
    tolerance: float | None = None,
    progress: Progress = no_progress,
) -> Check:
    """Compare a user's table with the optimum, or with the values of `policy` if given."""
    mdp, world, optimum = compiled.mdp, compiled.world, compiled.optimum(progress)
    exact = optimum if policy is None else evaluate(mdp, policy, progress)
    table, acting = _likeliest(table, exact, world), acting_states(mdp, progress)
    if not (table.compared(exact) & table.spread(acting)).any():
        acting = mdp.playing  # no start has a finite value, but other states may
    if not (table.compared(exact) & table.spread(acting)).any():
        raise InputError(tr("No state here has a finite value, so there is nothing to check."))
    if table.unknown_names:
        table = by_best_order(table, exact, world, policy is None, progress)
    expected, allowance = table.part_of(exact), table.allowance(exact)
    if tolerance is not None:
        allowance = tolerance + 1e-12 * (1 + np.abs(expected)) + exact.error
    differs = table.compared(exact) & beyond(table.entries, expected, allowance)
    counts = table.spread(acting)

    left_out = (optimum.q if table.is_q else optimum.values)[len(table.entries) :]
    greedy = chosen = greedy_actions(mdp, np.concatenate([table.entries, left_out]))
    if policy is None and tolerance is None and not (differs & counts).any():
        chosen = optimum.best  # rounding a right table may have made or broken a tie
    decisions = Decisions.of(optimum, share_evenly(mdp, chosen), progress)
    check = Check(
        compiled,
        exact,
        table,
        table.compared(exact) & counts,
        differs & counts,
        decisions,
        evaluates=policy is not None,
    )
    if check.wrong.any():
        check = _diagnosed(check, acting, policy, tolerance or 0, progress)
    if table.turned:
        numbers = check.numbers or Standing("mistaken", "")
        check = replace(check, mistakes=[named("transposed"), *check.mistakes], numbers=numbers)
    on_policy = loop_remarks(decisions, world)
    if len(left_out):
        on_policy.append(tr("In the states that were not given, it is taken to act at its best."))
    elif policy is None:
        on_policy += tie_remarks(decisions, greedy, world, progress)
    unchecked = hints.unchecked_remarks(check, differs & ~counts)
    return replace(check, hints=[*check.hints, *unchecked], policy_hints=on_policy)


def check_policy(compiled: CompiledWorld, given: Floats, progress: Progress = no_progress) -> Check:
    """Judge a policy of (states, actions) probabilities. A row of zeros takes any action."""
    mdp, world, optimum = compiled.mdp, compiled.world, compiled.optimum(progress)
    decisions = Decisions.of(optimum, normalised(mdp, given), progress)
    acting, remarks = acting_states(mdp, progress), loop_remarks(decisions, world)
    if unsaid := np.count_nonzero(decisions.on_the_way & ~given.any(axis=1)):
        text = tr(
            "States on the way for which it names no action, and so takes any: {count:,}.",
            count=unsaid,
        )
        remarks.append(text)
    aside = acting & ~decisions.on_the_way & given.any(axis=1)
    if count := np.count_nonzero(aside & decisions.wrong_anywhere.any(axis=1)):
        text = tr(
            "Wrong decisions in states that it never comes to, which cost nothing: {count:,}.",
            count=count,
        )
        remarks.append(text)
    return Check(
        compiled,
        optimum,
        UserTable(decisions.exact.values, np.zeros(mdp.states)),
        decisions.on_the_way,
        np.asarray(decisions.wrong.any(axis=1)),
        decisions,
        is_policy=True,
        mistakes=_misnumbered(compiled, decisions, acting),
        policy_hints=remarks,
    )


def _misnumbered(compiled: CompiledWorld, decisions: Decisions, acting: Mask) -> list[Mistake]:
    """Return the mistake of a policy that is best everywhere once its actions are renumbered."""
    policy, best = decisions.policy, decisions.optimum.best
    order = best_policy_order(policy, decisions.optimum, acting)
    taken = policy[acting][:, np.argsort(order)] > 0
    unused = np.count_nonzero(~taken.any(axis=0))
    telling = acting.sum() >= _FEWEST_STATES and unused <= min(1, len(order) - 3)
    if decisions.optimal is False and telling and order != sorted(order):
        return [] if (taken & ~best[acting]).any() else [other_order(compiled.world, order)]
    return []


def _likeliest(table: UserTable, exact: Exact, world: World) -> UserTable:
    """The first reading, unless another is far nearer to the exact table."""

    def distance(reading: UserTable) -> float:
        errors = distances(reading.entries, reading.part_of(exact))
        return float(errors[reading.spread(exact.mdp.playing)].sum())

    other = min(table.others, key=distance, default=table)
    # States that are named by number are in that order, unless the table all but proves another.
    is_numbered = all(str(name).isdecimal() for name in world.space.layout) and not world.has_map
    factor = 50 if is_numbered and other.notes != table.notes else 2
    return other if factor * distance(other) < distance(table) else table


def _diagnosed(
    check: Check, acting: Mask, policy: Floats | None, tolerance: float, progress: Progress
) -> Check:
    """Return the check of a table that differs, with its mistakes or else its standing."""
    compiled, table, exact = check.compiled, check.table, check.solution
    if not np.nan_to_num(table.entries[check.compared]).any():
        untrained = Standing("under-trained", "", hints.why_all_zero(check))
        return replace(check, mistakes=[named("all-zero")], numbers=untrained)
    changed = changed_entries(compiled.mdp, table, acting)
    conclusion = Conclusion([], [])
    if np.isfinite(table.entries[check.wrong]).any():
        inquiry = Inquiry(compiled.world, table, exact, check.compared, tolerance)
        conclusion = inquiry.conclusion(Suspects(compiled, exact, policy, progress))
    mistakes = conclusion.mistakes
    if [mistake.kind for mistake in mistakes] == ["stopped-early"]:
        mistakes = [] if has_settled(table, exact, policy, check.compared) else mistakes
    elif not mistakes and not conclusion.rivals:
        sign = learner_sign(compiled.mdp, table, acting, changed)
        if not sign and policy is None:
            sign = wrong_target(compiled.mdp, table, changed)
        mistakes = [sign] if sign else []
    if mistakes:
        name = _STANDINGS.get(mistakes[0].kind, "mistaken")
        return replace(check, mistakes=mistakes, numbers=Standing(name, ""))

    closeness = Closeness(table, exact, check.decisions, policy, progress)
    numbers = None if conclusion.rivals else closeness.standing()
    if not numbers or numbers.name != "converged":
        numbers = beyond_range(compiled.world, compiled.mdp, table, acting) or numbers
    remarks = [] if numbers and numbers.name == "on-policy" else hints.order_hints(check)
    if not numbers and (better := hints.better_order(check, progress)):
        # Until the order is settled, advice on training would mislead.
        return replace(check, numbers=Standing("under-trained", better), hints=remarks)
    if plain := hints.plain_difference(check):
        return replace(check, numbers=numbers or Standing("converged", ""), hints=[*remarks, plain])
    if odd := hints.odd_numbers(check):
        remarks += odd
        numbers = numbers or Standing("under-trained", "")
    elif conclusion.unproven:
        remarks.append(tr("These numbers do not single out one cause."))
        remarks += [tr("One that fits: {mistake}", mistake=each.text) for each in conclusion.rivals]
        numbers = numbers or (Standing("mistaken", "") if conclusion.rivals else None)
    return replace(check, numbers=numbers or closeness.under_trained(), hints=remarks)
