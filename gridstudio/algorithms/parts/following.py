"""A given policy, for the algorithms that evaluate one."""

import numpy as np

from gridstudio.algorithms.declaration import Part
from gridstudio.algorithms.engine.memory import Memory, Table, inline
from gridstudio.algorithms.parts.acting import SAMPLED, current_state, move
from gridstudio.algorithms.parts.chance import draw
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later

# The run fills in `chances`, since some of the choices need more than the MDP.
GIVEN_POLICY = Part(
    parameters=(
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
            },
        ),
        Parameter(
            "epsilon",
            later("Softening ε"),
            later("The chance of a random action in place of the policy's own."),
            0.0,
            low=0,
            high=1,
        ),
    ),
    tables=(Table("chances", np.float64, ("states", "actions"), given=True),),
)


@inline
def follow_policy(run: Memory) -> None:
    state = current_state(run)
    run.next_manner = SAMPLED
    move(run, draw(run, run.chances[state], 0, run.actions))
