"""The exact answer that a run should be held against."""

from dataclasses import dataclass, replace
from functools import cached_property

from gridstudio.core.arrays import Floats, row_max
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm, ConvergesTo
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.given_policies import evaluated_policy
from gridstudio.runs.run import RunConfig

# Past this, evaluating a policy only to annotate a plot or a status line costs too much.
MOST_STATES_JUDGED = 300_000


@dataclass(frozen=True, eq=False)
class Reference:
    """The exact answer that a learner is scored against, and its name."""

    exact: Exact
    label: str
    explores: bool = False

    @cached_property
    def values(self) -> Floats:
        """The exact values to compare with: the largest Q, if the policy explores."""
        if not self.explores:
            return self.exact.values
        return row_max(self.exact.q)


def reference(
    compiled: CompiledWorld,
    algorithm: Algorithm,
    config: RunConfig,
    progress: Progress = no_progress,
) -> Reference:
    """What the algorithm would converge to as its rate decays. Refuses one that is not `scored`."""
    if not algorithm.scored:
        raise InputError(why_not_scored(algorithm))
    if algorithm.converges_to is ConvergesTo.GIVEN_POLICY:
        exact = compiled.policy_values(*evaluated_policy(compiled, algorithm, config), progress)
        return Reference(exact, tr("the evaluated policy"))
    if algorithm.converges_to is ConvergesTo.BEST_SOFT_POLICY and (
        epsilon := _lasting_epsilon(algorithm, config)
    ):
        label = tr("the best ε-greedy policy, ε = {epsilon:g}", epsilon=epsilon)
        return Reference(compiled.soft_optimum(epsilon, progress), label, explores=True)
    return Reference(compiled.optimum(progress), tr("the optimum"))


def why_not_scored(algorithm: Algorithm) -> str:
    if algorithm.is_users_rule:
        return tr(
            "{agent} does not say what it converges to, so its values are not scored. Write "
            "@gridstudio.rule(converges_to=...), with 'optimum' (as for Q-learning), "
            "'soft-optimum' (Sarsa) or 'policy' (TD(0)).",
            agent=algorithm.name,
        )
    return tr(
        "{agent} does not say what it converges to, so its values are not scored. Give the "
        "class a converges_to: 'optimum' (as for Q-learning), 'soft-optimum' (Sarsa) or "
        "'policy' (TD(0)).",
        agent=algorithm.name,
    )


def optimal_return(compiled: CompiledWorld, progress: Progress = no_progress) -> float | None:
    """What an optimal policy earns in an episode, undiscounted, as learning curves count it.

    None if that is not finite, or would take a second long solution.
    """
    mdp = compiled.mdp
    if mdp.gamma == 1:
        return compiled.optimum(progress).start_value
    if mdp.states > MOST_STATES_JUDGED:
        return None
    policy = compiled.policy("optimal", progress=progress)
    return evaluate(replace(mdp, gamma=1.0), policy, progress).start_value


def _lasting_epsilon(algorithm: Algorithm, config: RunConfig) -> float:
    """How much the policy that is being valued still explores in the end."""
    parameters = config.parameters
    epsilon, floor = (float(parameters.get(name) or 0) for name in ("epsilon", "epsilon_min"))
    if algorithm.is_agent:
        decays = "epsilon_min" in parameters
    elif (
        parameters.get("exploration") in ("softmax", "ucb") or parameters.get("target") == "greedy"
    ):
        return 0
    else:
        decays = parameters.get("epsilon_schedule") == "decay"
    return min(epsilon, floor) if decays and parameters.get("epsilon_decay") != 1 else epsilon
