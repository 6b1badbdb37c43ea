"""The published numbers of the textbook worlds. Unless named, the book is Sutton & Barto's."""

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from gridstudio import load
from gridstudio.mdp.exact import evaluate, solve, solve_soft
from gridstudio.mdp.policies import share_evenly, soften, uniform
from gridstudio.runs import views
from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.runs.run import Run
from tests.algorithms.samples import preset

WALL = np.nan
RUSSELL_NORVIG = np.array(
    [[0.8516, 0.9078, 0.9578, 0], [0.8016, WALL, 0.7003, 0], [0.7453, 0.6953, 0.6514, 0.4279]]
)
ZHAO = [
    [5.8, 5.6, 6.2, 6.5, 5.8],
    [6.5, 7.2, 8.0, 7.2, 6.5],
    [7.2, 8.0, 10, 8.0, 7.2],
    [8.0, 10, 10, 10, 8.0],
    [7.2, 9.0, 10, 9.0, 8.1],
]
BERKELEY = [[4.4765, 5.1665, 5.8841, 6.6836, 7.5087], [2.9289, 2.0045, 3.3074, 5.7186, 8.4777]]
RANDOM_4X4 = np.array([0, -14, -20, -22, -14, -18, -20, -20])


def planned(compiled, method):
    if method == "solve":
        values = compiled.optimum().values
    elif method == "evaluate":
        values = evaluate(compiled.mdp, uniform(compiled.mdp)).values
    else:
        run = Run(compiled, method)
        run.advance()
        values = views.all_tables(run).values
    return compiled.world.arrange(values)


def mean_curve(world, name, runs, episodes, **parameters):
    """Return and steps by episode."""
    curves = []
    for seed in range(runs):
        run = Run(preset(world), name, parameters, seed)
        run.advance(episodes=episodes)
        curves.append(run.learner.curve[:episodes])
    return np.mean(curves, axis=0).T


@pytest.mark.parametrize("method", ["solve", "value-iteration", "policy-iteration"])
@pytest.mark.parametrize(
    ("name", "rules", "where", "values", "digits"),
    [
        ("teleport-5x5", {}, 0, [22.0, 24.4, 22.0, 19.4, 17.5], 1),
        ("windy", {}, (3, 0), -15, 6),
        ("windy-king", {}, (3, 0), -7, 6),
        ("cliff-walking", {}, (3, 0), -13, 6),
        ("dyna-maze", {}, (2, 0), 0.95**13, 6),
        ("blocking-maze", {}, (5, 3), 0.95**9, 6),
        ("shortcut-maze", {}, (5, 3), 0.95**15, 6),
        ("russell-norvig-4x3", {}, ..., RUSSELL_NORVIG, 4),
        ("russell-norvig-4x3", {"pay": "leaving"}, 2, RUSSELL_NORVIG[2] - 0.04, 4),
        ("russell-norvig-4x3", {"pay": "leaving"}, np.s_[:2, 3], [1, -1], 6),
        ("discount-grid", {}, [0, 3], BERKELEY, 4),
        ("discount-grid", {"pay": "arriving"}, (3, 0), 3.2543, 4),
        ("forbidden-5x5", {}, ..., ZHAO, 1),
        ("cliff-pits", {}, np.s_[:, 0], [-7.712, -7.458, -7.176, -7.458], 3),
        ("four-rooms", {"slip": 0}, (1, 1), 0.9**13, 6),
        ("frozen-lake-4x4", {}, (0, 0), 0.542026, 6),
        ("frozen-lake-8x8", {}, (0, 0), 0.414640, 6),
        ("frozen-lake-4x4", {"gamma": 1}, (0, 0), 14 / 17, 6),
        ("flower-quest", {"flowers": "regrow"}, (1, 1), 6.561, 3),
    ],
)
def test_optimal_values(name, rules, where, values, digits, method):
    found = planned(CompiledWorld.of(load(name, **rules)), method)[where]
    np.testing.assert_allclose(found, values, rtol=0, atol=0.51 * 10**-digits)


@pytest.mark.parametrize("method", ["evaluate", "policy-evaluation"])
def test_values_of_the_uniform_policy(method):
    small = planned(preset("sutton-4x4"), method).ravel()
    assert small == approx([*RANDOM_4X4, *RANDOM_4X4[::-1]], abs=1e-6)
    paying = planned(CompiledWorld.of(load("sutton-4x4", goal_reward=1)), method).ravel()
    assert paying[1:-1] == approx(small[1:-1] + 2, abs=1e-6)
    assert planned(preset("teleport-5x5"), method)[0] == approx([3.3, 8.8, 4.4, 5.3, 1.5], abs=0.05)
    assert planned(preset("random-walk"), method)[0, 1:6] == approx(np.arange(1, 6) / 6, abs=1e-6)


def test_the_small_gridworld_after_three_sweeps():
    run = Run(preset("sutton-4x4"), "policy-evaluation")
    run.advance(episodes=3)
    half = [0, -2.4, -2.9, -3.0, -2.4, -2.9, -3.0, -2.9]
    assert run.learner.values == approx(half + half[::-1], abs=0.05)


def test_policy_iteration_takes_the_sweeps_that_hands_on_rl_prints():
    run = Run(preset("cliff-pits"), "policy-iteration", {"theta": 0.001})
    run.advance()
    assert run.learner.round_sweeps[: run.learner.rounds].tolist() == [60, 72, 44, 12, 1]


def test_four_rooms_has_104_free_cells():
    assert preset("four-rooms").mdp.standable.sum() == 104


@pytest.mark.parametrize(("gamma", "value"), [(0.6, 3.88), (1, -15)])
def test_always_eating_pork(gamma, value):
    world = load("braised-pork", gamma=gamma)
    always = np.tile([1.0, 0, 0, 0], (5, 1))
    run = Run(world, "policy-evaluation", {"policy": "file"}, policy_table=always)
    run.advance()
    assert run.learner.values[0] == approx(value)


@pytest.mark.parametrize(
    ("name", "parameters", "error"),
    [("td0", {"alpha": 0.05}, 0.034), ("mc-prediction", {"alpha": 0.01, "visit": "every"}, 0.097)],
)
def test_errors_on_the_random_walk(name, parameters, error):
    errors = []
    for seed in range(100):
        run = Run(preset("random-walk"), name, parameters | {"initial_value": 0.5}, seed)
        run.advance(episodes=100)
        errors.append(np.sqrt(np.mean((run.learner.values[1:6] - np.arange(1, 6) / 6) ** 2)))
    assert np.mean(errors) == approx(error, abs=0.007)


def test_sarsa_crosses_the_wind_about_160_times_in_8000_steps():
    counts = []
    for seed in range(100):
        run = Run(preset("windy"), "sarsa", {"alpha": 0.5}, seed)
        run.advance(8000)
        counts.append(run.episodes)
    assert np.mean(counts) == approx(160, abs=4)
    assert sum(140 <= count <= 176 for count in counts) >= 88


@pytest.mark.parametrize(
    ("name", "mean"), [("sarsa", -72), ("q-learning", -81), ("expected-sarsa", -56)]
)
def test_the_first_hundred_episodes_on_the_cliff(name, mean):
    returns, _ = mean_curve("cliff-walking", name, 150, 100, alpha=0.5)
    assert returns.mean() == approx(mean, abs=2.5)


def test_the_cliff_in_the_limit():
    mdp = preset("cliff-walking").mdp
    exploring = soften(mdp, share_evenly(mdp, solve(mdp).best), 0.1)
    assert evaluate(mdp, exploring).start_value == approx(-50.80, abs=0.005)
    assert solve_soft(mdp, 0.1).start_value == approx(-20.71, abs=0.005)
    for name, mean in (("q-learning", -50.80), ("expected-sarsa", -20.71)):
        run = Run(preset("cliff-walking"), name, {"alpha": 0.5})
        run.advance(episodes=2**16)
        assert views.curve(run).returns[64:].mean() == approx(mean, rel=0.02)


@pytest.mark.parametrize(("name", "by_the_edge"), [("q-learning", True), ("sarsa", False)])
def test_only_q_learning_walks_along_the_edge(name, by_the_edge):
    run = Run(preset("cliff-walking"), name)
    run.advance(episodes=2000)
    route = views.snapshot(run, None).route.states.tolist()
    assert route[-1] == 47
    assert (route == [36, *range(24, 36), 47]) == by_the_edge
    assert (30 in route) == by_the_edge


@pytest.mark.parametrize(("planning_steps", "low", "high"), [(0, 22, 29), (5, 4, 7), (50, 2, 4)])
def test_planning_shortens_the_dyna_maze(planning_steps, low, high):
    _, steps = mean_curve("dyna-maze", "dyna-q", 30, 35, planning_steps=planning_steps)
    assert low <= np.argmax(steps <= 25) + 1 <= high


def test_the_first_episode_in_the_dyna_maze_is_a_random_walk():
    counting = load("dyna-maze", gamma=1, step_reward=-1, goal_reward=None).to_mdp()
    assert evaluate(counting, uniform(counting)).start_value == approx(-868.7, abs=0.05)
    _, steps = mean_curve("dyna-maze", "q-learning", 300, 1)
    assert steps[0] == approx(868.7, rel=0.15)


@pytest.mark.parametrize(
    ("world", "steps", "shortest"), [("blocking-maze", 3000, 16), ("shortcut-maze", 6000, 10)]
)
def test_curiosity_pays_when_the_maze_changes(world, steps, shortest):
    suggested = dict(preset(world).world.suggested)
    del suggested["algorithm"]
    plain = {key: value for key, value in suggested.items() if key != "kappa"}
    goals = {"dyna-q": 0, "dyna-q-plus": 0}
    for name, parameters in zip(goals, (plain, suggested), strict=True):
        for seed in range(12):
            run = Run(preset(world), name, parameters, seed)
            run.advance(steps)
            goals[name] += run.episodes
    assert goals["dyna-q-plus"] > goals["dyna-q"]
    assert run.compiled.optimum().start_value == approx(0.95 ** (shortest - 1))
