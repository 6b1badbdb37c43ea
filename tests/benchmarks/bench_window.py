"""The whole window: its frames and its learning while both go on, its launch and its memory."""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.files.worlds.presets import load_preset
from gridstudio.gui.live.setups import suggested_setup
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.run import Run
from gridstudio.runs.view_choices import PaneLayout
from gridstudio.world.generators.catalogue import generate
from tests.benchmarks.measure import Row, best_seconds
from tests.gui.studio import Studio, wait_until

FRAME = 1 / 60
BARE = """
from PySide6.QtWidgets import QApplication
import pyqtgraph
app = QApplication([])
window = pyqtgraph.PlotWidget()
window.resize(1366, 768)
window.show()
app.processEvents()
print(flush=True)
"""
OURS = """
from gridstudio.cli.main import main
from gridstudio.gui import app

def open_and_tell(application, *arguments, real=app.open_window):
    window = real(application, *arguments)
    window.resize(1366, 768)
    application.processEvents()
    print(flush=True)
    return window

app.open_window = open_and_tell
main([])
"""
LARGE = """
from PySide6.QtWidgets import QApplication
from tests.benchmarks.bench_window import Studio, field, spin
app = QApplication([])
studio = Studio(field(1000, slip=0.2))
studio.session.start(flat_out=True)
spin(8)
history = studio.session.worker.live.main.bytes
studio.close()
# Not ru_maxrss, which a child inherits from its parent.
print(1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]), history)
"""
APPLYING = """
from PySide6.QtWidgets import QApplication
from tests.benchmarks.bench_window import slowest_apply
app = QApplication([])
print(slowest_apply())
"""


def field(side, **rules):
    world = generate("obstacles", side, side, seed=5)
    world.rules = world.rules.changed(**rules)
    return world


def spin(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def frame_times(studio, seconds):
    """How long it takes to show a snapshot in every pane and paint them, once a frame."""
    times, timer = [], QTimer(interval=16)

    def frame():
        began = time.perf_counter()
        studio.session.frame_ready.emit()
        for heatmap in studio.pane_area.heatmaps:
            heatmap.pane.repaint()
        times.append(time.perf_counter() - began)

    timer.timeout.connect(frame)
    timer.start()
    spin(seconds)
    timer.stop()
    return times


def frames(side, at_most):
    studio = Studio(field(side))
    studio.run(steps=10**8)
    idle = np.median(frame_times(studio, 2))
    studio.session.start(flat_out=True)
    times = frame_times(studio, 3)
    busy, work = np.median(times), f"a frame on {side}x{side} while learning"
    most = np.quantile(times, 0.95)
    detail = f"{1000 * busy:.1f} ms, {1000 * idle:.1f} ms; 95% within {1000 * most:.1f} ms"
    yield Row(work, "worker idle", busy / idle, at_most=at_most, detail=detail)
    shown = []
    studio.session.frame_ready.connect(lambda: shown.append(1))
    spin(2)
    detail = f"{len(times) / 3:.0f} frames and {len(shown) / 2:.0f} new snapshots a second"
    yield Row(work, "a 60th of a second", busy / FRAME, at_most=1, detail=detail)
    studio.close()


def network_frames(name, parameters, seconds=3):
    """The frames that are really painted, with all that the window does meanwhile."""
    studio, algorithm = Studio(field(50)), ALGORITHMS[name]
    studio.session.reset([Setup(algorithm, algorithm.resolve(parameters))])
    studio.run(steps=1000)
    for layout in (PaneLayout.FEATURES, PaneLayout.FITS, PaneLayout.UPDATE, PaneLayout.USUAL):
        studio.pane_area.choose_layout(layout)
        studio.session.start(flat_out=True)
        spin(0.5)
        steps, moments, timer = studio.main.steps, [], QTimer(timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(studio.session.frame_ready)
        timer.timeout.connect(lambda moments=moments: moments.append(time.perf_counter()))
        timer.start(16)
        spin(seconds)
        timer.stop()
        rate, most = len(moments) / seconds, np.quantile(np.diff(moments), 0.95)
        detail = f"{rate:.0f} a second, 95% within {1000 * most:.0f} ms of the last"
        detail += f"; {(studio.main.steps - steps) / seconds:,.0f} steps/s"
        work = f"frames while `{name}` learns with a network on 50x50: {layout.value.title}"
        yield Row(work, "60 a second", rate / 60, at_least=0.97, detail=detail)
    studio.close()


def learning(name, world, steps):
    studio = Studio(world)
    setup = suggested_setup(world, ALGORITHMS["q-learning"])

    def in_the_window():
        studio.session.reset([setup])
        studio.settle()
        loop, began = QEventLoop(), time.perf_counter()
        studio.session.start(flat_out=True, steps=steps)
        studio.session.changed.connect(lambda: studio.session.running or loop.quit())
        loop.exec()
        return time.perf_counter() - began

    def in_python():
        run, began = Run(world, setup.algorithm, setup.parameters), time.perf_counter()
        run.advance(steps)
        seconds = time.perf_counter() - began
        assert run.episodes == studio.main.episodes
        return seconds

    window, python = np.min([(in_the_window(), in_python()) for _ in range(3)], axis=0)
    studio.close()
    detail = f"{steps / window / 1e6:.0f}, {steps / python / 1e6:.0f} million steps/s"
    yield Row(
        f"learning in the window, {name}",
        "in Python",
        python / window,
        at_least=0.85,
        detail=detail,
    )


def pausing():
    studio, slowest = Studio(field(500)), (0, "")
    for algorithm in ALGORITHMS.values():
        studio.session.reset([suggested_setup(studio.document.world, algorithm)])
        studio.settle()
        studio.session.start(flat_out=True)
        spin(0.4)
        began = time.perf_counter()
        studio.session.pause()
        wait_until(lambda: not studio.session.worker.going)
        slowest = max(slowest, (time.perf_counter() - began, algorithm.name))
    detail = f"{1000 * slowest[0]:.0f} ms, in {slowest[1]}"
    yield Row(
        "the slowest pause of all algorithms, 500x500",
        "a frame",
        slowest[0] / FRAME,
        at_most=3,
        detail=detail,
    )
    studio.close()


def applying():
    """Each in a new process, which has compiled no rule yet."""
    with tempfile.TemporaryDirectory() as empty:
        for cache, environment in (("a warm", {}), ("an empty", {"GRIDSTUDIO_CACHE": empty})):
            command = [sys.executable, "-c", APPLYING]
            new_user = {"GRIDSTUDIO_COMPILE_FIRST": "", "GRIDSTUDIO_DATA": f"{empty}/{cache}"}
            settings = os.environ | environment | new_user
            seconds = float(subprocess.check_output(command, env=settings))
            work = f"from Apply to the first update on show, worst of 5, with {cache} cache"
            yield Row(work, "0.3 s", seconds / 0.3, at_most=1, detail=f"{1000 * seconds:.0f} ms")


def slowest_apply():
    studio, times = Studio("cliff-walking"), []
    studio.keys("F7")
    panel, session = studio.window.code.panel, studio.session
    for _ in range(5):
        # A rule that no cache has seen, while the last one may still be compiling.
        panel.edit.appendPlainText(f"    q[s, a] -= {time.time() % 1 / 1000}")
        spin(0.3)
        began, old = time.perf_counter(), session.setups[0].algorithm
        panel.apply.click()
        wait_until(
            lambda old=old: (
                session.main and session.main.ticks and session.main.algorithm is not old
            )
        )
        studio.pane_area.repaint()
        times.append(time.perf_counter() - began)
    studio.close()
    return max(times)


def launch(program, **environment):
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        process.stdout.readline()
        process.kill()


def launching():
    with tempfile.TemporaryDirectory() as empty:
        bare, first, later = best_seconds(
            lambda: launch(BARE), lambda: launch(OURS, GRIDSTUDIO_CACHE=empty), lambda: launch(OURS)
        )
    for work, seconds in (("the first launch", first), ("a later launch", later)):
        detail = f"{seconds:.2f} s, {bare:.2f} s"
        yield Row(
            work, "a bare PySide6 and pyqtgraph window", seconds / bare, at_most=1.5, detail=detail
        )


def memory():
    peak, history = map(int, subprocess.check_output([sys.executable, "-c", LARGE]).split())
    detail = f"{peak / 2**20:.0f} MB, of which history {history / 2**20:.0f} MB"
    work = "peak memory apart from history: 1000x1000, slip, Q-learning"
    yield Row(work, "1 GB", (peak - history) / 2**30, at_most=1, detail=detail)


def rows():
    app = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as data:
        os.environ["GRIDSTUDIO_DATA"] = data
        yield from frames(500, at_most=2)
        yield from frames(1000, at_most=1.5)
        yield from network_frames("dqn", {})
        yield from network_frames("sarsa", {"features": "network"})
        yield from learning("cliff", load_preset("cliff-walking"), 15 * 10**7)
        yield from learning("1000x1000", field(1000), 10**8)
        yield from pausing()
        yield from applying()
        yield from launching()
        yield from memory()
    app.closeAllWindows()
