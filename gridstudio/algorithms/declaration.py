"""What an algorithm declares, once. The form, the flags and the contract tests read this."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

import numpy as np

from gridstudio.algorithms.engine.memory import Layout, Memory, Number, Table
from gridstudio.algorithms.equations import Assumption, Line
from gridstudio.algorithms.marks import Marks
from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.parameters import Parameter, Value, parse_all
from gridstudio.core.text import later
from gridstudio.mdp.model import Mdp


class Family(Enum):
    PLANNING = later("Planning, with the model given")
    PREDICTION = later("Model-free prediction")
    ON_POLICY = later("Model-free control, on-policy")
    OFF_POLICY = later("Model-free control, off-policy")
    LEARNED_MODEL = later("Control with a learned model")


class Limit(Enum):
    """What an algorithm converges to as its rate decays."""

    OPTIMUM = auto()  # also for any of our control learners whose limit is not known
    GIVEN_POLICY = auto()
    BEST_SOFT_POLICY = auto()
    UNKNOWN = auto()  # a user's code that does not say; its values are not scored


@dataclass(frozen=True)
class Renumbering:
    """The new id of each old state and action, or -1, after an edit that moved them."""

    states: Ints
    actions: Ints
    allowed: Mask  # which actions each new state has

    def carry(self, old: Array, new: Array, by_action: bool = True) -> None:
        """Copy what survives from one table with a row per state into another."""
        states = np.flatnonzero(self.states >= 0)
        columns = self.actions if by_action else np.arange(1)
        kept = np.flatnonzero(columns >= 0)
        new[np.ix_(self.states[states], columns[kept])] = old[np.ix_(states, kept)]


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True, eq=False)
class Part:
    """Parameters, numbers and tables that belong together, with the Python that looks after them.

    Rules read a parameter as `run.<name>`, and a choice as its position among the choices.
    """

    parameters: tuple[Parameter, ...] = ()
    settings: Mapping[str, Number] = field(default_factory=dict)
    numbers: Mapping[str, Number] = field(default_factory=dict)
    tables: tuple[Table, ...] = ()
    # Values of settings so common that a kernel with them compiled in is worth having.
    usual: Mapping[str, Number] = field(default_factory=dict)
    # Raises InputError if the algorithm cannot work on this MDP.
    check: Callable[[Mdp], None] = _nothing
    # These two are called at the start, and after any change of world or parameter:
    # the first sets the lengths of tables and the given ones, the second mends the rest.
    configure: Callable[[Memory, Mdp], None] = _nothing
    adapt: Callable[[Memory, Mdp], None] = _nothing
    # Tables by state and action follow a renumbering by themselves; those that hold ids need this.
    renumber: Callable[[Memory, Renumbering], None] = _nothing
    # Called when an edit cuts the episode short.
    abandon: Callable[[Memory], None] = _nothing
    # Called when the kernel stops for lack of room.
    grow: Callable[[Memory], None] = _nothing
    # What to draw, given the state that the user points at.
    marks: Callable[[Memory, int | None], Iterator[Marks]] = lambda run, focus: iter(())


@dataclass(frozen=True, eq=False)
class Algorithm:
    """`tick` does one piece of work: a move, or an update, or a move and its update."""

    name: str
    title: str
    family: Family
    summary: str
    equation: str
    tick: Callable[[Memory], None]
    explain: Callable[[Memory], list[Line]]  # the last update, from what `tick` recorded
    parts: tuple[Part, ...]
    limit: Limit = Limit.OPTIMUM
    assumptions: Callable[[Memory], list[Assumption]] = lambda run: []
    # Whether to compile kernels of their own for the usual settings. It pays for a tiny tick.
    tuned: bool = False
    # If so, `tick` calls a user's own Python, whose state we can neither compile nor rewind.
    foreign: bool = False
    # Whether, on this MDP, its values are to be those of its policy, worked out exactly.
    keeps_only_policy: Callable[[Mdp], bool] = lambda mdp: False
    # The states for which it has no value to show.
    unknown: Callable[[Memory], Mask | None] = lambda run: None

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(parameter for part in self.parts for parameter in part.parameters)

    @cached_property
    def usual(self) -> dict[str, Number]:
        parts = self.parts if self.tuned else ()
        return {name: value for part in parts for name, value in part.usual.items()}

    @cached_property
    def layout(self) -> Layout:
        settings = {p.identifier: as_number(p, p.default) for p in self.parameters}
        return Layout(
            settings
            | {name: start for part in self.parts for name, start in part.settings.items()},
            {name: start for part in self.parts for name, start in part.numbers.items()},
            {table.name: table for part in self.parts for table in part.tables},
        )

    @property
    def moves(self) -> bool:
        """Whether an agent walks the world. If not, a step is a backup and an episode a sweep."""
        return "visits" in self.layout.tables

    @property
    def takes_policy(self) -> bool:
        return self.limit is Limit.GIVEN_POLICY

    @property
    def scored(self) -> bool:
        """Whether there are exact values to hold its own against."""
        return self.limit is not Limit.UNKNOWN

    @property
    def controls(self) -> bool:
        """Whether it seeks a good policy. A user's state values may be only a prediction."""
        return not self.takes_policy and (self.scored or "values" not in self.layout.tables)

    def for_run(
        self, mdp: Mdp, parameters: Mapping[str, Value], seed: int, chances: Floats | None
    ) -> "Algorithm":
        """The algorithm as one run uses it. A user's agent learns its tables only here."""
        return self

    def check(self, mdp: Mdp) -> None:
        """Raise InputError if this algorithm cannot work on `mdp`."""
        for part in self.parts:
            part.check(mdp)

    def accepts(self, name: str) -> bool:
        return any(parameter.name == name for parameter in self.parameters)

    def settle(self, given: Mapping[str, Any]) -> dict[str, Value]:
        """Every parameter's value: the `given` ones validated, the rest at their defaults.

        Giving a variant's own parameter chooses that variant: `temperature` means softmax.
        """
        chosen = parse_all(self.parameters, given, self.name)
        values = {parameter.name: parameter.default for parameter in self.parameters} | chosen
        for parameter in self.parameters:
            if parameter.name in chosen and parameter.only_with and not parameter.matters(values):
                variant, wanted = parameter.only_with
                values[variant] = chosen.get(variant, wanted[0])
        return values


def as_number(parameter: Parameter, value: Value) -> Number:
    """A parameter's value as rules read it. Unset is 0."""
    if isinstance(value, str):
        return list(parameter.choices).index(value)
    return value if value is not None else 0.0
