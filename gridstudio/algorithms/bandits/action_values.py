"""What the bandit methods that keep a value for each action share."""

from gridstudio.core.arrays import Floats
from gridstudio.core.text import later, tr
from gridstudio.engine.equation import equation
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.parts.acting import current_state, move
from gridstudio.engine.parts.bandit import BanditValues
from gridstudio.engine.parts.choosing import epsilon_greedy
from gridstudio.engine.parts.families import ActionValueLearner, begin_q_update
from gridstudio.engine.parts.schedules import BY_COUNT, Epsilon, current_epsilon
from gridstudio.engine.parts.tables import end_update

FORMULA = "Q(A) ← Q(A) + α [R − Q(A)]"
SAMPLE_AVERAGES = {"alpha_schedule": "1/n"}
CHOOSE_EPSILON_GREEDILY = later("A is random with the chance ε, or else has the largest Q")


@equation(symbols={"q": "Q({a})"})
def action_value(q: Floats, s: int, a: int, r: float, alpha: float) -> None:
    """Sutton & Barto, section 2.4. With α = 1/N, Q is the mean of the action's N rewards."""
    q[s, a] += alpha * (r - q[s, a])


class ActionValueBandit(BanditValues, ActionValueLearner):
    def remark(self, lines: list[Line]) -> str:
        if self.alpha_schedule != BY_COUNT or self.alpha_power != 1:
            return ""
        count = self.updates[self.state, self.action]
        return tr("α = 1/N(A) = 1/{count}, so Q is the sample average.", count=count)


class EpsilonGreedyBandit(ActionValueBandit, Epsilon):
    pass


def pull_and_learn(learner: ActionValueBandit, action: int) -> None:
    move(learner, action)
    begin_q_update(learner, learner.state, learner.action)
    action_value(learner)
    end_update(learner, learner.q[learner.state, learner.action])


def epsilon_greedy_tick(learner: EpsilonGreedyBandit) -> None:
    state = current_state(learner)
    action = epsilon_greedy(learner, state, learner.q[state], current_epsilon(learner))
    pull_and_learn(learner, action)
