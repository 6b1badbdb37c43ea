"""Users' rules in the processes of a ProcessPoolExecutor."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import gridstudio
from gridstudio.runs.agents.loading import load_rule
from tests.engine import ten_rules
from tests.experimenting import every_byte, journals  # noqa: F401
from tests.studies.experiments.test_rules import EDITED, SLOW, WRONG, cliff, written


def closure(bonus):
    @gridstudio.rule
    def generous(q, s, a, r, s2, done, alpha, gamma):
        q[s, a] += alpha * (r + bonus + (0.0 if done else gamma * max(q[s2])) - q[s, a])

    return generous


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        yield executor


def test_threads_and_processes_give_the_same_bits(tmp_path, processes):
    rules = gridstudio.load_agent(written(tmp_path)), load_rule(EDITED), ten_rules.maxmin
    here = cliff(*rules, workers=1)
    with ThreadPoolExecutor(3) as threads:
        assert every_byte(cliff(*rules, executor=threads)) == every_byte(here)
    assert every_byte(cliff(*rules, executor=processes)) == every_byte(here)


def test_a_closure_goes_to_another_process(processes):
    rules = closure(0.25), closure(0.5)
    assert every_byte(cliff(*rules, executor=processes)) == every_byte(cliff(*rules))


def test_another_process_names_the_users_file(tmp_path, processes):
    slow = cliff(gridstudio.load_agent(written(tmp_path, SLOW)), executor=processes)
    assert any("Line 6 of mine.py cannot be compiled" in each for each in slow.warnings)
    with pytest.raises(gridstudio.RuleError, match=r"Line 5 of mine\.py: IndexError"):
        cliff(gridstudio.load_agent(written(tmp_path, WRONG)), executor=processes, hope=1)
