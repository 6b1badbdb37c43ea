"""Writing the files of an assignment or of its marks all together, by the rule of `Outputs`.

A hidden list holds each file's SHA-256, so that a later export replaces only what is unchanged.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.text import first_few, tr
from gridstudio.files.csv_text import write_csv
from gridstudio.files.earlier_export import checksum
from gridstudio.files.overwriting import Outputs, OverwriteError
from gridstudio.files.safe import atomic_folder, check_writable, read_text

_LIST = ".written.json"


class Bundle:
    """Files in `folder`, and in its folder `inner`. They are named from `folder`, with slashes."""

    def __init__(self, folder: Path, inner: str, outputs: Outputs, listed_inside: bool) -> None:
        self.folder, self._inner, self._outputs = folder, inner, outputs
        self._list = f"{inner}/{_LIST}" if listed_inside else _LIST
        self._earlier: dict[str, str] = {}
        with suppress(InputError, ValueError, AttributeError):  # there is none, or it is damaged
            listed = json.loads(read_text(folder / self._list))
            self._earlier = {name: digest for name, digest in listed.items() if self._is_ours(name)}

    @property
    def earlier_files(self) -> list[Path]:
        return [self.folder / name for name in (*self._earlier, self._list)]

    def check(self, names: Iterable[str]) -> None:
        """Refuse now, before any work, files that could not be written or have been changed."""
        for place in (self.folder, self.folder / self._inner):
            check_writable(place, is_folder=True)
        present = [name for name in names if (self.folder / name).exists()]
        for name in present:
            check_writable(self.folder / name)
        self._refuse_inputs(present)
        self._refuse([n for n in present if n in self._earlier and not self._is_unchanged(n)])

    def write(self, files: Mapping[str, bytes]) -> None:
        """Write these files, and remove those of an earlier export that they do not replace."""
        digests = {name: sha256(data).hexdigest() for name, data in files.items()}
        new = [name for name in files if self._checksum(name) != digests[name]]
        stale = [name for name in self._earlier if name not in files and self._checksum(name)]
        touched = [name for name in (*new, *stale) if self._checksum(name)]
        self._refuse_inputs(touched)
        self._refuse([name for name in touched if not self._is_unchanged(name)])
        listing = json.dumps(digests, indent=0, sort_keys=True).encode()
        with ExitStack() as stack:
            drafts = {}
            for parent in (".", self._inner):
                leaving = [Path(name).name for name in stale if _parent(name) == parent]
                drafts[parent] = stack.enter_context(atomic_folder(self.folder / parent, leaving))
            for name, data in (*((name, files[name]) for name in new), (self._list, listing)):
                (drafts[_parent(name)] / PurePosixPath(name).name).write_bytes(data)

    def _refuse_inputs(self, names: Iterable[str]) -> None:
        """Hundreds of files are read and hundreds written, too many to compare pair by pair."""
        inputs = set(map(_identity, self._outputs.inputs))
        for name in names:
            if _identity(self.folder / name) in inputs:
                self._outputs.refuse_input(self.folder / name)

    def _is_ours(self, name: str) -> bool:
        """Only names within the two folders count, whoever wrote the list."""
        return _parent(name) in (".", self._inner) and not {"\\", ":", "\0"} & {*name}

    def _checksum(self, name: str) -> str | None:
        return checksum(self.folder / name) if (self.folder / name).is_file() else None

    def _is_unchanged(self, name: str) -> bool:
        return self._earlier.get(name, "") == self._checksum(name)

    def _refuse(self, names: Sequence[str]) -> None:
        if names and not self._outputs.overwrite:
            problem = tr(
                "These files in '{folder}' have been changed, or are not known to be from an "
                "export: {names}.",
                folder=self.folder,
                names=first_few(names),
            )
            raise OverwriteError(problem, [self.folder / name for name in names])


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        return (status := path.stat()).st_dev, status.st_ino
    return None


def _parent(name: str) -> str:
    return str(PurePosixPath(name).parent)


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    with TemporaryDirectory() as folder:
        write_csv(path := Path(folder, "rows.csv"), rows, header)
        return path.read_bytes()
