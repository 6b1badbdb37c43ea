"""Edits to a grid, made at once when they are small and on a thread when they are huge."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject

from gridstudio.core.progress import Progress
from gridstudio.gui.document import Document
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.world.edits import Edit, Replace, apply_edit
from gridstudio.world.grid import GridWorld, Paint

# Work on this many cells fits in a frame.
QUICK_CELLS = 1 << 15

Make = Callable[[GridWorld], Paint | Replace]


class _Change(NamedTuple):
    title: str
    make: Make
    cost: int
    gesture: object


class Changes(QObject):
    def __init__(self, document: Document, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._jobs = document, jobs
        self._waiting: deque[_Change] = deque()
        self._job: Job | None = None
        self.applying = False
        document.opened.connect(self.cancel)
        document.edited.connect(self._follow)

    @property
    def busy(self) -> bool:
        return self._job is not None and self._job.active

    def make(self, title: str, make: Make, cost: int, gesture: object = None) -> None:
        """Apply the edit that `make` works out from `cost` cells, after any asked for earlier."""
        if not self.busy:
            self._waiting.clear()
        self._waiting.append(_Change(title, make, cost, gesture))
        if not self.busy:
            self._proceed()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _follow(self, edit: Edit) -> None:
        if isinstance(edit, Replace) and not self.applying:
            self.cancel()  # what waits names cells of a grid that is gone

    @property
    def world(self) -> GridWorld:
        assert isinstance(self._document.world, GridWorld)
        return self._document.world

    def _proceed(self) -> None:
        while self._waiting and self._waiting[0].cost <= QUICK_CELLS:
            change = self._waiting.popleft()
            self._apply(change, change.make(self.world))
        if self._waiting:
            self._start()

    def _start(self) -> None:
        change, world, revision = self._waiting[0], self.world.copy(), self._document.revision

        def work(progress: Progress) -> Paint | Replace:
            edit = change.make(world)
            progress(None)
            if isinstance(edit, Replace) or len(edit.rows) <= QUICK_CELLS:
                return edit
            # Swapping the whole grid is a plain copy: far quicker than setting cell by cell.
            apply_edit(world, edit)
            return Replace(world)

        def done(edit: Paint | Replace) -> None:
            self._job = None
            if revision == self._document.revision:
                self._apply(self._waiting.popleft(), edit)
            self._proceed()

        self._job = self._jobs.start(change.title, work, done)

    def _apply(self, change: _Change, edit: Paint | Replace) -> None:
        if isinstance(edit, Paint) and not len(edit.rows):
            return
        self.applying = True
        try:
            self._document.edit(edit, change.title, change.gesture)
        finally:
            self.applying = False
