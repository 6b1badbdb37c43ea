"""REINFORCE, with or without a baseline."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.engine.parts.episode import LookingBack, by_step, remember
from gridstudio.engine.parts.schedules import next_rate
from gridstudio.engine.parts.softmax_policy import (
    GRADIENT_STYLE,
    SoftmaxPolicy,
    act_on_preferences,
    begin_gradient_step,
    end_gradient_step,
    rms_error,
)
from gridstudio.engine.parts.tables import begin_update
from gridstudio.engine.state import number, parameter, widen
from gridstudio.mdp.model import Mdp


@equation(**GRADIENT_STYLE)
def reinforce(
    learner: SoftmaxPolicy,
    v: Floats,
    theta: Floats,
    pi: Floats,
    s: int,
    a: int,
    g: float,
    baseline: bool,
    alpha: float,
    beta: float,
    discount: float,
) -> float:
    """Sutton & Barto, sections 13.3 and 13.4. `discount` is γᵗ; `pi` the softmax of `theta[s]`."""
    delta: float = g - (v[s] if baseline else 0.0)
    if baseline:
        v[s] += alpha * delta
    sigma = rms_error(learner, delta)  # 1, as in the book, if `normalise` is off
    for b in range(len(pi)):
        # The last factor is ∇ln π(a|s) of a softmax: its derivative by θ(s,b).
        theta[s, b] += beta * discount * delta / sigma * ((b == a) - pi[b])
    return delta


class Reinforce(SoftmaxPolicy, LookingBack):
    baseline: bool = parameter(
        Parameter(
            "baseline",
            later("Baseline"),
            later("Judge each return against the state's usual one, which α learns."),
            True,
        )
    )
    past_returns: Floats = by_step(np.float64)
    g: float = number(0.0, "G")  # the return from the step that is being learned from

    @classmethod
    def keeps_only_policy(cls, mdp: Mdp) -> bool:
        return True

    def target_parts(self) -> tuple[float, float, float]:
        return self.rate, self.g, self.gamma


def tick(learner: Reinforce) -> None:
    if not learner.busy:
        act_on_preferences(learner)
        remember(learner)
        if learner.over:
            _add_up_returns(learner)
        return
    step = learner.cursor
    state, learner.g = widen(learner.past_states[step]), learner.past_returns[step]
    rate = next_rate(learner, state, 0) if learner.baseline else 0.0
    begin_update(learner, state, NO_ACTION, learner.values[state], rate)
    begin_gradient_step(learner, state, widen(learner.past_actions[step]), step)
    end_gradient_step(learner, reinforce(learner))
    learner.cursor += 1
    learner.busy = learner.cursor < learner.remembered


def _add_up_returns(learner: Reinforce) -> None:
    g = 0.0
    for step in range(learner.remembered - 1, -1, -1):
        g = learner.past_returns[step] = learner.past_rewards[step] + learner.gamma * g
    learner.busy = True


ALGORITHM = Algorithm(
    name="reinforce",
    title=later("REINFORCE"),
    family=Family.ON_POLICY,
    summary=later("After each episode, makes the actions that led to good returns more likely."),
    formula="δ = G − V(S);  V(S) ← V(S) + α δ;  θ ← θ + β γᵗ (δ/σ) ∇ln π(A|S)",
    state=Reinforce,
    tick=tick,
    equation=reinforce,
    leading=("policy_alpha", "normalise", "baseline"),
)
