"""What reaches the terminal, and what happens when nothing can."""

import json
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridstudio.cli.main import main
from gridstudio.cli.streams import printable
from gridstudio.core.errors import InputError
from gridstudio.files.safe import check_writable

NAME = "迷宫\x1b]0;title\x07\x9b2J\r\u202e"
SHOWN = r"迷宫\x1b]0;title\x07\x9b2J\r\u202e"
REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def obeyed(text):
    return [
        each
        for each in text
        if each not in "\n\t"
        and (unicodedata.category(each) == "Cc" or unicodedata.bidirectional(each) in REORDERING)
    ]


def test_no_character_is_obeyed():
    assert not obeyed(printable("".join(map(chr, range(0x10000)))))


@given(st.text(st.characters(categories=("L", "M", "N", "P", "S", "Zs"))))
def test_ordinary_text_is_left_alone(text):
    assert printable(text) == text


@pytest.fixture
def _world(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = json.dumps(NAME)
    rows = f'[[{name}, "go", "e\\nd", 1.0, 1.0]]'
    Path("w.toml").write_text(f"format = 1\nname = {name}\n[table]\ntransitions = {rows}\n")


@pytest.mark.usefixtures("_world")
@pytest.mark.parametrize(
    "words",
    [
        ["solve", "w.toml"],
        ["compare", "w.toml", "--algorithm", "q-learning", "--runs", "2", "--episodes", "2"],
        ["solve", f"{NAME}.txt"],
        ["solve", "w.toml", f"--{NAME}"],
        ["list", NAME],
    ],
)
def test_a_users_text_is_shown_and_not_obeyed(capsys, words):
    main(words)
    printed = "".join(capsys.readouterr())
    assert SHOWN in printed
    assert not obeyed(printed)


@pytest.mark.usefixtures("_world")
def test_a_name_keeps_to_its_row_and_column(capsys):
    main(["solve", "w.toml"])
    header, _, last = capsys.readouterr().out.splitlines()[-3:]
    assert last.split() == [r"e\nd", "0"]
    assert len(last) == header.index("value") + len("value")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is full")
@pytest.mark.parametrize("words", [["list"], ["--help"]])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_standard_output_is_one_message(words, unbuffered):
    command = [sys.executable, "-m", "gridstudio", *words]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=environment)
        mute = subprocess.run(command, stdout=full, stderr=full, env=environment)
    assert done.returncode == mute.returncode == 2
    assert done.stderr == b"gridstudio: Cannot write to standard output: No space left on device.\n"


def test_a_missing_drive_is_one_message(monkeypatch):
    monkeypatch.setattr(os.path, "lexists", lambda path: False)
    monkeypatch.setattr(Path, "is_dir", lambda path: False)
    with pytest.raises(InputError, match="not a folder that can be written to"):
        check_writable("Z:/results", is_folder=True)


@pytest.mark.parametrize("name", ["x" * 5000, "a\0b"], ids=["long", "null"])
@pytest.mark.parametrize("option", ["--out", "--log"])
def test_an_impossible_name_is_one_message(capsys, tmp_path, option, name):
    words = ["train", "windy", "--algorithm", "q-learning", "--steps", "5"]
    assert main([*words, option, f"{tmp_path}/{name}"]) == 2
    assert "Cannot write" in capsys.readouterr().err
