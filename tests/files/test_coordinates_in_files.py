"""Coordinates and noise, through world files, tables of transitions, exports and users' tables."""

import csv
from pathlib import Path

import numpy as np
import pytest

from gridstudio import InputError, check, from_env, from_function, load, solve
from gridstudio.files.importers.maps import export_map
from gridstudio.files.worlds.world_file import dumps, loads
from gridstudio.world.edits import graphs, tables

SAMPLES = Path(__file__).parent / "worlds"


def taxi():
    gymnasium = pytest.importorskip("gymnasium")
    env = gymnasium.make(next(name for name in gymnasium.registry if name.startswith("Taxi")))
    return from_env(env, gamma=0.9, check=False), env.unwrapped


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def small_jack():
    return load("jacks-car-rental", cars=3, most_moved=2)


def test_frozen_samples_open():
    built = load(SAMPLES / "format_2_built.toml")
    assert solve(built).values[[2, 4]] == pytest.approx([0.0625, 0.25])
    world = load(SAMPLES / "format_2_coordinates.toml")
    assert world.coordinates.values_of(1) == (0, "right")
    assert world.coordinates.walls == ((1, (-1, 0)),)
    assert world.coordinates.action_axis == ("push", (-1, 1), False)
    assert world.transitions["reward_sd"].tolist() == [0, 0, 2]
    assert dumps(world) == (SAMPLES / "format_2_coordinates.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('b = [0, "right"]', 'b = [0, "left"]', "same coordinates"),
        ('b = [0, "right"]', 'b = [0, "up"]', "up is not on the axis 'side'"),
        ('b = [0, "right"]', "b = [0]", "a value for each axis"),
        ('b = [0, "right"]', 'b = [[], "right"]', "not on the axis"),
        ('["left", "right"]', '["left", "left"]', "different numbers or words"),
        ("[-1, 1]", "[1]", "a number for each action"),
        ('axis = "side"', 'axis = "floor"', "A wall names an axis"),
        ("5.0 ± 2.0", "5 ± -2", "reward_sd must be"),
    ],
)
def test_a_fault_in_a_world_file_is_named(old, new, message):
    text = (SAMPLES / "format_2_coordinates.toml").read_text("utf-8")
    with pytest.raises(InputError, match=message):
        loads(text.replace(old, new))


def test_edits_keep_coordinates_and_noise_in_step():
    world = graphs.without_state(load(SAMPLES / "format_2_coordinates.toml"), 0)
    world = graphs.with_state(tables.renamed(world, "state", 0, "B"), "new", None)
    world = graphs.with_outcomes(world, 2, "jump", [graphs.Outcome(0, 1.0, 1.0, False, 3.0)])
    again = loads(dumps(world))
    assert again == world
    assert list(map(again.coordinates.values_of, range(3))) == [(0, "right"), None, None]
    assert again.transitions["reward_sd"].tolist() == [2, 3]


def test_taxi_has_its_axes_walls_and_actions():
    world, env = taxi()
    coordinates = world.coordinates
    assert [axis.name for axis in coordinates.axes] == ["row", "col", "passenger", "destination"]
    assert coordinates.indices.tolist() == [list(env.decode(state)) for state in range(500)]
    east, states = world.actions.index("east"), coordinates.states_in([0, 1])
    barred = {at for at in np.ndindex(5, 4) if env.P[states[at]][east][0][1] == states[at]}
    assert {wall.at[:2] for wall in coordinates.walls} == barred
    assert len(barred) == 6
    assert loads(dumps(world)) == world


def test_taxis_actions_may_still_be_numbers(tmp_path):
    world, _ = taxi()
    best = np.nan_to_num(solve(world).q, nan=0).argmax(axis=1)
    lines = ["state,action", *(f"{state},{action}" for state, action in enumerate(best))]
    (tmp_path / "policy.csv").write_text("\n".join(lines))
    followed = solve(world, policy=tmp_path / "policy.csv")
    assert followed.start_value == pytest.approx(solve(world).start_value)


def clashing():
    from collections import namedtuple

    state = namedtuple("State", "value up")
    return from_function(
        lambda s, a: [(1, state(min(s.value + 0.5, 1), a == "up"), s.value, False)],
        state(0, False),
        ["up", "=down"],
        0.5,
    )


WORLDS = [small_jack, clashing, lambda: taxi()[0], lambda: load("blackjack")]
WORLDS += [lambda: load("gambler", target=8), lambda: load("random-walk-19")]


@pytest.mark.parametrize("make", WORLDS)
def test_a_table_of_transitions_reads_back(make, tmp_path):
    world = make()
    export_map(world, tmp_path / "world.csv")
    again = load(tmp_path / "world.csv", gamma=world.gamma)

    def facts(each):
        values = solve(each).values.round(9).tolist()
        places = map(each.coordinates.values_of, range(len(values)))
        return dict(zip(each.state_names, zip(values, places, strict=True), strict=True))

    assert facts(again).items() <= facts(world).items()
    assert len(again.transitions) == len(world.transitions)
    assert again.transitions.dtype == world.transitions.dtype
    assert again.coordinates.axes[0].name == world.coordinates.axes[0].name


@pytest.mark.parametrize("make", WORLDS)
def test_an_export_reads_back_by_names_or_by_coordinates_alone(make, tmp_path):
    world = make()
    best = solve(world)
    best.export(tmp_path)
    for name in ("values", "q", "policy"):
        rows = [row for row in rows_of(tmp_path / f"{name}.csv") if list(row.values())[-1]]
        with (tmp_path / f"bare_{name}.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0])[1:], extrasaction="ignore", delimiter=";")
            writer.writeheader()
            writer.writerows(rows[::-1])
    for prefix in ("", "bare_"):
        assert check(world, tmp_path / f"{prefix}values.csv").right
        assert check(world, tmp_path / f"{prefix}q.csv").right
        assert check(world, tmp_path / f"{prefix}policy.csv").kind == "policy"
        followed = solve(world, policy=tmp_path / f"{prefix}policy.csv")
        assert followed.values == pytest.approx(best.values, abs=1e-6)


def test_an_export_has_a_column_for_each_axis(tmp_path):
    solve("blackjack").export(tmp_path)
    rows = rows_of(tmp_path / "values.csv")
    assert list(rows[0]) == ["state", "value", "player's sum", "dealer's card", "usable ace"]
    assert list(rows[23].values())[2:] == ["13", "2", "yes"]
    assert list(rows[-1].values())[2:] == ["", "", ""]


def test_a_dict_may_have_gymnasiums_observations_as_keys():
    keys = [(n, card, ace) for n in range(12, 22) for card in range(1, 11) for ace in (False, True)]
    policy = {key: "stick" if key[0] >= 20 else "hit" for key in keys}
    book = solve("blackjack", policy="book")
    assert solve("blackjack", policy=policy).values == pytest.approx(book.values)
    assert check("blackjack", dict(zip(keys, solve("blackjack").values, strict=False))).right


def test_a_state_in_two_places_is_refused(tmp_path):
    header = "state,action,next_state,probability,reward,state.x\n"
    (tmp_path / "w.csv").write_text(f"{header}a,go,b,1,0,1\na,stay,a,1,0,2\n")
    with pytest.raises(InputError, match="Line 3: 'a' needs one value on each axis"):
        load(tmp_path / "w.csv")


@pytest.mark.parametrize("name", ["FrozenLake-v1", "CliffWalking-v1"])
def test_the_labels_of_gymnasiums_grids_say_where(name):
    world = from_env(name, check=False, is_slippery=False)
    mdp, state = world.to_mdp(), {4: 9, 12: 13}[world.columns]
    row, col = divmod(state, world.columns)
    assert world.state_label(state) == f"{state} ({row},{col})"
    ways = {-1: "left", 1: "right", -world.columns: "up", world.columns: "down"}
    for action in range(4):
        moved = int(mdp.next_state[mdp.outcomes(state, action)[0]]) - state
        assert world.action_label(action) == f"{action} ({ways[moved]})"
    assert world.actions == ("0", "1", "2", "3")


def test_coordinates_may_have_commas_in_them(tmp_path):
    def onward(state, action):
        return [(1, (state[0] + 0.5, (1, 2)), 1, state[0] == 1)]

    (tmp_path / "v.csv").write_text("X1;x0;value\n(1,2);1,0;1\n(1,2);0,5;2\n(1,2);1,5;0\n")
    assert check(from_function(onward, (0.5, (1, 2)), 1), tmp_path / "v.csv").right
