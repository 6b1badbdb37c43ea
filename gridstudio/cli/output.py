"""What commands print: JSON for programs; warnings and a progress bar for people."""

import json
import math
import os
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Mapping
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    nullcontext,
    redirect_stdout,
)
from pathlib import Path
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr

_QUIET_SECONDS = 1.0


def add_output_options(parser: ArgumentParser, out: bool = True) -> None:
    if out:
        parser.add_argument("--out", metavar="DIR", help="write the CSV files and run.toml here")
    parser.add_argument("--json", action="store_true", help="print one JSON object, and no more")


def check_writable(folder: str | None, *files: str | None) -> None:
    """Refuse now, rather than after long work, a place where its results could not go."""
    made = Path(folder or ".").absolute()
    nearest = next(place for place in (made, *made.parents) if os.path.lexists(place))
    places = {folder: nearest} if folder else {}
    for file in filter(None, files):
        parent = Path(file).absolute().parent
        places[file] = nearest if parent == made else parent
    for name, place in places.items():
        if not (place.is_dir() and os.access(place, os.W_OK)):
            raise InputError(
                tr(
                    "Cannot write {path}: {place} is not a folder that can be written to.",
                    path=name,
                    place=place,
                )
            )


def print_json(facts: Mapping[str, Any]) -> None:
    """In ASCII, so that it survives any encoding, and with null for what is not finite."""
    print(json.dumps(_plain(facts), allow_nan=False))


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return value + 0.0 if math.isfinite(value) else None
    return value


def stray_prints_aside(as_json: bool) -> AbstractContextManager[Any]:
    """What a user's own agent prints must not get into the JSON."""
    return redirect_stdout(sys.stderr) if as_json else nullcontext()


def print_warnings(warnings: Iterable[str]) -> None:
    print(end="", flush=True)
    for warning in warnings:
        print(f"Note: {warning}", file=sys.stderr)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Appears on a terminal's standard error once the work proves long, and leaves no trace."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield no_progress
        return
    due, bar = time.monotonic() + _QUIET_SECONDS, None

    def progress(share: float | None) -> None:
        nonlocal due, bar
        if time.monotonic() < due:
            return
        due = time.monotonic() + 0.1
        if bar is None:
            bar = stack.enter_context(_new_bar())
            bar.add_task(title, total=None)
        task = bar.tasks[0]
        task.total, task.completed = (None, 0) if share is None else (1, min(share, 0.999))

    with ExitStack() as stack:
        yield progress


def _new_bar() -> Any:
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
