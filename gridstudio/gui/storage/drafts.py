"""Unsaved work on disk. Each draft belongs to whoever holds its lock."""

import os
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec
from platformdirs import user_data_path
from PySide6.QtCore import QLockFile

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.safe import atomic_write, read_bytes, read_text
from gridstudio.files.world_file import loads, save_world
from gridstudio.gui.storage.disk_file import Stamp, stamp_of
from gridstudio.world.edits import World


class Origin(msgspec.Struct, frozen=True):
    """What a draft is a draft of."""

    name: str = ""
    path: bytes | None = None
    stamp: Stamp = None


def data_folder() -> Path:
    return Path(os.environ.get("GRIDSTUDIO_DATA") or user_data_path("gridstudio", appauthor=False))


class Draft:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "autosave" / f"{uuid.uuid4().hex}.toml"
        self._origin_path = self.path.with_suffix(".json")
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # stale only once its process has ended, never by age

    @classmethod
    def abandoned(cls) -> Iterator[Self]:
        """Drafts whose window is gone, newest first. Each is locked as it is yielded."""
        paths = (data_folder() / "autosave").glob("*.toml")
        for path in sorted(paths, key=lambda path: stamp_of(path) or (), reverse=True):
            draft = cls(path)
            if draft._lock.tryLock(0) and path.exists():
                yield draft

    def write(self, world: World, origin: Origin) -> None:
        # If the folder cannot be made, taking the lock fails, and says so.
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked() and not self._lock.tryLock(0):
            raise InputError(tr("Cannot write in {folder}.", folder=self.path.parent))
        save_world(world, self.path)
        with atomic_write(self._origin_path) as file:
            file.write(msgspec.json.encode(origin))

    def read(self) -> World:
        return loads(read_text(self.path))

    def origin(self) -> Origin:
        try:
            return msgspec.json.decode(read_bytes(self._origin_path), type=Origin)
        except (InputError, msgspec.DecodeError):
            return Origin()  # a crash came between the two writes

    def delete(self) -> None:
        with suppress(OSError):
            self._origin_path.unlink(missing_ok=True)
            self.path.unlink(missing_ok=True)
        self.release()

    def release(self) -> None:
        self._lock.unlock()
