"""Sutton & Barto's Figures 4.2, 4.3, 5.1 and 5.2."""

import csv
import json

import numpy as np
import pytest

import gridstudio
from gridstudio.cli.main import main
from gridstudio.core.errors import InputError


def test_jack_finds_the_best_policy_in_four_rounds():
    columns = gridstudio.figure("4.2").columns
    policies = [each.reshape(21, 21) for name, each in columns.items() if name.startswith("policy")]
    assert len(policies) == 5
    assert not policies[0].any()
    assert policies[4][20].tolist() == [5] * 4 + [4] * 2 + [3] * 4 + [2] * 5 + [1] * 3 + [0] * 3
    assert policies[4][0].tolist() == [0] * 8 + [-1] * 2 + [-2] * 3 + [-3] * 5 + [-4] * 3
    assert columns["value"][[0, -1]] == pytest.approx([421.414, 636.990], abs=1e-3)


def test_the_gamblers_sweeps_climb_to_the_values_of_bold_play():
    columns = gridstudio.figure("figure-4.3").columns

    def at(name, *capitals):
        return columns[name][np.array(capitals) - 1].tolist()

    assert at("sweep_1", 49, 50, 74, 75, 88) == pytest.approx([0, 0.4, 0.4, 0.64, 0.784])
    assert at("sweep_2", 24, 25) + at("sweep_3", 12, 13) == pytest.approx([0, 0.16, 0, 0.064])
    assert at("value", 25, 50, 75) == pytest.approx([0.16, 0.4, 0.64])
    assert columns["sweep_32"] == pytest.approx(columns["value"], abs=1e-9)
    assert at("stake", 25, 50, 51, 75) == [25, 50, 1, 25]
    assert at("best_stakes", 51) == ["1 49"]


def test_monte_carlo_nears_the_values_of_sticking_on_20_last_with_an_ace():
    columns = gridstudio.figure("5.1").columns
    exact, ace = columns["exact_value"], columns["usable ace"] == "yes"
    named = ace & (columns["player's sum"] == 13) & (columns["dealer's card"] == "2")
    assert exact[named] == pytest.approx(-0.2772, abs=1e-4)
    few, many = (np.abs(columns[f"value_{n}"] - exact) for n in (10_000, 500_000))
    assert few[ace].mean() > 2 * few[~ace].mean()
    assert few.mean() > 5 * many.mean()
    assert many.mean() < 0.025


def test_exploring_starts_find_the_books_policy():
    columns = gridstudio.figure("5.2").columns
    sticks = (columns["action"] == "stick").reshape(10, 10, 2)
    least = np.array([[17, 13, 13, 12, 12, 12, 17, 17, 17, 17], [19, *[18] * 7, 19, 19]]).T
    assert (sticks == (np.arange(12, 22)[:, None, None] >= least)).all()
    assert columns["value"] == pytest.approx(columns["exact_value"], abs=0.02)


def test_the_command_writes_the_numbers_and_keeps_a_changed_file(tmp_path, capsys):
    command = ["figure", "4.3", "--out", str(tmp_path), "--format", "svg"]
    assert main([*command, "--json"]) == 0
    printed, table = json.loads(capsys.readouterr().out)["columns"], tmp_path / "figure-4.3.csv"
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert [float(row["value"]) for row in rows] == printed["value"]
    assert "sweep 32" in (tmp_path / "figure-4.3.svg").read_text()
    assert main(command) == 0
    table.write_text("my notes")
    with pytest.raises(InputError, match="overwrite"):
        gridstudio.figure("4.3", tmp_path)
    assert table.read_text() == "my notes"
    assert main([*command, "--overwrite"]) == 0


def test_an_experiments_options_are_refused(capsys):
    assert main(["figure", "4.3", "--runs", "5"]) != 0
    assert "one run, and no experiment" in capsys.readouterr().err
