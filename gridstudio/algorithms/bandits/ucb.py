"""Upper-confidence-bound action selection."""

import math

from gridstudio.algorithms.bandits.action_values import (
    FORMULA,
    SAMPLE_AVERAGES,
    ActionValueBandit,
    action_value,
    pull_and_learn,
)
from gridstudio.core.numbers import number
from gridstudio.core.text import later, tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.parts.acting import DICTATED, current_state
from gridstudio.engine.parts.bandit import Scoring, choose_by_score
from gridstudio.engine.parts.choosing import upper_bound
from gridstudio.engine.parts.exploring import CONFIDENCE
from gridstudio.engine.state import parameter


class Ucb(ActionValueBandit, Scoring):
    confidence: float = parameter(CONFIDENCE)

    def remark(self, lines: list[Line]) -> str:
        tries = self.visits[self.state, self.action] - 1
        if self.manner == DICTATED:
            return super().remark(lines)
        if not tries:
            return tr("An untried action comes before any other.")
        time, bound = self.visits[self.state].sum(), number(self.scores[self.action], 3)
        working = (
            f"{number(self.old, 3)} + {number(self.confidence, 3)} √(ln {time} / {tries}) = {bound}"
        )
        return tr("Its bound was the highest: {working}.", working=working)


def choose_by_bound(learner: Ucb, s: int) -> int:
    """Sutton & Barto, section 2.7. `t` counts the choices in this state, this one included."""
    t = 1
    for a in range(learner.actions):
        t += learner.visits[s, a]
    log_t, c = math.log(t), learner.confidence
    for a in range(learner.actions):
        learner.scores[a] = upper_bound(learner.q[s, a], learner.visits[s, a], log_t, c)
    return choose_by_score(learner, s)


def tick(learner: Ucb) -> None:
    pull_and_learn(learner, choose_by_bound(learner, current_state(learner)))


ALGORITHM = Algorithm(
    name="ucb",
    title=later("Upper confidence bound (UCB)"),
    family=Family.BANDIT,
    summary=later("Takes the action that could be best, given how little it has been tried."),
    formula=FORMULA,
    before_formula=(later("A is untried, or else has the largest Q(a) + c √(ln t / N(a))"),),
    state=Ucb,
    tick=tick,
    equation=action_value,
    defaults=SAMPLE_AVERAGES,
    leading=("confidence",),
)
