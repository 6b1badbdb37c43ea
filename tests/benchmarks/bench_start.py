"""Starting with no compiled kernels: short commands, and the first step in the window."""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.measure import Row

ROOT = Path(__file__).parents[2]
COMMANDS = (
    "train cliff-walking --algorithm q-learning --steps 2000",
    "train windy --algorithm q-learning --episodes 500 --alpha 0.5",
    "train dyna-maze --algorithm dyna-q --episodes 50",
    "solve frozen-lake-8x8",
    "solve cliff-pits --algorithm policy-iteration",
    "check cliff-walking cliff/q.csv",
    "picture cliff-walking --out values.png --overwrite",
    "new maze --size 21x31 --seed 7 --out maze.toml --overwrite",
    "compare windy --algorithm sarsa --algorithm q-learning --runs 5 --steps 2000",
    "compare cliff-walking --algorithm sarsa --algorithm q-learning --runs 100 --episodes 500",
    "tune dyna-maze --algorithm q-learning --steps 5000",
)
LARGE = "200x200 with slip"
PRECOMPILE = "from gridstudio.runs.precompiling import precompile; precompile(int)"
WINDOW = """
from PySide6.QtWidgets import QApplication
from tests.benchmarks.bench_start import first_steps
app = QApplication([])
first_steps({world!r})
"""


def run(words, folder, cache, first=""):
    """Return the seconds that a fresh Python takes, and what it prints."""
    settings = {"GRIDSTUDIO_CACHE": str(cache), "GRIDSTUDIO_COMPILE_FIRST": first}
    settings |= {"GRIDSTUDIO_DATA": str(folder / "data"), "PYTHONPATH": str(ROOT)}
    began = time.perf_counter()
    printed = subprocess.check_output(
        [sys.executable, *words], cwd=folder, env=os.environ | settings, stderr=subprocess.DEVNULL
    )
    return time.perf_counter() - began, printed


def let_compilers_finish(cache):
    time.sleep(0.5)
    while list(cache.glob("kernels/*-claim*")):
        time.sleep(0.1)


def commands(folder):
    export = "-m gridstudio solve cliff-walking --out cliff"
    run(export.split(), folder, folder / "unused")
    precompiled = folder / "precompiled"
    seconds, _ = run(["-c", PRECOMPILE], folder, precompiled)
    for index, command in enumerate(COMMANDS):
        words, cache = ["-m", "gridstudio", *command.split()], folder / str(index)
        cold, answer = run(words, folder, cache)
        let_compilers_finish(cache)
        run(words, folder, cache, first="1")
        warm, same = min(run(words, folder, cache) for _ in range(2))
        assert answer == same, command
        work, detail = f"`{command.removesuffix(' --overwrite')}`", f"{cold:.2f} s, {warm:.2f} s"
        yield Row(work, "with a warm cache", cold / warm, at_most=1.5, detail=detail)
        if cold > 2 * warm:
            first, _ = run(words, folder, precompiled)
            detail = f"{first:.2f} s, {warm:.2f} s"
            yield Row(
                "the same, once the window has precompiled",
                "with a warm cache",
                first / warm,
                None,
                1.5,
                detail,
            )
    yield f"Precompiling takes {seconds:.0f} s."


def has_stepped(session, algorithm):
    """Whether a step is on show, or the algorithm has refused the world."""
    main = session.main
    return session.frame.problem or (main and main.algorithm is algorithm and main.ticks)


def first_steps(world):
    """Choose each algorithm, run it flat out at once, and pause it. Prints the worst times."""
    from PySide6.QtCore import QTimer

    from gridstudio.algorithms.registry import ALGORITHMS
    from gridstudio.files.worlds.presets import load_preset
    from gridstudio.gui.live.setups import suggested_setup
    from tests.benchmarks.bench_window import field, spin
    from tests.gui.studio import Studio, wait_until

    studio, starts, pauses, beats = Studio("garden"), {}, {}, []
    # It is opened, and not waited for: the window is still solving it as the runs begin.
    studio.document.open(field(200, slip=0.2) if world == LARGE else load_preset(world))
    wait_until(lambda: studio.main)
    session, timer = studio.session, QTimer(interval=16)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    for name, algorithm in ALGORITHMS.items():
        began = time.perf_counter()
        session.reset([suggested_setup(studio.document.world, algorithm)])
        session.start(flat_out=True)
        wait_until(partial(has_stepped, session, algorithm))
        studio.pane_area.repaint()
        starts[name] = time.perf_counter() - began
        spin(0.4)
        began = time.perf_counter()
        session.pause()
        wait_until(lambda: session.up_to_date and not session.frame.running)
        pauses[name] = time.perf_counter() - began
    rate, began = len(beats) / (beats[-1] - beats[0]), time.perf_counter()
    studio.close()
    print(json.dumps([starts, pauses, rate, time.perf_counter() - began]))


def window(folder):
    for world in ("cliff-walking", "frozen-lake-8x8", LARGE):
        cache = folder / world
        _, printed = run(["-c", WINDOW.format(world=world)], folder, cache)
        let_compilers_finish(cache)
        starts, pauses, rate, closing = json.loads(printed)
        for work, times in (("from choosing it to its first step", starts), ("a pause", pauses)):
            slowest, median = max(times, key=times.get), sorted(times.values())[len(times) // 2]
            detail = f"{times[slowest] * 1e3:.0f} ms, in {slowest}; median {median * 1e3:.0f} ms"
            work = f"{work}, worst of all algorithms, `{world}`"
            yield Row(work, "0.2 s", times[slowest] / 0.2, at_most=1, detail=detail)
        detail = f"{rate:.0f} a second; closing took {closing * 1e3:.0f} ms"
        yield Row(f"frames meanwhile, `{world}`", "60 a second", rate / 60, 0.75, detail=detail)


def rows():
    with tempfile.TemporaryDirectory() as name:
        yield from window(Path(name))
        yield from commands(Path(name))
