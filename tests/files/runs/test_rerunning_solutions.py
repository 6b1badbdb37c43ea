"""An export of `solve` by an earlier solver reruns, though its last digits differ."""

import zipfile
from pathlib import Path

import pytest

from gridstudio.cli.main import main
from gridstudio.files.runs.close_tables import are_close


def test_an_earlier_solution_reruns_without_a_remark(tmp_path, capsys):
    with zipfile.ZipFile(Path(__file__).parent / "format_1_runs" / "solved_lake.zip") as archive:
        archive.extractall(tmp_path / "old")
    for out in ("new", "old"):
        assert main(["rerun", str(tmp_path / "old"), "--out", str(tmp_path / out)]) == 0
        assert "as recorded" not in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("text", "close"),
    [
        ("up,0.50000001,\n", True),
        ("up,0.50001,\n", False),
        ("down,0.5,\n", False),
        ("up,0.5,0\n", False),
        ("up,0.5\n", False),
        ("up,0.5,\nup,0.5,\n", False),
    ],
)
def test_only_last_digits_may_differ(tmp_path, text, close):
    (tmp_path / "a").write_text("up,0.5,\n")
    (tmp_path / "b").write_text(text)
    assert are_close(tmp_path / "a", tmp_path / "b") == close
