"""The tables that a learner is given: policies to evaluate and follow, and unbounded states."""

from typing import TYPE_CHECKING

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.parts.off_policy import OffPolicy
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.unbounded import unbounded_states

if TYPE_CHECKING:
    from gridstudio.runs.run import RunConfig


def given_tables(
    algorithm: Algorithm,
    compiled: CompiledWorld,
    config: "RunConfig",
    progress: Progress,
    hurried: bool = False,
) -> dict[str, Array]:
    """Return the policy to evaluate and the unbounded states, where needed. This is slow."""
    given: dict[str, Array] = {}
    if algorithm.takes_policy:
        policy = compiled.policy(*evaluated_policy(compiled, algorithm, config), progress)
        given["policy_table"] = policy
        if issubclass(algorithm.state, OffPolicy):
            name = config.parameters["behaviour"]
            given["behaviour_table"] = behaviour_policy(compiled, name, policy)
    if algorithm.sweeps and hurried:
        given["unbounded"] = np.zeros(compiled.mdp.states, bool)
    elif algorithm.sweeps:
        given["unbounded"] = unbounded_states(compiled.mdp, given.get("policy_table"), progress)
    return given


def evaluated_policy(
    compiled: CompiledWorld, algorithm: Algorithm, config: "RunConfig"
) -> tuple[Value, float, Floats | None]:
    """Return a predictor's policy, as the arguments of `CompiledWorld.policy`."""
    name, table = str(config.parameters["policy"]), config.policy_table
    if issubclass(algorithm.state, OffPolicy):
        name, table = target_policy(compiled, name, table)
    return name, float(config.parameters["epsilon"] or 0), table


def target_policy(
    compiled: CompiledWorld, name: str, table: Floats | None
) -> tuple[str, Floats | None]:
    """Return the policy that is meant off-policy: for the book's, its target if it names one."""
    named = compiled.named_policies
    return ("file", named["target"]) if name == "book" and "target" in named else (name, table)


def behaviour_policy(compiled: CompiledWorld, name: Value, target: Floats) -> Floats:
    """Return the policy that an off-policy learner follows."""
    behaviour = target if name == "same" else compiled.policy(name)
    if ((target > 0) & (behaviour == 0))[compiled.mdp.playing].any():
        raise InputError(tr("The behaviour never takes some action that the policy does."))
    return behaviour
