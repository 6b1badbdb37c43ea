"""TD with gradient correction."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.families import ValueLearner, begin_value_update
from gridstudio.engine.parts.off_policy import OffPolicy, follow_behaviour
from gridstudio.engine.parts.watching import notice_error
from gridstudio.engine.state import parameter, table


@equation(sources={"u": "expected_errors", "beta": "correction_alpha"})
def tdc(
    v: Floats,
    u: Floats,
    s: int,
    r: float,
    s2: int,
    done: bool,
    rho: float,
    alpha: float,
    beta: float,
    gamma: float,
) -> float:
    """Sutton & Barto, section 11.7. `u` learns the expected δ, with the same features as `v`."""
    target = r if done else r + gamma * v[s2]
    delta: float = target - v[s]
    v[s] += alpha * rho * delta
    if not done:
        v[s2] -= alpha * rho * gamma * u[s]
    u[s] += beta * rho * (delta - u[s])
    return delta


class Correction(ValueLearner, form_position=2):
    correction_alpha: float = parameter(
        Parameter(
            "correction_alpha",
            later("Second rate β"),
            later("How fast the expected error is learned. It should be faster than the values."),
            0.2,
            low=0,
            high=1,
        )
    )
    expected_errors: Floats = table(np.float64, "states", symbol="u", learned=True)


class Tdc(Representable, OffPolicy, Correction):
    changes_other_entries = True


def tick(learner: Tdc) -> None:
    follow_behaviour(learner)
    begin_value_update(learner, learner.state)
    notice_error(learner, tdc(learner))
    learner.new = learner.values[learner.state]


ALGORITHM = Algorithm(
    name="tdc",
    title=later("TD with correction (TDC)"),
    family=Family.PREDICTION,
    summary=later("Also moves the next state's value, and so stays stable where TD diverges."),
    formula="δ = R + γ V(S′) − V(S);  V(S) ← V(S) + α ρ δ;  V(S′) ← V(S′) − α ρ γ u(S);  "
    "u(S) ← u(S) + β ρ [δ − u(S)]",
    state=Tdc,
    tick=tick,
    equation=tdc,
    converges_to=ConvergesTo.GIVEN_POLICY,
    defaults={"alpha": 0.05},
)
