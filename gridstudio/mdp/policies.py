"""Policies as (states, actions) probabilities, and action values by one step of lookahead."""

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.progress import Progress, no_progress
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.blocks import blocks
from gridstudio.mdp.solver.kernel import kernel


def uniform(mdp: Mdp) -> Floats:
    if mdp.allowed.all():
        return np.full(mdp.allowed.shape, 1 / mdp.actions)
    return share_evenly(mdp, mdp.allowed)


def share_evenly(mdp: Mdp, chosen: Mask) -> Floats:
    """The policy that is uniform over the chosen actions, or over all where none is chosen."""
    chosen = chosen & mdp.allowed
    chosen |= mdp.allowed & ~chosen.any(axis=1, keepdims=True)
    policy: Floats = chosen / chosen.sum(axis=1, keepdims=True).clip(1)
    return policy


def soften(mdp: Mdp, policy: Floats, epsilon: float) -> Floats:
    """Follow `policy`, but with probability `epsilon` take any of the state's actions."""
    return (1 - epsilon) * policy + epsilon * uniform(mdp)


def lookahead(
    mdp: Mdp, values: Floats, states: Ints | None = None, progress: Progress = no_progress
) -> Floats:
    """Expected reward plus discounted next value, as `states.shape + (actions,)`.

    NaN for an action that the state lacks, or that can lead to a state whose value is NaN.
    """
    asked = np.arange(mdp.states) if states is None else np.asarray(states)
    # A kernel checks no bounds, and these two calls do.
    flat = np.ravel_multi_index([asked.ravel()], [mdp.states])
    values = np.ascontiguousarray(values, float).reshape(mdp.states)
    return _backed_up(mdp, values, flat, None, progress).reshape(*asked.shape, mdp.actions)


def advantages(mdp: Mdp, values: Floats, states: Ints, policy: Ints, progress: Progress) -> Floats:
    """Q(s, policy[s]) - V(s), summed as differences so that large values cancel exactly."""
    return _backed_up(mdp, values, states, policy, progress).ravel()


def _backed_up(
    mdp: Mdp, values: Floats, states: Ints, policy: Ints | None, progress: Progress
) -> Floats:
    q = np.empty((len(states), mdp.actions if policy is None else 1))
    model = (mdp.first, mdp.next_state, mdp.probability, mdp.reward, mdp.ends, float(mdp.gamma))
    for begin, end in blocks(len(states), progress):
        block = states[begin:end].astype(np.intp)
        pairs, base = block * mdp.actions, np.zeros(len(block))
        if policy is not None:
            pairs, base = pairs + policy[block], values[block]
        _back_up(*model, values, pairs, base, q[begin:end])
    return q


def _back_up_at_once(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    ends: Array,
    gamma: float,
    values: Array,
    pairs: Array,
    base: Array,
    q: Array,
) -> None:
    """As `_back_up`, to the bit: `bincount` adds in the same order."""
    asked = (pairs[:, None] + np.arange(q.shape[1])).ravel()
    begins = first[asked].astype(np.intp)
    counts = first[asked + 1] - begins
    owners = np.repeat(np.arange(len(asked)), counts)
    outcomes = (begins - counts.cumsum() + counts)[owners] + np.arange(len(owners))
    later = np.where(ends[outcomes], 0.0, values[next_state[outcomes]]) - base[owners // q.shape[1]]
    gains = probability[outcomes] * (reward[outcomes] + gamma * later)
    sums = np.where(counts > 0, np.bincount(owners, gains, len(asked)), np.nan)
    q[:] = sums.reshape(q.shape) - (1 - gamma) * base[:, None]


# Every frame of a learner of V looks ahead, and must not wait for the compiler.
@kernel(meanwhile=_back_up_at_once)
def _back_up(
    first: Array,
    next_state: Array,
    probability: Array,
    reward: Array,
    ends: Array,
    gamma: float,
    values: Array,
    pairs: Array,
    base: Array,
    q: Array,
) -> None:
    """Each row of `q` gets the Q of successive pairs, less that row's `base`."""
    for row in range(len(q)):
        for column in range(q.shape[1]):
            pair = np.uint32(pairs[row] + column)
            begin, end, gain = first[pair], first[np.uint32(pair + 1)], 0.0
            for outcome in range(begin, end):
                later = 0.0 if ends[outcome] else values[next_state[outcome]]
                gain += probability[outcome] * (reward[outcome] + gamma * (later - base[row]))
            q[row, column] = gain - (1 - gamma) * base[row] if end > begin else np.nan
