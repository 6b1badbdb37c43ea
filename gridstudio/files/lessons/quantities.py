"""The quantities of a lesson file: `{ quantity = "value", state = "2,3" }`."""

from collections.abc import Mapping, Sequence
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter, parse_whole
from gridstudio.core.text import tr
from gridstudio.files.safe import at
from gridstudio.files.toml_text import check_keys, field
from gridstudio.files.worlds.areas import parse_cell
from gridstudio.files.worlds.options import apply_options
from gridstudio.files.worlds.table_section import Names
from gridstudio.studies.teaching.lesson import LearnerSpec, Quantity
from gridstudio.studies.teaching.quantities import KINDS, POLICIES
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld

_MOST = {"steps": 10**8, "episodes": 10**6, "sweeps": 10**6, "skip": 10**6, "decimals": 9}


def present(data: Mapping[str, Any], key: str) -> Any:
    """A value that may be of several kinds."""
    return data[key] if key in data else field(data, key, str)


def one_of(name: str, given: Any, known: Sequence[str]) -> str:
    return str(Parameter(name, "", "", "", choices=dict.fromkeys(known, "")).parse(given))


def number_in(name: str, given: Any, low: float, high: float) -> float:
    return Parameter(name, "", "", 0.0, low, high).parse_float(given)


def read_counts(data: Mapping[str, Any]) -> dict[str, int]:
    """A planner's sweeps are its episodes."""
    return {
        "episodes" if key == "sweeps" else key: parse_whole(key, data[key], 0, most)
        for key, most in _MOST.items()
        if key in data
    }


def with_rules(world: World, data: Mapping[str, Any]) -> World:
    if "rules" in data:
        world = world.copy()
        with at("rules"):
            apply_options(world, rules=field(data, "rules", dict))
    return world


def read_quantity(
    data: Mapping[str, Any], world: World, learners: Sequence[LearnerSpec]
) -> Quantity:
    if "quantity" not in data:
        check_keys(data, sorted({"quantity"}.union(*(kind.keys for kind in KINDS.values()))))
    name = one_of("quantity", field(data, "quantity", str), list(KINDS))
    kind = KINDS[name]
    check_keys(data, ("quantity", "rules", "decimals", *kind.keys))
    for key in kind.required:
        present(data, key)
    learner = learners[parse_whole("learner", data.get("learner", 1), 1, len(learners)) - 1]
    read: dict[str, Any] = read_counts(data)
    if "learner" in kind.keys and learner.algorithm.moves and not {"steps", "episodes"} & {*read}:
        raise InputError(tr("Say how far the learner goes, with 'steps' or 'episodes'."))
    read |= {key: _state(world, data[key]) for key in ("state", "to") if key in data}
    if "action" in data:
        read["action"] = _action(world, data["action"])
    return Quantity(
        name,
        with_rules(world, data),
        learner,
        actions=tuple(_action(world, each) for each in field(data, "actions", list, [])),
        policy=one_of("policy", data.get("policy", "optimal"), POLICIES),
        epsilon=number_in("epsilon", data.get("epsilon", 0), 0, 1),
        runs=parse_whole("runs", data.get("runs", 1), 1, 10_000),
        updates=parse_whole("updates", data.get("updates", 1), 1, 10_000),
        feature=parse_whole("feature", data.get("feature", 1), 1, 10**8),
        term=field(data, "term", str, ""),
        **read,
    )


def _state(world: World, given: Any) -> int:
    if not isinstance(world, GridWorld):
        return Names(list(world.state_names)).number(str(given))
    row, col = parse_cell(str(given).strip("[]"), (world.rows, world.cols))
    return world.state_at(row, col)


def _action(world: World, given: Any) -> int:
    names = [name.lower() for name in world.action_names]
    return names.index(one_of("action", given, names))
