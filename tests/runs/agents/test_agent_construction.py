"""A user's class is made only for the world that it runs in, with the values asked for."""

import json
import sys

import numpy as np
import pytest

import gridstudio
from gridstudio import InputError
from gridstudio.cli.main import main

SOURCE = """
import sys
import numpy as np

class Mine:
    made = []

    def __init__(self, states, actions, gamma, bonus=0, n=3, depth: int = 2, most=sys.maxsize,
                 rate=np.float32(0.25), alpha=1):
        self.values = np.zeros(states).reshape(4, 4) + 1 / (1 - gamma)
        self.bonus, self.n = bonus, n
        self.made.append(dict(bonus=bonus, n=n, depth=depth, most=most, rate=rate, alpha=alpha))

    def act(self):
        return len(range(self.n)) % 4

    def learn(self):
        pass
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    return tmp_path / "mine.py"


@pytest.fixture
def lake():
    return gridstudio.load("frozen-lake-4x4", gamma=0.5)


def test_it_is_made_once_for_each_run_and_only_for_the_real_world(file, lake):
    agent = gridstudio.load_agent(file)
    made = agent.agent_class.cls.made
    assert not made
    assert np.nanmax(gridstudio.train(lake, agent, steps=3).values) == 2
    gridstudio.compare(lake, [agent], runs=3, steps=3)
    assert len(made) == 4
    assert repr(made[0]) == repr(
        {"bonus": 0, "n": 3, "depth": 2, "most": sys.maxsize, "rate": 0.25, "alpha": 1.0}
    )


def test_a_whole_default_takes_a_fraction_and_a_count_stays_whole(file, lake):
    agent = gridstudio.load_agent(file)
    result = gridstudio.train(lake, agent, steps=3, bonus=0.5, n="5", rate=2)
    instance = result.run.algorithm.host.agent
    assert (instance.bonus, instance.made[-1]["rate"]) == (0.5, 2)
    assert repr(result.parameters["n"]) == repr(instance.n) == "5"
    result.run.set_parameters(bonus=-1.5, n=6)
    assert repr((instance.bonus, instance.n)) == "(-1.5, 6)"
    with pytest.raises(InputError, match="whole number"):
        gridstudio.train(lake, agent, steps=3, depth=0.5)


def test_the_command_line_reaches_its_parameters(file, capsys):
    train = ["train", "frozen-lake-4x4", "--gamma", "0.5", "--agent", str(file), "--steps", "3"]
    assert main([*train, "--parameter", "bonus=0.5", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["parameters"]["bonus"] == 0.5
    assert main([*train, "--parameter", "bonus"]) == 2
