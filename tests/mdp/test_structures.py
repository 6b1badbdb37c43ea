"""Each method that the solver chooses by an MDP's structure, against answers found without it."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import spsolve

from gridstudio.core.kernel import Kernel
from gridstudio.core.progress import Cancelled
from gridstudio.mdp.exact import evaluate, solve, solve_soft
from gridstudio.mdp.policies import uniform
from gridstudio.mdp.solver import blocks, elimination, optimum, parts, value_iteration
from gridstudio.mdp.solver.graph import strong_components
from gridstudio.mdp.solver.policy_iteration import PolicyIteration
from gridstudio.world.cells import Kind
from gridstudio.world.generators.catalogue import generate
from tests.mdp import kinds, oracles
from tests.mdp.test_against_oracles import assert_agrees, tiny_grid, tiny_undiscounted
from tests.strategies import random_world

SIZES = {
    kinds.maze: 31,
    kinds.obstacles: 30,
    kinds.open_floor: 75,
    kinds.icy_floor: 40,
    kinds.caves: 40,
    kinds.rooms: 40,
    kinds.lake: 85,
    kinds.endless: 40,
    kinds.cliffs: 40,
    kinds.regrowing: 40,
    kinds.flowers: 6,
    kinds.random_table: 500,
    kinds.car_rental: 8,
    kinds.gambler: 100,
    kinds.cards: 40,
    kinds.random_walk: 600,
    kinds.forest: 800,
    kinds.river_swim: 800,
    kinds.gusty: 30,
    kinds.inventory: 60,
    kinds.queues: 30,
}


def sparse_optimum(mdp, actions):
    """Policy iteration from these actions, with scipy's direct solver."""
    states, pairs = np.flatnonzero(mdp.playing), mdp.allowed.size
    pair = np.arange(pairs).repeat(np.diff(mdp.first))
    chances = mdp.gamma * mdp.probability * ~mdp.ends
    moves = sparse.csr_array((chances, (pair, mdp.next_state)), (pairs, mdp.states))[:, states]
    pays = np.where(
        mdp.allowed.ravel(), np.bincount(pair, mdp.probability * mdp.reward, pairs), -1e99
    )
    actions = actions[states]
    while True:
        taken = states * mdp.actions + actions
        values = spsolve((sparse.identity(len(states)) - moves[taken]).tocsc(), pays[taken])
        q = (pays + moves @ values).reshape(mdp.allowed.shape)[states]
        better = q.max(axis=1) > values + 1e-13 * (1 + np.abs(values).max())
        if not better.any():
            return values
        actions = np.where(better, q.argmax(axis=1), actions)


def assert_within_its_error(mdp):
    exact = solve(mdp)
    truth = sparse_optimum(mdp, np.where(np.isnan(exact.q), -np.inf, exact.q).argmax(axis=1))
    assert exact.converged
    rounding = 1e-11 * (1 + np.abs(truth).max())
    assert np.abs(exact.values[mdp.playing] - truth).max() <= exact.error + rounding


def refuse(*arguments):
    raise AssertionError("a slow method was used")


@pytest.mark.parametrize("kind", SIZES)
def test_each_kind_is_solved_to_its_stated_error_without_policy_iteration(kind, monkeypatch):
    monkeypatch.setattr(optimum._Solver, "iterate_policies", refuse)
    assert_within_its_error(kind(SIZES[kind], 7))


@pytest.mark.parametrize(
    "make",
    [
        lambda: kinds.flowers(5, 3, gamma=1),
        lambda: kinds.cards(30, 3, gamma=1),
        lambda: kinds.gambler(64, 3, gamma=1),
        lambda: kinds.random_walk(500, 3, gamma=1),
        lambda: kinds.random_table(600, 3, gamma=1, terminals=2),
        lambda: kinds.random_table(600, 3, gamma=0.999, terminals=1),
        lambda: kinds.scattered(Kind.FLOWER, 2, 42, 3, slip=0.2),
        lambda: kinds.generated("caves", 40, 3, slip=0.9, slip_to="any"),
        lambda: kinds.generated("rooms", 30, 3, slip=0.3, moves="king"),
    ],
)
def test_so_are_worlds_that_end(make):
    assert_within_its_error(make())


def test_a_discount_near_1_costs_a_well_mixed_table_no_digits():
    mdp = kinds.random_table(300, 1, gamma=1 - 1e-6)
    exact = solve(mdp)
    assert exact.converged
    np.testing.assert_allclose(exact.values, sparse_optimum(mdp, exact.route), rtol=1e-9)


@pytest.mark.parametrize(("gamma", "terminals"), [(0.99, 0), (0.9999, 3), (1, 3)])
def test_a_well_mixed_chain_is_never_eliminated(gamma, terminals, monkeypatch):
    monkeypatch.setattr(elimination, "splu", refuse)
    mdp = kinds.random_table(6000, 2, gamma=gamma, terminals=terminals)
    exact = evaluate(mdp, uniform(mdp))
    assert exact.converged
    np.testing.assert_allclose(exact.q.mean(axis=1), exact.values, rtol=0, atol=1e-8)


@pytest.mark.parametrize(
    ("layout", "rules"),
    [("maze", {}), ("empty", {}), ("caves", {"step_reward": 0, "gamma": 0.999})],
)
def test_a_long_map_takes_a_few_dozen_backups_a_state(layout, rules, monkeypatch):
    mdp, backups = kinds.generated(layout, 251, 5, slip=0.2, **rules), []
    slide, sweep = value_iteration._slide, value_iteration.sweep
    solve(kinds.open_floor(70, 0))  # so that `_slide` is compiled with the real `sweep`

    def sliding(*arguments):
        backups.append(slide(*arguments))
        return backups[-1]

    def sweeping(self, manner):
        backups.append(len(self.values))
        return sweep(*self._packed, self._floor, self.values, 0, len(self.values), manner)

    monkeypatch.setattr(value_iteration, "_slide", sliding)
    monkeypatch.setattr(value_iteration.ValueIteration, "_sweep", sweeping)
    assert solve(mdp).converged
    assert 0 < sum(backups) < 50 * mdp.playing.sum()


def test_a_remote_chance_on_a_lake_keeps_its_digits_at_gamma_1():
    lake = generate("lake", 60, 60, 4, holes=0.3)
    mdp = replace(lake.to_mdp(), gamma=1)
    exact = solve(mdp)
    remote = mdp.playing & (exact.values > 1e-13) & (exact.values < 1e-7)
    assert remote.sum() > 100
    np.testing.assert_allclose(exact.q[remote].max(axis=1), exact.values[remote], rtol=1e-3)
    assert exact.error < 1e-14


@pytest.mark.parametrize("seed", [23, 36, 2, 5, 8])
def test_no_value_is_left_too_high_where_a_policy_can_dawdle_for_ages(seed):
    count = int(np.random.default_rng(seed).integers(10, 300))
    kind, slip = (Kind.WALL, 2 / 3) if seed % 3 == 2 else (Kind.PIT, 0.05)
    mdp = kinds.scattered(kind, count, 40, seed, slip=slip, step_reward=0, pit_reward=0)
    for exact in (solve(mdp), solve_soft(mdp, 0.1)):
        assert exact.converged
        assert np.nanmax(exact.values) <= 10 + 1e-9


@pytest.mark.parametrize("setups", [1, 64])
def test_parts_that_get_the_methods_of_a_whole_give_the_same_answers(setups, monkeypatch):
    monkeypatch.setattr(parts, "_LARGEST", 0)
    monkeypatch.setattr(parts, "_MOST_SETUPS", setups)
    for seed, mdp in tiny_undiscounted(oracles.random_table):
        assert_agrees(mdp, solve(mdp), oracles.best_of_every_policy(mdp), seed)
    for seed in range(40):
        mdp = random_world(seed, max_side=4, max_flowers=3, gamma=0.95, slip=0.2).to_mdp()
        assert_agrees(mdp, solve(mdp), oracles.discounted_optimum(mdp), seed)


@pytest.mark.parametrize("seed", range(20))
def test_strong_components_match_scipy_and_lie_above_what_they_lead_to(seed):
    rng = np.random.default_rng(seed)
    mdp = kinds.random_table(40, seed, actions=2, successors=1 + seed % 3, terminals=3)
    usable = rng.random(mdp.allowed.shape) < 0.7
    steps = (mdp.first, mdp.next_state, mdp.ends, mdp.actions)
    label, height = strong_components(steps, usable, mdp.playing, lambda _: None)
    state, action = mdp.pair_of(np.arange(len(mdp.ends)))
    kept = usable[state, action] & ~mdp.ends
    one, other = state[kept], mdp.next_state[kept]
    graph = sparse.csr_array((np.ones(len(one)), (one, other)), (mdp.states,) * 2)
    truth = sparse.csgraph.connected_components(graph, connection="strong")[1][:40]
    assert np.array_equal(label[:40, None] == label[:40], truth[:, None] == truth)
    crossing = label[one] != label[other]
    assert (label[one] > label[other])[crossing].all()
    assert (height[one] > height[other])[crossing].all()


@pytest.mark.parametrize("make", [lambda: kinds.flowers(7, 1), lambda: kinds.random_table(900, 1)])
def test_one_core_and_two_give_the_same_bits(make, monkeypatch):
    mdp, answers = make(), []
    for least in (0, np.inf):
        monkeypatch.setattr(blocks, "_WORTH_SHARING", least)
        monkeypatch.setattr(parts, "_WORTH_SHARING", least)
        exact = solve(replace(mdp))
        answers.append((exact.values, exact.error))
    np.testing.assert_equal(*answers)


@pytest.mark.parametrize(
    "make",
    [lambda: kinds.rooms(28, 1), lambda: kinds.flowers(1, 1), lambda: kinds.gambler(20, 1)],
)
def test_the_interpreter_gives_the_same_bits(make, monkeypatch):
    mdp, answers = make(), []
    for interpreted in (True, False):
        monkeypatch.setattr(Kernel, "interpreted", interpreted)
        answers.append(solve(mdp).values)
    np.testing.assert_equal(*answers)


def test_an_elimination_can_be_cancelled_and_leaves_no_thread(monkeypatch):
    finish, factorize = threading.Event(), elimination._factorize_sparse
    monkeypatch.setattr(elimination, "_factorize_sparse", lambda m: finish.wait() and factorize(m))

    def cancel_while_eliminating(share):
        threads.extend(each for each in threading.enumerate() if each.name == "elimination")
        if threads:
            raise Cancelled

    mdp, threads = kinds.generated("empty", 40, 0), []
    try:
        evaluate(mdp, uniform(mdp), cancel_while_eliminating)
    except Cancelled:
        finish.set()
    assert finish.is_set()
    for thread in threads:
        thread.join(60)
        assert not thread.is_alive()


@pytest.mark.parametrize("make", [tiny_grid, oracles.random_table])
def test_parts_are_solved_without_looking_for_loops_only_where_none_matters(make, monkeypatch):
    errors, attempt = [], optimum._try_costly_parts
    monkeypatch.setattr(optimum, "SMALL", 0)
    monkeypatch.setattr(optimum, "in_large_part", lambda *_: None)
    monkeypatch.setattr(
        optimum, "_try_costly_parts", lambda *task: errors.append(attempt(*task)) or errors[-1]
    )
    for seed, mdp in tiny_undiscounted(make):
        assert_agrees(mdp, solve(mdp), oracles.best_of_every_policy(mdp), seed)
    assert min(errors) < max(errors) == np.inf


def test_many_flowers_at_gamma_1_need_no_search_for_loops(monkeypatch):
    monkeypatch.setattr(optimum, "find_loops", refuse)
    assert_within_its_error(kinds.flowers(6, 3, gamma=1))


def test_leaving_out_negligible_chances_costs_the_others_no_digits(monkeypatch):
    mdp = replace(generate("lake", 200, 200, 4, holes=0.27).to_mdp(), gamma=1)
    kept, choose = [], PolicyIteration._not_negligible

    def choosing(self, states):
        kept.append(len(choose(self, states)) / len(states))
        return choose(self, states)

    monkeypatch.setattr(PolicyIteration, "_not_negligible", choosing)
    values = solve(mdp).values
    assert min(kept) < 0.8
    monkeypatch.setattr(PolicyIteration, "_not_negligible", lambda _, states: states)
    truth = solve(mdp).values
    for least, share in ((1e-13, 1e-9), (1e-15, 1e-3)):
        np.testing.assert_allclose(values[truth > least], truth[truth > least], rtol=share)
