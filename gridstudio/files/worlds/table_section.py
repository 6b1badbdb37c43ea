"""The [table] section of a world file: a table MDP."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_REWARD, check_outcomes, check_states
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, check_keys, damaged, field, pack, unpack
from gridstudio.files.worlds.layers import REWARD
from gridstudio.world.table import START_WEIGHT, TRANSITION, Positions, TableWorld

PROBABILITY = Parameter("probability", "", "", 1.0, low=0, high=1)
_SHARE = Parameter("position", "", "", 0.0, low=0, high=1)
_KEYS = ("states", "actions", "starts", "columns", "transitions", "packed", "positions")
# With more transitions than this, the list is packed.
_MOST_LISTED = 5000


class Names:
    """Numbers the names of states or actions: those declared, or else each as it is first met."""

    def __init__(self, declared: list[Any] | None = None) -> None:
        self._open = declared is None
        self.numbers = {str(name): number for number, name in enumerate(declared or [])}
        if declared and len(self.numbers) < len(declared):
            twice = next(n for i, n in enumerate(declared) if self.numbers[str(n)] != i)
            raise InputError(tr("The name '{name}' is listed twice.", name=twice))

    def number(self, name: str) -> int:
        if self._open:
            return self.numbers.setdefault(name, len(self.numbers))
        if name not in self.numbers:
            problem = tr("'{name}' is not one of the listed names.", name=name)
            raise InputError(f"{problem} {did_you_mean(name, list(self.numbers)[:100])}")
        return self.numbers[name]


def named_rows(world: TableWorld, transitions: Array) -> list[list[Any]]:
    """Return transitions as [state, action, next state, probability, reward, ends]."""
    states, actions = world.state_names, world.actions
    return [
        [states[state], actions[action], states[following], *rest]
        for state, action, following, *rest in transitions.tolist()
    ]


def table_to_dict(world: TableWorld) -> Data:
    data: Data = {"states": list(world.state_names), "actions": list(world.actions)}
    starts = [world.state_names[state] for state in world.starts]
    weights = world.start_weights
    data["starts"] = dict(zip(starts, weights, strict=True)) if weights else starts
    if world.columns:
        data["columns"] = world.columns
    if world.positions:
        data["positions"] = {name: list(place) for name, place in world.positions.items()}
    if len(world.transitions) > _MOST_LISTED:
        packed = {"count": len(world.transitions), "transitions": pack(world.transitions)}
        return data | {"packed": packed}
    rows = named_rows(world, world.transitions)
    return data | {"transitions": [[*row, "ends"] if ends else row for *row, ends in rows]}


def table_from_dict(data: Mapping[str, Any]) -> TableWorld:
    check_keys(data, _KEYS)
    states, actions = (
        Names(field(data, key, list) if key in data else None) for key in ("states", "actions")
    )
    if "packed" in data:
        transitions = _unpacked(field(data, "packed", dict), states, actions)
    else:
        rows = field(data, "transitions", list)
        transitions = np.array([_transition(row, states, actions) for row in rows], TRANSITION)
    check_states(len(states.numbers))
    known = Names(list(states.numbers))
    world = TableWorld(tuple(states.numbers), tuple(actions.numbers), transitions)
    world.columns = field(data, "columns", int, 0)
    if not 0 <= world.columns <= len(states.numbers):
        raise InputError(tr("'columns' must be from 0 to the number of states."))
    with at("positions"):
        world.positions = _positions(field(data, "positions", dict, {}), known)
    with at("starts"):
        if isinstance(data.get("starts"), dict):
            return world.starting_in(_start_weights(data["starts"], known))
        world.starts = tuple(known.number(str(name)) for name in field(data, "starts", list, []))
    return world


def _positions(typed: Mapping[str, Any], states: Names) -> Positions:
    """The positions of the states. That of one which has been deleted by hand is passed over."""
    positions = {}
    for name, place in typed.items():
        with at(name):
            if not isinstance(place, list) or len(place) != 2:
                raise InputError(tr("A position is [x, y], each from 0 to 1."))
            if name in states.numbers:
                positions[name] = _SHARE.parse_float(place[0]), _SHARE.parse_float(place[1])
    return positions


def _start_weights(typed: Mapping[str, Any], states: Names) -> dict[int, float]:
    weights = {}
    for name, weight in typed.items():
        state = states.number(name)
        with at(name):
            weights[state] = START_WEIGHT.parse_float(weight)
    if not any(weights.values()):
        raise InputError(tr("At least one start needs a weight above 0."))
    return weights


def _transition(row: Any, states: Names, actions: Names) -> tuple[Any, ...]:
    with at(str(row)[:200]):
        if not isinstance(row, list) or len(row) < 5 or row[5:] not in ([], ["ends"]):
            raise InputError(
                tr("A transition is [state, action, next state, probability, reward].")
            )
        state, action, following = map(str, row[:3])
        numbers = (states.number(state), actions.number(action), states.number(following))
        return *numbers, PROBABILITY.parse(row[3]), REWARD.parse(row[4]), len(row) > 5


def _unpacked(packed: Mapping[str, Any], states: Names, actions: Names) -> Array:
    check_keys(packed, ("count", "transitions"))
    count = max(field(packed, "count", int), 0)
    check_outcomes(count)
    rows = unpack(packed, "transitions", TRANSITION, count)
    last_state = len(states.numbers) - 1
    bounds = {
        "state": (0, last_state),
        "action": (0, len(actions.numbers) - 1),
        "next_state": (0, last_state),
        "probability": (0, 1),
        "reward": (-MAX_REWARD, MAX_REWARD),
    }
    for name, (low, high) in bounds.items():
        if not ((rows[name] >= low) & (rows[name] <= high)).all():
            raise damaged("transitions")
    return rows.astype(TRANSITION)
