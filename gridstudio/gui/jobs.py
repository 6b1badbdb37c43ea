"""Slow work, done off the GUI thread, with progress and cancelling."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Cancelled, Progress, cancellable
from gridstudio.core.text import tr
from gridstudio.core.watchdog import where_stuck

Result = TypeVar("Result")
Refused = Callable[[InputError], object]


def describe_fault(error: BaseException) -> str:
    """Return what the user reads about an exception that no one foresaw."""
    if isinstance(error, MemoryError):
        return tr("There was not enough memory.")
    return tr(
        "Something went wrong inside Grid Studio ({kind}). Help > Show the log has the details.",
        kind=type(error).__name__,
    )


def wait_for(future: Future[Result], progress: Progress) -> Result:
    """Return a future's result, unless the job that waits for it is cancelled first."""
    while not wait([future], timeout=0.05).done:
        progress(None)
    return future.result()


class Job:
    """A piece of work in flight. One with a `title` is shown, and the user can cancel it."""

    def __init__(self, title: str, writes: bool) -> None:
        self.title, self.writes = title, writes
        self.share: float | None = None
        self.cancelled = self.ended = False

    @property
    def active(self) -> bool:
        """Whether its result is still to come. False once it has ended, however it ended."""
        return not (self.cancelled or self.ended)

    def cancel(self) -> None:
        """The work stops at its next report, and its result is dropped."""
        self.cancelled = True

    def report(self, share: float | None) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class Jobs(QObject):
    changed = Signal()  # a job began or ended
    refused = Signal(str)  # the message of an InputError that its job did not ask to handle
    _finished = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._threads: dict[Job, threading.Thread] = {}
        self._after_writing: Callable[[], object] | None = None
        self._finished.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> list[Job]:
        return [job for job in self._threads if not job.cancelled]

    def start(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        refused: Refused | None = None,
        writes: bool = False,
    ) -> Job:
        """Call `work` on a thread, then `done` or `refused` on the GUI thread.

        An unforeseen exception reaches `refused` too, as an InputError that describes it, and
        is then raised. A job that is cancelled calls neither: ask its `active`.
        Quitting waits for work that `writes` a file that the user asked for.
        """
        job = Job(title, writes)

        def fail(error: BaseException) -> None:
            if writes:
                self._after_writing = None
            if isinstance(error, Cancelled):
                return
            refusal = error if isinstance(error, InputError) else InputError(describe_fault(error))
            if refused is None:
                self.refused.emit(str(refusal))
            else:
                refused(refusal)
            if refusal is not error and isinstance(error, Exception):
                raise error

        def perform() -> None:
            try:
                with cancellable(job.report):
                    result = work(job.report)
                self._finished.emit(job, (done, result))
            except BaseException as error:
                self._finished.emit(job, (fail, error))

        thread = threading.Thread(target=perform, name="gridstudio-job")
        thread.start()
        self._threads[job] = thread
        self.changed.emit()
        return job

    @property
    def writing(self) -> bool:
        return any(job.writes for job in self.running)

    def after_writing(self, then: Callable[[], object]) -> None:
        """Call `then` once no file is being written, unless a write fails."""
        self._after_writing = then
        self._go_on()

    def _go_on(self) -> None:
        if (then := self._after_writing) and not self.writing:
            self._after_writing = None
            then()

    def cancel_all(self) -> None:
        for job in self._threads:
            job.cancel()

    def close(self) -> None:
        """Cancel everything, and wait for the threads to end."""
        self.cancel_all()
        for thread in self._threads.values():
            thread.join()

    def _finish(self, job: Job, reply: tuple[Callable[[Any], object], object]) -> None:
        self._threads.pop(job).join()
        job.ended = True
        self.changed.emit()
        callback, argument = reply
        if isinstance(argument, Cancelled) and (place := where_stuck(argument)):
            self.refused.emit(place)
        if not job.cancelled:
            callback(argument)
        self._go_on()


class Latest:
    """A kind of work of which only the newest matters. No two ever run at once."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._turn = threading.Lock()
        self._job: Job | None = None

    @property
    def busy(self) -> bool:
        return self._job in self._jobs.running

    @property
    def cancelled(self) -> bool:
        """Whether the newest was cancelled before it had ended."""
        return bool(self._job and self._job.cancelled)

    def cancel(self) -> None:
        if self._job and self._job.active:
            self._job.cancel()

    def start(
        self,
        title: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        refused: Refused | None = None,
    ) -> None:
        def in_turn(progress: Progress) -> Result:
            with self._turn:
                progress(None)
                return work(progress)

        self.cancel()
        self._job = self._jobs.start(title, in_turn, done, refused)
