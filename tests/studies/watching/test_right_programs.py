"""No right program is accused, and none runs otherwise for being watched."""

import copy
from collections import defaultdict

import gymnasium
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridstudio
from tests.studies.watching.learner import (
    ALPHA,
    ENVIRONMENTS,
    GAMMA,
    RIGHT,
    TABLES,
    Tensor,
    q_learning,
    run,
)


@pytest.mark.parametrize("table", TABLES)
def test_every_form_of_table_is_read_and_cleared(table):
    for name, (algorithm, update) in zip(ENVIRONMENTS, [*RIGHT.items()] * 2, strict=False):
        env = run(name, update, table, steps=400, expect=algorithm, testing=3)
        assert env.difference is None, env.difference
        assert env.updates_checked > 20
        tables, actions = env.result.tables, range(env.action_space.n)
        state = int(tables.visits.argmax())
        theirs = [env.store.get(state, action) for action in actions]
        assert tables.q[state] == pytest.approx(theirs)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.sampled_from(list(ENVIRONMENTS)),
    st.sampled_from([name for name in TABLES if name != "DataFrame"]),
    st.sampled_from(list(RIGHT)),
    st.integers(0, 999),
    st.sampled_from([0, 2, 5]),
    st.sampled_from([ALPHA, lambda: ALPHA]),
)
def test_any_right_learner_is_cleared(name, table, algorithm, seed, testing, alpha):
    options = {"testing": testing, "expect": algorithm, "alpha": alpha}
    assert run(name, RIGHT[algorithm], table, 300, seed, **options).difference is None


@pytest.mark.parametrize("name", ["cliff", "lake", "taxi"])
def test_without_alpha_any_rate_passes(name):
    def decaying(x):
        return x.q + (q_learning(x) - x.q) / x.episode

    assert run(name, decaying, alpha=None, testing=4).difference is None


def learn(env, table, rng, episodes=40):
    env.action_space.seed(1)
    env.reset(seed=1)
    returns = []
    for _ in range(episodes):
        s, done, total = env.reset()[0], False, 0
        while not done:
            a = env.action_space.sample() if rng.random() < 0.5 else np.argmax(table[s])
            s2, r, ended, cut, _ = env.step(a)
            table[s][a] += ALPHA * (r + GAMMA * max(table[s2]) * (not ended) - table[s][a])
            s, done, total = s2, ended or cut, total + r
        returns.append(total)
    return returns


def watched(env, table, **options):
    settings = {"expect": "q-learning", "alpha": ALPHA, "gamma": GAMMA, "show": False}
    return gridstudio.watch(env, q=lambda: table, **settings | options)


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_watching_changes_no_seeded_result_and_adds_no_key(name):
    def outcome(wrap):
        env, rng = ENVIRONMENTS[name](), np.random.default_rng(0)
        table = defaultdict(lambda: rng.random(env.action_space.n))
        env = wrap(env, table)
        returns = learn(env, table, rng, 5)
        env.close()
        return env, (returns, [(key, row.tolist()) for key, row in table.items()], rng.random())

    env, seen = outcome(watched)
    assert seen == outcome(lambda env, table: env)[1]
    assert env.result.returns.tolist() == seen[0]
    assert env.result.steps == env.result.lengths.sum() == env.result.visits.sum()
    assert env.difference is None


def test_the_result_is_judged_as_trains_is_and_kept_as_it_was_at_close():
    table = np.zeros((48, 4))
    env = watched(gymnasium.make("CliffWalking-v1"), table)
    learn(env, table, np.random.default_rng(0), 120)
    env.close()
    kept = table.copy()
    table[:] = 0
    assert env.result.greedy_return == pytest.approx(-(1 - GAMMA**13) / (1 - GAMMA))
    assert env.result.optimal_value == pytest.approx(env.result.greedy_return)
    assert np.array_equal(env.result.q[:37], kept[:37])
    assert env.result.episodes == 120


@pytest.mark.parametrize("wipe", ["rebind", "in place", "in place, after reset", "load"])
@pytest.mark.parametrize("name", ["lake", "cliff"])
def test_a_table_may_be_made_anew_for_another_run(name, wipe):
    env, rng = ENVIRONMENTS[name](), np.random.default_rng(0)
    box = [np.zeros((env.observation_space.n, 4))]
    env = gridstudio.watch(
        env, q=lambda: box[0], expect="q-learning", alpha=ALPHA, gamma=GAMMA, show=False
    )
    for _ in range(4):
        learn(env, box[0], rng, 30 if name == "lake" else 3)
        if wipe == "in place, after reset":
            env.reset()
        if wipe == "rebind":
            box[0] = np.zeros_like(box[0])
        else:
            box[0][:] = rng.random(box[0].shape) if wipe == "load" else 0
    assert env.difference is None
    assert env.updates_checked > 20


def test_it_is_an_environment_to_gymnasium_and_passes_the_rest_on():
    table, bare = np.zeros((16, 4)), gymnasium.make("FrozenLake-v1").unwrapped
    env = watched(bare, table)
    outer = gymnasium.wrappers.TimeLimit(env, 5)
    learn(outer, table, np.random.default_rng(0))
    assert outer.unwrapped is bare
    assert (env.P, env.nrow, env.spec) == (bare.P, 4, bare.spec)
    steps = env.result.steps
    copy.deepcopy(env).step(0)
    env.reset()
    env.s = 14
    onward, reward, *_ = env.step(2)
    table[14, 2] += ALPHA * (reward + GAMMA * table[onward].max() - table[14, 2])
    outer.close()
    assert (env.result.steps, env.result.visits[14] > 0) == (steps + 1, True)
    assert env.difference is None


class Corridor:
    """No Gymnasium at all, and the four results of the old step."""

    P = {s: {0: [(1.0, min(s + 1, 2), float(s == 1), s >= 1)]} for s in range(3)}  # noqa: RUF012

    def reset(self):
        self.at = 0
        return 0

    def step(self, action):
        _, self.at, reward, done = self.P[self.at][action][0]
        return self.at, reward, done, {}


def test_a_homemade_environment_and_a_series_of_values():
    values = pd.Series([0.0] * 3)
    env = gridstudio.watch(Corridor(), v=values, expect="TD(0)", alpha=0.5, gamma=0.9, show=False)
    for _ in range(50):
        s, done = env.reset(), False
        while not done:
            s2, r, done, _ = env.step(0)
            values[s] += 0.5 * (r + 0.9 * values[s2] - values[s])
            s = s2
    env.close()
    assert (env.difference, env.updates_checked > 50) == (None, True)
    assert env.result.values == pytest.approx([0.9, 1, 0])


def test_a_network_is_read_for_all_states_at_once_or_one_by_one():
    weights = np.arange(64.0).reshape(16, 4)
    one_hot = gymnasium.wrappers.FlattenObservation(gymnasium.make("FrozenLake-v1"))
    for q in (lambda: Tensor(np.eye(16) @ weights), lambda s: Tensor(np.eye(16)[[s]] @ weights)):
        env = gridstudio.watch(one_hot, q=q, gamma=0.9, show=False)
        env.reset(seed=0)
        assert env.step(1)[0].shape == (16,)
        assert np.array_equal(env.result.q[:5], weights[:5])
        assert env.result.visits[0] == 1


def test_scheduled_edits_are_followed():
    env = gridstudio.make_env("blocking-maze")
    table, before = np.zeros((env.observation_space.n, 4)), env.compiled.world
    env = watched(env, table)
    learn(env, table, np.random.default_rng(0), 8)
    assert env.difference is None
    assert (env.result.world.cells["kind"] != before.cells["kind"]).any()


def test_what_spoils_the_exact_answer_or_the_test_is_said(caplog):
    table = np.zeros((48, 4))
    env = gymnasium.make("CliffWalking-v1", max_episode_steps=50)
    env = watched(gymnasium.wrappers.TransformReward(env, lambda reward: reward / 2), table)
    learn(env, table, np.random.default_rng(0), 2)
    assert env.difference is None
    assert "did not go or pay as the table P says" in env.result.warnings[0]
    env = watched(gymnasium.make("FrozenLake-v1"), np.zeros((16, 4)))
    learn(env.unwrapped, np.zeros((16, 4)), np.random.default_rng(0), 2)
    env.close()
    assert "No step was seen" in caplog.text
    env = watched(gymnasium.make("FrozenLake-v1", map_name="8x8"), table := np.zeros((64, 4)))
    learn(env, table, np.random.default_rng(0), 2)
    assert "No step earned a reward" in env.result.warnings[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"env": "FrozenLake-v1"}, "env must be an environment"),
        ({"env": gymnasium.make("Blackjack-v1")}, "no table P"),
        ({"expect": "dyna-q"}, "use replay"),
        ({"gamma": None}, "needs your gamma"),
        ({"gamma": 2}, "gamma"),
        ({"alpha": "fast"}, "alpha"),
        ({"alpha": lambda: "fast"}, "gave no number"),
        ({"q": None}, "needs your q"),
        ({"q": "Q"}, "q must be a function"),
        ({"v": np.zeros(16)}, "not both"),
        ({"expect": "td0"}, "needs your v"),
        ({"expect": "expected-sarsa"}, "needs your epsilon"),
        ({"q": np.zeros((15, 4))}, r"shape \(16, 4\).*shape \(15, 4\)"),
        ({"q": [[0, 0]] * 16}, r"\[0, 0\] for state 0"),
        ({"q": [[0], [0, 0]]}, "unequal lengths"),
        ({"q": {"here": [0] * 4}}, "keys such as 'here'"),
        ({"q": lambda: object()}, "It gave <object"),
        ({"q": lambda: nowhere}, "NameError"),  # noqa: F821
        ({"learning_rate": 0.1}, "no argument 'learning_rate'"),
        ({"speed": -1}, "speed"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(options, message):
    def program():
        usual = {"env": gymnasium.make("FrozenLake-v1"), "q": np.zeros((16, 4)), "show": False}
        env = gridstudio.watch(**usual | {"expect": "q-learning", "gamma": 0.9} | options)
        env.reset(seed=0)
        env.step(0)
        return env.result

    with pytest.raises(gridstudio.InputError, match=message):
        program()
