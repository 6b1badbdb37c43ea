"""The run.toml of an experiment: all that it takes to play it again."""

from collections.abc import Mapping
from typing import Any

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.runs.event_section import policy_from_dict, policy_to_dict
from gridstudio.files.runs.recipe import header
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, check_keys, field
from gridstudio.files.worlds.world_file import spell_unset, world_from_dict, world_to_dict
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import SEED
from gridstudio.studies.experiments.catalogue import find_figure
from gridstudio.studies.experiments.plan import EPISODES, RUNS, STEPS, Plan, Variant, whole

_KEYS = ("format", "task", "version", "figure", "seed", "policy_table", "settings", "world")


def plan_to_dict(plan: Plan) -> Data:
    data = header("compare") | ({"figure": plan.figure} if plan.figure else {})
    data |= {"seed": plan.seed, **policy_to_dict(plan.policy_table)}
    data["settings"] = [
        {
            "own_agent" if variant.algorithm.foreign else "algorithm": variant.algorithm.name,
            "runs": variant.runs,
            "steps" if plan.by_steps else "episodes": variant.length,
            "parameters": spell_unset(variant.in_effect),
        }
        for variant in plan.variants
    ]
    return data | {"world": world_to_dict(plan.compiled.world)}


def plan_from_dict(data: Mapping[str, Any]) -> Plan:
    check_keys(data, _KEYS)
    with at("[world]"):
        compiled = CompiledWorld.of(world_from_dict(field(data, "world", dict)))
    settings = field(data, "settings", list)
    with at("[[settings]]"):
        if not all(isinstance(each, dict) for each in settings):
            raise InputError(tr("'{key}' must be a section, as in [{key}].", key="[settings]"))
        by_steps = any("steps" in each for each in settings)
        variants = tuple(_variant(each, by_steps) for each in settings)
    table = policy_from_dict(data)
    figure = find_figure(data["figure"]).name if "figure" in data else ""
    return Plan(compiled, variants, by_steps, whole(SEED, field(data, "seed", int)), table, figure)


def _variant(data: Mapping[str, Any], by_steps: bool) -> Variant:
    unit = STEPS if by_steps else EPISODES
    check_keys(data, ("algorithm", "own_agent", "runs", unit.name, "parameters"))
    if "own_agent" in data:
        raise InputError(
            tr(
                "This experiment ran your own agent, '{name}'. Opening a file never runs code, "
                "so it cannot be made again from here: compare the agent with the same seed.",
                name=data["own_agent"],
            )
        )
    algorithm = find_algorithm(field(data, "algorithm", str))
    parameters = algorithm.settle(field(data, "parameters", dict, {}))
    runs, length = (whole(each, field(data, each.name, int)) for each in (RUNS, unit))
    return Variant(algorithm, parameters, runs, length)
