"""Each feature in Python, as a command and in the window, and how soon the window would cancel."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gridstudio.gui.jobs import Job
from tests.benchmarks.features import GROUPS
from tests.benchmarks.measure import Row, Table
from tests.gui.studio import Studio

ROOT = Path(__file__).parents[2]
now = time.perf_counter


def seconds(work):
    began = now()
    work()
    return now() - began


def run_command(words):
    command = [sys.executable, "-m", "gridstudio", *words.split()]
    settings = os.environ | {"PYTHONPATH": str(ROOT), "GRIDSTUDIO_COMPILE_FIRST": ""}
    done = subprocess.run(command, env=settings, capture_output=True, text=True, check=False)
    assert done.returncode <= 1, done.stderr  # `check` gives 1 for a wrong table


class Listener:
    """Notes the longest time for which a job has not asked whether it is cancelled."""

    def __init__(self):
        self.longest, self._heard = 0.0, {}

    def hear(self, job):
        moment = now()
        self.note(job, moment - self._heard.get(job, moment))
        self._heard[job] = moment

    def note(self, job, silence):
        self.longest = max(self.longest, silence)

    @contextlib.contextmanager
    def listening(self, jobs):
        def report(job, share, real=Job.report):
            self.hear(job)
            real(job, share)

        def hear_first_and_last():
            for job in {*jobs.running} ^ {*self._heard}:
                self.hear(job)
                if not job.active:
                    del self._heard[job]

        jobs.changed.connect(hear_first_and_last)
        with patch.object(Job, "report", report):
            yield
        jobs.changed.disconnect(hear_first_and_last)


def in_the_window(feature):
    """Return the seconds of the work, of the longest freeze, the longest silence, and closing."""
    app = Studio("garden")
    is_run = feature.opened.endswith(".gsrun")
    if is_run:
        app.window.studies.open_run(Path(feature.opened))
    else:
        app.window.files.open_source(feature.opened)
    app.settle()
    beats, timer, listener = [now()], QTimer(interval=5), Listener()
    timer.timeout.connect(lambda: beats.append(now()))
    timer.start()
    with listener.listening(app.window.jobs):
        feature.window(app)
        app.settle()
    beats.append(now())
    timer.stop()
    freeze = max(later - earlier for earlier, later in pairwise(beats))
    return beats[-1] - beats[0], freeze, listener.longest, seconds(app.close)


def measure(feature):
    python = seconds(feature.python)
    command = feature.command and seconds(lambda: run_command(feature.command))
    return python, command, *(in_the_window(feature) if feature.window else [None] * 4)


def rows():
    app, found = QApplication.instance() or QApplication([]), []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["GRIDSTUDIO_DATA"] = str(Path(folder, "data"))
        for group in GROUPS:
            for feature in group(large=False):
                measure(feature)  # so that its modules and kernels are loaded
                found.append((feature, measure(feature)))
            found += [(feature, measure(feature)) for feature in group(large=True)]
    app.closeAllWindows()
    order = list(dict.fromkeys(feature.name for feature, _ in found))
    found.sort(key=lambda each: order.index(each[0].name))
    yield Table(
        ("Work", "Input", "Python", "Command", "Window"),
        [(f.name, f.given, *(f"{t:.2f}" if t else "" for t in times[:3])) for f, times in found],
    )
    worst = "the window's longest freeze", "the longest wait after Cancel", "closing afterwards"
    for place, work in enumerate(worst, 3):
        feature, times = max(found, key=lambda each, place=place: each[1][place] or 0)
        detail = f"{times[place]:.2f} s: {feature.name}, {feature.given}"
        yield Row(work, "one second", times[place], at_most=1, detail=detail)
