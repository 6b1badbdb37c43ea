"""The Bellman backup of one state, from the true model."""

import numpy as np

from gridstudio.core.arrays import Floats
from gridstudio.engine.parts.core import NO_ACTION, first_outcome
from gridstudio.engine.parts.tables import StateValues, begin_update
from gridstudio.engine.state import table


class Backup(StateValues):
    action_values: Floats = table(np.float64, "actions", symbol="Q(S,{a})", interim=True)


def unless_ended(ended: bool, value: float) -> float:
    """Return the value of what follows: nothing does once the episode has ended."""
    return 0.0 if ended else value


def look_ahead(model: Backup, v: Floats, s: int) -> Floats:
    """Return Σ p [r + γ V(s′)] for each action of `s`; minus infinity for one that it lacks."""
    p, r, gamma = model.probabilities, model.rewards, model.gamma
    begin = first_outcome(model, s, 0)
    for a in range(model.actions):
        end = first_outcome(model, s, a + 1)
        total = 0.0 if begin < end else -np.inf
        for outcome in range(begin, end):
            future = unless_ended(model.ends[outcome], v[model.next_states[outcome]])
            total += p[outcome] * (r[outcome] + gamma * future)
        model.action_values[a] = total
        begin = end
    return model.action_values


def begin_backup(learner: StateValues, state: int) -> None:
    begin_update(learner, state, NO_ACTION, learner.values[state], 1.0)
