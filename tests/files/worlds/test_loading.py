import math

import pytest

from gridstudio import load
from gridstudio.core.errors import InputError
from gridstudio.files.importers.maps import export_map, format_map
from gridstudio.files.worlds.loading import read_world
from gridstudio.mdp.exact import solve

HEADER = "state,action,next_state,probability,reward\n"


@pytest.fixture
def file(tmp_path):
    def file(text, name="map.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return file


def test_a_map_without_ends_opens_with_notes_unless_they_are_given(file):
    world, notes, is_world_file = read_world(file("..\n.#"))
    assert (world.name, is_world_file) == ("map", False)
    assert ["no start" in notes[0], "no goal" in notes[1]] == [True, True]
    assert read_world(file("..\n.#"), start="0,0", goal=(0, 1)).notes == []


def test_load_logs_what_it_assumed(file, caplog):
    load(file("S01G"))
    assert caplog.messages == ["0 was read as floor and 1 as wall."]


def test_like_takes_rules_only_and_other_options_override_it(file):
    world = load(file("S.G"), like="windy-gusts", gamma=0.5, slip="1/4")
    assert world.rules == load("windy-gusts").rules.changed(gamma=0.5, slip=0.25)
    assert not world.cells["wind_strength"].any()


def test_start_and_goal_replace_the_maps_own(file):
    assert format_map(load(file("S.GG"), start="(0, 3)", goal=(0, 0)).cells) == "G..S\n"
    assert read_world(file("S*G"), start="0,1").notes == ["The start replaces the flower at (0,1)."]
    # The near exit of this world has a reward of its own, which goes with it.
    assert math.isnan(load("discount-grid", goal=(0, 0)).cells["reward"][2, 2])
    assert load("braised-pork", start="full").starts == (2,)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("dyna-maze", {"start": (1, 2)}, r"start: \(1,2\) is a wall"),
        ("dyna-maze", {"goal": (6, 0)}, "off the map"),
        ("dyna-maze", {"goal": (-1, 0)}, "off the map"),
        ("dyna-maze", {"goal": "x"}, "not a cell"),
        ("dyna-maze", {"start": (0, 8)}, "cannot both be"),
        ("dyna-maze", {"start": (0, 0), "goal": (0, 0)}, "cannot both be"),
        ("dyna-maze", {"like": "wndy"}, "Did you mean 'windy'"),
        ("dyna-maze", {"like": "braised-pork"}, "each other's rules"),
        ("dyna-maze", {"step_rewrd": 1}, "Did you mean 'step_reward'"),
        ("braised-pork", {"slip": 0.1}, "only gamma"),
        ("clif-walking", {}, "Did you mean 'cliff-walking'"),
        ("nowhere/a.txt", {}, "no file or preset"),
    ],
)
def test_a_bad_option_is_named(source, options, message):
    with pytest.raises(InputError, match=message):
        load(source, **options)


def test_a_preset_is_found_beside_a_folder_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "windy").mkdir()
    assert load("windy").name == "Windy gridworld"
    assert load("Windy_King") == load("windy-king")


def test_a_moving_ai_map_gives_octile_lengths(file):
    path = file("type octile\r\nheight 3\r\nwidth 4\r\nmap\r\nG.S.\r\n..T.\r\nW@O.\r\n")
    world = load(path, start=(1, 0), goal=(2, 3))
    assert format_map(world.cells).split() == ["....", "S.#.", "###G"]
    # One diagonal; the corner of the tree may not be cut.
    assert solve(world.to_mdp()).values[4] == pytest.approx(-4 - math.sqrt(2))
    with pytest.raises(InputError, match="not 3 rows of 4"):
        load(file("type octile\nheight 3\nwidth 4\nmap\n....\n"))


def test_a_table_of_transitions(file):
    rows = "饿,=eat,full,1/4,8\n饿,=eat,饿,0.75,0\n"
    world, notes, _ = read_world(file(f"Dinner\n\n{HEADER}{rows}", "t.csv"), gamma=0.5)
    assert (world.state_names, world.actions, world.starts) == (("饿", "full"), ("=eat",), (0,))
    assert solve(world.to_mdp()).values[0] == pytest.approx(2 / (1 - 0.375))
    assert notes[-1].endswith("end the episode: full.")


def test_a_table_reads_back_from_its_export(tmp_path):
    world = load("braised-pork")
    world.state_names = ("=饿", "a, b", "-x", "'", "ill")
    world.transitions["ends"][3] = True
    export_map(world, tmp_path / "t.csv")
    again = load(tmp_path / "t.csv")
    assert sorted(again.state_names) == sorted(world.state_names)
    for column in ("probability", "reward", "ends", "action"):
        assert again.transitions[column].tolist() == world.transitions[column].tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "a,go,b,0.5,0", "sum to 0.5"),
        (HEADER + "a,go,b,2,0", "Line 2: A probability"),
        (HEADER + "home,go,Home,1,0", "differ only in case"),
        (HEADER, "no transitions"),
        ("state,action,probability,reward\na,go,1,0", "'next_state' is missing"),
    ],
)
def test_a_mistake_in_a_table_is_named(file, text, message):
    with pytest.raises(InputError, match=f"t.csv: .*{message}"):
        load(file(text, "t.csv"))
