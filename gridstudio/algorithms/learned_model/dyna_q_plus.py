import math

import numpy as np

from gridstudio.algorithms.declaration import Algorithm, Family, Part
from gridstudio.algorithms.engine.memory import Memory, Table, inline
from gridstudio.algorithms.equations import Line, Term
from gridstudio.algorithms.off_policy.q_learning import tick as q_learning_step
from gridstudio.algorithms.parts.core import has_action
from gridstudio.algorithms.parts.kits import CONTROLLER
from gridstudio.algorithms.parts.model import (
    learn_model,
    learned_model,
    model_as,
    plan,
    planning_remark,
    recall,
)
from gridstudio.algorithms.parts.updating import one_step_target, toward
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later

_CURIOSITY = Part(
    parameters=(
        Parameter(
            "kappa",
            later("Curiosity κ"),
            later(
                "In planning, an action earns this times the root of the steps since its last try."
            ),
            1e-4,
            low=0,
            high=1000,
        ),
    ),
    numbers={"staleness": 0.0},
    tables=(Table("tried_at", np.int64, ("states", "actions")),),
)


@inline
def tick(run: Memory) -> None:
    """Sutton & Barto, section 8.3."""
    if run.busy:
        state, action = recall(run)
        run.staleness = math.sqrt(run.steps - run.tried_at[state, action])
        plan(run, state, action, run.kappa * run.staleness)
        return
    q_learning_step(run)
    learn_model(run)
    run.tried_at[run.state, run.action] = run.steps
    for untried in range(run.actions):
        if not run.modelled[run.state, untried] and has_action(run, run.state, untried):
            model_as(run, untried, 0.0, run.state, False)


def explain(run: Memory) -> list[Line]:
    target = one_step_target(run, "max Q(S′,a)")
    if run.plans_made:
        reward = Term("R", float(run.model_reward[run.updated_state, run.updated_action]))
        target[:1] = [reward, "+", Term("κ", run.kappa), "×", Term("√τ", run.staleness)]
    return [toward(run, target, planning_remark(run))]


ALGORITHM = Algorithm(
    name="dyna-q-plus",
    title=later("Dyna-Q+"),
    family=Family.LEARNED_MODEL,
    summary=later("Dyna-Q that grows curious about what it has not tried lately."),
    equation="Q(S,A) ← Q(S,A) + α [R + κ √τ + γ max Q(S′,a) − Q(S,A)]",
    tick=tick,
    explain=explain,
    parts=(learned_model(fewest_plans=0), _CURIOSITY, *CONTROLLER),
)
