"""Monte Carlo prediction with batch updating."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.batch import Batch
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.engine.parts.following import follow_policy
from gridstudio.engine.parts.monte_carlo import (
    BackwardPass,
    remember_for_pass,
    reward_at_cursor,
    step_back,
)
from gridstudio.engine.parts.tables import begin_update, end_update
from gridstudio.engine.state import table


@equation(sources={"r": reward_at_cursor, "n": "batch_visits"}, symbols={"g": "G"})
def batch_mc(
    v: Floats, returns: Floats, n: Ints, s: int, r: float, later_return: float, gamma: float
) -> float:
    """Sutton & Barto, section 6.3. The batch's errors G − V(S) sum to 0 at its mean return."""
    g = r + gamma * later_return
    returns[s] += g
    v[s] = returns[s] / n[s]
    return g


class BatchMc(BackwardPass, Batch):
    returns: Floats = table(np.float64, "states", symbol="ΣG", finite=True)

    def empty_batch(self) -> None:
        super().empty_batch()
        self.returns[:] = 0


def tick(learner: BatchMc) -> None:
    if not learner.busy:
        follow_policy(learner)
        remember_for_pass(learner)
        return
    state, _ = step_back(learner)
    learner.batch_visits[state] += 1
    begin_update(learner, state, NO_ACTION, learner.values[state], 1 / learner.batch_visits[state])
    learner.partial_return = batch_mc(learner)
    end_update(learner, learner.values[state])


ALGORITHM = Algorithm(
    name="batch-mc",
    title=later("Batch Monte Carlo"),
    family=Family.PREDICTION,
    summary=later("Fits each value to all episodes so far: it is the mean of the returns there."),
    formula="G ← R + γ G;  ΣG(S) ← ΣG(S) + G;  V(S) ← ΣG(S) / N(S)",
    before_formula=(later("Add the step to the batch, which has N(S) steps from S"),),
    state=BatchMc,
    tick=tick,
    equation=batch_mc,
    converges_to=ConvergesTo.GIVEN_POLICY,
)
