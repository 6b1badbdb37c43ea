"""A policy that is learned directly: softmax over a table of preferences."""

import math
from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats, Ints, row_max
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.engine.approximation.representation import Representable
from gridstudio.engine.explaining.lines import Line
from gridstudio.engine.parts.acting import SAMPLED, Acting, current_state, move
from gridstudio.engine.parts.choosing import fill_softmax
from gridstudio.engine.parts.families import ValueLearner
from gridstudio.engine.parts.given_start import InitialPolicy
from gridstudio.engine.parts.random_numbers import draw
from gridstudio.engine.parts.watching import notice_error
from gridstudio.engine.state import index, number, parameter, table

# σ is the root mean square of δ over about this many updates.
_REMEMBERED_ERRORS = 1000
# No finite preference gives a chance of 0.
_LEAST_CHANCE = 1e-6
# Where a policy gradient's equation finds its arguments, and how explanations write them.
GRADIENT_STYLE: dict[str, Any] = {
    "sources": {
        "a": "pushed_action",
        "theta": "preferences",
        "pi": "action_probabilities",
        "beta": "policy_alpha",
    },
    "folded": ("sigma",),
}


class Preferences(Acting, InitialPolicy):
    """Acts by the softmax of its preferences. A learner declares the tables and symbols."""

    preferences: Floats
    action_probabilities: Floats

    def begin_with(self, policy: Floats) -> None:
        logs = np.log(np.maximum(policy, _LEAST_CHANCE))
        np.copyto(self.preferences, logs, where=np.isfinite(self.preferences))

    @property
    def route_scores(self) -> Floats:
        return self.rows_of("preferences")

    def own_policy(self, states: Ints) -> Floats:
        preferences = self.rows_of("preferences", states)
        weights = np.exp(preferences - row_max(preferences)[..., None])
        policy: Floats = weights / weights.sum(axis=-1, keepdims=True)
        return policy

    def remark(self, lines: list[Line]) -> str:
        return tr("The preferences of the other actions here moved the other way.")


class SoftmaxPolicy(Representable, ValueLearner, Preferences, form_position=2):
    policy_alpha: float = parameter(
        Parameter(
            "policy_alpha",
            later("Policy rate β"),
            later("How far each update moves the preferences."),
            0.1,
            low=0,
            high=1,
        )
    )
    normalise: bool = parameter(
        Parameter(
            "normalise",
            later("Normalise δ"),
            later(
                "Divide δ by its usual size σ, so that one β suits rewards of any scale. "
                "The book does not."
            ),
            True,
            advanced=True,
        )
    )
    preferences: Floats = table(
        np.float64, "states", "actions", symbol="θ", learned=True, watched=True
    )
    action_probabilities: Floats = table(np.float64, "actions", symbol="π({a}|S)")
    # The action that the last update made more or less likely, and γ to the power of its step.
    pushed_action: int = index()
    discount: float = number(0.0, "γᵗ")
    # The running mean of δ², after and before the last of `pushes` updates.
    pushes: int = number(0)
    mean_square: float = number(0.0)
    earlier_mean_square: float = number(0.0)

    @property
    def explained_action(self) -> int:
        return self.pushed_action


def act_on_preferences(learner: Preferences) -> None:
    fill_softmax(learner.action_probabilities, learner.preferences[current_state(learner)], 1.0)
    learner.next_manner = SAMPLED
    move(learner, draw(learner, learner.action_probabilities, 0, learner.actions))


def begin_gradient_step(learner: SoftmaxPolicy, state: int, taken: int, step: int) -> None:
    """Prepare to climb the gradient for the action taken at this step of the episode."""
    fill_softmax(learner.action_probabilities, learner.preferences[state], 1.0)
    learner.pushed_action, learner.discount = taken, learner.gamma ** float(step)
    learner.pushes += 1
    learner.earlier_mean_square = learner.mean_square


def end_gradient_step(learner: SoftmaxPolicy, error: float) -> None:
    learner.new = learner.values[learner.updated_state]
    learner.mean_square = _mean_square(learner, error)
    notice_error(learner, error)


def rms_error(learner: SoftmaxPolicy, error: float) -> float:
    """Return the root mean square of δ, this one included; 1 if δ is not to be normalised."""
    mean_square = _mean_square(learner, error)
    return math.sqrt(mean_square) if learner.normalise and mean_square else 1.0


def _mean_square(learner: SoftmaxPolicy, error: float) -> float:
    earlier = learner.earlier_mean_square
    return earlier + (error * error - earlier) / min(learner.pushes, _REMEMBERED_ERRORS)
