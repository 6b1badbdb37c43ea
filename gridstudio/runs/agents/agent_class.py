"""What can be read from a user's agent class without making an instance of it."""

import inspect
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import ConvergesTo, parse_converges_to
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.following import Following
from gridstudio.engine.parts.tables import ActionValues, StateValues
from gridstudio.engine.state import parameter
from gridstudio.runs.agents.calls import CONSTRUCTOR, AgentError, Call

_SHARES = ("alpha", "epsilon", "lambda")
_TAKEN = ("step_cap", "steps", "episodes", "policy")  # a run's own settings


class AgentClass:
    """`parameters` are the constructor's numeric defaults, by the name of the argument."""

    def __init__(self, cls: type) -> None:
        self.cls, self.name = cls, cls.__name__
        self.claimed = getattr(cls, "converges_to", None)
        self.converges_to = parse_converges_to(self.name, self.claimed)
        known = CONSTRUCTOR | (
            {"policy": ""} if self.converges_to is ConvergesTo.GIVEN_POLICY else {}
        )
        self.constructor = Call(cls, known, f"{self.name}.__init__")
        declared = inspect.signature(cls).parameters
        found = {name: _parameter(declared[name]) for name in self.constructor.defaults}
        self.parameters = {name: each for name, each in found.items() if each}
        self.argument_of = {each.name: name for name, each in self.parameters.items()}
        if self.converges_to is ConvergesTo.BEST_SOFT_POLICY and "epsilon" not in self.argument_of:
            raise AgentError(
                tr(
                    "{agent} converges to the best ε-greedy policy, so its constructor needs an "
                    "argument named epsilon, with a default.",
                    agent=self.name,
                )
            )

    def state(self, by_action: bool = True, **hooks: Any) -> type[Acting]:
        """Return the class of a learner with its parameters, and a policy if it evaluates one."""
        fields = {f"own_{each.name}": parameter(each) for each in self.parameters.values()}
        acting = Following if self.converges_to is ConvergesTo.GIVEN_POLICY else Acting
        bases = ActionValues if by_action else StateValues, acting
        return type(self.name, bases, fields | hooks)

    def arguments(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The constructor's arguments for these values of the parameters."""
        arguments = {}
        for name, declared in self.parameters.items():
            value, default = values[declared.name], self.constructor.defaults[name]
            may_count = np.issubdtype(type(default), np.integer) and declared.name not in _SHARES
            if may_count and value == int(value):
                value = int(default if value == declared.default else value)  # as range() needs
            arguments[name] = value
        return arguments


def _parameter(argument: inspect.Parameter) -> Parameter | None:
    """A whole default, as in bonus=0, does not rule out 0.5. An annotation of int does."""
    name, default = argument.name.lower().rstrip("_"), argument.default
    if isinstance(default, np.generic):
        default = default.item()
    if type(default) not in (bool, int, float) or not math.isfinite(default) or name in _TAKEN:
        return None
    share = name in _SHARES and 0 <= default <= 1
    if share or (type(default) is int and argument.annotation not in (int, "int")):
        default = float(default)
    reach = max(1e15, abs(default))
    low, high = (0, 1) if share else (-reach, reach)
    return Parameter(
        name, argument.name, later("Passed to your agent's constructor."), default, low, high
    )
