"""n-step TD."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.episode import remember
from gridstudio.engine.parts.families import Predictor, begin_value_update
from gridstudio.engine.parts.following import follow_policy
from gridstudio.engine.parts.n_step import (
    N_STEP_STYLE,
    NSteps,
    rewards_since,
    take_oldest,
    update_is_due,
)
from gridstudio.engine.parts.tables import end_update


@equation(sources={"rewards": rewards_since}, **N_STEP_STYLE)
def n_step_td(
    v: Floats, s: int, rewards: Floats, s2: int, done: bool, alpha: float, gamma: float
) -> None:
    """Sutton & Barto, section 7.1. `s2` is the state that the last of the rewards led to."""
    g, discount = 0.0, 1.0
    for r in rewards:
        g += discount * r
        discount *= gamma
    if not done:
        g += discount * v[s2]
    v[s] += alpha * (g - v[s])


class NStepTd(Representable, NSteps, Predictor):
    pass


def tick(learner: NStepTd) -> None:
    if not learner.busy:
        follow_policy(learner)
        remember(learner)
    if update_is_due(learner):
        state, _ = take_oldest(learner)
        begin_value_update(learner, state)
        n_step_td(learner)
        end_update(learner, learner.values[state])
    learner.busy = update_is_due(learner)


ALGORITHM = Algorithm(
    name="n-step-td",
    title=later("n-step TD"),
    family=Family.PREDICTION,
    summary=later("Waits for n real rewards before it trusts its own table."),
    formula="V(S) ← V(S) + α [R₁ + γ R₂ + … + γⁿ V(Sₙ) − V(S)]",
    state=NStepTd,
    tick=tick,
    tuned=True,
    equation=n_step_td,
    converges_to=ConvergesTo.GIVEN_POLICY,
)
