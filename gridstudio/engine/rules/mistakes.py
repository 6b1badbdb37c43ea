"""What goes wrong in a user's rule, as a message at the user's own line."""

import ast
import linecache
import math
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.fingerprint import is_users
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.core.watchdog import ROUND_SECONDS, call_watched, stuck_at
from gridstudio.engine.journal import NotFinite, take_back
from gridstudio.engine.parts.core import Learner, Stop

# In one call of a compiled function, all loops together may go round this many times.
MOST_ROUNDS = 20_000_000
MOST_SECONDS = 3
# A failed call is made again for at most this many lines, to see where it goes round.
_MOST_LINES_RUN = 200_000


class RuleError(InputError):
    """A mistake in a user's rule. `file` and `line` say where it is, if that is known."""

    # Whether a kernel might have gone on: it divides by 0 without complaint, and is quicker.
    may_be_pythons = False

    def __init__(self, problem: str, file: str | None = None, line: int | None = None) -> None:
        self.problem, self.file, self.line = problem, file, line
        if file and line:
            place = tr("Line {line} of {file}:", line=line, file=Path(file).name)
            problem = f"{place} {problem}\n    {linecache.getline(file, line).strip()}".rstrip()
        super().__init__(problem)

    def __reduce__(self) -> tuple[Any, ...]:
        return RuleError, (str(self),)


class NotAnAction(ValueError):
    """A rule's way of choosing returned something that the state has no action for."""


class _Endless(Exception):
    pass


def mistake_from(error: BaseException, called: CodeType | None = None) -> RuleError:
    """Return what an exception out of a user's code means, at the innermost of the user's lines.

    An exception that came after the code returned is put at the head of what was `called`.
    """
    if isinstance(error, RuleError):
        return error
    if isinstance(error, SyntaxError):
        return RuleError(f"{type(error).__name__}: {error.msg}", error.filename, error.lineno)
    if isinstance(error, NotFinite) and math.isnan(error.value):
        problem = tr("This stores NaN, as comes of 0/0 or of ∞ − ∞.")
    elif isinstance(error, NotFinite) and error.value == -math.inf:
        problem = tr("This stores −∞: it divides by 0, or reads an action that a state lacks.")
    elif isinstance(error, NotFinite):
        problem = tr("This stores {value:g}: it divides by 0, or diverges.", value=error.value)
    elif isinstance(error, NotAnAction):
        problem = tr("This must return the number of an action that the state has, from 0.")
    elif isinstance(error, _Endless):
        problem = tr("This loop does not end.")
    else:
        problem = "".join(traceback.format_exception_only(error)).splitlines()[0]
    places = _users_lines(error)
    if not places:
        return (
            RuleError(problem, called.co_filename, line_of_def(called))
            if called
            else RuleError(problem)
        )
    if isinstance(error, _Endless):
        return RuleError(problem, *_endless_loop(places))
    return RuleError(problem, *places[-1])


def _users_lines(error: BaseException) -> list[tuple[str, int]]:
    """Return the files and lines of the user's that an exception came through, outermost first."""
    codes = ((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
    return [(code.co_filename, line) for code, line in codes if is_users(code)]


def _endless_loop(places: list[tuple[str, int]]) -> tuple[str, int]:
    """Return the innermost `while` around any of these lines, or else the last of them."""
    for file, line in reversed(places):
        with suppress(SyntaxError):
            nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
            loops = (each for each in nodes if isinstance(each, ast.While))
            spans = (range(each.lineno, (each.end_lineno or 0) + 1) for each in loops)
            if heads := [span.start for span in spans if line in span]:
                return file, max(heads)
    return places[-1]


def line_of_def(code: CodeType) -> int:
    """Return the line of a function's `def`, which follows those of its decorators."""
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    past = next((at for at, line in enumerate(lines) if line.lstrip().startswith("def ")), 0)
    return code.co_firstlineno + past


def run_guarded(work: Callable[[], None], learner: Learner, progress: Progress) -> RuleError | None:
    """Do interpreted `work`. If the user's rule fails or never returns, halt it and say why."""
    tick, rounds = -1, 0

    def patiently(share: float | None) -> None:
        nonlocal tick, rounds
        progress(share)
        tick, rounds = learner.ticks, rounds + 1 if tick == learner.ticks else 0
        if rounds * ROUND_SECONDS > MOST_SECONDS and not debugged:
            raise _Endless

    def attempt() -> RuleError | None:
        try:
            work()
        except (Exception, SystemExit) as error:
            return _halt(learner, error)
        return None

    debugged = sys.gettrace() is not None
    try:
        return call_watched(attempt, patiently)
    except BaseException as error:
        if place := stuck_at(error):  # it was ended in the middle of a tick
            _halt(learner, _Endless())
        if not isinstance(error, _Endless):
            raise
        problem = tr("One step has lasted three seconds here. Does this loop end?")
        if not place:
            return None
        mistake = RuleError(problem, *_endless_loop([*place.callers, (place.file, place.line)]))
        mistake.may_be_pythons = True
        return mistake


def find_mistake(learner: Learner) -> RuleError:
    """Return why a kernel stopped in a user's rule, by making its last call again in Python."""

    def repeat() -> None:
        with np.errstate(all="ignore"), limited_to(_MOST_LINES_RUN):
            learner.repeat_users_call()

    stop = learner.stop
    take_back(learner)
    if mistake := run_guarded(repeat, learner, no_progress):
        return mistake
    take_back(learner)
    learner.stop = stop
    return RuleError(tr("The rule stopped: a value overflowed, or an error was raised."))


def _halt(learner: Learner, error: BaseException) -> RuleError:
    """Take the failed update back. Overflow is a result, which experiments count."""
    take_back(learner)
    diverged = isinstance(error, NotFinite) and math.isfinite(error.value)
    learner.stop, learner.updated_at = Stop.OVERFLOW if diverged else Stop.FAILED, 0
    mistake = mistake_from(error, learner.users_code())
    mistake.may_be_pythons = type(error) in (ZeroDivisionError, OverflowError, ValueError)
    return mistake


@contextmanager
def limited_to(lines: int, leaving: Callable[[FrameType], None] | None = None) -> Iterator[None]:
    """Let Python run only so many lines of users' code, and show each frame to `leaving`."""

    def follow(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        if event == "line":
            lines -= 1
            # At the head of the loop, which is where a jump back lands.
            if lines < 0 and frame.f_lineno <= last_lines.get(frame, 0):
                raise _Endless
            last_lines[frame] = frame.f_lineno
        elif event == "return" and leaving:
            leaving(frame)
        return follow

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        is_ours = frame.f_globals.get("__name__", "").startswith("gridstudio.algorithms")
        return follow if is_ours or is_users(frame.f_code) else None

    last_lines: dict[FrameType, int] = {}
    previous = sys.gettrace()
    sys.settrace(enter)
    try:
        yield
    finally:
        sys.settrace(previous)
