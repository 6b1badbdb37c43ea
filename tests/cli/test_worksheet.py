import os
import re
import shutil
import subprocess
import sys

import pytest

from gridstudio.cli.main import main
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.run import Run
from gridstudio.studies.teaching.worksheet import make_worksheet

COMMAND = ["worksheet", "cliff-walking", "--algorithm", "q-learning", "--seed", "2"]


@pytest.mark.parametrize(
    "arguments",
    [COMMAND, ["worksheet", "braised-pork", "--algorithm", "value-iteration"]],
)
def test_it_writes_questions_and_a_key(tmp_path, arguments):
    assert main([*arguments, "--questions", "2", "--out", str(tmp_path / "a.pdf")]) == 0
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "a.pdf").read_bytes())) >= 2


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_the_key_is_on_pages_of_its_own(tmp_path):
    main([*COMMAND, "--questions", "10", "--out", str(tmp_path / "a.pdf")])
    printed = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"]).decode()
    *questions, key, _ = ("".join(page.split()) for page in printed.split("\f"))
    assert key.startswith("Answerkey")
    sheet = make_worksheet(Run(load_preset("cliff-walking"), "q-learning", seed=2), 10)
    for puzzle in sheet.puzzles:
        working, givens = (
            "".join(t.split()) for t in (puzzle.working[0], puzzle.givens[0].as_text())
        )
        assert f"={puzzle.key_text}" in key
        assert working in key
        assert givens in "".join(questions)
        assert working not in "".join(questions)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--out", "a.png"], "must end in .pdf"),
        (["--out", "a.pdf", "--questions", "0"], "from 1 to 100"),
        (["--out", "missing/a.pdf"], "Cannot write"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(tmp_path, monkeypatch, capsys, more, message):
    monkeypatch.chdir(tmp_path)
    assert main([*COMMAND, *more]) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_it_writes_in_chinese_with_no_display(tmp_path):
    environment = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and "QPA" not in k}
    command = [sys.executable, "-m", "gridstudio", *COMMAND, "--language", "zh", "--out", "a.pdf"]
    subprocess.run(command, check=True, cwd=tmp_path, env=environment)
    printed = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"]).decode()
    assert "Q(S,A)" in printed
    assert "reward" not in printed
