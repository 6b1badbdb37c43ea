"""Which runs call exp, log, pow or cos, which each system rounds in its own way."""

from collections.abc import Mapping

from gridstudio.core.parameters import Value
from gridstudio.engine.algorithm import Algorithm

_ALGORITHMS = ("mcts", "ucb", "reinforce", "actor-critic", "gradient-bandit", "dqn")


def rounds_by_system(algorithm: Algorithm, parameters: Mapping[str, Value]) -> bool:
    """Whether such a run may go otherwise on another system. See docs/systems.md."""
    schedules = parameters.get("alpha_schedule"), parameters.get("epsilon_schedule")
    return (
        algorithm.is_users_rule
        or algorithm.name in _ALGORITHMS
        or parameters.get("exploration") in ("softmax", "ucb")
        or parameters.get("features") in ("fourier", "network")
        or "decay" in schedules
        or ("1/n" in schedules and parameters.get("alpha_power") != 1)
    )
