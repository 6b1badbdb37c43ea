"""Policy iteration, with sweeps or a search to carry each improvement far.

It is the slowest method and the surest: it needs no bound on the length of an episode.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.solver.bounds import SMALL, TOLERANCE, horizon_of, noise_of
from gridstudio.mdp.solver.graph import Graph
from gridstudio.mdp.solver.search import search
from gridstudio.mdp.solver.sweeps import Sweeps

_MOST_ROUNDS = 200
# Pairs of plain sweeps that cost about as much as evaluating a policy.
_SWEEPS = 15
_LONGEST_START = 1e9


@dataclass(frozen=True)
class PolicyIteration:
    """Improves `values` and `policy` in place."""

    graph: Graph
    floor: Floats  # what a state gets by stopping, which is action -1
    live: Mask
    values: Floats
    policy: Ints

    @property
    def mdp(self) -> Mdp:
        return self.graph.mdp

    def improve(self, order: Ints) -> None:
        """Take the actions that rough values clearly favour."""
        replace(self._sweeper, sharpness=np.inf, fineness=1e-9).sweep(order, np.inf)

    def solve(self, order: Ints, aim: float = TOLERANCE / 2, tentative: bool = False) -> float:
        """Find the values of the states `order`, and return a bound on their error.

        If `tentative`, give up if the first policy's episodes are astronomically long. Values that
        are too high would then fit its equations, and no action would ever lower them.
        """
        sweeper, order = self._sweeper, order.astype(np.uint32)
        # Among free loops everything ties, and only full precision tells a gain from noise.
        careful = always_careful = bool((self.floor > -np.inf).any())
        roundings, longest, switched = 8.0, _LONGEST_START if tentative else np.inf, 0
        for _ in range(_MOST_ROUNDS):
            if self.mdp.gamma == 1:
                self._make_policy_end()
            stopped = order[self.policy[order] < 0]
            self.values[stopped] = self.floor[stopped]
            acting = order[self.policy[order] >= 0]
            chosen = self._not_negligible(acting) if switched else acting
            error = self._settle(chosen, self._noise(order) if careful else np.inf, longest)
            longest = np.inf
            if error == np.inf:
                break
            margin = roundings * self._noise(order)
            change, switched = sweeper.sweep(order, margin + min(error, 100 * margin))
            if careful and not switched and len(chosen) == len(acting):
                # Where rounding swallows the rewards, a far better policy may have gone unseen.
                blind = self.mdp.actions > 1 and margin > self._largest_reward / 100
                return np.inf if blind else error
            if change < 16 * margin:
                roundings *= 1.5  # or else rounding could flip a few ties for ever
            careful = always_careful or not switched or change < 1e4 * margin
            if (error := self._error(change, order)) <= aim / 5 and len(order) > SMALL:
                return error
            if switched and self.mdp.deterministic:
                search(self.graph, self.values, self.policy, self.live)
            elif switched:
                sweeper.sweep_both_ways(order, margin, _SWEEPS)
        return np.inf

    def _not_negligible(self, states: Ints) -> Ints:
        """The states worth evaluating while actions change: not those with next to no chance.

        On a large lake these are most, and elimination takes more than their share of time.
        """
        if len(states) <= SMALL or self._sweeper.fineness == np.inf:
            return states
        kept = states[self.values[states] > self._noise(states) / 1e4]
        return kept if len(kept) < 0.8 * len(states) else states

    def _make_policy_end(self) -> None:
        """Redirect the states from which the policy would never end or stop."""
        graph, can_stop = self.graph, self.floor > -np.inf
        stops = can_stop & (self.policy < 0)
        stuck = self.live & (graph.distances_to_end(graph.pairs_of(self.policy), stops) < 0)
        if stuck.any():
            self.policy[stuck] = -1
            havens = (self.live & ~stuck) | can_stop
            graph.descend(
                *graph.surely_ending(graph.playable & stuck[:, None], havens), self.policy
            )
            self.policy[stops | (stuck & can_stop)] = -1

    def _settle(self, states: Ints, enough: float, longest: float) -> float:
        from gridstudio.mdp.solver.chains import settle

        progress = self.graph.progress
        return settle(self.mdp, self.policy, states, self.values, enough, progress, longest)

    @cached_property
    def _sweeper(self) -> Sweeps:
        state = (self.floor, self.values, self.policy)
        # The margin follows the largest value, which must not hide gains among the small ones.
        # Where no rewards cancel, even the least values keep their digits. Improving those at once
        # saves the rounds in which they would grow past the margin, a band of states at a time.
        fineness = 1e-9 if self.mdp.reward.min() >= 0 else np.inf
        return Sweeps(self.mdp, self.mdp.allowed, *state, self.graph.progress, 1e-12, fineness)

    @cached_property
    def _largest_reward(self) -> float:
        return float(max(self.mdp.reward.max(), -self.mdp.reward.min()))

    @cached_property
    def tops(self) -> tuple[float, float]:
        """The most that a step pays if the episode goes on, and the most that any does."""
        reward = self.mdp.reward
        return float(reward.max(where=~self.mdp.ends, initial=-np.inf)), float(reward.max())

    def _noise(self, states: Ints) -> float:
        values = np.abs(self.values[states])
        # Rewards that cancel leave rounding too, but a huge penalty is seldom paid.
        reward = min(self._largest_reward, 100)
        return noise_of(float(values.max(where=values < np.inf, initial=reward)))

    def _error(self, change: float, states: Ints) -> float:
        """A bound on the error after a sweep whose largest change was `change`."""
        values = self.values[states]
        lowest = float(values.min(where=values > -np.inf, initial=0))
        horizon = horizon_of(float(self.mdp.gamma), *self.tops, lowest)
        return (change + self._noise(states) / 2) * horizon if horizon < np.inf else np.inf
