"""Where the window keeps its files, and whether a file is still as we left it."""

import os
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

Stamp = tuple[int, int] | None  # when it was last written, and its size; None if it is missing

_DAY = 24 * 3600


def data_folder() -> Path:
    return Path(os.environ.get("GRIDSTUDIO_DATA") or user_data_path("gridstudio", appauthor=False))


def sweep_unfinished(folder: Path) -> None:
    """Remove what crashes left half written in a folder of ours."""
    for path in folder.glob(".*.tmp"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _DAY:
                path.unlink()


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
