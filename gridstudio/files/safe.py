"""Reading within the size limit, and writing that never leaves half a file."""

import errno
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.errors import at as at
from gridstudio.core.limits import MAX_FILE_BYTES
from gridstudio.core.reading import reading
from gridstudio.core.text import tr

PathLike = str | os.PathLike[str]


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` once the block has ended without an error."""
    with _writing(path):
        # Resolved, so that a symbolic link stays one and what it points to is replaced.
        target = Path(os.path.realpath(path))
        _check_replaceable(target)
        draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("x+b") as file:
                # A new file has no mode to keep, and some file systems have none at all.
                with suppress(OSError):
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_bytes(path: PathLike, data: bytes) -> None:
    """Replace the file at `path` whole, or else leave it as it is."""
    with atomic_write(path) as file:
        file.write(data)


@contextmanager
def atomic_folder(folder: PathLike, leaving: Sequence[str] = ()) -> Iterator[Path]:
    """A place to write files that then enter `folder` all together, or else not at all.

    The files that `leaving` names by then are removed in the same step.
    """
    target = Path(folder)
    with _writing(folder):
        if target.is_file():
            raise OSError(errno.ENOTDIR, tr("it is a file, not a folder"))
        target.mkdir(parents=True, exist_ok=True)
        drafts = target / f".new.{os.urandom(6).hex()}.tmp"
        drafts.mkdir()
        try:
            yield drafts
            _swap_in(drafts, target, leaving)
        except InputError as error:
            error.args = (str(error).replace(str(drafts), str(target)),)
            raise
        finally:
            shutil.rmtree(drafts, ignore_errors=True)


def _swap_in(drafts: Path, target: Path, leaving: Sequence[str]) -> None:
    """Move the files in `drafts` to `target`, and remove those that are `leaving`.

    All old files leave before any new one comes, so that not even a kill can mix them.
    """
    names = sorted(path.name for path in drafts.iterdir())
    attic = drafts.with_name(drafts.name.replace("new", "old"))
    old = [name for name in (*names, *leaving) if os.path.lexists(target / name)]
    for name in old:
        with _writing(target / name):
            _check_replaceable(target / name)
    moves = [(target / name, attic / name) for name in old]
    moves += [(drafts / name, target / name) for name in names]
    attic.mkdir()
    made = []
    try:
        for source, place in moves:
            source.replace(place)
            made.append((source, place))
    except BaseException:
        for source, place in reversed(made):
            place.replace(source)
        attic.rmdir()
        raise
    shutil.rmtree(attic, ignore_errors=True)


def check_writable(
    path: PathLike, is_folder: bool = False, made_first: PathLike | None = None
) -> None:
    """Refuse now, rather than after long work, a place where its results could not go.

    A folder is made with its parents. So is `made_first`, before the file is written.
    """
    with _writing(path):
        if "\0" in os.fspath(path):
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        target = Path(os.path.realpath(path))
        place = target if is_folder else target.parent
        made = Path(os.path.realpath(made_first)) if made_first is not None else None
        if is_folder or (made and made.is_relative_to(place)):
            # On a drive that is not there, not even the root exists.
            above = (each for each in (place, *place.parents) if os.path.lexists(each))
            place = next(above, Path(place.anchor))
        if not (place.is_dir() and os.access(place, os.W_OK)):
            raise InputError(
                tr(
                    "Cannot write {path}: {place} is not a folder that can be written to.",
                    path=path,
                    place=place,
                )
            )
        if is_folder:
            target.exists()  # raises if the name is too long
        else:
            _check_replaceable(target)


@contextmanager
def _writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            tr("Cannot write {path}: {reason}.", path=path, reason=error.strerror or error)
        ) from error


def _check_replaceable(target: Path) -> None:
    """Raise OSError for a read-only file or a device, which a rename would silently replace."""
    if not target.exists():
        return
    if not target.is_file():
        raise OSError(errno.EINVAL, tr("it is a folder or a device, not a file"))
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def check_file_size(size: int, limit: int | None = None) -> None:
    limit = limit or MAX_FILE_BYTES
    if size > limit:
        raise LimitError(tr("The file is larger than the limit of {limit} MB.", limit=limit >> 20))


def read_bytes(path: PathLike, limit: int = MAX_FILE_BYTES) -> bytes:
    with reading(path) as file:
        size = os.fstat(file.fileno()).st_size
        check_file_size(size, limit)
        if size:
            return file.read(size)
        # A pipe has no size until it has been read.
        data = file.read(MAX_FILE_BYTES + 1)
    check_file_size(len(data))
    return data


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(tr("The file is not UTF-8 text. Save it as UTF-8.")) from None


def read_text(path: PathLike) -> str:
    return decode(read_bytes(path))
