"""`run.toml`: all that is needed to make a run, or an exact solution, once more."""

from collections.abc import Iterable, Mapping
from typing import Any

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.core.given_table import GivenTable
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.core.version import VERSION
from gridstudio.engine.algorithm import Algorithm
from gridstudio.files.runs.event_section import (
    count,
    event_to_dict,
    events_from_dicts,
    policy_from_dict,
    policy_to_dict,
)
from gridstudio.files.runs.rule_section import algorithm_from_dict, algorithm_to_dict
from gridstudio.files.safe import PathLike, at, read_text
from gridstudio.files.toml_text import Data, check_keys, field, from_toml, read_format
from gridstudio.files.worlds.world_file import spell_unset, world_from_dict, world_to_dict
from gridstudio.runs.agents.loading import trust
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.fitting import Fitting
from gridstudio.runs.run import Run, Until
from gridstudio.runs.solving import PolicyChoice

# Format 2 adds users' rules, starting tables, and a saved run's journal.
# A file has the lowest format that fits it.
FORMAT = 2
# An experiment's format 3 adds several worlds, chosen measures, and the choices for its plots.
EXPERIMENT_FORMAT = 3
TASKS = ("train", "solve", "compare")
_COMMON_KEYS = ("format", "version", "task", "parameters", "policy_table", "world")
_RUN_KEYS = (
    "algorithm",
    "rule",
    "own_agent",
    "seed",
    "ticks",
    "steps",
    "episodes",
    "scheduled",
    "events",
)


def header(task: str, *algorithms: Algorithm) -> Data:
    has_rules = any(algorithm.is_users_rule for algorithm in algorithms)
    return {"format": 2 if has_rules else 1, "version": VERSION, "task": task}


def read_recipe(path: PathLike) -> Data:
    return parse_recipe(read_text(path))


def parse_recipe(text: str) -> Data:
    data = from_toml(text)
    if data.get("task") not in TASKS:
        if "format" in data:
            read_format(data, EXPERIMENT_FORMAT)
        raise InputError(tr("This is not a run.toml. Every export writes one beside its tables."))
    read_format(data, EXPERIMENT_FORMAT if data["task"] == "compare" else FORMAT)
    return data


def run_to_dict(run: Run, progress: Progress = no_progress, future: bool = False) -> Data:
    """Return a run's recipe as plain data; with `future`, with the events still to come."""
    events = run.events if future else run.events[: run.config.events_done]
    data = header("train", run.algorithm) | algorithm_to_dict(run.algorithm)
    if any(isinstance(each, GivenTable) for each in run.origin.parameters.values()):
        data["format"] = FORMAT
    if run.algorithm.is_agent:
        data["own_agent"] = True
    data |= {"seed": run.seed, "ticks": run.ticks, "steps": run.steps, "episodes": run.episodes}
    if run.config.scheduled_done:
        data["scheduled"] = run.config.scheduled_done
    data |= policy_to_dict(run.origin.policy_table)
    data["parameters"] = spell_unset(run.algorithm.stated(run.origin.parameters))
    data["world"] = world_to_dict(run.origin.world, progress)
    listed = [event_to_dict(event, run.algorithm) for event in events]
    return data | ({"events": listed} if events else {})


def begin_from_dict(
    data: Mapping[str, Any], progress: Progress = no_progress, run_code: bool = False
) -> Run:
    """Return the run at its beginning, with its events to come. `run_code` trusts its rule."""
    check_keys(data, (*_COMMON_KEYS, *_RUN_KEYS))
    if data.get("own_agent"):
        raise InputError(
            tr(
                "This run was made by your own agent, '{name}'. Opening a file never runs code, "
                "so it cannot be made again from here: train the agent with the same seed.",
                name=data.get("algorithm"),
            )
        )
    algorithm, compiled = algorithm_from_dict(data), _compiled(data)
    if run_code:
        algorithm = trust(algorithm, progress)
    parameters, seed = field(data, "parameters", dict, {}), field(data, "seed", int, 0)
    run = Run(compiled, algorithm, parameters, seed, policy_from_dict(data), progress)
    run.expect(events_from_dicts(field(data, "events", list, []), run, progress), progress)
    return run


def run_from_dict(
    data: Mapping[str, Any], progress: Progress = no_progress, run_code: bool = False
) -> Run:
    """The run, played up to the very tick at which it was recorded."""
    run = begin_from_dict(data, progress, run_code)
    run.algorithm.check_runnable()
    run.run_until(Until(ticks=count(data, "ticks")), progress)
    if run.config.scheduled_done < count(data, "scheduled", 0):
        run.make_scheduled_edits(progress)
    return run


def went_otherwise(run: Run, data: Mapping[str, Any]) -> str | None:
    """A warning, if a run that was made again did not end as its recipe says."""
    if all(getattr(run, key) == data.get(key) for key in ("ticks", "steps", "episodes")):
        return None
    return tr(
        "The run did not go as recorded: it made {steps:,} steps in {episodes:,} episodes. "
        "The file may have been edited. {cause}",
        steps=run.steps,
        episodes=run.episodes,
        cause=_possible_cause(data),
    )


def tables_differ(names: Iterable[str], data: Mapping[str, Any]) -> str:
    """A warning that these tables, made again from an unedited recipe, are not as recorded."""
    return tr(
        "These tables did not come out exactly as recorded: {names}. {cause}",
        names=", ".join(names),
        cause=_possible_cause(data),
    )


def _possible_cause(data: Mapping[str, Any]) -> str:
    if data.get("version") != VERSION:
        return tr(
            "Grid Studio {theirs} made the export, perhaps on another system, and this is {ours}.",
            theirs=data.get("version"),
            ours=VERSION,
        )
    return tr("If the export comes from another system, some functions round differently there.")


def exact_to_dict(
    compiled: CompiledWorld, policy: PolicyChoice | None, progress: Progress = no_progress
) -> Data:
    data = header("solve")
    if policy:
        data |= policy_to_dict(policy.table)
        data["parameters"] = {"policy": policy.name, "epsilon": policy.epsilon}
        if policy.fitting:
            data["format"], data["parameters"] = (
                FORMAT,
                data["parameters"] | policy.fitting.parameters,
            )
    return data | {"world": world_to_dict(compiled.world, progress)}


def exact_from_dict(data: Mapping[str, Any]) -> tuple[CompiledWorld, PolicyChoice | None]:
    """Return a recipe's world and policy, for `solve_exactly`."""
    check_keys(data, _COMMON_KEYS)
    if "parameters" not in data:
        return _compiled(data), None
    parameters = dict(field(data, "parameters", dict))
    fitting = Fitting.taken_from(parameters)
    given = find_algorithm("policy-evaluation").resolve(parameters)
    epsilon = float(given["epsilon"] or 0)
    policy = PolicyChoice(str(given["policy"]), epsilon, policy_from_dict(data), fitting)
    return _compiled(data), policy


def _compiled(data: Mapping[str, Any]) -> CompiledWorld:
    with at("[world]"):
        world = world_from_dict(field(data, "world", dict))
        return CompiledWorld(world, world.to_mdp())
