"""The gradient bandit."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.core import NO_ACTION
from gridstudio.engine.parts.softmax_policy import Preferences, act_on_preferences
from gridstudio.engine.parts.tables import StateValues, begin_update, end_update
from gridstudio.engine.state import parameter, table


@equation(
    sources={
        "h": "preferences",
        "pi": "action_probabilities",
        "mean": "values",
        "a": "action",
        "alpha": "alpha",
    },
    symbols={"mean": "R̄{s:.0}", "pulls": "t{s:.0}"},  # the book names no state
)
def gradient_bandit(
    h: Floats,
    pi: Floats,
    mean: Floats,
    pulls: Ints,
    s: int,
    a: int,
    r: float,
    alpha: float,
    baseline: bool,
) -> None:
    """Sutton & Barto, section 2.8. As in the book's experiments, the mean includes this reward."""
    mean[s] += (r - mean[s]) / pulls[s]
    for b in range(len(pi)):
        h[s, b] += alpha * (r - mean[s] if baseline else r) * ((b == a) - pi[b])


class GradientBandit(Preferences, StateValues):
    alpha: float = parameter(
        Parameter(
            "alpha",
            later("Learning rate α"),
            later("How far each update moves the preferences."),
            0.1,
            low=0,
            high=100,
        )
    )
    baseline: bool = parameter(
        Parameter(
            "baseline",
            later("Baseline"),
            later("Judge each reward against the mean of all so far."),
            True,
        )
    )
    preferences: Floats = table(
        np.float64, "states", "actions", symbol="H({a})", learned=True, watched=True
    )
    action_probabilities: Floats = table(np.float64, "actions", symbol="π({a})")
    pulls: Ints = table(np.int64, "states")

    @property
    def explained_action(self) -> int:
        return self.action


def tick(learner: GradientBandit) -> None:
    act_on_preferences(learner)
    state = learner.state
    learner.pulls[state] += 1
    begin_update(learner, state, NO_ACTION, learner.values[state], 1 / learner.pulls[state])
    gradient_bandit(learner)
    end_update(learner, learner.values[state])


ALGORITHM = Algorithm(
    name="gradient-bandit",
    title=later("Gradient bandit"),
    family=Family.BANDIT,
    summary=later("Makes an action more likely if it paid more than the mean, and less if not."),
    formula="R̄ ← R̄ + (R − R̄) / t;  H(a) ← H(a) + α (R − R̄) ([a = A] − π(a))",
    before_formula=(later("Draw A from π, the softmax of the preferences H"),),
    state=GradientBandit,
    tick=tick,
    equation=gradient_bandit,
)
