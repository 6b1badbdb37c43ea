"""Saving a world that came from a file changes only what the user changed."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridstudio import load
from gridstudio.files.resources import resource_folder
from gridstudio.files.worlds import toml_patch
from gridstudio.files.worlds.world_file import dumps, loads, save_world
from gridstudio.world.cells import Kind, blank_cells
from gridstudio.world.edits import Replace, SetRules, apply_edit
from gridstudio.world.edits.resizing import resize
from gridstudio.world.grid import GridWorld, Scheduled
from tests.files.worlds.test_world_file import some_paint
from tests.strategies import random_world

GRID = '''\
# Week 3, question 2. 第三周
map = """
    s..#
    .#.G

    ....
    """  # note 1
format = 1
name = 'No. #1'

# note 2
[wind]  # note 3
"0, 1" = "up"   # note 4
"1-2,2" = "left 2"  # note 5

[[schedule]]
step = 1_000  # note 6
# note 7
cells = { "0,1" = "#", "0,2" = "wall" }

# note 8
[rules]
slip = "1/3"  # as in the lecture
Step-Reward = -4e-2
gamma = 1

[rewards]
"2,0" = "1/7"  # note 9
# note 10'''
TABLE = """\
format = 1  # note 1

[table]
starts = ["a"]
transitions = [  # note 2
    # note 3
    ["a", "go",  "b", "1/3", 1],  # note 4
    ["a", "go",  "c", "2/3", 1e1],
    ["b", "go",  "c", 1,     0],  # note 5
    ['b', 'hop', 'a', 1,     -1]  # note 6
]
"""
COMPACT = """\
format = 1
map = "S..\\n..G"  # note 1
rules.slip = "1/3"  # note 2
rules.gamma = 0.50
wind = { "0,1" = "up" }  # note 3
schedule = [
    { step = 5, cells = { "1,1" = "wall" } },  # note 4
]
"""
FILES = [*Path(__file__).parent.glob("format_1_*.toml"), *resource_folder().glob("worlds/*.toml")]
TEXTS = [GRID, TABLE, COMPACT, GRID.replace("\n", "\r\n"), *(f.read_text("utf-8") for f in FILES)]


def saved(world):
    text = dumps(world)
    assert loads(text) == world
    return text


def notes(text):
    return sorted(re.findall(r"# note \d+", text))


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_an_unchanged_world_is_saved_to_the_byte(text):
    assert dumps(loads(text)) == text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_painted_cell_changes_one_symbol(tmp_path, line_end):
    text = (GRID + "\n").replace("\n", line_end)
    (tmp_path / "w.toml").write_bytes(text.encode())
    world = load(tmp_path / "w.toml")
    world.kinds[0, 1] = Kind.PIT
    save_world(world.copy(), tmp_path / "other.toml")
    assert (tmp_path / "other.toml").read_bytes() == text.replace("s..#", "sH.#").encode()


@pytest.mark.parametrize(
    ("text", "rules", "old", "new"),
    [
        (GRID, {"slip": 0.2}, '"1/3"', "0.2"),
        (GRID, {"step_reward": 0}, "-4e-2", "0.0"),
        (GRID, {"goal_reward": None}, "gamma = 1\n", 'gamma = 1\ngoal_reward = "unset"\n'),
        (COMPACT, {"gamma": 0.9}, "0.50", "0.9"),
        (TABLE, {"gamma": 0.9}, "6\n]\n", "6\n]\n\n[rules]\ngamma = 0.9\n"),
    ],
    ids=range(5),
)
def test_a_rule_changes_one_value_and_undo_brings_back_its_spelling(text, rules, old, new):
    world = loads(text)
    undo = apply_edit(world, SetRules(world.rules.changed(**rules)))
    assert saved(world).rstrip() == text.replace(old, new).rstrip()
    apply_edit(world, undo)
    assert saved(world) == text


def test_areas_stay_as_their_author_cut_them():
    world = loads(GRID)
    world.cells["wind_strength"][0, 1:3] = 1, 1
    world.cells["wind_strength"][1:, 2] = 3
    expected = GRID.replace('"left 2"  # note 5\n', '"left 3"  # note 5\n"0,2" = "up"\n')
    assert saved(world) == expected + "\n"


def test_a_line_that_goes_leaves_its_comment():
    world = loads(GRID)
    world.cells["wind_strength"][0, 1] = 0
    assert saved(world) == GRID.replace('"0, 1"', '# "0, 1"') + "\n"


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda rows: rows["reward"].put(0, 5) or rows, '"1/3", 1]', '"1/3", 5.0]'),
        (lambda rows: np.delete(rows, 2), '["b", "go", ', '# ["b", "go", '),
        (
            lambda rows: np.insert(rows, 2, (2, 0, 0, 1, 0, False)),
            "1e1],\n",
            '1e1],\n    ["c", "go", "a", 1.0, 0.0],\n',
        ),
    ],
)
def test_a_table_changes_only_in_its_changed_row(change, old, new):
    world = loads(TABLE)
    apply_edit(world, Replace(replace(world, transitions=change(world.transitions.copy()))))
    assert saved(world) == TABLE.replace(old, new)


def test_names_are_listed_once_the_rows_no_longer_give_their_order():
    world = loads(TABLE)
    world.transitions = world.transitions[::-1]
    assert 'states = ["a", "b", "c"]' in saved(world)
    assert notes(saved(world)) == notes(TABLE)


def test_a_long_table_that_its_author_listed_stays_listed():
    text = TABLE.replace(
        "    # note 3\n", "".join(f'["s{n}", "go", "a", 1, 0],\n' for n in range(5001))
    )
    world = loads(text)
    world.transitions["reward"][7] = 2
    assert saved(world) == text.replace('"s7", "go", "a", 1, 0', '"s7", "go", "a", 1, 2.0')


@given(st.sampled_from([GRID, COMPACT, TEXTS[3], *TEXTS[4:6]]), st.integers(0, 2**32 - 1))
def test_any_edits_are_saved_and_no_comment_is_lost(text, seed):
    world, rng = loads(text), np.random.default_rng(seed)
    for _ in range(3):
        other = random_world(rng.integers(2**32))
        if not isinstance(world, GridWorld):
            rows = world.transitions
            world.transitions = rows[rng.integers(len(rows), size=rng.integers(1, 6))]
        elif (choice := rng.integers(5)) == 0:
            apply_edit(world, Replace(replace(other, name="a\n'''b", description="c\n")))
        elif choice == 1:
            apply_edit(world, resize(world, tuple(rng.integers(1, 6, 2)), (0, 0)))
        elif choice == 2:
            world.schedule = (Scheduled(3, some_paint(world, seed)), *world.schedule)
        elif choice == 3:
            apply_edit(world, SetRules(other.rules))
        else:
            apply_edit(world, some_paint(world, seed))
        assert notes(saved(world)) == notes(text)
        # As a recovered draft is.
        world = loads(dumps(world))


def test_tomlkit_never_sees_the_bulk_of_a_large_world(monkeypatch):
    world = GridWorld(blank_cells(300, 300))
    world.cells["reward"] = np.random.default_rng(0).integers(9, size=(300, 300))
    world = loads("# note 1\n" + dumps(world))
    world.kinds[5, 5], world.cells["reward"][6, 6] = Kind.WALL, 77
    sizes, parse = [], toml_patch.tomlkit.parse
    monkeypatch.setattr(toml_patch.tomlkit, "parse", lambda t: sizes.append(len(t)) or parse(t))
    assert saved(world) == "# note 1\n" + dumps(replace(world, source_text=""))
    assert 0 < max(sizes) < 1000
