"""The zip archives of saved runs and projects. Each member's checksum is tested as it is read."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_FILE_BYTES
from gridstudio.core.reading import expanded, reading
from gridstudio.files.safe import PathLike, at, atomic_write, check_file_size, decode

# Each of these is how `zipfile` reports some kind of damage.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


@contextmanager
def writing_archive(path: PathLike) -> Iterator[zipfile.ZipFile]:
    with (
        atomic_write(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        yield archive


@contextmanager
def reading_archive(path: PathLike, damaged: str) -> Iterator[zipfile.ZipFile]:
    """Damage that is met in the block is refused with the message `damaged`."""
    path = expanded(path)
    with reading(path) as file, at(path.name):
        try:
            with zipfile.ZipFile(file) as archive:
                yield archive
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(damaged) from error


def write_member(archive: zipfile.ZipFile, name: str, text: str) -> None:
    data = text.encode()
    # A file that could not be opened again must not replace one that can.
    check_file_size(len(data))
    with archive.open(name, "w") as member:
        member.write(data)


def read_member(archive: zipfile.ZipFile, name: str) -> str:
    with archive.open(name) as member:
        data = member.read(MAX_FILE_BYTES + 1)
    check_file_size(len(data))
    return decode(data)
