import numpy as np
import pytest
from hypothesis import given

from gridstudio.core.errors import LimitError
from gridstudio.files.worlds.presets import load_preset
from gridstudio.world import compile as compiling
from gridstudio.world.cells import blank_cells
from gridstudio.world.grid import GridWorld
from gridstudio.world.moves import DOWN, LEFT, RIGHT, UP
from gridstudio.world.rules import Rules
from tests.strategies import random_world, worlds


@given(worlds())
def test_probabilities_are_positive_and_sum_to_one(world):
    mdp = world.to_mdp()
    assert mdp.allowed.all()
    assert (mdp.probability > 0).all()
    sums = np.add.reduceat(mdp.probability, mdp.first[:-1].astype(int))
    np.testing.assert_allclose(sums, 1, atol=1e-14)


@given(worlds())
def test_play_leads_only_to_where_an_agent_can_stand(world):
    mdp = world.to_mdp()
    states, _ = mdp.pair_of(np.arange(len(mdp.reward)))
    playing = mdp.playing[states]
    assert mdp.standable[mdp.next_state[playing]].all()
    assert mdp.ends[mdp.terminal[mdp.next_state]].all()
    assert mdp.ends[~playing].all()
    assert not mdp.reward[~playing].any()


@pytest.mark.parametrize("seed", range(10))
def test_the_size_of_the_blocks_changes_nothing(seed, monkeypatch):
    whole = random_world(seed).to_mdp()
    monkeypatch.setattr(compiling, "_BLOCK", 3)
    pieced = random_world(seed).to_mdp()
    for column in ("first", "next_state", "probability", "reward", "ends"):
        np.testing.assert_array_equal(getattr(pieced, column), getattr(whole, column))


def test_slips_gusts_and_teleports_are_described():
    slips = load_preset("frozen-lake-4x4").describe_outcomes(0, DOWN)
    assert {(way.direction, way.slipped, way.bumped) for way in slips} == {
        (DOWN, False, False),
        (LEFT, True, True),
        (RIGHT, True, False),
    }
    windy = load_preset("windy-gusts")
    gusts = windy.describe_outcomes(windy.state_at(5, 3), RIGHT)
    assert {(way.gust, way.blown, way.landing) for way in gusts} == {
        (-1, False, (5, 4)),
        (0, True, (4, 4)),
        (1, True, (3, 4)),
    }
    (jump,) = load_preset("teleport-5x5").describe_outcomes(1, UP)
    assert (jump.teleported, jump.bumped, jump.landing) == (True, False, (4, 1))


def test_too_many_flowers_or_outcomes_are_refused():
    with pytest.raises(LimitError, match="Keep at most 17"):
        GridWorld.from_rows("S" + "*" * 18 + "G").to_mdp()
    rules = Rules(moves="king", slip=0.1, slip_to="any")
    with pytest.raises(LimitError, match="67,108,864"):
        GridWorld(blank_cells(1025, 1025), rules=rules).to_mdp()
