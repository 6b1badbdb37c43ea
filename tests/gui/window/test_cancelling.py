"""Long work answers Cancel and Close. Each piece here would never end by itself."""

import threading
import time
from functools import partial

import pytest
from PySide6.QtTest import QTest

from gridstudio.api.compare import comparison_plan
from gridstudio.core.progress import no_progress, stop_if_cancelled
from gridstudio.files.rows import printed
from gridstudio.files.runs import step_log
from gridstudio.gui.storage import encoding_dialog
from gridstudio.mdp.solver import optimum
from gridstudio.runs import compiled_world
from gridstudio.runs import run as run_module
from gridstudio.runs.live.viewer import Viewer
from gridstudio.studies.experiments.measures import Measuring
from gridstudio.studies.experiments.worlds import SweptWorld
from tests.gui.studio import LEFT, wait_until


class Endless:
    """Stands in for a slow function. It hears only what the real one would."""

    def __init__(self):
        self.begun, self.ended = threading.Event(), threading.Event()

    def __call__(self, listen):
        self.begun.set()
        try:
            while True:
                listen()
                time.sleep(0.001)
        finally:
            self.ended.set()


def solving(app, endless, patch, folder):
    patch(optimum, "find_optimum", lambda mdp, progress: endless(partial(progress, None)))
    app.paint((1, 5))


def waiting_for_a_kernel_in_an_export(app, endless, patch, folder):
    patch(step_log, "export_log", lambda *given: endless(stop_if_cancelled))
    app.window.exports.log_to(folder / "log.csv")


def building_a_world_in_a_rewind(app, endless, patch, folder):
    app.run(steps=10)
    patch(run_module.Run, "_compiled_for", lambda *given: endless(stop_if_cancelled))
    app.session.seek(0)


def reading_a_dropped_file(app, endless, patch, folder):
    patch(printed._Parser, "value", lambda parser: endless(partial(parser._progress, None)))
    (folder / "q.json").write_text("[[0.5, 0.25]]")
    app.window.files.dropped.emit(folder / "q.json")


def experimenting(app, endless, patch, folder):
    def plan():
        worlds, counts = [SweptWorld(compiled, {})], (2, None, 10**15, 0)
        endless.begun.set()
        endless.ended.set()
        return comparison_plan(worlds, "q-learning", counts, {}, Measuring(), True, [], no_progress)

    compiled = app.main.compiled
    app.window.studies.show_experiments().session.start(plan)


WORKS = [
    solving,
    waiting_for_a_kernel_in_an_export,
    building_a_world_in_a_rewind,
    reading_a_dropped_file,
    experimenting,
]


def cancel_all_on_show(app):
    def click():
        QTest.mouseClick(app.window.status.cancel, LEFT)
        return not any(job.title for job in app.window.jobs.running)

    wait_until(app.window.status.cancel.isVisible)
    wait_until(click)


@pytest.mark.parametrize("stop", ["cancel", "close"])
@pytest.mark.parametrize("work", WORKS)
def test_it_stops(studio, monkeypatch, tmp_path, work, stop):
    app, endless = studio("cliff-walking"), Endless()
    work(app, endless, monkeypatch.setattr, tmp_path)
    wait_until(endless.begun.is_set)
    if stop == "close":
        app.window.shut_down()
    else:
        cancel_all_on_show(app)
    wait_until(endless.ended.is_set)
    assert not any(job.title for job in app.window.jobs.running)


def test_judging_does_not_take_over_a_cancelled_solve(studio, monkeypatch):
    app, real, solving = studio("cliff-walking"), compiled_world.solve, []

    def solve(mdp, progress):
        solving.append(mdp)
        Endless()(partial(progress, None))

    app.run(steps=10)
    monkeypatch.setattr(compiled_world, "solve", solve)
    app.paint((1, 5))
    wait_until(lambda: solving and app.window.analysis._judging.busy)
    cancel_all_on_show(app)
    app.run(steps=10)
    assert not app.verdict
    monkeypatch.setattr(compiled_world, "solve", real)
    app.paint((1, 6))
    wait_until(lambda: app.verdict)


def test_it_closes_while_a_frame_waits_for_a_kernel(studio, monkeypatch):
    app, endless = studio("cliff-walking"), Endless()
    monkeypatch.setattr(Viewer, "frame", lambda *given: endless(stop_if_cancelled))
    app.session.worker.refresh()
    wait_until(endless.begun.is_set)
    app.window.shut_down()
    assert endless.ended.is_set()


def test_a_files_encoding_is_tested_off_the_gui_thread(studio, monkeypatch, tmp_path):
    app, threads, chosen, real = studio("cliff-walking"), [], [], encoding_dialog.RowFile

    def noting(*given):
        threads.append(threading.current_thread())
        return real(*given)

    monkeypatch.setattr(encoding_dialog, "RowFile", noting)
    (path := tmp_path / "policy.csv").write_text("up")
    encoding_dialog.when_readable(path, app.window, chosen.append)
    wait_until(lambda: chosen == [path])
    assert threads not in ([], [threading.main_thread()])
