"""The window with a kernel that is slow to come."""

import threading

import pytest

from gridstudio.core.compiler import wait_for_all
from gridstudio.engine.compiling import requests
from tests.algorithms.samples import everything, run_to
from tests.gui.studio import wait_until


@pytest.fixture
def compiled(monkeypatch):
    """An event, until which no algorithm's kernel is ready."""
    event, build = threading.Event(), requests._build
    monkeypatch.setattr(requests, "_compilations", {})
    monkeypatch.setattr(requests, "_build", lambda *given: event.wait() and build(*given))
    monkeypatch.setattr("gridstudio.engine.driver.compiles_first", lambda: False)
    monkeypatch.setattr("gridstudio.core.kernel.Kernel.interpreted", True)
    monkeypatch.setattr("tests.gui.studio.Studio.settle", lambda studio: None)
    yield event
    event.set()
    wait_for_all()


def pause(app):
    app.click("run.toggle")
    wait_until(lambda: app.session.up_to_date and not app.session.frame.running)


def test_it_steps_runs_and_pauses_meanwhile_and_then_changes_over(studio, compiled):
    app = studio("frozen-lake-8x8")
    wait_until(lambda: app.main)
    app.click("run.step")
    wait_until(lambda: app.main.steps == 1)
    app.session.start(flat_out=True)
    wait_until(lambda: app.main.steps > 500)
    pause(app)
    run = app.session.worker.live.main.run
    assert run.driver.awaits_kernel
    compiled.set()
    app.session.start(flat_out=True)
    wait_until(lambda: not run.driver.awaits_kernel)
    pause(app)
    assert everything(run) == everything(run_to(run.again(), run.ticks))


def test_it_closes_without_waiting_for_the_kernel(studio, compiled):
    app = studio("cliff-walking")
    wait_until(lambda: any("Compiling" in job.title for job in app.window.jobs.running))
    app.window.shut_down()
    assert not any(each.done for each in requests._compilations.values())
