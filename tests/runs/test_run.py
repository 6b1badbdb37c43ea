from dataclasses import replace

import numpy as np
import pytest

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Cancelled
from gridstudio.runs import views
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.events import Dictate, EditWorld, SetParameters
from gridstudio.runs.pace import Pace
from gridstudio.runs.reference import reference
from gridstudio.runs.run import Run
from gridstudio.world.cells import Kind
from gridstudio.world.edits import Replace, SetRules
from gridstudio.world.edits.resizing import resize
from gridstudio.world.edits.tables import renamed
from gridstudio.world.grid import Scheduled
from tests.algorithms.samples import (
    each_walker,
    everything,
    follow,
    grid,
    paint,
    preset,
    random_table,
    run_to,
)


def trained(world, name="q-learning", **parameters):
    run = Run(world, name, parameters)
    run.advance(501)
    return run


def key(action):
    return Dictate(np.array([[-1, action, -1, 0]]), steered=True)


def test_painting_keeps_what_was_learned_and_the_episode():
    run = follow(Run(grid("S...G"), "dyna-q"), "rrr", "ll")
    q, model = run.learner.q.copy(), run.learner.model_next.copy()
    run.edit(paint(0, 2, Kind.WALL))
    assert np.array_equal(run.learner.q, q)
    assert np.array_equal(run.learner.model_next, model)
    assert (run.episodes, run.learner.next_state) == (0, 1)
    assert follow(run, "r").learner.model_next[1, 1] == 1


def test_a_wall_on_the_agent_cuts_the_episode():
    run = follow(Run(grid("S..G"), "sarsa"), "r")
    run.edit(paint(0, 1, Kind.WALL))
    assert (run.episodes, run.learner.cut_episodes) == (1, 1)
    run.advance(1)
    assert run.learner.state == 0


def test_entries_move_with_their_cells_actions_and_flowers():
    run = trained(grid("S.*", "..G"), initial_value=3)
    before = run.learner.q.reshape(2, 2, 3, 4).copy()
    run.edit(resize(run.world, (3, 5), (1, 2)))
    assert np.array_equal(run.learner.q.reshape(2, 3, 5, 4)[:, 1:, 2:], before)
    assert (run.learner.q[0] == 3).all()
    run.edit(paint(0, 0, Kind.FLOWER), SetRules(run.world.rules.changed(moves="two")))
    assert np.array_equal(run.learner.q.reshape(4, 3, 5, 2)[::2, 1:, 2:], before[..., 1::2])
    assert run.learner.over


@each_walker
def test_a_world_may_shrink_below_what_was_seen(name):
    run = trained(grid("S" + "." * 5, *["." * 6] * 5, gamma=0.9), name)
    run.edit(resize(run.world, (1, 2)))
    assert views.snapshot(run, None).agent == 0
    run.advance(100)
    assert run.learner.visits.shape == (2, 4)
    assert run.steps == 601


def test_counts_of_updates_follow_their_actions():
    run = trained(grid("S.G"), "double-q", alpha_schedule="1/n")
    run.edit(SetRules(run.world.rules.changed(moves="two")))
    assert np.array_equal(run.learner.updates.reshape(3, 2, 2).sum(axis=2), run.learner.visits)


def test_renaming_a_state_forgets_nothing():
    run = trained(random_table(0))
    q = run.learner.q.copy()
    run.edit(Replace(renamed(run.world, "state", 0, "home")))
    assert np.array_equal(run.learner.q, q)


def test_a_finished_planner_goes_on_after_an_edit():
    run = Run(grid("S..G"), "value-iteration")
    run.advance()
    run.edit(paint(0, 1, Kind.GOAL))
    run.advance()
    assert run.learner.values[0] == 10


def test_a_scheduled_edit_falls_between_two_steps():
    world = replace(grid("S..G"), schedule=(Scheduled(2, paint(0, 1, Kind.WALL)),))
    run = follow(Run(world, "dyna-q"), "rl")
    assert run.learner.visits[1, 3] == 1
    assert follow(run, "r").learner.action == 1
    assert run.learner.next_state == 0
    assert world.kinds[0, 1] == Kind.FLOOR


def test_a_resize_that_drops_one_scheduled_edit_keeps_the_next_for_its_time():
    schedule = Scheduled(1, paint(0, 4, Kind.WALL)), Scheduled(900, paint(0, 1, Kind.PIT))
    world = replace(grid("S.G.."), schedule=schedule)
    run = trained(world)
    run.edit(resize(world, (1, 3)))
    assert run.world.kinds[0, 1] == Kind.FLOOR
    run.advance(500)
    assert run.world.kinds[0, 1] == Kind.PIT


def test_the_log_holds_an_episode_that_a_scheduled_edit_cut():
    world = replace(grid("S#G"), schedule=(Scheduled(5, paint(0, 0, Kind.WALL)),))
    world.kinds[0, 2] = Kind.FLOOR
    run = Run(world, "td0")
    run.advance(episodes=1)
    run.restore(run.checkpoint())
    assert [block.steps.tolist() for block in views.episode_log(run)] == [[5]]


def test_the_log_is_whole_past_the_ring_and_the_curve_agrees():
    run = Run(grid("SG"), "q-learning")
    run.advance(episodes=2**20 + 1024)
    steps = np.concatenate([block.steps for block in views.episode_log(run)])
    assert (len(steps), steps.sum()) == (run.episodes, run.steps)
    curve = views.curve(run)
    assert curve.steps[:-1] == pytest.approx(steps[: 2**20].reshape(-1, 2048).mean(axis=1))
    assert curve.steps[-1] == pytest.approx(steps[2**20 :].mean())


def test_a_refused_or_cancelled_change_leaves_the_run_unharmed():
    def cancel(share):
        raise Cancelled

    run, twin = (trained(grid("S..G"), "td-lambda", policy="optimal") for _ in range(2))
    walls = (paint(0, col, Kind.WALL) for col in range(4))
    with pytest.raises(InputError, match="nowhere to start"):
        run.edit(*walls)
    with pytest.raises(InputError, match="alpha must be from 0 to 1"):
        run.set_parameters(alpha=2)
    with pytest.raises(InputError, match="no policy to evaluate"):
        run.change(SetParameters(run.algorithm.resolve({"policy": "file"})))
    with pytest.raises(Cancelled):
        run.change(EditWorld((resize(run.world, (3, 9)),)), cancel)
    assert (run.events, run.world) == ([], twin.world)
    assert everything(run_to(run, 900)) == everything(run_to(twin, 900))


def test_no_more_steps_still_finishes_the_updates_of_the_last():
    run = run_to(Run(grid("S.G"), "dyna-q"), 2)
    run.advance(0)
    assert (run.steps, run.ticks) == (1, 11)


@pytest.mark.parametrize("name", ["sarsa", "sarsa-lambda", "n-step-sarsa", "q-learning"])
def test_keys_teach_what_a_log_of_the_same_moves_does(name):
    logged = follow(Run(grid("S..G"), name), "rlurrr", "rrr")
    steered = Run(grid("S..G"), name)
    for action in (1, 3, 0, 1, 1, 1, 1, 1, 1):
        steered.change(key(action))
        steered.advance(1)
    assert np.array_equal(steered.learner.q, logged.learner.q)


def test_lowering_the_cap_while_an_update_waits_for_a_key():
    run = Run(grid("S#G"), "n-step-sarsa")
    for _ in range(3):
        run.change(key(0))
        run.advance(1)
    assert "waits for the next action" in explain(run).as_text()
    run.set_parameters(step_cap=1)
    run.advance(episodes=1)
    assert run.steps == 4


def test_the_target_action_is_shown_beside_the_one_taken():
    run = Run(grid("S..G"), "q-learning")
    run.learner.q[1, 1] = 5
    assert explain(follow(run, "rl")).assumptions[0] == (
        "The update before assumed “right” at (0,1), but the agent chose “left”."
    )


def test_painted_arrows_and_their_softening_are_evaluated():
    world = grid("SG")
    world.cells["arrows"][0, 0] = 0b10
    run = Run(world, "policy-evaluation", {"policy": "painted", "epsilon": 2 / 3})
    run.advance()
    # Right has chance ½, so one bump is expected.
    assert run.learner.values[0] == pytest.approx(9)


@pytest.mark.parametrize(
    ("name", "parameters", "value", "label"),
    [
        ("q-learning", {}, -13, "the optimum"),
        ("sarsa", {}, -20.71, "ε = 0.1"),
        ("sarsa", {"epsilon": 0.5, "epsilon_min": 0.1}, -20.71, "ε = 0.1"),
        ("sarsa", {"epsilon_schedule": "decay"}, -13, "the optimum"),
        ("sarsa", {"exploration": "softmax"}, -13, "the optimum"),
        ("expected-sarsa", {"target": "greedy"}, -13, "the optimum"),
        ("td0", {"policy": "optimal"}, -13, "the evaluated policy"),
    ],
)
def test_the_reference_is_the_algorithms_own_limit(name, parameters, value, label):
    run = Run(preset("cliff-walking"), name, parameters)
    truth = reference(run.compiled, run.algorithm, run.config)
    assert truth.exact.start_value == pytest.approx(value, abs=0.005)
    assert label in truth.label


def test_the_pace_grows_gradually_and_shrinks_at_once():
    pace = Pace(0.01)
    for _ in range(6):
        before = pace.ticks
        pace.learn(pace.ticks, pace.ticks * 1e-7)
        assert pace.ticks <= 8 * before
    assert pace.ticks == pytest.approx(100_000, abs=1)
    pace.learn(1000, 1.0)
    assert pace.ticks == 10
