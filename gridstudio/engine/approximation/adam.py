"""Adam (Kingma & Ba, 2015): each weight steps by its mean gradient, over that gradient's size."""

import math

import numpy as np

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later
from gridstudio.engine.approximation.matrices import Singles, each, kept_if
from gridstudio.engine.approximation.network import Network
from gridstudio.engine.parts.core import Checks
from gridstudio.engine.state import number, parameter, table
from gridstudio.mdp.model import Mdp

_BETA_1, _BETA_2, _EPSILON = 0.9, 0.999, 1e-8
_KEPT_1, _KEPT_2 = np.float32(_BETA_1), np.float32(_BETA_2)
_NEW_1, _NEW_2 = np.float32(1 - _BETA_1), np.float32(1 - _BETA_2)
# An idle unit's moments fade for ever. Left to become denormal, they would slow every step.
_NEGLIGIBLE = np.float32(1e-30)


class Adam(Network, form_position=1):
    """It has one head."""

    learning_rate: float = parameter(
        Parameter(
            "learning_rate",
            later("Adam's rate η"),
            later("About how far one update can move each weight of the network."),
            0.001,
            low=0,
            high=1,
        ),
        "η",
    )
    # Running means of the gradient and of its square, and 1 − β ** t for each.
    first_moments: Singles = table(np.float32, "weight_count", finite=True)
    second_moments: Singles = table(np.float32, "weight_count", finite=True)
    first_share: float = number(0.0)
    second_share: float = number(0.0)

    def restart_moments(self) -> None:
        self.first_moments[:] = self.second_moments[:] = self.first_share = self.second_share = 0

    def validate(self, mdp: Mdp) -> Checks:
        yield from super().validate(mdp)
        yield "second_moments", self.second_moments.min() >= 0
        yield "first_share", 0 <= self.first_share <= 1
        yield "second_share", 0 <= self.second_share <= 1


def descend(learner: Adam) -> None:
    """Take one step against `learner.gradient`."""
    learner.first_share += (1 - _BETA_1) * (1 - learner.first_share)
    learner.second_share += (1 - _BETA_2) * (1 - learner.second_share)
    root = math.sqrt(learner.second_share)
    rate = np.float32(learner.learning_rate * root / learner.first_share)
    floor = np.float32(_EPSILON * root)
    weights, before, gradient = learner.weights[0], learner.weights_before[0], learner.gradient
    firsts, seconds = learner.first_moments, learner.second_moments
    for at in each(weights):
        slope = gradient[at]
        first = _KEPT_1 * firsts[at] + _NEW_1 * slope
        second = _KEPT_2 * seconds[at] + _NEW_2 * slope * slope
        firsts[at] = kept_if(abs(first) > _NEGLIGIBLE, first)
        seconds[at] = kept_if(second > _NEGLIGIBLE, second)
        before[at] = weights[at]
        weights[at] -= rate * first / (np.sqrt(second) + floor)
    learner.version += 1
