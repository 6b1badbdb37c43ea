"""Features and their exact fits, against published numbers and dense linear algebra."""

import numpy as np
import pytest

import gridstudio
from gridstudio.core.errors import InputError
from gridstudio.mdp import features
from gridstudio.mdp.exact import evaluate
from gridstudio.mdp.fit import Fitter
from gridstudio.mdp.policies import uniform
from tests.algorithms.samples import grid, meadow, random_table


@pytest.mark.parametrize(
    ("kind", "order", "error"),
    [
        ("polynomial", 1, 0.2228),
        ("polynomial", 2, 0.1935),
        ("fourier", 1, 0.2067),
        ("fourier", 2, 0.1374),
    ],
)
def test_zhaos_errors_at_the_fixed_point(kind, order, error):
    truth = gridstudio.solve("forbidden-5x5", policy="random").values
    fit = gridstudio.solve("forbidden-5x5", policy="random", features=kind, order=order, fit="td")
    assert np.sqrt(np.mean((fit.values - truth) ** 2)) == pytest.approx(error, abs=5e-5)


@pytest.mark.parametrize(("fit", "error"), [("best", 0.05438), ("td", 0.11674)])
def test_ten_groups_on_the_long_walk(fit, error):
    by_hand = np.eye(10).repeat(100, axis=0)
    for given in ("groups", by_hand):
        found = gridstudio.solve("random-walk-1000", policy="random", features=given, fit=fit)
        assert (len(found.weights), found.fit_error) == (10, pytest.approx(error, abs=5e-6))


def test_td_is_driven_away_on_baird_only_off_policy():
    off = gridstudio.solve("baird", policy="target", behaviour="book", features="book")
    assert "diverges" in off.warnings[-1]
    assert gridstudio.solve("baird", policy="behavior", features="book").exact.fit.attracts


def dense(mdp, policy):
    chain, rewards = np.zeros((mdp.states, mdp.states)), np.zeros(mdp.states)
    for state in np.flatnonzero(mdp.playing):
        for action in range(mdp.actions):
            for outcome in mdp.outcomes(state, action):
                chance = policy[state, action] * mdp.probability[outcome]
                rewards[state] += chance * mdp.reward[outcome]
                chain[state, mdp.next_state[outcome]] += chance * ~mdp.ends[outcome]
    return chain, rewards


@pytest.mark.parametrize("world", [meadow(), random_table(2, 9)], ids=["grid", "table"])
def test_the_fits_solve_the_books_equations(world):
    mdp = world.to_mdp()
    x = np.random.default_rng(0).normal(size=(mdp.states, 3)) * mdp.playing[:, None]
    chain, rewards = dense(mdp, uniform(mdp))
    visits = np.linalg.solve(np.eye(mdp.states) - chain.T, np.bincount(mdp.starts, None, len(x)))
    truth = np.linalg.solve(np.eye(mdp.states) - mdp.gamma * chain, rewards)
    weighted = x.T * visits
    expected = {
        "td": np.linalg.solve(weighted @ (x - mdp.gamma * chain @ x), weighted @ rewards),
        "best": np.linalg.solve(weighted @ x, weighted @ truth),
    }
    for fit, weights in expected.items():
        found = gridstudio.solve(world, policy="random", features=x, fit=fit)
        np.testing.assert_allclose(found.weights, weights, rtol=1e-8)


@pytest.mark.parametrize("by_action", [False, True])
@pytest.mark.parametrize(
    "world",
    [
        gridstudio.load("cliff-walking"),
        random_table(3),
        grid("S" + "." * 39, *["." * 40] * 29, gamma=0.9),
    ],
    ids=["seldom visited", "missing actions", "large and endless"],
)
def test_one_hot_features_fit_the_truth(world, by_action):
    mdp = world.to_mdp()
    policy = uniform(mdp)
    exact, fitter = evaluate(mdp, policy), Fitter(mdp, features.one_hot(mdp), policy, by_action)
    truth = exact.q if by_action else exact.values
    assert fitter.shares.sum() == pytest.approx(1)
    for fit in (fitter.best(truth), fitter.td(policy, truth)):
        met = (fitter.shares > 0)[:, None] & np.isfinite(truth.reshape(mdp.states, -1))
        np.testing.assert_allclose(fit.estimates[met], truth.reshape(met.shape)[met], rtol=1e-6)


def test_a_policy_that_never_ends_has_no_fit():
    world = grid("S.G", moves="two")
    for fit in ("td", "best"):
        with pytest.raises(InputError, match=r"no finite value|no weights"):
            gridstudio.solve(world, policy=["←←."], features="groups", fit=fit)


def test_the_bases_are_as_defined():
    mdp = grid("S..", "...", "...", "...", "...").to_mdp()
    row, col = np.indices((5, 3)).reshape(2, -1) / [[4], [2]]
    x, y = 2 * row - 1, 2 * col - 1
    powers = np.stack([x * 0 + 1, x, y, x * x, x * y, y * y], axis=1)
    waves = np.stack([np.cos(np.pi * (a * row + b * col)) for a in (0, 1) for b in (0, 1)], axis=1)
    np.testing.assert_allclose(features.polynomial(mdp, 2).matrix().toarray(), powers, atol=1e-15)
    np.testing.assert_allclose(features.fourier(mdp, 1).matrix().toarray(), waves, atol=1e-15)


def test_tiles_overlap_less_with_distance():
    tiled = features.tiles(grid("S" + "." * 11).to_mdp(), block=4, tilings=4).matrix().toarray()
    assert (tiled @ tiled[5]).tolist() == [0, 0, 1, 2, 3, 4, 3, 2, 1, 0, 0, 0]


@pytest.mark.parametrize("make", [features.groups, features.fourier])
def test_sets_of_flowers_share_no_weights(make):
    matrix = make(grid("S*.", "..G").to_mdp(), 2).matrix().toarray()
    assert matrix[:6].any()
    assert not (matrix[:6] @ matrix[6:].T).any()


def test_painted_groups_leave_their_blocks():
    world = grid("S...", "....")
    world.cells["group"][:, 1:3] = [[2, 2], [0, 1]]
    assert features.groups(world.to_mdp(), 2).ids.ravel().tolist() == [0, 3, 3, 1, 0, 0, 2, 1]
