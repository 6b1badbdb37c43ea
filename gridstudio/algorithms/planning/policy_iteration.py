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
from gridstudio.engine.parts.sweeping import (
    MOST_SWEEPS,
    Sweeper,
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
    """Sutton & Barto, section 4.3. Improving gives the policy to the actions worth `best`."""
    if improving:
        best: float = max(look_ahead(model, v, s))  # of Σ p [r + γ V(s′)], for each action
        return best
    v[s] = expectation(pi[s], look_ahead(model, known, s))
    return 0.0


class PolicyIteration(Sweeper, OwnPolicy, form_position=9):
    """It is busy while it improves the policy."""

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

    def adapt(self, mdp: Mdp) -> None:
        """Begin with the uniform policy, and go back to it wherever an edit spoiled a row."""
        super().adapt(mdp)
        spoiled = np.abs((self.policy_table * mdp.allowed).sum(axis=1) - 1) > 1e-9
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
    best = policy_iteration(learner)
    if learner.improving:
        _improve(learner, learner.updated_state, best)
        return
    learner.settled = end_backup(learner)
    sweeps = learner.episodes - learner.round_began
    if learner.settled or sweeps >= learner.evaluation_sweeps:
        learner.round_sweeps[learner.rounds] = sweeps
        learner.rounds += 1
        learner.busy, learner.policy_changed = True, False


def _improve(learner: PolicyIteration, state: int, best: float) -> None:
    learner.new, good_enough, ties = best, best - TIED_WITHIN * abs(best), 0
    for action in range(learner.actions):
        ties += learner.action_values[action] >= good_enough
    for action in range(learner.actions):
        share = 1 / ties if learner.action_values[action] >= good_enough else 0.0
        if share != learner.policy_table[state, action] and not learner.unbounded[state]:
            learner.policy_changed = True
        store_entry(learner, learner.policy_table, state, action, share)
    learner.cursor += 1
    if learner.cursor == learner.order_length:
        # Ties can flicker for ever. If a greedy policy moved no value, that is all that is left.
        idle = learner.greedy_already and learner.episodes - learner.round_began == 1
        if learner.settled and (idle or not learner.policy_changed):
            learner.stop |= Stop.FINISHED.value
        learner.busy, learner.cursor, learner.round_began, learner.greedy_already = (
            False,
            0,
            learner.episodes,
            True,
        )


ALGORITHM = Algorithm(
    name="policy-iteration",
    title=later("Policy iteration"),
    family=Family.PLANNING,
    summary=later("Evaluates a policy, makes it greedy, and repeats until it stays the same."),
    formula=later("V ← V of π;  π(s) ← argmax Σ p [r + γ V(s′)]"),
    state=PolicyIteration,
    tick=tick,
    equation=policy_iteration,
)
