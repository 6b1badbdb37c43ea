"""The outcome of checking a user's table or policy."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.parameters import parse_whole
from gridstudio.core.signatures import checked
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.decisions import Decisions, WrongDecision, place_label
from gridstudio.studies.checking.mistake import Mistake
from gridstudio.studies.checking.policy_report import decision_lines, policy_verdict
from gridstudio.studies.checking.standing import Standing
from gridstudio.studies.checking.user_table import UserTable, largest


def _count(most: int | None) -> int | None:
    return None if most is None else parse_whole("most", most, 0, 2**62)


class WrongEntry(NamedTuple):
    state: int
    action: int | None
    place: str  # as the user reads it
    yours: float  # NaN if it is missing
    exact: float


@dataclass(frozen=True, eq=False, repr=False)
class Check:
    """Arrays are by state, as the table is. It is true if the table is right.

    A policy stands here as the table of its exact values, and is right if it is optimal.
    """

    compiled: CompiledWorld
    solution: Exact
    table: UserTable
    compared: Mask  # none is in a state where no episode acts
    wrong: Mask
    decisions: Decisions  # of the policy, or of the table's greedy one
    is_policy: bool = False
    evaluates: bool = False  # the table is meant to hold a given policy's values
    numbers: Standing | None = None  # None for a policy, and for a table that is right
    mistakes: list[Mistake] = field(default_factory=list)  # together they explain the table
    hints: list[str] = field(default_factory=list)  # whatever else is to be said of the numbers
    policy_hints: list[str] = field(default_factory=list)

    @property
    def right(self) -> bool:
        if self.is_policy:
            return bool(self.policy_optimal)
        return not self.wrong.any() and not self.table.turned

    def __bool__(self) -> bool:
        return self.right

    @property
    def kind(self) -> str:
        return "policy" if self.is_policy else "q" if self.table.is_q else "values"

    @property
    def greedy_return(self) -> float | None:
        """The exact value of its policy at the start, with ties shared evenly, if it is finite."""
        return self.decisions.exact.start_value

    @property
    def optimal_value(self) -> float | None:
        return self.decisions.optimum.start_value

    @property
    def policy_optimal(self) -> bool | None:
        """Whether its policy earns the optimum, however ties fall; None if none is finite."""
        return self.decisions.optimal

    @property
    def standing(self) -> str | None:
        """How the numbers look, in a word of `Standing`. None for a policy."""
        return self.numbers.name if self.numbers else None if self.is_policy else "exact"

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

    @checked
    def wrong_decisions(self, most: int | None = None) -> list[WrongDecision]:
        """Return the wrong decisions in the states that its policy comes to, costliest first.

        Each has `state`, `place`, `action`, the `best` actions, its `cost` each time, and its
        `chance`, which is below 1 where actions tie.

        Parameters:
            most: how many to list. By default, all.

        Example:
            gridstudio.check("cliff-walking", policy="random").wrong_decisions(3)
        """
        return self.decisions.listed(self.compiled.world, _count(most))

    @checked
    def differences(self, most: int | None = None) -> list[WrongEntry]:
        """Return the entries that differ: the largest first, and those missing before any.

        Each has `state`, `action`, `place`, `yours` and `exact`.

        Parameters:
            most: how many to list. By default, all.

        Example:
            run = gridstudio.train("cliff-walking", "sarsa", episodes=20)
            gridstudio.check("cliff-walking", run).differences(3)
        """
        places, expected = np.argwhere(self.wrong), self.table.part_of(self.solution)
        sizes = np.nan_to_num(np.abs(self.errors[self.wrong]), nan=np.inf)
        found = []
        for place in map(tuple, places[np.argsort(-sizes, kind="stable")[: _count(most)]].tolist()):
            state, action = place[0], place[1] if self.table.is_q else None
            label = place_label(self.compiled.world, state, action)
            numbers = float(self.table.entries[place]), float(expected[place])
            found.append(WrongEntry(state, action, label, *numbers))
        return found

    @property
    def comparison(self) -> str:
        """A sentence on how many entries agree with the exact table."""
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

    def on_policy(self, most: int = 5) -> list[str]:
        """Lines on the policy: its verdict first, and at most so many wrong decisions."""
        if self.evaluates or self.policy_optimal is None:
            return [policy_verdict(self.decisions)] if self.is_policy else []
        lines = decision_lines(self.decisions, self.compiled.world, most)
        return [policy_verdict(self.decisions), *lines, *self.policy_hints]

    def on_numbers(self) -> list[str]:
        """Lines on the numbers: their verdict first. A policy has only remarks."""
        mistakes = [mistake.text for mistake in self.mistakes]
        if self.is_policy:
            return [*mistakes, *self.table.notes, *self.hints]
        verdict = self.numbers.text if self.numbers and self.numbers.text else self.comparison
        advice = [self.numbers.advice] if self.numbers and self.numbers.advice else []
        return [verdict, *mistakes, *advice, *self.table.notes, *self.hints]

    @property
    def verdict(self) -> str:
        """A sentence on the policy, and one on the numbers."""
        return " ".join([*self.on_policy(0)[:1], *self.on_numbers()[: not self.is_policy]])

    @property
    def remarks(self) -> list[str]:
        """The mistakes in words, and whatever else the user should know."""
        on_policy = [] if self.evaluates else self.policy_hints
        return [*self.on_numbers()[not self.is_policy :], *on_policy]

    def __repr__(self) -> str:
        return "\n".join([*self.on_policy(), *self.on_numbers()])
