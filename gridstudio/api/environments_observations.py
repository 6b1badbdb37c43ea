"""What an environment tells of a state: its id, or the inputs for a user's own network."""

from typing import Any

import gymnasium
import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import tr
from gridstudio.mdp.features import layout_of
from gridstudio.mdp.model import Mdp

_KINDS = dict.fromkeys(("state", "coordinates", "one-hot"), "")
_OBSERVATION = Parameter("observation", "", "", "state", choices=_KINDS)


class Observations:
    """The `space` of one kind of observation, and each state's own.

    `states` are the most that the world ever has: a scheduled flower adds to those of `mdp`.
    """

    space: Any

    def __init__(self, kind: str, mdp: Mdp, states: int) -> None:
        self._kind, self._states = _OBSERVATION.parse(str(kind).replace("_", "-")), states
        if self._kind == "state":
            self.space = gymnasium.spaces.Discrete(states)
        elif self._kind == "one-hot":
            self.space = gymnasium.spaces.Box(0, 1, (states,), np.float32)
        else:
            self._inputs = _coordinates(mdp, states)
            self.space = gymnasium.spaces.Box(-1, 1, self._inputs.shape[1:], np.float32)

    def of(self, state: int) -> Any:
        if self._kind == "state":
            return state
        if self._kind == "coordinates":
            return self._inputs[state].copy()
        one_hot = np.zeros(self._states, np.float32)
        one_hot[state] = 1
        return one_hot


def _coordinates(mdp: Mdp, states: int) -> Array:
    try:
        return layout_of(mdp).inputs(np.resize(mdp.playing, states)).astype(np.float32)
    except InputError:
        raise InputError(
            tr("This world's states have no coordinates. Use one-hot inputs.")
        ) from None
