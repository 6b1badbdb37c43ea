"""Dyna-Q+."""

import math

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.core import Checks, has_action
from gridstudio.engine.parts.exploring import act
from gridstudio.engine.parts.families import begin_q_update
from gridstudio.engine.parts.model import (
    FROM_MODEL,
    Model,
    count_plan,
    learn_model,
    model_as,
    planning_steps_from,
    recall,
)
from gridstudio.engine.parts.tables import end_update
from gridstudio.engine.state import number, parameter, table
from gridstudio.mdp.model import Mdp


@equation(sources={**FROM_MODEL, "tau": "steps_untried"})
def dyna_q_plus(
    q: Floats,
    s: int,
    a: int,
    r: float,
    s2: int,
    tau: int,
    kappa: float,
    done: bool,
    alpha: float,
    gamma: float,
) -> None:
    """Sutton & Barto, section 8.3. The action was last tried `tau` steps ago."""
    target = r + kappa * math.sqrt(tau) if tau else r
    if not done:
        target += gamma * max(q[s2])
    q[s, a] += alpha * (target - q[s, a])


class DynaQPlus(Model):
    planning_steps: int = planning_steps_from(0)
    kappa: float = parameter(
        Parameter(
            "kappa",
            later("Curiosity κ"),
            later(
                "In planning, an action earns this times the root of the steps since its last try."
            ),
            1e-4,
            low=0,
            high=1000,
        )
    )
    tried_at: Ints = table(np.int64, "states", "actions")
    steps_untried: int = number(0)

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "tried_at", self.tried_at.max() <= self.steps


def tick(learner: DynaQPlus) -> None:
    if learner.busy:
        state, action = recall(learner)
        count_plan(learner, state, action)
    else:
        act(learner)
        learn_model(learner)
        state, action = learner.state, learner.action
        learner.tried_at[state, action] = learner.steps
        for untried in range(learner.actions):
            if not learner.modelled[state, untried] and has_action(learner, state, untried):
                model_as(learner, untried, 0.0, state, False)
    learner.steps_untried = learner.steps - learner.tried_at[state, action]
    begin_q_update(learner, state, action)
    dyna_q_plus(learner)
    end_update(learner, learner.q[state, action])


ALGORITHM = Algorithm(
    name="dyna-q-plus",
    title=later("Dyna-Q+"),
    family=Family.LEARNED_MODEL,
    summary=later("Dyna-Q that grows curious about what it has not tried lately."),
    formula="Q(S,A) ← Q(S,A) + α [R + κ √τ + γ max Q(S′,a) − Q(S,A)]",
    before_formula=(later("τ counts the steps since A was last taken at S"),),
    state=DynaQPlus,
    tick=tick,
    tuned=True,
    equation=dyna_q_plus,
)
