"""The runs that the window has dropped, as a bounded folder of projects that all windows share."""

import hashlib
import shutil
import uuid
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridstudio.files.runs.project_file import read_summary, save_project
from gridstudio.files.runs.project_paths import PROJECT_SUFFIX
from gridstudio.gui.storage.disk_file import data_folder, stamp_of, sweep_unfinished
from gridstudio.runs.project import Project

MOST_RUNS = 30
MOST_BYTES = 2**30
# The newest stay however short they are. Of the rest the shortest go first, so that a few
# quick trials do not push out a night's learning.
NEWEST = 10


class Stored(NamedTuple):
    path: Path
    time_ns: int
    size: int
    lost: int  # the ticks that the window gave up


def stored_runs() -> list[Stored]:
    """Return the kept runs, newest first."""
    found = []
    for path in _folder().glob(f"*-*{PROJECT_SUFFIX}"):
        lost = path.name.partition("-")[0]
        if lost.isdecimal() and (stamp := stamp_of(path)):
            found.append(Stored(path, *stamp, int(lost)))
    return sorted(found, key=lambda stored: stored.time_ns, reverse=True)


def store_project(project: Project, lost: int) -> None:
    _store(partial(save_project, project), lost)


def store_file(path: Path) -> None:
    """Keep a copy of a project file, if it holds any run."""
    if lost := read_summary(path).furthest:
        _store(partial(shutil.copyfile, path), lost)


def _folder() -> Path:
    return data_folder() / "earlier-runs"


def _store(write: Callable[[Path], object], lost: int) -> None:
    """Keep a project under a hash of its contents, so that the same runs are kept only once."""
    folder = _folder()
    folder.mkdir(parents=True, exist_ok=True)
    new = folder / f".{uuid.uuid4().hex}.tmp"
    try:
        write(new)
        with zipfile.ZipFile(new) as archive:
            checksums = [(member.filename, member.CRC) for member in archive.infolist()]
        digest = hashlib.sha256(repr(checksums).encode()).hexdigest()[:16]
        new.replace(folder / f"{lost}-{digest}{PROJECT_SUFFIX}")
    finally:
        new.unlink(missing_ok=True)
    sweep_unfinished(folder)
    _prune()


def _prune() -> None:
    runs = stored_runs()
    runs[NEWEST:] = sorted(runs[NEWEST:], key=lambda stored: stored.lost, reverse=True)
    count = size = 0
    for stored in runs:
        if count == 0 or (count < MOST_RUNS and size + stored.size <= MOST_BYTES):
            count, size = count + 1, size + stored.size
        else:
            with suppress(OSError):  # another window is reading it, or has removed it
                stored.path.unlink()
