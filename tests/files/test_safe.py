import errno
import os
import subprocess
import sys

import pytest

from gridstudio.core.errors import InputError
from gridstudio.files.safe import atomic_write, read_text

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, modes and links")

# In a process of its own, since forking one that has threads is unsafe.
KILLER = """
import itertools, os, random, signal, sys, time
from pathlib import Path
from gridstudio.files.worlds.world_file import dumps, save_world
from gridstudio.world.generators.catalogue import generate

path, rng = Path(sys.argv[1]), random.Random(0)
worlds = [generate("empty", 60, 60), generate("empty", 70, 70)]
whole = [dumps(world) for world in worlds]
save_world(worlds[0], path)
for _ in range(200):
    ready, tell = os.pipe()
    if not (child := os.fork()):
        for world in itertools.cycle(worlds):
            save_world(world, path)
            os.write(tell, b".")
    os.read(ready, 1)
    time.sleep(rng.uniform(0, 0.004))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    os.close(ready), os.close(tell)
    print(whole.index(path.read_text()))
"""


@posix_only
def test_a_save_killed_at_any_moment_leaves_a_whole_file(tmp_path):
    command = [sys.executable, "-c", KILLER, tmp_path / "w.toml"]
    found = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert len(found) == 200
    assert set(found) == {"0", "1"}


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_full_disk_keeps_the_old_file(tmp_path, monkeypatch, failing):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "a"
    path.write_text("old")
    monkeypatch.setattr(os, failing, fail)
    with pytest.raises(InputError, match="No space left"), atomic_write(path) as file:
        file.write(b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_an_interrupted_write_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), atomic_write(tmp_path / "a"):
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


@posix_only
def test_links_and_permissions_are_kept(tmp_path):
    real, link = tmp_path / ("n" * 250), tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    with atomic_write(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), real.read_text()) == (True, "new")
    assert real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("name", [".", "missing/a"])
def test_a_place_that_takes_no_file_is_named(tmp_path, name):
    with pytest.raises(InputError, match="Cannot write"), atomic_write(tmp_path / name):
        pass
    with pytest.raises(InputError, match="Cannot read"):
        read_text(tmp_path / name)


def test_text_is_utf_8_with_or_without_a_mark(tmp_path):
    path = tmp_path / "a"
    path.write_text("墙", "utf-8-sig")
    assert read_text(path) == "墙"
    path.write_text("起点", "gbk")
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read_text(path)
