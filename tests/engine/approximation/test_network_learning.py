"""Ordinary rules on a network, and the operations that all networks are made of."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.api.train import Training
from gridstudio.core.errors import InputError
from gridstudio.core.kernel import Kernel
from gridstudio.engine.approximation import layers
from gridstudio.runs import views
from gridstudio.runs.debug.explanation import explain
from gridstudio.runs.events import SetParameters
from gridstudio.runs.run import Run
from tests.algorithms.samples import (
    everything,
    grid,
    meadow,
    random_change,
    random_table,
    run_to,
    worked_out,
)
from tests.engine.approximation.network_samples import inputs_of, layers_of, plain_outputs

NAMES = [name for name, each in ALGORITHMS.items() if each.accepts("features") and name != "lstd"]
IN_PYTHON = {name: replace(ALGORITHMS[name], interpreted=True) for name in NAMES}
ROOM = grid("S...", ".#..", "...G", gamma=0.9)
SMALL = {"features": "network", "hidden": "6x5"}


@pytest.mark.parametrize("seed", range(12))
def test_outputs_have_the_same_bits_compiled_and_are_right(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    states, columns = int(rng.integers(1, 150)), int(rng.integers(0, 4))
    sizes = [columns or states, *rng.integers(1, 140, rng.integers(2, 5))]
    plan, inputs = layers.plan_of(sizes), rng.normal(size=(states, columns)).astype(np.float32)
    weights = np.zeros(layers.weight_count(plan), np.float32)
    for matrix, biases in layers.unpadded(sizes, weights):
        matrix[:] = rng.normal(size=matrix.shape) / np.sqrt(len(matrix))
        biases[:] = rng.choice([-99, 0.1], len(biases))  # some units are never active
    found = []
    for interpreted in (True, False):
        monkeypatch.setattr(Kernel, "interpreted", interpreted)
        found.append(layers.outputs_of(plan, weights, inputs, np.arange(states), len(plan) - 1))
    assert found[0].tobytes() == found[1].tobytes()
    x = inputs if columns else np.eye(states)
    expected = plain_outputs(list(layers.unpadded(sizes, weights)), x)
    np.testing.assert_allclose(found[0][:, : sizes[-1]], expected, atol=1e-4)
    for layer in range(len(plan)):
        exact = layers.outputs_of(plan, weights, inputs, np.arange(states), layer)
        rough = np.empty_like(exact)
        layers._fill_roughly(plan, weights, inputs, np.arange(states), layer, rough.ravel())
        np.testing.assert_allclose(rough, exact, atol=1e-4)


@pytest.mark.parametrize("world", [ROOM, random_table(1)], ids=["coordinates", "one-hot"])
def test_td_steps_along_the_gradient_of_finite_differences(world):
    run = run_to(Run(world, IN_PYTHON["td0"], SMALL | {"hidden": "12x10"}), 60)
    learner = run.learner
    weights, scale = learner.weights[0].astype(float), learner.output_scales[0]
    run.advance(1)

    def value(state, nudge=0):
        return plain_outputs(layers_of(learner, weights + nudge), inputs_of(learner)[state])[0]

    s, nudges = learner.state, np.eye(len(weights)) * 1e-7
    gradient = np.array([(value(s, nudge) - value(s, -nudge)) / 2e-7 for nudge in nudges])
    future = 0 if learner.ended else 0.9 * value(learner.next_state)
    error = learner.reward / scale + future - value(s)
    assert learner.largest_squares[0] > gradient @ gradient * 0.999
    expected = 0.1 * error * gradient / learner.largest_squares[0]
    assert np.count_nonzero(expected) > 5
    np.testing.assert_allclose(learner.weights[0] - weights, expected, atol=2e-7)


@pytest.mark.parametrize("size", [1e-6, 1, 1e9])
def test_td_learns_values_of_any_size(size):
    world = grid("....", ".#..", "...G", gamma=0.9, step_reward=-size, goal_reward=10 * size)
    run = gridstudio.train(world, "td0", features="network", alpha=0.02, steps=40_000)
    errors = run.values - gridstudio.solve(world, policy="random").values
    assert np.sqrt(np.nanmean(errors**2)) < size


def test_actor_critic_finds_the_best_route_and_gives_pythons_bits():
    runs = [Run(ROOM, each, SMALL) for each in ("actor-critic", IN_PYTHON["actor-critic"])]
    assert everything(run_to(runs[0], 100)) == everything(run_to(runs[1], 100))
    learned = gridstudio.train(ROOM, "actor-critic", features="network", steps=10_000)
    assert learned.greedy_return == pytest.approx(gridstudio.solve(ROOM).start_value)
    assert [matrix.shape for matrix, _ in learned.policy_weights] == [(2, 32), (32, 32), (32, 4)]


@pytest.mark.parametrize("name", NAMES)
def test_each_rule_explains_its_steps_and_moves_other_states(name):
    run, moved = Run(ROOM, IN_PYTHON[name], SMALL | {"step_cap": 6}), 0
    for _ in range(14):
        run.advance(ticks=1)
        for line in explain(run).lines:
            assert worked_out(line) == pytest.approx(line.result.value, abs=1e-9)
        moved = max(moved, run.learner.last_change().reshape(12, -1).any(axis=1).sum())
    assert moved > 6


@pytest.mark.parametrize("world", [meadow(), random_table(0)], ids=["grid", "table"])
@pytest.mark.parametrize("name", ["td-lambda", "double-q", "reinforce"])
def test_live_changes_are_replayed_and_saved_exactly(name, world, tmp_path):
    rng, run = np.random.default_rng(3), Run(world, IN_PYTHON[name], SMALL)
    for _ in range(20):
        run.advance(ticks=int(rng.choice([0, 1, 8])))
        if not isinstance(change := random_change(run, rng), SetParameters):
            with suppress(InputError):
                run.change(change)
        assert not np.isinf(views.snapshot(run, None).tables.q).any()
    assert everything(run_to(run.again(), run.ticks)) == everything(run)
    Training(run).save(tmp_path / "run.gsrun")
    opened = gridstudio.open_run(tmp_path / "run.gsrun").run
    assert everything(opened) == everything(run)


def test_it_starts_from_a_constant_or_a_table():
    exact = gridstudio.solve(ROOM, policy="random").values
    for start, expected in ({"initial_value": 1e12}, 1e12), ({"initial": exact}, exact[0]):
        run = gridstudio.train(ROOM, "td0", steps=1, alpha=0, features="network", **start)
        np.testing.assert_allclose(run.values[0], expected, rtol=0.05)
        assert not run.diverged


def test_hidden_units_are_numbered_through_the_layers():
    learner = Run(ROOM, "td0", SMALL).learner
    (first, one), (second, two), _ = learner.weights_of(0)
    below = np.maximum(learner.state_inputs @ first + one, 0)
    expected = np.hstack([below, np.maximum(below @ second + two, 0)])
    assert learner.unit_count == 11
    states, units = np.array([[3, 0], [7, 7]]), np.array([10, 2, 6])
    found = learner.units_at(units, states)
    np.testing.assert_allclose(found, expected[states][..., units], atol=1e-5)


def test_lstd_needs_fixed_features():
    with pytest.raises(InputError, match="network"):
        Run(ROOM, "lstd", SMALL)
