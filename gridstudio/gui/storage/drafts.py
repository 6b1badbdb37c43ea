"""What each window holds, on disk: a world file, its companion, and what it is a draft of.

A draft outlives its window, for the next launch. It belongs to whoever holds its lock.
"""

import os
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec
from PySide6.QtCore import QLockFile

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.runs.project_file import save_project
from gridstudio.files.runs.project_paths import companion_of, is_project
from gridstudio.files.safe import read_bytes, read_text, write_bytes
from gridstudio.files.worlds.world_file import loads, save_world
from gridstudio.gui.storage.disk_file import Stamp, data_folder, stamp_of, sweep_unfinished
from gridstudio.gui.storage.run_store import store_file
from gridstudio.runs.project import Project
from gridstudio.world.edits import World


def lesson_drafts_folder() -> Path:
    """Return where lessons are kept while they are being written, and are not saved."""
    return data_folder() / "lesson-drafts"


class Origin(msgspec.Struct, frozen=True):
    """The file that a draft stands for, and whether the draft differs from it."""

    name: str = ""
    path: bytes | None = None
    stamp: Stamp = None
    companion_stamp: Stamp = None
    modified: bool = True  # whether the drawing has changes that the user has not saved
    learning_modified: bool = False

    @property
    def file(self) -> Path | None:
        return Path(os.fsdecode(self.path)) if self.path else None

    def newer_file(self) -> Path | None:
        """The file, if it has been written since, and the draft has no drawing to lose."""
        path = self.file
        if self.modified or not path or not (stamp := stamp_of(path)):
            return None
        companion = None if is_project(path) else stamp_of(companion_of(path))
        same = stamp == self.stamp and companion in (self.companion_stamp, None)
        return None if same else path


class Draft:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "autosave" / f"{uuid.uuid4().hex}.toml"
        self._origin_path = self.path.with_suffix(".json")
        self._learning_path = companion_of(self.path)
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # stale only once its process has ended, never by age

    @classmethod
    def abandoned(cls) -> Iterator[Self]:
        """Drafts whose window is gone, newest first. Each is locked as it is yielded."""
        folder = data_folder() / "autosave"
        sweep_unfinished(folder)
        drafts = [cls(path) for path in folder.glob("*.toml")]
        drafts.sort(key=lambda draft: draft._last_written(), reverse=True)
        return (draft for draft in drafts if draft.claim())

    def claim(self) -> bool:
        """Lock it, if it is still there and no window has it."""
        if self._take_lock() and self.path.exists():
            return True
        self.release()
        return False

    def write(self, world: World, origin: Origin) -> None:
        self._prepare()
        save_world(world, self.path)
        self.write_origin(origin)

    def write_origin(self, origin: Origin) -> None:
        self._prepare()
        write_bytes(self._origin_path, msgspec.json.encode(origin))

    def write_learning(self, project: Project) -> None:
        self._prepare()
        save_project(project, self._learning_path)

    def forget_learning(self) -> None:
        with suppress(OSError):
            self._learning_path.unlink(missing_ok=True)

    def read(self) -> World:
        return loads(read_text(self.path))

    def origin(self) -> Origin:
        try:
            return msgspec.json.decode(read_bytes(self._origin_path), type=Origin)
        except (InputError, msgspec.DecodeError):
            return Origin()  # a crash came between the two writes

    def retire(self) -> None:
        """Delete it, once its runs are among the earlier runs."""
        with suppress(InputError):  # there are none that can be read
            store_file(self._learning_path)
        self.delete()

    def delete(self) -> None:
        self.forget_learning()
        with suppress(OSError):
            self._origin_path.unlink(missing_ok=True)
            self.path.unlink(missing_ok=True)
        self.release()

    def release(self) -> None:
        self._lock.unlock()

    def _last_written(self) -> int:
        return max((stamp_of(path) or (0, 0))[0] for path in (self.path, self._origin_path))

    def _prepare(self) -> None:
        # If the folder cannot be made, taking the lock fails, and says so.
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked() and not self._take_lock():
            raise InputError(tr("Cannot write in {folder}.", folder=self.path.parent))

    def _take_lock(self) -> bool:
        # What a lock file says of its owner may be damaged, or fit another process by now. But
        # the system lets no one remove it while its owner lives, and that alone decides.
        lock = self._lock
        return lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))
