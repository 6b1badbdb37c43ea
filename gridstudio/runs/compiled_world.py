"""A world that holds still, with what is worked out from it, each thing at most once."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from threading import get_ident
from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact, evaluate, solve, solve_soft
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import share_evenly, soften, uniform
from gridstudio.mdp.policy_validation import check_policy, normalised
from gridstudio.world.edits import World
from gridstudio.world.state_space import NamedSpace, StateSpace
from gridstudio.world.table import TableWorld

# The policies that come as a table, not by name.
TABLE_POLICIES = ("last-run", "file")
_WAIT_SECONDS = 0.005


class _PolicyKey:
    """Equal to another for the same choice and the very same table, which it keeps alive."""

    def __init__(self, name: Value, epsilon: float, table: Floats | None) -> None:
        self._choice, self._table = (name, epsilon, id(table)), table

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _PolicyKey) and self._choice == other._choice

    def __hash__(self) -> int:
        return hash(self._choice)


@dataclass(frozen=True, eq=False)
class CompiledWorld:
    """A world with its MDP. Nobody changes them, so threads and runs may share one."""

    world: World
    mdp: Mdp
    _known: dict[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, world: World) -> "CompiledWorld":
        world = world.copy()
        return cls(world, world.to_mdp())

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it without what is known, which may hold a solving thread's claim."""
        return CompiledWorld, (self.world, self.mdp)

    @cached_property
    def space(self) -> StateSpace:
        """The world's state space. A bare MDP, whose world is empty, gets numbered states."""
        space = self.world.space
        return space if space.places else NamedSpace(tuple(map(str, range(self.mdp.states))))

    @property
    def named_policies(self) -> Mapping[str, Floats]:
        """The policies that come with the world. The first is the one called "book"."""
        built = self.world.built if isinstance(self.world, TableWorld) else None
        return built.table.policies if built else {}

    def optimum(self, progress: Progress = no_progress) -> Exact:
        return self._once("optimum", None, lambda: solve(self.mdp, progress), progress)

    def soft_optimum(self, epsilon: float, progress: Progress = no_progress) -> Exact:
        """The values of the best epsilon-greedy policy. The latest are kept."""
        return self._once(
            "soft", epsilon, lambda: solve_soft(self.mdp, epsilon, progress), progress
        )

    def policy_values(
        self,
        name: Value,
        epsilon: float = 0.0,
        table: Floats | None = None,
        progress: Progress = no_progress,
    ) -> Exact:
        """The values of a `policy`. The latest are kept."""

        def work() -> Exact:
            return evaluate(self.mdp, self.policy(name, epsilon, table, progress), progress)

        return self._once("policy", _PolicyKey(name, epsilon, table), work, progress)

    @property
    def knows_optimum(self) -> bool:
        """Whether `optimum` would return at once."""
        return "optimum" in self._known

    def knows_policy_values(self, name: Value, epsilon: float, table: Floats | None) -> bool:
        """Whether `policy_values` would return at once."""
        return _PolicyKey(name, epsilon, table) in self._known.get("policy", ())[:1]

    def _once(self, kind: str, key: object, work: Callable[[], Exact], progress: Progress) -> Exact:
        """Return the last answer of this `kind` if it was for this `key`, or else work it out."""
        solver = f"{kind} solver"
        while not (known := self._known.get(kind)) or known[0] != key:
            # A second thread waits for the first one's answer, and can be cancelled meanwhile.
            if self._known.setdefault(solver, get_ident()) != get_ident():
                progress(None)
                time.sleep(_WAIT_SECONDS)
                continue
            try:
                if self._known.get(kind) is known:
                    self._known[kind] = known = key, work()
                    break
            finally:
                del self._known[solver]
        answer: Exact = known[1]
        return answer

    def policy(
        self,
        name: Value,
        epsilon: float = 0.0,
        table: Floats | None = None,
        progress: Progress = no_progress,
    ) -> Floats:
        """A policy to evaluate, as (states, actions) probabilities."""
        mdp = self.mdp
        if name in TABLE_POLICIES:
            probabilities = self._checked(table)
        elif name == "optimal":
            route = self.optimum(progress).route
            probabilities = share_evenly(mdp, route[:, None] == np.arange(mdp.actions))
        elif name == "book":
            if not (named := self.named_policies):
                raise InputError(tr("This world comes with no policy. Choose another."))
            probabilities = normalised(mdp, next(iter(named.values())))
        elif name == "painted":
            probabilities = share_evenly(
                mdp, self.space.in_every_layer(self.world.painted_actions())
            )
        else:
            probabilities = uniform(mdp)
        return soften(mdp, probabilities, epsilon) if epsilon else probabilities

    def _checked(self, table: Floats | None) -> Floats:
        """A policy table, checked and normalised. A row of zeros becomes uniform."""
        if table is None:
            raise InputError(
                tr("There is no policy to evaluate: choose a policy.csv, or run a learner first.")
            )
        check_policy(self.mdp, table, stored=True)
        return normalised(self.mdp, np.where(self.mdp.allowed, table, 0))
