"""What the window keeps in its data folder: earlier runs, drafts' locks and the log."""

import os
import socket

import pytest

from gridstudio.files.runs.project_file import read_summary
from gridstudio.gui.storage import log, run_store
from gridstudio.gui.storage.drafts import Draft, Origin
from gridstudio.runs.project import Project
from gridstudio.runs.run import Run
from gridstudio.world.grid import GridWorld
from tests.files.runs.test_project_file import entrant_of

WORLD = GridWorld.from_rows("S.G")


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDSTUDIO_DATA", str(tmp_path))


def store(number, lost):
    project = Project(WORLD, (entrant_of(Run(WORLD, "sarsa"), lost),), name=str(number))
    run_store.store_project(project, lost)
    for stored in run_store.stored_runs():  # a file system's clock may be coarse
        age = int(read_summary(stored.path).name)
        os.utime(stored.path, (age, age))


def stored_numbers():
    return [int(read_summary(each.path).name) for each in run_store.stored_runs()]


def test_quick_trials_do_not_push_out_a_long_run(monkeypatch):
    monkeypatch.setattr(run_store, "MOST_RUNS", 4)
    monkeypatch.setattr(run_store, "NEWEST", 2)
    for number, lost in enumerate([5, 10**9, 7, 800, 1, 2, 3, 1]):
        store(number, lost)
    assert stored_numbers() == [7, 6, 3, 1]


def test_the_bytes_are_bounded_but_the_newest_always_stays(monkeypatch):
    monkeypatch.setattr(run_store, "MOST_BYTES", 10)
    for number in range(3):
        store(number, 100)
    assert stored_numbers() == [2]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        bytes(64),
        b"\xff\xfenot a lock",
        b"12\npython\nanother-laptop\nffff\nffff\n",
        f"{os.getpid()}\n\n{socket.gethostname()}\n".encode(),
        None,
    ],
    ids=["empty", "zeroed", "garbage", "foreign-host", "reused-pid", "copy-of-a-live-one"],
)
def test_only_a_living_owner_hides_a_draft(content):
    draft = Draft()
    draft.write(WORLD, Origin("homework"))
    lock = draft.path.with_suffix(".lock")
    content = lock.read_bytes() if content is None else content
    assert list(Draft.abandoned()) == []
    draft.release()
    lock.write_bytes(content)
    (found,) = Draft.abandoned()
    assert found.read() == WORLD
    assert list(Draft.abandoned()) == []


def test_the_log_is_bounded_and_ends_with_the_latest(tmp_path):
    for number in range(120):
        log.log_fault(ValueError(f"迷宫 \udc80 {number} " + "x" * 30_000))
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 2 * log.MOST_BYTES
    assert "迷宫 ? 119" in log.log_path().read_text("utf-8")


def test_a_log_that_cannot_be_written_raises_nothing_more(tmp_path):
    log.log_path().mkdir()
    assert log.explain_failure(MemoryError()) == "There was not enough memory."
