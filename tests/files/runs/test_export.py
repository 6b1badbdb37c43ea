import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import gridstudio
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Cancelled
from gridstudio.engine.parts.core import KEPT_EPISODES
from gridstudio.files.csv_text import write_columns
from gridstudio.files.runs.export import FILES, export_run
from gridstudio.files.user_tables.policy_file import read_policy
from gridstudio.world.grid import GridWorld
from tests.eventful import files_in
from tests.strategies import worlds


def table(path, **options):
    """Some releases of pandas lose a float's last digit, so numpy reads the numbers."""
    frame = pd.read_csv(path, **options)
    for index, name in enumerate(frame):
        if frame[name].dtype == float:
            texts = pd.read_csv(path, dtype=str, usecols=[index], **options)
            frame[name] = texts.fillna("nan").to_numpy(str)[:, 0].astype(float)
    return frame


@settings(max_examples=25)
@given(world=worlds())
def test_every_number_and_arrow_reads_back_exactly(tmp_path, world):
    best = gridstudio.solve(world)
    best.export(tmp_path)
    mdp = best.compiled.mdp
    np.testing.assert_array_equal(table(tmp_path / "values.csv", header=None), best.values)
    q = table(tmp_path / "q.csv")
    flowers = world.space.layers > 1
    assert list(q) == ["row", "col", *world.action_names, *["picked"] * flowers]
    states = world.state_at(q.row, q.col, q.picked if flowers else 0)
    assert list(states) == list(np.flatnonzero(mdp.standable))
    np.testing.assert_array_equal(q[list(world.action_names)], best.exact.q[mdp.standable])
    if not best.exact.best.any():
        return
    chances = read_policy(tmp_path / "policy.csv", world, mdp)
    np.testing.assert_array_equal(chances[mdp.playing], best.greedy_policy[mdp.playing])


def test_awkward_numbers_survive(tmp_path):
    bits = np.random.default_rng(0).integers(0, 2**63, 3000, np.int64).view(float)
    numbers = np.append(bits[np.isfinite(bits)], [5e-324, 1e22, -1e-7, 0.1 + 0.2])
    write_columns(tmp_path / "a.csv", (), [[numbers, -numbers]])
    np.testing.assert_array_equal(np.loadtxt(tmp_path / "a.csv", delimiter=",")[:, 0], numbers)


def test_the_cliff_has_no_value_arrow_or_line(tmp_path):
    gridstudio.solve("cliff-walking").export(tmp_path)
    assert (tmp_path / "values.csv").read_text().splitlines()[3] == "-13.0" + "," * 11 + "0.0"
    for name in ("q.csv", "policy.csv"):
        assert list(table(tmp_path / name).query("row == 3").col) == [0, 11]
    assert (tmp_path / "q.csv").read_text().splitlines()[-1] == "3,11,0.0,0.0,0.0,0.0"
    assert "0,0,right down" in (tmp_path / "policy.csv").read_text().splitlines()


def test_episodes_say_how_they_ended(tmp_path):
    run = gridstudio.train("cliff-walking", "sarsa", episodes=300, alpha=0.5, step_cap=60)
    run.export(tmp_path)
    episodes = table(tmp_path / "episodes.csv")
    assert list(episodes) == ["episode", "steps", "return", "ended"]
    assert list(episodes.episode) == list(range(1, 301))
    assert episodes.steps.sum() == run.steps
    assert set(episodes.query("ended == 'truncated'").steps) == {60}
    assert set(episodes.ended) == {"terminal", "truncated"}
    np.testing.assert_array_equal(episodes["return"], run.returns)


def test_more_episodes_than_a_run_keeps_are_all_written(tmp_path):
    count = KEPT_EPISODES + 1234
    run = gridstudio.train(GridWorld.from_rows("SG"), "q-learning", episodes=count)
    run.export(tmp_path)
    episodes = pd.read_csv(tmp_path / "episodes.csv", usecols=["episode", "steps"])
    assert (len(episodes), episodes.episode.max()) == (count, count)
    assert episodes.steps.sum() == run.steps


def test_a_planner_writes_each_sweep(tmp_path):
    gridstudio.solve("sutton-4x4", "value-iteration").export(tmp_path)
    assert list(table(tmp_path / "episodes.csv").change) == [1, 1, 1, 0]


def test_names_stay_text_in_any_script(tmp_path):
    source = tmp_path / "mdp.csv"
    rows = ["state,action,next_state,probability,reward", "饿,吃 肉,=1+1,1,2", "饿,走,=1+1,1,2"]
    source.write_text("\n".join(rows), "utf-8")
    best = gridstudio.solve(source)
    best.export(tmp_path)
    assert (tmp_path / "q.csv").read_bytes().startswith(b"\xef\xbb\xbfstate,")
    assert list(table(tmp_path / "q.csv").state) == ["饿", "'=1+1"]
    chances = read_policy(tmp_path / "policy.csv", best.world, best.compiled.mdp)
    assert list(chances[0]) == [0.5, 0.5]


@pytest.fixture
def old_and_new(tmp_path):
    gridstudio.solve("sutton-4x4").export(tmp_path)
    return files_in(tmp_path), gridstudio.train("cliff-walking", "sarsa", episodes=5).run


def test_cancelling_at_any_moment_keeps_the_old_files(tmp_path, old_and_new):
    old, run = old_and_new
    shares = []
    export_run(run, tmp_path / "whole", shares.append)
    assert shares == sorted(shares)
    for moment in range(len(shares)):
        left = iter(range(moment))

        def progress(share, left=left):
            if next(left, None) is None:
                raise Cancelled

        with pytest.raises(Cancelled):
            export_run(run, tmp_path, progress)
        assert files_in(tmp_path) == old
    assert {path.name for path in tmp_path.iterdir()} == {*FILES, "whole"}


@pytest.mark.parametrize("failing", range(15))
def test_a_failed_rename_keeps_the_old_files(tmp_path, old_and_new, monkeypatch, failing):
    old, run = old_and_new
    calls = iter(range(100))

    def replace(source, target):
        if next(calls) == failing:
            raise PermissionError(13, "It is open in another program")
        os.rename(source, target)  # noqa: PTH104

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(InputError, match="another program") as refusal:
        export_run(run, tmp_path)
    assert ".tmp" not in str(refusal.value)
    assert files_in(tmp_path) == old
    assert {path.name for path in tmp_path.iterdir()} == set(FILES)
