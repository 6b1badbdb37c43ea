import json
from argparse import ArgumentParser

import pytest

from gridstudio import load
from gridstudio.cli import new
from gridstudio.core.errors import InputError
from gridstudio.world.generators.catalogue import generate


def run(*words):
    new.configure(parser := ArgumentParser())
    return new.run(parser.parse_args(map(str, words)))


def test_a_world_file_holds_the_generated_world(tmp_path):
    assert (
        run("rooms", "--size=9x14", "--seed=4", "--room-size=3", "--out", tmp_path / "w.toml") == 0
    )
    assert load(tmp_path / "w.toml") == generate("rooms", 9, 14, 4, room_size=3)


@pytest.mark.parametrize("name", ["m.txt", "m.csv"])
def test_a_plain_map_comes_with_a_warning_about_its_rules(tmp_path, capsys, name):
    run("Lake", "--size", "5 X 6", "--out", tmp_path / name, "--json")
    printed = json.loads(capsys.readouterr().out)
    assert (printed["rows"], printed["cols"], len(printed["warnings"])) == (5, 6, 1)
    assert load(tmp_path / name).kinds.tolist() == generate("lake", 5, 6).kinds.tolist()


@pytest.mark.parametrize(("size", "message"), [("5by5", "ROWSxCOLS"), ("0x5", "at least one row")])
def test_a_bad_size_writes_nothing(tmp_path, size, message):
    with pytest.raises(InputError, match=message):
        run("maze", "--size", size, "--out", tmp_path / "w.toml")
    assert not list(tmp_path.iterdir())
