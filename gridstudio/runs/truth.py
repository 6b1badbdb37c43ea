"""The exact answer that a run should be held against."""

from typing import NamedTuple

from gridstudio.algorithms.declaration import Algorithm, Limit
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.mdp.exact import Exact, evaluate, solve_soft
from gridstudio.runs.run import Situation
from gridstudio.runs.stage import Stage


class Reference(NamedTuple):
    exact: Exact
    label: str


def reference(
    stage: Stage, algorithm: Algorithm, situation: Situation, progress: Progress = no_progress
) -> Reference:
    """What the algorithm would converge to as its rate decays; where unknown, the optimum."""
    parameters = situation.parameters
    if algorithm.limit is Limit.GIVEN_POLICY:
        epsilon = float(parameters["epsilon"] or 0)
        chances = stage.policy(parameters["policy"], epsilon, situation.policy_table, progress)
        return Reference(evaluate(stage.mdp, chances, progress), tr("the evaluated policy"))
    epsilon = _lasting_epsilon(situation) if algorithm.limit is Limit.BEST_SOFT_POLICY else 0
    if epsilon:
        label = tr("the best ε-greedy policy, ε = {epsilon:g}", epsilon=epsilon)
        return Reference(solve_soft(stage.mdp, epsilon, progress), label)
    return Reference(stage.optimum(progress), tr("the optimum"))


def _lasting_epsilon(situation: Situation) -> float:
    """How much the policy that is being valued still explores in the end."""
    parameters = situation.parameters
    if parameters["exploration"] != "epsilon-greedy" or parameters.get("target") == "greedy":
        return 0
    epsilon, floor = (float(parameters[name] or 0) for name in ("epsilon", "epsilon_min"))
    decays = parameters["epsilon_schedule"] == "decay" and parameters["epsilon_decay"] != 1
    return min(epsilon, floor) if decays else epsilon
