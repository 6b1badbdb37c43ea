"""Standard output and standard error, through which all that a command prints must pass."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO, cast

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr

# What a terminal obeys instead of showing: control codes, and marks that reorder the text.
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Return `text` with its control codes spelt out, as in \\x1b. Tabs and line ends stay."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(name: str) -> str:
    """A name as it will be printed, for a heading or a cell whose width counts."""
    return printable(name).replace("\n", "\\n").replace("\t", "\\t")


class _Guarded:
    """A stream that prints control codes as text, and turns a failure into a message."""

    def __init__(self, stream: TextIO, essential: bool) -> None:
        self.unguarded, self._essential = stream, essential

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)

    def write(self, text: str) -> int:
        with self._writing():
            self.unguarded.write(printable(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        with self._writing():
            self.unguarded.flush()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Or Python would try once more to flush it on the way out, and complain.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self.unguarded.fileno())
            if not self._essential:
                return
            # Windows reports a closed pipe as an invalid argument.
            closed = os.name == "nt" and error.errno == errno.EINVAL
            if closed or isinstance(error, BrokenPipeError):
                raise BrokenPipeError from error
            reason = error.strerror or error
            raise InputError(
                tr("Cannot write to standard output: {reason}.", reason=reason)
            ) from error


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Guard `sys.stdout` and `sys.stderr`, which are None where there is no console."""
    before = sys.stdout, sys.stderr
    for stream in before:
        if isinstance(stream, io.TextIOWrapper):
            # What a console cannot show is escaped; a file or a pipe gets UTF-8.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    sys.stdout = sys.stdout and cast(TextIO, _Guarded(sys.stdout, essential=True))
    sys.stderr = sys.stderr and cast(TextIO, _Guarded(sys.stderr, essential=False))
    try:
        yield
    finally:
        sys.stdout, sys.stderr = before


def unguarded(stream: TextIO) -> TextIO:
    """Return the stream behind a guarded one, for our progress bar, which needs control codes."""
    return getattr(stream, "unguarded", stream)
