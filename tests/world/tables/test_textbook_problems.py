"""The presets that code builds, against published numbers and independent arithmetic."""

import math
import pickle
import zlib

import numpy as np
import pytest

import gridstudio
from gridstudio import InputError, load, solve
from gridstudio.files.worlds.presets import PRESETS
from gridstudio.files.worlds.world_file import dumps, loads
from gridstudio.world.builders import BUILDERS
from gridstudio.world.edits import tables
from gridstudio.world.table import TableWorld


def by_name(world, values):
    return dict(zip(world.state_names, values.tolist(), strict=True))


@pytest.mark.parametrize(
    ("name", "policy", "expected", "within"),
    [
        ("gambler", None, {"25": 0.16, "50": 0.4, "75": 0.64}, 1e-9),
        ("jacks-car-rental", None, {"(0,0)": 421.414, "(20,20)": 636.990}, 5e-4),
        ("blackjack", "book", {"(13,2,yes)": -0.2772}, 5e-5),
        ("maximization-bias", None, {"A": 0, "B": -0.1}, 1e-12),
        ("random-walk-19", "random", {str(n): n / 10 - 1 for n in range(1, 20)}, 1e-9),
        ("random-walk-1000", "random", {"1": -0.92196, "1000": 0.92196}, 5e-6),
        ("river-swim", None, {"0": 30.4266}, 5e-5),
        ("forest", None, {"0": 26.244, "1": 29.484, "2": 33.484}, 1e-7),
        ("baird", "book", {"1": 0, "7": 0}, 0),
        # Search when high and recharge when low: v = 2 + 0.9 (0.8 v + 0.2 · 0.9 v).
        ("recycling-robot", None, {"high": 2 / 0.118, "low": 1.8 / 0.118}, 1e-7),
    ],
)
def test_published_values(name, policy, expected, within):
    world = load(name)
    values = by_name(world, solve(world, policy=policy).values)
    assert {state: values[state] for state in expected} == pytest.approx(expected, abs=within)


def test_the_long_walk_takes_83_steps():
    world = load("random-walk-1000").copy()
    world.transitions = world.transitions.copy()
    world.transitions["reward"] = 1
    assert solve(world, policy="random").start_value == pytest.approx(83.152, abs=5e-4)


@pytest.mark.parametrize("right", [0.05, 2 - math.sqrt(2), 0.95])
def test_the_short_corridor(right):
    value = solve("short-corridor", policy=np.tile([1 - right, right], (4, 1))).start_value
    assert value == pytest.approx((2 * right - 4) / (right * (1 - right)))


def test_bairds_weights_diverge_as_in_the_book():
    table = load("baird").built.table
    features, weights = table.features, table.first_weights.copy()
    for _ in range(1000):
        values = features @ weights
        weights += 0.01 / 7 * (0.99 * values[6] - values) @ features
    assert weights[7] == pytest.approx(335.001, abs=5e-4)
    assert table.policies["behavior"][0] == pytest.approx([6 / 7, 1 / 7])


def test_a_fair_coin_is_worth_the_share_of_the_target():
    assert solve(load("gambler", heads=0.5, target=16)).values[:16] == pytest.approx(
        np.arange(16) / 16
    )


def test_a_day_at_jacks_is_as_simulated():
    """From (8,3), after two cars are moved: the reward's mean and spread, and the cars left."""
    rng, count = np.random.default_rng(0), 400_000
    rented = np.minimum(rng.poisson([3, 4], (count, 2)), [6, 5])
    evening = np.minimum([6, 5] - rented + rng.poisson([3, 2], (count, 2)), 20)
    paid = 10 * rented.sum(axis=1) - 4
    world = load("jacks-car-rental")
    rows = world.transitions
    state, action = world.state_names.index("(8,3)"), world.actions.index("+2")
    rows = rows[(rows["state"] == state) & (rows["action"] == action)]
    chance, mean = rows["probability"], rows["probability"] @ rows["reward"]
    variance = chance @ ((rows["reward"] - mean) ** 2 + rows["reward_sd"] ** 2)
    assert (mean, math.sqrt(variance)) == pytest.approx((paid.mean(), paid.std()), abs=0.1)
    left = chance @ world.coordinates.indices[rows["next_state"]]
    assert left == pytest.approx(evening.mean(axis=0), abs=0.02)


def test_the_exercises_free_move_and_parking():
    def paid(world, state, move):
        rows, names = world.transitions, world.state_names
        own = (rows["state"] == names.index(state)) & (rows["action"] == world.actions.index(move))
        return rows["probability"][own] @ rows["reward"][own]

    plain = load("jacks-car-rental", cars=6, most_moved=2)
    changed = plain.with_constants(free_moves=1, parking_cost=4)
    for state, move, saved in (("(3,1)", "+2", 2), ("(1,3)", "-2", 0), ("(5,3)", "+1", 2 - 8)):
        assert paid(changed, state, move) - paid(plain, state, move) == pytest.approx(saved)


def test_blackjack_pays_as_gymnasiums_does():
    env = pytest.importorskip("gymnasium").make("Blackjack-v1", sab=False).unwrapped
    env.reset(seed=0)
    returns = []
    for _ in range(20_000):
        (total, _, _), done = env.reset()[0], False
        while not done:
            (total, _, _), reward, done, *_ = env.step(int(total < 20))
        returns.append(reward)
    exact = solve("blackjack", policy="book").start_value
    assert exact == pytest.approx(np.mean(returns), abs=0.02)


def test_each_seed_is_another_bandit_with_standard_normal_means():
    bandit = load("bandit-10")
    means = np.array([bandit.with_constants(seed=n).transitions["reward"] for n in range(1000)])
    assert (means.mean(), means.std()) == pytest.approx((0, 1), abs=0.03)
    assert means.max(axis=1).mean() == pytest.approx(1.539, abs=0.05)  # the book's 1.54
    assert set(bandit.to_mdp().reward_sd[:10]) == {1}


def test_q_learning_is_fooled_by_noise():
    runs = [gridstudio.train("maximization-bias", "q-learning", 20, seed=n) for n in range(60)]
    assert np.mean([run.lengths[-1] == 2 for run in runs]) > 0.75


# Files hold only a builder's name and revision. If one of these changes, raise that revision.
FINGERPRINTS = {
    "baird": (1, 2033947887),
    "bandit": (1, 3315090787),
    "blackjack": (1, 2293685391),
    "jacks-car-rental": (1, 3949392022),
    "forest": (1, 4176866211),
    "gambler": (1, 3015434643),
    "maximization-bias": (1, 1998825824),
    "random-walk": (1, 726766922),
    "recycling-robot": (1, 48469453),
    "river-swim": (1, 28837422),
    "short-corridor": (1, 1587806601),
}


@pytest.mark.parametrize("name", BUILDERS)
def test_a_revision_always_builds_the_same_table(name):
    table = BUILDERS[name].build({}).table
    names = repr((table.state_names, table.actions, table.starts, table.start_weights))
    found = zlib.crc32(table.transitions.tobytes(), zlib.crc32(names.encode()))
    assert (BUILDERS[name].revision, found) == FINGERPRINTS[name]


@pytest.mark.parametrize("name", BUILDERS)
def test_a_builder_works_at_the_ends_of_each_constant(name):
    builder = BUILDERS[name]
    small = {each.name: min(each.default, 4) for each in builder.constants if each.kind is int}
    small |= {"dealer_sticks": 17} if name == "blackjack" else {}
    for each in builder.constants:
        for value in (each.low, each.high if each.kind is float else each.low + 1):
            built = builder.build(small | {each.name: value})
            mdp = TableWorld.from_built(built).to_mdp()
            assert np.isfinite(mdp.reward).all()
            assert len(mdp.starts)


def test_a_built_world_is_stored_as_its_constants():
    world = load("jacks-car-rental", rent=12, start="(3,3)")
    assert len(dumps(world)) < 1000
    assert len(pickle.dumps(world)) < 30_000
    for again in (loads(dumps(world)), pickle.loads(pickle.dumps(world))):
        assert again == world
        assert (again.constants["rent"], again.starts) == (12, (66,))
        assert again.transitions is world.copy().transitions


def test_an_edited_world_is_stored_whole_and_has_no_constants():
    edited = tables.with_reward(loads(dumps(load("forest"))), 0, 5.0, 2.0)
    assert edited.constants == {}
    assert '"5.0 ± 2.0"' in dumps(edited)
    assert loads(dumps(edited)) == edited
    with pytest.raises(InputError, match="only gamma and the start"):
        edited.with_constants(fire=0.5)


def test_another_revision_is_refused():
    with pytest.raises(InputError, match="needs revision 2 of 'gambler'"):
        loads(dumps(load("gambler")).replace("revision = 1", "revision = 2"))


@pytest.mark.parametrize(
    ("rules", "message"),
    [({"head": 0.5}, "Did you mean 'heads'"), ({"heads": 2}, "from 0 to 1"), ({"slip": 1}, "slip")],
)
def test_a_bad_constant_is_named(rules, message):
    with pytest.raises(InputError, match=message):
        load("gambler", **rules)


def test_every_builder_has_a_preset():
    worlds = map(load, PRESETS)
    used = {each.built.builder.name for each in worlds if not each.has_map and each.built}
    assert used == set(BUILDERS)


def test_a_sweep_that_has_changed_nothing_yet_has_not_settled():
    assert gridstudio.train("gambler", "value-iteration", steps=300).warnings == []
