import subprocess
import sys

import numpy as np
import pytest

import gridstudio
from gridstudio import InputError
from gridstudio.runs import compiled_world as compiled
from gridstudio.world.grid import GridWorld

# Sutton & Barto, figure 4.1.
UNIFORM = [[0, -14, -20, -22], [-14, -18, -20, -20], [-20, -20, -18, -14], [-22, -20, -14, 0]]


def test_importing_loads_nothing_heavy():
    code = "import sys, gridstudio; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_public_name_exists():
    assert all(getattr(gridstudio, name) for name in gridstudio.__all__)
    assert set(gridstudio.__all__) <= set(dir(gridstudio))


def test_solving_a_world_its_name_or_its_mdp():
    world = gridstudio.load("cliff-walking")
    best = gridstudio.solve(world)
    assert (best.values.shape, best.q.shape) == ((4, 12), (4, 12, 4))
    assert (best.start_value, best.shortest_path, best.converged) == (-13, 13, True)
    assert best.policy[0, 0].tolist() == [0, 0.5, 0.5, 0]
    for source in ("cliff-walking", world.to_mdp()):
        for algorithm in (None, "value-iteration"):
            other = gridstudio.solve(source, algorithm)
            np.testing.assert_array_equal(other.values.ravel(), best.values.ravel())
            assert other.warnings == []


def test_every_way_to_give_a_policy(tmp_path):
    best = gridstudio.solve("sutton-4x4")
    best.export(tmp_path)
    ways = "optimal", best, best.policy, best.policy.argmax(-1), tmp_path, tmp_path / "policy.csv"
    for policy in ways:
        values = gridstudio.solve("sutton-4x4", policy=policy).values
        np.testing.assert_allclose(values, best.values, atol=1e-9)
    for options in ({"policy": "random"}, {"policy": best, "epsilon": 1}):
        np.testing.assert_allclose(gridstudio.solve("sutton-4x4", **options).values, UNIFORM)
    learned = gridstudio.train("sutton-4x4", "td0", episodes=500, alpha=1, policy=best)
    np.testing.assert_array_equal(learned.values, best.values)


def test_sweeps_give_the_book_s_figure():
    third = gridstudio.solve("sutton-4x4", policy="random", sweeps=3)
    assert third.values[0].round(1).tolist() == [0, -2.4, -2.9, -3]
    assert (third.sweeps, third.converged, third.changes.tolist()) == (3, False, [1, 1, 1])
    trained = gridstudio.train("sutton-4x4", "policy-evaluation", episodes=3)
    np.testing.assert_array_equal(trained.values, third.values)


def test_so_many_sweeps_are_finite_even_where_the_limit_is_not():
    always_up = np.zeros((4, 4))
    swept = gridstudio.solve("sutton-4x4", policy=always_up, sweeps=10)
    assert (swept.values[:, 0].tolist(), swept.values[2, 2]) == ([0, -1, -2, -3], -10)
    assert not swept.converged
    exact = gridstudio.solve("sutton-4x4", policy=always_up)
    assert (exact.start_value, np.isnan(exact.values).sum()) == (None, 11)
    assert "no finite value: 11" in exact.warnings[-1]


@pytest.mark.parametrize("name", ["value-iteration", "policy-iteration", "shortest-path", "rtdp"])
def test_planners_solve_the_cliff(name):
    result = gridstudio.solve("cliff-walking", name)
    assert (result.start_value, result.converged) == (-13, True)
    assert (result.rounds > 0) == (name == "policy-iteration")


def test_a_planner_that_settles_on_wrong_values_says_so():
    world = GridWorld.from_rows("S.H", step_reward=0)
    stuck = gridstudio.solve(world, "value-iteration", initial_value=-10)
    assert (stuck.start_value, stuck.optimal_value, stuck.converged) == (-10, 0, False)
    assert "not the exact ones" in stuck.warnings[-1]
    assert gridstudio.solve("sutton-4x4", "policy-evaluation", theta=0.01).converged
    tired = gridstudio.solve("sutton-4x4", "policy-evaluation", max_sweeps=5)
    assert (tired.converged, tired.warnings) == (
        False,
        ["The values had not settled after 5 sweeps."],
    )


def test_training_goes_on_as_if_it_had_not_stopped():
    whole = gridstudio.train("cliff-walking", "q-learning", episodes=500, alpha=0.5)
    halves = gridstudio.train("cliff-walking", "q-learning", episodes=2, alpha=0.5)
    early = halves.q
    assert halves.greedy_return != -13
    np.testing.assert_array_equal(halves.advance(episodes=498).q, whole.q)
    assert (halves.greedy_return, halves.optimal_value, halves.steps) == (-13, -13, whole.steps)
    assert not np.array_equal(early, halves.q, equal_nan=True)


def test_training_solves_nothing_until_it_is_asked(monkeypatch, tmp_path):
    monkeypatch.delattr(compiled, "solve")
    run = gridstudio.train("cliff-walking", "sarsa-lambda", steps=100, lambda_=0.5)
    run.export(tmp_path)
    assert (run.steps, run.values.shape, run.parameters["lambda"]) == (100, (4, 12), 0.5)


def test_warnings_count_cut_episodes_and_name_what_is_ignored():
    run = gridstudio.train(GridWorld.from_rows("S#G"), "rtdp", episodes=3, step_cap=5, alpha=0.5)
    text = " ".join(run.warnings)
    assert all(part in text for part in ("no alpha", "cannot be reached", "3 of 3 episodes"))
    assert (run.greedy_return, run.optimal_value) == (None, None)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gridstudio.train("garden", "sarsa"), "how long"),
        (lambda: gridstudio.train("garden", "sarsa", episodes=-1), "episodes must be at least 0"),
        (lambda: gridstudio.train("garden", "sarsa", steps=1.5), "whole number"),
        (lambda: gridstudio.train("garden", "sarsa", 1, planning_steps=3), "no setting"),
        (lambda: gridstudio.train("garden", "sarsa", 1, policy="random"), "no setting 'policy'"),
        (lambda: gridstudio.train("garden", "sarsa", 1, gamma=0.5), "load"),
        (lambda: gridstudio.train("garden", "sarso", 1), "Did you mean 'sarsa'"),
        (lambda: gridstudio.solve("garden", "sarsa"), "use train"),
        (lambda: gridstudio.solve("garden", "rtdp", sweeps=2), "no sweeps"),
        (lambda: gridstudio.solve("garden", theta=0.1), "no setting 'theta'"),
        (lambda: gridstudio.solve("garden", policy="randon"), "Did you mean 'random'"),
        (lambda: gridstudio.solve("garden", policy=[1, 2]), "9 x 13"),
        (lambda: gridstudio.solve("sutton-4x4", policy=np.ones((4, 4, 4))), "sum to 1"),
        (lambda: gridstudio.solve(42), "Give a world"),
        (lambda: gridstudio.solve(gridstudio.load("garden").to_mdp()).export("x"), "bare MDP"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_another_algorithms_setting_is_not_taken_for_a_slip_of_the_finger():
    with pytest.raises(InputError, match=r"no setting 'features'\. Choose from: .*hidden"):
        gridstudio.train("garden", "dqn", 1, features="tiles")
    with pytest.raises(InputError, match="Did you mean 'alpha'"):
        gridstudio.train("garden", "sarsa", 1, alfa=0.5)
