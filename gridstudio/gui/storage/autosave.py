"""Keeping a draft of all that the window holds, a moment behind the user."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from gridstudio.core.text import tr
from gridstudio.gui.live.session import Session
from gridstudio.gui.storage.drafts import Draft, Origin
from gridstudio.gui.storage.log import explain_failure
from gridstudio.runs.project import Project

DELAY_MS = 2000
_RUNNING_SECONDS = 20  # between drafts of a run that goes on
_REST_PER_WRITE = 10  # after writing a run, rest so many times as long


class Autosave(QObject):
    """Writes the draft. The drawing goes by itself, so it waits for no large or stuck run."""

    failed = Signal(str)
    _captured = Signal()

    def __init__(self, session: Session, origin: Callable[[], Origin], parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._document, self._origin = session, session.document, origin
        self.draft = Draft()
        # One thread, so that writes and deletions happen in the order asked.
        self._thread = ThreadPoolExecutor(1, "gridstudio-autosave")
        self._writing: Future[None] | None = None
        self._capture: Future[Project] | None = None
        # The revisions that the draft has. None if it must be written again.
        self._drawing_at: int | None = None
        self._learning_at: tuple[int, int] | None = None
        self._another_world = False  # than the one that the draft's runs belong to
        self._learning_written, self._learning_took = time.monotonic(), 0.0
        self._failing, self._closed = "", False  # the last problem that was reported
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._tick)
        self._captured.connect(self._write_learning)
        self._document.edited.connect(self.schedule)
        self._document.opened.connect(self._follow_opening)
        session.revised.connect(self.schedule)
        self.schedule()

    def schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def write_now(self) -> None:
        """Write the drawing, and what it is a draft of."""
        if self._closed:
            return
        draft, origin, document = self.draft, self._origin(), self._document
        if self._another_world:
            self._submit(draft.forget_learning)
        if self._drawing_at == document.revision:
            self._submit(partial(draft.write_origin, origin))
        else:
            world, self._drawing_at = document.world.copy(), document.revision
            self._submit(partial(draft.write, world, origin))
        self._another_world = False

    def adopt(self, draft: Draft) -> None:
        """Go on with a recovered draft, so that the work is on disk at every moment."""
        self._thread.submit(self.draft.delete)
        self.draft, self._another_world = draft, False
        self._drawing_at = self._learning_at = None

    def close(self, keep: bool) -> None:
        """Call it once the session has closed. With `keep`, the next launch finds all as it is."""
        if self._closed:
            return
        if keep:
            self.write_now()
            if self._capture or self._learning_at != self._revisions:
                self._capture = self._session.capture()
                self._write_learning()
        self._closed = True
        self._timer.stop()
        self._thread.shutdown()
        if keep:
            self.draft.release()
        else:
            self.draft.delete()

    @property
    def _revisions(self) -> tuple[int, int]:
        return self._document.revision, self._session.revision

    def _follow_opening(self) -> None:
        self._another_world, self._capture = True, None
        self.schedule()

    def _tick(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start()
            return
        self.write_now()
        if self._closed or self._learning_at == self._revisions:
            return
        rest = _REST_PER_WRITE * self._learning_took
        if self._session.running:
            rest = max(rest, _RUNNING_SECONDS)
        if self._capture or time.monotonic() < self._learning_written + rest:
            self._timer.start()
            return
        self._learning_at, self._capture = self._revisions, self._session.capture()
        self._capture.add_done_callback(lambda _: self._captured.emit())

    def _write_learning(self) -> None:
        capture, draft = self._capture, self.draft
        if self._closed or not (capture and capture.done()):
            return

        def write() -> None:
            began = time.monotonic()
            try:
                draft.write_learning(capture.result())
            finally:
                self._learning_written = time.monotonic()
                self._learning_took = self._learning_written - began

        self._capture = None
        self._submit(write)

    def _submit(self, write: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                write()
            except Exception as error:
                self._drawing_at = self._learning_at = None
                problem = explain_failure(error)
                if problem != self._failing:
                    self.failed.emit(
                        tr("Autosave failed, so save your work. {problem}", problem=problem)
                    )
                self._failing = problem

        self._writing = self._thread.submit(guarded)
