"""A user's agent that never returns can be cancelled, wherever it is stuck."""

import signal
import subprocess
import sys
import time

import pytest

import gridstudio
from gridstudio.core.progress import Cancelled
from gridstudio.core.watchdog import where_stuck

SOURCE = """
import pathlib
import numpy as np

def stick(place):
    if place == {place!r}:
        pathlib.Path(__file__).with_name("stuck").touch()
        while True: place = place

stick("file")

class Mine:
    def __init__(self, states, actions):
        self._q = np.zeros((states, actions))
        stick("constructor")

    @property
    def q(self):
        stick("table")
        return self._q

    def act(self, state):
        stick("act")
        return 0

    def learn(self, state):
        stick("learn")
"""
MESSAGE = "line 8 of mine.py, in stick.\n    while True: place = place"


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr("gridstudio.core.watchdog._PATIENT_ROUNDS", 4)


def stuck_in(place, folder):
    """The agent's file, and a progress that cancels once it is stuck."""

    def progress(share):
        if (folder / "stuck").exists():
            raise Cancelled

    (folder / "mine.py").write_text(SOURCE.format(place=place))
    return folder / "mine.py", progress


@pytest.mark.parametrize("place", ["file", "constructor", "table", "act", "learn"])
def test_training_is_cancelled_and_names_the_line(place, tmp_path):
    file, progress = stuck_in(place, tmp_path)

    def train():
        agent = gridstudio.load_agent(file, progress)
        gridstudio.train("cliff-walking", agent, steps=5, progress=progress)

    with pytest.raises(Cancelled) as caught:
        train()
    assert MESSAGE in where_stuck(caught.value)


def test_a_comparison_is_cancelled_and_names_the_line(tmp_path):
    file, progress = stuck_in("learn", tmp_path)
    agent = gridstudio.load_agent(file)
    with pytest.raises(Cancelled) as caught:
        gridstudio.compare("cliff-walking", [agent], runs=4, steps=5, workers=3, progress=progress)
    assert MESSAGE in where_stuck(caught.value)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process there")
@pytest.mark.parametrize(("command", "place"), [("compare", "act"), ("train", "file")])
def test_ctrl_c_ends_a_command_and_names_the_line(command, place, tmp_path):
    file, _ = stuck_in(place, tmp_path)
    words = ["-m", "gridstudio", command, "cliff-walking", "--agent", file, "--steps", "5"]
    with subprocess.Popen(
        [sys.executable, *words],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    ) as process:
        try:
            while not (tmp_path / "stuck").exists() and process.poll() is None:
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            assert "line 8 of mine.py" in process.communicate(timeout=120)[1]
        finally:
            process.kill()
    assert process.returncode == 130
