"""The policy that a predictor evaluates, and the one that it follows, by its parameters."""

from typing import TYPE_CHECKING

from gridstudio.core.arrays import Floats
from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.parts.off_policy import OffPolicy
from gridstudio.runs.compiled_world import CompiledWorld

if TYPE_CHECKING:
    from gridstudio.runs.run import RunConfig


def evaluated_policy(
    compiled: CompiledWorld, algorithm: Algorithm, config: "RunConfig"
) -> tuple[Value, float, Floats | None]:
    """Return a predictor's policy, as the arguments of `CompiledWorld.policy`.

    Off-policy, the book's is its target, if it names one.
    """
    name, table, named = config.parameters["policy"], config.policy_table, compiled.named_policies
    if name == "book" and issubclass(algorithm.state, OffPolicy) and "target" in named:
        name, table = "file", named["target"]
    return name, float(config.parameters["epsilon"] or 0), table


def behaviour_policy(compiled: CompiledWorld, name: Value, target: Floats) -> Floats:
    """Return the policy that an off-policy learner follows."""
    behaviour = target if name == "same" else compiled.policy(name)
    if ((target > 0) & (behaviour == 0))[compiled.mdp.playing].any():
        raise InputError(tr("The behaviour never takes some action that the policy does."))
    return behaviour
