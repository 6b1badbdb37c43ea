"""Holding a user's table against the exact one, and naming the mistake that explains the rest."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import first_few, tr
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.mdp.reach import steps_from
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.checking.evidence import UNSETTLED, Inquiry, transposed
from gridstudio.studies.checking.suspects import Mistake, Suspects
from gridstudio.studies.checking.user_table import UserTable, beyond, largest
from gridstudio.world.edits import World


class WrongEntry(NamedTuple):
    state: int
    action: int | None
    place: str  # as the user reads it
    yours: float  # NaN if it is missing
    exact: float


@dataclass(frozen=True, eq=False, repr=False)
class Check:
    """Arrays are by state, as the table is. It is true if the table is right."""

    compiled: CompiledWorld
    solution: Exact
    table: UserTable
    compared: Mask
    wrong: Mask
    mistakes: list[Mistake] = field(default_factory=list)  # together they explain the table
    hints: list[str] = field(default_factory=list)  # what differs, where no mistake is named

    @property
    def right(self) -> bool:
        return not self.wrong.any() and not self.table.turned

    def __bool__(self) -> bool:
        return self.right

    @property
    def kind(self) -> str:
        return "q" if self.table.is_q else "values"

    @cached_property
    def errors(self) -> Floats:
        """The user's entries less the exact ones; NaN where there is nothing to compare."""
        return np.where(
            self.compared, self.table.entries - self.table.part_of(self.solution), np.nan
        )

    def cells_with(self, entries: Mask) -> Mask:
        """The cells, or a table MDP's states, that hold any of these entries."""
        return self.compiled.world.arrange(
            np.asarray(entries.reshape(len(entries), -1).any(axis=1))
        )

    @property
    def largest_error(self) -> float:
        return largest(self.errors)

    def differences(self, most: int | None = None) -> list[WrongEntry]:
        """The largest first, and those that are missing before any."""
        places, expected = np.argwhere(self.wrong), self.table.part_of(self.solution)
        sizes = np.nan_to_num(np.abs(self.errors[self.wrong]), nan=np.inf)
        found = []
        for place in map(tuple, places[np.argsort(-sizes, kind="stable")[:most]].tolist()):
            state, action = place[0], place[1] if self.table.is_q else None
            label = _label(self.compiled.world, state, action)
            numbers = float(self.table.entries[place]), float(expected[place])
            found.append(WrongEntry(state, action, label, *numbers))
        return found

    @property
    def verdict(self) -> str:
        count, wrong = np.count_nonzero(self.compared), np.count_nonzero(self.wrong)
        name = "Q" if self.table.is_q else "V"
        if self.right:
            return tr(
                "Your {name} table is right: all {count:,} entries agree.", name=name, count=count
            )
        if not wrong:
            return tr("Your {name} table has the right numbers in the wrong shape.", name=name)
        return tr(
            "Your {name} table differs from the exact one in {wrong:,} of {count:,} entries.",
            name=name,
            wrong=wrong,
            count=count,
        )

    @property
    def remarks(self) -> list[str]:
        """The mistakes in words, and whatever else the user should know."""
        remarks, mdp = [mistake.text for mistake in self.mistakes], self.compiled.mdp
        remarks += [*self.table.notes, *self.hints]
        unbounded = mdp.playing & np.isnan(self.solution.values)
        if count := np.count_nonzero(unbounded[: len(self.wrong)]):
            remarks.append(
                tr("States with no finite value are not checked: {count:,}.", count=count)
            )
        if len(self.wrong) < mdp.states:
            remarks.append(tr("Only the states in which no flower is picked were given."))
        return remarks

    def __repr__(self) -> str:
        return " ".join([self.verdict, *self.remarks])


def check_table(
    compiled: CompiledWorld,
    table: UserTable,
    policy: Floats | None = None,
    tolerance: float | None = None,
    progress: Progress = no_progress,
) -> Check:
    """Compare a user's table with the optimum, or with the values of `policy` if given."""
    mdp = compiled.mdp
    exact = compiled.optimum(progress) if policy is None else evaluate(mdp, policy, progress)
    table = _likeliest(table, exact)
    if not (table.compared(exact) & table.spread(mdp.playing)).any():
        raise InputError(tr("No state here has a finite value, so there is nothing to check."))
    if table.unknown_names:
        table = _by_best_order(table, exact, compiled.world)
    check = _compare(compiled, exact, table, tolerance)
    turned = [transposed()] if table.turned else []
    if not check.wrong.any():
        return replace(check, mistakes=turned)
    acting = mdp.playing
    if len(mdp.starts):
        acting = acting & (steps_from(mdp, mdp.starts, progress) >= 0)
    found: list[Mistake] | None = []
    if (check.wrong & table.spread(acting) & np.isfinite(table.entries)).any():
        # A learner leaves an entry as it began if no episode acts there.
        untouched = ~table.spread(acting) & ~(np.abs(table.entries) > 0)
        counted = check.compared & table.spread(mdp.playing) & ~untouched
        if (table.entries[counted] == 0).all():
            found = [Mistake("all-zero", tr("Every entry is 0: nothing was learned."))]
        else:
            inquiry = Inquiry(compiled.world, table, exact, counted, tolerance or 0)
            found = inquiry.mistakes(Suspects(compiled, exact, policy, progress))
    mistakes = [*turned, *(found or [])]
    hints = [] if found else [*_order_hint(check, tolerance), _hint(check, acting, found is None)]
    return replace(check, mistakes=mistakes, hints=hints)


def _compare(
    compiled: CompiledWorld, exact: Exact, table: UserTable, tolerance: float | None
) -> Check:
    compared, expected = table.compared(exact), table.part_of(exact)
    allowance = table.allowance(exact)
    if tolerance is not None:
        allowance = tolerance + 1e-12 * (1 + np.abs(expected)) + exact.error
    return Check(
        compiled, exact, table, compared, compared & beyond(table.entries, expected, allowance)
    )


def _distances(entries: Floats, expected: Floats) -> Floats:
    return np.asarray(np.nan_to_num(np.abs(entries - expected), nan=0).clip(max=1e100))


def _likeliest(table: UserTable, exact: Exact) -> UserTable:
    """The first reading, unless another is far nearer to the exact table."""

    def distance(reading: UserTable) -> float:
        errors = _distances(reading.entries, reading.part_of(exact))
        return float(errors[reading.spread(exact.mdp.playing)].sum())

    other = min(table.others, key=distance, default=table)
    return other if 2 * distance(other) < distance(table) else table


def _best_order(table: UserTable, exact: Exact) -> list[int]:
    """The action for each column that leaves the least error. Ties keep the world's order."""
    from scipy.optimize import linear_sum_assignment

    playing = exact.mdp.playing[: len(table.entries)]
    entries, expected = table.entries[playing], table.part_of(exact)[playing]
    costs = np.array([_distances(column[:, None], expected).sum(axis=0) for column in entries.T])
    order: list[int] = linear_sum_assignment(costs * (1 - 1e-9 * np.eye(len(costs))))[1].tolist()
    return order


def _by_best_order(table: UserTable, exact: Exact, world: World) -> UserTable:
    order = _best_order(table, exact)
    note = tr(
        "The header's action names are unknown: {names}. They were read as {order}, the order "
        "that fits best. To say what they are, give the action order (--actions).",
        names=", ".join(name[:20] for name in table.unknown_names),
        order=", ".join(map(world.action_label, order)),
    )
    return replace(table.with_columns(order), notes=(*table.notes, note), actions_assumed=False)


def _order_hint(check: Check, tolerance: float | None) -> list[str]:
    """Return how the columns were read, and any order in which the table is far nearer."""
    table, exact, world = check.table, check.solution, check.compiled.world
    if not table.actions_assumed:
        return []
    order = _best_order(table, exact)
    ours = ", ".join(map(world.action_label, sorted(order)))
    read = tr(
        "Its actions were read as {order}. If they are not, give the action order (--actions).",
        order=ours,
    )
    other = _compare(check.compiled, exact, table.with_columns(order), tolerance)
    if 2 * np.nansum(np.abs(other.errors)) >= np.nansum(np.abs(check.errors)):
        return [read]
    nearer = tr(
        "In the order {order}, it differs in {wrong:,} of them, by at most {error:.3g}.",
        order=", ".join(map(world.action_label, order)),
        wrong=np.count_nonzero(other.wrong),
        error=other.largest_error,
    )
    return [nearer, read]


def _hint(check: Check, acting: Mask, unproven: bool) -> str:
    """Return a sentence on what differs, for when no cause can be named."""
    table, wrong = check.table, check.wrong
    expected, playing = table.part_of(check.solution), check.compiled.mdp.playing
    if np.isnan(table.entries[wrong]).all():
        return tr("The entries that differ hold no number. The rest are right.")
    if not table.spread(playing)[wrong].any():
        return tr("Only terminals differ. A terminal is worth 0: nothing is earned after it.")
    if not table.spread(acting)[wrong].any():
        states = np.unique(np.argwhere(wrong)[:, 0]).tolist()
        return tr(
            "It differs only where no episode acts, so a learner never updates it: {states}.",
            states=first_few(_label(check.compiled.world, state, None) for state in states),
        )
    if not beyond(table.entries, expected, table.rounding * (1 + 1e-9))[wrong].any():
        return tr("It has too few digits to tell. Write more of them, or give a tolerance.")
    entries = table.entries[check.compared & table.spread(playing)]
    if (entries == entries.round()).all() and (expected[wrong] % 1 > 0).any():
        return tr("It holds only whole numbers, and the exact table does not.")
    if not beyond(table.entries, expected, 10 * UNSETTLED * largest(expected))[wrong].any():
        return tr(
            "It is close: no entry is off by more than {error:.2g}. Iterate for longer, or "
            "give a tolerance.",
            error=check.largest_error,
        )
    if unproven:
        return tr("These numbers do not single out one cause.")
    return tr("None of the usual mistakes explains the difference.")


def _label(world: World, state: int, action: int | None) -> str:
    label = world.state_label(state)
    if layer := world.space.layer_of(int(state)):
        label = tr("{state} with picked = {layer}", state=label, layer=layer)
    return label if action is None else f"{label}, {world.action_label(action)}"
