"""One instance of a user's agent, at work in one run."""

import math
import operator
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats, Mask
from gridstudio.core.global_generators import GlobalGenerators
from gridstudio.core.text import tr
from gridstudio.core.watchdog import stop_if_asked
from gridstudio.engine.algorithm import ConvergesTo
from gridstudio.engine.parts.acting import SAMPLED, Acting, current_state, move
from gridstudio.engine.parts.core import NO_ACTION, may_go_on
from gridstudio.engine.parts.following import Following
from gridstudio.engine.renumbering import Renumbering
from gridstudio.mdp.model import Mdp
from gridstudio.runs.agents.agent_class import AgentClass
from gridstudio.runs.agents.calls import ACT, LEARN, AgentError, Call, reporting
from gridstudio.runs.agents.policy_test import PolicyTest

_TABLES = {"q": "q", "Q": "q", "q_table": "q", "values": "values", "v": "values", "V": "values"}


class Host:
    """Makes the instance. `table` names the run's table, which shares memory with the agent's."""

    def __init__(
        self,
        agent_class: AgentClass,
        mdp: Mdp,
        parameters: Mapping[str, Any],
        seed: int,
        policy: Floats | None,
    ) -> None:
        self._class, self._name, self._seed = agent_class, agent_class.name, seed
        self._generators = GlobalGenerators(seed)
        self._carried: Mask | None = None  # the entries that a new instance is to inherit
        self._facts: dict[str, Any] = {}
        self._policy_test: PolicyTest | None = None
        self._take_in(mdp, parameters)
        if policy is not None:
            self._take_policy(policy)
        with self._generators.installed(), reporting(self._name):
            self._create()
            attribute = next((name for name in _TABLES if hasattr(self.agent, name)), None)
            converges_to = getattr(self.agent, "converges_to", None)
        if attribute is None:
            raise AgentError(
                tr("{agent} must make a q or a values array in its constructor.", agent=self._name)
            )
        if converges_to != agent_class.claimed:
            raise AgentError(
                tr("Set converges_to in the class {agent}, not in its methods.", agent=self._name)
            )
        self._attribute, self.table = attribute, _TABLES[attribute]

    def adapt(self, learner: Acting, mdp: Mdp) -> None:
        """Begin, or follow a change of the world or of a setting."""
        before, declared = self._arguments(), self._class.parameters.values()
        self._take_in(mdp, {each.name: getattr(learner, f"own_{each.name}") for each in declared})
        if self._carried is not None:
            return
        with self._generators.installed(), reporting(self._name):
            for name, value in self._arguments().items():
                if before[name] is not value and before[name] != value:
                    self._set(name, value)
            self._share(learner)

    def renumber(self, learner: Acting, renumbering: Renumbering) -> None:
        """The agent's own data no longer fits, so its next step is that of a new instance."""
        old = self._carried
        if old is None:
            old = np.ones((len(renumbering.states), len(renumbering.actions)), bool)
        self._carried = np.zeros((learner.states, learner.actions), bool)
        renumbering.carry(old, self._carried)

    def work(self, learner: Acting) -> None:
        """Make all the ticks that are asked for, so that the table is looked at only once."""
        with self._generators.installed(), reporting(self._name):
            self._follow_policy(learner)
            if self._carried is not None:
                self._inherit(learner, self._carried)
            try:
                with np.errstate(over="ignore"):  # the generator wraps round on purpose
                    while may_go_on(learner):
                        stop_if_asked()
                        self._step(learner)
            finally:
                self._share(learner)
            self._check_epsilon()

    def _take_in(self, mdp: Mdp, parameters: Mapping[str, Any]) -> None:
        self._mdp, self._settings = mdp, self._class.arguments(parameters)
        self._facts |= {"states": mdp.states, "actions": mdp.actions, "gamma": mdp.gamma}
        self._complete = bool(mdp.allowed.all())

    def _take_policy(self, policy: Floats) -> None:
        self._policy_test, self._facts["policy"] = PolicyTest(policy), policy.copy()

    def _follow_policy(self, learner: Acting) -> None:
        """Hand on the run's policy, if it has changed."""
        if not isinstance(learner, Following) or self._policy_test is None:
            return
        if self._policy_test.policy is learner.policy_table:
            return
        self._take_policy(learner.policy_table)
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
        if (
            self._class.converges_to is not ConvergesTo.BEST_SOFT_POLICY
            or "epsilon_min" in arguments
        ):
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

    def _inherit(self, learner: Acting, carried: Mask) -> None:
        self._create()
        kept = carried if self.table == "q" else carried.any(axis=1)
        old = learner.estimates
        table = np.where(kept & (old != -np.inf), old, self._read(learner))
        own = getattr(self.agent, self._attribute)
        shaped = table.reshape(np.shape(own))
        own[:] = shaped if isinstance(own, np.ndarray) else shaped.tolist()
        self._carried = None

    def _step(self, learner: Acting) -> None:
        state = current_state(learner)
        action = learner.next_action if learner.next_action != NO_ACTION else self._choose(state)
        learner.ticks += 1
        learner.next_action, learner.next_manner = NO_ACTION, SAMPLED
        move(learner, action)
        step = {
            "state": state,
            "action": int(learner.action),
            "reward": float(learner.reward),
            "next_state": int(learner.next_state),
            "terminated": bool(learner.ended),
            "truncated": bool(learner.truncated),
            "next_action": 0,
        }
        if self._looks_ahead and not learner.ended:
            step["next_action"] = learner.next_action = self._choose(int(learner.next_state))
        self._learn(self.agent.learn, step)
        learner.updated_at, learner.updated_state = learner.ticks, state
        learner.updated_action = learner.action if self.table == "q" else NO_ACTION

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

    def _share(self, learner: Acting) -> None:
        table = self._read(learner)
        if self.table == "q" and not self._complete:
            table = np.where(self._mdp.allowed, table, -np.inf)
        setattr(learner, self.table, table)

    def _read(self, learner: Acting) -> Floats:
        """The agent's table by state: the very same memory, if it is an array of floats."""
        shape, own = learner.estimates.shape, getattr(self.agent, self._attribute)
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
