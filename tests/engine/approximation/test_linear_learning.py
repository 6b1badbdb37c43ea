"""Rules with features, against the table and against the book's updates written out in numpy."""

from dataclasses import replace

import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.api.train import Training
from gridstudio.core.errors import InputError, LimitError
from gridstudio.engine.approximation.linear import Linear
from gridstudio.engine.approximation.reach import reads_other_states
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.debug.breakpoints import BreakpointRunner, Breakpoints
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.events import SetParameters
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.world.cells import Kind
from gridstudio.world.edits.resizing import resize
from tests.algorithms.samples import (
    accepted,
    everything,
    grid,
    meadow,
    paint,
    random_change,
    random_table,
    run_to,
    worked_out,
)

NAMES = [name for name, each in ALGORITHMS.items() if each.accepts("features")]
# Compiling each of them again would take the suite a minute. One test compares the two ways.
IN_PYTHON = {name: replace(ALGORITHMS[name], interpreted=True) for name in NAMES}
each_algorithm = pytest.mark.parametrize("name", NAMES)
ROOM = CompiledWorld.of(grid("S..#", "...G", gamma=0.9, slip=0.2))
X = np.random.default_rng(0).normal(size=(8, 5)) * ROOM.mdp.playing[:, None]


def steps_of(run, count):
    """Make so many moves, and yield each as (s, a, r, s2, done)."""
    learner = run.learner
    for _ in range(count):
        run.advance(1)
        yield learner.state, learner.action, learner.reward, learner.next_state, learner.ended


def with_matrix(algorithm, **parameters):
    algorithm = IN_PYTHON.get(algorithm, algorithm)
    return gridstudio.train(ROOM, algorithm, steps=0, features=X, **parameters)


def test_the_issues_algorithms_all_take_features():
    assert set(NAMES) >= {
        *("td0", "n-step-td", "td-lambda", "mc-prediction", "off-policy-td", "lstd", "tdc"),
        *("sarsa", "expected-sarsa", "n-step-sarsa", "sarsa-lambda", "q-learning"),
        *("reinforce", "actor-critic"),
    }


@each_algorithm
@pytest.mark.parametrize("world", [meadow(), random_table(1)], ids=["grid", "table"])
def test_one_hot_features_give_the_tables_very_numbers(name, world):
    settings = accepted(name, alpha=0.3, step_cap=25)
    table = gridstudio.train(world, IN_PYTHON[name], steps=120, **settings)
    one_hot = np.eye(table.run.mdp.states)
    linear = gridstudio.train(world, IN_PYTHON[name], steps=120, features=one_hot, **settings)
    assert np.nanmax(np.abs(table.tables.q)) > 0
    np.testing.assert_array_equal(linear.tables.q, table.tables.q)


@pytest.mark.parametrize("fading", [0, 0.8])
def test_td_lambda_is_the_books(fading):
    made = with_matrix(
        "td-lambda", alpha=0.02, lambda_=fading, trace="accumulating", trace_cutoff=0
    )
    w, z = np.zeros((2, 5))
    for s, _, r, s2, done in steps_of(made.run, 150):
        z = 0.9 * fading * z + X[s]
        w = w + 0.02 * (r + 0.9 * w @ X[s2] - w @ X[s]) * z
        z *= not done
    np.testing.assert_allclose(made.weights, w, rtol=1e-10)


def test_q_learning_is_the_books():
    made, w = with_matrix("q-learning", alpha=0.02), np.zeros((5, 4))
    for s, a, r, s2, _ in steps_of(made.run, 150):
        w[:, a] += 0.02 * (r + 0.9 * (X[s2] @ w).max() - X[s] @ w[:, a]) * X[s]
    np.testing.assert_allclose(made.weights, w, rtol=1e-10)


def test_actor_critic_climbs_the_gradient_of_its_log_policy():
    made = with_matrix("actor-critic", alpha=0.02, policy_alpha=0.01, normalise=False)
    w, theta, discount = np.zeros(5), np.zeros((5, 4)), 1
    for s, a, r, s2, done in steps_of(made.run, 60):
        delta, gradient = r + 0.9 * w @ X[s2] - w @ X[s], np.zeros_like(theta)
        for at in np.ndindex(theta.shape):
            for sign in (1, -1):
                nudged = theta.copy()
                nudged[at] += sign * 1e-6
                scores = X[s] @ nudged
                gradient[at] += sign * (scores[a] - np.log(np.exp(scores).sum())) / 2e-6
        w, theta = w + 0.02 * delta * X[s], theta + 0.01 * discount * delta * gradient
        discount = 1 if done else 0.9 * discount
    np.testing.assert_allclose(made.weights, w, rtol=1e-10)
    np.testing.assert_allclose(made.policy_weights, theta, atol=1e-8)


def off_policy(name, **parameters):
    made = with_matrix(name, policy="optimal", epsilon=0.5, behaviour="random", **parameters)
    return made, made.run.learner.policy_table * 4


def test_tdc_is_the_books():
    made, ratios = off_policy("tdc", alpha=0.01, correction_alpha=0.03)
    w, v = np.zeros((2, 5))
    for s, a, r, s2, _ in steps_of(made.run, 150):
        x, onward, rho = X[s], 0.9 * X[s2], ratios[s, a]
        delta = r + w @ onward - w @ x
        w, v = w + 0.01 * rho * (delta * x - onward * (x @ v)), v + 0.03 * rho * (delta - v @ x) * x
    np.testing.assert_allclose(made.weights, w, rtol=1e-10)


def test_lstd_solves_its_equations_and_bootstraps_when_cut_short():
    made, ratios = off_policy("lstd", step_cap=4)
    matrix, b = 0.01 * np.eye(5), np.zeros(5)
    for s, a, r, s2, _ in steps_of(made.run, 150):
        matrix += ratios[s, a] * np.outer(X[s], X[s] - 0.9 * X[s2])
        b += ratios[s, a] * r * X[s]
    assert made.run.learner.cut_episodes
    np.testing.assert_allclose(made.weights, np.linalg.solve(matrix, b), rtol=1e-8)


@gridstudio.rule
def whole_traces(v, s, r, s2, done, alpha, gamma, z=gridstudio.table()):
    delta = r + gamma * v[s2] - v[s]
    z[s] += 1
    v += alpha * delta * z
    z *= 0 if done else gamma * 0.8


@gridstudio.rule
def far_sighted(v, s, alpha, order=2):
    v[s] += alpha * (order + v[0] - v[5] - v[s])


def test_a_users_rule_may_read_and_write_any_state():
    settings = {"alpha": 0.02, "lambda_": 0.8, "trace": "accumulating", "trace_cutoff": 0}
    ours = with_matrix("td-lambda", **settings).advance(steps=100)
    theirs = with_matrix(whole_traces, alpha=0.02).advance(steps=100)
    np.testing.assert_allclose(theirs.weights, ours.weights, rtol=1e-9)

    made = with_matrix(replace(far_sighted.as_algorithm(), interpreted=True), alpha=0.02, order=7)
    w = np.zeros(5)
    for s, *_ in steps_of(made.run, 40):
        w = w + 0.02 * (7 + w @ (X[0] - X[5] - X[s])) * X[s]
    np.testing.assert_allclose(made.weights, w, rtol=1e-10)


def test_only_a_rule_that_may_read_other_states_has_them_all_filled():
    @gridstudio.rule
    def near(q, s, a, r, s2):
        q[s, a] = r + max(q[s2])

    @gridstudio.rule
    def rebound(q, s, a, r):
        s = 0
        q[s, a] += r

    for rule, expected in ((near, False), (rebound, True), (far_sighted, True)):
        algorithm = rule.as_algorithm().represented({"features": "groups"})
        assert reads_other_states(algorithm.equation, algorithm.state) == expected


@pytest.mark.parametrize("name", ["td0", "sarsa-lambda", "double-q", "lstd"])
def test_the_kernel_gives_pythons_bits_in_any_chunks(name):
    rng = np.random.default_rng(0)
    for features in ("fourier", "tiles"):
        settings = {"features": features, "order": 2, "tilings": 2}
        slow, quick = Run(meadow(), IN_PYTHON[name], settings), Run(meadow(), name, settings)
        for ticks in rng.integers(1, 12, 10).tolist():
            quick.advance(ticks=ticks)
            views.snapshot(quick, None)
        assert everything(run_to(quick, 120)) == everything(run_to(slow, 120))


@each_algorithm
def test_each_explanation_adds_up_and_tells_what_moved(name):
    run = Run(ROOM, IN_PYTHON[name], {"features": "fourier", "order": 1, "step_cap": 6})
    explained = 0
    for _ in range(25):
        before = run.learner.estimates
        run.advance(ticks=1)
        for line in explain(run).lines:
            explained += 1
            assert worked_out(line) == pytest.approx(line.result.value, abs=1e-12)
        if run.learner.updated_at == run.ticks:
            moved = run.learner.estimates - before
            np.testing.assert_allclose(run.learner.last_change(), moved, atol=1e-12)
    assert explained > 8


def test_the_weight_that_td_explains_is_the_one_stored():
    made = gridstudio.train(ROOM, IN_PYTHON["td0"], steps=30, features="polynomial", order=0)
    (line,) = explain(made.run).lines
    assert (line.result.symbol, line.result.value) == ("w₁", pytest.approx(made.weights[0]))


@pytest.mark.parametrize("features", ["groups", "polynomial"])
@pytest.mark.parametrize("name", ["td-lambda", "q-learning", "reinforce", "double-q", "lstd"])
def test_live_changes_are_replayed_and_saved_exactly(name, features, tmp_path):
    rng = np.random.default_rng(len(name))
    run = Run(meadow(), IN_PYTHON[name], {"features": features, "order": 1, "step_cap": 9})
    for _ in range(10):
        run.advance(ticks=int(rng.integers(1, 9)))
        change = random_change(run, rng)
        if isinstance(change, SetParameters):
            change = SetParameters({**run.parameters, "step_cap": int(rng.integers(1, 9))})
        try:
            run.change(change)
        except InputError:
            continue
        assert not np.isinf(views.snapshot(run, None).tables.q).any()
    run.advance(ticks=5)
    assert everything(run_to(run.again(), run.ticks)) == everything(run)
    Training(run).save(tmp_path / "run.gsrun")
    assert everything(gridstudio.open_run(tmp_path / "run.gsrun").run) == everything(run)


@pytest.mark.parametrize(
    ("name", "features"),
    [("td0", "groups"), ("double-q", "tiles"), ("actor-critic", "groups"), ("td0", "network")],
)
def test_a_breakpoint_stops_whenever_its_entry_moves(name, features):
    algorithm = name if features == "tiles" else IN_PYTHON[name]
    plain, run = (Run(ROOM, algorithm, {"features": features}) for _ in range(2))
    runner, moves, stops, leaks = BreakpointRunner(run, Breakpoints(entry=(1, None))), [], [], 0
    for _ in range(40):
        plain.advance(ticks=1)
        if plain.learner.last_change()[1].any():
            moves.append(plain.ticks)
            leaks += plain.learner.updated_state != 1
    while not run.reached(Until(ticks=40)):
        if runner.work(Until(ticks=40), Pace(1)):
            stops.append(run.ticks)
    assert leaks
    assert stops == moves
    assert everything(run) == everything(plain)


def test_a_resize_keeps_what_was_learned_and_a_matrix_refuses_it():
    run = Run(ROOM, IN_PYTHON["td0"], {"features": "groups", "block": 1})
    run.advance(50)
    before = run.learner.estimates.reshape(2, 4)
    run.edit(resize(run.world, (3, 5), (1, 1)))
    np.testing.assert_allclose(run.learner.estimates.reshape(3, 5)[1:, 1:], before, atol=1e-9)
    run = with_matrix("td0").run
    run.edit(paint(0, 1, Kind.WALL))
    with pytest.raises(InputError, match="8 rows, and this world has 15 states"):
        run.edit(resize(run.world, (3, 5), (1, 1)))
    with pytest.raises(InputError, match="cannot change during a run"):
        run.set_parameters(features="tiles")


def test_a_starting_value_becomes_weights():
    made = gridstudio.train(ROOM, "q-learning", steps=0, features="tiles", initial_value=7)
    np.testing.assert_allclose(made.tables.q[ROOM.mdp.playing], 7)


@pytest.mark.parametrize("features", ["groups", "tiles", "polynomial", "fourier"])
@pytest.mark.parametrize("world", ["cliff-walking", "key-and-door", "blackjack", "gambler"])
def test_the_default_rate_is_safe(world, features):
    for settings in ({}, {"alpha_schedule": "1/n"}):
        made = gridstudio.train(world, "td0", steps=20_000, features=features, **settings)
        truth = gridstudio.solve(world, policy="random").values
        assert np.nanmax(np.abs(made.values)) < 3 * np.nanmax(np.abs(truth)) + 1


def test_a_rate_that_is_given_is_the_books():
    assert ALGORITHMS["td0"].resolve({"order": 2, "alpha": 0.1})["alpha"] == 0.1
    assert ALGORITHMS["td0"].resolve({"features": "tiles", "tilings": 4})["alpha"] == 0.025


def test_td_settles_where_the_exact_fit_says():
    settings = {"features": "fourier", "order": 1, "policy": "random"}
    exact = gridstudio.solve("forbidden-5x5", **settings, fit="td")
    learned = gridstudio.train("forbidden-5x5", "td0", steps=3_000_000, alpha=1e-4, **settings)
    np.testing.assert_allclose(learned.weights, exact.weights, atol=0.05)


BAIRD = {"features": "book", "policy": "book", "behaviour": "book"}


def test_baird_diverges_as_a_result_that_can_be_rewound(tmp_path):
    made = gridstudio.train("baird", IN_PYTHON["off-policy-td"], steps=0, alpha=0.5, **BAIRD)
    assert made.weights.tolist() == [1, 1, 1, 1, 1, 1, 10, 1]
    made.advance(steps=10**6)
    assert made.diverged
    assert 1e40 < np.abs(made.values).max() < 1e60
    assert "diverged" in " ".join(made.warnings)
    assert "diverged" in made.explain()
    made.save(tmp_path / "baird.gsrun")
    assert gridstudio.open_run(tmp_path / "baird.gsrun").diverged
    assert not made.rewind(to=10).diverged


def test_tdc_stays_bounded_on_baird():
    rates = {"alpha": 0.005, "correction_alpha": 0.05}
    made = gridstudio.train("baird", IN_PYTHON["tdc"], steps=1500, **rates, **BAIRD)
    assert np.abs(made.values).max() < 3


def test_what_cannot_be_represented_is_refused():
    with pytest.raises(InputError, match="needs coordinates"):
        gridstudio.train("recycling-robot", "td0", steps=1, features="tiles")
    with pytest.raises(InputError, match="no features"):
        gridstudio.train(ROOM, "td0", steps=1, features="book")
    with pytest.raises(InputError, match="Did you mean 'fourier'"):
        gridstudio.train(ROOM, "td0", steps=1, features="fourrier")
    with pytest.raises(LimitError, match="lower order"):
        gridstudio.train(grid(*["." * 100] * 100), "td0", steps=1, order=100)
    with pytest.raises(LimitError, match="LSTD would have 2,500"):
        gridstudio.train(grid(*["." * 50] * 50), "lstd", steps=1)


def test_a_table_has_no_weights_and_its_own_kernel():
    made = gridstudio.train(ROOM, "td0", steps=5)
    assert made.weights is None
    assert not isinstance(made.run.learner, Linear)
    assert made.run.driver.algorithm is ALGORITHMS["td0"]
