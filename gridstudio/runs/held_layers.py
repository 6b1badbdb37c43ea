"""Which layer of the state space to show at each place, so that one picture holds a whole route."""

from functools import reduce

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.mdp.model import Mdp
from gridstudio.runs.run import Run
from gridstudio.runs.snapshot import Route
from gridstudio.world.state_space import StateSpace

Layers = int | Ints  # one for all places, or one for each
_ROUNDS = 24  # of blurring, which then reaches about three cells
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
    if not _ends(route, mdp):
        route = greedy_route(run.world, mdp, run.agent.visits.astype(float))
    return layers_near(space, mdp, route) if _ends(route, mdp) else _mostly_held(run)


def _mostly_held(run: Run) -> Ints:
    """Of the layers seen at each place, the one that is most visited in its neighbourhood."""
    visits = _visits(run).reshape(-1, *run.compiled.space.shape)
    totals = visits.sum(axis=0)
    shares = (visits / np.maximum(totals, 1)).astype(np.float32)
    for _ in range(min(_ROUNDS, _MOST_BLURRED // visits.size)):
        around = shares.copy()
        around[:, 1:] += shares[:, :-1]
        around[:, :-1] += shares[:, 1:]
        around[..., 1:] += shares[..., :-1]
        around[..., :-1] += shares[..., 1:]
        shares = np.where(totals > 0, around, 0)  # nothing passes a wall
    layers: Ints = np.where(visits > 0, shares, -1).argmax(axis=0).ravel()
    return layers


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
