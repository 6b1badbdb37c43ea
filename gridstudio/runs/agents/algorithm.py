"""A user's Python class, as an algorithm that runs beside ours."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.parts.acting import Acting
from gridstudio.engine.parts.random_numbers import seeded
from gridstudio.engine.renumbering import Renumbering
from gridstudio.mdp.model import Mdp
from gridstudio.runs.agents.agent_class import AgentClass
from gridstudio.runs.agents.calls import AgentError as AgentError
from gridstudio.runs.agents.host import Host

_FAMILIES = {
    ConvergesTo.GIVEN_POLICY: Family.PREDICTION,
    ConvergesTo.BEST_SOFT_POLICY: Family.ON_POLICY,
}


@dataclass(frozen=True, eq=False, kw_only=True)
class AgentAlgorithm(Algorithm):
    """An algorithm made from a user's class. `for_run` creates its instance, table and tick."""

    agent_class: AgentClass
    origin: str  # "FILE.py:Class", or the name of an importable class
    remake: tuple[Any, ...]
    host: Host | None = None

    def resolve(self, given: Mapping[str, Any]) -> dict[str, Value]:
        """Each value is as the constructor gets it, so that a count reads 3 and not 3.0."""
        values, own = super().resolve(given), self.agent_class
        arguments = own.arguments(values)
        return values | {name: arguments[each] for name, each in own.argument_of.items()}

    def for_run(
        self, mdp: Mdp, parameters: Mapping[str, Value], seed: int, policy: Floats | None
    ) -> "AgentAlgorithm":
        """A copy with an instance of its own, made for this world."""
        host = Host(self.agent_class, mdp, parameters, seeded(seed) % 2**32, policy)

        def adapt(learner: Acting, mdp: Mdp) -> None:
            host.adapt(learner, mdp)

        def renumber(learner: Acting, renumbering: Renumbering) -> None:
            host.renumber(learner, renumbering)

        state = self.agent_class.state(host.table == "q", adapt=adapt, renumber=renumber)
        return replace(self, state=state, tick=host.work, host=host)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the class, or its file's text, from which another process makes it again."""
        return self.remake


def as_algorithm(cls: type) -> AgentAlgorithm:
    """The constructor's numeric defaults become the algorithm's parameters."""
    if not is_agent_class(cls):
        raise InputError(
            tr(
                "An agent is a class with act and learn methods, which {name} is not.",
                name=getattr(cls, "__name__", repr(cls)[:80]),
            )
        )
    return declare_agent(cls, f"{cls.__module__}.{cls.__qualname__}", (as_algorithm, (cls,)))


def is_agent_class(cls: object) -> bool:
    methods = (getattr(cls, name, None) for name in ("act", "learn"))
    return isinstance(cls, type) and all(map(callable, methods)) and not inspect.isabstract(cls)


def declare_agent(cls: type, origin: str, remake: tuple[Any, ...]) -> AgentAlgorithm:
    agent_class = AgentClass(cls)
    return AgentAlgorithm(
        name=cls.__name__,
        title=cls.__name__,
        family=_FAMILIES.get(agent_class.converges_to, Family.OFF_POLICY),
        summary=later("Your own agent. It runs without rewind or explanations."),
        state=agent_class.state(),
        tick=lambda learner: None,
        equation=None,
        interpreted=True,
        converges_to=agent_class.converges_to,
        is_agent=True,
        agent_class=agent_class,
        origin=origin,
        remake=remake,
    )
