"""DQN against finite differences and JAX, and what each of its switches does."""

from dataclasses import replace

import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.algorithms.textbook.pseudocode import as_text, pseudocode
from gridstudio.core.errors import InputError, LimitError
from gridstudio.runs import views
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.history import History
from gridstudio.runs.pace import Pace
from gridstudio.runs.run import Run, Until
from gridstudio.world.cells import Kind
from gridstudio.world.edits import SetRules
from gridstudio.world.edits.resizing import resize
from tests.algorithms.samples import everything, grid, meadow, paint, random_table, run_to
from tests.engine.approximation.network_samples import (
    flat_layers,
    inputs_of,
    layers_of,
    plain_outputs,
    small_dqn,
    stirred,
)

# The weights of `small_dqn` after five updates, by `tests.benchmarks.dqn_in_jax.follow`: JAX 0.10.
BY_JAX = {
    False: """
        0.404297 1.185657 -0.838558 0.116923 -0.690059 0.170896 -0.752046 -0.502760 0.278273
        0.350253 -0.263816 -0.487123 0.356916 0.308628 -0.501315 -0.626611 -0.315874 0.489679
        -0.231612 0.007311 0.079433 0.216696 0.236991 -0.137489 0.162715 0.376549 -0.273389
        0.159489 -0.375387 0.353544 -0.316417 -0.339314 0.214975 0.510353 0.711480 -0.438696
        0.411170 0.383625 -0.330262 0.132846 -0.021418 0.108103 -0.101057
    """,
    True: """
        0.402379 1.158653 -0.827279 0.087398 -0.551403 0.197901 -0.811330 -0.541056 0.139618
        0.323248 -0.275095 -0.448827 0.325492 0.331075 -0.501315 -0.635816 -0.279345 0.489679
        -0.214263 -0.041794 0.079433 0.215243 0.323038 -0.137489 0.097921 0.262390 -0.273389
        0.142644 -0.388380 0.302387 -0.624639 -0.432840 0.195914 0.298576 0.367546 -0.438697
        0.411170 0.383625 -0.627352 0.066844 -0.049398 -0.043771 -0.452961
    """,
}
ROOM = grid("S...", ".#..", "...G", gamma=0.9)
ZHAO = gridstudio.load("forbidden-5x5", pit_reward=-10, bump_reward=-10)


def q_by(learner, weights):
    q = plain_outputs(layers_of(learner, weights), inputs_of(learner)) * learner.output_scales[0]
    return np.where(learner.mdp.allowed, q, -np.inf)


def kept_steps(learner):
    """The buffer's (state, action, reward, next state), the oldest first."""
    columns = ("kept_states", "kept_actions", "kept_rewards", "kept_next_states")
    rows = np.column_stack([learner.rows_in_use(name) for name in columns])
    return np.roll(rows, -learner.newest - 1, axis=0).tolist()


@pytest.mark.parametrize("double_q", [False, True])
def test_five_updates_are_those_of_jax(double_q):
    run = small_dqn(double_q=double_q)
    run.advance(44)
    expected = np.array(BY_JAX[double_q].split(), float)
    np.testing.assert_allclose(flat_layers(run.learner), expected, atol=2e-6)


@pytest.mark.parametrize("hidden", ["7", "17x5", "3x4x5"])
@pytest.mark.parametrize("inputs", ["coordinates", "one-hot"])
def test_the_gradient_is_that_of_finite_differences(hidden, inputs):
    run = small_dqn(hidden=hidden, inputs=inputs, learning_rate=0)
    run.advance(40)
    learner, batch = run.learner, run.learner.last_batch()
    weights, scale = learner.weights[0].astype(float), learner.output_scales[0]

    def loss(nudge):
        q = q_by(learner, weights + nudge)[batch.states, batch.actions]
        return np.mean((batch.targets - q) ** 2)

    slopes = [(loss(nudge) - loss(-nudge)) / 2e-7 for nudge in np.eye(len(weights)) * 1e-7]
    assert batch.loss == pytest.approx(loss(0), rel=1e-5)
    assert np.count_nonzero(slopes) > 10
    np.testing.assert_allclose(learner.gradient, np.divide(slopes, scale**2), atol=1e-6)


@pytest.mark.parametrize("world", [meadow(), random_table(0)], ids=["grid", "missing-actions"])
@pytest.mark.parametrize(("target_network", "double_q"), [(1, 0), (1, 1), (0, 0), (0, 1)])
def test_each_target_is_what_the_switches_say(world, target_network, double_q):
    settings = {"target_network": target_network, "double_q": double_q, "target_period": 7}
    run = stirred(Run(world, "dqn", settings | {"hidden": 9, "learning_rate": 0.03}))
    learner, ends = run.learner, 0
    for _ in range(60):
        run.make_scheduled_edits(lambda share: None)
        q = q_by(learner, learner.weights[0])
        valuing = q_by(learner, learner.target_weights) if target_network else q
        run.advance(1)
        s, a, r, s2, done, targets, estimates, _ = learner.last_batch()
        best = (q if double_q else valuing)[s2].argmax(axis=1)
        expected = r + np.where(done, 0, run.mdp.gamma * valuing[s2, best])
        np.testing.assert_allclose(targets, expected, atol=1e-3)
        np.testing.assert_allclose(estimates, q[s, a], atol=1e-3)
        ends += done.sum()
    assert ends or world is not meadow()


def test_the_target_network_stands_still_until_it_is_copied():
    run, copied = Run(ROOM, "dqn", {"target_period": 4}), []
    for _ in range(12):
        before = run.learner.target_weights.copy()
        run.advance(1)
        is_copy = np.array_equal(run.learner.target_weights, run.learner.weights[0])
        assert is_copy or np.array_equal(run.learner.target_weights, before)
        copied.append(is_copy)
    assert copied == [False, False, False, True] * 3


def test_with_no_replay_the_batch_is_the_last_step():
    run = Run(ROOM, "dqn", {"replay": False})
    for _ in range(30):
        run.advance(1)
        agent, batch = run.learner, run.learner.last_batch()
        assert (*batch.states, *batch.actions) == (agent.state, agent.action)
    assert "no replay" in explain(run).as_text()


def test_the_buffer_holds_the_latest_steps_through_changes_of_its_size():
    run, steps, room = Run(ROOM, "dqn", {"buffer": 7, "epsilon": 1}), [], 0
    for size in (7, 3, 12, 1, 4):
        run.set_parameters(buffer=size)
        for _ in range(9):
            run.advance(1)
            agent, room = run.learner, min(room + 1, size)
            steps.append([agent.state, agent.action, agent.reward, agent.next_state])
            assert kept_steps(agent) == steps[-room:]


def test_batches_are_drawn_evenly_from_the_whole_buffer():
    run = Run(ROOM, "dqn", {"first_update": 10, "updates_per_step": 200, "hidden": 4})
    run.advance(9)
    assert run.learner.updates_made == 0
    counts = np.zeros(10)
    for _ in range(200):
        run.advance(ticks=1)
        counts += np.bincount(run.learner.drawn, minlength=10)
    assert (run.steps, run.learner.updates_made, run.learner.busy) == (10, 200, False)
    assert counts == pytest.approx([640] * 10, abs=100)  # four standard deviations


def test_a_step_that_is_cut_short_bootstraps_and_an_ending_does_not():
    for row, target in ("S..G", -1 + 5), ("SG", 10):
        settings = {"step_cap": 1, "initial_value": 5, "learning_rate": 0, "replay": False}
        run, targets = Run(grid(row), "dqn", settings), set()
        for _ in range(30):
            run.advance(1)
            if run.world.action_names[run.learner.action] == "right":
                targets.add(run.learner.last_batch().targets[0].round(5))
        assert targets == {target}


def test_the_explanation_has_the_last_batchs_numbers():
    run = small_dqn(double_q=True)
    run.advance(45)
    while run.learner.last_batch().ends[-1]:
        run.advance(1)
    batch, (y, delta, loss) = run.learner.last_batch(), explain(run).lines
    assert y.result.value == batch.targets[-1]
    assert y.expression[-1][::2] == ("Q⁻(S′,A*)", batch.next_states[-1])
    assert delta.result.value == batch.targets[-1] - batch.estimates[-1]
    assert loss.result.value == pytest.approx(np.mean((batch.targets - batch.estimates) ** 2))
    assert f"{batch.targets[0]:.4g}".replace("-", "−") in loss.remark
    (overlay,) = views.snapshot(run, None).overlays
    assert overlay.states.tolist() == batch.states.tolist()


def test_the_pseudocode_follows_the_switches():
    def text(**settings):
        return as_text(pseudocode(ALGORITHMS["dqn"], ALGORITHMS["dqn"].resolve(settings)))

    assert all(words in text() for words in ("max Q⁻(S′,a)", "n = 32", "Every 100 updates"))
    assert "Q⁻" not in text(target_network=False)
    assert "Q⁻(S′,A*)" in text(double_q=True)
    assert "buffer" not in text(replay=False)


def test_the_loss_curve_is_the_mean_of_each_bin():
    run, losses = Run(ROOM, "dqn", {"hidden": 4, "batch": 2, "first_update": 11}), []
    run.advance(10)
    for _ in range(1030):
        run.advance(1)
        losses.append(run.learner.loss[0])
    curve = run.learner.loss_curve()
    np.testing.assert_allclose(curve.losses, np.reshape(losses, (-1, 2)).mean(axis=1))
    np.testing.assert_array_equal(curve.updates, np.arange(1.5, 1030, 2))
    np.testing.assert_array_equal(curve.steps, curve.updates + 10)


def test_coordinates_give_the_same_bits_in_python_and_in_any_chunks():
    settings = {"inputs": "coordinates", "hidden": "70x20", "double_q": True, "batch": 19}
    settings |= {"updates_per_step": 3, "target_period": 5, "learning_rate": 0.02}
    plain = Run(meadow(), replace(ALGORITHMS["dqn"], interpreted=True), settings)
    cut = Run(meadow(), "dqn", settings)
    for ticks in (1, 2, 40, 7, 100):
        cut.advance(ticks=ticks)
        views.snapshot(cut, None), explain(cut)
    assert everything(run_to(plain, 150)) == everything(cut)


def test_the_size_of_the_rewards_changes_nothing():
    small, large = (
        gridstudio.train(grid("S..", "..G", step_reward=-k, goal_reward=8 * k), "dqn", steps=300)
        for k in (2.0**-20, 2.0**30)
    )
    np.testing.assert_array_equal(small.q * 2.0**50, large.q)


def test_the_weights_give_q_from_an_environments_observations():
    for kind in ("coordinates", "one-hot"):
        run = gridstudio.train(ROOM, "dqn", steps=200, inputs=kind, hidden=(20, 6))
        observed, _ = gridstudio.make_env(ROOM, observation=kind).reset()
        assert [matrix.shape[1] for matrix, _ in run.weights] == [20, 6, 4]
        np.testing.assert_allclose(plain_outputs(run.weights, observed), run.q[0, 0], atol=1e-4)


@pytest.mark.parametrize("inputs", ["coordinates", "one-hot"])
def test_edits_keep_what_was_learned(inputs):
    run = Run(ROOM, "dqn", {"inputs": inputs, "epsilon": 0.5})
    run.advance(2000)
    before, steps = views.all_tables(run).values.reshape(3, 4), kept_steps(run.learner)
    run.edit(SetRules(run.world.rules.changed(goal_reward=1e6)))
    np.testing.assert_allclose(views.all_tables(run).values.reshape(3, 4), before, atol=1e-4)
    run.edit(resize(run.world, (4, 5), (1, 1)))
    after = views.all_tables(run).values.reshape(4, 5)[1:, 1:]
    np.testing.assert_allclose(after, before, atol=1)
    moved = [[s + s // 4 + 6, a, r, s2 + s2 // 4 + 6] for s, a, r, s2 in steps]
    assert kept_steps(run.learner) == moved
    run.edit(paint(0, 0, Kind.FLOWER))
    run.advance(10)
    assert np.isfinite(run.learner.estimates).all()


def test_a_breakpoint_stops_when_an_entry_that_was_never_tried_moves():
    history = History(Run(ROOM, "dqn", {"first_update": 2}))
    history.set_breakpoints(Breakpoints(entry=(10, None)))
    reasons = (history.work(Until(steps=50), Pace(1)) for _ in range(50))
    assert "entry changed" in next(filter(None, reasons))
    assert history.run.steps == 2


def test_divergence_is_a_result():
    """Actions that the buffer lacks are never corrected, yet their estimates are targets."""
    settings = {"learning_rate": 0.03, "hidden": [32] * 8, "target_network": False, "epsilon": 1}
    settings |= {"first_update": 20, "updates_per_step": 5000, "inputs": "coordinates"}
    run = gridstudio.train(ZHAO, "dqn", steps=20, seed=1, **settings)
    assert run.diverged
    assert np.isfinite(run.q[0, 0]).all()
    assert "diverged" in explain(run.run).as_text()


def test_adams_moments_never_become_denormal():
    run = Run(ROOM, "dqn", {"buffer": 1, "hidden": 8, "epsilon": 0, "batch": 1})
    run.advance(3000)
    for moments in run.learner.first_moments, run.learner.second_moments:
        assert np.abs(moments[moments != 0]).min(initial=1) > np.finfo(np.float32).tiny


def test_a_slow_tick_gets_short_pieces():
    run, pace = Run(ROOM, "dqn", {"hidden": "1024x1024", "batch": 512}), Pace(0.008)
    run.work(Until(), pace)
    assert run.ticks == 1


def test_what_it_cannot_do_is_refused():
    with pytest.raises(InputError, match="no coordinates"):
        Run(random_table(0), "dqn", {"inputs": "coordinates"})
    with pytest.raises(LimitError, match="weights; the limit"):
        Run(grid(*["." * 300] * 300), "dqn", {"inputs": "one-hot"})
    with pytest.raises(InputError, match="cannot change"):
        Run(ROOM, "dqn").set_parameters(hidden=8)


@pytest.mark.parametrize(
    ("steps", "inputs"), [(1000, "coordinates"), (1000, "one-hot"), (100, "one-hot")]
)
def test_zhaos_loss_falls_either_way_but_the_error_needs_enough_steps(steps, inputs):
    settings = {"hidden": 100, "inputs": inputs, "epsilon": 1, "first_update": steps, "batch": 100}
    run = gridstudio.train(ZHAO, "dqn", steps=steps, updates_per_step=10_000, **settings)
    error = np.sqrt(np.mean((run.values - gridstudio.solve(ZHAO).values) ** 2))
    assert run.run.learner.loss_curve().losses[-1] < 0.02
    assert error < 0.5 if steps == 1000 else error > 2
