"""A saved run holds its rule's text, and runs it only when the user says so.

`python -m tests.files.runs.test_saved_rules` writes the frozen samples. Not after a release.
"""

import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.errors import InputError
from gridstudio.files.runs.run_file import open_run, save_run
from gridstudio.runs.agents.loading import load_rule
from gridstudio.runs.debug.explanation import explain
from tests.engine.ten_rules import TEN, maxmin
from tests.eventful import assert_same_run, eventful_run

FROZEN = Path(__file__).parent / "format_2_runs"
OFFSETS = np.array([0.5, -0.25])
SCRIPT = """
import sys, pathlib, gridstudio
pathlib.Path(sys.argv[1]).with_name("ran").touch()
RATE = 0.5
@gridstudio.rule
def mine(q, s, a, r):
    q[s, a] += RATE * (r - q[s, a])
gridstudio.train("windy", mine, steps=50).save(sys.argv[1])
"""


def offset(action):
    return OFFSETS[action % 2]


def test_tables_are_read_without_the_code_and_it_runs_only_if_asked(tmp_path):
    marker = tmp_path / "ran"
    text = f"import gridstudio, pathlib\npathlib.Path({str(marker)!r}).touch()\n"
    rule = load_rule(text + "@gridstudio.rule\ndef mine(q, s, a, r):\n    q[s, a] += r\n")
    run = gridstudio.train("windy", rule, steps=100)
    run.save(tmp_path / "a.gsrun")
    run.export(tmp_path / "out")
    marker.unlink()
    opened = gridstudio.open_run(tmp_path / "a.gsrun")
    np.testing.assert_array_equal(opened.q, run.q)
    assert "q[s, a] += r" in opened.run.algorithm.text
    opened.export(tmp_path / "again")
    run.export(tmp_path / "out")
    for refused in (
        lambda: opened.advance(steps=1),
        lambda: opened.rewind(to=5),
        lambda: gridstudio.rerun(tmp_path / "out"),
    ):
        with pytest.raises(InputError, match="--run-code"):
            refused()
    assert (opened.steps, marker.exists()) == (100, False)
    trusted = gridstudio.open_run(tmp_path / "a.gsrun", run_code=True)
    assert trusted.explain() == run.explain()
    np.testing.assert_array_equal(gridstudio.rerun(tmp_path / "out", run_code=True).q, run.q)
    np.testing.assert_array_equal(trusted.advance(steps=50).q, run.advance(steps=50).q)
    np.testing.assert_array_equal(trusted.returns, run.returns)


@pytest.mark.parametrize("rule", TEN, ids=lambda rule: rule.__name__)
def test_a_rules_text_defines_the_same_rule(rule):
    algorithm = rule.as_algorithm()
    again = load_rule(algorithm.text)
    assert again.declaration == algorithm.declaration
    assert again.shown_formula == algorithm.shown_formula != ""


def test_the_text_holds_the_helpers_and_constants_that_the_rule_uses():
    scale = 3

    @gridstudio.rule
    def shifted(q, s, a, r, rate=scale / 4):
        # The comment stays.
        q[s, a] += rate * scale * offset(a)

    text = shifted.as_algorithm().text
    assert "# The comment stays." in text
    q = np.zeros((1, 2))
    load_rule(text).rule(q, 0, 1, 0.0)
    assert q.tolist() == [[0, 0.75 * 3 * -0.25]]


def test_the_rest_of_a_script_is_not_saved(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    subprocess.run([sys.executable, tmp_path / "script.py", tmp_path / "a.gsrun"], check=True)
    (tmp_path / "ran").unlink()
    assert gridstudio.open_run(tmp_path / "a.gsrun", run_code=True).advance(steps=5).steps == 55
    assert not (tmp_path / "ran").exists()


def test_a_rule_without_source_runs_and_its_tables_are_saved(tmp_path):
    subprocess.run([sys.executable, "-", tmp_path / "a.gsrun"], input=SCRIPT, text=True, check=True)
    assert np.nanmin(gridstudio.open_run(tmp_path / "a.gsrun").q) < 0
    if sys.version_info < (3, 13):  # which keeps the source of standard input
        with pytest.raises(InputError, match="cannot be saved"):
            gridstudio.open_run(tmp_path / "a.gsrun", run_code=True)


def test_a_frozen_rule_opens_goes_on_and_reruns():
    opened = gridstudio.open_run(FROZEN / "maxmin.gsrun", run_code=True)
    again = gridstudio.rerun(FROZEN / "maxmin.toml", run_code=True)
    assert opened.explain() == again.explain()
    assert_same_run(opened.advance(episodes=3).run, again.advance(episodes=3).run)


@pytest.mark.parametrize("name", ["double-q", "actor-critic", "mcts", "policy-iteration"])
def test_a_frozen_run_keeps_its_names(name, tmp_path):
    """The members of a new file are those of the frozen one, whatever the code now calls them."""
    frozen = open_run(FROZEN / f"{name}.gsrun")
    save_run(frozen, tmp_path / "new")
    with zipfile.ZipFile(FROZEN / f"{name}.gsrun") as old, zipfile.ZipFile(tmp_path / "new") as new:
        assert set(old.namelist()) <= set(new.namelist())
    assert explain(frozen).as_text() == explain(eventful_run(ALGORITHMS[name])).as_text()


if __name__ == "__main__":
    from gridstudio.files.runs.recipe import run_to_dict
    from gridstudio.files.toml_text import to_toml

    FROZEN.mkdir(exist_ok=True)
    for algorithm in (
        "double-q",
        "actor-critic",
        "mcts",
        "policy-iteration",
        maxmin.as_algorithm(),
    ):
        run = eventful_run(algorithm)
        save_run(run, FROZEN / f"{run.algorithm.name}.gsrun")
    (FROZEN / "maxmin.toml").write_bytes(to_toml(run_to_dict(run)).encode())


FACTORY = """import gridstudio
def make(scale):
    @gridstudio.rule
    def scaled(q, s, a):
        print(end="")
        q[s, a] = scale
    return scaled
first, second, third = make(1.0), make(2.0), make(3.0)
"""


def test_of_a_factorys_rules_the_chosen_one_is_saved_and_sent(tmp_path):
    (tmp_path / "family.py").write_text(FACTORY)
    chosen = gridstudio.load_agent(f"{tmp_path / 'family.py'}:second")
    gridstudio.train("windy", chosen, steps=0).save(tmp_path / "second.gsrun")
    reopened = gridstudio.open_run(tmp_path / "second.gsrun", run_code=True).advance(steps=1)
    sent = gridstudio.train("windy", pickle.loads(pickle.dumps(chosen)), steps=1)
    assert np.nanmax(reopened.q) == np.nanmax(sent.q) == 2
