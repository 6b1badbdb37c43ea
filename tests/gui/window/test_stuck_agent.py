"""A user's agent that never returns must not hold the window."""

import pytest

from gridstudio.runs.agents.loading import load_agent
from tests.gui.studio import wait_until

AGENT = """
import pathlib
import numpy as np

HERE = pathlib.Path({folder!r})

def hang_in(place):
    if (HERE / place).exists():
        (HERE / place).rename(HERE / "stuck")
        while True:
            pass

class Stuck:
    def __init__(self, states, actions):
        hang_in("init")
        self.q = np.zeros((states, actions))

    def act(self, state):
        hang_in("act")
        return 0

    def learn(self, state):
        pass
"""


@pytest.fixture
def stuck(studio, tmp_path):
    def stuck(place, keys):
        (tmp_path / "mine.py").write_text(AGENT.format(folder=str(tmp_path)))
        app = studio("cliff-walking", load_agent(str(tmp_path / "mine.py")))
        (tmp_path / place).touch()
        app.keys(keys)
        wait_until((tmp_path / "stuck").exists)
        return app

    return stuck


@pytest.mark.parametrize(
    ("place", "keys", "escape"),
    [
        ("act", "Space", lambda app: app.keys("Space")),
        ("act", "Space", lambda app: app.window.files.open_source("windy")),
        ("act", ".", lambda app: app.keys("Ctrl+R")),
        ("init", "Ctrl+R", lambda app: app.choose_algorithm("sarsa")),
    ],
    ids=["pause", "world", "reset", "algorithm"],
)
def test_the_window_gets_out_and_says_where_the_agent_was(stuck, place, keys, escape):
    app = stuck(place, keys)
    escape(app)
    app.settle()
    assert "of mine.py, in hang_in" in app.message
    app.keys("Ctrl+R")
    app.run(steps=10)
    assert app.main.steps == 10


def test_saving_and_quitting_do_not_wait_for_it(stuck, tmp_path):
    app = stuck("act", "Space")
    app.window.files.saver.write(tmp_path / "mine.gsproj")
    wait_until(lambda: app.document.path)
    app.keys("Ctrl+Q")
    assert not app.window.isVisible()
