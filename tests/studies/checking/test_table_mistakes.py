"""A cause is named only where the table singles it out. The planner is the tests' own."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridstudio
from gridstudio import check, load
from gridstudio.world.grid import GridWorld
from gridstudio.world.table import TRANSITION, TableWorld


def table_world(rows, gamma):
    rows = np.array(rows, TRANSITION)
    states, actions = (range(rows[key].max() + 1) for key in ("next_state", "action"))
    world = TableWorld(tuple(map(str, states)), tuple(map(str, actions)), rows, (0,))
    world.rules = world.rules.changed(gamma=gamma)
    return world


def mixing(states, actions=2):
    rng = np.random.default_rng(states)
    rows = [
        (state, action, onward, chance, rng.integers(-3, 9), False)
        for state, action in np.ndindex(states, actions)
        for onward, chance in enumerate(rng.dirichlet(np.ones(states)))
    ]
    return table_world(rows, 0.9)


WORLDS = {
    "lake": cache(lambda: load("frozen-lake-4x4", gamma=0.9)),
    "4x3": cache(lambda: load("russell-norvig-4x3", gamma=0.9, pay="arriving")),
    "small": cache(lambda: GridWorld.from_rows("S..", "..G", gamma=0.9)),
    "corridor": cache(lambda: GridWorld.from_rows("S.G", gamma=0.9, slip=0.2)),
    "two states": cache(lambda: mixing(2)),
    "five states": cache(lambda: mixing(5)),
}


def bellman(x):
    return (x.p * (x.r + x.gamma * x.v)).sum()


def plan(world, backup=bellman, sweeps=150, in_place=False, start=0.0, choose=max, dtype=float):
    mdp = world.to_mdp()
    values = np.where(mdp.playing, start, 0).astype(dtype)
    q = np.zeros((mdp.states, mdp.actions))
    for _ in range(sweeps):
        source = values if in_place else values.copy()
        for state in np.flatnonzero(mdp.playing):
            for action in range(mdp.actions):
                at = mdp.outcomes(state, action)
                at = slice(at.start, at.stop)
                x = SimpleNamespace(p=mdp.probability[at], r=mdp.reward[at], gamma=mdp.gamma)
                x.v, x.own = source[mdp.next_state[at]], source[state]
                q[state, action] = backup(x)
            values[state] = choose(q[state])
    return values, q


def found(world, table, **options):
    return [(each.kind, each.detail) for each in check(world, table, **options).mistakes]


@pytest.mark.parametrize("name", ["lake", "4x3", "two states", "five states"])
@pytest.mark.parametrize("in_place", [False, True])
def test_stopping_early_is_not_taken_for_another_gamma(name, in_place):
    world = WORLDS[name]()
    for sweeps in (2, 4, 9):
        values, q = plan(world, sweeps=sweeps, in_place=in_place)
        assert found(world, values) == [("stopped-early", sweeps)]
        if not in_place:
            assert found(world, q) == [("stopped-early", sweeps)]


def test_thirty_sweeps_that_a_free_gamma_would_fit():
    rows = [(state, 0, onward, 0.5, 1 + 2 * state, False) for state, onward in np.ndindex(2, 2)]
    assert found(table_world(rows, 0.95), [30.4144, 32.4144]) == [("stopped-early", 30)]


def test_the_books_third_sweep_of_the_random_policy():
    values = plan(load("sutton-4x4"), sweeps=3, choose=np.mean)[0]
    assert list(values[:4].round(1)) == [0, -2.4, -2.9, -3]
    assert found("sutton-4x4", values, policy="random") == [("stopped-early", 3)]


def test_a_state_in_which_no_episode_acts_is_no_evidence():
    world = table_world([(0, 0, 1, 1, 5, True), (1, 0, 0, 1, -1, False)], 1)
    result = check(world, [5, 0])
    assert result.right
    assert not result.mistakes
    assert result.remarks == [
        "It differs only where no episode acts, so a learner never updates it: 1."
    ]


def test_a_learner_with_another_gamma_may_leave_such_states_at_zero():
    rows = "S...G#..", ".....#.G"
    values = gridstudio.solve(GridWorld.from_rows(*rows, gamma=0.8)).values
    values[:, 6:] = 0
    assert found(GridWorld.from_rows(*rows, gamma=0.9), values) == [("gamma", 0.8)]


def test_the_rivals_are_named_in_their_turn():
    lake = WORLDS["lake"]()
    values, q = plan(lake)
    assert found(lake, lake.arrange(values)[::-1]) == [("rows-reversed", None)]
    assert found(lake, plan(load("frozen-lake-4x4", gamma=0.9, slip=0))[1]) == [("no-slip", None)]
    assert found(lake, 0 * q) == [("all-zero", None)]
    late = plan(WORLDS["4x3"](), lambda x: x.gamma * (x.p * (x.r + x.v)).sum())[0]
    assert found(WORLDS["4x3"](), late) == [("reward-discounted", None)]


def test_two_causes_that_give_one_table_are_not_named():
    """On a lake, paying on leaving and discounting the reward both scale every value by gamma."""
    result = check(WORLDS["lake"](), 0.9 * plan(WORLDS["lake"]())[0])
    assert not result.mistakes
    assert result.remarks[0] == "These numbers do not single out one cause."
    assert sum(remark.startswith("One that fits") for remark in result.remarks) == 2


KINDS = {
    "reward unweighted": "reward-unweighted",
    "last outcome": "one-outcome",
    "own value": "wrong-state",
    "min": "min-for-max",
    "minus": "minus-for-plus",
    "integers": "integer-table",
}
BUGS = {
    "no probabilities": {"backup": lambda x: (x.r + x.gamma * x.v).mean() + 0.1},
    "reward unweighted": {"backup": lambda x: x.r.sum() + x.gamma * (x.p * x.v).sum()},
    "last outcome": {"backup": lambda x: (x.p * (x.r + x.gamma * x.v))[-1]},
    "own value": {"backup": lambda x: (x.p * (x.r + x.gamma * x.own)).sum()},
    "another step reward": {"backup": lambda x: bellman(x) - 0.5},
    "doubled rewards": {"backup": lambda x: bellman(x) + (x.p * x.r).sum()},
    "minus": {"backup": lambda x: (x.p * (x.r - x.gamma * x.v)).sum()},
    "nearly the mean": {"choose": lambda q: sum(q) / 3.9},
    "min": {"choose": min},
    "integers": {"dtype": int},
    "early from ones": {"sweeps": 5, "start": 1.0},
    "early at another gamma": {"sweeps": 2, "backup": lambda x: (x.p * (x.r + 0.7 * x.v)).sum()},
}


@pytest.mark.parametrize("bug", BUGS)
def test_a_mistake_gets_its_own_name_or_none(bug):
    for name, make in WORLDS.items():
        for table in plan(make(), **BUGS[bug]):
            for written in (table, table.round(2)):
                true = KINDS.get(bug) if written.any() else "all-zero"
                assert found(make(), written) in ([], [(true, None)]), name


@settings(max_examples=60, derandomize=True)
@given(
    st.sampled_from(list(WORLDS)),
    st.integers(0, 9999),
    st.sampled_from([1, 2, 4, 12]),
    st.sampled_from(["one", "each", "shift", "scale"]),
)
def test_random_errors_get_no_name(name, seed, decimals, way):
    world, rng = WORLDS[name](), np.random.default_rng(seed)
    best = gridstudio.solve(world).tables
    table = (best.q if seed % 2 else best.values).copy()
    size = 10 ** rng.uniform(-2, 0.5)
    if way == "one":
        table.flat[rng.integers(table.size)] += rng.normal(0, size)
    elif way == "scale":
        table *= 1 + rng.normal(0, size / 3)
    else:
        table += rng.normal(0, size, table.shape if way == "each" else ())
    written = table.round(decimals)
    assert not found(world, written) or not np.nan_to_num(written).any()
