import numpy as np
import pytest
from scipy import ndimage

import gridstudio
from gridstudio.core.progress import no_progress
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.held_layers import usual_layers
from gridstudio.runs.route import greedy_route
from gridstudio.runs.run import Run
from gridstudio.world.grid import GridWorld

ROOM = "S...*...G", *["........."] * 6


def patches(layers):
    return sum(ndimage.label(layers == layer)[1] for layer in np.unique(layers))


def test_a_finished_route_parts_a_room_in_two_whatever_was_visited():
    run = Run(GridWorld.from_rows(*ROOM), "q-learning", {"alpha": 0.5})
    run.advance(episodes=500)
    run.agent.visits[:] = np.random.default_rng(0).integers(1, 99, run.agent.visits.shape)
    layers = usual_layers(run, views.route_of(run)).reshape(7, 9)
    assert (layers == (np.arange(9) >= 4)).all()


def test_nearly_even_visits_make_no_blotches_while_there_is_no_route():
    run = Run(GridWorld.from_rows("S...*....", *ROOM[1:]), "q-learning")
    visits = run.compiled.space.by_layer(run.agent.visits)
    visits[:] = np.random.default_rng(0).integers(20, 40, visits.shape)
    visits[1] += 3
    visits[1, 30] = 0
    assert patches(visits.sum(axis=-1).argmax(axis=0).reshape(7, 9)) > 5
    assert np.flatnonzero(usual_layers(run, None) == 0).tolist() == [30]


def test_a_flower_off_the_route_casts_no_shadow():
    world = GridWorld.from_rows("S...G", ".....", "..*..", ".....", ".....")
    world.rules = world.rules.changed(flower_reward=0)
    compiled = CompiledWorld.of(world)
    snapshot = views.exact_snapshot(compiled, compiled.optimum(no_progress))
    assert np.argwhere(compiled.space.layer_of(snapshot.states)).tolist() == [[2, 2]]


@pytest.mark.parametrize("table", ["q", "values"])
def test_the_route_goes_on_through_a_teleport_where_all_actions_tie(table):
    compiled = CompiledWorld.of(gridstudio.load("garden"))
    scores = getattr(compiled.optimum(no_progress), table)
    route = greedy_route(compiled.world, compiled.mdp, np.nan_to_num(scores))
    places = list(map(compiled.space.coordinates, route.states))
    assert places[places.index((4, 6)) + 1] == (8, 11)
    assert places[-1] == (1, 11)


def test_there_is_no_route_where_nothing_is_learned():
    world = GridWorld.from_rows(*ROOM)
    mdp = world.to_mdp()
    assert greedy_route(world, mdp, np.zeros((mdp.states, mdp.actions))) is None
