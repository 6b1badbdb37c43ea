"""The values that dynamic programming passes through on its way from zero."""

from collections.abc import Iterator

import numpy as np

from gridstudio.core.arrays import Array, Floats
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.kernel import kernel


def sweeps_from_zero(mdp: Mdp, policy: Floats | None, in_place: bool) -> Iterator[Floats]:
    """V after each sweep of value iteration, or of evaluating `policy`.

    A sweep in place goes through the states in order. The array is used again for the next.
    """
    model = mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, float(mdp.gamma)
    weights = np.zeros(0) if policy is None else np.ascontiguousarray(policy, float).ravel()
    values = np.zeros(mdp.states)
    while True:
        _sweep(*model, weights, values if in_place else values.copy(), values)
        yield values


@kernel
def _sweep(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    ends: Array,
    gamma: float,
    weights: Array,
    source: Array,
    values: Array,
) -> None:
    """Back up every state once, by the policy in `weights` or, with none, its best action."""
    actions = (len(first) - 1) // len(values)
    for state in range(len(values)):
        best, mean = -np.inf, 0.0
        for pair in range(state * actions, (state + 1) * actions):
            q = 0.0
            for outcome in range(first[pair], first[pair + 1]):
                later = 0.0 if ends[outcome] else source[next_state[outcome]]
                q += probability[outcome] * (reward[outcome] + gamma * later)
            if len(weights):
                mean += weights[pair] * q
            elif first[pair + 1] > first[pair]:
                best = max(best, q)
        values[state] = mean if len(weights) else best
