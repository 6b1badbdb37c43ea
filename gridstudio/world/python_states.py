"""The names and the coordinates of states and actions that are objects of Python's."""

import dataclasses
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

import numpy as np

from gridstudio.world.table_coordinates import (
    NOWHERE,
    Axis,
    AxisValue,
    Coordinates,
    action_amounts,
    position_name,
)

_NUMBERS = (int, float, np.integer, np.floating)


def name_of(value: Any) -> str:
    """The name of a state or an action that Python gave: 5, (3,4), a word, or end for None."""
    return "end" if value is None else _text(value)


def _text(value: Any) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, frozenset):
        return f"{{{','.join(sorted(map(_text, value)))}}}"
    if (fields := _fields(value)) is not None:
        return position_name([_text(each) for each in fields])
    return str(value).strip() or repr(value)


def distinct_names(values: Iterable[Any]) -> tuple[str, ...]:
    """The names of these values. Where two would be alike, the later is numbered."""
    names: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for value in values:
        name = plain = name_of(value)
        while name in names:
            uses[plain] += 1
            name = f"{plain} #{uses[plain] + 1}"
        names[name] = None
    return tuple(names)


def _fields(state: Any) -> Sequence[Any] | None:
    if isinstance(state, tuple):
        return state
    if type(state) not in (int, str) and dataclasses.is_dataclass(state):
        return [getattr(state, each.name) for each in dataclasses.fields(state) if each.compare]
    return None


def _is_number(value: Any) -> bool:
    return bool(
        isinstance(value, _NUMBERS)
        and not isinstance(value, bool | Enum)
        and -(2**63) < value < 2**63
        and math.isfinite(value)
    )


def _axis_names(state: Any) -> tuple[str, ...]:
    """The names of a state's coordinates. It may have none."""
    if isinstance(state, tuple):
        return getattr(state, "_fields", None) or _numbered(len(state))
    if _is_number(state):
        return ("x",)
    if dataclasses.is_dataclass(state):
        return tuple(each.name for each in dataclasses.fields(state) if each.compare)
    return ()


_PLAIN_AXES = tuple(f"x{number}" for number in range(32))


def _numbered(count: int) -> tuple[str, ...]:
    return _PLAIN_AXES[:count] if count <= len(_PLAIN_AXES) else ()


def coordinates_of(states: Sequence[Any], actions: Sequence[Any]) -> Coordinates | None:
    """The coordinates of the kind of state that most are. Others, such as "end", have none."""
    kinds = [(isinstance(state, _NUMBERS), _axis_names(state)) for state in states]
    counts = Counter(kind for kind in kinds if kind[1])
    if not counts or 2 * max(counts.values()) < len(states):
        return None
    ((usual, _),) = counts.most_common(1)
    placed = [number for number, kind in enumerate(kinds) if kind == usual]
    rows = [_fields(states[number]) or (states[number],) for number in placed]
    indices, axes = np.full((len(states), len(usual[1])), NOWHERE), []
    for axis, name in enumerate(usual[1]):
        column = [row[axis] for row in rows]
        try:
            values = _in_order(list(dict.fromkeys(column)))
        except TypeError:  # a dataclass with a hash of its own may hold lists
            return None
        index = {value: number for number, value in enumerate(values)}
        indices[placed, axis] = [index[value] for value in column]
        axes.append(Axis(name, _axis_values(values), downward=name.lower() == "row"))
    if len(np.unique(indices[placed], axis=0)) < len(placed):
        return None
    return Coordinates(tuple(axes), indices, action_axis=action_amounts(_axis_values(actions)))


def _in_order(values: list[Any]) -> list[Any]:
    """Numbers by size, and members as their Enum lists them. Words stay as they were found."""
    if all(isinstance(value, Enum) and type(value) is type(values[0]) for value in values):
        ranks = {name: rank for rank, name in enumerate(type(values[0]).__members__)}
        return sorted(values, key=lambda value: ranks.get(value.name, len(ranks)))
    numbers = sorted(value for value in values if isinstance(value, (*_NUMBERS, np.bool_)))
    return numbers + [value for value in values if not isinstance(value, (*_NUMBERS, np.bool_))]


def _axis_values(values: Sequence[Any]) -> tuple[AxisValue, ...]:
    if all(map(_is_number, values)):
        return tuple(value.item() if isinstance(value, np.generic) else value for value in values)
    return distinct_names(["None" if value is None else value for value in values])
