"""Compiling without making anyone wait. Importing this module does not load numba.

Loading numba takes a quarter of a second and compiling takes several, so code begins as plain
Python. Once that has cost as much as loading would, another process compiles the code into the
cache, and a thread of ours then loads it. That process is only a help: if there is none, or it
fails, the thread finds nothing in the cache and compiles.
"""

import atexit
import os
import threading
import traceback
import weakref
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from gridstudio.core import compiler_process
from gridstudio.core.progress import Progress, no_progress, stop_if_cancelled

Code = TypeVar("Code")

_NUMBA_SECONDS, _KERNEL_SECONDS = 0.25, 0.01  # what each takes to load
_REPORT_SECONDS = 0.02
_THREAD_NAME = "gridstudio-compiler"

# Held by the thread that is inside numba, where neither an exit nor a fork may catch it.
_in_numba = threading.Lock()
_exiting = threading.Event()
_under_way: set["Compilation[Any]"] = set()


def compiles_first() -> bool:
    """Whether learners wait for their kernels, as tests and benchmarks need them to."""
    return bool(os.environ.get("GRIDSTUDIO_COMPILE_FIRST"))


class Compilation(Generic[Code]):
    """One piece of code that `build` compiles, or loads from the cache. Any thread may ask for it.

    `identify` returns a fingerprint of the code. `remote_build`, if there is one, can be pickled,
    and fills the cache as `build` would without running any code of a user's.
    """

    _all_interpreted_seconds: ClassVar[float] = 0.0
    _numba_is_loaded: ClassVar[bool] = False

    def __init__(
        self,
        identify: Callable[[], str],
        build: Callable[[], Code],
        remote_build: Callable[[], object] | None = None,
    ) -> None:
        self._identify, self._build, self._remote_build = identify, build, remote_build
        self._interpreted_seconds = 0.0
        self._starting, self._is_awaited = threading.Lock(), threading.Event()
        self._future: Future[Code] | None = None

    @property
    def done(self) -> bool:
        return self._future is not None and self._future.done()

    @cached_property
    def is_on_disk(self) -> bool:
        """Whether it was there when first asked for, or our process has put it there since.

        Waiting for it is then brief, but loading it beside a busy interpreter takes seconds.
        """
        return compiler_process.is_cached(self._name)

    @cached_property
    def _name(self) -> str:
        return compiler_process.name_for(self._identify())

    def note_interpreted(self, seconds: float) -> None:
        """Take note that doing without it has cost so long."""
        self._interpreted_seconds += seconds
        Compilation._all_interpreted_seconds += seconds

    def start_if_it_pays(self, seconds_ahead: float = 0.0) -> bool:
        """Start, if interpreting has cost or will cost more than loading. Returns if it has."""
        numba_pays = Compilation._all_interpreted_seconds + seconds_ahead > _NUMBA_SECONDS
        kernel_pays = self._interpreted_seconds + seconds_ahead > _KERNEL_SECONDS
        if kernel_pays and (numba_pays or Compilation._numba_is_loaded):
            self.start()
        return self._future is not None

    def start(self) -> Future[Code]:
        with self._starting:
            if self._future is None:
                self._future = Future()
                self._begin(self._future)
            return self._future

    def result(self, progress: Progress = no_progress, is_idle: bool = True) -> Code:
        """Wait for the code. `progress` can cancel that, as can the one given to `cancellable`.

        If the program `is_idle` meanwhile, the compilers need not leave it a core.
        """
        if is_idle:
            self._is_awaited.set()
        future = self.start()
        while not future.done():
            progress(None)
            stop_if_cancelled()
            wait([future], _REPORT_SECONDS)
        if future.exception():
            self._future = None  # the next to ask tries again
        return future.result()

    def _begin(self, future: Future[Code]) -> None:
        _under_way.add(self)
        arguments = future, not (compiles_first() or self.is_on_disk)
        # A user's code may need its module, which only the thread that is importing it can have.
        if not self._remote_build and _is_importing():
            self._fulfil(*arguments)
        else:
            threading.Thread(None, self._fulfil, _THREAD_NAME, arguments, daemon=True).start()

    def _fulfil(self, future: Future[Code], remotely: bool) -> None:
        try:
            if remotely and self._remote_build:
                compiler_process.build_there(self._name, self._remote_build, self._is_awaited)
                self.is_on_disk = compiler_process.is_cached(self._name)
            with _in_numba:
                leave_if_exiting()
                code = self._build()
                Compilation._numba_is_loaded = True
                compiler_process.mark_cached(self._name)
            future.set_result(code)
        except BaseException as error:
            future.set_exception(error)
        finally:
            _under_way.discard(self)


def _is_importing() -> bool:
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(None))
    return "<frozen importlib._bootstrap>" in files


def wait_for_all() -> None:
    """Wait until nothing is being compiled or loaded."""
    wait([each.start() for each in list(_under_way)])


def leave_if_exiting() -> None:
    """End the work of a compiling thread, if Python is waiting to exit."""
    if _exiting.is_set() and threading.current_thread().name == _THREAD_NAME:
        raise SystemExit


# The first finalizer registers their exit hook, which must run after ours: a compile adds to them.
weakref.finalize(_exiting, int)


@atexit.register
def _stop() -> None:
    _exiting.set()
    with _in_numba:
        pass


def _reset_after_fork() -> None:
    """Forget what the parent's threads were doing: a fork has none of them."""
    _in_numba.release()
    compiler_process.forget_processes()
    for each in list(_under_way):
        each._future, each._starting = None, threading.Lock()
    _under_way.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_in_numba.acquire,
        after_in_parent=_in_numba.release,
        after_in_child=_reset_after_fork,
    )
