"""The program's side of the window that watches it.

The window is a process of its own, since on macOS it must own the main thread. It is started as a
module, so it never runs the user's script again. Frames go down its standard input, and orders come
back up its standard output.
"""

import io
import logging
import math
import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from typing import IO, Any

from gridstudio.core.child_process import module_command
from gridstudio.core.text import tr
from gridstudio.studies.watching.frames import Order, ProgramStatus
from gridstudio.studies.watching.watcher import Watcher

_MOST_SECONDS_TO_OPEN = 60
_WAKE_SECONDS = 0.1  # on Windows, Ctrl+C does not interrupt a wait
_FRAME_SHARE = 0.1  # of the program's time


def _has_display() -> bool:
    names = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def _names_a_cause(line: str) -> bool:
    """Whether a line of the window's last words is Qt's first, or the end of a traceback."""
    return not line.startswith((" ", "Traceback"))


def _start_window(errors: IO[bytes]) -> subprocess.Popen[bytes]:
    """Start it in a process group of its own, which Ctrl+C in the terminal does not reach."""
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    return subprocess.Popen(
        module_command("gridstudio.gui.studies.watching"),
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        **apart,
    )


class WindowLink:
    """Shows a watcher's frames, and keeps its program to the window's pace."""

    def __init__(self, watcher: Watcher, process: subprocess.Popen[bytes]) -> None:
        self.process, self._watcher = process, watcher
        self._pipe = io.BufferedWriter(process.stdin)  # type: ignore[type-var]
        self._orders = SimpleQueue[tuple[Order, float]]()
        self._is_ready = self._is_gone = self._wants_frame = False
        self._order, self._rate = Order.RUN, math.inf
        self._episodes_at_order = 0
        self._step_due = self._frame_due = 0.0
        # What the window has had: the subject, the last frame, and evidence of so many errors.
        self._subject = watcher.subject
        self._sent: tuple[int, ProgramStatus] | None = None
        self._wrong_sent, self._has_stopped = 0, False
        threading.Thread(target=self._read_orders, name="watch", daemon=True).start()

    @classmethod
    def open(cls, watcher: Watcher, speed: float | None) -> "WindowLink | None":
        """Return a link once the window is up; or say that there is none, and return None."""
        reason = tr("there is no display")
        if _has_display():
            try:
                with TemporaryFile() as errors:
                    link = cls(watcher, _start_window(errors))
                    if link._comes_up(speed):
                        return link
                    errors.seek(0)
                    said = errors.read().decode(errors="replace").strip().splitlines()
                reason = next(filter(_names_a_cause, said), tr("it did not start"))
            except OSError as error:
                reason = str(error)
        note = tr("No window can be opened ({reason}). The program goes on.", reason=reason)
        logging.getLogger("gridstudio").warning(note)
        return None

    def _comes_up(self, speed: float | None) -> bool:
        self._send((self._subject, speed))
        deadline = time.monotonic() + _MOST_SECONDS_TO_OPEN
        while not (self._is_ready or self._is_gone) and time.monotonic() < deadline:
            self._take_order(_WAKE_SECONDS)
        if not self._is_ready:
            self.process.kill()
        return self._is_ready

    def after_update(self) -> None:
        if self._order is Order.STEP or (
            self._order is Order.EPISODE and len(self._watcher.returns) > self._episodes_at_order
        ):
            self._order = Order.PAUSE
        while not self._orders.empty():
            self._take_order(0)
            if self._order is Order.STEP:
                break
        status, check = ProgramStatus.HELD, self._watcher.check
        if check and check.first and not self._has_stopped:
            self._order, self._has_stopped, status = Order.PAUSE, True, ProgramStatus.STOPPED
        elif check and check.is_complete and self._order is Order.SEARCH:
            self._order = Order.PAUSE
        if self._order in (Order.RUN, Order.EPISODE):
            self._keep_pace()
        elif self._wants_frame and self._order is Order.SEARCH:
            self._offer_frame()
        while self._order is Order.PAUSE and not self._is_gone:
            self._send_frame(status)
            self._take_order(_WAKE_SECONDS)
        if self._is_gone:
            self._watcher.screen = None

    def finish(self, status: ProgramStatus) -> None:
        self._send_frame(status)

    def _keep_pace(self) -> None:
        began = max(self._step_due, time.monotonic() - 0.05)
        while self._order is not Order.PAUSE and not self._is_gone:
            if self._wants_frame:
                self._offer_frame()
            self._step_due = began + 1 / self._rate
            if (left := self._step_due - time.monotonic()) <= 0:
                return
            self._take_order(min(left, _WAKE_SECONDS))

    def _offer_frame(self) -> None:
        if (began := time.monotonic()) >= self._frame_due:
            self._send_frame(ProgramStatus.RUNNING)
            self._frame_due = began + (time.monotonic() - began) / _FRAME_SHARE

    def _send_frame(self, status: ProgramStatus) -> None:
        watcher = self._watcher
        if self._is_gone or self._sent == (watcher.steps, status):
            return
        self._sent, self._wants_frame = (watcher.steps, status), False
        if (subject := watcher.current_subject()) is not self._subject:
            self._subject = subject
            self._send(subject)
        wrong = watcher.check.log.wrong if watcher.check else 0
        # Evidence is large, so a running program sends it only as it doubles.
        enough = 2 * self._wrong_sent if status is ProgramStatus.RUNNING else self._wrong_sent
        with_evidence = wrong > enough or status not in (ProgramStatus.RUNNING, ProgramStatus.HELD)
        self._wrong_sent = wrong if with_evidence else self._wrong_sent
        self._send(watcher.frame(status, with_evidence))

    def _send(self, message: object) -> None:
        try:
            self._pipe.write(pickle.dumps(message))
            self._pipe.flush()
        except (OSError, ValueError):
            self._is_gone = True
            with suppress(OSError):
                self._pipe.close()

    def _take_order(self, seconds: float) -> None:
        try:
            order, number = self._orders.get(timeout=seconds)
        except Empty:
            return
        if order is Order.READY:
            self._is_ready = self._wants_frame = True
        elif order is Order.GONE:
            self._is_gone = True
        elif order is Order.FRAME:
            self._wants_frame = True
        elif order is Order.RATE:
            self._rate = number
        else:
            self._order, self._episodes_at_order = order, len(self._watcher.returns)

    def _read_orders(self) -> None:
        """Runs on a thread of its own. A line that a library printed there is passed over."""
        assert self.process.stdout is not None
        with self.process.stdout as lines:
            for line in lines:
                word, _, number = line.decode(errors="replace").strip().partition(" ")
                with suppress(ValueError):
                    self._orders.put((Order(word), float(number or 0)))
        self._orders.put((Order.GONE, 0))
        self.process.wait()
