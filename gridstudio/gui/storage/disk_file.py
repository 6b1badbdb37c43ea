"""Telling whether a file is still as we left it."""

from pathlib import Path

Stamp = tuple[int, int] | None  # when it was last written, and its size; None if it is missing


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
