"""One instance of a user's agent, at work in one run."""

import math
import operator
import random
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from numbers import Real
from types import SimpleNamespace
from typing import Any

import numpy as np

from gridstudio.algorithms.declaration import Limit, Renumbering
from gridstudio.algorithms.engine.memory import Memory
from gridstudio.algorithms.parts.acting import SAMPLED, current_state, move
from gridstudio.algorithms.parts.core import NO_ACTION, may_go_on
from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.text import tr
from gridstudio.core.watchdog import stop_if_asked
from gridstudio.mdp.model import Mdp
from gridstudio.runs.agents.agent_class import AgentClass
from gridstudio.runs.agents.calls import ACT, LEARN, AgentError, Call, reporting
from gridstudio.runs.agents.policy_test import PolicyTest

_TABLES = {"q": "q", "Q": "q", "q_table": "q", "values": "values", "v": "values", "V": "values"}
# Agents often draw from the global generators, so they take turns with them.
_global_generators = threading.RLock()


class Generators:
    """A run's own states of the generators behind `random` and `numpy.random`."""

    def __init__(self, seed: int) -> None:
        self._states: Any = random.Random(seed).getstate(), np.random.RandomState(seed).get_state()

    def _swap(self) -> None:
        python, numpy = self._states
        self._states = random.getstate(), np.random.get_state(legacy=False)
        random.setstate(python)
        np.random.set_state(numpy)

    @contextmanager
    def installed(self) -> Iterator[None]:
        while not _global_generators.acquire(timeout=0.05):
            stop_if_asked()  # the agent that has them may be stuck
        try:
            self._swap()
            yield
        finally:
            self._swap()
            _global_generators.release()


@contextmanager
def _checked_out(run: Memory) -> Iterator[Any]:
    """The memory as plain attributes, which Python reads many times faster."""
    names = (*run.layout.settings, *run.layout.numbers)
    plain = SimpleNamespace(**{name: getattr(run.block, name) for name in names}, **run.tables)
    plain.rng = np.int64(plain.rng)
    try:
        yield plain
    finally:
        for name in run.layout.numbers:
            setattr(run.block, name, getattr(plain, name))


class Host:
    """Makes the instance. `table` names the run's table, which shares memory with the agent's."""

    def __init__(
        self,
        agent_class: AgentClass,
        mdp: Mdp,
        parameters: Mapping[str, Any],
        seed: int,
        chances: Floats | None,
    ) -> None:
        self._class, self._name, self._seed = agent_class, agent_class.name, seed
        self._generators = Generators(seed)
        self._carried: Mask | None = None  # the entries that a new instance is to inherit
        self._facts: dict[str, Any] = {}
        self._policy_test: PolicyTest | None = None
        self._take_in(mdp, parameters)
        if chances is not None:
            self._take_policy(chances)
        with self._generators.installed(), reporting(self._name):
            self._create()
            attribute = next((name for name in _TABLES if hasattr(self.agent, name)), None)
            converges_to = getattr(self.agent, "converges_to", None)
        if attribute is None:
            raise AgentError(
                tr("{agent} must make a q or a values array in its constructor.", agent=self._name)
            )
        if converges_to != agent_class.converges_to:
            raise AgentError(
                tr("Set converges_to in the class {agent}, not in its methods.", agent=self._name)
            )
        self._attribute, self.table = attribute, _TABLES[attribute]

    def adapt(self, run: Memory, mdp: Mdp) -> None:
        """Begin, or follow a change of the world or of a setting."""
        before, declared = self._arguments(), self._class.parameters.values()
        self._take_in(mdp, {each.name: getattr(run, each.identifier) for each in declared})
        if self._carried is not None:
            return
        with self._generators.installed(), reporting(self._name):
            for name, value in self._arguments().items():
                if before[name] is not value and before[name] != value:
                    self._set(name, value)
            self._share(run)

    def renumber(self, run: Memory, renumbering: Renumbering) -> None:
        """The agent's own data no longer fits, so its next step is that of a new instance."""
        old = self._carried
        if old is None:
            old = np.ones((len(renumbering.states), len(renumbering.actions)), bool)
        self._carried = np.zeros((run.states, run.actions), bool)
        renumbering.carry(old, self._carried)

    def work(self, run: Memory) -> None:
        """All the ticks that are asked for, so that the table is looked at only once."""
        run.ticks -= 1  # a tick counts only once its move is made
        with self._generators.installed(), reporting(self._name):
            self._follow_policy(run)
            if self._carried is not None:
                self._inherit(run, self._carried)
            try:
                with _checked_out(run) as plain:
                    while may_go_on(plain):
                        stop_if_asked()
                        self._step(plain)
            finally:
                self._share(run)
            self._check_epsilon()

    def _take_in(self, mdp: Mdp, parameters: Mapping[str, Any]) -> None:
        self._mdp, self._settings = mdp, self._class.arguments(parameters)
        self._facts |= {"states": mdp.states, "actions": mdp.actions, "gamma": mdp.gamma}
        self._complete = bool(mdp.allowed.all())

    def _take_policy(self, chances: Floats) -> None:
        self._policy_test, self._facts["policy"] = PolicyTest(chances), chances.copy()

    def _follow_policy(self, run: Memory) -> None:
        """Hand on the run's policy, if it has changed."""
        if self._policy_test is None or self._policy_test.chances is run.chances:
            return
        self._take_policy(run.chances)
        for name, meaning in self._class.constructor.meanings.items():
            if meaning == "policy":
                self._set(name, self._facts["policy"])

    def _set(self, name: str, value: Any) -> None:
        if hasattr(self.agent, name):
            setattr(self.agent, name, value)

    def _arguments(self) -> dict[str, Any]:
        meanings = self._class.constructor.meanings.items()
        facts = {name: self._facts[each] for name, each in meanings if each in self._facts}
        return facts | self._settings

    def _create(self) -> None:
        facts = {**self._facts, "seed": self._seed, "rng": np.random.default_rng(self._seed)}
        agent = self._class.constructor(self._class.cls, facts, **self._settings)
        self._act = Call(agent.act, ACT, f"{self._name}.act")
        self._learn = Call(agent.learn, LEARN, f"{self._name}.learn")
        self._looks_ahead = "next_action" in self._learn.meanings.values()
        self.agent: Any = agent

    def _check_epsilon(self) -> None:
        """The best ε-greedy policy is no reference for an agent that moves away from that ε."""
        arguments = self._class.argument_of
        if self._class.limit is not Limit.BEST_SOFT_POLICY or "epsilon_min" in arguments:
            return
        given = self._settings[arguments["epsilon"]]
        own = getattr(self.agent, arguments["epsilon"], given)
        if isinstance(own, Real) and not math.isclose(own, given, rel_tol=1e-6):
            raise AgentError(
                tr(
                    "{agent} changes its epsilon, so the ε of its soft-optimum is unknown. Give "
                    "its constructor an epsilon_min, or if ε decays to 0, declare 'optimum'.",
                    agent=self._name,
                )
            )

    def _check_policy(self, state: int, action: int) -> None:
        if self._policy_test and self._policy_test.refuted_by(state, action):
            raise AgentError(
                tr(
                    "{agent}.act does not follow the policy that it is scored against. Choose "
                    "that policy with the parameter 'policy', or have the constructor take "
                    "'policy' and draw actions with those chances.",
                    agent=self._name,
                )
            )

    def _inherit(self, run: Memory, carried: Mask) -> None:
        self._create()
        kept = carried if self.table == "q" else carried.any(axis=1)
        old = run.tables[self.table]
        table = np.where(kept & (old != -np.inf), old, self._read(run))
        own = getattr(self.agent, self._attribute)
        shaped = table.reshape(np.shape(own))
        own[:] = shaped if isinstance(own, np.ndarray) else shaped.tolist()
        self._carried = None

    def _step(self, run: Memory) -> None:
        state = current_state(run)
        action = run.next_action if run.next_action != NO_ACTION else self._choose(state)
        run.ticks += 1
        run.next_action, run.next_manner = NO_ACTION, SAMPLED
        move(run, action)
        step = {
            "state": state,
            "action": int(run.action),
            "reward": float(run.reward),
            "next_state": int(run.next_state),
            "terminated": bool(run.ended),
            "truncated": bool(run.truncated),
            "next_action": 0,
        }
        if self._looks_ahead and not run.ended:
            step["next_action"] = run.next_action = self._choose(int(run.next_state))
        self._learn(self.agent.learn, step)
        run.updated_at, run.updated_state = run.ticks, state
        run.updated_action = run.action if self.table == "q" else NO_ACTION

    def _choose(self, state: int) -> int:
        mdp = self._mdp
        allowed = list(range(mdp.actions))
        if not self._complete:
            allowed = np.flatnonzero(mdp.allowed[state]).tolist()
        chosen = self._act(self.agent.act, {"state": state, "allowed": allowed})
        whole = hasattr(chosen, "__index__") and np.ndim(chosen) == 0
        if whole and np.asarray(chosen).dtype.kind in "iu" and chosen in allowed:
            action = operator.index(chosen)
            self._check_policy(state, action)
            return action
        raise AgentError(
            tr(
                "{agent}.act({state}) returned {value}. It must return one of: {actions}.",
                agent=self._name,
                state=state,
                value=repr(chosen)[:80],
                actions=", ".join(map(str, allowed)),
            )
        )

    def _share(self, run: Memory) -> None:
        table = self._read(run)
        if self.table == "q" and not self._complete:
            table = np.where(self._mdp.allowed, table, -np.inf)
        setattr(run, self.table, table)

    def _read(self, run: Memory) -> Floats:
        """The agent's table by state: the very same memory, if it is an array of floats."""
        shape, own = run.tables[self.table].shape, getattr(self.agent, self._attribute)
        try:
            table = np.asarray(own, float)
        except (TypeError, ValueError):
            table = np.empty(())
        lead = table.shape[: table.ndim + 1 - len(shape)]
        if table.ndim and np.prod(lead) == shape[0] and table.shape[len(lead) :] == shape[1:]:
            return table.reshape(shape)
        raise AgentError(
            tr(
                "{agent}.{attribute} must be an array of numbers of shape {shape}, or with the "
                "grid's rows and columns in place of the states. It is {found}.",
                agent=self._name,
                attribute=self._attribute,
                shape=shape,
                found=table.shape if table.ndim else type(own).__name__,
            )
        )
