"""A file's name may begin with ~ and name no user, as a spreadsheet's lock file does."""

import pytest

from gridstudio.cli.main import main


@pytest.mark.parametrize(
    "line", ["rerun ~$a", "train ~$a.gsrun --steps 1", "picture ~$a.txt --out a.png", "list ~$a"]
)
def test_a_missing_one_gets_a_message(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(line.split()) == 2
    assert "~$a" in capsys.readouterr().err
