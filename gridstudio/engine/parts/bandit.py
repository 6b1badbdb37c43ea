"""Learners that value an action by its own reward alone, and so take each state for a bandit."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.engine.parts.acting import EXPLORED, GREEDY, Acting
from gridstudio.engine.parts.choosing import best_action, largest
from gridstudio.engine.parts.random_numbers import random_bits
from gridstudio.engine.parts.tables import ActionValues
from gridstudio.engine.state import table


class BanditValues(ActionValues, Acting):
    """Moves Q toward the reward."""

    def target_parts(self) -> tuple[float, float, float] | None:
        return self.rate, self.reward, 0.0


class Scoring(BanditValues):
    """Explores by adding something to each Q, and taking the best of those scores."""

    scores: Floats = table(np.float64, "actions")


def choose_by_score(learner: Scoring, state: int) -> int:
    action = best_action(learner.scores, random_bits(learner))
    is_greedy = learner.q[state, action] == largest(learner.q[state])
    learner.next_manner = GREEDY if is_greedy else EXPLORED
    return action
