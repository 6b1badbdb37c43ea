"""The run.toml of an experiment: all that it takes to play it again."""

from collections.abc import Mapping
from typing import Any

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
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
from gridstudio.studies.experiments.plan import EPISODES, RUNS, STEPS, Plan, Variant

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
    rules = [each for each in plan.algorithms if each.is_users_rule]
    data["settings"] = [
        {
            "own_agent" if variant.algorithm.is_agent else "algorithm": variant.algorithm.name,
            # Its place among the rules, from 1, since a name may stand for several.
            **({"rule": rules.index(variant.algorithm) + 1} if variant.algorithm in rules else {}),
            "runs": variant.runs,
            "steps" if plan.by_steps else "episodes": variant.length,
            "parameters": spell_unset(variant.in_effect),
        }
        for variant in plan.variants
    ]
    if rules:
        data["rules"] = [algorithm_to_dict(each) for each in rules]
    return data | {"world": world_to_dict(plan.compiled.world)}


def plan_from_dict(
    data: Mapping[str, Any], run_code: bool = False, progress: Progress = no_progress
) -> Plan:
    """Return the plan of a run.toml. One with users' rules is refused without `run_code`."""
    check_keys(data, _KEYS)
    with at("[world]"):
        compiled = CompiledWorld.of(world_from_dict(field(data, "world", dict)))
    with at("[[rules]]"):
        listed = field(data, "rules", list, [])
        rules = [algorithm_from_dict(field({"rules": each}, "rules", dict)) for each in listed]
        if run_code:
            rules = [trust(each, progress) for each in rules]
    settings = field(data, "settings", list)
    with at("[[settings]]"):
        if not all(isinstance(each, dict) for each in settings):
            raise InputError(tr("'{key}' must be a section, as in [{key}].", key="[settings]"))
        by_steps = any("steps" in each for each in settings)
        variants = tuple(_variant(each, by_steps, rules) for each in settings)
    table = policy_from_dict(data)
    figure = find_figure(data["figure"]).name if "figure" in data else ""
    return Plan(
        compiled, variants, by_steps, SEED.parse_int(field(data, "seed", int)), table, figure
    )


def _variant(data: Mapping[str, Any], by_steps: bool, rules: list[Algorithm]) -> Variant:
    unit = STEPS if by_steps else EPISODES
    check_keys(data, ("algorithm", "rule", "own_agent", "runs", unit.name, "parameters"))
    if "own_agent" in data:
        raise InputError(
            tr(
                "This experiment ran your own agent, '{name}'. Opening a file never runs code, "
                "so it cannot be made again from here: compare the agent with the same seed.",
                name=data["own_agent"],
            )
        )
    if "rule" not in data:
        algorithm = find_algorithm(field(data, "algorithm", str))
    elif 1 <= field(data, "rule", int) <= len(rules):
        algorithm = rules[data["rule"] - 1]
    else:
        raise InputError(tr("'{key}' is out of range.", key="rule"))
    parameters = algorithm.resolve(field(data, "parameters", dict, {}))
    runs, length = (each.parse_int(field(data, each.name, int)) for each in (RUNS, unit))
    return Variant(algorithm, parameters, runs, length)
