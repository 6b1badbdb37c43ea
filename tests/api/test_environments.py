import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import gridstudio
from gridstudio import InputError, load
from gridstudio.api.environments import from_env, make_env
from gridstudio.files.worlds.presets import PRESETS
from gridstudio.world.cells import cells_of
from gridstudio.world.grid import GridWorld

TAXI = next(name for name in gymnasium.registry if name.startswith("Taxi"))


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_passes_gymnasiums_checker(name, qapp):
    env = gymnasium.make(f"gridstudio/{name}-v0").unwrapped
    check_env(env)
    assert list(env.P) == list(range(env.observation_space.n))
    sums = [sum(each[0] for each in row) for rows in env.P.values() for row in rows.values()]
    assert np.allclose(sums, 1)


def test_the_cliff_has_gymnasiums_own_table():
    theirs = next(name for name in gymnasium.registry if name.startswith("CliffWalking-"))
    table, ours = gymnasium.make(theirs).unwrapped.P, make_env("cliff-walking").P
    assert all(ours[state] == table[state] for state in range(37))


def test_steps_follow_the_table_and_the_seed():
    env = make_env("frozen-lake-4x4")

    def landing(seed):
        env.reset(seed=seed)
        return env.step(2)[0]

    landings = [landing(seed) for seed in range(900)]
    assert landings[:50] == [landing(seed) for seed in range(50)]
    assert np.allclose(np.bincount(landings)[[0, 1, 4]] / 900, 1 / 3, atol=0.05)
    with pytest.raises(InputError, match="from 0 to 3"):
        env.step(4)


def test_the_step_cap_truncates():
    env = gymnasium.make("gridstudio/world-v0", world=load("cliff-walking"), step_cap=3)
    env.reset()
    assert [env.step(3)[2:4] for _ in range(3)] == [(False, False), (False, False), (False, True)]
    assert make_env("cliff-walking").step_cap == 10_000


def test_a_frame_shows_the_agent_move(qapp):
    env = make_env("cliff-walking", "rgb_array")
    env.reset()
    before = env.render()
    env.step(0)
    assert env.render().shape == before.shape
    assert (env.render() != before).any()


def test_a_large_worlds_table_is_made_on_demand():
    env = make_env(GridWorld(cells_of(np.zeros((300, 300), int))))
    assert not isinstance(env.P, dict)
    assert env.P[301][1] == [(1.0, 302, -1.0, False)]
    assert 90_000 not in env.P
    state, _ = env.reset(seed=0)
    assert env.step(2)[0] == env.P[state][2][0][1]


@pytest.mark.parametrize("name", [TAXI, "FrozenLake-v1"])
def test_solving_a_gymnasium_table_agrees_with_a_plain_value_iteration(name):
    env = gymnasium.make(name).unwrapped
    values = np.zeros(len(env.P))
    for _ in range(250 if name != TAXI else 30):
        for state, actions in env.P.items():
            values[state] = max(
                sum(p * (r + 0.9 * values[onward] * (not done)) for p, onward, r, done in row)
                for row in actions.values()
            )
    for world in (from_env(env, gamma=0.9), load(f"gym:{name}", gamma=0.9)):
        best = gridstudio.solve(world)
        assert np.allclose(best.values, values, atol=1e-6, rtol=0)
        assert best.start_value == pytest.approx(values @ env.initial_state_distrib)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("CartPole-v1", "no table P"),
        ("FrozenLak-v1", "Did you mean"),
        ("this:Zen-v0", "has no env"),
    ],
)
def test_what_is_no_table_is_refused_and_nothing_is_imported(name, message):
    with pytest.raises(InputError, match=message):
        load(f"gym:{name}")
    assert "this" not in sys.modules


def test_without_gymnasium_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    for call in (lambda: make_env("garden"), lambda: load("gym:FrozenLake-v1")):
        with pytest.raises(InputError, match=r"gridstudio\[gym\]"):
            call()


def test_a_third_party_learner_trains_on_a_painted_world():
    learners = pytest.importorskip("bettermdptools.algorithms.rl")
    world = GridWorld.from_rows("S..#", ".#.H", "...G", gamma=0.9)
    env = make_env(world)
    env.reset(seed=0)
    np.random.seed(0)
    q = learners.RL(env).q_learning(gamma=0.9, n_episodes=600)[0]
    assert q[0].max() == pytest.approx(gridstudio.solve(world).start_value, abs=0.01)
