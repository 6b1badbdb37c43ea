"""The errors that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message names the cause and is shown to the user as it is."""


class LimitError(InputError):
    """Input past one of the stated limits."""


@contextmanager
def at(where: str) -> Iterator[None]:
    """Begin the message of an error in this block with the file, or the part of it, at fault."""
    try:
        yield
    except InputError as error:
        error.args = (f"{where}: {error}",)
        raise
