"""The run.toml of an experiment: all that it takes to play it again."""

from collections.abc import Mapping
from typing import Any

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.files.runs.event_section import policy_from_dict, policy_to_dict
from gridstudio.files.runs.recipe import header
from gridstudio.files.runs.rule_section import algorithm_from_dict, algorithm_to_dict
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, check_keys, field
from gridstudio.files.worlds.world_file import spell_unset, world_from_dict, world_to_dict
from gridstudio.runs.agents.loading import trust
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import SEED
from gridstudio.studies.experiments.catalogue import find_figure
from gridstudio.studies.experiments.plan import EPISODES, RUNS, STEPS, Plan, Variant, whole

_KEYS = (
    "format",
    "task",
    "version",
    "figure",
    "seed",
    "policy_table",
    "settings",
    "rules",
    "world",
)


def plan_to_dict(plan: Plan) -> Data:
    data = header("compare", *plan.algorithms) | ({"figure": plan.figure} if plan.figure else {})
    data |= {"seed": plan.seed, **policy_to_dict(plan.policy_table)}
    data["settings"] = [
        {
            "own_agent" if variant.algorithm.is_agent else "algorithm": variant.algorithm.name,
            "runs": variant.runs,
            "steps" if plan.by_steps else "episodes": variant.length,
            "parameters": spell_unset(variant.in_effect),
        }
        for variant in plan.variants
    ]
    if rules := [algorithm_to_dict(each) for each in plan.algorithms if each.is_users_rule]:
        data["rules"] = rules
    return data | {"world": world_to_dict(plan.compiled.world)}


def plan_from_dict(data: Mapping[str, Any], run_code: bool = False) -> Plan:
    check_keys(data, _KEYS)
    with at("[world]"):
        compiled = CompiledWorld.of(world_from_dict(field(data, "world", dict)))
    with at("[[rules]]"):
        listed = field(data, "rules", list, [])
        own = [algorithm_from_dict(field({"rules": each}, "rules", dict)) for each in listed]
        rules = {each.name: trust(each) if run_code else each for each in own}
    settings = field(data, "settings", list)
    with at("[[settings]]"):
        if not all(isinstance(each, dict) for each in settings):
            raise InputError(tr("'{key}' must be a section, as in [{key}].", key="[settings]"))
        by_steps = any("steps" in each for each in settings)
        variants = tuple(_variant(each, by_steps, rules) for each in settings)
    table = policy_from_dict(data)
    figure = find_figure(data["figure"]).name if "figure" in data else ""
    return Plan(compiled, variants, by_steps, whole(SEED, field(data, "seed", int)), table, figure)


def _variant(data: Mapping[str, Any], by_steps: bool, rules: Mapping[str, Algorithm]) -> Variant:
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
    name = field(data, "algorithm", str)
    algorithm = rules.get(name) or find_algorithm(name)
    parameters = algorithm.resolve(field(data, "parameters", dict, {}))
    runs, length = (whole(each, field(data, each.name, int)) for each in (RUNS, unit))
    return Variant(algorithm, parameters, runs, length)
