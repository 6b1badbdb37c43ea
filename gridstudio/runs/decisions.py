"""Whether a policy is optimal, and which of its decisions are wrong."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask, row_max
from gridstudio.core.progress import Progress, no_progress, stop_if_cancelled
from gridstudio.engine.parts.choosing import TIED_WITHIN
from gridstudio.mdp.exact import Exact, evaluate
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.policies import lookahead
from gridstudio.mdp.reach import steps_from, steps_under
from gridstudio.world.edits import World

# Where γ leaves less than this share of an ending's reward, a tie may be only rounding.
_OUT_OF_SIGHT = 1e-6


class WrongDecision(NamedTuple):
    state: int
    place: str  # as the user reads it
    action: int
    best: list[int]
    cost: float  # V*(s) - Q*(s, a): what is lost each time. Infinite if the loss has no bound
    chance: float  # that the policy takes it there; below 1 where actions tie


@dataclass(frozen=True, eq=False)
class Decisions:
    """A policy held against the optimum, in the states that it can come to from a start."""

    optimum: Exact
    policy: Floats  # (states, actions) probabilities
    exact: Exact  # the policy's own values
    steps: Ints  # the fewest to each state under the policy; -1 if it never comes there

    @classmethod
    def of(
        cls,
        optimum: Exact,
        policy: Floats,
        progress: Progress = no_progress,
        exact: Exact | None = None,
    ) -> "Decisions":
        """Judge a policy. `exact` has its values, if they have been found already."""
        exact = exact or evaluate(optimum.mdp, policy, progress)
        return cls(
            optimum, policy, exact, steps_under(optimum.mdp, policy, optimum.mdp.starts, progress)
        )

    @cached_property
    def on_the_way(self) -> Mask:
        """The states in which an episode under this policy can act."""
        return self.optimum.mdp.playing & (self.steps >= 0)

    @cached_property
    def wrong_anywhere(self) -> Mask:
        """The actions that it may take and that are not among the best, as (states, actions)."""
        best = self.optimum.best
        return np.asarray((self.policy > 0) & ~best & best.any(axis=1, keepdims=True))

    @cached_property
    def wrong(self) -> Mask:
        return self.wrong_anywhere & self.on_the_way[:, None]

    @cached_property
    def optimal(self) -> bool | None:
        """Whether it earns the optimum; None if there is no finite optimum to earn.

        Best actions are not enough: at gamma = 1 they can go round for ever.
        """
        earned, best = self.exact.start_value, self.optimum.start_value
        if best is None:
            return None
        if earned is None or self.wrong.any() or self._loops_out_of_sight():
            return False
        errors = 1e-6 + self.exact.error + self.optimum.error
        return math.isclose(earned, best, rel_tol=1e-9, abs_tol=errors)

    def _loops_out_of_sight(self) -> bool:
        """Whether it goes round for ever, so far from the ending that rounding hides the loss."""
        from gridstudio.mdp.solver.graph import Graph

        mdp = self.optimum.mdp
        if not 0 < mdp.gamma < 1 or self.trapped is None:
            return False
        graph = Graph(mdp, stop_if_cancelled)
        taken = (self.policy > 0) & graph.playable
        loops = self.on_the_way & (graph.distances_to_end(taken) < 0)
        loops &= graph.end_components(taken)[1] >= 0
        away = graph.distances_to_end(self.optimum.best)[loops]
        return bool(len(away) and away.min() > math.log(_OUT_OF_SIGHT, mdp.gamma))

    @cached_property
    def trapped(self) -> int | None:
        """The first state on the way from which the episode never ends, though it could."""
        from gridstudio.mdp.solver.graph import Graph

        graph = Graph(self.optimum.mdp, stop_if_cancelled)
        stuck = graph.distances_to_end((self.policy > 0) & graph.playable) < 0
        stuck &= self.on_the_way & (graph.distances_to_end(self.optimum.best) >= 0)
        # The loop itself lies at the far end of what leads into it.
        return int(np.where(stuck, self.steps, -1).argmax()) if stuck.any() else None

    def listed(self, world: World, most: int | None = None) -> list[WrongDecision]:
        """Return each state's costliest wrong action on the way, the costliest first."""
        states = np.flatnonzero(self.wrong.any(axis=1))
        losses = np.nan_to_num(
            self.optimum.values[states, None] - self.optimum.q[states], nan=np.inf
        )
        losses[~self.wrong[states]] = -np.inf
        actions, costs = losses.argmax(axis=1), losses.max(axis=1)
        order = np.lexsort((self.steps[states], -costs.round(12)))[:most]
        return [
            WrongDecision(
                state,
                place_label(world, state),
                action,
                np.flatnonzero(self.optimum.best[state]).tolist(),
                cost,
                float(self.policy[state, action]),
            )
            for state, action, cost in zip(
                *(each[order].tolist() for each in (states, actions, costs)), strict=True
            )
        ]


def acting_states(mdp: Mdp, progress: Progress = no_progress) -> Mask:
    """The states in which some episode acts. With no start, all that are not terminal."""
    if not len(mdp.starts):
        return mdp.playing
    return mdp.playing & (steps_from(mdp, mdp.starts, progress) >= 0)


def greedy_actions(mdp: Mdp, entries: Floats) -> Mask:
    """The actions that a V or Q table rates highest, ties included. None where it has no number."""
    if entries.ndim == 2:
        scores, tied = entries, 0.0
    else:
        # A state that a learner has never seen is missing from its dict, and would read as 0.
        scores, tied = lookahead(mdp, np.where(np.isnan(entries), 0, entries)), TIED_WITHIN
    scores = np.nan_to_num(np.where(mdp.allowed, scores, np.nan), nan=np.nan)
    top = row_max(scores)[:, None]
    with np.errstate(over="ignore"):
        return np.asarray((scores >= top - tied * np.abs(top)) & mdp.playing[:, None])


def place_label(world: World, state: int, action: int | None = None) -> str:
    """A state, or a state with an action, as the user reads it."""
    label = world.state_label(state)
    if world.space.layer_of(int(state)):
        label += world.space.layer_suffix(state)
    return label if action is None else f"{label}, {world.action_label(action)}"
