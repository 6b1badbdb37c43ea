"""Saving the document, without ever writing over what another program put in its file."""

import re
from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.world_file import save_world
from gridstudio.gui.controls import Answer, ask, cancel_answer
from gridstudio.gui.document import Document
from gridstudio.gui.forms import commit_typing
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.gui.storage.choosing import choose_to_write
from gridstudio.gui.storage.disk_file import Stamp, stamp_of
from gridstudio.gui.storage.recent import RecentFiles

Then = Callable[[], object]


def _nothing() -> None:
    """Most saves have nothing waiting on them."""


class Saver(QObject):
    saved = Signal()

    def __init__(
        self, document: Document, jobs: Jobs, recent: RecentFiles, window: QWidget
    ) -> None:
        super().__init__(window)
        self._document, self._jobs, self._recent, self._window = document, jobs, recent, window
        self._job: Job | None = None
        self._waiting: deque[Then] = deque()
        self._openings = 0
        self.stamp: Stamp = None  # of the document's file, when we last read or wrote it
        self.discarded: int | None = None  # the revision that the user chose not to keep
        document.opened.connect(self._forget)

    @property
    def busy(self) -> bool:
        return self._job in self._jobs.running

    @property
    def name(self) -> str:
        document = self._document
        return document.path.name if document.path else tr(document.world.name) or tr("Untitled")

    def proposed_path(self) -> Path:
        """Without a suffix."""
        if self._document.path:
            return self._document.path.with_suffix("")
        return self._recent.folder() / (re.sub(r"[^\w-]+", "-", self.name).strip("-") or "world")

    def confirm_discard(self, then: Then) -> None:
        """Call `then` once there is no unsaved work that the user wants to keep."""

        def discard() -> None:
            self.discarded = self._document.revision
            then()

        def save() -> None:
            # Asked again, since the user may have drawn on during a slow save.
            self.save(lambda: self.confirm_discard(then))

        commit_typing()
        if not self._document.modified:
            then()
            return
        answers = [
            Answer(tr("Save"), tr("Save the changes, then go on."), save),
            Answer(tr("Don't save"), tr("Go on, and lose the changes."), discard),
            cancel_answer(),
        ]
        ask(self._window, tr("Save your changes to {name}?", name=self.name), answers)

    def save(self, then: Then = _nothing) -> None:
        commit_typing()
        path = self._document.path
        if self.busy:
            self._waiting.append(lambda: self.save(then))
        elif path is None:
            self.save_as(then)
        elif stamp_of(path) in (self.stamp, None):
            self.write(path, then)
        else:
            question = tr("Another program has changed {name} since you opened it.", name=self.name)
            answers = [
                Answer(tr("Save as…"), tr("Keep both versions."), lambda: self.save_as(then)),
                Answer(tr("Replace"), tr("Write over that file."), lambda: self.write(path, then)),
                cancel_answer(),
            ]
            ask(self._window, question, answers)

    def save_as(self, then: Then = _nothing) -> None:
        title, kinds = tr("Save the world"), {".toml": tr("World file")}
        choose_to_write(
            self._window, title, self.proposed_path(), kinds, lambda path: self.write(path, then)
        )

    def write(self, path: Path, then: Then = _nothing) -> None:
        if self.busy:
            self._waiting.append(lambda: self.write(path, then))
            return
        document = self._document
        world, revision, opening = document.world.copy(), document.revision, self._openings

        def work(progress: Progress) -> Stamp:
            save_world(world, path, progress)
            return stamp_of(path)

        def done(stamp: Stamp) -> None:
            self._recent.add(path)
            if opening != self._openings:
                return
            document.path, self.stamp = path, stamp
            if revision == document.revision:
                document.undo_stack.setClean()
            else:
                document.undo_stack.resetClean()
            self.saved.emit()
            then()
            self._go_on()

        def refused(error: InputError) -> None:
            self._waiting.clear()
            elsewhere = Answer(tr("Save as…"), tr("Try another place."), lambda: self.save_as(then))
            problem = tr("The world was not saved. {problem}", problem=error)
            ask(self._window, problem, [elsewhere, cancel_answer()])

        if self._job and self._job.cancelled:
            self._waiting.clear()
        self._job = self._jobs.start(
            tr("Saving {name}", name=path.name), work, done, refused, writes=True
        )

    def _go_on(self) -> None:
        while self._waiting and not self.busy:
            self._waiting.popleft()()

    def _forget(self) -> None:
        self._openings += 1
        self._waiting.clear()
        self._job = None
