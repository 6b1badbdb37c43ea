"""On-policy Monte Carlo control."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.algorithm import Algorithm, ConvergesTo, Family
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.equation import equation
from gridstudio.engine.parts.acting import EXPLORED, Acting, begin_episode, move
from gridstudio.engine.parts.choosing import random_action
from gridstudio.engine.parts.exploring import act
from gridstudio.engine.parts.families import Controller
from gridstudio.engine.parts.monte_carlo import (
    CountingVisits,
    remember_visit,
    reward_at_cursor,
    step_back,
)
from gridstudio.engine.parts.random_numbers import random_index
from gridstudio.engine.parts.schedules import next_rate
from gridstudio.engine.parts.tables import begin_update, end_update
from gridstudio.engine.state import length, parameter, table, widen
from gridstudio.mdp.model import Mdp


@equation(sources={"r": reward_at_cursor}, symbols={"g": "G"})
def mc_control(
    q: Floats, s: int, a: int, r: float, later_return: float, alpha: float, gamma: float
) -> float:
    """Sutton & Barto, sections 5.3 and 5.4. The episode is gone through from its last step."""
    g = r + gamma * later_return
    q[s, a] += alpha * (g - q[s, a])
    return g


class ExploringStarts(Acting):
    exploring_starts: bool = parameter(
        Parameter(
            "exploring_starts",
            later("Exploring starts"),
            later("Each episode begins anywhere, with any action, so that every entry is tried."),
            False,
        )
    )
    anywhere_count: int = length()
    anywhere: Ints = table(np.uint32, "anywhere_count", given=True)

    def configure(self, mdp: Mdp) -> None:
        super().configure(mdp)
        anywhere = np.flatnonzero(mdp.playing)
        self.anywhere_count = len(anywhere)
        self.anywhere = anywhere


class McControl(Representable, CountingVisits, ExploringStarts, Controller):
    pass


def tick(learner: McControl) -> None:
    if not learner.busy:
        if learner.over and learner.exploring_starts:
            move(learner, _start_anywhere(learner))
        else:
            act(learner)
        remember_visit(learner, learner.action)
        return
    state, action = step_back(learner)
    rate = next_rate(learner, state, action) if learner.past_counts[learner.cursor] else 0.0
    begin_update(learner, state, action, learner.q[state, action], rate)
    learner.partial_return = mc_control(learner)
    end_update(learner, learner.q[state, action])


def _start_anywhere(learner: McControl) -> int:
    begin_episode(learner, widen(learner.anywhere[random_index(learner, learner.anywhere_count)]))
    learner.next_manner = EXPLORED
    return random_action(learner, learner.next_state)


ALGORITHM = Algorithm(
    name="mc-control",
    title=later("Monte Carlo control"),
    family=Family.ON_POLICY,
    summary=later("Plays a whole episode, then moves each action toward the return that followed."),
    formula="G ← R + γ G;  Q(S,A) ← Q(S,A) + α [G − Q(S,A)]",
    state=McControl,
    tick=tick,
    tuned=True,
    equation=mc_control,
    converges_to=ConvergesTo.BEST_SOFT_POLICY,
)
