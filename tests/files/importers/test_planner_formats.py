"""MDPs in Cassandra's format, and as lines that begin with numStates and other keywords."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridstudio
from gridstudio import InputError, load
from gridstudio.core.errors import LimitError
from gridstudio.files.worlds.loading import read_world

RAIN = """discount: 0.5
values: reward
states: dry wet
actions: wait
T: wait : dry : wet 1.0
T: wait : wet : wet 1.0
R: wait : * : * : * 1
"""
KEYWORDS = """numStates 2
numActions 1
start 0
end 1
transition 0 0 0 1.0 0.5
transition 0 0 1 2.0 0.5
mdptype episodic
discount 0.8
"""
THREE = "discount: 0.5\nstates: a b c\nactions: L R\n"


@pytest.fixture
def opened(tmp_path):
    def opened(text):
        (tmp_path / "mdp.txt").write_bytes(text.encode())
        return read_world(tmp_path / "mdp.txt")

    return opened


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (RAIN, [2, 2]),
        (f"# Rain\r{RAIN}".replace("\n", "\r").replace(" : ", ":"), [2, 2]),
        (RAIN.replace("reward", "cost"), [-2, -2]),
        (RAIN.replace(": * : * : * 1", ": dry : * 4"), [4, 0]),
        (KEYWORDS, [2.5, 0]),
        (
            KEYWORDS.replace("mdptype ", "").replace("start 0\n", "").replace("\n", " \r\n"),
            [2.5, 0],
        ),
        (KEYWORDS + "transition 1 0 1 9 1\n", [2.5, 0]),
        (KEYWORDS.replace("end 1", "end -1") + "transition 1 0 1 1 1\n", [3.5 / 0.6, 5]),
    ],
)
def test_the_values_are_as_worked_out(opened, text, values):
    assert gridstudio.solve(opened(text).world).values == pytest.approx(values)


@pytest.mark.parametrize(
    ("line", "chances"),
    [
        ("", [1, 1, 1]),
        ("start: uniform", [1, 1, 1]),
        ("start: b", [0, 1, 0]),
        ("start: 2", [0, 0, 1]),
        ("start:\n0.25 0 .75", [1, 0, 3]),
        ("start: 0 1 0", [0, 1, 0]),
        ("start include: a 2", [1, 0, 1]),
        ("start exclude: a", [0, 1, 1]),
    ],
)
def test_each_form_of_start(opened, line, chances):
    world = opened(f"{THREE}{line}\nT: * : * reset\nR: * : * : * 1").world
    expected = np.array(chances) / sum(chances)
    assert world.probabilities_of_starting() == pytest.approx(expected)
    assert dense(world)[0][1, 2] == pytest.approx(expected)


def dense(world):
    tables, rows = np.zeros((2, 2, 3, 3)), world.transitions
    places = rows["action"], rows["state"], rows["next_state"]
    tables[0][places], tables[1][places] = rows["probability"], rows["reward"]
    return tables


ROW = st.sampled_from([(1, 0, 0), (0, 0.5, 0.5), (0.25, 0, 0.75), (0, 0, 1)])
PICK = st.sampled_from(["*", 0, 1])
ENTRY = st.tuples(st.integers(0, 8), PICK, PICK, PICK, ROW, st.tuples(ROW, ROW, ROW), st.booleans())


@settings(max_examples=60, derandomize=True)
@given(st.lists(ENTRY, max_size=8))
def test_entries_in_any_form_are_assignments_in_order(opened, entries):
    chances, rewards = np.full((2, 3, 3), 1 / 3), np.ones((2, 3, 3))
    lines = [THREE, "T: * uniform", "R: * : * : * : * 1"]
    for form, action, state, onward, row, matrix, by_name in entries:
        ids = action, state, onward
        a, s, s2 = (slice(None) if each == "*" else each for each in ids)
        names = zip(ids, ("LR", "abc", "abc"), strict=True)
        head = [str(at) if at == "*" or not by_name else known[at] for at, known in names]
        paid = np.array(matrix) * 4 + 1
        kind, depth, given = [
            ("T", 1, "identity"),
            ("T", 1, matrix),
            ("T", 2, "uniform"),
            ("T", 2, row),
            ("T", 3, 0),
            ("R", 1, paid),
            ("R", 2, paid[0]),
            ("R", 3, paid[0, 0]),
            ("R", 3, -2),
        ][form]
        if kind == "T" and depth == 3:  # clear the rows, and then fill one place
            lines.append(f"T: {head[0]} : {head[1]} : * 0")
            chances[a, s], given = 0, 1 / 3 if onward == "*" else 1
        value = (
            {"identity": np.eye(3), "uniform": 1 / 3}[given] if isinstance(given, str) else given
        )
        (chances if kind == "T" else rewards)[(a, s, s2)[:depth]] = value
        spelt = given if isinstance(given, str) else "\n".join(map(str, np.ravel(given)))
        lines.append(f"{kind}: {' : '.join(head[:depth])} {spelt} # a remark: T: 0")
    read = dense(opened("\n".join(lines)).world)
    np.testing.assert_allclose(read, [chances, rewards * (chances > 0)])


def test_a_state_that_only_stays_ends_the_episode(opened):
    world, notes, _ = opened(f"{THREE}T: * : * : c 1\nR: * : a : * 3\nstart: a")
    assert world.to_mdp().terminal.tolist() == [False, False, True]
    assert notes == ["States that lead nowhere else and pay 0 end the episode: c."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RAIN.replace("T:", "observations: 2\nT:", 1), "Line 5: This is a POMDP"),
        (RAIN + "O: * uniform", "POMDP"),
        (RAIN.replace("dry : wet", "dry : wett"), "Line 5: 'wett'.*Did you mean 'wet'"),
        (RAIN.replace("wet 1.0", "wet 0.5"), "sum to 0.5"),
        (RAIN.replace("0.5", "2"), "Line 1: The discount"),
        (RAIN + "T: wait\n1 0 0", "needs 4 numbers, but has 3"),
        (RAIN + "T: wait :", "ends in the middle"),
        (RAIN + "start: 0.5 0.1", "sum to 1"),
        ("discount: 1\nvalues: cost\nT: 0 identity", "'actions:' must come first"),
        ("discount: 1\nvalues: cost\n", "no transitions"),
        (KEYWORDS.replace("0 0 1 2.0", "0 0 2 2.0"), "Line 6: 2 is no whole number from 0 to 1"),
        (KEYWORDS.replace("2.0 0.5", "2.0"), "Line 6: A transition is"),
        (KEYWORDS.replace("discount", "discont"), "Line 8: .*Did you mean 'discount'"),
        (KEYWORDS.replace("numActions 1\n", ""), "'numActions' must be given"),
    ],
)
def test_a_mistake_is_named(opened, text, message):
    with pytest.raises(InputError, match=message):
        opened(text)


@pytest.mark.parametrize(
    "text",
    [
        "states: 99999999999\nactions: 2",
        "states: 9000\nactions: 2\nT: * uniform",
        "numStates 99999999999\nnumActions 2",
    ],
)
def test_a_short_file_cannot_ask_for_too_much(opened, text):
    with pytest.raises(LimitError):
        opened(text)


def test_clearing_a_large_table_costs_nothing(opened):
    text = "states: 20000\nactions: 2\nT: * : * : * 0\nT: * identity\nR: * : * : * 1"
    assert len(opened(text).world.transitions) == 40_000


def test_gymnasiums_table_as_it_is_printed(opened):
    import gymnasium

    world = opened(str(gymnasium.make("FrozenLake-v1").unwrapped.P)).world
    world.rules = load("frozen-lake-4x4").rules
    assert gridstudio.solve(world).start_value == pytest.approx(0.542026, abs=1e-6)
