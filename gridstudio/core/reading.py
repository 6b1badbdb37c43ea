"""Opening a user's file, with a message that says why it cannot be read, and its encoding."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Self

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr

# The parameters of a run that may be given as a file.
FILE_PARAMETERS = ("policy", "features", "initial", "initial_policy")
_FOR_FILE = re.compile(r"\s*(?:([^=]+)=)?\s*([^=,]+?)\s*(?:,|\Z)")


class EncodedPath(str):
    """The path of a text file, with the encoding that the user has named for it."""

    encoding: str

    @classmethod
    def of(cls, path: str | os.PathLike[str], encoding: str) -> Self:
        try:
            b"\0\0\0\0".decode(encoding)
        except (LookupError, ValueError):
            raise InputError(
                tr(
                    "There is no text encoding '{name}'. Usual ones are gbk, big5, cp1252 and "
                    "utf-16.",
                    name=encoding,
                )
            ) from None
        # As text, a Path could be taken for the name of a preset.
        made = cls(path if isinstance(path, str) else expanded(path).absolute())
        made.encoding = encoding
        return made


class NotText(InputError):
    """The file at `path` can be read once its encoding is named. `sample` shows the trouble."""

    def __init__(self, message: str, path: Path, sample: bytes) -> None:
        super().__init__(message)
        self.path, self.sample = path, sample


def expanded(path: str | os.PathLike[str]) -> Path:
    """Return a path with ~ spelt out. `Path.expanduser` raises for a name such as ~$a.xlsx."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def with_encoding(encoding: str | None, *sources: Any) -> list[Any]:
    """Return `sources`, with each path among them carrying its encoding.

    `encoding` is a name for all of them, as "gbk", or for some, as "q.csv=gbk,log.txt=utf-16".
    Beside other files a world file stays UTF-8, as we write it, unless it is named.
    """
    if encoding is None:
        return list(sources)
    if not isinstance(encoding, str):
        raise InputError(tr('An encoding is a name, such as "gbk".'))
    paths = {
        index: expanded(source)
        for index, source in enumerate(sources)
        if isinstance(source, str | os.PathLike)
    }
    texts = [at for at, path in paths.items() if path.suffix.lower() != ".toml"]
    only_toml = not any(os.path.isfile(paths[at]) for at in texts)  # noqa: PTH113
    encoded = list(sources)
    for file, name in sorted(_FOR_FILE.findall(encoding)):
        if file:
            meant = [at for at, path in paths.items() if file in (path.name, str(sources[at]))]
        else:
            meant = list(paths) if only_toml else texts
        if file and not meant:
            raise InputError(tr("The encoding is for {name}, which is not read here.", name=file))
        for at in meant:
            encoded[at] = EncodedPath.of(sources[at], name)
    return encoded


@contextmanager
def reading(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    try:
        with Path(path).open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(
            tr("Cannot read {path}: {reason}.", path=path, reason=error.strerror or error)
        ) from error
