"""`python -m tests.files.runs.test_project_file` writes the frozen sample. Not after a release."""

import random
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.files.runs.project_file import (
    open_project,
    open_saved_run,
    read_project_world,
    read_summary,
    save_project,
)
from gridstudio.files.runs.run_file import copy_to_write, save_run
from gridstudio.files.worlds.world_file import save_world
from gridstudio.runs.debug.breakpoints import Breakpoints
from gridstudio.runs.history import History
from gridstudio.runs.project import Entrant, Project
from gridstudio.runs.run import Run
from gridstudio.world.grid import GridWorld
from tests.eventful import assert_same_run, eventful_run

FROZEN = Path(__file__).parent / "format_1.gsproj"
AGENT = """
class Mine:
    def __init__(self, states, actions):
        self.q = [[0.0] * actions for _ in range(states)]

    def act(self, state):
        return 1

    def learn(self, state):
        pass
"""


def entrant_of(run, furthest=0):
    return Entrant(run.algorithm, run.parameters, run.seed, None, run, furthest or run.ticks)


def sample():
    """A run at its end, a rewound one, and a predictor that waits with its policy."""
    ended, rewound, td0 = eventful_run("dyna-q"), History(eventful_run("sarsa")), ALGORITHMS["td0"]
    rewound.seek(50)
    waiting = Entrant(td0, td0.resolve({"policy": "file", "alpha": 0.25}), 7, np.full((6, 4), 0.25))
    waiting = replace(waiting, earlier=(Entrant(ended.algorithm, ended.parameters),))
    entrants = entrant_of(ended), entrant_of(rewound.run, rewound.furthest), waiting
    return Project(ended.world, entrants, Breakpoints((1, 4), (2, None), True, 0.0), "迷宫")


@pytest.fixture
def path(tmp_path):
    save_project(sample(), tmp_path / "迷宫.gsproj")
    return tmp_path / "迷宫.gsproj"


def rewrite(path, name, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    assert old.encode() in members[name]
    members[name] = members[name].replace(old.encode(), new.encode())
    with zipfile.ZipFile(path, "w") as archive:
        for each, data in members.items():
            archive.writestr(each, data)


@pytest.mark.parametrize("frozen", [False, True])
def test_a_project_opens_whole_and_its_runs_go_on_and_rewind(path, frozen):
    opened, made = open_project(FROZEN if frozen else path), sample()
    assert (opened.world, opened.breakpoints, opened.name) == (made.world, made.breakpoints, "迷宫")
    for one, other in zip(opened.entrants, made.entrants, strict=True):
        assert one.algorithm is other.algorithm
        assert (one.parameters, one.seed) == (other.parameters, other.seed)
        assert one.furthest == other.furthest
        assert [vars(each) for each in one.earlier] == [vars(each) for each in other.earlier]
        np.testing.assert_equal(one.policy_table, other.policy_table)
    for one, other in zip(opened.runs, made.runs, strict=True):
        assert_same_run(one, other)
        for run in (one, other):
            run.advance(ticks=100)
        assert_same_run(one, other)
        for run in (one, other):
            History(run).seek(45)
        assert_same_run(one, other)


@pytest.mark.parametrize("name", ["dyna-q", "sarsa", "value-iteration"])
def test_a_copy_to_write_holds_still_while_the_run_goes_on(tmp_path, name):
    run = eventful_run(name)
    save_run(run, tmp_path / "then.gsrun")
    copied = copy_to_write(run)
    run.advance(ticks=60)
    run.set_parameters()
    save_run(copied, tmp_path / "copy.gsrun")
    assert (tmp_path / "copy.gsrun").read_bytes() == (tmp_path / "then.gsrun").read_bytes()


def test_each_learners_run_can_be_had_alone(path):
    made = sample()
    longest = max(entrant.furthest for entrant in made.entrants)
    assert read_summary(path) == ("迷宫", ["dyna-q", "sarsa"], made.runs[0].steps, longest, False)
    assert_same_run(open_saved_run(path, 1), made.runs[1])
    waiting = open_saved_run(path, 2)
    assert (waiting.ticks, waiting.seed, waiting.parameters["alpha"]) == (0, 7, 0.25)
    with pytest.raises(InputError, match=r"no learner 3 here\. The file holds 3"):
        open_saved_run(path, 3)


def test_a_companions_world_is_its_world_files(tmp_path):
    save_project(sample(), tmp_path / "maze.toml.gsproj")
    assert read_project_world(tmp_path / "maze.toml.gsproj") == sample().world
    save_world(edited := GridWorld.from_rows("S#G"), tmp_path / "maze.toml")
    assert read_project_world(tmp_path / "maze.toml.gsproj") == edited
    assert_same_run(open_saved_run(tmp_path / "maze.toml"), sample().runs[0])


def test_an_own_agent_is_named_and_never_written(tmp_path):
    from gridstudio.runs.agents.loading import load_agent

    source, path = tmp_path / "mine.py", tmp_path / "own.gsproj"
    source.write_text(AGENT)
    agent, world = load_agent(str(source)), GridWorld.from_rows("S.G")
    own = replace(entrant_of(Run(world, agent, seed=5)), furthest=3)
    save_project(Project(world, (own, entrant_of(Run(world, "sarsa")))), path)
    opened = open_project(path)
    assert [each.algorithm.name for each in opened.entrants] == ["sarsa"]
    assert "your own agent" in opened.notes[0]
    assert "seed = 5" in opened.notes[0]
    with pytest.raises(InputError, match="your own agent"):
        open_saved_run(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "newer"),
        ('"td0"', '"mine.py:Agent"', "Learner 3"),
        ("alpha = 0.25", "alpha = 7", "Learner 3"),
        ("cells = [1, 4]", "cells = [-1]", "'cells' is out of range"),
        ("cells = [1, 4]", 'cells = ["a"]', "whole number"),
        ("entry = [2]", "entry = [2, 1, 0]", "'entry' is out of range"),
        ("error_above = 0.0", "error_above = nan", "'error_above' is out of range"),
        ("seed = 7", "seed = 7\nfurthest = 1", "damaged"),
        ("[[learners]]", "[[learners]]\n[[learners]]", "at most 4"),
    ],
)
def test_a_bad_index_is_refused_with_its_cause(path, old, new, message):
    rewrite(path, "project.toml", old, new)
    with pytest.raises(InputError, match=message):
        open_project(path)


def test_damage_is_refused_or_harmless(path):
    whole, chance, made = path.read_bytes(), random.Random(0), sample()
    for attempt in range(60):
        at = chance.randrange(len(whole))
        rest = bytes([whole[at] ^ 255]) + whole[at + 1 :] if attempt % 4 else b""
        path.write_bytes(whole[:at] + rest)
        try:
            opened = open_project(path)
        except InputError:
            continue
        assert opened.world == made.world
        for one, other in zip(opened.runs, made.runs, strict=True):
            assert_same_run(one, other)


if __name__ == "__main__":
    save_project(sample(), FROZEN)
