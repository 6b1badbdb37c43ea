"""`gridstudio.check`."""

import os
from dataclasses import replace
from typing import Any

import numpy as np

from gridstudio.api.arguments import WorldLike, no_gamma_note, to_compiled_world, to_policy
from gridstudio.api.check_result import CheckResult
from gridstudio.api.results import Result, require_world
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import with_encoding
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import later, tr
from gridstudio.files.overwriting import input_files
from gridstudio.files.safe import at
from gridstudio.files.user_tables.action_order import ActionNames
from gridstudio.files.user_tables.reading import read_user_table, table_from_array
from gridstudio.mdp.policy_validation import PolicyError
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.checking.check import Check
from gridstudio.studies.checking.judging import check_policy, check_table
from gridstudio.studies.checking.user_table import UserTable

TOLERANCE = Parameter(
    "tolerance",
    later("Tolerance"),
    later("How far an entry may be off. Unset, it follows the digits that are written."),
    None,
    low=0,
    high=1e15,
    optional=True,
)
# In a smaller world, a few whole numbers are as likely to be values as actions.
_FEWEST_STATES = 5


@checked
def check(
    world: WorldLike,
    table: Any = None,
    policy: Any = None,
    tolerance: float | str | None = None,
    *,
    gamma: float | None = None,
    actions: ActionNames = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> CheckResult:
    """Judge your V table, Q table or policy: is it optimal, and if not, what is wrong with it?

    Parameters:
        world: a world, a preset's name, a path, or a Gymnasium environment, in whose numbering
            the table then is.
        table: an array, a dict, a DataFrame, a result or a path. It may hold a policy.
        policy: with a table, the policy that it values, given as for `solve`; unset, the optimum.
            With no table, the policy to judge.
        tolerance: how far an entry may be off. Unset, it follows the digits that are written.
        gamma: your program's discount, in place of the world's. An environment has none.
        actions: the order of numbered actions: "gymnasium", or a list of their names.
        encoding: of its text files, if that is not UTF-8, such as "gbk".
        progress: called with the share done. It cancels by raising.

    Example:
        q = gridstudio.train("cliff-walking", "sarsa", episodes=500, alpha=0.5).q
        result = gridstudio.check("cliff-walking", q)
        print(result.verdict, result.wrong_decisions())
    """
    allowed = TOLERANCE.parse(tolerance)
    world, table, policy = with_encoding(encoding, world, table, policy)
    compiled, warnings = _world(world, gamma, progress)
    if table is None and policy is None:
        raise InputError(tr("Give a table or a policy to check."))
    checker = _Checker(compiled, actions, None if allowed is None else float(allowed), progress)
    if table is None:
        result = checker.policy(policy)
    elif policy is None and not isinstance(table, Result):
        result = checker.table_or_policy(table)
    else:
        result = checker.table(checker.read(table), policy)
    return CheckResult.of(
        result, warnings, input_files(world, table, parameters={"policy": policy})
    )


def _world(
    world: WorldLike, gamma: float | None, progress: Progress
) -> tuple[CompiledWorld, list[str]]:
    compiled, notes = to_compiled_world(world, progress)
    require_world(compiled)
    if gamma is None:
        return compiled, notes
    changed = compiled.world.copy()
    changed.rules = changed.rules.changed(gamma=gamma)
    return CompiledWorld.of(changed), [note for note in notes if note != no_gamma_note()]


class _Checker:
    """Reads what a user gives for one world, and has it judged."""

    def __init__(
        self,
        compiled: CompiledWorld,
        actions: ActionNames,
        tolerance: float | None,
        progress: Progress,
    ) -> None:
        self._compiled, self._actions = compiled, actions
        self._tolerance, self._progress = tolerance, progress

    def read(self, table: Any) -> UserTable:
        world, mdp = self._compiled.world, self._compiled.mdp
        if isinstance(table, Result):
            if table.compiled.mdp.allowed.shape != mdp.allowed.shape:
                raise InputError(
                    tr("That result is for a world of another size, moves, flowers or keys.")
                )
            return UserTable(table.own_table.copy(), np.zeros(table.own_table.shape))
        if isinstance(table, os.PathLike) or (isinstance(table, str) and "\n" not in table):
            return read_user_table(table, world, mdp, self._progress, self._actions)
        if not hasattr(table, "__len__"):
            raise refusal("table", tr("an array, a dict, a result or a path"), table)
        with at("table"):
            return table_from_array(table, world, mdp, self._actions)

    def table(self, table: UserTable, policy: Any = None) -> Check:
        compiled, evaluated, notes = self._compiled, None, list[str]()
        if policy is not None:
            name, given = to_policy(compiled, policy, self._progress, self._actions, notes)
            if name != "optimal":
                evaluated = compiled.policy(name, 0, given, self._progress)
        return _noted(
            check_table(compiled, table, evaluated, self._tolerance, self._progress), notes
        )

    def policy(self, policy: Any) -> Check:
        compiled, notes = self._compiled, list[str]()
        name, given = to_policy(compiled, policy, self._progress, self._actions, notes, True)
        if given is None:
            given = compiled.policy(name, progress=self._progress)
        return _noted(check_policy(compiled, given, self._progress), notes)

    def table_or_policy(self, given: Any) -> Check:
        """Judge it as a table, unless it is none, or looks more like a policy."""
        try:
            table = self.read(given)
        except InputError as no_table:
            try:
                return self.policy(given)
            except PolicyError:
                raise
            except InputError:
                raise no_table from None
        if not self._looks_like_policy(table):
            return self.table(table)
        as_table = self.table(table)
        if as_table.right or as_table.mistakes:
            return as_table
        # Wrong values must not pass for a right policy, where the exact ones are such numbers too.
        entries = table.entries[as_table.compared]
        exact = table.part_of(as_table.solution).round(9)
        is_small = as_table.cells_with(as_table.compared).sum() < _FEWEST_STATES
        if not table.is_q and (is_small or np.isin(entries, exact).all()):
            note = tr("It was read as values. If it is a policy, give it as the policy alone.")
            return _noted(as_table, [note])
        note = tr("It was read as a policy. If it holds values, give the policy 'optimal' too.")
        return _noted(self.policy(given), [note])

    def _looks_like_policy(self, table: UserTable) -> bool:
        """Whether it holds only actions' numbers, or in each row only probabilities."""
        mdp = self._compiled.mdp
        entries = table.entries[mdp.playing[: len(table.entries)]]
        if mdp.actions == 1 or not np.nan_to_num(entries).any():
            return False
        if not table.is_q:
            return bool(np.isin(entries[~np.isnan(entries)], np.arange(mdp.actions)).all())
        rows = np.nan_to_num(entries[~np.isnan(entries).all(axis=1)]).clip(-1, 2)
        return bool((rows >= 0).all() and (np.abs(rows.sum(axis=1) - 1) < 0.021).all())


def _noted(result: Check, notes: list[str]) -> Check:
    unsaid = [note for note in notes if note not in result.remarks]
    return replace(result, hints=[*result.hints, *unsaid])
