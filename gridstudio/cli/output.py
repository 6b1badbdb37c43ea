"""What commands print: JSON for programs; warnings and a progress bar for people."""

import json
import math
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TextIO

from gridstudio.cli.streams import unguarded
from gridstudio.core.progress import Progress, no_progress

if TYPE_CHECKING:
    from gridstudio.files.overwriting import Outputs

_QUIET_SECONDS = 1.0
_json_stream = ContextVar[TextIO | None]("json_stream", default=None)


def add_output_options(parser: ArgumentParser, out: bool = True) -> None:
    if out:
        parser.add_argument("--out", metavar="DIR", help="write the CSV files and run.toml here")
        add_overwrite_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object, and no more")


def add_overwrite_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--overwrite",
        action="store_true",
        help="also replace worlds, maps, and files that are not as an export left them",
    )


def outputs_from_options(args: Namespace) -> "Outputs":
    """Return what this command may write over, given the files that it reads."""
    from gridstudio.cli.algorithm_options import typed_parameters
    from gridstudio.files.overwriting import Outputs, input_files

    given = vars(args)
    agents = given.get("agent") or []
    agents = [agents] if isinstance(agents, str) else agents
    # An agent is FILE or FILE:name, and FILE may have a drive's colon.
    code = [*agents, *(agent.rpartition(":")[0] for agent in agents)]
    sources = given.get("world"), *given.get("other_worlds", ()), given.get("steps_log"), *code
    return Outputs(input_files(*sources, parameters=typed_parameters(args)), args.overwrite)


def print_json(facts: Mapping[str, Any]) -> None:
    """Print one object, in ASCII so that it survives any encoding, with null for NaN."""
    print(json.dumps(_plain(facts), allow_nan=False), file=_json_stream.get())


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


@contextmanager
def stray_prints_aside(as_json: bool) -> Iterator[None]:
    """With `as_json`, keep standard output for `print_json`, since a user's code may print."""
    if not as_json:
        yield
        return
    token = _json_stream.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _json_stream.reset(token)


def print_warnings(warnings: Iterable[str]) -> None:
    print(end="", flush=True)
    for warning in warnings:
        print(f"Note: {warning}", file=sys.stderr)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Yield a `progress` that shows a bar on a terminal, once the work proves long."""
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
        console=Console(file=unguarded(sys.stderr)),
        transient=True,
        redirect_stdout=False,
    )
