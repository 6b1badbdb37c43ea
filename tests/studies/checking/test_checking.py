"""Tables come from a value iteration of the tests' own, with each mistake written into it."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridstudio
from gridstudio import InputError, check, load
from gridstudio.cli.main import main
from gridstudio.runs.decisions import acting_states
from tests.strategies import worlds

PRESETS = ["russell-norvig-4x3", "cliff-walking", "frozen-lake-4x4", "dyna-maze", "garden"]


def iterate(world, epsilon=0.0, bootstrap=False):
    """V and Q by state. With `bootstrap`, terminals start at 3 and are read."""
    mdp = world.to_mdp()
    pairs = np.repeat(np.arange(mdp.states * mdp.actions), np.diff(mdp.first))
    values = np.where(mdp.terminal, 3.0 * bootstrap, 0)
    for _ in range(400):
        future = values[mdp.next_state] * (bootstrap | ~mdp.ends)
        q = np.bincount(pairs, mdp.probability * (mdp.reward + mdp.gamma * future))
        q = np.where(mdp.playing[:, None], q.reshape(mdp.states, -1), values[:, None])
        values = (1 - epsilon) * q.max(axis=1) + epsilon * q.mean(axis=1)
    return values, q


def world_of(name, **rules):
    return load(name, **{"gamma": 0.9, "pay": "arriving", "flowers": "regrow", **rules})


def saved(tmp_path, table, fmt="%.18e"):
    np.savetxt(tmp_path / "table.csv", table, fmt, ",")
    return tmp_path / "table.csv"


def found(result):
    return [(mistake.kind, mistake.detail) for mistake in result.mistakes]


PLANTED = {
    "right": (lambda name: iterate(world_of(name)), []),
    "gamma": (lambda name: iterate(world_of(name, gamma=0.85)), [("gamma", 0.85)]),
    "leaving": (lambda name: iterate(world_of(name, pay="leaving")), [("leaving", None)]),
    "bootstraps": (
        lambda name: iterate(world_of(name), bootstrap=True),
        [("terminal-bootstraps", None)],
    ),
    "endless": (
        lambda name: iterate(world_of(name, endless=True)),
        [("terminal-bootstraps", None)],
    ),
    "epsilon": (lambda name: iterate(world_of(name), 0.15), [("epsilon-greedy", 0.15)]),
    "uniform": (lambda name: iterate(world_of(name), 1), [("uniform-policy", None)]),
}


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("mistake", PLANTED)
def test_a_planted_mistake_is_named(name, mistake, tmp_path):
    plant, expected = PLANTED[mistake]
    world, (values, q) = world_of(name), plant(name)
    for table, fmt in ((world.arrange(values), "%.18e"), (q, "%.4f")):
        result = check(world, saved(tmp_path, table, fmt))
        assert found(result) == expected
        assert result.right == (not expected)


@pytest.mark.parametrize("name", PRESETS)
def test_another_action_order_and_swapped_axes_are_named(name, tmp_path):
    world = world_of(name)
    values, q = map(world.arrange, iterate(world))
    order = ("action-order", ["left", "down", "right", "up"])
    assert found(check(world, q[..., ::-1])) == [order]
    for table in (values.T, values.T.ravel(), q.swapaxes(0, 1).reshape(-1, 4)):
        result = check(world, saved(tmp_path, table))
        assert found(result) == [("transposed", None)]
        assert not result.right
    other_gamma = iterate(world_of(name, gamma=0.8))[1]
    assert found(check(world, other_gamma[:, ::-1])) == [order, ("gamma", 0.8)]


def test_mistakes_at_gamma_one_and_the_other_way_round():
    cliff = load("cliff-walking")
    assert found(check(cliff, iterate(load("cliff-walking", gamma=0.99))[0])) == [("gamma", 0.99)]
    assert found(check(cliff, iterate(cliff, 0.1)[1])) == [("epsilon-greedy", 0.1)]
    arriving = iterate(world_of("russell-norvig-4x3"))[0]
    leaving = world_of("russell-norvig-4x3", pay="leaving")
    assert found(check(leaving, arriving)) == [("arriving", None)]


def test_the_books_table_is_the_random_policys():
    half = [0, -14, -20, -22, -14, -18, -20, -20]
    assert check("sutton-4x4", half + half[::-1], policy="random").right
    assert found(check("sutton-4x4", half + half[::-1])) == [("uniform-policy", None)]
    best = gridstudio.solve("sutton-4x4").values
    assert found(check("sutton-4x4", best, policy="random")) == [("optimal-policy", None)]


@pytest.mark.parametrize("fmt", ["%.2f", "%.3g", "%.4e", "%g"])
def test_the_tolerance_follows_the_digits(fmt, tmp_path):
    world = load("teleport-5x5")
    values = world.arrange(iterate(world)[0])
    assert check(world, saved(tmp_path, values, fmt)).right
    values[2, 3] += {"%.2f": 0.011, "%.3g": 0.11}.get(fmt, 0.002)
    result = check(world, saved(tmp_path, values, fmt))
    assert [each.place for each in result.differences()] == ["(2,3)"]
    assert not result.mistakes
    assert check(world, tmp_path / "table.csv", tolerance=0.2).right


def test_few_digits_pass_no_wrong_table(tmp_path):
    lake = load("frozen-lake-8x8", gamma=0.5)
    for fmt in ("%d", "%.1f"):
        assert not check(lake, saved(tmp_path, np.zeros((8, 8)), fmt)).right
    undiscounted = np.nan_to_num(gridstudio.solve("cliff-walking").values)
    assert not check(load("cliff-walking", gamma=0.999), saved(tmp_path, undiscounted, "%d")).right


def test_a_shape_with_two_readings_takes_the_one_that_fits():
    q = iterate(load("cliff-walking"))[1]
    assert check("cliff-walking", q.T).right
    assert check("cliff-walking", q.reshape(4, 48)).right


def test_a_terminal_does_not_count():
    values = gridstudio.solve("cliff-walking").values
    values[3, 11] = np.nan
    assert check("cliff-walking", values).right
    values[3, 11] = 10
    assert check("cliff-walking", values).right
    assert "Only terminals differ" in repr(check("cliff-walking", values))


@settings(max_examples=25)
@given(worlds())
def test_a_right_table_gets_no_diagnosis_and_a_wrong_entry_is_found(world):
    tables, acting = gridstudio.solve(world).tables, acting_states(world.to_mdp())
    states = np.flatnonzero(acting & np.isfinite(tables.q).all(axis=1))
    for table in (tables.values.copy(), tables.q.copy()) if len(states) else ():
        result = check(world, table)
        assert result.right
        assert not result.mistakes
        table[states[0]] += 0.777
        assert {each.state for each in check(world, table).differences()} == {states[0]}


@pytest.mark.filterwarnings("error")
@settings(max_examples=40, derandomize=True)
@given(worlds(), st.integers(0, 10**6), st.sampled_from([None, "random"]))
def test_any_numbers_get_a_verdict(world, seed, policy):
    rng, mdp = np.random.default_rng(seed), world.to_mdp()
    table = rng.normal(size=mdp.allowed.shape[: 1 + seed % 2]) * 10 ** rng.uniform(-3, 3)
    for odd in rng.choice([0, np.nan, np.inf, -np.inf, 1e308, -1e308, 1e-320], 2):
        table[rng.random(table.shape) < rng.choice([0, 0.1, 0.9])] = odd
    try:
        result = check(world, table, policy)
    except InputError:
        return
    assert result.verdict
    assert result.verdict.split(".")[0] in repr(result)
    assert "nan" not in repr(result)


@pytest.mark.parametrize("table", [np.zeros((3, 5)), [[1, 2], [3]], {"a": 1}, None])
def test_what_is_no_table_is_refused(table):
    with pytest.raises(InputError):
        check("cliff-walking", table)


def test_the_command_exits_by_its_verdict(tmp_path, capsys):
    path = str(saved(tmp_path, iterate(world_of("dyna-maze"))[1]))
    assert main(["check", "dyna-maze", path, "--gamma", "0.9"]) == 0
    assert "is right" in capsys.readouterr().out
    assert main(["check", "dyna-maze", path]) == 1
    assert "gamma = 0.9." in capsys.readouterr().out
    assert main(["check", "dyna-maze", path, "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["mistakes"][0]["detail"] == 0.9
    assert main(["check", "dyna-maze", path, "--tolerance", "1"]) == 0
    assert main(["check", "windy", path]) == 2
    assert "54 x 4" in capsys.readouterr().err


def test_a_table_mdp_whose_last_row_of_states_is_short_is_checked():
    world = gridstudio.load("gambler")
    world.columns = 10
    assert not gridstudio.check(world, gridstudio.solve(world).values / 2 + 0.01).right
