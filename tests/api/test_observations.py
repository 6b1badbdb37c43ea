"""An environment's observations for users' own networks."""

from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import gridstudio
from gridstudio.world.cells import Kind
from gridstudio.world.grid import Scheduled
from tests.algorithms.samples import grid, paint


@pytest.mark.parametrize("world", ["garden", "blackjack", "blocking-maze"])
@pytest.mark.parametrize("observation", ["coordinates", "one-hot"])
def test_gymnasium_accepts_them(world, observation):
    check_env(gridstudio.make_env(world, observation=observation), skip_render_check=True)


def test_they_tell_of_the_same_states_as_ids_do():
    kinds = "state", "coordinates", "One_Hot"
    envs = [gymnasium.make("gridstudio/windy-v0", observation=kind) for kind in kinds]
    seen = [[env.reset(seed=1)[0] for env in envs]]
    seen += [[env.step(action)[0] for env in envs] for action in (1, 1, 2, 1, 1, 0)]
    for state, coordinates, one_hot in seen:
        row, col = divmod(state, 10)
        assert coordinates == pytest.approx([row / 3 - 1, col / 4.5 - 1])
        np.testing.assert_array_equal(one_hot, np.eye(70)[state])


def test_there_is_room_for_a_flower_that_is_yet_to_come():
    world = replace(grid("S.G", "..."), schedule=(Scheduled(1, paint(0, 1, Kind.FLOWER)),))
    env = gridstudio.make_env(world, observation="coordinates")
    assert env.reset()[0].tolist() == [-1, -1, 0]
    env.step(0)
    env.reset()
    assert env.step(1)[0].tolist() == [-1, 0, 1]


def test_an_observation_is_the_users_to_change():
    env = gridstudio.make_env("windy", observation="coordinates")
    env.reset()[0][:] = 7
    assert env.reset()[0].tolist() == [0, -1]


def test_what_cannot_be_observed_is_refused():
    with pytest.raises(gridstudio.InputError, match="no coordinates"):
        gridstudio.make_env("braised-pork", observation="coordinates")
    with pytest.raises(gridstudio.InputError, match="Did you mean 'coordinates'"):
        gridstudio.make_env("windy", observation="coordinate")
