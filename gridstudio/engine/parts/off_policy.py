"""Predicting the values of one policy while following another."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.parts.following import Following, move_by
from gridstudio.engine.state import number, parameter, table

BEHAVIOUR = Parameter(
    "behaviour",
    later("Behaviour"),
    later("The policy that the agent follows, while it learns the values of the other."),
    "random",
    choices={
        "random": later("Uniformly random"),
        "same": later("The same policy"),
        "book": later("The textbook's"),
    },
)


class OffPolicy(Following, form_position=3):
    behaviour: int = parameter(BEHAVIOUR)
    # The run fills this in, as it does the policy.
    behaviour_table: Floats = table(np.float64, "states", "actions", given=True)
    # π(A|S) / b(A|S), of the last move.
    rho: float = number(0.0, "ρ")

    @property
    def followed_table(self) -> Floats:
        return self.behaviour_table

    def target_parts(self) -> None:
        return None


def follow_behaviour(learner: OffPolicy) -> None:
    """Make one move, by the behaviour policy."""
    move_by(learner, learner.behaviour_table)
    state, action = learner.state, learner.action
    chance = learner.behaviour_table[state, action]
    # A move that was dictated may be one that the behaviour never makes.
    learner.rho = learner.policy_table[state, action] / chance if chance else 0.0
