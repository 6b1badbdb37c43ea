"""What an environment tells of its states and actions beyond their numbers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gridstudio.world.python_states import coordinates_of
from gridstudio.world.table import TableWorld
from gridstudio.world.table_coordinates import EVERYWHERE, Axis, Coordinates, Wall

_TAXI_ACTIONS = ("south", "north", "east", "west", "pickup", "dropoff")
_TAXI_STANDS = ("red", "green", "yellow", "blue")
# By class, where its actions head.
_HEADINGS = {
    "FrozenLakeEnv": ("left", "down", "right", "up"),
    "CliffWalkingEnv": ("up", "right", "down", "left"),
}
_TAXI_SHAPE = (5, 5, 5, 4)


def described(world: TableWorld, env: Any) -> TableWorld:
    """The world with the coordinates that `env.decode` gives, and with its actions' names."""
    coordinates = None if world.columns else _decoded(env, len(world.state_names))
    names = _action_names(env)
    if coordinates and _is_taxi(env, coordinates, world):
        coordinates, names = _taxi(coordinates, np.asarray(env.desc, "S1")), _TAXI_ACTIONS
    for kind in type(env).__mro__:
        if kind.__name__ in _HEADINGS and len(world.actions) == 4:
            world = replace(
                world, headings=dict(zip(world.actions, _HEADINGS[kind.__name__], strict=True))
            )
    usable = len(set(names)) == len(names) == len(world.actions) and all(names)
    return replace(world, actions=names if usable else world.actions, coordinates=coordinates)


def _decoded(env: Any, states: int) -> Coordinates | None:
    try:
        decoded = [env.decode(state) for state in range(states)]
        fields = [each if isinstance(each, tuple) else tuple(each) for each in decoded]
        return coordinates_of(fields, ())
    except Exception:  # it has no such method, or one that means something else
        return None


def _action_names(env: Any) -> tuple[str, ...]:
    try:
        names = env.get_action_meanings()
    except Exception:
        names = getattr(env, "action_names", ())
    is_list = isinstance(names, Sequence) and not isinstance(names, str)
    return tuple(str(name).strip() for name in names) if is_list else ()


def _is_taxi(env: Any, coordinates: Coordinates, world: TableWorld) -> bool:
    return (
        any(each.__name__ == "TaxiEnv" for each in type(env).__mro__)
        and coordinates.shape == _TAXI_SHAPE
        and np.shape(getattr(env, "desc", ())) == (7, 11)
        and len(world.actions) == len(_TAXI_ACTIONS)
    )


def _taxi(coordinates: Coordinates, drawing: Any) -> Coordinates:
    """`drawing` has a frame, and a character between each two cells of a row."""
    row, col = (axis.values for axis in coordinates.axes[:2])
    axes = (
        Axis("row", row, downward=True),
        Axis("col", col),
        Axis("passenger", (*_TAXI_STANDS, "in taxi")),
        Axis("destination", _TAXI_STANDS),
    )
    barred = np.argwhere(drawing[1:-1, 2:-1:2] == b"|").tolist()
    walls = tuple(Wall(1, (down, across, EVERYWHERE, EVERYWHERE)) for down, across in barred)
    return Coordinates(axes, coordinates.indices, walls)
