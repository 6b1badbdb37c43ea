"""Finished runs, kept on disk until their experiment is over, so that it can go on after a stop."""

import hashlib
import struct
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np

from gridstudio.core import kernel_cache
from gridstudio.core.arrays import Array
from gridstudio.files.experiments.recipe import plan_to_dict
from gridstudio.files.toml_text import to_toml
from gridstudio.studies.experiments.results import Results
from gridstudio.studies.experiments.seed_runner import Batch

_SUFFIX = ".unfinished"
# The variant, its first run here, the number of runs, and a checksum of these and the records.
_PLACE, _CHECKSUM = struct.Struct("<III"), struct.Struct("<I")
_WRITE_SECONDS = 1.0  # so a quick experiment never touches the disk
_KEPT_SECONDS = 30 * 86400  # in the cache, for an experiment that nobody takes up again


def cache_folder() -> Path:
    return kernel_cache.cache_folder() / "experiments"


class Journal:
    """The file of an experiment's finished runs: the `RunStore` that `launch` takes.

    As a context, it deletes the file if it ends well, and else writes all that it has. The file's
    name is a hash of the recipe and of users' rules, so no other experiment ever reads it.
    """

    def __init__(self, results: Results, folder: Path | None = None) -> None:
        self._results, self._cached = results, folder is None
        self._folder = folder or cache_folder()
        self._unwritten: list[Batch] = []
        self._written_at = time.monotonic()
        self._exists = False

    def __enter__(self) -> "Journal":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error:
            self._write()
        else:
            self.clear()

    def read(self) -> Iterator[tuple[Batch, Array]]:
        """Yield the runs that an earlier attempt wrote, with their records."""
        with suppress(OSError):
            journals = list(self._folder.glob(f"*{_SUFFIX}"))
            for path in journals if self._cached else ():
                if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                    path.unlink()
            if journals:  # or else the recipe of a large world need not be hashed
                with self._path.open("r+b") as file:
                    self._exists = True
                    yield from self._entries(file)

    def add(self, batch: Batch) -> None:
        """Have these runs of the results written soon."""
        self._unwritten.append(batch)

    def clear(self) -> None:
        if self._exists:
            with suppress(OSError):
                self._path.unlink()

    def write_if_due(self) -> None:
        if time.monotonic() - self._written_at > _WRITE_SECONDS:
            self._write()

    def flush(self) -> None:
        """Write the last runs, if the experiment has lasted long enough to have a file."""
        if self._exists:
            self._write()

    @cached_property
    def _path(self) -> Path:
        plan = self._results.plan
        layouts = repr([sampling.dtype for sampling in self._results.samplings])
        # A rule's text may lack the helpers that it imports.
        rules = [each.code_key for each in plan.algorithms if each.is_users_rule]
        digest = hashlib.sha256("".join([to_toml(plan_to_dict(plan)), layouts, *rules]).encode())
        return self._folder / f"{digest.hexdigest()[:32]}{_SUFFIX}"

    def _write(self) -> None:
        """Append the new runs. If the disk refuses, the experiment goes on without them there."""
        self._written_at = time.monotonic()
        if not self._unwritten:
            return
        batches, self._unwritten = self._unwritten, []
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                self._exists = True
                for variant, first, size in batches:
                    records = self._results.records[variant][first : first + size]
                    entry = _PLACE.pack(variant, first, size) + records.tobytes()
                    file.write(entry + _CHECKSUM.pack(zlib.crc32(entry)))

    def _entries(self, file: BinaryIO) -> Iterator[tuple[Batch, Array]]:
        """Yield the whole entries. What follows them was torn by a kill, and is cut off."""
        whole, all_records = 0, self._results.records
        while len(place := file.read(_PLACE.size)) == _PLACE.size:
            index, first, size = _PLACE.unpack(place)
            if index >= len(all_records) or not first < first + size <= len(all_records[index]):
                break
            body = file.read(size * all_records[index].itemsize)
            if file.read(_CHECKSUM.size) != _CHECKSUM.pack(zlib.crc32(place + body)):
                break
            whole = file.tell()
            yield Batch(index, first, size), np.frombuffer(body, all_records[index].dtype)
        file.truncate(whole)
