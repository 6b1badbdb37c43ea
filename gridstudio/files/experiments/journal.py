"""Finished runs, kept on disk until their experiment is over, so that it can go on after a stop."""

import hashlib
import os
import struct
import time
import zlib
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np
from platformdirs import user_cache_path

from gridstudio.core.arrays import Array
from gridstudio.core.progress import Progress, no_progress
from gridstudio.files.experiments.recipe import plan_to_dict
from gridstudio.files.toml_text import to_toml
from gridstudio.studies.experiments.record import Detail
from gridstudio.studies.experiments.results import Results
from gridstudio.studies.experiments.scheduler import Batch, Workshop, schedule_runs

_SUFFIX = ".unfinished"
# The variant, its first run here, the number of runs, and a checksum of these and the records.
_PLACE, _CHECKSUM = struct.Struct("<III"), struct.Struct("<I")
_WRITE_SECONDS = 1.0  # so a quick experiment never touches the disk
_KEPT_SECONDS = 30 * 86400  # in the cache, for an experiment that nobody takes up again


def cache_folder() -> Path:
    root = os.environ.get("GRIDSTUDIO_CACHE") or user_cache_path("gridstudio", appauthor=False)
    return Path(root, "experiments")


class Journal:
    """A context that deletes its file if it ends well, and else writes all that it has.

    The file's name is a hash of the whole recipe, so no other experiment ever reads it.
    """

    def __init__(self, results: Results, folder: Path | None = None) -> None:
        self._results, self._cached = results, folder is None
        self._folder = folder or cache_folder()
        self._unwritten: list[tuple[int, int, Array]] = []
        self._written_at = time.monotonic()
        self._exists = False
        self.resumed = 0  # runs that an earlier attempt had finished

    def __enter__(self) -> "Journal":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error:
            self._write()
        elif self._exists:
            with suppress(OSError):
                self._path.unlink()

    def complete(
        self,
        detail: Detail,
        executor: Executor | None = None,
        workers: int | None = None,
        progress: Progress = no_progress,
    ) -> None:
        """Take up the runs on disk, and play the rest."""
        with suppress(OSError):
            if any(self._folder.glob(f"*{_SUFFIX}")):
                self._take_up(progress)

        def report(share: float | None) -> None:
            if time.monotonic() - self._written_at > _WRITE_SECONDS:
                self._write()
            progress(share)

        schedule_runs(self._results, detail, executor, workers, report, self._keep)
        if self._exists:
            self._write()

    @cached_property
    def _path(self) -> Path:
        layouts = repr([sampling.dtype for sampling in self._results.samplings])
        recipe = to_toml(plan_to_dict(self._results.plan))
        digest = hashlib.sha256((recipe + layouts).encode())
        return self._folder / f"{digest.hexdigest()[:32]}{_SUFFIX}"

    def _keep(self, index: int, first: int, records: Array) -> None:
        self._unwritten.append((index, first, self._results.records[index][first:][: len(records)]))

    def _write(self) -> None:
        """The experiment matters more than its journal, and goes on if the disk refuses."""
        self._written_at = time.monotonic()
        if not self._unwritten:
            return
        entries, self._unwritten = self._unwritten, []
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                self._exists = True
                for index, first, records in entries:
                    entry = _PLACE.pack(index, first, len(records)) + records.tobytes()
                    file.write(entry + _CHECKSUM.pack(zlib.crc32(entry)))

    def _take_up(self, progress: Progress) -> None:
        for path in self._folder.glob(f"*{_SUFFIX}") if self._cached else ():
            if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                path.unlink()
        results, before = self._results, self._results.count()
        trusted: dict[int, bool] = {}
        with self._path.open("r+b") as file:
            self._exists = True
            for index, first, records in self._read(file):
                progress(None)
                held = results.records[index][first:][: len(records)]
                news = np.flatnonzero(records["detail"] > held["detail"])
                if len(news) and index not in trusted:
                    run = Batch(index, first + int(news[0]), 1)
                    trusted[index] = self._still_true(run, records[news[:1]], progress)
                if trusted.get(index):
                    held[news] = records[news]
            if not all(trusted.values()):
                file.truncate(0)
                self._unwritten = [(index, 0, each) for index, each in enumerate(results.records)]
        self.resumed = results.count() - before

    def _read(self, file: BinaryIO) -> Iterator[tuple[int, int, Array]]:
        """The sound entries. What follows them was torn by a kill, and is cut off."""
        sound, all_records = 0, self._results.records
        while len(place := file.read(_PLACE.size)) == _PLACE.size:
            index, first, count = _PLACE.unpack(place)
            if index >= len(all_records) or not first < first + count <= len(all_records[index]):
                break
            body = file.read(count * all_records[index].itemsize)
            if file.read(_CHECKSUM.size) != _CHECKSUM.pack(zlib.crc32(place + body)):
                break
            sound = file.tell()
            yield index, first, np.frombuffer(body, all_records[index].dtype)
        file.truncate(sound)

    def _still_true(self, run: Batch, record: Array, progress: Progress) -> bool:
        """No recipe holds all that a user's agent depends on, so one of its runs is replayed."""
        plan, sampling = self._results.plan, self._results.samplings[run.variant]
        if not plan.variants[run.variant].algorithm.is_users:
            return True
        again, _ = Workshop(plan).play(run, sampling, Detail.ERRORS, lambda _: progress(None))
        return again.tobytes() == record.tobytes()
