"""`compare` with several worlds, planners and measures, and what run.toml keeps of it."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

import gridstudio
from gridstudio.cli.main import main
from tests.experimenting import journals  # noqa: F401

FROZEN = Path(__file__).parents[1] / "files" / "experiments" / "format_3"


def printed(capsys, line, *more):
    assert main([*line.split(), *map(str, more)]) == 0
    return capsys.readouterr().out


def test_planners_against_a_learner_by_gamma_and_size(capsys):
    names = ["value-iteration", "policy-iteration", "q-learning"]
    line = f"compare maze --sizes 5,7 --gamma 0.9,0.99 --algorithm {','.join(names)} --runs 3"
    results = json.loads(printed(capsys, line, "--json"))["results"]
    wanted = gridstudio.compare("maze", names, 3, sizes=[5, 7], gamma=[0.9, 0.99]).results
    for row, result in zip(results, wanted, strict=True):
        assert row["world"] == result.world
        assert row["updates_until_optimal"] == result.scores["updates_until_optimal"]
        assert row["sweeps"] == result.scores["sweeps"]
    text = printed(capsys, line)
    assert "7 × 7, γ = 0.99" in text
    assert text.splitlines()[1].split()[:4] == ["Runs", "Updates", "until", "optimal"]


def test_several_files_with_lists_of_rules(capsys, tmp_path):
    (tmp_path / "near.txt").write_text("S.G\n")
    (tmp_path / "far.txt").write_text("S...G\n", encoding="utf-16")
    files = tmp_path / "near.txt", tmp_path / "far.txt"
    options = "--algorithm sarsa --runs 2 --episodes 3 --json --encoding far.txt=utf-16"
    rules = "--set slip=0,0.2,step_reward=-1,-2 --set moves=two"
    found = printed(capsys, "compare", *files, *options.split(), *rules.split())
    worlds = [row["world"] for row in json.loads(found)["results"]]
    assert len(worlds) == 8
    assert worlds[-1] == {"world": "far", "slip": 0.2, "step_reward": -2}


def test_the_measure_that_tells_the_settings_apart_comes_first(capsys):
    line = "compare dyna-maze --algorithm q-learning,dyna-q --runs 3 --episodes 5"
    text = printed(capsys, line)
    assert text.splitlines()[1].split() == ["Runs", "Mean", "steps"]
    assert "Mean return: 1 in every run" in text
    row = json.loads(printed(capsys, line, "--json"))["results"][0]
    assert row["mean_return"] == 1 < row["mean_steps"]


def test_rerun_draws_the_plots_as_they_were_chosen(capsys, tmp_path):
    line = "compare cliff-walking --algorithm sarsa --alpha 0.2,0.5 --runs 2 --episodes 20"
    choices = "--smooth 5 --y-range -300,auto --hide 1 --title Edge --plot-size column"
    printed(capsys, f"{line} {choices} --out", tmp_path / "first")
    printed(capsys, "rerun", tmp_path / "first", "--out", tmp_path / "again")
    for file in (tmp_path / "first").iterdir():
        assert file.read_bytes() == (tmp_path / "again" / file.name).read_bytes()
    recipe = tomllib.loads((tmp_path / "first" / "run.toml").read_text("utf-8"))
    assert (recipe["format"], recipe["plot"]["title"]) == (3, "Edge")
    gridstudio.compare("cliff-walking", "sarsa", 2, 5, out=tmp_path / "plain", kinds=[])
    assert tomllib.loads((tmp_path / "plain" / "run.toml").read_text("utf-8"))["format"] == 1


def test_a_race_is_rerun_in_its_own_folder_though_its_times_differ(capsys, tmp_path):
    gridstudio.compare("windy", "value-iteration", out=tmp_path, kinds=[])
    assert json.loads(printed(capsys, "rerun", tmp_path, "--json"))["warnings"] == []


@pytest.mark.parametrize("name", ["race", "measures"])
def test_format_3_keeps_giving_its_tables(name, tmp_path):
    gridstudio.rerun(FROZEN / name).export(tmp_path, [])
    assert (tmp_path / "runs.csv").read_text("utf-8") == (FROZEN / name / "runs.csv").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 3", "format = 4", "newer"),
        ("world = 2", "world = 9", "'world' is out of range"),
        ("world = 2", "world = 1", "Every world needs"),
        ('"until-optimal"', '"luck"', "no measure 'luck'"),
        ('against = "states"', 'against = "alpha"', "does not vary"),
        ("size = 5", "size = [5]", "differs_by"),
    ],
)
def test_a_damaged_recipe_is_refused(old, new, words, tmp_path):
    recipe = Path(shutil.copy(FROZEN / "race" / "run.toml", tmp_path))
    recipe.write_text(recipe.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(gridstudio.InputError, match=words):
        gridstudio.rerun(recipe)
