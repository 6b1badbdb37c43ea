"""Sutton & Barto's figures of chapters 9, 11 and 13, and Zhao's of chapter 8."""

import csv
import json
import math

import numpy as np
import pytest
from PIL import Image

import gridstudio
from gridstudio.api.figures.result import METHODS, WorkedFigureResult
from gridstudio.cli.main import main
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Cancelled
from gridstudio.studies.experiments.catalogue import every_figure, find_any_figure
from gridstudio.studies.experiments.worked_figures import WORKED_FIGURES


def small(name, runs):
    return WorkedFigureResult(find_any_figure(name), runs=runs)


def weighted_error(states, name, shares):
    return math.sqrt(shares @ (states[name] - states["exact_value"]) ** 2)


@pytest.fixture(scope="module")
def by_monte_carlo():
    return gridstudio.figure("9.1").columns


def test_monte_carlo_finds_the_best_staircase(by_monte_carlo):
    states, shares = by_monte_carlo, by_monte_carlo["share"]
    assert states["exact_value"][0] == pytest.approx(-0.92196, abs=1e-5)
    assert (states["state"][shares.argmax()], shares.max().round(4)) == (500, 0.0137)
    assert weighted_error(states, "best_fit", shares) == pytest.approx(0.05438, abs=1e-5)
    assert len(set(states["value"])) == 10
    assert states["value"] == pytest.approx(states["best_fit"], abs=0.03)
    # An outer group leans to its inner states, which are visited more.
    assert states["best_fit"][0] > states["exact_value"][:100].mean() + 0.005


def test_td_settles_further_off_and_a_few_steps_learn_fastest(by_monte_carlo):
    states, scores = small("9.2", 3).tables.values()
    error = weighted_error(states, "td_limit", by_monte_carlo["share"])
    assert error == pytest.approx(0.11674, abs=1e-5)
    assert states["value"] == pytest.approx(states["td_limit"], abs=0.03)
    least = {n: scores["mean_error"][scores["n"] == n].min() for n in set(scores["n"])}
    assert min(least, key=least.get) in (2, 4, 8)
    assert least[4] < least[1] < least[512]
    unlearned = math.sqrt(np.mean(states["exact_value"] ** 2))
    assert scores["mean_error"][scores["alpha"] == 0] == pytest.approx(unlearned)


def test_every_fourier_basis_beats_every_polynomial_one(by_monte_carlo):
    curves = small("9.5", 1).columns
    late = {name: each[20:].mean() for name, each in curves.items()}
    worst = max(late[f"fourier_{order}"] for order in (5, 10, 20))
    assert worst < 0.8 * min(late[f"polynomial_{order}"] for order in (5, 10, 20))
    first = math.sqrt(by_monte_carlo["share"] @ by_monte_carlo["exact_value"] ** 2)
    assert curves["fourier_5"][0] == pytest.approx(first)


def test_bairds_weights_diverge_with_samples_and_without():
    weights = gridstudio.figure("11.2").columns
    assert [weights[f"expected_w{n}"][0] for n in range(1, 9)] == [1] * 6 + [10, 1]
    assert weights["expected_w8"][1000] == pytest.approx(335.001, abs=5e-4)
    assert weights["sampled_w8"][1000] > 4 * weights["sampled_w8"][400] > 40


def test_tdc_stays_bounded_and_only_its_projected_error_vanishes():
    columns = gridstudio.figure("11.5").columns
    assert max(np.abs(each).max() for name, each in columns.items() if "_w" in name) < 11
    # With more features than states the projection does nothing: this is the Bellman error.
    assert columns["expected_projected_error"][0] == pytest.approx(
        math.sqrt((6 * (0.99 * 12 - 3) ** 2 + 0.12**2) / 7)
    )
    assert columns["expected_value_error"][0] == pytest.approx(math.sqrt((6 * 3**2 + 12**2) / 7))
    for way in ("sampled", "expected"):
        assert columns[f"{way}_projected_error"][-1] < 0.2
        assert columns[f"{way}_value_error"][-1] == pytest.approx(1.93, abs=0.1)


def test_expected_tdc_is_the_mean_of_sampled_runs():
    book = dict.fromkeys(("features", "policy", "behaviour"), "book")
    rates = {"alpha": 0.005, "correction_alpha": 0.05}
    weights = [
        gridstudio.train("baird", "tdc", steps=100, seed=seed, **book, **rates).weights
        for seed in range(100)
    ]
    columns = gridstudio.figure("11.5").columns
    expected = [columns[f"expected_w{n}"][100] for n in range(1, 9)]
    assert np.mean(weights, axis=0) == pytest.approx(expected, abs=0.25)


def test_reinforce_climbs_to_the_best_random_policy():
    columns = small("13.1", 10).columns
    chance = 2 - math.sqrt(2)
    assert columns["best_return"] == pytest.approx((2 * chance - 4) / (chance * (1 - chance)))
    assert columns["best_return"][0] == pytest.approx(-11.657, abs=5e-4)
    good, slow = columns["return_2^-13"], columns["return_2^-14"]
    assert good[:5].mean() < -50
    assert good[-100:].mean() == pytest.approx(-11.657, abs=1)
    assert slow[100:].mean() < good[100:].mean() - 3


@pytest.mark.parametrize(
    ("name", "limits"), [("zhao-8.7", (0.2228, 0.1935)), ("zhao-8.8", (0.2067, 0.1374))]
)
def test_linear_td_falls_to_a_floor_that_more_features_lower(name, limits):
    errors = gridstudio.figure(name).tables["errors"]
    floors, ends = (
        [errors[f"{kind}_{n}"][-1] for n in (1, 2, 3)] for kind in ("td_limit", "error")
    )
    assert floors[:2] == pytest.approx(limits, abs=5e-5)
    assert floors[1] > floors[2] > 0.05
    assert ends == pytest.approx(floors, abs=0.02)


def test_dqns_loss_vanishes_either_way_and_its_error_only_with_enough_steps():
    (enough, falls), (few, stays) = (
        gridstudio.figure(name).tables.values() for name in ("zhao-8.11", "zhao-8.12")
    )
    assert enough["actions_tried"].sum() == 125
    assert few["actions_tried"].sum() < 100
    assert max(np.median(each["loss"][-20:]) for each in (falls, stays)) < 1e-3
    assert falls["error"][-1] < 0.1
    assert stays["error"][-1] > 1
    assert enough["action_is_best"].all()
    assert not few["action_is_best"].all()
    assert enough["exact_value"][[0, 17]] == pytest.approx([10 * 0.9**10, 10])


def test_a_number_alone_is_never_one_of_zhaos():
    assert set(METHODS) == set(WORKED_FIGURES)
    assert list(every_figure())[-5:] == ["figure-13.1", *(f"zhao-8.{n}" for n in (7, 8, 11, 12))]
    assert {find_any_figure(each).name for each in ("Zhao 8.7", "zhao figure 8.7")} == {"zhao-8.7"}
    with pytest.raises(InputError, match=r"Did you mean 'zhao-8\.7'"):
        gridstudio.figure("8.7")


@pytest.mark.parametrize("name", list(WORKED_FIGURES)[4:])
def test_each_can_be_cancelled(name):
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        gridstudio.figure(name, progress=cancel)


def test_the_command_writes_each_table_and_a_slide(tmp_path, capsys):
    assert main(["figure", "zhao-8.12", "--out", str(tmp_path), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    for file, table, column in (("", "columns", "value"), ("-errors", "errors", "loss")):
        rows = csv.DictReader((tmp_path / f"zhao-8.12{file}.csv").read_text().splitlines())
        assert [float(row[column]) for row in rows] == printed[table][column]
    width, height = Image.open(tmp_path / "zhao-8.12.png").size
    assert width / height == 16 / 9
    (tmp_path / "zhao-8.12-errors.csv").write_text("my notes")
    with pytest.raises(InputError, match="overwrite"):
        gridstudio.figure("zhao-8.12", tmp_path)


def test_a_picture_is_in_the_language_that_is_asked_for(tmp_path):
    options = ["--out", str(tmp_path), "--format", "svg", "--language", "zh"]
    assert main(["figure", "11.2", *options]) == 0
    assert "时间步" in (tmp_path / "figure-11.2.svg").read_text("utf-8")


def test_an_option_that_it_cannot_use_is_refused(capsys):
    assert main(["figure", "13.1", "--smooth", "5"]) != 0
    assert "takes only --seed, --runs," in capsys.readouterr().err
