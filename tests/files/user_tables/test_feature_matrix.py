"""Features as users give them, and the files of a run that has some."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import gridstudio
from gridstudio.cli.main import main
from gridstudio.core.errors import InputError

WORLD = gridstudio.load(["S#.", "..G"], gamma=0.9)
X = np.array([[1, 0.5], [0, 0], [1, -2], [1, 0.25], [1, 3], [0, 0]])
ROWS = ["1,0.5", "0,0", "1,-2", "1,0.25", "1,3", "0,0"]
NAMED = ["1,1,1,3", "0,0,1,0.5", "0,2,1,-2", "1,0,1,0.25"]
TEXTS = {
    "plain": "\n".join(ROWS),
    "titled": "\ufeffMy features\r\n\r\nbias,x\r\n" + "\r\n".join(ROWS) + "\r\n\r\n",
    "decimal commas": "\n".join(ROWS).replace(",", ";").replace(".", ","),
    "savetxt": "\n".join(f"{a:.18e} {b:.18e}" for a, b in X),
    "pandas": pd.DataFrame(X).to_csv(),
    "printed": str(X),
    "json": json.dumps(X.tolist()),
    "no walls": "\n".join(ROWS[:1] + ROWS[2:]),
    "by cell": "Row,Col,bias,x\n" + "\n".join(NAMED),
    "by cell, numbered": "row,col,1,2\n" + "\n".join(NAMED),
}


def weights(features):
    return gridstudio.solve(WORLD, policy="random", features=features).weights


@pytest.mark.parametrize("name", TEXTS)
def test_a_file_as_users_save_it(name, tmp_path):
    (path := tmp_path / "x.csv").write_bytes(TEXTS[name].encode())
    np.testing.assert_array_equal(weights(path), weights(X))


def test_objects_and_arrays(tmp_path):
    np.save(tmp_path / "x.npy", X)
    holed = np.where(X.any(axis=1, keepdims=True), X, np.nan)
    forms = X.tolist(), X.reshape(2, 3, 2), X[[0, 2, 3, 4]], pd.DataFrame(X), csr_array(X), holed
    for given in (*forms, str(tmp_path / "x.npy")):
        np.testing.assert_array_equal(weights(given), weights(X))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("\n".join(ROWS[:3]), "3 rows, and this world has 6 states"),
        ("1,2\n1\n", "Line 2: This row has 1 cells"),
        ("1,2\nx,2\n", "Line 2"),
        ("words only", "rows of numbers"),
        ("row,col,a,b\n" + "\n".join(NAMED[1:]), r"\(1,1\) has no features"),
        ("row,col,a,b\n" + "\n".join(NAMED * 2), "more than one row"),
    ],
)
def test_a_bad_file_names_its_fault(text, problem, tmp_path):
    (path := tmp_path / "x.csv").write_text(text)
    with pytest.raises(InputError, match=problem):
        weights(path)


@pytest.mark.parametrize("features", [X, "fourier"], ids=["matrix", "fourier"])
def test_a_run_and_a_fit_are_exported_and_made_again(features, tmp_path):
    run = gridstudio.train(WORLD, "td0", steps=50, features=features)
    run.run.set_parameters(alpha=0.002)
    fit = gridstudio.solve(WORLD, policy="random", features=features, fit="best")
    for result in (run.advance(steps=50), fit):
        result.export(tmp_path)
        np.testing.assert_allclose(pd.read_csv(tmp_path / "weights.csv")["V"], result.weights)
        np.testing.assert_array_equal(gridstudio.rerun(tmp_path).weights, result.weights)
    gridstudio.train(WORLD, "td0", steps=5).export(tmp_path)
    assert not (tmp_path / "weights.csv").exists()


def test_the_command_line_learns_fits_and_compares(tmp_path, capsys):
    np.savetxt(path := tmp_path / "x.csv", np.eye(5).repeat(5, axis=0), delimiter=",")
    given = ["forbidden-5x5", "--features", str(path), "--policy", "random", "--json"]
    assert main(["solve", *given, "--fit", "best"]) == 0
    assert len(json.loads(capsys.readouterr().out)["weights"]) == 5
    assert main(["train", *given, "--algorithm", "td0", "--steps", "9"]) == 0
    assert len(json.loads(capsys.readouterr().out)["weights"]) == 5


def test_an_experiment_sweeps_representations():
    made = gridstudio.compare(
        WORLD, ["td0"], runs=2, steps=500, workers=1, features=["table", "fourier", X], order=[1, 2]
    )
    variants = made.records.plan.variants
    assert [each.parameters["alpha"] for each in variants] == [0.1, 0.025, 0.011, 0.01]


def test_the_stored_samples_still_open():
    world = gridstudio.load(Path(__file__).parents[1] / "worlds" / "format_3_groups.toml")
    assert world.cells["group"].tolist() == [[1, 1, 0], [0, 2, 0]]
    run = gridstudio.open_run(Path(__file__).parents[1] / "runs" / "format_2_features.gsrun")
    again = gridstudio.train(world, "td0", steps=80, features="groups")
    np.testing.assert_array_equal(run.advance(steps=40).weights, again.weights)


def test_a_users_own_weights_file_is_refused_before_the_work(tmp_path, capsys):
    (tmp_path / "weights.csv").write_text("mine")
    command = ["train", "forbidden-5x5", "--algorithm", "td0", "--out", str(tmp_path)]
    assert main([*command, "--features", "tiles", "--steps", str(10**15)]) != 0
    assert "weights.csv" in capsys.readouterr().err
    assert main([*command, "--steps", "5"]) == 0
    assert (tmp_path / "weights.csv").read_text() == "mine"


def test_a_file_can_stand_in_a_list_of_features_to_compare(tmp_path):
    np.savetxt(path := tmp_path / "my features.csv", X, delimiter=",")
    typed, listed = (
        gridstudio.compare(WORLD, "td0", runs=2, episodes=3, features=features)
        for features in (f"table, {path},tiles", ["table", X, "tiles"])
    )
    assert len(typed.results) == 3
    assert str(typed) == str(listed)


def test_off_policy_the_books_policy_is_the_same_in_a_fit_and_in_a_run():
    given = {"features": "book", "behaviour": "book"}
    book, target = (gridstudio.solve("baird", policy=each, **given) for each in ("book", "target"))
    assert book.warnings == target.warnings != []
