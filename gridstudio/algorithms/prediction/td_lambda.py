"""TD(λ)."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.families import Predictor, begin_value_update
from gridstudio.engine.parts.following import follow_policy
from gridstudio.engine.parts.traces import (
    ValueTraces,
    light_trace,
    share_among_states,
)


@equation(sources={"z": "eligibility"})
def td_lambda(
    v: Floats, z: float, s: int, r: float, s2: int, done: bool, alpha: float, gamma: float
) -> float:
    """Sutton & Barto, section 12.2, with a table. Every other traced state moves by this δ too."""
    target = r if done else r + gamma * v[s2]
    delta: float = target - v[s]
    v[s] += alpha * delta * z
    return delta


class TdLambda(ValueTraces, Predictor):
    pass


def tick(learner: TdLambda) -> None:
    follow_policy(learner)
    begin_value_update(learner, learner.state)
    light_trace(learner, learner.state, 0)
    share_among_states(learner, td_lambda(learner))


ALGORITHM = Algorithm(
    name="td-lambda",
    title=later("TD(λ)"),
    family=Family.PREDICTION,
    summary=later("Shares each TD error among the states just visited, by their fading traces."),
    formula="δ = R + γ V(S′) − V(S);  V(s) ← V(s) + α δ z(s)",
    state=TdLambda,
    tick=tick,
    equation=td_lambda,
    converges_to=ConvergesTo.GIVEN_POLICY,
)
