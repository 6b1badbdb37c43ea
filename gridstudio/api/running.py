"""`gridstudio.solve` and `gridstudio.train`."""

from typing import Any

from gridstudio.api.arguments import (
    AlgorithmLike,
    WorldLike,
    drop_unused,
    refuse_rules,
    to_compiled_world,
    to_policy,
    to_settings,
)
from gridstudio.api.results import Solution, Training, to_count
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import parse_all
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.files.user_tables.action_order import ActionNames
from gridstudio.runs.agents.loading import to_algorithm
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from gridstudio.runs.solving import GivenPolicy, plan


def solve(
    world: WorldLike,
    algorithm: AlgorithmLike | None = None,
    policy: Any = None,
    sweeps: int | None = None,
    *,
    seed: int = 0,
    actions: ActionNames = None,
    progress: Progress = no_progress,
    **parameters: Any,
) -> Solution | Training:
    """The exact optimum of a world or an MDP, or the exact values of `policy`.

    `algorithm` names a planner to use in place of the fastest exact route, and `sweeps` stops it
    after so many. `policy` is "random", "optimal", "painted", the path of a policy.csv, an array
    or an earlier result. `actions` is the order of its numbered actions: "gymnasium", or a list of
    their names.
    """
    compiled, notes = to_compiled_world(world, progress)
    sweeps = to_count("sweeps", sweeps)
    if algorithm is None and sweeps is None:
        refuse_rules(parameters, None)
        notes += drop_unused(parameters, None if policy is None else _evaluation())
        given = _given_policy(compiled, policy, parameters, actions, notes, progress)
        return Solution(compiled, given, notes, progress).read_from(world, policy=policy)
    default = "value-iteration" if policy is None else _evaluation()
    planner = to_algorithm(default if algorithm is None else algorithm)
    _check_planner(planner, sweeps)
    if sweeps is not None and not planner.accepts("evaluation_sweeps"):
        finest = next(each.low for each in planner.parameters if each.name == "theta")
        parameters = {"theta": finest, **parameters}
    settings = to_settings(
        compiled, planner, {**parameters, "policy": policy, "actions": actions}, progress
    )
    run = Run(compiled, planner, settings.parameters, seed, settings.policy_table, progress)
    plan(run, sweeps, progress)
    return Training(run, notes + settings.notes, progress).read_from(world, policy=policy)


def train(
    world: WorldLike,
    algorithm: AlgorithmLike,
    episodes: int | None = None,
    steps: int | None = None,
    seed: int = 0,
    *,
    actions: ActionNames = None,
    progress: Progress = no_progress,
    **parameters: Any,
) -> Training:
    """Run an algorithm, or your own agent class, for so many episodes or steps.

    `parameters` are the algorithm's, such as alpha=0.5 or lambda_=0.9. `policy` and `actions` are
    as for `solve`.
    """
    chosen = to_algorithm(algorithm)
    compiled, notes = to_compiled_world(world, progress)
    settings = to_settings(compiled, chosen, {**parameters, "actions": actions}, progress)
    run = Run(compiled, chosen, settings.parameters, seed, settings.policy_table, progress)
    result = Training(run, notes + settings.notes, progress)
    return result.read_from(world, policy=parameters.get("policy")).advance(episodes, steps)


def _evaluation() -> Algorithm:
    return to_algorithm("policy-evaluation")


def _given_policy(
    compiled: CompiledWorld,
    policy: Any,
    parameters: dict[str, Any],
    actions: ActionNames,
    notes: list[str],
    progress: Progress,
) -> GivenPolicy | None:
    if others := [name for name in parameters if name != "epsilon"]:
        raise InputError(
            tr(
                "An exact solution has no setting '{name}'. Name an algorithm that has.",
                name=others[0],
            )
        )
    if policy is None:
        return None
    epsilon = parse_all(_evaluation().parameters, parameters, "solve").get("epsilon")
    name, table = to_policy(compiled, policy, progress, actions, notes)
    return GivenPolicy(name, float(epsilon or 0), table)


def _check_planner(planner: Algorithm, sweeps: int | None) -> None:
    if planner.family is not Family.PLANNING:
        raise InputError(
            tr("{name} learns from experience: use train, not solve.", name=planner.name)
        )
    if sweeps is not None and not planner.sweeps:
        raise InputError(tr("{name} makes no sweeps.", name=planner.name))
