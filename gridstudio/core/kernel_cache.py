"""Compiled kernels on disk, a file each. One that is damaged is compiled again.

numba's own cache misses edits to a callee in another file, and runs damaged machine code.
"""

import hashlib
import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

_CHECKSUM_BYTES = 32
_MOST_FILES = 2000
_UNUSED_SECONDS = 90 * 24 * 3600
_OUR_FILE = re.compile(r".*\.kernel(\.[0-9a-f]{12})?")
_OLD_FOLDER = re.compile(r".*-[0-9a-f]{16}")  # as release 0.1.0 named them


def cache_folder() -> Path:
    """Where all that can be made again is kept."""
    from platformdirs import user_cache_path

    root = os.environ.get("GRIDSTUDIO_CACHE") or user_cache_path("gridstudio", appauthor=False)
    return Path(root)


def is_writable() -> bool:
    """Whether files can be made in it."""
    draft = path_of(os.urandom(6).hex())
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        draft.unlink()
    except OSError:
        return False
    return True


def load(name: str) -> bytes | None:
    """What `store` was given under this name, or None if that is not there, whole."""
    path = path_of(name)
    try:
        data = path.read_bytes()
    except OSError:
        return None
    checksum, payload = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if checksum != _checksum(name, payload):
        return None
    with suppress(OSError):
        os.utime(path)
    return payload


def store(name: str, payload: bytes) -> None:
    """Keep `payload`, if the disk allows, and remove what has long been unused."""
    path = path_of(name)
    draft = path.with_name(f"{path.name}.{os.urandom(6).hex()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(_checksum(name, payload) + payload)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        _prune(path.parent)


def path_of(name: str) -> Path:
    return cache_folder() / "kernels" / f"{name}.kernel"


def _checksum(name: str, payload: bytes) -> bytes:
    return hashlib.sha256(name.encode() + payload).digest()


def _prune(folder: Path) -> None:
    last_used = {}
    for path in folder.iterdir():
        if path.is_dir() and _OLD_FOLDER.fullmatch(path.name):
            shutil.rmtree(path, ignore_errors=True)
        elif _OUR_FILE.fullmatch(path.name):
            last_used[path] = path.stat().st_mtime
    for rank, path in enumerate(sorted(last_used, key=last_used.__getitem__, reverse=True)):
        if rank >= _MOST_FILES or last_used[path] < time.time() - _UNUSED_SECONDS:
            path.unlink()
