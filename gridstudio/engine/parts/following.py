"""A given policy, for the algorithms that evaluate one."""

from collections.abc import Mapping

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.parts.acting import SAMPLED, Acting, current_state, move
from gridstudio.engine.parts.core import Learner
from gridstudio.engine.parts.random_numbers import can_draw_evenly, draw, draw_evenly
from gridstudio.engine.state import parameter, setting, table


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

    # Whether it takes all actions equally often, in every state, and so may `draw_evenly`.
    acts_evenly: bool = setting(False)

    @property
    def followed_table(self) -> Floats:
        return self.policy_table

    def take_given(self, tables: Mapping[str, Array]) -> None:
        super().take_given(tables)
        if tables:
            chances = self.followed_table
            is_even = ((chances == 1 / self.actions) | (chances == 0)).all()
            self.acts_evenly = bool(is_even) and can_draw_evenly(self.actions)


def follow_policy(learner: Following) -> bool:
    """Make one move, by the policy."""
    move_by(learner, learner.policy_table)
    return True


def move_by(learner: Following, followed: Floats) -> None:
    """Make one move, by its `followed_table`."""
    state = current_state(learner)
    learner.next_manner = SAMPLED
    if learner.acts_evenly:
        action = draw_evenly(learner, learner.actions)  # it need not wait to learn the state
    else:
        action = draw(learner, followed[state], 0, learner.actions)
    move(learner, action)
