from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridstudio import load
from gridstudio.core.errors import InputError, LimitError
from gridstudio.files import safe
from gridstudio.files.toml_text import from_toml, pack
from gridstudio.files.worlds.loading import read_world
from gridstudio.files.worlds.world_file import (
    dumps,
    edit_from_dict,
    edit_to_dict,
    loads,
    save_world,
    to_toml,
)
from gridstudio.world.cells import Kind, blank_cells
from gridstudio.world.edits import Replace, SetRules
from gridstudio.world.grid import GridWorld, Paint, Scheduled
from gridstudio.world.rules import Rules
from gridstudio.world.table import TRANSITION, TableWorld
from tests.strategies import random_world, worlds

HERE = Path(__file__).parent
SMALL = "format = 1\nmap = '''\nS.#\n..G\n'''\n"
TABLE = 'format = 1\n[table]\ntransitions = [["a", "go", "b", 1, 0]]\n'


def some_paint(world, seed, share=0.5):
    """Cells of the world, with arrows, at other places and in no particular order."""
    rng = np.random.default_rng(seed)
    places = rng.permutation(world.cells.size)[: int(share * world.cells.size)]
    cells = rng.permutation(world.cells.ravel())[: len(places)]
    cells["arrows"] = rng.integers(512, size=len(cells))
    return Paint(places // world.cols, places % world.cols, cells)


def through_toml(edit, world=None):
    return edit_from_dict(from_toml(to_toml({"edits": [edit_to_dict(edit)]}))["edits"][0], world)


@given(worlds(max_side=8), st.text(), st.integers(0, 99))
def test_save_then_open_gives_the_same_world(tmp_path, world, text, seed):
    world.name, world.description = text, text + "\n"
    world.suggested = {"algorithm": "sarsa", "alpha": 0.25, "planning_steps": 3}
    world.cells["arrows"][0] = seed
    world.schedule = (Scheduled(seed, some_paint(world, seed)),)
    save_world(world, tmp_path / "w.toml")
    assert read_world(tmp_path / "w.toml") == (world, [], True)


def test_a_large_world_with_every_cell_different_stays_small():
    rng = np.random.default_rng(0)
    cells = blank_cells(200, 200)
    cells["kind"] = Kind.TELEPORT
    for name, low, high in (("target_row", 0, 200), ("target_col", 0, 200), ("arrows", 0, 512)):
        cells[name] = rng.integers(low, high, cells.shape)
    cells["wind_strength"] = rng.integers(1, 4, cells.shape)
    cells["wind_direction"] = rng.integers(4, size=cells.shape)
    cells["reward"] = rng.integers(-9, 9, cells.shape) / 10
    world = GridWorld(cells)
    world.schedule = (Scheduled(5, some_paint(world, 0, share=0.1)),)
    text = dumps(world)
    assert loads(text) == world
    # The file limit allows 16 bytes for each cell of the largest world.
    assert len(text) < 16 * cells.size


def test_a_windy_region_is_one_line():
    world = GridWorld(blank_cells(1000, 50))
    world.cells["wind_strength"][:, 3:9] = 2
    assert dumps(world).endswith('[wind]\n"0-999,3-8" = "up 2"\n')


@given(st.lists(st.text(), min_size=2, max_size=4, unique=True), st.sampled_from([1, 7, 6000]))
def test_a_table_keeps_its_names_and_rows(names, count):
    rng = np.random.default_rng(count)
    rows = np.zeros(count, TRANSITION)
    for column in ("state", "action", "next_state"):
        rows[column] = rng.integers(len(names), size=count)
    rows["probability"], rows["reward"] = rng.random(count), rng.normal(size=count)
    rows["ends"] = rng.random(count) < 0.3
    world = TableWorld(tuple(names), tuple(names[::-1]), rows, (1,), rules=Rules(gamma=0.3))
    assert loads(dumps(world)) == world


@given(worlds(), st.integers(0, 99))
def test_every_edit_survives_a_file(world, seed):
    for edit in (some_paint(world, seed), SetRules(world.rules), Replace(world, (-1, 2))):
        assert through_toml(edit) == through_toml(edit, world) == edit


def test_an_edit_that_does_not_fit_its_world_is_refused():
    paint = Paint(np.array([5]), np.array([0]), blank_cells(1))
    with pytest.raises(InputError, match="off the map"):
        through_toml(paint, loads(SMALL))
    for edit in (paint, Replace(random_world(0))):
        with pytest.raises(InputError, match="another kind of world"):
            through_toml(edit, loads(TABLE))


def test_the_frozen_grid_sample():
    expected = GridWorld.from_rows("S..#*", ".H..G", "CC...")
    cells = expected.cells
    cells["wind_direction"][:2, 1:3], cells["wind_strength"][:2, 1:3] = 3, 2
    cells["wind_strength"][2, 4] = 1
    cells[2, 2] = (Kind.TELEPORT, 0, 0, 0, 0, 2, 0, np.nan, np.nan, 0)
    cells["arrows"][0, 0] = 0b100100010
    cells["reward"][1, 4] = 3.25
    first, second = blank_cells(4), blank_cells(1)
    first["kind"], second["kind"] = Kind.WALL, Kind.GOAL
    first[0] = (Kind.FLOOR, 0, 2, 1, -1, -1, 0, 7, np.nan, 0)
    first[3] = (Kind.TELEPORT, 0, 0, 0, 1, 3, 0, np.nan, np.nan, 0)
    rewards = {"goal": None, "cliff": -50, "pit": -1, "flower": 2, "teleport": 0.5}
    rules = Rules(0.9, -0.04, -2, "king+stay", 1.5, 0.25, "any", True, "regrow", "leaving", True)
    assert load(HERE / "format_1_grid.toml") == replace(
        expected,
        name="Everything 花园",
        description="Every feature of format 1.",
        rules=replace(rules, **{f"{kind}_reward": reward for kind, reward in rewards.items()}),
        suggested={"algorithm": "dyna-q", "planning_steps": 5, "alpha": 0.5},
        schedule=(
            Scheduled(100, Paint(np.array([0, 2, 2, 1]), np.array([3, 3, 4, 0]), first)),
            Scheduled(200, Paint(np.array([2]), np.array([3]), second)),
        ),
    )


def test_the_frozen_table_sample():
    rows = [(1, 1, 2, 0.75, 10, False), (1, 1, 0, 0.25, -1.5, False), (2, 0, 1, 1, 0, True)]
    assert load(HERE / "format_1_table.toml") == TableWorld(
        ("end", "饿", "full"), ("wait", "eat"), np.array(rows, TRANSITION), (1,), rules=Rules(0.5)
    )


def test_a_map_block_may_be_indented_with_any_line_ends():
    assert loads('format = 1\r\nmap = """\r\n  s.#  \r\n\r\n  ..g\r\n  """') == loads(SMALL)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALL.replace("= 1", "= 4") + "future = 1", "format 4, which is newer"),
        (SMALL.replace("format = 1", ""), "format = 1"),
        (SMALL.replace("format", "fromat"), "'fromat'.*Did you mean 'format'"),
        (SMALL + "[wnd]", "'wnd'.*Did you mean 'wind'"),
        (SMALL + "[rules]\ngama = 1", "'gama'.*Did you mean 'gamma'"),
        (SMALL + "[rules]\ngamma = 2", "gamma must be from 0 to 1"),
        (SMALL + "[suggested]\nalfa = 1", "'alfa'.*Did you mean 'alpha'"),
        (SMALL + "[suggested]\nalgorithm = 'sarssa'", "Did you mean 'sarsa'"),
        (SMALL + "gamma = 1", r"belongs under \[rules\]"),
        (SMALL.replace("map", "[rules]\nmap"), "'map' belongs above"),
        (SMALL + "[[schedule]]\nstpe = 1", "Did you mean 'step'"),
        (SMALL + '[[schedule]]\nstep = 1\ncells = {"2,0" = "wall"}', "off the map"),
        (SMALL + '[[schedule]]\nstep = 1\ncells = {"0,0" = "teleport"}', "needs a target"),
        (SMALL + '[[schedule]]\nstep = 1\ncells = {"0,0" = "."}\nwind = {"0,1" = "up"}', "listed"),
        (SMALL + '[wind]\n"0,0" = "upp 1"', r'\[wind\] "0,0".*Did you mean .up.'),
        (SMALL + '[wind]\n"0,0" = "up 100"', "from 0 to 99"),
        (SMALL + '[wind]\n"0,0-1" = "up"\n"0-1,1" = "up"', "earlier line"),
        (SMALL + '[teleports]\n"0,1" = "9,9"', "off the map"),
        (SMALL + '[teleports]\n"0,2" = "0,0"', "must be floor"),
        (SMALL + '[rewards]\n"0,1" = nan', "must be a number"),
        (SMALL + f"[packed]\nrewards = '''{pack(np.zeros(7))}'''", "another size"),
        (SMALL + f"[packed]\nrewards = '''{pack(np.full(6, np.inf))}'''", "damaged"),
        (SMALL.replace("..G", ".G"), "Row 1 of the map has 2 cells"),
        (SMALL.replace("..G", ".xG"), "symbol 'x'"),
        (SMALL + "name = 3", "text in quotes"),
        (SMALL + "[rules", "not valid TOML"),
        (TABLE + 'starts = ["c"]', "'c' is not one of"),
        (TABLE + 'states = ["a", "b", "a"]', "'a' is listed twice"),
        (TABLE.replace(", 0]", "]"), "A transition is"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(InputError, match=message):
        loads(text)


def test_a_file_too_large_to_open_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(safe, "MAX_FILE_BYTES", len(SMALL) - 1)
    with pytest.raises(LimitError):
        save_world(loads(SMALL), tmp_path / "w.toml")
    assert not list(tmp_path.iterdir())
