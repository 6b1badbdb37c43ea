"""Keeping a draft of unsaved work, a moment behind the user."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.storage.drafts import Draft, Origin
from gridstudio.world.edits import World

DELAY_MS = 2000


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, document: Document, origin: Callable[[], Origin], parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._origin = document, origin
        self.draft = Draft()
        # One thread, so that writes and deletions happen in the order asked.
        self._thread = ThreadPoolExecutor(1, "gridstudio-autosave")
        self._writing: Future[None] | None = None
        self._failing = self._closed = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._tick)
        document.edited.connect(self._schedule)
        document.opened.connect(self._follow_clean)
        document.undo_stack.cleanChanged.connect(self._follow_clean)

    def write_now(self) -> None:
        if self._document.modified and not self._closed:
            world = self._document.world.copy()
            self._writing = self._thread.submit(self._write, self.draft, world, self._origin())
            self._writing.add_done_callback(Future.result)  # so that a fault is not swallowed

    def adopt(self, draft: Draft) -> None:
        """Go on with a recovered draft, so that the work is on disk at every moment."""
        self._thread.submit(self.draft.delete)
        self.draft = draft

    def close(self, keep: bool) -> None:
        """With `keep`, unsaved work is left to be offered at the next start."""
        if self._closed:
            return
        if keep:
            self.write_now()
        self._closed = True
        self._thread.shutdown()
        if keep and self._document.modified:
            self.draft.release()
        else:
            self.draft.delete()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _follow_clean(self) -> None:
        if self._closed:
            return
        if self._document.modified:
            self._schedule()
        else:
            self._thread.submit(self.draft.delete)

    def _tick(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start()
        else:
            self.write_now()

    def _write(self, draft: Draft, world: World, origin: Origin) -> None:
        try:
            draft.write(world, origin)
        except InputError as error:
            if not self._failing:
                self.failed.emit(tr("Autosave failed, so save your work. {problem}", problem=error))
            self._failing = True
        else:
            self._failing = False
