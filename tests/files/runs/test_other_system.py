"""A run from another system says so if, and only if, it may not repeat here."""

import platform

import pytest

import gridstudio
from gridstudio.files.runs.project_file import open_project, save_project
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.project import Entrant, Project


def warned(notes):
    return any("another system" in note for note in notes)


@pytest.mark.parametrize(
    ("algorithm", "parameters", "may_differ"),
    [
        ("q-learning", {}, False),
        ("q-learning", {"alpha_schedule": "1/n"}, False),
        ("q-learning", {"alpha_schedule": "1/n", "alpha_power": 0.7}, True),
        ("q-learning", {"epsilon_schedule": "decay"}, True),
        ("q-learning", {"exploration": "softmax"}, True),
        ("q-learning", {"features": "fourier"}, True),
        ("reinforce", {}, True),
        ("ucb", {}, True),
    ],
)
def test_a_saved_run(algorithm, parameters, may_differ, tmp_path, monkeypatch):
    world = "bandit-10" if algorithm == "ucb" else "windy"
    gridstudio.train(world, algorithm, steps=9, **parameters).save(tmp_path / "run.gsrun")
    assert not warned(gridstudio.open_run(tmp_path / "run.gsrun").warnings)
    monkeypatch.setattr(platform, "system", lambda: "Another")
    assert warned(gridstudio.open_run(tmp_path / "run.gsrun").warnings) == may_differ


def test_a_project_says_it_once(tmp_path, monkeypatch):
    run = gridstudio.train("windy", "q-learning", steps=9, exploration="softmax").run
    entrant = Entrant(run.algorithm, run.parameters, run.seed, None, run, run.ticks)
    save_project(Project(run.world, (entrant, entrant), Breakpoints()), tmp_path / "a.gsproj")
    monkeypatch.setattr(platform, "system", lambda: "Another")
    notes = open_project(tmp_path / "a.gsproj").notes
    assert (len(notes), warned(notes)) == (1, True)
