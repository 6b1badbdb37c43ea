"""Off-policy Monte Carlo control."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.parts.acting import SAMPLED, current_state, move
from gridstudio.engine.parts.choosing import count_of
from gridstudio.engine.parts.episode import by_step
from gridstudio.engine.parts.exploring import Exploring, fill_probabilities
from gridstudio.engine.parts.monte_carlo import (
    BackwardPass,
    remember_for_pass,
    reward_at_cursor,
    step_back,
)
from gridstudio.engine.parts.random_numbers import draw
from gridstudio.engine.parts.tables import InitialValues, begin_update, end_update
from gridstudio.engine.state import number, parameter, table

_WEIGHTED, _ORDINARY = range(2)


def _behaviour(learner: "OffPolicyMc") -> float:
    return float(learner.past_probabilities[learner.cursor])


@equation(
    sources={"r": reward_at_cursor, "b": _behaviour, "c": "total_weights", "w": "weight"},
    symbols={"g": "G", "share": "W/C", "average": "1/n"},
    folded=("share", "average"),
)
def off_policy_mc(
    q: Floats,
    c: Floats,
    s: int,
    a: int,
    r: float,
    later_return: float,
    w: float,
    b: float,
    gamma: float,
    sampling: int,
) -> tuple[float, float]:
    """Sutton & Barto, section 5.7. Return G and the next W. `b` is b(A|S), and π is greedy."""
    g = r + gamma * later_return
    if sampling == _WEIGHTED:
        c[s, a] += w
        share = w / c[s, a]
        q[s, a] += share * (g - q[s, a])
    else:
        c[s, a] += 1
        average = 1 / c[s, a]
        q[s, a] += average * (w * g - q[s, a])
    pi = 1 / count_of(q[s], q[s, a]) if q[s, a] == max(q[s]) else 0.0
    return g, w * (pi / b)


class OffPolicyMc(BackwardPass, Exploring, InitialValues):
    sampling: int = parameter(
        Parameter(
            "sampling",
            later("Importance sampling"),
            later("Ordinary sampling has no bias but varies wildly; weighted is far steadier."),
            "weighted",
            choices={"weighted": later("Weighted"), "ordinary": later("Ordinary")},
        )
    )
    # The importance of the return from the cursor's step, and of that from the step before.
    weight: float = number(1.0, "W")
    next_weight: float = number(1.0)
    total_weights: Floats = table(np.float64, "states", "actions", symbol="C")
    # The probability that the exploring policy gave to each action that it took.
    past_probabilities: Floats = by_step(np.float64)

    def target_parts(self) -> tuple[float, float, float]:
        weight = 1.0 if self.sampling == _WEIGHTED else self.weight
        return self.rate, weight * self.partial_return, self.gamma

    def remark(self, lines: list[Line]) -> str:
        if self.next_weight or not self.weight:
            return ""
        return tr("This action is not greedy, so the steps before it get no weight.")


def tick(learner: OffPolicyMc) -> None:
    if not learner.busy:
        _act(learner)
        return
    state, action = step_back(learner)
    weighted, learner.weight = learner.sampling == _WEIGHTED, learner.next_weight
    share = learner.weight if weighted else 1.0
    rate = share / (learner.total_weights[state, action] + share)  # for breakpoints
    begin_update(learner, state, action, learner.q[state, action], rate)
    learner.partial_return, learner.next_weight = off_policy_mc(learner)
    end_update(learner, learner.q[state, action])
    learner.busy = learner.busy and (learner.next_weight > 0 or not weighted)


def _act(learner: OffPolicyMc) -> None:
    exploring = learner.action_probabilities
    fill_probabilities(learner, current_state(learner))
    learner.next_manner = SAMPLED
    move(learner, draw(learner, exploring, 0, learner.actions))
    # Only a dictated action can have had no chance; whoever dictated it was certain to.
    learner.past_probabilities[remember_for_pass(learner)] = exploring[learner.action] or 1.0
    learner.next_weight = 1.0


ALGORITHM = Algorithm(
    name="off-policy-mc",
    title=later("Off-policy Monte Carlo"),
    family=Family.OFF_POLICY,
    summary=later("Reweights the returns of an exploring agent to learn the greedy policy's."),
    formula="G ← R + γ G;  C ← C + W;  Q(S,A) ← Q(S,A) + W/C [G − Q(S,A)];  W ← W π(A|S) / b(A|S)",
    state=OffPolicyMc,
    tick=tick,
    equation=off_policy_mc,
)
