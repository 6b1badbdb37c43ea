"""Greedy, with optimistic initial values (Sutton & Barto, section 2.6)."""

from gridstudio.algorithms.bandits.action_values import (
    CHOOSE_EPSILON_GREEDILY,
    FORMULA,
    EpsilonGreedyBandit,
    action_value,
    epsilon_greedy_tick,
)
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, Family

ALGORITHM = Algorithm(
    name="optimistic",
    title=later("Optimistic initial values"),
    family=Family.BANDIT,
    summary=later("Expects too much of every action, so each one disappoints and all get tried."),
    formula=FORMULA,
    before_formula=(CHOOSE_EPSILON_GREEDILY,),
    state=EpsilonGreedyBandit,
    tick=epsilon_greedy_tick,
    equation=action_value,
    defaults={"epsilon": 0.0, "initial": "constant", "initial_value": 5.0},
    leading=("initial_value",),
    featured=("initial_value",),
)
