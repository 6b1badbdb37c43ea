"""The process that compiles the common kernels while the window is open."""

import sys

import pytest

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core import compiler_process
from gridstudio.runs import precompiling


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("GRIDSTUDIO_CACHE", str(tmp_path))
    monkeypatch.setenv("GRIDSTUDIO_COMPILE_FIRST", "")
    return tmp_path


def test_its_algorithms_exist():
    assert set(precompiling._ALGORITHMS) <= set(ALGORITHMS)


def test_it_stops_when_the_window_is_gone(empty_cache):
    with precompiling.start_precompiling() as process:
        process.stdout.close()
        assert process.wait() == 0
    assert not compiler_process.is_cached(precompiling._done_note())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has classes of priority")
def test_it_has_the_lowest_priority(empty_cache):
    import os

    with precompiling.start_precompiling() as process:
        assert process.stdout.read(1) == b"."
        priority = os.getpriority(os.PRIO_PROCESS, process.pid)
        process.kill()
    assert priority >= 19


def test_none_is_started_once_all_is_compiled_or_nothing_can_be_kept(empty_cache, monkeypatch):
    compiler_process.mark_cached(precompiling._done_note())
    assert precompiling.start_precompiling() is None
    (empty_cache / "file").touch()
    monkeypatch.setenv("GRIDSTUDIO_CACHE", str(empty_cache / "file"))
    assert precompiling.start_precompiling() is None
