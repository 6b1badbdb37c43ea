"""n-step Sarsa."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.episode import remember
from gridstudio.engine.parts.exploring import ChoosingAhead, act_and_choose_next
from gridstudio.engine.parts.families import Controller, begin_q_update
from gridstudio.engine.parts.n_step import (
    N_STEP_STYLE,
    NSteps,
    rewards_since,
    take_oldest,
    update_is_due,
)
from gridstudio.engine.parts.tables import end_update


@equation(sources={"rewards": rewards_since}, **N_STEP_STYLE)
def n_step_sarsa(
    q: Floats,
    s: int,
    a: int,
    rewards: Floats,
    s2: int,
    a2: int,
    done: bool,
    alpha: float,
    gamma: float,
) -> None:
    """Sutton & Barto, section 7.2. `s2` and `a2` follow the last of the rewards."""
    g, discount = 0.0, 1.0
    for r in rewards:
        g += discount * r
        discount *= gamma
    if not done:
        g += discount * q[s2, a2]
    q[s, a] += alpha * (g - q[s, a])


class NStepSarsa(Representable, NSteps, Controller, ChoosingAhead):
    pass


def tick(learner: NStepSarsa) -> None:
    if not learner.busy:
        if not act_and_choose_next(learner):
            return
        remember(learner)
    if update_is_due(learner):
        state, action = take_oldest(learner)
        begin_q_update(learner, state, action)
        n_step_sarsa(learner)
        end_update(learner, learner.q[state, action])
    learner.busy = update_is_due(learner)


ALGORITHM = Algorithm(
    name="n-step-sarsa",
    title=later("n-step Sarsa"),
    family=Family.ON_POLICY,
    summary=later("Sarsa that waits for n real rewards, so that news travels n cells at once."),
    formula="Q(S,A) ← Q(S,A) + α [R₁ + γ R₂ + … + γⁿ Q(Sₙ,Aₙ) − Q(S,A)]",
    state=NStepSarsa,
    tick=tick,
    tuned=True,
    equation=n_step_sarsa,
    converges_to=ConvergesTo.BEST_SOFT_POLICY,
)
