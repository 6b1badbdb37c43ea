"""Opening a user's file, with a message that says why it cannot be read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr


@contextmanager
def reading(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    try:
        with Path(path).open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(
            tr("Cannot read {path}: {reason}.", path=path, reason=error.strerror or error)
        ) from error
