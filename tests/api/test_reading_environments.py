"""A Gymnasium environment as a world: its starts, goals and grid, and whether P is true of it."""

import logging
import random
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.envs.toy_text import FrozenLakeEnv
from hypothesis import given, settings
from hypothesis import strategies as st

import gridstudio
from gridstudio import InputError, from_env, load, make_env
from gridstudio.files.importers.maps import export_map
from gridstudio.files.worlds.world_file import dumps, loads

TAXI, CLIFF = (
    next(name for name in gymnasium.registry if name.startswith(prefix))
    for prefix in ("Taxi", "CliffWalking-")
)


def lake(**options):
    return gymnasium.make("FrozenLake-v1", **options)


@pytest.fixture
def notes(caplog):
    caplog.set_level(logging.WARNING, "gridstudio")
    return lambda: " ".join(caplog.messages)


class Plain(gymnasium.Env):
    """As students write them: it draws from numpy's global generator, and states no starts."""

    def __init__(self, table, starts=(0,)):
        self.P, self.starts = table, starts
        self.observation_space = gymnasium.spaces.Discrete(len(table))
        self.action_space = gymnasium.spaces.Discrete(len(table[0]))

    def reset(self, seed=None, options=None):
        self.at = random.choice(self.starts)
        return self.at, {}

    def step(self, action):
        outcomes = self.P[self.at][action]
        edges = np.cumsum([outcome[0] for outcome in outcomes[:-1]])
        _, self.at, reward, ended = outcomes[edges.searchsorted(np.random.random())]
        return self.at, reward, ended, False, {}


@pytest.mark.parametrize(
    ("name", "options", "steps", "columns"),
    [
        ("FrozenLake-v1", {}, 6, 4),
        ("FrozenLake-v1", {"reward_schedule": (0, -5, -1)}, 6, 4),
        ("FrozenLake-v1", {"desc": ["SFH", "FHH", "HHG"]}, None, 3),
        ("FrozenLake-v1", {"desc": ["SHFFG", "FFFHH"], "is_slippery": False}, 6, 5),
        ("FrozenLake8x8-v1", {}, 14, 8),
        (CLIFF, {}, 13, 12),
        (CLIFF, {"is_slippery": True}, 13, 12),
        (TAXI, {}, 6, 0),
        (TAXI, {"is_rainy": True}, 6, 0),
    ],
)
def test_gymnasiums_own_pass_with_their_goal_and_grid(name, options, steps, columns, notes):
    world = from_env(name, gamma=0.9, **options)
    assert (gridstudio.solve(world).shortest_path, world.columns) == (steps, columns)
    assert loads(dumps(world)) == world
    assert not notes()


def test_the_shortest_path_planner_heads_for_the_goal():
    assert gridstudio.train(from_env(CLIFF), "shortest-path").greedy_return == -13
    world = from_env(lake(is_slippery=False), gamma=0.9)
    assert gridstudio.train(world, "shortest-path").greedy_return == pytest.approx(0.9**5)


def test_a_grid_is_told_by_its_moves_where_nothing_states_it(tmp_path):
    table = lake(desc=["SFFFFF", "FHFFHF", "FFFFFG"]).unwrapped.P
    world = from_env(Plain(table))
    export_map(world, tmp_path / "lake.csv")
    assert world.columns == load(tmp_path / "lake.csv").columns == 6
    walk = [[[(1.0, (state + way) % 36, 0.0, False)] for way in (-1, 1)] for state in range(36)]
    assert from_env(Plain(walk)).columns == 0


def test_uneven_starts_are_kept_both_ways():
    env = lake()
    chances = env.unwrapped.initial_state_distrib = np.bincount([0] * 9 + [14], minlength=16) / 10
    world = from_env(env, gamma=0.99)
    best = gridstudio.solve(world)
    assert best.start_value == pytest.approx(0.9 * 0.542026 + 0.1 * 0.862837, abs=1e-5)
    back = make_env(world)
    assert back.initial_state_distrib == pytest.approx(chances)
    back.reset(seed=0)
    assert np.mean([back.reset()[0] == 14 for _ in range(2000)]) == pytest.approx(0.1, abs=0.02)


@pytest.mark.parametrize(
    ("starts", "chances"), [((0,), [1]), ((0, 4), [0.5, 0.5]), ((0, 0, 0, 4), [0.75, 0.25])]
)
def test_unstated_starts_are_taken_from_resets(starts, chances, notes):
    world = from_env(Plain(lake().unwrapped.P, starts))
    assert world.probabilities_of_starting()[sorted(set(starts))] == pytest.approx(
        chances, abs=0.03
    )
    assert "estimated" in notes()


class StartsElsewhere(FrozenLakeEnv):
    def reset(self, **options):
        super().reset(**options)
        self.s = 8
        return self.s, {}


class HolesHurt(gymnasium.Wrapper):
    def step(self, action):
        state, reward, ended, cut, info = self.env.step(action)
        return state, -1 if ended and not reward else reward, ended, cut, info


class NeverEnds(gymnasium.Wrapper):
    def step(self, action):
        state, reward, _, cut, info = self.env.step(action)
        return state, reward, False, cut, info


def steps_by(table, **options):
    """An environment that shows one table and steps by another."""
    env = gymnasium.Wrapper(lake(**options))
    real = lake(**table)
    env.unwrapped.step, env.unwrapped.reset = real.unwrapped.step, real.unwrapped.reset
    return env


@pytest.mark.parametrize(
    ("make", "evidence"),
    [
        (lambda: gymnasium.make(TAXI, fickle_passenger=True), "does not list"),
        (lambda: gymnasium.make(TAXI, fickle_passenger=True, fickle_probability=0.03), "not list"),
        (lambda: wrappers.TransformReward(lake(map_name="8x8"), lambda r: 10 * r), "paid 10,"),
        (lambda: wrappers.ClipReward(gymnasium.make(CLIFF), -1, 1), "paid -1, where P has -100"),
        (lambda: wrappers.NormalizeReward(gymnasium.make(TAXI)), "paid"),
        (lambda: HolesHurt(lake()), "paid -1"),
        (lambda: NeverEnds(gymnasium.make(CLIFF)), "did not end"),
        (lambda: wrappers.StickyAction(lake(is_slippery=False), 0.1), "does not list"),
        (lambda: wrappers.TransformAction(lake(), lambda a: 3 - a, None), "does not list"),
        (lambda: wrappers.TransformObservation(lake(), lambda s: 15 - s, None), "observed as"),
        (lambda: steps_by({"success_rate": 0.5}), "P has a chance of"),
        (StartsElsewhere, "began in state 8"),
    ],
)
def test_steps_that_disagree_with_the_table_are_refused(make, evidence):
    with pytest.raises(InputError, match=evidence):
        from_env(make())
    assert len(from_env(make(), check=False).transitions)


@settings(max_examples=5)
@given(st.integers(0, 999))
def test_no_honest_table_is_refused(seed):
    dice = np.random.default_rng(seed)

    def outcomes():
        chances = dice.dirichlet([0.2] * 4)
        return [(p, dice.integers(6), dice.integers(3), dice.random() < 0.1) for p in chances]

    table = [[outcomes() for _ in range(3)] for _ in range(6)]
    assert len(from_env(Plain(table)).transitions) == 72


def test_what_leaves_the_values_true_gets_only_a_note(notes):
    plain = from_env(lake())
    assert from_env(wrappers.FlattenObservation(lake())) == plain
    assert "not the numbers of its states" in notes()
    assert from_env(wrappers.TransformReward(lake(), lambda r: r + np.random.normal())) == plain
    assert "the mean of each reward" in notes()


def test_the_users_environment_is_not_disturbed(notes):
    def played(look):
        random.seed(1)
        np.random.seed(1)
        env = wrappers.RecordEpisodeStatistics(lake())
        env.unwrapped.lock = threading.Lock()
        env.reset(seed=3)
        env.unwrapped.render_mode, env.unwrapped.render = "human", pytest.fail
        look(env)
        env.unwrapped.render_mode = None
        steps = [env.step(1)[:4] for _ in range(3)]
        return steps, env.episode_count, random.random(), np.random.random()

    assert played(from_env) == played(id)
    assert not notes()


def test_an_environment_that_cannot_be_played_is_said_to_be_untested(notes):
    env = Plain(lake().unwrapped.P)
    env.step = lambda action: pytest.fail("the user's own was stepped")
    from_env(env)
    assert "could not be tested" in notes()
    from_env(Plain(lake().unwrapped.P, starts=()))
    assert "IndexError" in notes()


SHUTTING = """
format = 1
map = "S..G"
[[schedule]]
step = {step}
cells = {{ "0,{col}" = "{kind}" }}
"""


def test_a_scheduled_edit_happens_at_a_learners_step():
    world = load("blocking-maze")
    due, env = world.schedule[0].step, make_env(world)
    before = env.P
    env.reset(seed=0)
    for step in range(due):
        assert before == env.P
        if step % 300 == 0:
            env.reset(seed=step)
        env.step(2)
    after = gridstudio.train(world, "q-learning", steps=due + 1).run.world.copy()
    after.schedule = ()
    assert before != env.P == make_env(after).P


@pytest.mark.parametrize(
    ("step", "col", "kind", "walk"),
    [
        (0, 1, "wall", [(0, False), (0, False)]),
        (1, 2, "wall", [(1, False), (1, False)]),
        (1, 1, "wall", [(1, True)]),
        (1, 2, "flower", [(1, True)]),
    ],
)
def test_an_edit_under_the_agent_cuts_its_episode(step, col, kind, walk):
    env = make_env(loads(SHUTTING.format(step=step, col=col, kind=kind)))
    env.reset(seed=0)
    assert [env.step(1)[::3] for _ in walk] == walk
    assert list(env.P) == list(range(env.observation_space.n))
    env.reset()
    assert all(env.step(1)[0] in env.observation_space for _ in range(2))
