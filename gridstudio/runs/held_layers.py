"""Which layer of the state space to show at each place, so that one picture holds a whole route."""

from functools import reduce

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.mdp.model import Mdp
from gridstudio.runs.run import Run
from gridstudio.runs.snapshot import Route
from gridstudio.world.state_space import StateSpace

Layers = int | Ints  # one for all places, or one for each


def usual_layers(run: Run, route: Route | None) -> Layers:
    """The layer that the agent mostly holds at each place, or that its finished route does.

    A sweeping planner holds nothing until it is done, and its route changes with every sweep.
    """
    space = run.compiled.space
    if space.layers == 1:
        return 0
    if not run.algorithm.moves:
        return layers_near(space, run.mdp, route) if run.finished else 0
    layers: Ints = _visits(run).argmax(axis=0)
    if route is not None and not run.mdp.playing[route.states[-1]]:
        _follow(space, route, layers)
    return layers


def layers_near(space: StateSpace, mdp: Mdp, route: Route | None) -> Layers:
    """At each place, the layer in which an agent gets there soonest from a route."""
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


def _visits(run: Run) -> Ints:
    return run.compiled.space.by_layer(reduce(np.add, run.agent.visits.T))


def _follow(space: StateSpace, route: Route, layers: Ints) -> None:
    """Give the places of a route the layers in which it first passes them."""
    places, firsts = np.unique(space.place_of(route.states), return_index=True)
    layers[places] = space.layer_of(route.states[firsts])
