"""The extra measures, against closed forms."""

import numpy as np
import pytest

import gridstudio
from gridstudio import InputError
from gridstudio.runs.run import Run
from tests.experimenting import journals  # noqa: F401

RANDOM = {"epsilon": 1.0}


def mean(comparison, name, index=0):
    return comparison.curves(name)[index].mean


def run_scores(comparison, name, index=0):
    return comparison.records.run_scores(index, comparison.records.measure(name))


def two_arms(gamma):
    """One state that is never left, where one action pays 1 and the other 0.25."""
    return gridstudio.from_arrays(np.ones((2, 1, 1)), np.array([[1.0, 0.25]]), gamma=gamma)


@pytest.mark.parametrize("algorithm", ["sarsa", "q-learning", "dyna-q"])
def test_undiscounted_regret_is_what_the_episodes_fell_short_by(algorithm):
    found = gridstudio.compare("cliff-walking", algorithm, 3, 30, measures="regret")
    shortfall = 30 * (-13 - run_scores(found, "return"))
    assert run_scores(found, "regret") == pytest.approx(shortfall)
    assert mean(found, "regret") == pytest.approx(np.cumsum([0, *(-13 - mean(found, "return"))]))


@pytest.mark.parametrize("gamma", [0, 0.5, 0.99])
def test_regret_without_end_is_the_reward_forgone_whatever_the_discount(gamma):
    measures = ["regret", "optimal-actions", "step-reward"]
    found = gridstudio.compare(two_arms(gamma), "q-learning", 4, steps=400, measures=measures)
    reward = run_scores(found, "reward")
    assert run_scores(found, "regret") == pytest.approx(400 - reward, abs=1e-3)
    assert 0.25 + 0.75 * run_scores(found, "optimal-actions") == pytest.approx(reward / 400)
    assert run_scores(found, "step-reward") == pytest.approx(reward / 400)
    assert mean(found, "step-reward") == pytest.approx(0.25 + 0.75 * mean(found, "optimal-actions"))


def test_there_is_no_regret_where_no_value_is_finite():
    found = gridstudio.compare(two_arms(1), "q-learning", 2, steps=50, measures="regret")
    assert found.results[0].scores["total_regret"] is None
    assert any("has no regret" in note for note in found.warnings)


def test_regret_counts_each_step_in_the_world_as_it_then_was():
    found = gridstudio.compare(
        "blocking-maze", "q-learning", 1, steps=1250, measures="regret", points=3
    )
    run, regret = Run(gridstudio.load("blocking-maze"), "q-learning"), 0.0
    for _ in range(1250):
        run.advance(1)
        exact, agent = run.compiled.optimum(), run.agent
        regret += exact.values[agent.state] - exact.q[agent.state, agent.action]
    assert run.config.scheduled_done
    assert run_scores(found, "regret") == pytest.approx([regret], abs=1e-4)


def test_a_bandit_is_drawn_anew_for_each_run():
    found = gridstudio.compare("bandit-10", "q-learning", 150, 40, seed=5, **RANDOM)
    # The largest of ten standard normals has the mean 1.53875.
    assert found.results[0].scores["total_regret"] / 40 == pytest.approx(1.53875, abs=0.15)
    assert found.results[0].scores["optimal_share"] == pytest.approx(0.1, abs=0.015)
    alone = gridstudio.compare(
        "bandit-10", "q-learning", 1, 40, seed=8, rules={"seed": 8}, **RANDOM
    )
    assert not alone.plan.redraw
    assert run_scores(alone, "return")[0] == run_scores(found, "return")[3]
    same = gridstudio.compare("bandit-10", "q-learning", 2, 5, redraw=False).plan
    assert same.single_run(0, 1).mdp is same.compiled.mdp


def test_the_share_of_a_named_action():
    found = gridstudio.compare(
        "maximization-bias", "q-learning", 1, 50, measures="action=Left from a", **RANDOM
    )
    # Going left makes an episode of two steps, and going right one of one.
    assert mean(found, "action").tolist() == (mean(found, "steps") - 1).tolist()
    assert found.curves()[0].x.tolist() == list(range(1, 51))


def test_the_greedy_value_goes_from_the_random_policys_to_the_optimum():
    world = gridstudio.load("dyna-maze")
    found = gridstudio.compare(world, "dyna-q", 2, 60, planning_steps=20, measures="greedy-value")
    values = mean(found, "greedy-value")
    assert values[0] == pytest.approx(gridstudio.solve(world, policy="random").start_value)
    for seed, last in enumerate(run_scores(found, "greedy-value")):
        trained = gridstudio.train(world, "dyna-q", episodes=60, planning_steps=20, seed=seed)
        assert last == pytest.approx(gridstudio.solve(world, policy=trained).start_value)


def test_a_greedy_policy_that_never_ends_is_cut_at_the_step_cap():
    found = gridstudio.compare(
        "cliff-walking", "q-learning", 1, 200, alpha=0.5, step_cap=500, measures="greedy-value"
    )
    values = mean(found, "greedy-value")
    assert np.isfinite(values).all()
    assert np.isclose(values, -500).any()
    assert values[-1] == pytest.approx(-13)


@pytest.mark.parametrize(
    ("algorithm", "given", "a_step"),
    [
        ("q-learning", {}, 1),
        ("dyna-q", {"planning_steps": 5}, 6),
        ("mc-control", {}, 1),
        ("n-step-sarsa", {}, 1),
    ],
)
def test_updates_made(algorithm, given, a_step):
    found = gridstudio.compare("sutton-4x4", algorithm, 2, 10, measures="updates", **given)
    steps = found.records.records[0]["steps"]
    assert run_scores(found, "updates").tolist() == (a_step * steps).tolist()


def test_prioritized_sweeping_updates_nothing_before_the_first_reward():
    found = gridstudio.compare("dyna-maze", "prioritized-sweeping", 2, steps=10, measures="updates")
    assert not run_scores(found, "updates").any()


def test_the_mean_error_is_over_the_episodes_and_leaves_out_the_start():
    found = gridstudio.compare(
        "random-walk-19", "td0", 3, 10, alpha=[0, 0.4], measures="mean-error"
    )
    assert found.results[0].scores["mean_error"] == pytest.approx(0.3**0.5)
    assert found.results[1].scores["mean_error"] == pytest.approx(
        mean(found, "error", 1)[1:].mean()
    )


def test_measuring_changes_no_run():
    plain = gridstudio.compare("shortcut-maze", "dyna-q", 2, steps=3500)
    probed = gridstudio.compare("shortcut-maze", "dyna-q", 2, steps=3500, measures="regret,updates")
    assert mean(plain, "reward").tolist() == mean(probed, "reward").tolist()


def test_steps_rank_the_settings_where_every_episode_earns_the_same():
    found = gridstudio.compare("dyna-maze", ["q-learning", "dyna-q"], 3, 10)
    assert "mean steps" in repr(found)
    assert found.curves()[0].mean.tolist() == mean(found, "steps").tolist()
    assert "mean return" in repr(gridstudio.compare("cliff-walking", "sarsa", 3, 10))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"measures": "regert"}, "regret"),
        ({"measures": "action"}, "Name one action"),
        ({"measures": "action=jump"}, "no action 'jump'"),
        ({"measures": "action=up from 9,99"}, "No agent acts"),
        ({"measures": "reward"}, "cannot measure 'reward'"),
        ({"measures": "regret,until-optimal"}, "cannot measure 'regret'"),
        ({"within": 0.1}, "until-optimal"),
        ({"points": 0}, "points must be"),
    ],
)
def test_a_bad_choice_is_named(given, words):
    with pytest.raises(InputError, match=words):
        gridstudio.compare("cliff-walking", "sarsa", 2, 5, **given)
