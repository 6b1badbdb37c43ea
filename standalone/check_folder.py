"""Checks that a built folder does its jobs on this computer. The folder runs it itself:

    gridstudio --script _internal/check_folder.py [DIR]

It works in a temporary folder, with a cache and settings of its own, or leaves all in DIR.
"""

import json
import os
import pkgutil
import subprocess
import sys
import tempfile
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import gridstudio

COMMANDS = Path(sys.executable)
WINDOW = COMMANDS.with_stem("Grid Studio")

USERS_CODE = """
import math, statistics
import numpy as np
import gridstudio

@gridstudio.rule
def mine(q, s, a, r, s2, done, alpha, gamma):
    target = r if done else r + gamma * np.max(q[s2])
    q[s, a] += math.sqrt(alpha) * (target - q[s, a])

class Mine:
    def __init__(self, states, actions):
        self.q = np.zeros((states, actions))

    def act(self, state):
        return self.q[state].argmax()

    def learn(self, state, action, reward, next_state, terminated):
        future = 0 if terminated else self.q[next_state].max()
        self.q[state, action] = statistics.fmean([self.q[state, action], reward + future])
"""
# The window loads this as a user's file. It takes the window's picture, and closes it.
WATCHER = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

def look():
    for window in QApplication.topLevelWidgets():
        if window.isVisible() and window.inherits("QMainWindow"):
            if window.fontMetrics().horizontalAdvance("Run"):  # 0 if no font was found
                window.grab().save("window.png")
            window.close()

def look_soon(app, run=QApplication.exec):
    QTimer.singleShot(2000, look)
    return run()

QApplication.exec = look_soon
"""


def command(line: str, program: Path = COMMANDS) -> str:
    """Run a command that must succeed without a word of warning, and return what it prints."""
    done = subprocess.run(
        [program, *line.split()], stdin=subprocess.DEVNULL, capture_output=True, timeout=150
    )
    said = done.stderr.decode(errors="replace")
    assert done.returncode == 0, f"{line}: status {done.returncode}\n{said}"
    assert program == WINDOW or not said, f"{line}\n{said}"
    return done.stdout.decode()


def answer(line: str, key: str) -> object:
    return json.loads(command(f"{line} --json"))[key]


def starts_with(name: str, start: bytes) -> bool:
    return Path(name).read_bytes().startswith(start)


def every_module_loads() -> None:
    for module in pkgutil.walk_packages(gridstudio.__path__, "gridstudio."):
        import_module(module.name)
    for name in ("bz2", "ctypes", "decimal", "lzma", "scipy.stats", "sqlite3", "ssl"):
        import_module(name)


def a_maze_is_solved_learned_and_exported() -> None:
    command("new maze --size 7x7 --out 迷宫.toml")
    best = answer("solve 迷宫.toml", "start_value")
    line = "train 迷宫.toml --algorithm q-learning --suggested --episodes 3000 --out 表格"
    learned = answer(line, "greedy_return")
    assert abs(learned - best) < 1e-6, (learned, best)
    command("rerun 表格 --out 再来")
    assert Path("再来/q.csv").read_bytes() == Path("表格/q.csv").read_bytes()


def another_process_compiles() -> None:
    from gridstudio.world.generators.catalogue import generate
    from gridstudio.world.generators.spanning_tree import spanning_tree

    generate("maze", 601, 601)
    assert spanning_tree._dispatcher.stats.cache_hits
    assert not spanning_tree._dispatcher.stats.cache_misses


def a_users_rule_compiles_and_is_saved() -> None:
    before = {*Path("cache").rglob("*.kernel")}
    line = "train cliff-walking --agent 我的.py:mine --episodes 500 --save 运行.gsrun"
    assert answer(line, "greedy_return") == -13
    made = {*Path("cache").rglob("*.kernel")} - before
    assert any(file.stat().st_size > 1000 for file in made), "nothing was compiled"
    assert answer("train 运行.gsrun --run-code --episodes 10", "episodes") == 510


def a_users_class_learns() -> None:
    value = answer("train cliff-walking --agent 我的.py:Mine --episodes 900", "start_value")
    assert abs(value + 13) < 1e-6, value


def an_experiment_is_run_and_plotted() -> None:
    command("compare cliff-walking --algorithm q-learning --runs 4 --episodes 20 --out 比较")
    assert starts_with("比较/return.png", b"\x89PNG")


def pictures_and_worksheets_are_drawn() -> None:
    command("picture windy --title 价值 --out 图.svg")
    command("picture windy --algorithm q-learning --episodes 20 --frames 3 --out 图.gif")
    command("worksheet windy --algorithm q-learning --out 习题.pdf")
    assert starts_with("图.svg", b"<?xml")
    assert starts_with("图.gif", b"GIF8")
    assert starts_with("习题.pdf", b"%PDF")


def another_process_draws() -> None:
    from gridstudio.drawing.export.offscreen import with_qt

    with ThreadPoolExecutor() as threads:
        assert threads.submit(with_qt, os.getpid).result() != os.getpid()


def a_workbook_and_a_gymnasium_world_are_read() -> None:
    from openpyxl import Workbook

    book = Workbook()
    book.active.append(["S", ".", "G"])
    book.save("地图.xlsx")
    assert answer("solve 地图.xlsx", "states") == 3
    assert answer("solve gym:CliffWalking-v1 --gamma 1", "start_value") == -13


def the_lessons_load_and_a_formula_is_set() -> None:
    from gridstudio.drawing.tex import outline
    from gridstudio.files.lessons.lesson_file import course, load_lesson

    assert [load_lesson(path) for path in course()]
    assert not outline(r"\sum_a \gamma").isEmpty()


def the_window_opens() -> None:
    Path("watcher.py").write_text(USERS_CODE + WATCHER, "utf-8")
    if os.name != "nt" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        print("        There is no display, so the window is drawn off screen.")
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    command("cliff-walking --agent watcher.py:mine", WINDOW)
    assert starts_with("window.png", b"\x89PNG")


CHECKS = (
    every_module_loads,
    a_maze_is_solved_learned_and_exported,
    another_process_compiles,
    a_users_rule_compiles_and_is_saved,
    a_users_class_learns,
    an_experiment_is_run_and_plotted,
    pictures_and_worksheets_are_drawn,
    another_process_draws,
    a_workbook_and_a_gymnasium_world_are_read,
    the_lessons_load_and_a_formula_is_set,
    the_window_opens,
)


def check_in(folder: Path) -> int:
    """Run every check in an empty folder, and return how many failed."""
    os.chdir(folder)
    os.environ.update(GRIDSTUDIO_CACHE=str(folder / "cache"), GRIDSTUDIO_DATA=str(folder / "data"))
    Path("我的.py").write_text(USERS_CODE, "utf-8")
    failed = 0
    for check in CHECKS:
        began, verdict = time.monotonic(), "ok"
        try:
            check()
        except Exception:
            traceback.print_exc()
            failed, verdict = failed + 1, "FAILED"
        name = check.__name__.replace("_", " ")
        print(f"{verdict:8}{name} ({time.monotonic() - began:.0f} s)", flush=True)
    os.chdir(folder.parent)  # or Windows could not remove it
    print(f"{len(CHECKS) - failed} of {len(CHECKS)} checks passed.")
    return failed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(*sys.argv[1:2] or [temporary]).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            sys.exit(f"{folder} is not empty.")
        sys.exit(1 if check_in(folder) else 0)
