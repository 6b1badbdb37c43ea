import subprocess
import sys

import numpy as np
import pytest

from gridstudio.files.resources import resource_folder
from gridstudio.files.worlds.presets import PRESETS, load_preset, preset_summary
from gridstudio.files.worlds.world_file import dumps, loads
from gridstudio.mdp.exact import solve
from gridstudio.mdp.reach import shortest_path
from gridstudio.world.cells import Kind
from gridstudio.world.edits import apply_edit


def test_every_file_is_listed():
    assert {path.stem for path in (resource_folder() / "worlds").iterdir()} == set(PRESETS)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_described_and_saves_unchanged(name):
    world = load_preset(name)
    assert preset_summary(name) == (world.name, world.description)
    assert all((world.name, world.description, world.suggested["algorithm"]))
    assert loads(dumps(world)) == world


def test_listing_presets_and_generators_loads_no_numpy():
    code = (
        "import sys, gridstudio.cli.new, gridstudio.cli.world_options\n"
        "from gridstudio.files.worlds.presets import *\n"
        "list(map(preset_summary, PRESETS)); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("name", "lengths"),
    [
        ("windy", [15]),
        ("windy-king", [7]),
        ("cliff-walking", [13]),
        ("dyna-maze", [14]),
        ("four-rooms", [14]),
        ("blocking-maze", [10, 16]),
        ("shortcut-maze", [16, 10]),
    ],
)
def test_published_shortest_paths_before_and_after_a_change(name, lengths):
    world = load_preset(name)
    found = [shortest_path(world.to_mdp())]
    for _, paint in world.schedule:
        apply_edit(world, paint)
        found.append(shortest_path(world.to_mdp()))
    assert found == lengths


@pytest.mark.parametrize(
    ("name", "cells", "values", "tolerance"),
    [
        ("sutton-4x4", np.s_[0], [0, -1, -2, -3], 1e-6),
        ("teleport-5x5", np.s_[0], [22.0, 24.4, 22.0, 19.4, 17.5], 0.05),
        ("russell-norvig-4x3", np.s_[2], [0.7453, 0.6953, 0.6514, 0.4279], 5e-5),
        ("discount-grid", np.s_[3], [2.9289, 2.0045, 3.3074, 5.7186, 8.4777], 5e-5),
        ("forbidden-5x5", np.s_[0], [5.8, 5.6, 6.2, 6.5, 5.8], 0.05),
        ("cliff-pits", np.s_[:, 0], [-7.712, -7.458, -7.176, -7.458], 5e-4),
        ("frozen-lake-4x4", np.s_[0, 0], 0.542026, 1e-6),
        ("frozen-lake-8x8", np.s_[0, 0], 0.414640, 1e-6),
    ],
)
def test_published_optimal_values(name, cells, values, tolerance):
    world = load_preset(name)
    assert world.arrange(solve(world.to_mdp()).values)[cells] == pytest.approx(
        values, abs=tolerance
    )


def test_the_garden_has_wind_and_every_kind_of_cell_but_the_passages():
    world = load_preset("garden")
    assert set(world.kinds.ravel()) == set(Kind) - {Kind.KEY, Kind.DOOR, Kind.ONE_WAY}
    assert world.cells["wind_strength"].any()


def test_pacing_beats_the_goal_once_flowers_regrow():
    world = load_preset("flower-quest")
    world.rules = world.rules.changed(flowers="regrow")
    assert solve(world.to_mdp()).values[world.state_at(1, 1)] == pytest.approx(6.561)


def test_gamma_changes_what_to_do_after_dinner():
    world, choices = load_preset("braised-pork"), []
    rows = world.transitions[world.transitions["state"] == 1]
    for gamma in (0, 0.4, 1):
        world.rules = world.rules.changed(gamma=gamma)
        values = solve(world.to_mdp()).values
        assert np.isfinite(values).all()
        worth = rows["probability"] * (rows["reward"] + gamma * values[rows["next_state"]])
        choices.append(world.actions[np.bincount(rows["action"], worth).argmax()])
    assert choices == ["eat pork", "read", "exercise"]


@pytest.mark.parametrize(("gamma", "value"), [(0.6, 3.88), (1, -15)])
def test_always_eating_pork(gamma, value):
    world = load_preset("braised-pork")
    world.transitions = world.transitions[world.transitions["action"] == 0]
    world.rules = world.rules.changed(gamma=gamma)
    assert solve(world.to_mdp()).values[0] == pytest.approx(value)
