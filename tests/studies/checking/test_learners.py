"""Learned tables: a right learner is never accused, and a buggy one gets another verdict."""

import random

import numpy as np
import pandas
import pytest

import gridstudio
from gridstudio import check
from tests.studies.checking import students
from tests.studies.checking.students import BUGGY_LEARNERS, env, initial, learn, q_learning, world

ONE_STEP = {
    "q-learning": q_learning,
    "sarsa": students.sarsa,
    "expected sarsa": students.expected_sarsa,
    "double q": students.double_q(lambda one, other: (one + other) / 2),
    "monte carlo": students.monte_carlo,
}
OVERSHOOTING = {
    "sarsa(λ)": students.sarsa_lambda,
    "q1 + q2": students.double_q(lambda one, other: one + other),
}
BEGINNINGS = ["zero"] * 5 + ["optimistic", "very optimistic", "pessimistic", "uniform", "normal"]
BEGINNINGS += ["optimistic but terminals", "normal but terminals"]


def kinds(result):
    return [mistake.kind for mistake in result.mistakes]


@pytest.mark.parametrize("name", ["cliff", "lake", "dry lake", "taxi"])
@pytest.mark.parametrize("algorithm", [*ONE_STEP, *OVERSHOOTING])
def test_a_right_learner_is_never_accused(name, algorithm):
    rng = random.Random(name + algorithm)
    for seed in range(8):
        settings = {
            "episodes": rng.choice([1, 2, 5, 20, 100]) * (5 if "lake" in name else 1),
            "gamma": rng.choice([0.5, 0.9, 0.99, 1]),
            "alpha": rng.choice([0.01, 0.1, 0.5, 0.9, 1]),
            "epsilon": rng.choice([0, 0.1, 0.5]),
        }
        begun, update = rng.choice(BEGINNINGS), (ONE_STEP | OVERSHOOTING)[algorithm]
        q = learn(name, update, seed=seed, q=initial(name, begun, seed), **settings)
        result = check(world(name, settings["gamma"]), q.round(rng.choice([3, 15])))
        allowed = {"exact", "converged", "on-policy", "under-trained"}
        # Nothing in such a table tells where it began, so the verdict depends on that.
        if algorithm in OVERSHOOTING or begun.endswith("but terminals"):
            allowed.add("out-of-range")
        assert result.standing in allowed, (begun, settings)
        assert kinds(result) in ([], ["all-zero"]), (begun, settings)


@pytest.mark.parametrize(
    "algorithm", ["q-learning", "sarsa", "double-q", "dyna-q", "n-step-sarsa", "off-policy-mc"]
)
def test_our_own_learners_are_never_accused(algorithm):
    for name in ("cliff-walking", "frozen-lake-4x4", "windy"):
        for episodes in (1, 30, 300):
            run = gridstudio.train(name, algorithm, episodes, steps=50_000)
            result = check(name, run)
            assert result.standing in ("converged", "on-policy", "under-trained")
            assert result.greedy_return == pytest.approx(run.greedy_return)
            assert result.policy_optimal == run.policy_optimal


@pytest.mark.parametrize("name", ["gambler", "maximization-bias", "recycling-robot", "garden"])
def test_many_starts_noisy_rewards_and_layers_bring_no_accusation(name):
    for algorithm in ("q-learning", "sarsa"):
        for steps, alpha in ((300, 0.5), (5000, 1), (50_000, 0.1)):
            result = check(name, gridstudio.train(name, algorithm, steps=steps, alpha=alpha))
            assert result.standing in ("exact", "converged", "on-policy", "under-trained")
            assert kinds(result) in ([], ["all-zero"])


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("cliff", {"episodes": 500}),
        ("dry lake", {"episodes": 1000, "epsilon": 0.5}),
        ("taxi", {"episodes": 8000, "alpha": 0.9, "epsilon": 0.5}),
    ],
)
def test_a_trained_q_learner_is_optimal_and_converged(name, settings):
    result = check(world(name, 0.9), learn(name, q_learning, **settings))
    assert result.policy_optimal
    assert result.standing in ("converged", "exact")
    assert result.verdict.startswith("Your policy is optimal")
    assert check(world(name, 0.9), learn(name, q_learning, 10)).standing == "under-trained"


def test_the_noise_of_a_constant_rate_is_not_held_against_a_table():
    for seed in range(3):
        q = learn("lake", q_learning, 6000, gamma=0.99, alpha=0.05, epsilon=0.3, seed=seed)
        assert check(world("lake", 0.99), q).standing == "converged"


def test_sarsas_safe_path_is_recognised():
    result = check(world("cliff", 1), learn("cliff", students.sarsa, 3000, gamma=1, alpha=0.1))
    assert (result.policy_optimal, result.standing, result.mistakes) == (False, "on-policy", [])
    costs = [decision.cost for decision in result.wrong_decisions()]
    assert sum(costs) == result.optimal_value - result.greedy_return > 0


def test_a_prediction_is_judged_against_its_policy():
    walk = gridstudio.train("random-walk", "td0", episodes=5000, alpha=0.01)
    result = check("random-walk", walk.values, policy="random")
    assert result.standing == "converged"
    assert "Your policy" not in repr(result)
    early = gridstudio.train("random-walk", "td0", episodes=5, alpha=0.01)
    assert check("random-walk", early, policy="random").standing == "under-trained"


@pytest.mark.parametrize("bug", BUGGY_LEARNERS)
@pytest.mark.parametrize("name", ["cliff", "dry lake", "lake", "taxi"])
def test_a_buggy_learner_is_not_passed_or_misnamed(bug, name):
    update, true = BUGGY_LEARNERS[bug]
    q = learn(name, update, 300)
    result = check(world(name, 0.9), q)
    assert kinds(result) in ([], true if q.any() else ["all-zero"])
    assert result.standing not in ("exact", "converged", "on-policy")


@pytest.mark.parametrize(
    "bug", ["argmax", "min", "minus", "no gamma", "swapped", "assignment", "bracket", "integers"]
)
def test_a_learners_bug_is_named_on_the_cliff(bug):
    update, true = BUGGY_LEARNERS[bug]
    assert kinds(check(world("cliff", 0.9), learn("cliff", update, 500))) == true


@pytest.mark.parametrize("name", ["cliff", "lake", "taxi"])
def test_bugs_outside_the_update_are_named(name):
    table = env(name).unwrapped.P
    shared = learn(name, q_learning, 500, q=[[0.0] * len(table[0])] * len(table))
    assert kinds(check(world(name, 0.9), shared)) == ["shared-rows"]
    stuck = learn(name, q_learning, 1000, advance=False)
    assert kinds(check(world(name, 0.9), stuck)) == ["state-not-advanced"]


@pytest.mark.parametrize("name", ["cliff", "lake", "taxi"])
def test_a_table_that_grows_without_bound_is_impossible(name):
    result = check(world(name, 0.9), learn(name, BUGGY_LEARNERS["no old entry"][0], 500))
    assert result.standing == "impossible"


def test_the_range_follows_where_the_table_began():
    q = learn("cliff", q_learning, 3, q=initial("cliff", "very optimistic"), alpha=0.1)
    assert check(world("cliff", 0.9), q).standing == "under-trained"
    q[37:] = 0
    q[:37] += np.linspace(50, 60, 37 * 4).reshape(37, 4)
    assert check(world("cliff", 0.9), q).standing == "impossible"


def test_one_early_update_is_not_taken_for_the_rewards_alone():
    q = np.zeros((64, 4))
    q[62, 2] = 0.1234
    assert "done mask" not in repr(check(world("big lake", 0.9), q))


def test_a_dict_of_the_states_that_were_seen_is_judged():
    q = learn("taxi", q_learning, 20)
    seen = {state: row for state, row in enumerate(q) if row.any()}
    whole, part = check(world("taxi", 0.9), q), check(world("taxi", 0.9), seen)
    assert (part.greedy_return, part.standing) == (whole.greedy_return, "under-trained")


def test_a_lake_table_in_gymnasiums_order_is_recognised_on_our_lake():
    q = learn("lake", q_learning, 6000, gamma=0.99, alpha=0.05, epsilon=0.3)
    lake = gridstudio.load("frozen-lake-4x4", gamma=0.99)
    assert "order left, down, right, up, its policy would earn 0.542" in check(lake, q).verdict
    headed = pandas.DataFrame(0.7 * q, columns=["sol", "aşağı", "sağ", "yukarı"])
    assert check(lake, headed).policy_optimal
    assert check(lake, q, actions="gymnasium").standing == "converged"
