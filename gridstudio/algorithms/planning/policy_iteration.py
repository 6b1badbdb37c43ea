"""Policy iteration."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.parts.backup import Backup, begin_backup, look_ahead
from gridstudio.engine.parts.choosing import TIED_WITHIN, expectation
from gridstudio.engine.parts.core import Checks, Stop
from gridstudio.engine.parts.given_start import InitialPolicy
from gridstudio.engine.parts.sweeping import (
    MOST_SWEEPS,
    Sweeping,
    begin_next_backup,
    end_backup,
    known_values,
)
from gridstudio.engine.parts.tables import OwnPolicy
from gridstudio.engine.parts.watching import store_entry
from gridstudio.engine.state import index, number, parameter, table, widen
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import uniform


@equation(sources={"known": known_values, "pi": "policy_table"}, symbols={"best": "max Q(S,a)"})
def policy_iteration(
    model: Backup, v: Floats, known: Floats, pi: Floats, s: int, improving: bool
) -> float:
    """Sutton & Barto, section 4.3. Evaluate the policy at `s`, or find the max for `improve`."""
    if improving:
        best: float = max(look_ahead(model, v, s))  # of Σ p [r + γ V(s′)], for each action
        return best
    v[s] = expectation(pi[s], look_ahead(model, known, s))
    return float(v[s])


def improve(learner: "PolicyIteration", s: int, best: float) -> None:
    """π(s) ← argmax Σ p [r + γ V(s′)]. The actions that tie for the `best` share the policy."""
    q, good_enough, ties = learner.action_values, best - TIED_WITHIN * abs(best), 0
    for a in range(learner.actions):
        if q[a] >= good_enough:
            ties += 1
    for a in range(learner.actions):
        pi = 1 / ties if q[a] >= good_enough else 0.0
        if pi != learner.policy_table[s, a] and not learner.unbounded[s]:
            learner.policy_changed = True
        store_entry(learner, learner.policy_table, s, a, pi)


class PolicyIteration(Sweeping, OwnPolicy, InitialPolicy, form_position=9):
    """Alternates sweeps of evaluation with a pass of improvement, during which `busy` is set."""

    can_be_busy = True

    evaluation_sweeps: int = parameter(
        Parameter(
            "evaluation_sweeps",
            later("Sweeps a round"),
            later("The most sweeps of evaluation before the policy is improved."),
            10_000,
            low=1,
            high=MOST_SWEEPS,
        )
    )
    rounds: int = index()
    round_sweeps: Ints = table(np.uint32, MOST_SWEEPS + 1, used="rounds")
    round_began: int = number(0)
    improving: bool = number(False)  # of the last tick
    settled: bool = number(False)
    policy_changed: bool = number(False)
    greedy_already: bool = number(False)

    def begin_with(self, policy: Floats) -> None:
        self.policy_table[:] = policy

    def adapt(self, mdp: Mdp) -> None:
        """Begin with the uniform policy, and go back to it wherever an edit spoiled a row."""
        super().adapt(mdp)
        spoiled = np.abs(self.policy_table.sum(axis=1, where=mdp.allowed) - 1) > 1e-9
        self.policy_table[spoiled] = uniform(mdp)[spoiled]
        self.busy, self.round_began, self.greedy_already = False, self.episodes, False

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "rounds", self.rounds <= self.episodes
        yield "rounds", self.rounds < len(self.round_sweeps) - 1 or self.stop
        yield "round_began", self.round_began <= self.episodes

    @property
    def improvement_rounds(self) -> int:
        return self.rounds

    def remark(self, lines: list[Line]) -> str:
        if not self.improving:
            return ""
        return tr("Improvement: the actions that are worth this much now share the policy here.")


def tick(learner: PolicyIteration) -> None:
    learner.improving = learner.busy
    if learner.improving:
        begin_backup(learner, widen(learner.order[learner.cursor]))
    else:
        begin_next_backup(learner)
    learner.new = policy_iteration(learner)
    if learner.improving:
        improve(learner, learner.updated_state, learner.new)
        _end_improvement(learner)
    else:
        _end_evaluation(learner)


def _end_evaluation(learner: PolicyIteration) -> None:
    """Go on to the next state, or to improving once the values will do."""
    learner.settled = end_backup(learner)
    sweeps = learner.episodes - learner.round_began
    if learner.settled or sweeps >= learner.evaluation_sweeps:
        learner.round_sweeps[learner.rounds] = sweeps
        learner.rounds += 1
        learner.busy, learner.policy_changed = True, False


def _end_improvement(learner: PolicyIteration) -> None:
    """Go on to the next state. After the last, stop if the policy is stable, or evaluate it."""
    learner.cursor += 1
    if learner.cursor == learner.order_length:
        # Ties can flicker for ever. If a greedy policy moved no value, that is all that is left.
        idle = learner.greedy_already and learner.episodes - learner.round_began == 1
        if learner.settled and (idle or not learner.policy_changed):
            learner.stop |= Stop.FINISHED.value
        learner.busy, learner.cursor = False, 0
        learner.round_began, learner.greedy_already = learner.episodes, True


ALGORITHM = Algorithm(
    name="policy-iteration",
    title=later("Policy iteration"),
    family=Family.PLANNING,
    summary=later("Evaluates a policy, makes it greedy, and repeats until it stays the same."),
    formula="V(s) ← Σ π(a|s) Σ p [r + γ V(s′)];  π(s) ← argmax Σ p [r + γ V(s′)]",
    state=PolicyIteration,
    tick=tick,
    equation=policy_iteration,
)
