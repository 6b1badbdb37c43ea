"""A table MDP as a graph: its edges, and a place for each state."""

from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Array, Floats, Mask
from gridstudio.world.table import TableWorld
from gridstudio.world.table_goals import goal_rows, goal_states

MOST_NODES = 40  # beyond this, states are tiles and only one state's edges show at a time
MOST_EDGES = 160
_MOST_ON_A_RING = 7


class StateGraph:
    def __init__(self, world: TableWorld) -> None:
        self.world = world
        self.states = len(world.state_names)
        self.tiled = self.states > MOST_NODES or world.columns > 0

    @cached_property
    def edges(self) -> Array:
        """The transitions that can happen, in order of state."""
        rows = self.world.transitions[self.world.transitions["probability"] > 0]
        return np.asarray(rows[np.argsort(rows["state"], kind="stable")])

    @cached_property
    def _first(self) -> Array:
        return np.searchsorted(self.edges["state"], np.arange(self.states + 1))

    @cached_property
    def terminal(self) -> Mask:
        terminal: Mask = np.diff(self._first) == 0
        return terminal

    @cached_property
    def goal(self) -> Mask:
        reach_goal = goal_rows(self.edges, self.states)
        return goal_states(self.edges, reach_goal, self.states, self.world.starts)

    @cached_property
    def allowed(self) -> Mask:
        allowed = np.zeros((self.states, len(self.world.actions)), bool)
        allowed[self.edges["state"], self.edges["action"]] = True
        return allowed

    def edges_from(self, state: int) -> Array:
        return self.edges[self._first[state] : self._first[state + 1]]

    @cached_property
    def positions(self) -> Floats:
        """Each state's x and y, from 0 to 1, spaced as nearly as can be by numbers of steps."""
        count = self.states
        if count < 2:
            return np.full((count, 2), 0.5)
        steps = np.full((count, count), np.inf)
        steps[self.edges["state"], self.edges["next_state"]] = 1
        steps = np.minimum(steps, steps.T)
        np.fill_diagonal(steps, 0)
        for via in range(count):
            steps = np.minimum(steps, steps[:, via, None] + steps[via])
        steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
        # The root bends a long chain, which would otherwise be a line of tiny nodes.
        points = _least_stress(steps ** (1 if count <= 6 else 0.75))
        points -= points.mean(axis=0)
        points = points @ np.linalg.svd(points, full_matrices=False)[2].T
        first = self.world.starts[0] if self.world.starts else 0
        points *= np.where(points[first] > 0, -1, 1)
        if count <= _MOST_ON_A_RING and (steps == 1).sum() > 2 * (count - 1):
            # Unless the graph is a tree, a ring keeps edges from passing behind other states.
            places = np.arctan2(points[:, 1], points[:, 0]).argsort().argsort()
            angles = np.pi + (places - places[first]) * 2 * np.pi / count
            points = np.column_stack([np.cos(angles), np.sin(angles)])
        spans = np.ptp(points, axis=0)
        middles = (points.max(axis=0) + points.min(axis=0)) / 2
        return np.asarray(0.5 + (points - middles) / np.maximum(spans, 0.25 * spans.max()))


def _least_stress(wanted: Floats) -> Floats:
    """Stress majorization (Gansner, Koren and North, 2004), the best of a few fixed starts."""
    count = len(wanted)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    points = np.random.default_rng(0).normal(size=(4, count, 2)).view(complex)[..., 0]
    for _ in range(120):
        offsets = points[:, :, None] - points[:, None, :]
        lengths = np.abs(offsets)
        points = (weights * wanted * offsets / (lengths + 1e-9)).sum(axis=2) @ solver
    best = points[(weights * (lengths - wanted) ** 2).sum(axis=(1, 2)).argmin()]
    return np.column_stack([best.real, best.imag])
