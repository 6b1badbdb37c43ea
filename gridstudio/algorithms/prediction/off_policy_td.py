"""Off-policy TD(0), by importance sampling."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.families import ValueLearner, begin_value_update
from gridstudio.engine.parts.off_policy import OffPolicy, follow_behaviour
from gridstudio.engine.parts.tables import end_update


@equation()
def off_policy_td(
    v: Floats, s: int, r: float, s2: int, done: bool, rho: float, alpha: float, gamma: float
) -> None:
    """Sutton & Barto, section 11.1. `rho` is π(a|s) / b(a|s), for the behaviour policy b."""
    target = r if done else r + gamma * v[s2]
    v[s] += alpha * rho * (target - v[s])


class OffPolicyTd(Representable, OffPolicy, ValueLearner):
    pass


def tick(learner: OffPolicyTd) -> None:
    follow_behaviour(learner)
    begin_value_update(learner, learner.state)
    off_policy_td(learner)
    end_update(learner, learner.values[learner.state])


ALGORITHM = Algorithm(
    name="off-policy-td",
    title=later("Off-policy TD(0)"),
    family=Family.PREDICTION,
    summary=later("Follows one policy and learns the values of another, by weighting each step."),
    formula="ρ = π(A|S) / b(A|S);  V(S) ← V(S) + α ρ [R + γ V(S′) − V(S)]",
    state=OffPolicyTd,
    tick=tick,
    equation=off_policy_td,
    converges_to=ConvergesTo.GIVEN_POLICY,
)
