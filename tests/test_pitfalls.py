"""Faults that users have reported in other tools. Those of files and windows are with theirs."""

import numpy as np
import pytest

from gridstudio.engine.parts.core import Stop
from gridstudio.mdp.exact import solve
from gridstudio.runs import views
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.run import Run
from gridstudio.world.notes import find_notes
from tests.algorithms.samples import accepted, each_algorithm, follow, grid, preset, run_to

PLANNERS = ("value-iteration", "policy-iteration")


def finished(run):
    run.advance(ticks=10**7)
    assert run.learner.stop == Stop.FINISHED
    return views.all_tables(run)


def test_a_fall_costs_100_and_the_episode_goes_on():
    run = follow(Run(preset("cliff-walking"), "q-learning"), "r")
    assert (run.learner.reward, run.learner.next_state, run.episodes) == (-100, 36, 0)
    story = " ".join(explain(run).story)
    assert "fell off the cliff at (3,1)" in story
    assert "the episode goes on" in story


@each_algorithm
def test_cliff_cells_have_no_value_or_arrow(name):
    run = run_to(Run(preset("cliff-walking"), name, accepted(name, initial_value=5)), 500)
    tables = views.all_tables(run)
    assert np.isnan(tables.values[37:47]).all()
    assert np.isnan(tables.q[37:47]).all()
    assert not tables.best[37:48].any()
    assert tables.values[47] == 0


def test_a_slip_shows_the_chosen_and_the_actual_move():
    stories = {
        " ".join(explain(follow(Run(preset("frozen-lake-4x4"), "td0", seed=seed), "d")).story)
        for seed in range(20)
    }
    assert len(stories) == 3
    assert any("→ (0,1)" in story and "chose down but slipped right" in story for story in stories)
    assert any("→ (1,0)" in story and "slipped" not in story for story in stories)


def test_a_truncated_update_still_bootstraps():
    settings = {"step_cap": 1, "initial_value": 5, "alpha": 1}
    run = follow(Run(grid("S..G"), "q-learning", settings), "r")
    assert run.learner.q[0, 1] == -1 + 5
    assert "truncated" in explain(run).as_text()


def test_a_table_of_zeros_tries_every_action_evenly():
    run = Run(grid("S#G", step_reward=0), "q-learning", {"epsilon": 0})
    run.advance(40_000)
    assert run.learner.visits[0] == pytest.approx([10_000] * 4, abs=350)


@pytest.mark.parametrize("sweep", ["synchronous", "in-place"])
@pytest.mark.parametrize("rules", [{}, {"gamma": 0.9}, {"slip": 0.2}, {"step_reward": 0}])
def test_policy_iteration_ends_though_policies_tie(rules, sweep):
    world = grid("S....", *["....."] * 3, "....G", **rules)
    values = finished(Run(world, "policy-iteration", {"sweep": sweep})).values
    assert values == pytest.approx(solve(world.to_mdp()).values, abs=1e-6)


@pytest.mark.parametrize("name", [*PLANNERS, "shortest-path"])
def test_all_tied_arrows_are_shown(name):
    assert preset("sutton-4x4").optimum().best[6].all()
    assert finished(Run(preset("sutton-4x4"), name)).best[6].all()


def test_always_up_does_not_hang_and_marks_what_never_ends():
    up = np.tile([1.0, 0, 0, 0], (16, 1))
    run = Run(preset("sutton-4x4"), "policy-evaluation", {"policy": "file"}, policy_table=up)
    values = finished(run).values.reshape(4, 4)
    assert values[:, 0].tolist() == [0, -1, -2, -3]
    assert np.isnan(values[:3, 1:]).all()


@pytest.mark.parametrize("name", PLANNERS)
def test_the_stopping_rule_works_at_gamma_one(name):
    values = finished(Run(grid(".#S.G", slip=0.2), name)).values
    np.testing.assert_allclose(values, [np.nan, np.nan, 8.5, 9.75, 0], atol=1e-6)


def test_a_looping_greedy_route_is_drawn_as_a_loop():
    run = run_to(Run(grid("S...G", moves="two"), "q-learning"), 1)
    run.learner.q[:3] = (1, 0), (1, 0), (0, 1)
    route = views.snapshot(run, None).route
    assert (route.states.tolist(), route.loop_from) == ([0, 1, 2], 1)


def test_a_tie_with_a_bump_is_no_loop():
    run = Run(grid("S.G", "HHH", step_reward=0), "value-iteration")
    run.advance()
    route = views.snapshot(run, None).route
    assert (route.states.tolist(), route.loop_from) == ([0, 1, 2], None)


@each_algorithm
def test_the_goal_is_counted_once(name):
    settings = accepted(name, initial_value=3, policy="optimal")
    run = run_to(Run(grid("SG"), name, settings), 20_000)
    assert views.all_tables(run).values == pytest.approx([10, 0], abs=0.01)


@pytest.mark.parametrize(("visit", "value"), [("first", 7), ("every", 8)])
def test_first_and_every_visit_differ(visit, value):
    run = Run(grid("S.G"), "mc-prediction", {"visit": visit, "alpha_schedule": "1/n"})
    assert follow(run, "rlrr").learner.values[0] == value


def test_a_walled_off_goal_is_reported_before_training():
    assert any("cannot be reached" in note.text for note in find_notes(grid("S#G")))
