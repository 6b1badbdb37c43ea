"""The [table.coordinates] section of a world file: the axes, and where each state is on them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, check_keys, damaged, field, pack, unpack
from gridstudio.world.table_coordinates import EVERYWHERE, NOWHERE, Axis, Coordinates, Wall

_KEYS = ("axes", "states", "packed", "walls", "actions")
_MOST_LISTED = 2000  # states; the positions of more are packed
_MOST_AXES = 32


def coordinates_to_dict(coordinates: Coordinates, names: Sequence[str]) -> Data:
    axes = coordinates.axes
    data: Data = {"axes": [_axis_to_dict(axis) for axis in axes]}
    if coordinates.action_axis:
        data["actions"] = _axis_to_dict(coordinates.action_axis)
    if coordinates.walls:
        data["walls"] = [_wall_to_dict(wall, axes) for wall in coordinates.walls]
    if len(names) > _MOST_LISTED:
        return data | {"packed": pack(coordinates.indices.astype(np.int32).ravel())}
    places = zip(names, map(coordinates.values_of, range(len(names))), strict=True)
    return data | {"states": {name: list(values) for name, values in places if values}}


def coordinates_from_dict(
    data: Mapping[str, Any], states: Mapping[str, int], actions: int
) -> Coordinates:
    """The coordinates of `states`, which are numbered by name."""
    check_keys(data, _KEYS)
    axes = tuple(map(_axis, field(data, "axes", list)))
    if not 0 < len({axis.name for axis in axes}) == len(axes) <= _MOST_AXES:
        raise InputError(tr("Give 1 to {limit} axes, each with its own name.", limit=_MOST_AXES))
    numbers = [{value: index for index, value in enumerate(axis.values)} for axis in axes]
    if "packed" in data:
        indices = _unpacked(data, axes, len(states))
    else:
        indices = np.full((len(states), len(axes)), NOWHERE)
        for name, values in field(data, "states", dict).items():
            # That of a state which has been deleted by hand is passed over.
            if name in states:
                with at(name):
                    indices[states[name]] = _position(values, axes, numbers)
    placed = indices[indices[:, 0] != NOWHERE]
    if len(np.unique(placed, axis=0)) < len(placed):
        raise InputError(tr("Two states have the same coordinates."))
    with at("walls"):
        walls = tuple(_wall(wall, axes, numbers) for wall in field(data, "walls", list, []))
    amounts = _axis(data["actions"]) if "actions" in data else None
    if amounts and not (amounts.numeric and len(amounts.values) == actions):
        raise InputError(tr("'actions' needs a number for each action."))
    return Coordinates(axes, indices, walls, amounts)


def _axis_to_dict(axis: Axis) -> Data:
    data: Data = {"name": axis.name, "values": list(axis.values)}
    return data | {"downward": True} if axis.downward else data


def _axis(data: Any) -> Axis:
    if not isinstance(data, dict):
        raise InputError(tr("An axis has a name, and a list of different numbers or words."))
    check_keys(data, ("name", "values", "downward"))
    name, values = field(data, "name", str), field(data, "values", list)
    downward = data.get("downward", False)
    plain = all(map(_is_value, values)) and isinstance(downward, bool)
    if not (name and values and plain and len(set(values)) == len(values)):
        raise InputError(tr("An axis has a name, and a list of different numbers or words."))
    return Axis(name, tuple(values), downward)


def _is_value(value: Any) -> bool:
    return type(value) in (int, str) or (type(value) is float and math.isfinite(value))


def _index(value: Any, axis: Axis, numbers: Mapping[Any, int]) -> int:
    if not _is_value(value) or value not in numbers:
        raise InputError(tr("{value} is not on the axis '{axis}'.", value=value, axis=axis.name))
    return numbers[value]


def _position(values: Any, axes: Sequence[Axis], numbers: Sequence[Mapping[Any, int]]) -> list[int]:
    if not isinstance(values, list) or len(values) != len(axes):
        raise InputError(tr("A state's coordinates are a list, with a value for each axis."))
    return list(map(_index, values, axes, numbers))


def _wall_to_dict(wall: Wall, axes: Sequence[Axis]) -> Data:
    after = zip(axes, wall.at, strict=True)
    return {
        "axis": axes[wall.axis].name,
        "after": {axis.name: axis.values[index] for axis, index in after if index != EVERYWHERE},
    }


def _wall(data: Any, axes: Sequence[Axis], numbers: Sequence[Mapping[Any, int]]) -> Wall:
    names = [axis.name for axis in axes]
    if not isinstance(data, dict):
        raise InputError(tr("A wall names an axis, and the position that it comes after."))
    check_keys(data, ("axis", "after"))
    along, after = field(data, "axis", str), field(data, "after", dict)
    check_keys(after, names)
    if along not in after:
        raise InputError(tr("A wall names an axis, and the position that it comes after."))
    position = [
        _index(after[axis.name], axis, known) if axis.name in after else EVERYWHERE
        for axis, known in zip(axes, numbers, strict=True)
    ]
    return Wall(names.index(along), tuple(position))


def _unpacked(data: Mapping[str, Any], axes: Sequence[Axis], states: int) -> Ints:
    indices = unpack(data, "packed", np.int32, states * len(axes)).reshape(states, len(axes))
    inside = (indices >= 0) & (indices < [len(axis.values) for axis in axes])
    if not (inside.all(axis=1) | (indices == NOWHERE).all(axis=1)).all():
        raise damaged("coordinates")
    return indices.astype(int)
