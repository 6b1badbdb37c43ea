"""Which layer of the state space to show at each place, so that one picture holds a whole route."""

from functools import reduce

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.mdp.model import Mdp
from gridstudio.runs.run import Run
from gridstudio.runs.snapshot import Route
from gridstudio.world.state_space import StateSpace

Layers = int | Ints  # one for all places, or one for each
_ROUNDS = 24  # of blurring, which then reaches about three cells
_ROUTE_VOTE = 4  # against 1 for all the visits of a cell
_MOST_BLURRED = 2_000_000  # states times rounds, so that a large world's frame stays quick


def usual_layers(run: Run, route: Route | None) -> Layers:
    """A layer for each place: that of the route nearby, or else the one mostly held around it.

    A sweeping planner holds nothing until it is done, and its route changes with every sweep.
    """
    space, mdp = run.compiled.space, run.mdp
    if space.layers == 1:
        return 0
    if not run.algorithm.moves:
        return layers_near(space, mdp, route) if run.finished else 0
    from gridstudio.runs.route import greedy_route

    # A greedy route can loop for a moment, while the way that is most often taken holds still.
    way = route
    if not _ends(way, mdp):
        way = greedy_route(run.world, mdp, run.agent.visits.astype(float))
    return layers_near(space, mdp, way) if _ends(way, mdp) else _mostly_held(run, route)


def _mostly_held(run: Run, route: Route | None) -> Ints:
    """Of the layers seen at each place, the one that is most visited in its neighbourhood."""
    space, visits = run.compiled.space, _visits(run)
    totals, playing = visits.sum(axis=0), space.by_layer(run.mdp.playing)
    shares = (visits / np.maximum(totals, 1)).astype(np.float32)
    shares[visits.sum(axis=1).argmax()] += 1e-3  # for places far from any visit
    # Up to its last pickup a route is learned, and holds still.
    way = np.empty(0, int) if route is None else route.states
    learned = way[space.layer_of(way) != space.layer_of(way[-1:])]
    shares.flat[learned] += _ROUTE_VOTE
    shares, is_open = shares.reshape(-1, *space.shape), playing.any(axis=0).reshape(space.shape)
    # Nothing passes a wall, and a room counts for no more than a corridor.
    weights = np.where(is_open, 1 / _with_neighbours(np.asarray(is_open, np.float32)).clip(1), 0)
    shares[:, ~is_open] = 0
    for _ in range(min(_ROUNDS, _MOST_BLURRED // visits.size)):
        shares = _with_neighbours(shares) * weights
    seen = np.where(totals > 0, visits > 0, playing)
    layers: Ints = np.where(seen, shares.reshape(seen.shape), -1).argmax(axis=0)
    _follow(space, Route(learned), layers)
    return layers


def _with_neighbours(cells: Array) -> Array:
    """The sum of each cell and the four beside it, over the last two axes."""
    sums = cells.copy()
    sums[..., 1:, :] += cells[..., :-1, :]
    sums[..., :-1, :] += cells[..., 1:, :]
    sums[..., 1:] += cells[..., :-1]
    sums[..., :-1] += cells[..., 1:]
    return sums


def layers_near(space: StateSpace, mdp: Mdp, route: Route | None) -> Layers:
    """At each place, the layer of the part of a route from which an agent gets there soonest."""
    if space.layers == 1 or route is None:
        return 0
    from gridstudio.runs.route import spread_from

    layers = spread_from(route, mdp, space)
    _follow(space, route, layers)
    return layers


def main_layers(run: Run, route: Route | None, count: int) -> list[int]:
    """Up to so many layers: the most visited, or a planner's route's, in the order of play."""
    space = run.compiled.space
    held = [] if route is None else space.layer_of(route.states).tolist()
    if run.algorithm.moves:
        # The route alone would change from frame to frame.
        held = np.argsort(-_visits(run).sum(axis=1), kind="stable")[:count].tolist()
    chosen = list(dict.fromkeys([*held, *range(min(count, space.layers))]))[:count]
    return sorted(chosen, key=lambda layer: (layer.bit_count(), layer))


def _ends(route: Route | None, mdp: Mdp) -> bool:
    """Whether a route gets to where the episode ends, whatever the agent does."""
    if route is None:
        return False
    pair = int(route.states[-1]) * mdp.actions
    return bool(mdp.ends[mdp.first[pair] : mdp.first[pair + mdp.actions]].all())


def _visits(run: Run) -> Ints:
    return run.compiled.space.by_layer(reduce(np.add, run.agent.visits.T))


def _follow(space: StateSpace, route: Route, layers: Ints) -> None:
    """Give the places of a route the layers in which it first passes them."""
    places, firsts = np.unique(space.place_of(route.states), return_index=True)
    layers[places] = space.layer_of(route.states[firsts])
