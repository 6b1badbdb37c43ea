"""Watkins's Q(λ)."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.equation import equation
from gridstudio.engine.parts import traces
from gridstudio.engine.parts.choosing import largest
from gridstudio.engine.parts.exploring import act
from gridstudio.engine.parts.families import Controller, begin_q_update


@equation(sources={"z": "eligibility"})
def q_lambda(
    q: Floats, s: int, a: int, r: float, s2: int, z: float, done: bool, alpha: float, gamma: float
) -> float:
    """Sutton & Barto, section 12.10. `tick` decays the traces, and moves the other entries."""
    target = r if done else r + gamma * max(q[s2])
    delta: float = target - q[s, a]
    q[s, a] += alpha * delta * z
    return delta


class QLambda(Representable, traces.ActionTraces, Controller):
    pass


def tick(learner: QLambda) -> None:
    act(learner)
    s, a = learner.state, learner.action
    if learner.q[s, a] < largest(learner.q[s]):
        learner.trace_count = 0  # Watkins's cut: after an action that is not greedy, every z is 0
    begin_q_update(learner, s, a)
    z = traces.decay_traces(learner, learner.gamma * learner.lambda_, s, a)  # z ← γλz
    traces.set_trace(learner, s, a, z + 1 if learner.trace == traces.ACCUMULATING else 1.0)
    delta = q_lambda(learner)
    traces.end_q_update(learner, delta)
    for earlier in range(learner.trace_count - 1):
        s, a, alpha, z = traces.traced_entry(learner, earlier)
        traces.add_to_entry(learner, s, a, alpha * delta * z)


ALGORITHM = Algorithm(
    name="q-lambda",
    title=later("Watkins's Q(λ)"),
    family=Family.OFF_POLICY,
    summary=later("Q-learning with traces, which are cut whenever an action is not greedy."),
    formula=later(
        "δ = R + γ max Q(S′,a) − Q(S,A);  z ← γ λ z;  "
        "z(S,A) ← 1, or z(S,A) + 1;  Q(s,a) ← Q(s,a) + α δ z(s,a)"
    ),
    before_formula=(later("If A was not greedy, clear the traces"),),
    state=QLambda,
    tick=tick,
    equation=q_lambda,
)
