"""A given policy, for the algorithms that evaluate one."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.parts.acting import SAMPLED, Acting, current_state, move
from gridstudio.engine.parts.core import Learner
from gridstudio.engine.parts.random_numbers import draw
from gridstudio.engine.state import parameter, table


class TakingPolicy(Learner, form_position=2):
    policy: int = parameter(
        Parameter(
            "policy",
            later("Policy"),
            later("The policy whose values are to be found."),
            "random",
            choices={
                "random": later("Uniformly random"),
                "optimal": later("Optimal"),
                "last-run": later("The last run's greedy one"),
                "painted": later("Painted arrows"),
                "file": later("From a policy.csv"),
                "book": later("The textbook's"),
            },
        )
    )
    epsilon: float = parameter(
        Parameter(
            "epsilon",
            later("Softening ε"),
            later("The chance of a random action in place of the policy's own."),
            0.0,
            low=0,
            high=1,
        )
    )
    # The run fills this in, since some of the choices need more than the MDP.
    policy_table: Floats = table(np.float64, "states", "actions", given=True, symbol="π({a}|{s})")


class Following(TakingPolicy, Acting):
    """An agent that follows the given policy."""


def follow_policy(learner: Following) -> bool:
    """Make one move, by the policy."""
    state = current_state(learner)
    learner.next_manner = SAMPLED
    move(learner, draw(learner, learner.policy_table[state], 0, learner.actions))
    return True
