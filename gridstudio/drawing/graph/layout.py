"""A table MDP as a graph: its edges, and a place for each state."""

import math
from functools import cached_property
from itertools import permutations

import numpy as np

from gridstudio.core.arrays import Array, Floats, Mask
from gridstudio.world.table import TableWorld
from gridstudio.world.table_goals import goal_rows, goal_states

# Beyond either of these, states are tiles, and only one state's transitions show at a time.
MOST_NODES = 40
MOST_EDGES = 160
_MOST_ON_A_RING = 7
_MOST_IN_A_ROW = 7


class StateGraph:
    def __init__(self, world: TableWorld) -> None:
        self.world = world
        self.states = len(world.state_names)
        many = self.states > MOST_NODES or len(world.transitions) > MOST_EDGES
        self.tiled = many or world.columns > 0

    @cached_property
    def edges(self) -> Array:
        """The transitions that can happen, in order of state."""
        rows = self.world.transitions
        possible = rows["probability"] > 0
        # A large table is usually so already, and copying it would hold up the window.
        if possible.all() and (rows["state"][1:] >= rows["state"][:-1]).all():
            return rows
        rows = rows[possible]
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
        if chain := _chain(steps == 1, self.terminal):
            return _winding(chain, branching=bool((self.edges["probability"] < 1).any()))
        first = self.world.starts[0] if self.world.starts else 0
        if count <= _MOST_ON_A_RING and (steps == 1).sum() > 2 * (count - 1):
            # Unless the graph is a tree, a ring keeps arrows from passing behind other states.
            return _ring(self.edges, count, first)
        for via in range(count):
            steps = np.minimum(steps, steps[:, via, None] + steps[via])
        steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
        # The root bends a long chain, which would otherwise be a line of tiny nodes.
        points = _least_stress(steps ** (1 if count <= 6 else 0.75))
        points -= points.mean(axis=0)
        points = points @ np.linalg.svd(points, full_matrices=False)[2].T
        points *= np.where(points[first] > 0, -1, 1)
        spans = np.ptp(points, axis=0)
        middles = (points.max(axis=0) + points.min(axis=0)) / 2
        return _spread(0.5 + (points - middles) / np.maximum(spans, 0.25 * spans.max()))


def _chain(linked: Mask, terminal: Mask) -> list[int]:
    """The states from end to end, if each is linked to its neighbours in a row and to no other."""
    degrees = linked.sum(axis=1)
    if degrees.max() > 2 or not (degrees == 1).any():
        return []
    ends = np.flatnonzero(degrees == 1)
    chain = [int(ends[terminal[ends].argmin()])]
    while onward := [each for each in np.flatnonzero(linked[chain[-1]]) if each not in chain]:
        chain.append(int(onward[0]))
    return chain if len(chain) == len(linked) else []


def _winding(chain: list[int], branching: bool) -> Floats:
    """A chain in one row, or if it is long, in rows that run to and fro."""
    count = len(chain)
    if branching and 3 < count <= _MOST_IN_A_ROW + 1:
        # Actions with several outcomes need more room than a straight row has.
        return _filling(-np.exp(2j * np.pi * (np.argsort(chain) - (count - 2) / 4) / count))
    cols = count if count <= _MOST_IN_A_ROW else math.ceil(math.sqrt(count))
    rows, places = np.divmod(np.argsort(chain), cols)
    across = np.where(rows % 2, cols - 1 - places, places) / (cols - 1)
    return np.column_stack([across, rows / rows.max() if rows.any() else np.full(count, 0.5)])


def _ring(edges: Array, count: int, first: int) -> Floats:
    """The states on a ring, from the left, in the order that makes their arrows shortest."""
    places = np.array([each for each in permutations(range(count)) if each[first] == 0])
    points = -np.exp(2j * np.pi * places / count)
    lengths = np.abs(points[:, edges["state"]] - points[:, edges["next_state"]]).sum(axis=1)
    return _filling(points[lengths.round(6).argmin()])


def _filling(ring: Array) -> Floats:
    """Complex points, stretched to fill the unit square."""
    points = np.column_stack([ring.real, ring.imag])
    return np.asarray((points - points.min(axis=0)) / np.ptp(points, axis=0))


def _spread(points: Floats) -> Floats:
    """Push apart the points of the unit square that are closer than they need be."""
    least = 0.85 / math.sqrt(len(points))
    for _ in range(40 if len(points) > _MOST_ON_A_RING else 0):
        offsets = points[:, None] - points
        lengths = np.linalg.norm(offsets, axis=-1, keepdims=True)
        pushes = offsets / (lengths + 1e-9) * (least - lengths).clip(0)
        points = (points + 0.4 * pushes.sum(axis=1)).clip(0, 1)
    return points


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
