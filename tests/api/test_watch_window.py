"""The real window, in a process of its own, beside a script that has no __main__ guard."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest

import gridstudio

SCRIPT = """
import gymnasium, numpy as np, gridstudio
with open("runs.txt", "a") as runs:
    runs.write("x")
Q = np.zeros((16, 4))
env = gymnasium.make("FrozenLake-v1")
env = gridstudio.watch(env, q=lambda: Q, expect="sarsa", alpha=0.5, gamma=0.9, speed={speed})
link = env._watcher.screen
print("window", bool(link), flush=True)
env.reset(seed=0)
{midway}
for step in range(300):
    if any(env.step(0)[2:4]):
        env.reset()
print("steps", env.result.steps, flush=True)
"""


def start(folder, speed=1e6, midway="", **variables):
    (folder / "mine.py").write_text(SCRIPT.format(speed=speed, midway=midway))
    root = str(Path(gridstudio.__file__).parents[1])
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "PYTHONPATH": root} | variables
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, "mine.py"], cwd=folder, env=environment, **pipes)


def output(program):
    try:
        return program.communicate(timeout=120)[0]
    finally:
        program.kill()


def test_the_script_runs_once_and_ends_by_itself(tmp_path):
    program = start(tmp_path)
    assert output(program).splitlines()[:2] == ["window True", "steps 300"]
    assert (program.returncode, (tmp_path / "runs.txt").read_text()) == (0, "x")


def test_a_held_program_goes_on_if_its_window_dies(tmp_path):
    midway = "import threading; threading.Timer(0.3, link.process.kill).start()"
    program = start(tmp_path, speed=0, midway=midway)
    assert output(program).splitlines()[:2] == ["window True", "steps 300"]
    assert program.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal to send")
def test_ctrl_c_ends_a_held_program(tmp_path):
    midway = "import signal; signal.signal(2, signal.default_int_handler); print(flush=True)"
    program = start(tmp_path, speed=0, midway=midway)
    assert [program.stdout.readline() for _ in range(2)] == ["window True\n", "\n"]
    program.send_signal(signal.SIGINT)
    said = output(program)
    assert "KeyboardInterrupt" in said
    assert "steps 300" not in said


def test_a_window_that_cannot_open_is_reported_and_the_program_goes_on(tmp_path):
    said = output(start(tmp_path, QT_QPA_PLATFORM="no-such-platform"))
    assert "No window can be opened" in said
    assert "no-such-platform" in said
    assert "steps 300" in said


@pytest.mark.skipif(sys.platform != "linux", reason="the others always have a display")
def test_no_display_is_said_at_once(monkeypatch, caplog):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    env = gridstudio.watch(gymnasium.make("FrozenLake-v1"))
    assert env.reset()[0] == 0
    assert caplog.messages == [
        "No window can be opened (there is no display). The program goes on."
    ]


def test_a_notebook_gets_a_live_picture_and_one_of_the_first_wrong_update(monkeypatch, qapp):
    outputs, hooks = [], []

    def display(shown, display_id):
        outputs.append(history := [shown])
        return SimpleNamespace(update=history.append)

    events = SimpleNamespace(
        register=lambda _, hook: hooks.append(hook), unregister=lambda _, hook: hooks.remove(hook)
    )
    shell = SimpleNamespace(kernel=None, events=events)
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=display))
    q, rng = np.zeros((500, 6)), np.random.default_rng(0)
    env = gridstudio.watch(
        gymnasium.make("Taxi-v4"), q=q, expect="q-learning", alpha=0.5, gamma=0.9
    )
    s, _ = env.reset(seed=0)
    for a in rng.integers(6, size=150):
        s2, r, *_ = env.step(a)
        q[s, a] += 0.5 * (r + 0.9 * q[s2].argmax() - q[s, a])
        s = s2
    hooks[0]()
    live, still, words = outputs
    assert live[0]._repr_png_().startswith(b"\x89PNG")
    assert live[-1]._repr_png_() not in (live[0]._repr_png_(), still[0]._repr_png_())
    assert "Steps: 150" in repr(live[-1])
    assert "is the first to go wrong" in repr(words[0])
    assert "argmax for max" in repr(words[-1])
    assert not hooks
    env.close()
