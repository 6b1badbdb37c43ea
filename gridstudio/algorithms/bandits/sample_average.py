"""The simple bandit algorithm: ε-greedy, with sample averages (Sutton & Barto, section 2.4)."""

from gridstudio.algorithms.bandits.action_values import (
    CHOOSE_EPSILON_GREEDILY,
    FORMULA,
    SAMPLE_AVERAGES,
    EpsilonGreedyBandit,
    action_value,
    epsilon_greedy_tick,
)
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family

ALGORITHM = Algorithm(
    name="sample-average",
    title=later("ε-greedy sample averages"),
    family=Family.BANDIT,
    summary=later("Mostly takes the action whose rewards have the best mean, and sometimes any."),
    formula=FORMULA,
    before_formula=(CHOOSE_EPSILON_GREEDILY,),
    state=EpsilonGreedyBandit,
    tick=epsilon_greedy_tick,
    equation=action_value,
    defaults=SAMPLE_AVERAGES,
)
