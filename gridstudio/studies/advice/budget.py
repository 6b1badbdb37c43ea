"""How much work advice may do. It is counted, not timed, so that the same advice comes again.

The unit is one step of Q-learning, about 10 ns.
"""

import math
from collections.abc import Mapping

from gridstudio.core.parameters import Value
from gridstudio.engine.algorithm import Algorithm
from gridstudio.engine.approximation.network import Network
from gridstudio.mdp.model import Mdp

LOOK_AHEAD = 3 * 10**7  # for letting a copy of the run go on
ROUND = 10**8  # for trying every setting at one length
EXTRA = 4 * 10**7  # for each of: a longer run, a play-off, other algorithms, a changed world
FRESH = 6 * 10**7  # for judging a winner
# Plain Python takes some 2,000 units a step. It runs only when asked, and gets ten times the time.
_INTERPRETED = 200
_USERS_RULE = 5
_UNIT_SECONDS = 1e-8


def step_cost(
    algorithm: Algorithm, parameters: Mapping[str, Value], mdp: Mdp, interpreted: bool = False
) -> float:
    """Return roughly what one step takes, going by the parts that the algorithm has."""

    def number(name: str) -> float:
        return float(parameters.get(name) or 0)

    if issubclass(state := algorithm.represented(parameters).state, Network):
        seconds = state.update_seconds(mdp, algorithm.engines_parameters(parameters))
        cost = max(number("updates_per_step"), 1) * seconds / _UNIT_SECONDS
        return cost + (_INTERPRETED if interpreted and algorithm.is_users else 0)
    if interpreted and algorithm.is_users:
        return _INTERPRETED
    if algorithm.is_users:
        return _USERS_RULE
    cost = (1.2 if mdp.deterministic else 2.0) * max(mdp.actions / 4, 1)
    if algorithm.accepts("simulations"):
        return cost * number("simulations") * (number("rollout_depth") + 5)
    if not algorithm.accepts("alpha"):
        return cost * (2 + len(mdp.reward) / mdp.allowed.size)
    cost *= 1 + 1.3 * number("planning_steps") * (5 if algorithm.accepts("theta") else 1)
    cost += number("n") / 8
    if algorithm.accepts("lambda"):
        fading = min(max(mdp.gamma * number("lambda"), 1e-9), 1 - 1e-9)
        traces = math.log(max(number("trace_cutoff"), 1e-300)) / math.log(fading)
        cost += 2 + min(traces, mdp.allowed.size) / 8
    if algorithm.accepts("policy_alpha") or parameters.get("exploration") in ("softmax", "ucb"):
        cost += 8
    if parameters.get("alpha_schedule") == "1/n":
        cost += 2
    if algorithm.name == "successor-representation":
        cost += min(mdp.allowed.size, 4000) / 10
    return cost


def assessment_cost(mdp: Mdp) -> float:
    """Return roughly what it takes to hold one learner against the exact answer."""
    return 80_000 + len(mdp.reward) * (15 if mdp.deterministic else 40)


def round_up(steps: float) -> int:
    """Return the next number that has two significant digits."""
    unit: int = 10 ** max(len(str(math.ceil(steps))) - 2, 0)
    return math.ceil(steps / unit) * unit
