"""The cache of kernels: what it is keyed by, and how it survives damage."""

import os
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest

import gridstudio
from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core import kernel_cache
from gridstudio.core.fingerprint import fingerprint

SOURCE = """
import numpy as np
SCALE, WEIGHTS = 2, np.arange(3)
def callee(x): return x * SCALE + WEIGHTS[1]
def caller(x, shift=1): return [callee(each) + shift for each in x]
"""
PROGRAM = """
from gridstudio.core.jit import compiled
@compiled
def triple(x): return 3 * x
print(triple(14), len(triple.stats.cache_hits))
"""


def fingerprint_of(source):
    scope = {}
    exec(source, scope)
    return fingerprint(scope["caller"])


@pytest.fixture
def kernels(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDSTUDIO_CACHE", str(tmp_path))
    return tmp_path / "kernels"


def test_a_fingerprint_follows_callees_and_constants_but_not_layout():
    edits = ("x * S", "x / S"), ("= 2,", "= 2.0,"), ("(3)", "(4)"), ("[1]", "[2]"), ("=1", "=3")
    found = {fingerprint_of(SOURCE.replace(*edit)) for edit in edits}
    assert len(found | {fingerprint_of(SOURCE)}) == len(edits) + 1
    assert fingerprint_of(f"\n# a comment\n{SOURCE}\nunused = 1") == fingerprint_of(SOURCE)


def test_an_algorithm_with_a_built_ins_name_does_not_take_its_kernel():
    impostor = replace(ALGORITHMS["sarsa"], name="q-learning")
    runs = [
        gridstudio.train("cliff-walking", algorithm, episodes=500, alpha=0.5)
        for algorithm in (impostor, "q-learning", "sarsa")
    ]
    np.testing.assert_array_equal(runs[0].q, runs[2].q)
    assert runs[1].greedy_return == -13 != runs[0].greedy_return


def test_a_damaged_kernel_is_compiled_again_and_replaced(kernels):
    def answer():
        return subprocess.check_output([sys.executable, "-c", PROGRAM], text=True).split()

    assert answer() == ["42", "0"]
    (path,) = kernels.iterdir()
    whole = path.read_bytes()
    path.write_bytes(whole[:1000] + bytes(512) + whole[1512:])
    assert [answer(), answer()] == [["42", "0"], ["42", "1"]]


def test_a_kernel_whose_module_has_moved_is_compiled_again(kernels, tmp_path):
    for name in ("before", "after"):
        (tmp_path / f"{name}.py").write_text(PROGRAM)
        printed = subprocess.check_output([sys.executable, "-c", f"import {name}"], cwd=tmp_path)
        assert printed.split()[0] == b"42"
        (tmp_path / f"{name}.py").unlink()


@pytest.mark.parametrize("kept", [0, 5, 32, 100])
def test_a_truncated_file_is_not_loaded(kernels, kept):
    kernel_cache.store("k", bytes(range(200)))
    assert kernel_cache.load("k") == bytes(range(200))
    os.truncate(kernels / "k.kernel", kept)
    assert kernel_cache.load("k") is None


def test_a_cache_that_cannot_be_written_is_done_without(kernels):
    kernels.write_text("a file is in the way")
    kernel_cache.store("k", b"code")
    assert kernel_cache.load("k") is None


def test_old_folders_and_unused_kernels_are_removed_and_nothing_else(kernels):
    for folder in ("algorithms-0123456789abcdef", "mine"):
        (kernels / folder).mkdir(parents=True)
    (kernels / "notes.txt").touch()
    for name in ("stale", "used"):
        kernel_cache.store(name, b"code")
    for path in kernels.iterdir():
        os.utime(path, (time.time() - 1e8,) * 2)
    kernel_cache.load("used")
    kernel_cache.store("new", b"code")
    left = {path.name for path in kernels.iterdir()}
    assert left == {"mine", "notes.txt", "used.kernel", "new.kernel"}
