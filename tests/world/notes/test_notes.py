import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

from gridstudio import load
from gridstudio.files.worlds.presets import PRESETS
from gridstudio.mdp.exact import solve
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.edits import apply_edit
from gridstudio.world.grid import GridWorld
from gridstudio.world.notes import find_notes, survey
from tests.mdp.oracles import random_table, table
from tests.strategies import random_world

SEEDS = range(int(os.environ.get("GRIDSTUDIO_TEST_SEEDS", "120")))
grid = GridWorld.from_rows


def only_note(world, expected_id):
    notes = find_notes(world)
    assert [note.id for note in notes] == [expected_id]
    return notes[0]


def fixed(world, note):
    world = world.copy()
    apply_edit(world, note.fix.edit)
    return world


@pytest.mark.parametrize("name", PRESETS)
def test_presets_raise_no_alarm(name):
    assert find_notes(load(name)) == []


def test_a_walled_off_goal_is_named_before_any_training():
    note = only_note(grid("S#G"), "goal-cut-off")
    assert "the goal cannot be reached" in note.text
    assert note.cells.tolist() == [2]
    assert fixed(grid("S#G"), note) == grid("S.G")


def test_a_goal_behind_another_is_no_fault():
    assert find_notes(grid("S.GG")) == []


@pytest.mark.parametrize("rows", [("SHG",), ("SCG",), ("S#", "#G")])
@pytest.mark.parametrize("rules", [{}, {"moves": "king"}, {"pay": "leaving"}, {"slip": 0.2}])
def test_any_obstacle_can_be_cleared(rows, rules):
    world = grid(*rows, **rules)
    assert find_notes(fixed(world, only_note(world, "goal-cut-off"))) == []


def test_a_headwind_is_calmed():
    world = grid("S..G")
    world.cells["wind_strength"][0, 2], world.cells["wind_direction"][0, 2] = 2, 3
    assert fixed(world, only_note(world, "goal-cut-off")) == grid("S..G")


@pytest.mark.parametrize("seed", range(10))
def test_the_fewest_walls_are_opened(seed):
    kinds = np.where(np.random.default_rng(seed).random((8, 8)) < 0.7, Kind.WALL, Kind.FLOOR)
    kinds[0, 0], kinds[-1, -1] = Kind.START, Kind.GOAL
    row, col = np.divmod(np.arange(64), 8)
    beside = abs(row - row[:, None]) + abs(col - col[:, None]) == 1
    fewest = dijkstra(beside * ((kinds.ravel() == Kind.WALL) + 1e-4), indices=0)[-1]
    note = only_note(GridWorld(cells_of(kinds)), "goal-cut-off")
    assert len(note.fix.edit.rows) == int(fewest)


def test_a_start_that_cannot_end():
    world = grid("S.#SG", gamma=0.9)
    note = only_note(world, "start-cannot-end")
    assert note.cells.tolist() == [0]
    assert fixed(world, note) == grid("S..SG", gamma=0.9)


def test_regrowing_flowers_beat_the_goal_by_the_published_numbers():
    world = load("flower-quest")
    world.rules = world.rules.changed(flowers="regrow")
    note = only_note(world, "loop-beats-goal")
    assert "6.561" in note.text
    assert "4.305" in note.text
    assert note.cells.tolist() == [world.state_at(1, 6), world.state_at(2, 6)]
    assert fixed(world, note) == load("flower-quest")


def test_pacing_is_noticed_though_a_slip_could_end_it():
    world = grid("S**.", "....", "...G", flowers="regrow", gamma=0.95, slip=0.1)
    assert only_note(world, "loop-beats-goal").cells.tolist() == [1, 2]


def test_a_goal_that_costs_more_than_wandering_forever():
    world = grid("S.G", gamma=0.5, goal_reward=-5)
    assert find_notes(fixed(world, only_note(world, "loop-beats-goal"))) == []


def test_a_gaining_loop_is_named_with_its_cells():
    note = only_note(grid("S.**.G", flowers="regrow", flower_reward=0.5), "gaining-loop")
    assert note.cells.tolist() == [2, 3]
    assert "(0,2), (0,3)" in note.text


def test_a_sealed_pocket_can_be_filled():
    note = only_note(grid("SG#.."), "losing-forever")
    assert fixed(grid("SG#.."), note) == grid("SG###")


def test_a_risk_of_losing_forever():
    world = table([(0, 0, 1, 0.5, 0), (0, 0, 2, 0.5, 0), (1, 0, 1, 1, -1)], starts=(0,))
    assert only_note(world, "losing-forever").cells.tolist() == [0, 1]


def test_too_many_flowers_are_offered_regrowth_and_a_discount():
    world = grid("S" + "*" * 30 + "G")
    note = only_note(world, "too-many-flowers")
    assert len(note.cells) == 30
    assert fixed(world, note).to_mdp().gamma < 1


def test_too_many_outcomes_are_a_note():
    world = grid("S" + "*" * 16 + "G" + "." * 40, moves="king", slip=0.1, slip_to="any")
    assert fixed(world, only_note(world, "limit")).rules.slip == 0


def test_an_invalid_table_is_a_note():
    assert "sum to 0.5" in only_note(table([(0, 0, 1, 0.5, 0)]), "invalid-table").text


def test_no_goal_and_nowhere_to_start():
    assert fixed(grid("S.."), only_note(grid("S.."), "no-goal")) == grid("S.G")
    assert fixed(grid("#G"), only_note(grid("#G"), "no-start")) == grid("SG")


def test_a_teleport_aimed_at_a_wall():
    world = grid("SG#", "...")
    world.cells[1, 0] = (Kind.TELEPORT, 0, 0, 0, 0, 2, 0, np.nan, np.nan, 0)
    note = only_note(world, "teleport-to-wall")
    assert note.cells.tolist() == [3]
    assert find_notes(fixed(world, note)) == []


@pytest.mark.parametrize("make", [random_world, random_table])
def test_every_fix_removes_its_note_and_a_given_solution_changes_nothing(make):
    mended = 0
    for seed in SEEDS:
        world = make(seed)
        notes, mdp = find_notes(world), world.to_mdp()
        assert find_notes(world, mdp, solve(mdp)) == notes, seed
        for note in (note for note in notes if note.fix):
            assert note.id not in [left.id for left in find_notes(fixed(world, note))], seed
            mended += 1
        assert world == make(seed)
    assert mended > len(SEEDS) / 10


@pytest.mark.parametrize(
    "rules", [{}, {"slip": 0.2}, {"gamma": 0.9}, {"gamma": 0.9, "slip": 0.2}, {"step_reward": 0}]
)
def test_an_ordinary_maze_needs_no_solve(rules, monkeypatch):
    monkeypatch.delattr(survey, "solve")
    assert find_notes(grid("S.#.", "#...", "..#G", **rules)) == []


def test_importing_loads_neither_numba_nor_scipy():
    code = (
        "import sys, gridstudio.world.notes, gridstudio.mdp.reach;"
        "sys.exit('numba' in sys.modules or 'scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
