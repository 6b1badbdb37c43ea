from argparse import ArgumentParser

import pytest

from gridstudio import load
from gridstudio.cli.world_options import add_world_options, world_from_options
from gridstudio.core.errors import InputError


def read(*words):
    add_world_options(parser := ArgumentParser())
    return world_from_options(parser.parse_args(words)).world


def test_the_options_are_those_of_load(tmp_path):
    path = tmp_path / "m.txt"
    path.write_text("2.x\n..G")
    options = "--like windy --gamma 0.5 --set slip=0.1,moves=king --set goal_reward=3 --goal 1,0"
    found = read(str(path), *options.split(), "--legend", "2=start", "--legend", "x=pit")
    rules = {"gamma": 0.5, "slip": 0.1, "moves": "king", "goal_reward": 3}
    assert found == load(path, like="windy", goal=(1, 0), legend="2=start,x=pit", **rules)


@pytest.mark.parametrize(
    ("setting", "message"), [("slip", "NAME=VALUE"), ("start=1", "no setting 'start'")]
)
def test_a_bad_setting_is_named(setting, message):
    with pytest.raises(InputError, match=message):
        read("windy", "--set", setting)


def test_the_world_can_be_optional():
    add_world_options(parser := ArgumentParser(), optional=True)
    assert parser.parse_args([]).world is None
