import math
import os

import numpy as np
import pytest

from gridstudio.mdp.exact import evaluate, solve, solve_soft
from gridstudio.mdp.policies import share_evenly
from tests.mdp import oracles
from tests.strategies import random_world

SEEDS = range(int(os.environ.get("GRIDSTUDIO_TEST_SEEDS", "120")))


def assert_agrees(mdp, exact, truth, seed):
    assert exact.converged, seed
    assert np.array_equal(exact.losing, truth == -np.inf), seed
    assert np.array_equal(exact.gaining, truth == np.inf), seed
    assert exact.gaining.any() == (exact.gaining & exact.gaining_loop).any(), seed
    expected = np.where(np.isfinite(truth) & mdp.standable, truth, np.nan)
    np.testing.assert_allclose(exact.values, expected, rtol=1e-9, atol=1e-6, err_msg=str(seed))


def assert_route_is_optimal(mdp, exact, seed):
    finite = mdp.playing & np.isfinite(exact.values)
    assert np.array_equal(exact.route >= 0, finite), seed
    actions = np.where(finite, exact.route, mdp.allowed.argmax(axis=1))
    earned = oracles.policy_values(mdp, np.eye(mdp.actions)[actions])
    np.testing.assert_allclose(earned[finite], exact.values[finite], atol=1e-6, err_msg=str(seed))


def tiny_undiscounted(make):
    for seed in SEEDS:
        mdp = make(seed).to_mdp()
        if math.prod(map(len, oracles.choices(mdp))) <= 100:
            yield seed, mdp


def tiny_grid(seed):
    return random_world(seed, max_side=3, max_flowers=1, gamma=1)


@pytest.mark.parametrize("make", [tiny_grid, oracles.random_table])
def test_at_gamma_1_no_policy_does_better(make):
    for seed, mdp in tiny_undiscounted(make):
        exact = solve(mdp)
        assert_agrees(mdp, exact, oracles.best_of_every_policy(mdp), seed)
        assert_route_is_optimal(mdp, exact, seed)


def test_at_gamma_1_no_exploring_policy_does_better():
    for seed, mdp in tiny_undiscounted(oracles.random_table):
        assert_agrees(mdp, solve_soft(mdp, 0.25), oracles.best_of_every_policy(mdp, 0.25), seed)


@pytest.mark.parametrize("make", [random_world, oracles.random_table])
def test_discounted_optima_match_dense_policy_iteration(make):
    for seed in SEEDS:
        mdp = make(seed, gamma=(0, 0.5, 0.9, 0.999)[seed % 4]).to_mdp()
        exact = solve(mdp)
        assert_agrees(mdp, exact, oracles.discounted_optimum(mdp), seed)
        assert_route_is_optimal(mdp, exact, seed)
        assert_agrees(mdp, solve_soft(mdp, 0.1), oracles.discounted_optimum(mdp, 0.1), seed)


@pytest.mark.parametrize("make", [random_world, oracles.random_table])
def test_any_policy_is_evaluated(make):
    for seed in SEEDS:
        mdp, rng = make(seed).to_mdp(), np.random.default_rng(seed)
        draws = rng.random(mdp.allowed.shape) * mdp.allowed
        chances = share_evenly(mdp, draws >= draws.max(axis=1, keepdims=True) * (1, 0.6)[seed % 2])
        assert_agrees(mdp, evaluate(mdp, chances), oracles.policy_values(mdp, chances), seed)


def test_at_gamma_1_larger_worlds_are_worth_what_their_route_earns():
    for seed in SEEDS:
        mdp = random_world(seed, max_side=7, max_flowers=1, gamma=1).to_mdp()
        exact = solve(mdp)
        assert exact.converged, seed
        assert_route_is_optimal(mdp, exact, seed)
        assert not (exact.q > exact.values[:, None] + 1e-6).any(), seed
