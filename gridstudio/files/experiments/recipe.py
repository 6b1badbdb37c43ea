"""The run.toml of an experiment: all that it takes to play it again."""

from collections.abc import Mapping
from typing import Any

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.core.given_table import GivenTable
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.files.runs.event_section import policy_from_dict, policy_to_dict
from gridstudio.files.runs.recipe import EXPERIMENT_FORMAT, header
from gridstudio.files.runs.rule_section import algorithm_from_dict, algorithm_to_dict
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, check_keys, field, out_of_range, sections
from gridstudio.files.worlds.world_file import spell_unset, world_from_dict, world_to_dict
from gridstudio.runs.agents.loading import trust
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import SEED
from gridstudio.studies.experiments.catalogue import find_figure
from gridstudio.studies.experiments.measures import Measuring
from gridstudio.studies.experiments.plan import EPISODES, RUNS, STEPS, Plan, Variant
from gridstudio.studies.experiments.worlds import SweptWorld, check_compiled, check_worlds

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
_FORMAT_3_KEYS = ("worlds", "redraw", "measures", "within", "points", "plot")


def plan_to_dict(plan: Plan, plot: Data | None = None) -> Data:
    """Return the recipe, with the choices for its plots, in the lowest format that holds it."""
    data = header("compare", *plan.algorithms) | ({"figure": plan.figure} if plan.figure else {})
    data |= {"seed": plan.seed, **policy_to_dict(plan.policy_table)}
    measuring, usual = plan.measuring, Measuring()
    data |= {"redraw": True} if plan.redraw else {}
    data |= {"measures": measuring.names} if measuring.chosen else {}
    data |= {"within": measuring.within} if measuring.within else {}
    data |= {"points": measuring.points} if measuring.points != usual.points else {}
    data |= {"plot": plot} if plot else {}
    rules = [each for each in plan.algorithms if each.is_users_rule]
    data["settings"] = [
        {
            "own_agent" if variant.algorithm.is_agent else "algorithm": variant.algorithm.name,
            # Its place among the rules, from 1, since a name may stand for several.
            **({"rule": rules.index(variant.algorithm) + 1} if variant.algorithm in rules else {}),
            **({"world": variant.world + 1} if plan.swept else {}),
            "runs": variant.runs,
            "steps" if plan.by_steps else "episodes": variant.length,
            "parameters": spell_unset(variant.algorithm.stated(variant.in_effect)),
        }
        for variant in plan.variants
    ]
    if rules:
        data["rules"] = [algorithm_to_dict(each) for each in rules]
    if plan.swept:
        data["worlds"] = [
            {"differs_by": spell_unset(settings), "world": world_to_dict(compiled.world)}
            for compiled, settings in plan.swept
        ]
    else:
        data["world"] = world_to_dict(plan.compiled.world)
    values = (value for variant in plan.variants for value in variant.in_effect.values())
    is_new = data.keys() & _FORMAT_3_KEYS or any(isinstance(each, GivenTable) for each in values)
    return data | ({"format": EXPERIMENT_FORMAT} if is_new else {})


def plan_from_dict(
    data: Mapping[str, Any], run_code: bool = False, progress: Progress = no_progress
) -> Plan:
    """Return the plan of a run.toml. One with users' rules is refused without `run_code`."""
    check_keys(data, (*_KEYS, *_FORMAT_3_KEYS))
    worlds = _worlds(data, progress)
    with at("[[rules]]"):
        rules = [algorithm_from_dict(each) for each in sections(data, "rules")]
        if run_code:
            rules = [trust(each, progress) for each in rules]
    settings = field(data, "settings", list)
    with at("[[settings]]"):
        if not all(isinstance(each, dict) for each in settings):
            raise InputError(tr("'{key}' must be a section, as in [{key}].", key="[settings]"))
        by_steps = any("steps" in each for each in settings)
        variants = tuple(_variant(each, by_steps, rules, len(worlds)) for each in settings)
    table = policy_from_dict(data)
    figure = find_figure(data["figure"]).name if "figure" in data else ""
    measures = field(data, "measures", list, [])
    if {each.world for each in variants} != set(range(len(worlds))) and variants:
        raise InputError(tr("Every world needs a setting that is run in it."))
    return Plan(
        worlds[0].compiled,
        variants,
        by_steps,
        SEED.parse_int(field(data, "seed", int)),
        table,
        figure,
        swept=tuple(worlds) if len(worlds) > 1 else (),
        redraw=field(data, "redraw", bool, False),
        measuring=Measuring.of(measures, data.get("within"), data.get("points")),
    )


def _worlds(data: Mapping[str, Any], progress: Progress) -> list[SweptWorld]:
    if not (listed := sections(data, "worlds")):
        with at("[world]"):
            return [SweptWorld(CompiledWorld.of(world_from_dict(field(data, "world", dict))), {})]
    worlds: list[SweptWorld] = []
    with at("[[worlds]]"):
        check_worlds(len(listed))
        for each in listed:
            progress(None)
            check_keys(each, ("differs_by", "world"))
            settings = field(each, "differs_by", dict, {})
            if not all(isinstance(value, str | int | float) for value in settings.values()):
                raise out_of_range("differs_by")
            unset = spell_unset(dict.fromkeys(settings))
            settings = {key: None if held == unset[key] else held for key, held in settings.items()}
            compiled = CompiledWorld.of(world_from_dict(field(each, "world", dict)))
            worlds.append(SweptWorld(compiled, settings))
            check_compiled(len(listed), worlds)
    return worlds


def _variant(
    data: Mapping[str, Any], by_steps: bool, rules: list[Algorithm], worlds: int
) -> Variant:
    unit = STEPS if by_steps else EPISODES
    check_keys(data, ("algorithm", "rule", "own_agent", "world", "runs", unit.name, "parameters"))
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
        raise out_of_range("rule")
    parameters = algorithm.resolve(field(data, "parameters", dict, {}))
    runs, length = (each.parse_int(field(data, each.name, int)) for each in (RUNS, unit))
    if not 1 <= (world := field(data, "world", int, 1)) <= worlds:
        raise out_of_range("world")
    return Variant(algorithm, parameters, runs, length, world - 1)
