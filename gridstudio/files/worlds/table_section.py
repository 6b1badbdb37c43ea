"""The [table] section of a world file: a table MDP."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_REWARD, MAX_TABLE_BYTES, check_outcomes, check_states
from gridstudio.core.numbers import split_noise
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, check_keys, damaged, field, pack, unpack
from gridstudio.files.worlds.coordinates_section import coordinates_from_dict, coordinates_to_dict
from gridstudio.files.worlds.layers import REWARD
from gridstudio.world.table import START_WEIGHT, TRANSITION, Positions, TableWorld
from gridstudio.world.table_builder import Built
from gridstudio.world.table_rows import NOISY_TRANSITION, is_noisy, with_noise

PROBABILITY = Parameter("probability", "", "", 1.0, low=0, high=1)
_SHARE = Parameter("position", "", "", 0.0, low=0, high=1)
NOISE = Parameter("reward_sd", "", "", 0.0, low=0, high=MAX_REWARD)
_SHARED_KEYS = ("starts", "columns", "positions", "coordinates")
# With more transitions than this, the list is packed.
_MOST_LISTED = 5000
_MOST_NAMES = 20_000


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
    """Return transitions as [state, action, next state, probability, reward, ends, any noise]."""
    states, actions = world.state_names, world.actions
    return [
        [states[state], actions[action], states[following], *rest]
        for state, action, following, *rest in transitions.tolist()
    ]


def listed_rows(world: TableWorld) -> list[list[Any]]:
    """The transitions as a world file lists them."""
    return [
        [*row[:4], f"{row[4]!r} ± {row[6]!r}" if any(row[6:]) else row[4], *["ends"] * row[5]]
        for row in named_rows(world, world.transitions)
    ]


def needs_format_2(data: Mapping[str, Any]) -> bool:
    """Whether a section that we wrote has anything that format 1 lacks."""
    return (
        any(key in data for key in ("positions", "coordinates", "builder"))
        or bool(data.get("packed", {}).keys() - {"count", "transitions"})
        or any(isinstance(row[4], str) for row in data.get("transitions", ()))
    )


def table_to_dict(world: TableWorld) -> Data:
    built = world.built
    data = _recipe(built) if built else _contents(world)
    if not built or (world.starts, world.start_weights) != built.table[3:5]:
        starts = [world.state_names[state] for state in world.starts]
        weights = world.start_weights
        data["starts"] = dict(zip(starts, weights, strict=True)) if weights else starts
    if world.columns:
        data["columns"] = world.columns
    if world.positions:
        data["positions"] = {name: list(place) for name, place in world.positions.items()}
    if world.coordinates and not (built and world.coordinates == built.table.coordinates):
        data["coordinates"] = coordinates_to_dict(world.coordinates, world.state_names)
    # The long part comes last.
    return dict(sorted(data.items(), key=lambda item: item[0] in ("transitions", "packed")))


def _recipe(built: Built) -> Data:
    data: Data = {"builder": built.builder.name, "revision": built.builder.revision}
    return data | {"constants": dict(built.constants)} if built.constants else data


def _contents(world: TableWorld) -> Data:
    data: Data = {"states": list(world.state_names), "actions": list(world.actions)}
    rows = world.transitions
    if len(rows) <= _MOST_LISTED:
        return data | {"transitions": listed_rows(world)}
    packed = {"count": len(rows), "transitions": pack(with_noise(rows, 0.0))}
    if is_noisy(rows):
        packed["reward_sd"] = pack(rows["reward_sd"])
    if len(world.state_names) > _MOST_NAMES:
        names = np.frombuffer(json.dumps(data.pop("states")).encode(), np.uint8)
        packed |= {"states_bytes": len(names), "states": pack(names)}
    return data | {"packed": packed}


def _from_recipe(data: Mapping[str, Any]) -> TableWorld:
    from gridstudio.world.builders import BUILDERS

    check_keys(data, ("builder", "revision", "constants", *_SHARED_KEYS))
    name = field(data, "builder", str)
    if name not in BUILDERS:
        problem = tr("There is no builder '{name}'.", name=name)
        raise InputError(f"{problem} {did_you_mean(name, list(BUILDERS))}")
    builder = BUILDERS[name]
    if (revision := field(data, "revision", int, builder.revision)) != builder.revision:
        raise InputError(
            tr(
                "The file needs revision {found} of '{name}', and this Grid Studio has revision "
                "{ours}, which is another MDP. Open it with the Grid Studio that saved it.",
                found=revision,
                name=name,
                ours=builder.revision,
            )
        )
    with at("constants"):
        return TableWorld.from_built(builder.build(field(data, "constants", dict, {})))


def _from_contents(data: Mapping[str, Any]) -> TableWorld:
    check_keys(data, ("states", "actions", "transitions", "packed", *_SHARED_KEYS, "builder"))
    states, actions = (
        Names(field(data, key, list) if key in data else None) for key in ("states", "actions")
    )
    if "packed" in data:
        packed = field(data, "packed", dict)
        states = _unpacked_names(packed) if "states" in packed else states
        transitions = _unpacked(packed, states, actions)
    else:
        listed = [_transition(row, states, actions) for row in field(data, "transitions", list)]
        rows = np.array(listed, NOISY_TRANSITION)
        transitions = with_noise(rows, rows["reward_sd"])
    check_states(len(states.numbers))
    return TableWorld(tuple(states.numbers), tuple(actions.numbers), transitions)


def table_from_dict(data: Mapping[str, Any]) -> TableWorld:
    world = _from_recipe(data) if "builder" in data else _from_contents(data)
    known = Names(list(world.state_names))
    world.columns = field(data, "columns", int, 0)
    if not 0 <= world.columns <= len(known.numbers):
        raise InputError(tr("'columns' must be from 0 to the number of states."))
    if "coordinates" in data:
        with at("coordinates"):
            section = field(data, "coordinates", dict)
            world.coordinates = coordinates_from_dict(section, known.numbers, len(world.actions))
    with at("positions"):
        world.positions = _positions(field(data, "positions", dict, {}), known)
    with at("starts"):
        if isinstance(data.get("starts"), dict):
            return world.starting_in(_start_weights(data["starts"], known))
        if "starts" in data:
            starts = tuple(known.number(str(name)) for name in field(data, "starts", list))
            world.starts, world.start_weights = starts, ()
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
        reward, noise = parse_reward(row[4])
        return *numbers, PROBABILITY.parse(row[3]), reward, len(row) > 5, noise


def parse_reward(typed: object, name: str = REWARD.name) -> tuple[float, float]:
    """The mean and the noise of a reward, as in 5 or "5 ± 2". An error calls it `name`."""
    mean, noise = split_noise(str(typed))
    reward = REWARD if name == REWARD.name else replace(REWARD, name=name)
    return reward.parse_float(mean), 0.0 if noise is None else NOISE.parse_float(noise)


def _unpacked_names(packed: Mapping[str, Any]) -> Names:
    size = min(max(field(packed, "states_bytes", int), 0), MAX_TABLE_BYTES)
    try:
        names = json.loads(unpack(packed, "states", np.uint8, size).tobytes())
    except (ValueError, RecursionError):
        names = None
    if not isinstance(names, list):
        raise damaged("states")
    return Names(names)


def _unpacked(packed: Mapping[str, Any], states: Names, actions: Names) -> Array:
    check_keys(packed, ("count", "transitions", "reward_sd", "states", "states_bytes"))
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
    noise = unpack(packed, "reward_sd", np.float64, count) if "reward_sd" in packed else np.zeros(1)
    if not ((noise >= 0) & (noise <= MAX_REWARD)).all():
        raise damaged("reward_sd")
    return with_noise(rows, noise)
