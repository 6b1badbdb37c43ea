"""What a rule's signature says, as plain data. With it, a saved run opens without the code."""

import inspect
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from numbers import Real
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.signatures import checked
from gridstudio.core.text import later, tr
from gridstudio.engine.rules.mistakes import RuleError, line_of_def
from gridstudio.engine.rules.side_effects import only_returns, replaces_table

_STEP = ("q", "v", "s", "a", "r", "s2", "a2", "done", "alpha", "gamma", "visits")
_MORE = ("truncated", "pi", "epsilon", "rng", "steps", "episodes")
_FOR_CHOOSING = ("q", "v", "s", "gamma", "visits", "epsilon", "rng", "steps", "episodes")
# These have a default in the form, which a rule may change.
SHARED = ("alpha", "epsilon")
# `train` or `compare` would take a parameter of one of these names for its own argument.
_RESERVED = (
    *("world", "algorithm", "episodes", "steps", "seed", "progress", "policy", "step_cap"),
    *("actions", "log", "runs", "out", "workers"),
)
_MOST_TABLES = 16
_LARGEST = 1e15


class OwnTable(NamedTuple):
    axes: tuple[str | int, ...]  # none means those of q or v
    start: float | None  # None makes it a table of estimates


@checked
def table(*axes: str | int, start: float = 0.0) -> Any:
    """Declare a further table of a rule, as the default of one of its arguments.

    Parameters:
        axes: "states", then "actions", then a length, each if wanted: `table("states")` has an
            entry for each state, `table(1)` just one. With none it has the shape of `q` or `v`.
        start: what each entry holds at first.

    Example:
        @gridstudio.rule
        def mean_reward(q, s, a, r, n=gridstudio.table()):
            n[s, a] += 1
            q[s, a] += (r - q[s, a]) / n[s, a]
    """
    lengths = [axis for axis in axes if not isinstance(axis, str)]
    names = axes[: len(axes) - len(lengths)]
    fits = len(lengths) <= 1 and all(type(each) is int and each > 0 for each in lengths)
    if not fits or names not in ((), ("states",), ("actions",), ("states", "actions")):
        raise InputError(
            tr("A table's axes are 'states', then 'actions', then a length; not {axes}.", axes=axes)
        )
    if not isinstance(start, int | float) or math.isnan(start):
        raise InputError(tr("{name} must be a number, not '{value}'.", name="start", value=start))
    return OwnTable(axes, float(start))


@checked
def estimates() -> Any:
    """Declare a further table that starts as `q` or `v` does.

    If the rule takes no `q` or `v` itself, the agent acts on the mean of these tables.

    Example:
        @gridstudio.rule
        def two_rates(s, a, r, quick=gridstudio.estimates(), slow=gridstudio.estimates()):
            quick[s, a] += 0.5 * (r - quick[s, a])
            slow[s, a] += 0.1 * (r - slow[s, a])
    """
    return OwnTable((), None)


@checked
def parameter(
    default: float, low: float = -_LARGEST, high: float = _LARGEST, help: str = ""
) -> Any:
    """Declare a rule's parameter with its range, as the default of one of its arguments.

    Parameters:
        default: its value, unless `train` or the window gives another.
        low, high: the least and the most that it may be.
        help: what the window and `--help` say of it.

    Example:
        @gridstudio.rule
        def mine(q, s, a, r, rate=gridstudio.parameter(0.1, 0, 1, "How fast it forgets.")):
            q[s, a] += rate * (r - q[s, a])
    """
    for name, bound in (("low", low), ("high", high)):
        if not isinstance(bound, Real) or math.isnan(bound):
            raise InputError(tr("{name} must be a number, not '{value}'.", name=name, value=bound))
    about = help or later("A parameter of your rule.")
    declared = Parameter("default", "", about, default, low, high)
    replace(declared, default=default if isinstance(default, bool) else 0.0).parse(default)
    return declared


@dataclass(frozen=True)
class Declaration:
    name: str
    converges_to: str | None
    # The arguments that we supply: to the update, and to the rule's own way of choosing, if any.
    takes: tuple[str, ...]
    chooser_takes: tuple[str, ...] | None = None
    # By argument. One whose default is an int may be given any number.
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    tables: Mapping[str, OwnTable] = field(default_factory=dict)
    defaults: Mapping[str, Value] = field(default_factory=dict)  # of alpha and epsilon

    @property
    def by_action(self) -> bool:
        if "q" in self.takes or "v" in self.takes:
            return "q" in self.takes
        return "a" in self.takes

    @property
    def estimates(self) -> list[str]:
        return [name for name, each in self.tables.items() if each.start is None]

    @property
    def chooses(self) -> bool:
        return self.chooser_takes is not None

    def needs(self, argument: str) -> bool:
        return argument in self.takes or argument in (self.chooser_takes or ())

    def check(self) -> None:
        """Raise InputError unless the arguments make sense together."""
        takes, main = set(self.takes), "q" if self.by_action else "v"
        if {"q", "v"} <= takes:
            problem = tr("A rule takes q or v. Declare the other as v=gridstudio.table('states').")
        elif not takes & {"q", "v"} and not self.estimates:
            problem = tr("A rule takes q or v, the table that it learns.")
        elif self.needs("v" if self.by_action else "q"):
            problem = tr("The way of choosing must take the rule's own table, {name}.", name=main)
        elif not self.by_action and takes & {"a2", "pi"}:
            problem = tr("A rule that learns v takes neither a2 nor pi.")
        elif self.chooses and "pi" in takes:
            problem = tr("A rule with its own way of choosing cannot take pi.")
        elif self.converges_to == "policy" and (self.by_action or self.chooses):
            problem = tr("Only a rule that learns v, of a given policy, converges to 'policy'.")
        elif self.converges_to == "soft-optimum" and not self.by_action:
            problem = tr("Only a rule that learns q converges to 'soft-optimum'.")
        elif len({each.name for each in self.parameters.values()}) < len(self.parameters):
            problem = tr("Two parameters of the rule differ only in case or underscores.")
        elif self.parameters.keys() & self.tables.keys() or any(
            name.startswith("alpha_") and name[6:] not in self.estimates for name in takes
        ):
            problem = tr("The rule's arguments do not fit its tables.")
        elif len(self.tables) > _MOST_TABLES:
            problem = tr("A rule may have at most {count} further tables.", count=_MOST_TABLES)
        else:
            return
        raise InputError(problem)


def declare(update: FunctionType, choose: FunctionType | None, converges_to: Any) -> Declaration:
    """Read a rule's declaration from the signatures of its functions."""
    parameters: dict[str, Parameter] = {}
    tables: dict[str, OwnTable] = {}
    defaults: dict[str, Value] = {}

    def read(function: FunctionType, offered: tuple[str, ...]) -> tuple[str, ...]:
        arguments, takes = inspect.signature(function).parameters.values(), []
        tables.update(
            {each.name: each.default for each in arguments if type(each.default) is OwnTable}
        )
        if function is update:
            offered += tuple(f"alpha_{name}" for name, each in tables.items() if each.start is None)
        for each in arguments:
            name, default = each.name, each.default
            if name in tables or (name in parameters and default is each.empty):
                continue
            declared = _as_parameter(name, default)
            if name in offered and (declared is None or name in (*_STEP, *SHARED)):
                takes.append(name)
                if declared and name in SHARED:
                    defaults[name] = share(name, declared.default)
            elif declared and declared.name in _RESERVED:
                raise _at(function, tr("A parameter cannot be called '{name}'.", name=name))
            elif declared:
                parameters[name] = declared
            elif default is each.empty:
                problem = tr(
                    "There is nothing to pass for '{argument}' in {function}. "
                    "Give it a default, or name it one of: {names}.",
                    argument=name,
                    function=function.__name__,
                    names=", ".join(offered),
                )
                raise _at(function, problem)
        return tuple(takes)

    takes = read(update, _STEP + _MORE)
    chooser_takes = read(choose, _FOR_CHOOSING) if choose else None
    declaration = Declaration(
        update.__name__, converges_to, takes, chooser_takes, parameters, tables, defaults
    )
    try:
        declaration.check()
    except InputError as error:
        raise _at(update, str(error)) from None
    if replaced := replaces_table(update, {*tables, *({"q", "v"} & {*takes})}):
        problem = tr(
            "This makes a new array, and leaves the table {name} as it was. Write {name}[:] = ..., "
            "or use another name.",
            name=replaced[0],
        )
        raise RuleError(problem, update.__code__.co_filename, replaced[1])
    if only_returns(update):
        raise _at(update, tr("What a rule returns is not used. Write it into its table."))
    return declaration


def _as_parameter(argument: str, default: Any) -> Parameter | None:
    """Return the Parameter that a default declares, or None if it is no number."""
    value = default.item() if isinstance(default, np.generic) else default
    if type(value) in (bool, int, float) and abs(value) <= _LARGEST:
        value = parameter(value)
    if not isinstance(value, Parameter):
        return None
    return named(value, argument)


def named(declared: Parameter, argument: str) -> Parameter:
    return replace(declared, name=argument.lower().strip("_"), label=argument)


def share(name: str, value: Any) -> Value:
    """Return a default of alpha or epsilon, validated."""
    return Parameter(name, name, name, 0.0, 0, 1).parse(value)


def _at(function: FunctionType, problem: str) -> RuleError:
    code = function.__code__
    return RuleError(problem, code.co_filename, line_of_def(code))
