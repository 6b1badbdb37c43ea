import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.files.runs.export import export_run
from gridstudio.runs.history import History
from gridstudio.runs.run import Run
from tests.eventful import assert_same_run, eventful_run, files_in


def assert_reruns(folder):
    again = gridstudio.rerun(folder / "run.toml", folder / "again")
    assert files_in(folder / "again") == files_in(folder)
    return again


@pytest.mark.parametrize("name", ALGORITHMS)
def test_an_eventful_run_stopped_anywhere_reruns_byte_for_byte(tmp_path, name):
    run = eventful_run(name)
    export_run(run, tmp_path)
    assert_same_run(assert_reruns(tmp_path).run, run)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"policy": "random"},
        {"policy": "optimal", "epsilon": 0.2},
        {"policy": np.full((4, 4, 4), [0.1, 0.2, 0.3, 0.4])},
        {"policy": np.zeros((4, 4)), "sweeps": 9},
        {"algorithm": "policy-iteration"},
    ],
)
def test_solving_reruns(tmp_path, options):
    gridstudio.solve("sutton-4x4", **options).export(tmp_path)
    assert_reruns(tmp_path)


def test_a_replayed_log_reruns_without_the_log(tmp_path):
    gridstudio.train("garden", "sarsa", steps=200).export_log(tmp_path / "log.csv")
    gridstudio.replay("garden", tmp_path / "log.csv", "dyna-q", seed=4).export(tmp_path)
    (tmp_path / "log.csv").unlink()
    assert assert_reruns(tmp_path).steps == 200


def test_a_rewound_run_reruns_as_far_as_it_is_shown(tmp_path):
    run = eventful_run("sarsa")
    History(run).seek(50)
    export_run(run, tmp_path)
    assert len(assert_reruns(tmp_path).run.events) == 1


def test_a_scheduled_edit_on_the_last_step_is_made_again(tmp_path):
    world = gridstudio.load("blocking-maze")
    run = Run(world, "q-learning")
    run.advance(world.schedule[0].step)
    run.make_scheduled_edits(lambda share: None)
    export_run(run, tmp_path)
    assert assert_reruns(tmp_path).world != world


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1\nversion", "format = 3\nversion", "format 3"),
        ('task = "train"', "", "not a run.toml"),
        ("seed =", "sed =", "Did you mean 'seed'"),
        ("alpha = 0.1", "alpha = 7", "alpha must be from"),
        ("moves = [-1, 2, -1, 0]", "moves = [-1, 4, -1, 0]", "do not fit"),
        ("moves = [-1, 2, -1, 0]", "moves = [-1, 2, 99999, 0]", "do not fit"),
        ("moves = [-1, 2, -1, 0]", "moves = [-1, 2]", "damaged"),
        ("tick = 41", "tick = 4100", "not in order"),
        ("seed = 3", "seed = 3\nown_agent = true", "never runs code"),
        ("seed = 3", "seed = 4", "old files are kept"),
    ],
)
def test_a_bad_recipe_is_refused_and_nothing_is_lost(tmp_path, old, new, message):
    export_run(eventful_run("q-learning"), tmp_path)
    text = (tmp_path / "run.toml").read_text()
    assert old in text
    (tmp_path / "run.toml").write_text(text.replace(old, new, 1))
    before = files_in(tmp_path)
    with pytest.raises(InputError, match=message):
        gridstudio.rerun(tmp_path, tmp_path)
    assert files_in(tmp_path) == before
