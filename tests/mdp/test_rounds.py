"""Modified policy iteration on tables of the shapes that it is chosen for."""

from dataclasses import replace

import numpy as np
import pytest

from gridstudio.core.kernel import Kernel
from gridstudio.core.progress import no_progress
from gridstudio.mdp.exact import solve
from gridstudio.mdp.solver import blocks, modified_policy_iteration, optimum
from gridstudio.mdp.solver.modified_policy_iteration import solve_in_rounds
from gridstudio.mdp.solver.rows import rows_of
from gridstudio.mdp.solver.shape import shape_of
from tests.mdp import kinds, oracles
from tests.mdp.test_structures import assert_within_its_error, refuse


def renumbered(mdp, numbers):
    state, action = mdp.pair_of(np.arange(len(mdp.reward)))
    columns = (numbers[state], action, numbers[mdp.next_state], mdp.probability, mdp.reward)
    return kinds.tabled(mdp.gamma, [column[mdp.playing[state]] for column in columns])


def mirrored(mdp):
    return renumbered(mdp, np.arange(mdp.states)[::-1])


def shuffled(mdp):
    return renumbered(mdp, np.random.default_rng(0).permutation(mdp.states))


def wearing_machine(ages):
    age, wear = np.arange(ages)[:, None], np.arange(4)
    running = (age, 0, (age + wear).clip(0, ages - 1), [0.5, 0.3, 0.15, 0.05], -age / ages)
    return kinds.tabled(0.999, running, (age, 1, 0, 1, -30.0))


def alternating(states):
    """Every step goes from an even state to an odd one, or back."""
    rng, (state, action, _) = np.random.default_rng(0), np.indices((states, 3, 4))
    after = 2 * rng.integers(states // 2, size=state.shape) + 1 - state % 2
    return kinds.tabled(0.999, (state, action, after, 0.25, rng.random((states, 3, 1)) + state % 2))


@pytest.mark.parametrize(
    "make",
    [
        lambda: mirrored(kinds.river_swim(900, 2)),
        lambda: mirrored(kinds.forest(900, 2)),
        lambda: mirrored(kinds.queues(35, 2)),
        lambda: mirrored(kinds.inventory(80, 2)),
        lambda: shuffled(kinds.queues(25, 2)),
        lambda: shuffled(kinds.inventory(80, 2)),
        lambda: shuffled(kinds.car_rental(6, 2)),
        lambda: wearing_machine(700),
        lambda: alternating(600),
    ],
)
def test_tables_need_no_other_method_however_their_states_are_numbered(make, monkeypatch):
    monkeypatch.setattr(optimum, "_Solver", refuse)
    assert_within_its_error(make())


@pytest.mark.parametrize("layout", ["maze", "caves", "lake", "empty"])
@pytest.mark.parametrize("side", [21, 61, 70])
def test_a_map_is_not_taken_for_a_table(layout, side):
    assert not any(shape_of(kinds.generated(layout, side, 3, slip=0.2, gamma=0.99)))


def made_of_few_rows(seed):
    """Rows that repeat, or differ in one outcome; missing actions; and ends in any state."""
    rng = np.random.default_rng(seed)
    states, length = rng.integers(2, 30), rng.integers(1, 25)
    shape, few = (states, 5, length), rng.integers(1, 6)
    after, chances = rng.integers(states, size=(few, length)), rng.dirichlet(np.ones(length), few)
    row, (state, action, _) = rng.integers(few, size=shape[:2]), np.indices(shape)
    after, present = after[row], (rng.random(shape[:2]) < 0.9) | (action[..., 0] == seed % 5)
    after[rng.integers(states), :, -1] = 0
    columns = (state, action, after, chances[row], rng.normal(size=shape))
    mdp = kinds.tabled((0, 0.5, 0.95, 0.999)[seed % 4], [column[present] for column in columns])
    return replace(mdp, ends=rng.random(len(mdp.ends)) < 0.005) if seed % 3 == 0 else mdp


@pytest.mark.parametrize("mixed", [True, False])
def test_either_kind_of_sweep_is_right_on_any_table(mixed):
    for seed in range(120):
        mdp = made_of_few_rows(seed)
        values = np.empty(mdp.states)
        error = solve_in_rounds(mdp, values, 1e-9, mixed, no_progress)
        assert error < 1e-8, seed
        truth = oracles.discounted_optimum(mdp)
        assert np.abs(values - truth).max() <= error + 1e-12 * (1 + np.abs(truth).max()), seed


def test_a_row_that_repeats_is_found():
    assert 49 <= len(rows_of(kinds.car_rental(6, 0)).distinct) < 60
    assert not len(rows_of(kinds.random_table(50, 0, successors=9)).distinct)


def test_a_policy_that_sweeps_do_not_settle_is_solved_outright(monkeypatch):
    monkeypatch.setattr(modified_policy_iteration, "_MOST_DOUBLE_SWEEPS", 3)
    assert_within_its_error(kinds.queues(20, 1))


@pytest.mark.parametrize(
    "make",
    [
        lambda: kinds.car_rental(4, 1),
        lambda: kinds.inventory(20, 1),
        lambda: kinds.queues(9, 1),
        lambda: kinds.random_table(40, 1),
    ],
)
def test_the_interpreter_gives_the_same_bits(make, monkeypatch):
    mdp, answers = make(), []
    for interpreted in (True, False):
        monkeypatch.setattr(Kernel, "interpreted", interpreted)
        answers.append(solve(mdp).values)
    np.testing.assert_equal(*answers)


@pytest.mark.parametrize("mixed", [True, False])
def test_two_cores_give_the_answer_of_one(mixed, monkeypatch):
    for seed in range(120):
        mdp, answers = made_of_few_rows(seed), []
        for outcomes in (0, 10**9):
            monkeypatch.setattr(blocks, "_WORTH_SHARING", outcomes)
            answers.append(np.empty(mdp.states))
            assert solve_in_rounds(mdp, answers[-1], 1e-9, mixed, no_progress) < 1e-8, seed
        np.testing.assert_allclose(*answers, rtol=1e-12, atol=2e-9)
