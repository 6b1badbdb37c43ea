"""Pictures of runs whose states share weights."""

import pytest

import gridstudio
from gridstudio.cli.main import main
from gridstudio.core.errors import InputError

BAIRD = {"features": "book", "policy": "book", "behaviour": "book", "alpha": 0.1}


def words_in(result, path, **options):
    result.picture(path / "picture.svg", overwrite=True, **options)
    return (path / "picture.svg").read_text("utf-8")


def test_the_four_maps_have_their_errors(tmp_path):
    run = gridstudio.train("random-walk-1000", "td0", steps=500, features="groups")
    drawn = words_in(run, tmp_path, pane="fits")
    # Sutton & Barto's Figure 9.1.
    for title in (
        "True values",
        "Best fit · weighted error 0.0544",
        "Where TD(0) settles · weighted error 0.117",
    ):
        assert title in drawn
    assert "error 0.117" in words_in(run, tmp_path, view="td-fit")
    assert "change" in words_in(run, tmp_path, view="change")


def test_a_run_that_has_diverged_is_drawn(tmp_path):
    run = gridstudio.train("baird", "off-policy-td", steps=10**5, **BAIRD)
    assert "Nowhere" in words_in(run, tmp_path, pane="fits")
    assert "x8" in words_in(run, tmp_path, pane="features")
    assert "Size of the weight" in words_in(run, tmp_path, pane="weights")


def test_features_come_in_pages(tmp_path, capsys):
    command = ["picture", "dyna-maze", "--algorithm", "td0", "--steps", "5", "--features", "tiles"]
    command += ["--pane", "features", "--out", str(tmp_path / "x.svg"), "--page"]
    assert main([*command, "2"]) == 0
    assert "33–64 of" in (tmp_path / "x.svg").read_text("utf-8")
    assert main([*command, "99"]) == 2
    assert "The last page is" in capsys.readouterr().err


@pytest.mark.parametrize("options", [{"pane": "fits"}, {"pane": "weights"}, {"view": "change"}])
def test_a_table_has_no_such_picture(tmp_path, options):
    for result in (gridstudio.train("dyna-maze", "td0", steps=5), gridstudio.solve("dyna-maze")):
        with pytest.raises(InputError, match="features or a network"):
            words_in(result, tmp_path, **options)
