"""Monte Carlo prediction."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.engine.parts.families import Predictor
from gridstudio.engine.parts.following import follow_policy
from gridstudio.engine.parts.monte_carlo import (
    CountingVisits,
    remember_visit,
    reward_at_cursor,
    step_back,
)
from gridstudio.engine.parts.schedules import next_rate
from gridstudio.engine.parts.tables import begin_update, end_update


@equation(sources={"r": reward_at_cursor}, symbols={"g": "G"})
def mc_prediction(
    v: Floats, s: int, r: float, later_return: float, alpha: float, gamma: float
) -> float:
    """Sutton & Barto, section 5.1. The episode is gone through from its last step to its first."""
    g = r + gamma * later_return
    v[s] += alpha * (g - v[s])
    return g


class McPrediction(Representable, CountingVisits, Predictor):
    pass


def tick(learner: McPrediction) -> None:
    if not learner.busy:
        follow_policy(learner)
        remember_visit(learner, 0)
        return
    state, _ = step_back(learner)
    rate = next_rate(learner, state, 0) if learner.past_counts[learner.cursor] else 0.0
    begin_update(learner, state, NO_ACTION, learner.values[state], rate)
    learner.partial_return = mc_prediction(learner)
    end_update(learner, learner.values[state])


ALGORITHM = Algorithm(
    name="mc-prediction",
    title=later("Monte Carlo prediction"),
    family=Family.PREDICTION,
    summary=later("Plays a whole episode, then moves each value toward the return that followed."),
    formula="G ← R + γ G;  V(S) ← V(S) + α [G − V(S)]",
    state=McPrediction,
    tick=tick,
    tuned=True,
    equation=mc_prediction,
    converges_to=ConvergesTo.GIVEN_POLICY,
)
