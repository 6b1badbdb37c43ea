"""Sarsa(λ)."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.equation import equation
from gridstudio.engine.parts import traces
from gridstudio.engine.parts.exploring import ChoosingAhead, act_and_choose_next
from gridstudio.engine.parts.families import Controller, begin_q_update


@equation(sources={"z": "eligibility"})
def sarsa_lambda(
    q: Floats,
    s: int,
    a: int,
    r: float,
    s2: int,
    a2: int,
    z: float,
    done: bool,
    alpha: float,
    gamma: float,
) -> float:
    """Sutton & Barto, section 12.7. `tick` decays the traces, and moves the other entries."""
    target = r if done else r + gamma * q[s2, a2]
    delta: float = target - q[s, a]
    q[s, a] += alpha * delta * z
    return delta


class SarsaLambda(Representable, traces.ActionTraces, Controller, ChoosingAhead):
    pass


def tick(learner: SarsaLambda) -> None:
    if not act_and_choose_next(learner):
        return
    s, a = learner.state, learner.action
    begin_q_update(learner, s, a)
    z = traces.decay_traces(learner, learner.gamma * learner.lambda_, s, a)  # z ← γλz
    traces.set_trace(learner, s, a, z + 1 if learner.trace == traces.ACCUMULATING else 1.0)
    delta = sarsa_lambda(learner)
    traces.end_q_update(learner, delta)
    for earlier in range(learner.trace_count - 1):
        s, a, alpha, z = traces.traced_entry(learner, earlier)
        traces.add_to_entry(learner, s, a, alpha * delta * z)


ALGORITHM = Algorithm(
    name="sarsa-lambda",
    title=later("Sarsa(λ)"),
    family=Family.ON_POLICY,
    summary=later("Sarsa that shares each error among the actions just taken, by their traces."),
    formula=later(
        "δ = R + γ Q(S′,A′) − Q(S,A);  z ← γ λ z;  "
        "z(S,A) ← 1, or z(S,A) + 1;  Q(s,a) ← Q(s,a) + α δ z(s,a)"
    ),
    state=SarsaLambda,
    tick=tick,
    equation=sarsa_lambda,
    converges_to=ConvergesTo.BEST_SOFT_POLICY,
)
