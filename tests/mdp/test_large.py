"""Worlds large enough for the sliding window and multigrid, against scipy's direct solver."""

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import spsolve

from gridstudio.mdp.exact import evaluate, solve
from gridstudio.mdp.policies import share_evenly, soften, uniform
from gridstudio.mdp.solver import linear
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import Rules

FREE = {"step_reward": 0, "goal_reward": 1, "pit_reward": 0}


@pytest.fixture(autouse=True)
def multigrid_at_this_size(monkeypatch):
    monkeypatch.setattr(linear, "DIRECT_WORK", 0)


def scattered(kind, count, side=80, **rules):
    kinds = np.zeros(side * side, int)
    kinds[np.random.default_rng(0).integers(side * side, size=count)] = kind
    kinds[0], kinds[-1] = Kind.START, Kind.GOAL
    return GridWorld(cells_of(kinds.reshape(side, side)), rules=Rules().changed(**rules)).to_mdp()


def direct_values(mdp, chances, solved):
    state, action = mdp.pair_of(np.arange(len(mdp.reward)))
    chance = mdp.probability * chances[state, action]
    moves = sparse.csr_array((chance * ~mdp.ends, (state, mdp.next_state)), (mdp.states,) * 2)
    matrix = (sparse.identity(mdp.states) - mdp.gamma * moves).tocsr()[solved][:, solved]
    return spsolve(matrix.tocsc(), np.bincount(state, chance * mdp.reward)[solved])


@pytest.mark.parametrize(
    ("kind", "count", "rules"),
    [
        (Kind.WALL, 1200, {"slip": 0.2}),
        (Kind.WALL, 1200, {"moves": "king", "diagonal_cost": 2**0.5}),
        (Kind.WALL, 0, {"slip": 0.6, "slip_to": "any", "gamma": 0.999}),
        (Kind.CLIFF, 300, {"slip": 0.2}),
        (Kind.FLOWER, 1, {"slip": 0.2}),
        (Kind.FLOWER, 60, {"flowers": "regrow", "gamma": 0.999}),
        (Kind.FLOWER, 9, {"flowers": "regrow", "gamma": 0.999, "slip": 0.2}),
        (Kind.PIT, 600, {"slip": 2 / 3, "gamma": 0.99, **FREE}),
    ],
)
def test_the_greedy_policy_earns_the_values_and_no_action_beats_them(kind, count, rules):
    mdp = scattered(kind, count, **rules)
    exact = solve(mdp)
    assert exact.converged
    solved = exact.route >= 0
    greedy = np.eye(mdp.actions)[np.nan_to_num(exact.q, nan=-np.inf).argmax(axis=1)]
    np.testing.assert_allclose(
        exact.values[solved], direct_values(mdp, greedy, solved), atol=1e-6, rtol=0
    )
    assert not (exact.q > exact.values[:, None] + 1e-7).any()


@pytest.mark.parametrize("gamma", [0.99, 1])
@pytest.mark.parametrize("policy", ["uniform", "exploring", "random"])
def test_policies_are_evaluated(gamma, policy):
    mdp = scattered(Kind.WALL, 600, gamma=gamma)
    chances = {
        "uniform": lambda: uniform(mdp),
        "exploring": lambda: soften(mdp, share_evenly(mdp, solve(mdp).best), 0.1),
        "random": lambda: share_evenly(mdp, np.random.default_rng(0).random((6400, 4)) < 0.3),
    }[policy]()
    exact = evaluate(mdp, chances)
    solved = mdp.playing & ~exact.losing
    assert exact.converged
    expected = direct_values(mdp, chances, solved) if solved.any() else []
    np.testing.assert_allclose(exact.values[solved], expected, atol=1e-6, rtol=1e-10)


def test_a_chance_of_success_is_never_negative():
    mdp = scattered(Kind.PIT, 600, slip=2 / 3, gamma=0.9, **FREE)
    assert np.nanmin(solve(mdp).values) == 0


@pytest.mark.parametrize(("reward", "gains"), [(5, True), (1, False)])
def test_distant_flowers_gain_only_if_they_repay_the_way_back(reward, gains):
    mdp = scattered(Kind.FLOWER, 9, flowers="regrow", slip=0.2, flower_reward=reward)
    exact = solve(mdp)
    assert exact.converged
    assert np.array_equal(exact.gaining, mdp.playing & gains)
