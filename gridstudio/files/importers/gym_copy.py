"""A copy of a user's environment, which can be played without disturbing theirs."""

from copy import deepcopy
from inspect import ismethod
from typing import Any

import numpy as np

from gridstudio.core.text import tr

# These change no step, and some would write files or open a window.
_ONLOOKERS = {
    "TimeLimit",
    "OrderEnforcing",
    "PassiveEnvChecker",
    "RecordEpisodeStatistics",
    "RecordVideo",
    "RenderCollection",
    "HumanRendering",
}


class Unplayable(Exception):
    """The environment's steps cannot be followed, for this reason."""


class EnvironmentCopy:
    """A copy that is played through its wrappers, but numbers states as the bare one does."""

    def __init__(self, env: Any) -> None:
        layers = [env]
        while layers[-1] is not getattr(env, "unwrapped", env) and "env" in vars(layers[-1]):
            layers.append(layers[-1].env)
        self._outer, self._bare = _copied(layers)
        if vars(self._bare).get("render_mode"):
            self._bare.render_mode = None
        self._bare.step, self._bare.reset = map(self._noting, (self._bare.step, self._bare.reset))
        self._observed: Any = None
        # What the wrappers made of an observation: another number, or something else.
        self.renumbered: tuple[int, int] | None = None
        self.recoded = False

    def _noting(self, method: Any) -> Any:
        def call(*args: Any, **kwargs: Any) -> Any:
            result = method(*args, **kwargs)
            self._observed = result[0]
            return result

        return call

    def reset(self, seed: int | None = None) -> int:
        observation, _ = self._outer.reset(seed=seed)
        return self._state(observation)

    def step(self, action: int) -> tuple[int, float, bool, bool]:
        observation, reward, terminated, truncated, _ = self._outer.step(action)
        return self._state(observation), float(reward), bool(terminated), bool(truncated)

    def _state(self, observation: Any) -> int:
        state = self._observed if _is_number(self._observed) else getattr(self._bare, "s", None)
        if not _is_number(state):
            raise Unplayable(tr("its observations are not the numbers of states"))
        number = int(np.asarray(state))
        if not _is_number(observation):
            self.recoded = True
        elif observation != number:
            self.renumbered = number, int(observation)
        return number


def _is_number(value: Any) -> bool:
    return np.issubdtype(getattr(value, "dtype", type(value)), np.integer) and not np.ndim(value)


def _copied(layers: list[Any]) -> tuple[Any, Any]:
    """Return copies of the outermost and the innermost layer.

    Each attribute is copied by itself: some environments copy themselves by starting afresh, and an
    open window or file, which the copy does without, would stop a copy of the whole.
    """
    copies: dict[int, Any] = {}
    kept = [layer for layer in layers if not _only_looks_on(layer)]
    for index in reversed(range(len(layers))):
        layer = layers[index]
        own = not _only_looks_on(layer)
        copies[id(layer)] = object.__new__(type(layer)) if own else copies[id(layers[index + 1])]
    for layer in kept:
        for name, value in vars(layer).items():
            if name in ("step", "reset") and not ismethod(value):
                raise Unplayable(tr("a function has taken the place of its '{name}'", name=name))
            try:
                vars(copies[id(layer)])[name] = deepcopy(value, copies)
            except Exception:  # whatever the attribute's own class raises
                vars(copies[id(layer)])[name] = None
    return copies[id(layers[0])], copies[id(layers[-1])]


def _only_looks_on(layer: Any) -> bool:
    kind = type(layer)
    return kind.__name__ in _ONLOOKERS and kind.__module__.startswith("gymnasium.")
