"""TD(λ)."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.equation import equation
from gridstudio.engine.parts import traces
from gridstudio.engine.parts.families import Predictor, begin_value_update
from gridstudio.engine.parts.following import follow_policy


@equation(sources={"z": "eligibility"})
def td_lambda(
    v: Floats, z: float, s: int, r: float, s2: int, done: bool, alpha: float, gamma: float
) -> float:
    """Sutton & Barto, section 12.2. `tick` decays the traces, and moves the other states."""
    target = r if done else r + gamma * v[s2]
    delta: float = target - v[s]
    v[s] += alpha * delta * z
    return delta


class TdLambda(Representable, traces.ValueTraces, Predictor):
    pass


def tick(learner: TdLambda) -> None:
    follow_policy(learner)
    s = learner.state
    begin_value_update(learner, s)
    z = traces.decay_traces(learner, learner.gamma * learner.lambda_, s, 0)  # z ← γλz
    traces.set_trace(learner, s, 0, z + 1 if learner.trace == traces.ACCUMULATING else 1.0)
    delta = td_lambda(learner)
    traces.end_value_update(learner, delta)
    for earlier in range(learner.trace_count - 1):
        s, _, alpha, z = traces.traced_entry(learner, earlier)
        traces.add_to_value(learner, s, 0, alpha * delta * z)


ALGORITHM = Algorithm(
    name="td-lambda",
    title=later("TD(λ)"),
    family=Family.PREDICTION,
    summary=later("Shares each TD error among the states just visited, by their fading traces."),
    formula=later(
        "δ = R + γ V(S′) − V(S);  z ← γ λ z;  z(S) ← 1, or z(S) + 1;  V(s) ← V(s) + α δ z(s)"
    ),
    state=TdLambda,
    tick=tick,
    equation=td_lambda,
    converges_to=ConvergesTo.GIVEN_POLICY,
)
