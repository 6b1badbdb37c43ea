import subprocess
import sys

import numpy as np
import pytest

from gridstudio.core.errors import InputError
from gridstudio.core.kernel import Kernel
from gridstudio.core.progress import Cancelled
from gridstudio.mdp.exact import evaluate, solve, solve_soft
from gridstudio.mdp.policies import lookahead, share_evenly, soften, uniform
from gridstudio.mdp.reach import shortest_path
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import Rules
from tests.mdp.oracles import dense, discounted_optimum, random_table, table
from tests.strategies import random_world

SUTTON = ("G...", "....", "....", "...G")
CLIFF = (*["." * 12] * 3, "SCCCCCCCCCCG")


def grid(*rows, **rules):
    return GridWorld.from_rows(*rows, **rules).to_mdp()


def test_the_goal_pays_once():
    exact = solve(grid("SG"))
    assert exact.values.tolist() == [10, 0]
    assert exact.q.tolist() == [[9, 10, 9, 9], [0, 0, 0, 0]]
    assert exact.route.tolist() == [1, -1]


def test_cliff_cells_have_no_value_or_arrow():
    exact = solve(grid(*CLIFF, goal_reward=None))
    assert exact.start_value == -13
    assert np.isnan(exact.values[37:47]).all()
    assert np.isnan(exact.q[37:47]).all()
    assert not exact.best[37:].any()


def test_the_limits_of_sarsa_and_q_learning_on_the_cliff():
    mdp = grid(*CLIFF, goal_reward=None)
    assert solve_soft(mdp, 0.1).start_value == pytest.approx(-20.71, abs=0.005)
    exploring = soften(mdp, share_evenly(mdp, solve(mdp).best), 0.1)
    assert evaluate(mdp, exploring).start_value == pytest.approx(-50.80, abs=0.005)


def test_tied_actions_are_all_shown():
    assert solve(grid(*SUTTON, goal_reward=None)).best[6].all()
    slippery = solve(grid("S....", *["....."] * 3, "....G", slip=0.2))
    assert slippery.best[0].tolist() == [False, True, True, False]


def test_a_distant_goal_still_shows_its_direction():
    exact = solve(grid("S" + "." * 500 + "G", gamma=0.9, step_reward=0, goal_reward=1))
    assert exact.start_value == pytest.approx(0.9**500, rel=1e-9, abs=0)
    assert exact.best[0].tolist() == [False, True, False, False]


def test_always_up_marks_the_states_that_never_end():
    mdp = grid(*SUTTON, goal_reward=None)
    exact = evaluate(mdp, np.eye(4)[np.zeros(16, int)])
    assert exact.values[::4].tolist() == [0, -1, -2, -3]
    assert np.flatnonzero(exact.losing).tolist() == [1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14]
    assert exact.start_value is None


@pytest.mark.parametrize("slip", [0, 0.2])
def test_going_on_for_nothing_beats_a_pit(slip):
    assert solve(grid("S.H", step_reward=0, slip=slip)).start_value == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("slip", [0, 0.2])
def test_among_free_ties_the_route_ends_the_episode(slip):
    exact = solve(grid("S...G", step_reward=0, goal_reward=1, slip=slip))
    assert exact.best[:4].all()
    assert exact.route.tolist() == [1, 1, 1, 1, -1]


def test_the_frozen_lake_is_crossed_14_times_in_17():
    lake = ("S...", ".H.H", "...H", "H..G")
    mdp = grid(*lake, step_reward=0, goal_reward=1, pit_reward=0, slip=2 / 3)
    assert solve(mdp).start_value == pytest.approx(14 / 17, abs=1e-9)


@pytest.mark.parametrize(("back", "worth"), [(-2, -9), (-1, 0.5), (-0.5, None)])
def test_a_loop_of_mixed_rewards_is_judged_by_its_sum(back, worth):
    exact = solve(table([(0, 0, 1, 1, 1), (1, 0, 0, 1, back), (1, 1, 2, 1, -10)]).to_mdp())
    assert exact.gaining_loop.tolist() == [worth is None] * 2 + [False]
    assert exact.values[0] == pytest.approx(worth or np.nan, nan_ok=True)


def test_a_risk_of_losing_forever_is_refused_at_any_price():
    rows = [(0, 0, 1, 1e-9, 0), (0, 0, 2, 1 - 1e-9, 100), (0, 1, 2, 1, -5), (1, 0, 1, 1, -1e-9)]
    exact = solve(table(rows).to_mdp())
    assert exact.losing.tolist() == [False, True, False]
    np.testing.assert_array_equal(exact.q[0], [np.nan, -5])


@pytest.mark.parametrize("gamma", [0, 0.5, 0.999, 0.999999])
def test_pacing_between_flowers_is_a_geometric_series(gamma):
    exact = solve(grid("S**", flowers="regrow", gamma=gamma))
    assert exact.converged
    assert exact.start_value == pytest.approx(5 / (1 - gamma), abs=1e-6)


def test_a_long_random_walk_takes_its_closed_form():
    length = 2040
    mdp = grid("G" + "." * (length - 1) + "G", moves="two", goal_reward=None)
    place = np.arange(length + 1)
    values = evaluate(mdp, uniform(mdp)).values
    np.testing.assert_allclose(values, -place * (length - place), rtol=0, atol=1e-6)


@pytest.mark.parametrize("length", [30, 200])
def test_a_walk_that_drifts_away_from_the_goal_takes_its_closed_form(length):
    mdp = grid("S" + "." * (length - 1) + "G", moves="two", goal_reward=None)
    exact = evaluate(mdp, np.tile([0.25, 0.75], (mdp.states, 1)))
    # Gaining a cell from the nth takes 4 + 3 x the steps of gaining the one before.
    steps = sum(6 * 3**cell - 2 for cell in range(length))
    assert exact.converged
    assert exact.start_value == pytest.approx(-steps, rel=1e-13)


def test_hopeless_arithmetic_gives_no_number():
    mdp = grid("G" + "." * 400 + "G", moves="two")
    # Two haunts, between which the walk hardly ever passes.
    right = np.where(np.arange(mdp.states) % 200 < 100, 0.75, 0.25)
    exact = evaluate(mdp, np.column_stack([right, 1 - right]))
    assert not exact.converged
    assert exact.start_value is None


def test_a_hopeless_optimum_gives_no_number_either():
    exact = solve_soft(grid("S" + "." * 40 + "G", moves="two", step_reward=0.5), 0.1)
    assert not exact.converged
    assert exact.start_value is None


def test_rewards_that_cancel_hide_no_tie():
    gamble = [(0, 1, 1, 0.1, 3), (0, 1, 2, 0.3, -1), (0, 1, 3, 0.6, 0)]
    exact = solve(table([(0, 0, 1, 1, 0), *gamble]).to_mdp())
    assert exact.best[0].all()


@pytest.mark.parametrize("seed", range(12))
def test_interpreted_and_compiled_kernels_agree_to_the_bit(seed, monkeypatch):
    mdp, answers = random_world(seed, max_side=3).to_mdp(), []
    for interpreted in (True, False):
        monkeypatch.setattr(Kernel, "interpreted", interpreted)
        found = [solve(mdp), solve_soft(mdp, 0.1), evaluate(mdp, uniform(mdp))]
        answers.append([(each.values, each.q, each.route) for each in found])
    np.testing.assert_equal(*answers)


def test_a_textbook_world_is_solved_without_numba_or_scipy():
    code = f"""if True:
        import sys
        from gridstudio.mdp.exact import solve
        from gridstudio.core import compiler
        from gridstudio.world.grid import GridWorld
        compiler._NUMBA_SECONDS = 1e9
        assert solve(GridWorld.from_rows(*{CLIFF}).to_mdp()).route[36] == 0
        assert not {{"numba", "scipy"}} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("chances", [[[1, 0]], [[0.5, 0.4]] * 2, [[2, -1]] * 2, [[np.nan, 1]] * 2])
def test_a_policy_must_be_probabilities(chances):
    with pytest.raises(InputError, match="probabilities"):
        evaluate(grid("SG", moves="two"), np.array(chances))


def test_progress_can_cancel():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        solve(grid(*CLIFF, slip=0.2), cancel)


@pytest.mark.parametrize("seed", range(10))
def test_lookahead_is_one_dense_backup(seed):
    mdp, rng = random_table(seed, gamma=0.9).to_mdp(), np.random.default_rng(seed)
    values, states = rng.random(mdp.states), rng.integers(mdp.states, size=(2, 3))
    moves, pays = dense(mdp)
    expected = np.where(mdp.allowed, pays + 0.9 * moves @ values, np.nan)
    np.testing.assert_allclose(lookahead(mdp, values, states), expected[states])
    assert lookahead(mdp, values, states[:0]).shape == (0, 3, mdp.actions)


def test_policies_use_only_the_actions_that_a_state_has():
    mdp = table([(0, 0, 1, 1, 0), (0, 2, 1, 1, 0)]).to_mdp()
    assert uniform(mdp)[0].tolist() == [0.5, 0, 0.5]
    assert share_evenly(mdp, np.zeros((2, 3), bool))[0].tolist() == [0.5, 0, 0.5]
    assert soften(mdp, np.eye(3)[[0, 0]], 0.5)[0].tolist() == [0.75, 0, 0.25]


@pytest.mark.parametrize("rules", [{}, {"pay": "leaving"}, {"endless": True}, {"slip": 0.5}])
def test_the_shortest_path_counts_steps_to_a_goal(rules):
    assert shortest_path(grid("S#G", "...", **rules)) == 4
    assert shortest_path(grid("S#G", **rules)) is None
    assert shortest_path(grid("..G", **rules)) == 1


def test_a_way_out_too_unlikely_to_round_gives_no_hang_or_false_answer():
    exact = solve(table([(0, 0, 0, 1, -1), (0, 0, 1, 1e-17, -1), (0, 1, 0, 1, -2)]).to_mdp())
    assert exact.start_value == pytest.approx(-1e17) or not exact.converged


@pytest.mark.parametrize("seed", range(10))
def test_a_huge_value_elsewhere_blurs_no_small_one(seed):
    rng = np.random.default_rng(seed)
    rows = [
        (state, action, after, 0.5, rng.random())
        for state, action in np.ndindex(12, 3)
        for after in (state + rng.integers(-1, 2, 2)) % 12
    ]
    exact = solve(table([*rows, (12, 0, 12, 1, -1e11)], gamma=0.9999).to_mdp())
    alone = discounted_optimum(table(rows, gamma=0.9999).to_mdp())
    assert exact.converged
    np.testing.assert_allclose(exact.values[:12], alone, rtol=0, atol=1e-6)


def test_rounding_does_not_flip_ties_for_ever():
    kinds = np.zeros(200 * 200, int)
    kinds[1 + np.random.default_rng(1).choice(len(kinds) - 2, 4000, replace=False)] = Kind.PIT
    kinds[0], kinds[-1] = Kind.START, Kind.GOAL
    world = GridWorld(cells_of(kinds.reshape(200, 200)), rules=Rules(step_reward=0, slip=0.2))
    exact = solve(world.to_mdp())
    assert exact.converged
    assert np.nanmax(exact.values) == pytest.approx(10, abs=1e-9)
