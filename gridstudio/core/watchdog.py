"""Calling users' Python, which may never return, so that it can still be cancelled.

While a call is overdue, a watchdog thread calls its `progress`. Once that raises, or on Ctrl+C,
the call is ended by the mildest means that works:

1. It is asked to stop: the next `stop_if_asked` raises, between two calls of the user's code.
2. Once a step has lasted two seconds, an exception is thrown into it. Its `finally` blocks run.
3. Every further line of the user's code raises, so that no `except:` can hold it.

Only Python can be ended so. A single call that blocks in C, such as `input()`, has to return first.
"""

import ctypes
import linecache
import os
import signal
import sys
import threading
import time
import weakref
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import FrameType
from typing import NamedTuple, TypeVar

from gridstudio.core.fingerprint import PACKAGE_FOLDER, is_users
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr

Result = TypeVar("Result")

ROUND_SECONDS = 0.05
_PATIENT_ROUNDS = 40  # a step that is merely slow has this long to end unharmed
_GRACE_ROUNDS = 6  # given to an exception, before force is used
_IDLE_ROUNDS = 40  # after which the watchdog's thread ends


def call_watched(work: Callable[[], Result], progress: Progress) -> Result:
    """Return `work()`, or raise what `progress` raises meanwhile, or KeyboardInterrupt.

    `progress` is called from another thread. This costs microseconds, so let `work` be many steps
    with `stop_if_asked` between them. `where_stuck` says where the user's code was unwound.
    """
    watch = _Watch(progress, sys._getframe())
    try:
        try:
            watch.begin()
            result = work()
        finally:
            watch.armed = False
            _take_delivery()
    except BaseException:
        if watch.reason is None:
            raise
    finally:
        watch.end()
    if watch.reason is None:
        return result
    if watch.place:
        watch.reason.add_note(watch.place.message)
        vars(watch.reason)["stuck_at"] = watch.place
    raise watch.reason


def stop_if_asked() -> None:
    """Leave the `call_watched` that this thread is in, if it has been cancelled."""
    if (watch := _thread.watch) is not None:
        watch.rounds_in_step = 0
        if watch.reason is not None:
            raise _Unwind


def where_stuck(error: BaseException) -> str:
    """The line at which a cancellation found the user's code, as a message. Empty if at none."""
    return "\n".join(getattr(error, "__notes__", ()))


class Place(NamedTuple):
    file: str
    line: int
    function: str
    callers: tuple[tuple[str, int], ...]  # the user's files and lines, outermost first

    @property
    def message(self) -> str:
        place = tr(
            "Your code was stopped at line {line} of {file}, in {function}.",
            line=self.line,
            file=Path(self.file).name,
            function=self.function,
        )
        return f"{place}\n    {linecache.getline(self.file, self.line).strip()}".rstrip()


def stuck_at(error: BaseException) -> Place | None:
    """Return the line at which a cancellation found the user's code, if at any."""
    return vars(error).get("stuck_at")


def _take_delivery() -> None:
    """Python raises an exception that is still on its way to this thread at the next call."""


class _Unwind(BaseException):
    """Ends the user's code."""


class _UnwindByForce(_Unwind):
    def __init__(self) -> None:
        # Python makes the instance in the stuck thread, the only place where that can be traced.
        if _thread.watch is not None:
            _thread.watch.trap_lines(sys._getframe())


def _raise_at_line(frame: FrameType, event: str, argument: object) -> None:
    if event == "line":
        raise _Unwind


class _Watch:
    """One call in flight."""

    def __init__(self, progress: Progress, base: FrameType) -> None:
        self.armed = False  # whether exceptions may be thrown into the thread
        self.reason: BaseException | None = None
        self.place: Place | None = None
        self._progress, self._base, self._ident = progress, base, threading.get_ident()
        self._outer, self._tracer = _thread.watch, sys.gettrace()
        self.rounds_in_step = self._rounds = self._rounds_unwinding = 0
        self._trapped: list[FrameType] = []
        self._reporting = threading.Lock()
        self._hears_ctrl_c = False

    def begin(self) -> None:
        _thread.watch, self.armed = self, True
        _watchdog.add(self)
        in_main = threading.current_thread() is threading.main_thread()
        if in_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            self._hears_ctrl_c = True
            signal.signal(signal.SIGINT, self._interrupt)

    def end(self) -> None:
        with self._reporting:  # or `progress` could be running in two threads
            _watchdog.watches.discard(self)
        _thread.watch = self._outer
        for frame in self._trapped:
            frame.f_trace = None
        if self._trapped:
            sys.settrace(self._tracer)
        del self._base  # it refers back to this watch
        if self._hears_ctrl_c:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def look(self) -> None:
        """One round of the watchdog, on its thread."""
        with self._reporting:
            self._rounds += 1
            self.rounds_in_step += 1
            if not self.armed or self._rounds < 2:
                return
            if self.reason is not None:
                self._unwind()
                return
            try:
                self._progress(None)
            except BaseException as error:
                self.reason = error

    def trap_lines(self, innermost: FrameType) -> None:
        """Make the user's frames raise at each line from now on."""
        for frame in self._users_frames(innermost):
            if frame not in self._trapped:
                self._trapped.append(frame)
                self._trap(frame)

    def _trap(self, frame: FrameType) -> None:
        if self.armed:
            # Python drops a trace function that raises, so each sets the next as it is dropped.
            frame.f_trace = partial(_raise_at_line)
            weakref.finalize(frame.f_trace, self._trap, frame)
            sys.settrace(lambda *_: None)

    def _unwind(self) -> None:
        frames = self._users_frames(sys._current_frames().get(self._ident))
        if self.rounds_in_step <= _PATIENT_ROUNDS or not frames:
            return
        self.place = self.place or _place_of(frames)
        self._rounds_unwinding += 1
        forced = self._rounds_unwinding > _GRACE_ROUNDS
        if forced or self._rounds_unwinding == 1:
            throw = ctypes.pythonapi.PyThreadState_SetAsyncExc
            thread = ctypes.c_ulong(self._ident)
            exception = ctypes.py_object(_UnwindByForce if forced else _Unwind)
            # No call comes between the test and the throw, so no other thread can either.
            if self.armed:
                throw(thread, exception)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        again, self.reason = self.reason is not None, self.reason or KeyboardInterrupt()
        frames = self._users_frames(frame) if self.armed else []
        # Raising here also ends a call that blocks in C.
        if frames and (again or self.rounds_in_step > _GRACE_ROUNDS):
            self.place = self.place or _place_of(frames)
            raise _Unwind

    def _users_frames(self, frame: FrameType | None) -> list[FrameType]:
        """The frames of this call that are not ours, from the innermost outward."""
        frames = []
        while frame is not None and frame is not self._base:
            if not frame.f_code.co_filename.startswith(PACKAGE_FOLDER):
                frames.append(frame)
            frame = frame.f_back
        return frames


def _place_of(frames: list[FrameType]) -> Place:
    """Return the innermost line that is not in a library."""
    frame = next((each for each in frames if is_users(each.f_code)), frames[-1])
    code = frame.f_code
    users = [each for each in reversed(frames) if is_users(each.f_code)]
    callers = tuple((each.f_code.co_filename, each.f_lineno or 0) for each in users[:-1])
    return Place(code.co_filename, frame.f_lineno or code.co_firstlineno, code.co_name, callers)


class _Watchdog:
    def __init__(self) -> None:
        self.watches: set[_Watch] = set()
        self._lock = threading.Lock()
        self._running = False

    def add(self, watch: _Watch) -> None:
        with self._lock:
            self.watches.add(watch)
            if not self._running:
                threading.Thread(target=self._run, name="gridstudio-watchdog", daemon=True).start()
                self._running = True

    def _run(self) -> None:
        idle = 0
        while True:
            time.sleep(ROUND_SECONDS)
            with self._lock:
                watches = list(self.watches)
                idle = 0 if watches else idle + 1
                if idle > _IDLE_ROUNDS:
                    self._running = False
                    return
            for watch in watches:
                watch.look()


class _ThreadState(threading.local):
    watch: _Watch | None = None


def _start_afresh() -> None:
    global _watchdog
    _watchdog = _Watchdog()


_thread, _watchdog = _ThreadState(), _Watchdog()
if hasattr(os, "register_at_fork"):  # a forked process has none of its parent's threads
    os.register_at_fork(after_in_child=_start_afresh)
