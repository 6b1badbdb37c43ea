"""Thompson sampling, with a normal belief about each action's mean reward."""

import math

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.numbers import number
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.equation import equation
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.parts.acting import DICTATED, current_state, move
from gridstudio.engine.parts.bandit import Scoring, choose_by_score
from gridstudio.engine.parts.random_numbers import standard_normal
from gridstudio.engine.parts.tables import InitialValues, begin_update, end_update
from gridstudio.engine.state import parameter, setting
from gridstudio.mdp.model import Mdp


@equation(symbols={"q": "Q({a})", "visits": "N({a})"})
def thompson(
    q: Floats, visits: Ints, s: int, a: int, r: float, prior_variance: float, noise_variance: float
) -> float:
    """Thompson (1933); Sutton & Barto, section 2.10. Q is the belief's mean, by Bayes' rule."""
    alpha: float = prior_variance / (noise_variance + visits[s, a] * prior_variance)
    q[s, a] += alpha * (r - q[s, a])
    return alpha


def _spread(name: str, label: str, about: str) -> Parameter:
    return Parameter(name, label, about, 1.0, low=1e-6, high=MAX_REWARD)


class Thompson(Scoring, InitialValues):
    prior_sd: float = parameter(
        _spread(
            "prior_sd",
            later("Prior spread σ₀"),
            later("How far from its starting value an action's mean reward is believed to lie."),
        )
    )
    noise_sd: float = parameter(
        _spread(
            "noise_sd",
            later("Assumed noise σ"),
            later("The standard deviation that the agent believes a reward to have."),
        )
    )
    prior_variance: float = setting(1.0, "σ₀²")
    noise_variance: float = setting(1.0, "σ²")

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        self.prior_variance = self.prior_sd * self.prior_sd
        self.noise_variance = self.noise_sd * self.noise_sd

    def remark(self, lines: list[Line]) -> str:
        if self.manner == DICTATED:
            return ""
        return tr(
            "Its draw was the highest: {draw}, from the belief {mean} ± {spread}.",
            draw=number(self.scores[self.action], 3),
            mean=number(self.old, 3),
            spread=number(belief_sd(self, self.visits[self.state, self.action] - 1), 3),
        )


def belief_sd(learner: Thompson, tries: int) -> float:
    """Return the standard deviation of the belief about an action that was tried so often."""
    return math.sqrt(1 / (1 / learner.prior_variance + tries / learner.noise_variance))


def tick(learner: Thompson) -> None:
    s = current_state(learner)
    for a in range(learner.actions):
        spread = belief_sd(learner, learner.visits[s, a])
        learner.scores[a] = learner.q[s, a] + spread * standard_normal(learner)
    move(learner, choose_by_score(learner, s))
    s, a = learner.state, learner.action
    begin_update(learner, s, a, learner.q[s, a], 0.0)
    learner.rate = thompson(learner)
    end_update(learner, learner.q[s, a])


ALGORITHM = Algorithm(
    name="thompson",
    title=later("Thompson sampling"),
    family=Family.BANDIT,
    summary=later("Takes each action as often as it believes that action to be the best."),
    formula="α = σ₀² / (σ² + N(A) σ₀²);  Q(A) ← Q(A) + α [R − Q(A)]",
    before_formula=(
        later("For each a, draw from a normal: mean Q(a), variance 1 / (1/σ₀² + N(a)/σ²)"),
        later("A has the largest draw"),
    ),
    state=Thompson,
    tick=tick,
    equation=thompson,
)
