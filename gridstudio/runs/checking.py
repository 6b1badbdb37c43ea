"""Holding a user's table against the exact one, and naming the mistake that explains the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.runs.checking_suspects import Mistake, Suspects
from gridstudio.runs.checking_table import UserTable, beyond
from gridstudio.runs.stage import Stage
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld

# A table may be this far from converged, as a share of its largest value, and still be diagnosed.
_UNSETTLED = 1e-3


class Difference(NamedTuple):
    state: int
    action: int | None
    place: str  # as the user reads it
    yours: float  # NaN if it is missing
    exact: float


@dataclass(frozen=True, eq=False, repr=False)
class Check:
    """Arrays are by state, as the table is. It is true if the table is right."""

    stage: Stage
    solution: Exact
    table: UserTable
    compared: Mask
    wrong: Mask
    mistakes: list[Mistake] = field(default_factory=list)  # together they explain the table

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
        """Yours less the exact entry. NaN where there is nothing to compare."""
        return np.where(
            self.compared, self.table.entries - self.table.part_of(self.solution), np.nan
        )

    def cells_with(self, entries: Mask) -> Mask:
        """The cells, or a table MDP's states, that hold any of these entries."""
        return self.stage.world.arrange(np.asarray(entries.reshape(len(entries), -1).any(axis=1)))

    @property
    def largest_error(self) -> float:
        return float(np.fmax.reduce(np.abs(self.errors), axis=None, initial=0))

    def differences(self, most: int | None = None) -> list[Difference]:
        """The largest first, and those that are missing before any."""
        places, truth = np.argwhere(self.wrong), self.table.part_of(self.solution)
        sizes = np.nan_to_num(np.abs(self.errors[self.wrong]), nan=np.inf)
        found = []
        for place in map(tuple, places[np.argsort(-sizes, kind="stable")[:most]].tolist()):
            state, action = place[0], place[1] if self.table.is_q else None
            label = _label(self.stage.world, state, action)
            numbers = float(self.table.entries[place]), float(truth[place])
            found.append(Difference(state, action, label, *numbers))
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
        remarks, mdp = [mistake.text for mistake in self.mistakes], self.stage.mdp
        if not self.right and not remarks:
            remarks.append(self._hint())
        unbounded = mdp.playing & np.isnan(self.solution.values)
        if count := np.count_nonzero(unbounded[: len(self.wrong)]):
            remarks.append(
                tr("States with no finite value are not checked: {count:,}.", count=count)
            )
        if len(self.wrong) < mdp.states:
            remarks.append(tr("Only the states in which no flower is picked were given."))
        return remarks

    def _hint(self) -> str:
        table, truth = self.table, self.table.part_of(self.solution)
        if np.isnan(table.entries[self.wrong]).all():
            return tr("The entries that differ hold no number. The rest are right.")
        if not table.spread(self.stage.mdp.playing)[self.wrong].any():
            return tr("Only terminals differ. A terminal is worth 0: nothing is earned after it.")
        if not beyond(table.entries, truth, table.rounding * (1 + 1e-9))[self.wrong].any():
            return tr("It has too few digits to tell. Write more of them, or give a tolerance.")
        if not beyond(table.entries, truth, 10 * _UNSETTLED * _size(truth))[self.wrong].any():
            return tr(
                "It is close: no entry is off by more than {error:.2g}. Iterate for longer, or "
                "give a tolerance.",
                error=self.largest_error,
            )
        return tr("None of the usual mistakes explains the difference.")

    def __repr__(self) -> str:
        return " ".join([self.verdict, *self.remarks])


def check_table(
    stage: Stage,
    table: UserTable,
    chances: Floats | None = None,
    tolerance: float | None = None,
    progress: Progress = no_progress,
) -> Check:
    """Against the optimum, or the values of the policy that has these `chances`."""
    exact = stage.optimum(progress) if chances is None else evaluate(stage.mdp, chances, progress)
    if table.other:
        table = min(
            table, table.other, key=lambda each: np.nansum(abs(each.entries - each.part_of(exact)))
        )
    compared, truth = table.compared(exact), table.part_of(exact)
    if not (compared & table.spread(stage.mdp.playing)).any():
        raise InputError(tr("No state here has a finite value, so there is nothing to check."))
    allowance = table.allowance(exact)
    if tolerance is not None:
        allowance = tolerance + 1e-12 * (1 + np.abs(truth)) + exact.error
    check = Check(stage, exact, table, compared, compared & beyond(table.entries, truth, allowance))
    mistakes = [_swapped()] if table.turned else []
    if (check.wrong & table.spread(stage.mdp.playing) & np.isfinite(table.entries)).any():
        suspects = Suspects(stage, exact, chances, progress)
        found = sorted(_explanations(check, suspects, tolerance), key=len)
        mistakes += found[0] if found else []
    return replace(check, mistakes=mistakes)


def _size(table: Floats) -> float:
    return float(np.fmax.reduce(np.abs(table), axis=None, initial=0))


def _label(world: World, state: int, action: int | None) -> str:
    label = world.state_label(state)
    if isinstance(world, GridWorld) and (layer := world.locate(state)[2]):
        label = tr("{state} with picked = {layer}", state=label, layer=layer)
    return label if action is None else f"{label}, {world.action_label(action)}"


def _swapped() -> Mistake:
    text = tr("Rows and columns are swapped: your table is transposed. A cell here is (row, col).")
    return Mistake("transposed", text)


def _explanations(
    check: Check, suspects: Suspects, tolerance: float | None
) -> Iterator[list[Mistake]]:
    """Sets of mistakes that would each give this table, up to the first that is just one."""
    world, tables = check.stage.world, [(list[Mistake](), check.table)]
    if isinstance(world, GridWorld) and min(world.rows, world.cols) > 1 and not check.table.turned:
        tables.append(([_swapped()], check.table.swapped(world.rows, world.cols)))
    # An explanation must leave far less than the error that it is to explain.
    slack = min(_UNSETTLED * _size(check.table.part_of(check.solution)), check.largest_error / 50)
    trials = chain(
        ((layout, table, check.solution) for layout, table in tables),
        (
            ([*layout, mistake], table, exact)
            for mistake, exact in suspects.plain()
            for layout, table in tables
        ),
        (
            ([*layout, mistake], table, exact)
            for layout, table in tables
            for mistake, exact in suspects.fitted(table)
        ),
    )
    for mistakes, table, exact in trials:
        order = _order(table, exact, check, max(slack, tolerance or 0))
        if order is None:
            continue
        if order != sorted(order):
            mistakes = [_reordered(world, order), *mistakes]
        if mistakes:
            yield mistakes
        if len(mistakes) == 1:
            return


def _order(table: UserTable, exact: Exact, check: Check, slack: float) -> list[int] | None:
    """The action that each column holds, if the table is this exact one in any order."""
    from scipy.optimize import linear_sum_assignment

    count = len(table.entries)
    # Terminals are left out: what a mistake leaves in them differs from one program to the next.
    states = (check.stage.mdp.playing & exact.mdp.playing)[:count]
    wanted = check.compared.reshape(count, -1)[states]
    entries, truth, allowance = (
        each.reshape(count, -1)[states]
        for each in (table.entries, table.part_of(exact), table.allowance(exact))
    )
    known = np.isfinite(truth)
    if 2 * np.count_nonzero(known & wanted) <= np.count_nonzero(wanted):
        return None
    allowance = allowance.max(axis=1, keepdims=True) + slack
    columns = range(entries.shape[1])
    misfits = np.array(
        [(beyond(entries[:, [own]], truth, allowance) & known).any(axis=0) for own in columns]
    )
    owns, order = linear_sum_assignment(2 * len(columns) * misfits - np.eye(len(columns)))
    return None if misfits[owns, order].any() else order.tolist()


def _reordered(world: World, order: list[int]) -> Mistake:
    text = tr(
        "Your actions are in another order: {yours}. Here the order is {ours}.",
        yours=", ".join(map(world.action_label, order)),
        ours=", ".join(map(world.action_label, sorted(order))),
    )
    return Mistake("action-order", text, [world.action_names[action] for action in order])
