"""Processes that compile into the cache, so that ours keeps its GIL and may exit at any time.

One is a fresh Python that imports only Grid Studio. It shares no stream or console with our
caller. If we exit, it finishes the kernel in hand, for the next command, and ends.
"""

import faulthandler
import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from gridstudio.core import kernel_cache
from gridstudio.core.child_process import can_run_modules, module_command
from gridstudio.core.fingerprint import fingerprint
from gridstudio.core.version import VERSION

_MOST_PROCESSES = 4
_IDLE_SECONDS = 2  # a solver asks for its kernels one after another
_LONGEST_SECONDS = 120
_BEAT_SECONDS, _DEAD_SECONDS = 0.2, 3
LOW, LOWEST = 10, 19  # priorities, as `nice` counts them
_WINDOWS_PRIORITIES = {LOW: "BELOW_NORMAL_PRIORITY_CLASS", LOWEST: "IDLE_PRIORITY_CLASS"}


def name_for(code_key: str) -> str:
    """Return the name of the note which says that this code is in the cache."""
    return f"note-{fingerprint(code_key, _tools())}"


@cache
def _tools() -> object:
    """What kernels are compiled with, as far as that can be told without loading numba."""
    numba = find_spec("numba")
    installed = None
    with suppress(OSError):
        installed = numba and numba.origin and Path(numba.origin).stat().st_mtime
    return VERSION, sys.version, installed, os.environ.get("NUMBA_BOUNDSCHECK")


def is_cached(name: str) -> bool:
    return kernel_cache.load(name) is not None


def mark_cached(name: str) -> None:
    if not is_cached(name):
        kernel_cache.store(name, b"")


class _Pool:
    """The processes of this one. The latest request goes first: the user has moved on to it."""

    def __init__(self) -> None:
        self._turn = threading.Condition()
        self._waiting: list[object] = []
        self._busy = self.niceness = 0
        self._idle: dict[subprocess.Popen[bytes], threading.Timer] = {}

    @contextmanager
    def process(
        self, arguments: list[str], is_awaited: threading.Event
    ) -> Iterator[subprocess.Popen[bytes]]:
        ticket, process = object(), None
        with self._turn:
            self._waiting.append(ticket)
            while self._waiting[-1] is not ticket or self._busy >= _most_processes(is_awaited):
                self._turn.wait(_BEAT_SECONDS / 4)
            self._waiting.pop()
            self._busy += 1
            self._turn.notify_all()
            if self._idle:
                process, timer = self._idle.popitem()
                timer.cancel()
        try:
            process = process or launch(arguments, niceness=self.niceness)
            yield process
        finally:
            with self._turn:
                if process:
                    timer = threading.Timer(_IDLE_SECONDS, self._end, [process])
                    timer.name, timer.daemon = threading.current_thread().name, True
                    self._idle[process] = timer
                    timer.start()
                self._busy -= 1
                self._turn.notify_all()

    def _end(self, process: subprocess.Popen[bytes]) -> None:
        with self._turn:
            if self._idle.pop(process, None) is None:
                return
        with process:
            process.kill()


def _most_processes(is_awaited: threading.Event) -> int:
    """A program that goes on working meanwhile needs a core of its own."""
    cores = os.cpu_count() or 1
    return min(cores if is_awaited.is_set() else max(cores - 1, 1), _MOST_PROCESSES)


_pool = _Pool()


def forget_processes() -> None:
    """Leave the processes to the parent that this one was forked from."""
    global _pool
    _pool = _Pool()


def give_way() -> None:
    """Have the processes that start from now on yield the cores to this one, as to a window."""
    _pool.niceness = LOW


def build_there(name: str, build: Callable[[], object], is_awaited: threading.Event) -> None:
    """Have another process call `build`, and return when it has, or has failed to."""
    if not can_run_modules() or not kernel_cache.is_writable():
        return
    job = pickle.dumps((name, str(kernel_cache.cache_folder().absolute()), pickle.dumps(build)))
    with suppress(OSError), _pool.process(module_command(__name__), is_awaited) as process:
        assert process.stdin
        assert process.stdout
        process.stdin.write(job)
        for line in process.stdout:
            if name.encode() in line:
                break


def launch(
    arguments: list[str], settings: Mapping[str, str] | None = None, niceness: int = 0
) -> subprocess.Popen[bytes]:
    """Start a process that has only two pipes to us. `settings` are added to its environment."""
    flags = "CREATE_NO_WINDOW", _WINDOWS_PRIORITIES.get(niceness, "")
    process = subprocess.Popen(
        arguments,
        bufsize=0,
        env={**os.environ, **(settings or {})},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=Path(sys.executable).anchor or None,  # Windows cannot remove a process's folder
        process_group=0,  # Ctrl+C is not meant for it
        creationflags=sum(getattr(subprocess, flag, 0) for flag in flags),
    )
    if niceness and sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + niceness)
    return process


def serve() -> NoReturn:
    """Do each job that arrives on standard input, and answer with its name."""
    gc.set_threshold(100_000)
    with open(0, "rb") as jobs, open(1, "wb", buffering=0) as answers, suppress(EOFError, OSError):
        while True:
            faulthandler.dump_traceback_later(_LONGEST_SECONDS, exit=True, file=answers)
            name, os.environ["GRIDSTUDIO_CACHE"], build = pickle.load(jobs)
            # The one who asked meets any error again, where it can be reported.
            with suppress(Exception), _claim(name):
                if not is_cached(name):
                    pickle.loads(build)()
                    mark_cached(name)
            answers.write(f"{name}\n".encode())
    os._exit(0)  # taking numba apart would only keep a core busy


@contextmanager
def _claim(name: str) -> Iterator[None]:
    """Wait for any other command's process that is compiling the same, then keep others waiting."""
    path, over = kernel_cache.path_of(f"{name}-claim"), threading.Event()
    while True:
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
        with suppress(FileNotFoundError):
            if abs(time.time() - path.stat().st_mtime) > _DEAD_SECONDS:
                break
        time.sleep(_BEAT_SECONDS / 4)

    def show_life() -> None:
        with suppress(OSError):
            os.utime(path)
            while not over.wait(_BEAT_SECONDS):
                os.utime(path)

    threading.Thread(target=show_life, daemon=True).start()
    try:
        yield
    finally:
        over.set()
        path.unlink(missing_ok=True)


if __name__ == "__main__":
    serve()
