"""Keys, doors, one-way cells, weights and noise in world files, maps, tables and logs."""

from pathlib import Path

import numpy as np
import pytest

import gridstudio
from gridstudio.core.errors import InputError
from gridstudio.files.importers.maps import export_map, format_map, read_map
from gridstudio.files.runs.step_log import export_log
from gridstudio.files.worlds.world_file import dumps, loads
from gridstudio.runs.run import Run
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.grid import GridWorld

SAMPLE = Path(__file__).with_name("format_2_grid.toml").read_text("utf-8")
grid = GridWorld.from_rows


def test_the_frozen_sample():
    world = loads(SAMPLE)
    assert format_map(world.cells).split() == ["S.K#..", "S>.D.G", "K^v<D."]
    assert world.cells["variant"].tolist() == [[0] * 6, [2, 1, 0, 0, 0, 0], [3, 0, 2, 3, 3, 0]]
    assert (world.rules.reward_sd, *world.cells["reward_sd"][[0, 1], [2, 5]]) == (0.5, 2, 0)
    edited = world.schedule[0].paint.cells[["kind", "variant"]].tolist()
    assert edited == [(Kind.ONE_WAY, 3), (Kind.DOOR, 1)]
    assert world.to_mdp().start_probabilities.tolist() == [0.25, 0.75]
    assert dumps(world) == SAMPLE


def test_only_a_world_that_needs_it_has_format_2():
    assert "format = 1" in dumps(grid("S*G"))
    assert "reward_sd" not in dumps(grid("S*G"))
    weighted, noisy = grid("SSG"), grid("SG")
    weighted.cells["variant"][0, 0], noisy.cells["reward_sd"][0, 1] = 1, 1
    for world in (grid("SKG"), grid("S>G"), grid("SG", reward_sd=1), weighted, noisy):
        assert "format = 2" in dumps(world)


def test_a_key_raises_the_format_of_a_file_that_is_saved_again():
    world = loads("format = 1 # mine\nmap = 'S.G'\n")
    world.kinds[0, 1] = Kind.KEY
    assert dumps(world).startswith("format = 2 # mine")


def test_layers_too_long_to_list_keep_each_kinds_variants():
    rng = np.random.default_rng(0)
    world = GridWorld(cells_of(rng.choice([Kind.START, Kind.DOOR, Kind.ONE_WAY], (120, 120))))
    world.cells["variant"] = rng.integers(np.where(world.kinds == Kind.START, 100, 4))
    assert "[packed]" in (text := dumps(world))
    assert loads(text) == world


@pytest.mark.parametrize(
    ("section", "problem"),
    [
        ('[colours]\n"0,0" = "blue"', r"\(0,0\) is under \[colours\].*key, door"),
        ('[colours]\n"0,1" = "bleu"', "blue"),
        ('[weights]\n"0,0" = 0', "from 1 to 100"),
        ('[weights]\n"0,1" = 2', "only for these cells: start"),
        ('[noise]\n"0,1" = -1', "noise must be"),
    ],
)
def test_a_wrong_line_is_refused_with_its_cause(section, problem):
    with pytest.raises(InputError, match=problem):
        loads(f"format = 2\nmap = 'SKG'\n{section}")


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
def test_a_map_keeps_directions_and_says_that_it_loses_colours(tmp_path, suffix):
    world, path = grid(">>>v", "SKDG", "^<<<"), tmp_path / f"map{suffix}"
    assert export_map(world, path) == []
    assert gridstudio.load(path).cells.tobytes() == world.cells.tobytes()
    world.cells["variant"][1, 1] = 1
    assert "the colours of keys and doors" in export_map(world, path)[0]


def test_a_legend_still_decides_what_k_d_and_arrows_mean():
    cells, notes = read_map(">KvD", ">=start,K=wall,v=pit,D=goal")
    assert cells.tobytes() == grid("S#HG").cells.tobytes()
    assert notes == []


@pytest.mark.parametrize(("text", "hint"), [("S..D", "D=goal"), (">..G", ">=start")])
def test_a_symbol_that_may_be_the_missing_start_or_goal_is_pointed_out(text, hint):
    assert hint in read_map(text)[1][0]


def test_exported_tables_of_a_world_with_keys_are_read_back(tmp_path):
    world = loads(SAMPLE)
    gridstudio.solve(world).export(tmp_path / "out")
    for name in ("q.csv", "values_picked.csv"):
        assert gridstudio.check(world, tmp_path / "out" / name).right


def test_a_log_with_keys_and_noise_is_replayed_with_the_rewards_that_it_holds(tmp_path):
    world = loads(SAMPLE)
    run = Run(world, "q-learning", seed=1)
    run.advance(300)
    export_log(run, tmp_path / "log.csv")
    replayed = gridstudio.replay(world, tmp_path / "log.csv", "q-learning")
    assert replayed.difference is None
    assert np.array_equal(replayed.run.learner.q, run.learner.q)
    replayed.save(tmp_path / "run.gsrun")
    opened = gridstudio.open_run(tmp_path / "run.gsrun").run.again()
    opened.advance(300)
    assert np.array_equal(opened.learner.q, run.learner.q)
