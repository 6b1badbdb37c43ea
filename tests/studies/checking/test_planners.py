"""Students' planners over `env.unwrapped.P`: no right one is accused, and no bug is misnamed."""

from functools import cache

import numpy as np
import pytest

from gridstudio import check
from tests.studies.checking.students import (
    BUGGY_PLANNERS,
    env,
    policy_iteration,
    value_iteration,
    world,
)

WORLDS = ["cliff", "lake", "big lake", "taxi"]


@cache
def planned(name, bug):
    return value_iteration(name, 0.9, theta=1e-7, **BUGGY_PLANNERS[bug][0])


def kinds(result):
    return [mistake.kind for mistake in result.mistakes]


@pytest.mark.parametrize("name", WORLDS)
@pytest.mark.parametrize("gamma", [0.9, 0.99])
def test_right_planners_are_not_accused(name, gamma):
    exact_values, policy = policy_iteration(name, gamma)
    assert check(world(name, gamma), exact_values).right
    assert check(world(name, gamma), policy).right
    for options in ({"theta": 1e-10}, {"theta": 1e-4}, {"theta": 1e-6, "in_place": False}):
        for table in value_iteration(name, gamma, **options):
            result = check(world(name, gamma), table)
            assert result.policy_optimal
            assert not result.mistakes
            assert result.standing in ("exact", "converged")
            assert result.right or options["theta"] > 1e-10
            start = env(name).unwrapped.initial_state_distrib @ exact_values
            assert result.greedy_return == pytest.approx(start) == result.optimal_value


@pytest.mark.parametrize("name", WORLDS)
@pytest.mark.parametrize("bug", BUGGY_PLANNERS)
def test_no_bug_is_misnamed(name, bug):
    for table in planned(name, bug):
        true = BUGGY_PLANNERS[bug][1] if table.any() else "all-zero"
        assert kinds(check(world(name, 0.9), table)) in ([], [true])


@pytest.mark.parametrize(
    ("bug", "names"),
    [
        ("ignores done", ["taxi"]),
        ("own state", ["big lake"]),
        ("masks the reward", ["cliff", "taxi"]),
        ("= for +=", ["lake", "big lake"]),
        ("returns in the loop", ["lake", "big lake"]),
        ("P[0]", ["lake", "big lake"]),
        ("no p", ["lake", "big lake"]),
        ("p on r", ["lake", "big lake"]),
        ("p on v", ["lake", "big lake"]),
        ("np.mean", ["big lake"]),
        ("gamma on both", WORLDS),
        ("gamma on r", WORLDS),
        ("no gamma", WORLDS),
        ("minus", ["cliff", "taxi"]),
        ("mean", WORLDS),
        ("min", ["cliff", "taxi"]),
        ("sum", WORLDS),
        ("last action", WORLDS),
        ("best = 0", ["taxi"]),
        ("integers", ["taxi"]),
        ("ten sweeps", WORLDS),
        ("three sweeps in place", WORLDS),
    ],
)
def test_a_bug_is_named_from_v_and_from_q(bug, names):
    for name in names:
        for table in planned(name, bug):
            assert kinds(check(world(name, 0.9), table)) == [BUGGY_PLANNERS[bug][1]], name


def test_two_bugs_that_leave_one_table_are_both_offered():
    """Ignoring `done` on the cliff, and always going up, both make every state worth -10."""
    values, q = planned("cliff", "ignores done")
    result = check(world("cliff", 0.9), values)
    assert (kinds(result), result.standing) == ([], "mistaken")
    assert "after the episode has ended" in repr(result)
    assert "one and the same action" in repr(result)
    assert kinds(check(world("cliff", 0.9), q)) == ["terminal-bootstraps"]


@pytest.mark.parametrize("name", ["cliff", "taxi"])
def test_the_wrong_state_is_named_from_q_where_v_is_a_policys_too(name):
    values, q = planned(name, "own state")
    assert "needs the next state's value" in repr(check(world(name, 0.9), values))
    assert kinds(check(world(name, 0.9), q)) == ["wrong-state"]


@pytest.mark.parametrize("name", WORLDS)
def test_policy_iteration_that_stops_too_soon(name):
    values = policy_iteration(name, 0.9, rounds=4)[0]
    assert kinds(check(world(name, 0.9), values)) == ["unimproved-policy"]
    values = policy_iteration(name, 0.9, rounds=2)[0]
    assert kinds(check(world(name, 0.9), values)) in ([], ["unimproved-policy"])


def test_gamma_applied_twice_is_named():
    result = check(world("lake", 0.95), value_iteration("lake", 0.95**2)[0])
    assert [(each.kind, each.detail) for each in result.mistakes] == [("gamma", 0.9025)]


def test_rewards_alone_are_described():
    for table in planned("taxi", "mask reversed"):
        assert "done mask" in repr(check(world("taxi", 0.9), table))


def test_an_environments_grid_may_be_turned_or_upside_down():
    values, q = value_iteration("lake", 0.9)
    lake = world("lake", 0.9)
    assert kinds(check(lake, values.reshape(4, 4).T)) == ["transposed"]
    assert kinds(check(lake, values.reshape(4, 4)[::-1])) == ["rows-reversed"]
    assert check(lake, q[:, ::-1]).mistakes[0].detail == ["3", "2", "1", "0"]


def test_an_environment_is_taken_as_it_is_with_the_students_gamma():
    values, q = value_iteration("lake", 0.9)
    result = check(env("lake"), q, gamma=0.9)
    assert result.right
    assert not result.warnings
    forgot = check(env("lake"), values)
    assert forgot.mistakes[0].detail == 0.9
    assert "gamma is 1" in repr(forgot)


def test_states_in_which_no_episode_acts_do_not_count():
    values, q = value_iteration("cliff", 0.9)
    values[37:], q[37:] = -100, np.nan
    for table in (values, q):
        result = check(world("cliff", 0.9), table)
        assert result.right
        assert result.compared.sum() == table[:37].size
