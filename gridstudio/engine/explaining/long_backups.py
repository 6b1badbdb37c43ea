"""Explaining a backup whose actions have too many outcomes to write out, or to trace in time."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gridstudio.core.text import tr
from gridstudio.engine.explaining.numbers import Traced
from gridstudio.engine.explaining.tables import TracedLearner, TracedTable
from gridstudio.engine.parts.core import first_outcome

_MOST_WRITTEN = 8  # outcomes of one action
_LIKELIEST = 2


def look_ahead_briefly(in_full: Callable[..., Any], model: Any, v: Any, s: int) -> Any:
    """`look_ahead`, with each action's likeliest outcomes written out, and one sum for the rest.

    Where no action has many, it is `in_full`.
    """
    if not isinstance(model, TracedLearner) or not isinstance(v, TracedTable):
        return in_full(model, v, s)
    real: Any = model.real
    firsts = [int(first_outcome(real, int(s), action)) for action in range(real.actions + 1)]
    if np.diff(firsts).max() <= _MOST_WRITTEN:
        return in_full(model, v, s)
    values = v.whole_table()
    for action in range(real.actions):
        outcomes = np.arange(firsts[action], firsts[action + 1])
        if len(outcomes) > _MOST_WRITTEN:
            outcomes = outcomes[np.argsort(-real.probabilities[outcomes], kind="stable")]
            outcomes, rest = np.split(outcomes, [_LIKELIEST])
        else:
            rest = outcomes[:0]
        total: Any = 0.0 if len(outcomes) else -np.inf
        for outcome in outcomes.tolist():
            future = v[model.next_states[outcome]]
            future = Traced(0.0, future.symbol, future.state) if real.ends[outcome] else future
            total += model.probabilities[outcome] * (model.rewards[outcome] + model.gamma * future)
        if len(rest):
            futures = np.where(real.ends[rest], 0, values[real.next_states[rest]])
            others = real.probabilities[rest] @ (real.rewards[rest] + real.gamma * futures)
            total += Traced(others, tr("Σ of {count:,} more", count=len(rest)))
        model.action_values[action] = total
    return model.action_values
