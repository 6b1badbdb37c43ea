"""Sarsa(λ)."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.exploring import ChoosingAhead, act_and_choose_next
from gridstudio.engine.parts.families import Controller, begin_q_update
from gridstudio.engine.parts.traces import ActionTraces, light_trace, share_among_actions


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
    """Sutton & Barto, section 12.7, with a table. Every other traced entry moves by this δ too."""
    target = r if done else r + gamma * q[s2, a2]
    delta: float = target - q[s, a]
    q[s, a] += alpha * delta * z
    return delta


class SarsaLambda(ActionTraces, Controller, ChoosingAhead):
    pass


def tick(learner: SarsaLambda) -> None:
    if act_and_choose_next(learner):
        begin_q_update(learner, learner.state, learner.action)
        light_trace(learner, learner.state, learner.action)
        share_among_actions(learner, sarsa_lambda(learner))


ALGORITHM = Algorithm(
    name="sarsa-lambda",
    title=later("Sarsa(λ)"),
    family=Family.ON_POLICY,
    summary=later("Sarsa that shares each error among the actions just taken, by their traces."),
    formula="δ = R + γ Q(S′,A′) − Q(S,A);  Q(s,a) ← Q(s,a) + α δ z(s,a)",
    state=SarsaLambda,
    tick=tick,
    equation=sarsa_lambda,
    converges_to=ConvergesTo.BEST_SOFT_POLICY,
)
