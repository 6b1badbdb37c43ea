"""The worker and its runs, with no window."""

import subprocess
import sys
import threading
import time
from concurrent.futures import Future

import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.progress import Cancelled, no_progress
from gridstudio.files.runs.project_file import copy_project
from gridstudio.files.user_tables.policy_file import read_policy
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs import error_meter
from gridstudio.runs.live.live_runs import LiveRuns, Services
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.live.worker import Worker
from gridstudio.runs.run import Until
from gridstudio.world.cells import Kind
from gridstudio.world.edits import Replace


def setup_of(name, **parameters):
    return Setup(ALGORITHMS[name], ALGORITHMS[name].resolve({"alpha": 0.5, **parameters}))


@pytest.fixture
def worker():
    services = Services(copy_project, read_policy, lambda error: f"fault: {error}")
    worker = Worker(LiveRuns(load_preset("cliff-walking"), [setup_of("q-learning")], services))
    yield worker
    worker.close()


def obey(worker, order):
    """Return the frame in which the order is obeyed and the runs are at rest."""
    worker.post(order)
    deadline = time.monotonic() + 180
    while time.monotonic() < deadline:
        frame = worker.frames.pop() if worker.frames else None
        if frame and frame.serial == worker.posted and not frame.running:
            return frame
        time.sleep(0.002)
    raise AssertionError("the worker never got there")


def go(worker, steps):
    return obey(worker, lambda: worker.go(Until(steps=steps)))


def q_of(worker, index=0):
    return worker.live.histories[index].run.learner.q.copy()


def test_a_pause_ends_a_wait_for_exact_values_and_the_curve_is_whole(worker, monkeypatch):
    waiting, solved, real = threading.Event(), threading.Event(), error_meter.reference

    def slowly(compiled, algorithm, config, progress):
        waiting.set()
        while not solved.wait(0.002):
            progress(None)
        return real(compiled, algorithm, config, progress)

    monkeypatch.setattr(error_meter, "reference", slowly)
    obey(worker, lambda: worker.live.reset([setup_of("td0")]))
    worker.post(lambda: worker.go(Until()))
    assert waiting.wait(180)
    worker.post(lambda: worker.go(None), needs_runs=False)
    worker.break_off()
    assert not obey(worker, lambda: None).running
    solved.set()
    assert np.isfinite(go(worker, 50).courses[0].errors).sum() == 51


def test_racers_keep_step_and_each_learns_as_it_would_alone(worker):
    names = "sarsa", "q-learning"
    obey(worker, lambda: worker.live.reset([setup_of(name) for name in names]))
    assert [run.steps for run in go(worker, 700).runs] == [700, 700]
    for index, name in enumerate(names):
        alone = gridstudio.train("cliff-walking", name, steps=700, alpha=0.5)
        known = np.isfinite(alone.q)
        assert np.array_equal(q_of(worker, index).reshape(alone.q.shape)[known], alone.q[known])


def test_a_rewind_gives_the_same_bits_and_a_change_there_hands_over_the_future(worker):
    live, kept = worker.live, []
    live.keep = lambda project, lost: kept.append((project.furthest, lost))
    tick, then = go(worker, 200).runs[0].ticks, q_of(worker)
    end = go(worker, 500).furthest
    assert obey(worker, lambda: live.seek(tick, worker.progress)).furthest == end
    assert np.array_equal(q_of(worker), then, equal_nan=True)
    assert obey(worker, lambda: live.retune(0, setup_of("q-learning", alpha=0.1))).furthest == tick
    assert kept == [(end, end - tick)]


def test_a_world_that_cannot_run_leaves_the_run_unharmed_until_it_is_mended(worker):
    live, good = worker.live, load_preset("cliff-walking")
    go(worker, 100)
    then, walls = q_of(worker), good.copy()
    walls.cells["kind"] = Kind.WALL
    assert obey(worker, lambda: live.edit(Replace(walls))).problem
    frame = obey(worker, lambda: live.edit(Replace(good)))
    assert (frame.problem, frame.runs[0].steps) == ("", 100)
    assert np.array_equal(q_of(worker), then, equal_nan=True)


def test_a_fault_is_described_and_one_with_a_future_goes_to_its_caller(worker):
    future = Future()
    worker.post(lambda: 1 / 0, future)
    assert isinstance(future.exception(), ZeroDivisionError)
    assert not worker.live.failed
    frame = obey(worker, lambda: 1 / 0)
    assert (frame.failed, frame.problem) == (True, "fault: division by zero")


def test_it_loads_without_qt():
    code = "import sys, gridstudio.runs.live.worker; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_racers_are_level_after_a_piece_is_cancelled_between_them():
    services = Services(copy_project, read_policy, str)
    live = LiveRuns(load_preset("cliff-walking"), [setup_of("q-learning")] * 2, services)
    live.catch_up(no_progress)

    def cancel_once_ahead(share):
        if live.main.run.steps:
            raise Cancelled

    with pytest.raises(Cancelled):
        live.work(Until(), cancel_once_ahead)
    live.catch_up(no_progress)
    first, second = (each.run.steps for each in live.histories)
    assert first == second > 0
