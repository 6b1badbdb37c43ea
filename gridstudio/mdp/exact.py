"""Exact answers: the optimum, a policy's values, and the best policy that keeps exploring."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, cancellable, no_progress
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead


@dataclass(frozen=True, eq=False)
class Exact:
    """The exact values of an MDP or a policy, by state. `q`, `best` and `route` are lazy."""

    mdp: Mdp = field(repr=False)
    values: Floats  # 0 for a terminal; NaN where no agent can stand or no value is finite
    converged: bool
    error: float  # how far the values may be off, rounding aside
    losing: Mask  # cannot avoid some chance of losing reward forever
    gaining: Mask  # can gain without bound
    gaining_loop: Mask  # the loops in which they do
    resting: Ints = field(repr=False)  # the action round a free loop where that is best, else -1

    @cached_property
    def start_value(self) -> float | None:
        return self.mdp.mean_at_starts(self.values)

    @cached_property
    def q(self) -> Floats:
        """The action values, as (states, actions). NaN where one is missing or not finite."""
        q = lookahead(self.mdp, self.values)
        q[~self.mdp.standable] = np.nan
        return q

    @cached_property
    def best(self) -> Mask:
        """Every action whose Q is the state's largest, to within the error."""
        top, size = np.full((2, self.mdp.states), np.nan)
        for column in self.q.T:
            np.fmax(top, column, out=top)
            np.fmax(size, np.abs(column), out=size)
        if self.mdp.gamma == 1:
            # Rewards that cancel leave their rounding behind, in values that may be 0.
            size += max(min(self.mdp.reward.max(), -self.mdp.reward.min()), 0)
        error = min(self.error, 1e-6)
        enough = top - (2 * error + 1e-12 * np.abs(top) + 1e-14 * size)
        enough[~self.mdp.playing | self.gaining] = np.nan
        best: Mask = self.q >= enough[:, None]
        return best

    @cached_property
    def route(self) -> Ints:
        """One best action by state, or -1. It ends the episode wherever best actions can."""
        from gridstudio.mdp.solver.graph import Graph, states_with

        graph, best = Graph(self.mdp, no_progress), self.best
        route = np.full(self.mdp.states, -1, np.int32)
        graph.descend(*graph.surely_ending(best), route)
        if (states_with(best) & (route < 0)).any():
            graph.descend(best, graph.distances_to_end(best), route)
            rests = (route < 0) & (self.resting >= 0)
            rests &= best[np.arange(self.mdp.states), self.resting]
            route[rests] = self.resting[rests]
            graph.descend(best, graph.distances(best, rests), route)
            left = states_with(best) & (route < 0)
            route[left] = best[left].argmax(axis=1)
        return route


def solve(mdp: Mdp, progress: Progress = no_progress) -> Exact:
    """The optimal values, right to 1e-6 unless `converged` is false."""
    with cancellable(progress):
        return _answer(mdp, mdp, progress)


def evaluate(mdp: Mdp, policy: Floats, progress: Progress = no_progress) -> Exact:
    """The values of a policy, given as (states, actions) probabilities."""
    from gridstudio.mdp.solver.mixing import following

    with cancellable(progress):
        return _answer(mdp, following(mdp, _checked(mdp, policy), progress), progress)


def mean_steps(mdp: Mdp, policy: Floats, progress: Progress = no_progress) -> float | None:
    """The mean length of an episode under a policy, or None if one may never end."""
    costs = mdp.by_outcome(np.where(mdp.playing, -1.0, 0.0))
    value = evaluate(replace(mdp, gamma=1.0, reward=costs), policy, progress).start_value
    return None if value is None else -value


def solve_soft(mdp: Mdp, epsilon: float, progress: Progress = no_progress) -> Exact:
    """The values of the best epsilon-greedy policy, which is what Sarsa converges to."""
    from gridstudio.mdp.solver.mixing import exploring

    if not 0 <= epsilon <= 1:
        raise InputError(tr("Epsilon must be from 0 to 1, not {value}.", value=epsilon))
    with cancellable(progress):
        return _answer(mdp, exploring(mdp, epsilon, progress) if epsilon else mdp, progress)


def _answer(mdp: Mdp, solved: Mdp, progress: Progress) -> Exact:
    from gridstudio.mdp.solver.optimum import find_optimum

    found = find_optimum(solved, progress)
    if solved.actions != mdp.actions:
        found.resting.fill(-1)
    return Exact(mdp, *found)


def _checked(mdp: Mdp, policy: Floats) -> Floats:
    """The probabilities of the actions that exist, scaled to sum to exactly 1."""
    if np.shape(policy) != mdp.allowed.shape:
        raise InputError(
            tr(
                "A policy here needs {states} rows of {actions} probabilities.",
                states=mdp.states,
                actions=mdp.actions,
            )
        )
    policy = np.where(mdp.allowed & mdp.playing[:, None], policy, 0.0).astype(float, order="C")
    totals = np.where(mdp.playing, np.einsum("sa->s", policy), 1)
    wrong = ~(np.abs(totals - 1) <= 1e-5)
    wrong[np.flatnonzero(policy < 0) // mdp.actions] = True
    if wrong.any():
        raise InputError(
            tr(
                "The policy's probabilities in state {state} must be 0 or more and sum to 1.",
                state=int(wrong.argmax()),
            )
        )
    policy /= totals[:, None]
    return policy
