"""Watkins's Q(λ)."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.choosing import largest
from gridstudio.engine.parts.exploring import act
from gridstudio.engine.parts.families import Controller, begin_q_update
from gridstudio.engine.parts.traces import ActionTraces, light_trace, share_among_actions


@equation(sources={"z": "eligibility"})
def q_lambda(
    q: Floats, s: int, a: int, r: float, s2: int, z: float, done: bool, alpha: float, gamma: float
) -> float:
    """Sutton & Barto, section 12.10. Every other traced entry moves by this δ too."""
    target = r if done else r + gamma * max(q[s2])
    delta: float = target - q[s, a]
    q[s, a] += alpha * delta * z
    return delta


class QLambda(ActionTraces, Controller):
    pass


def tick(learner: QLambda) -> None:
    act(learner)
    state, action = learner.state, learner.action
    if learner.q[state, action] < largest(learner.q[state]):
        learner.trace_count = 0
    begin_q_update(learner, state, action)
    light_trace(learner, state, action)
    share_among_actions(learner, q_lambda(learner))


ALGORITHM = Algorithm(
    name="q-lambda",
    title=later("Watkins's Q(λ)"),
    family=Family.OFF_POLICY,
    summary=later("Q-learning with traces, which are cut whenever an action is not greedy."),
    formula="δ = R + γ max Q(S′,a) − Q(S,A);  Q(s,a) ← Q(s,a) + α δ z(s,a)",
    state=QLambda,
    tick=tick,
    equation=q_lambda,
)
