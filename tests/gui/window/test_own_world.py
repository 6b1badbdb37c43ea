"""A user's own maze is learned soon, with the form as the window fills it."""

from dataclasses import replace
from pathlib import Path

import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.files.worlds.presets import PRESETS, load_preset
from gridstudio.gui.live.setups import new_grid, setup_for, suggested_setup, switched
from gridstudio.world.cells import Kind
from gridstudio.world.generators.catalogue import generate
from gridstudio.world.grid import GridWorld

HALF_A_MINUTE = 200_000  # steps, at the default speed
DRAWN = Path(__file__).parents[2] / "studies" / "advice" / "drawn_maze.toml"
KINDS = ("empty", "maze", "rooms", "caves", "obstacles")


def learned(world, seed):
    setup = suggested_setup(world)
    run = gridstudio.train(
        world, setup.algorithm, steps=HALF_A_MINUTE, seed=seed, **setup.parameters
    )
    return run.greedy_return == pytest.approx(run.optimal_value)


def test_a_drawn_maze_is_learned_in_half_a_minute():
    assert all(learned(gridstudio.load(DRAWN), seed) for seed in range(5))


@pytest.mark.parametrize("kind", KINDS)
def test_any_maze_of_15_by_15_is_learned_in_half_a_minute(kind):
    assert all(learned(generate(kind, 15, 15, seed), seed) for seed in range(100, 110))


def test_a_pit_beside_the_start_of_a_new_grid_does_not_beat_the_goal():
    world = new_grid(15, 15)
    world.cells["kind"][1, 1] = Kind.PIT
    assert gridstudio.solve(world).optimal_value == -27 + 10
    assert learned(world, 0)


@pytest.mark.parametrize("preset", PRESETS)
def test_what_a_preset_filled_in_does_not_follow_into_a_new_world(preset):
    setup = setup_for(new_grid(15, 15), suggested_setup(load_preset(preset)))
    assert setup.algorithm.name == "q-learning"
    assert setup.parameters == suggested_setup(new_grid(15, 15)).parameters


def test_what_the_user_chose_does_follow():
    rooms = load_preset("four-rooms")
    setup = switched(suggested_setup(rooms), ALGORITHMS["sarsa"], rooms)
    setup = replace(setup, parameters={**setup.parameters, "epsilon": 0.3}, seed=7)
    for _ in range(2):
        setup = setup_for(new_grid(5, 5), setup)
        assert (setup.algorithm.name, setup.seed) == ("sarsa", 7)
        assert (setup.parameters["alpha"], setup.parameters["epsilon"]) == (0.5, 0.3)


def test_a_slippery_world_keeps_the_small_learning_rate():
    assert suggested_setup(GridWorld.from_rows("S.G", slip=0.2)).parameters["alpha"] == 0.1


def test_noisy_rewards_keep_the_small_learning_rate():
    one_noisy_cell = GridWorld.from_rows("S.G")
    one_noisy_cell.cells["reward_sd"][0, 2] = 3
    for world in (GridWorld.from_rows("S.G", reward_sd=3), one_noisy_cell):
        assert suggested_setup(world).parameters["alpha"] == 0.1
