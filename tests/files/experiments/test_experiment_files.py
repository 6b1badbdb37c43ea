import errno
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gridstudio
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Cancelled
from gridstudio.files.experiments import tables as experiment_tables
from tests.experimenting import Wanderer, cancelling_at, every_byte, journals  # noqa: F401

TABLES = ("results.csv", "runs.csv", "curves.csv", "run_curves.csv")


def cliff(world="cliff-walking", **given):
    given = {"runs": 12, "episodes": 30, "alpha": [0.1, 0.5], "workers": 1, "kinds": (), **given}
    return gridstudio.compare(world, ["sarsa", "q-learning"], **given)


def interrupt(play, share=0.1, **given):
    with pytest.raises(Cancelled):
        play(progress=cancelling_at(share), **given)


def test_the_tables_are_tidy_and_agree(tmp_path):
    comparison = cliff(out=tmp_path, seed=3)
    exactly = {"mean_return": float, "mean_return_low": float}
    results, runs, curves, points = (
        pd.read_csv(tmp_path / name, converters=exactly) for name in TABLES
    )
    assert results.mean_return.tolist() == [each.mean_return for each in comparison.results]
    assert results.mean_return_low.tolist() == [each.ci95[0] for each in comparison.results]
    assert (len(runs), len(points)) == (4 * 12, 4 * 12 * 30)
    setting = ["algorithm", "alpha"]
    by_run = points.groupby([*setting, "seed"], sort=False)
    assert by_run["return"].mean().tolist() == pytest.approx(runs.mean_return.tolist())
    assert by_run.steps.sum().tolist() == runs.steps.tolist()
    assert by_run.error.last().tolist() == runs.final_error.tolist()
    means = points.groupby([*setting, "episode"], sort=False)["return"].mean()
    assert means.tolist() == pytest.approx(curves[curves.measure == "return"]["mean"].tolist())
    last = gridstudio.train("cliff-walking", "q-learning", episodes=30, alpha=0.5, seed=14)
    assert (runs.seed.iloc[-1], runs.steps.iloc[-1]) == (14, last.steps)


@pytest.mark.parametrize(
    ("world", "algorithms", "given"),
    [
        ("cliff-walking", ["sarsa"], {"episodes": 1500, "temperature": [1 / 3, 2]}),
        ("blocking-maze", ["dyna-q"], {"steps": 1300}),
        ("sutton-4x4", ["td0"], {"episodes": 9, "policy": np.full((4, 4, 4), 0.25)}),
        ("braised-pork", ["reinforce"], {"episodes": 3, "baseline": [True, False], "step_cap": 9}),
    ],
)
def test_a_rerun_writes_the_same_bytes(tmp_path, monkeypatch, world, algorithms, given):
    monkeypatch.setattr("gridstudio.api.comparison.save_plot", lambda *_: None)
    gridstudio.compare(world, algorithms, runs=2, seed=5, **given).export(tmp_path / "a")
    assert tomllib.loads((tmp_path / "a/run.toml").read_text())["task"] == "compare"
    gridstudio.rerun(tmp_path / "a/run.toml", tmp_path / "b")
    for name in (*TABLES, "run.toml"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()


def test_a_rerun_runs_no_agents_code(tmp_path):
    agent = type("我的", (Wanderer,), {})
    gridstudio.compare("sutton-4x4", [agent], runs=1, episodes=2, out=tmp_path, kinds=())
    assert pd.read_csv(tmp_path / "run_curves.csv").algorithm[0] == "我的"
    with pytest.raises(InputError, match="never runs code"):
        gridstudio.rerun(tmp_path)


def test_an_interrupted_experiment_goes_on_and_tidies_up(journals):  # noqa: F811
    interrupt(cliff)
    resumed, whole = cliff(), cliff()
    assert (resumed.resumed >= 5, whole.resumed) == (True, 0)
    assert every_byte(resumed) == every_byte(whole)
    assert not list(journals.iterdir())


@pytest.mark.parametrize(
    "other",
    [
        {"seed": 1},
        {"episodes": 31},
        {"alpha": [0.1, 0.4]},
        {"step_cap": 50},
        {"world": gridstudio.load("cliff-walking", gamma=0.9)},
    ],
)
def test_another_experiment_takes_none_of_its_runs(tmp_path, other):
    interrupt(cliff, out=tmp_path)
    assert cliff(out=tmp_path, **other).resumed == 0
    assert cliff(out=tmp_path).resumed


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: data[:-99] + bytes(99), lambda data: b"\xff" * 40],
)
def test_a_torn_journal_loses_only_its_tail(journals, damage):  # noqa: F811
    interrupt(cliff)
    (path,) = journals.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    interrupt(cliff, 0.3)
    resumed = cliff()
    assert resumed.resumed >= 0.3 * 48
    assert every_byte(resumed) == every_byte(cliff())


def test_the_runs_of_an_agent_that_has_changed_are_dropped(monkeypatch):
    def play(**given):
        return gridstudio.compare("sutton-4x4", [Wanderer], 8, episodes=9, workers=1, **given)

    interrupt(play, 0.3)
    assert play().resumed
    interrupt(play, 0.3)
    monkeypatch.setattr(Wanderer, "optimism", 3.0)
    interrupt(play, 0.3)
    changed = play()
    assert changed.resumed
    assert every_byte(changed) == every_byte(play())


def test_a_failed_export_keeps_the_old_files_and_the_new_runs(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    cliff(out=tmp_path)
    before = (tmp_path / "results.csv").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(experiment_tables, "write_columns", full_disk)
        with pytest.raises(InputError, match="No space"):
            cliff(out=tmp_path, seed=50)
    assert (tmp_path / "results.csv").read_bytes() == before
    assert cliff(out=tmp_path, seed=50).resumed == 48


def test_a_recipe_whose_redraw_is_no_truth_value_is_refused(tmp_path):
    recipe = Path(__file__).parent / "format_3" / "measures" / "run.toml"
    text = recipe.read_text("utf-8").replace("redraw = true", "redraw = 1")
    (tmp_path / "run.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match="'redraw' must be true or false"):
        gridstudio.rerun(tmp_path)
