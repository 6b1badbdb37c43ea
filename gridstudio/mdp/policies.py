"""Policies as (states, actions) probabilities, and action values by one step of lookahead."""

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.mdp.model import Mdp

# States are taken in blocks whose temporary arrays fit the processor's cache.
_BLOCK = 1 << 12


def uniform(mdp: Mdp) -> Floats:
    return share_evenly(mdp, mdp.allowed)


def share_evenly(mdp: Mdp, chosen: Mask) -> Floats:
    """Equal chances for the chosen actions; for all of a state's actions where none is chosen."""
    chosen = chosen & mdp.allowed
    chosen |= mdp.allowed & ~chosen.any(axis=1, keepdims=True)
    chances: Floats = chosen / chosen.sum(axis=1, keepdims=True).clip(1)
    return chances


def soften(mdp: Mdp, chances: Floats, epsilon: float) -> Floats:
    """Follow `chances`, but with probability `epsilon` take any of the state's actions."""
    return (1 - epsilon) * chances + epsilon * uniform(mdp)


def lookahead(mdp: Mdp, values: Floats, states: Ints | None = None) -> Floats:
    """Expected reward plus discounted next value, as `states.shape + (actions,)`.

    NaN for an action that the state lacks, or that can lead to a state whose value is NaN.
    """
    asked = np.arange(mdp.states) if states is None else np.asarray(states)
    flat = asked.ravel()
    q = np.empty((flat.size, mdp.actions))
    for begin in range(0, flat.size, _BLOCK):
        block = flat[begin : begin + _BLOCK].astype(np.intp)
        pairs = (block[:, None] * mdp.actions + np.arange(mdp.actions)).ravel()
        q[begin : begin + _BLOCK] = _expected(mdp, values, pairs).reshape(-1, mdp.actions)
    return q.reshape(*asked.shape, mdp.actions)


def _expected(mdp: Mdp, values: Floats, pairs: Ints) -> Floats:
    if mdp.deterministic:
        return _returns(mdp, values, pairs)
    first = mdp.first.take(pairs).astype(np.intp)
    counts = mdp.first.take(pairs + 1) - first
    offsets = counts.cumsum() - counts
    outcomes = np.repeat(first - offsets, counts)
    outcomes += np.arange(len(outcomes))
    weighted = _returns(mdp, values, outcomes) * mdp.probability.take(outcomes)
    q = np.full(len(pairs), np.nan)
    q[counts > 0] = np.add.reduceat(weighted, offsets[counts > 0])
    return q


def _returns(mdp: Mdp, values: Floats, outcomes: Ints) -> Floats:
    later = np.where(mdp.ends.take(outcomes), 0.0, values.take(mdp.next_state.take(outcomes)))
    returns: Floats = mdp.reward.take(outcomes) + mdp.gamma * later
    return returns
