"""Offering the work that a window left unsaved when it ended."""

import os
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QFileInfo, QLocale, QObject, Signal
from PySide6.QtWidgets import QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.gui.controls import Answer, ask
from gridstudio.gui.document import Document
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.storage.autosave import Autosave
from gridstudio.gui.storage.drafts import Draft
from gridstudio.gui.storage.saver import Saver
from gridstudio.world.edits import World


class Recovery(QObject):
    message = Signal(str)

    def __init__(
        self, document: Document, jobs: Jobs, saver: Saver, autosave: Autosave, window: QWidget
    ) -> None:
        super().__init__(window)
        self._document, self._jobs, self._window = document, jobs, window
        self._saver, self._autosave = saver, autosave
        self._held: Draft | None = None  # on offer here, so that no other window offers it

    def offer(self) -> bool:
        """False if there is nothing to recover."""
        self.let_go()
        return self._offer_next(Draft.abandoned())

    def let_go(self) -> None:
        if self._held:
            self._held.release()
        self._held = None

    def _offer_next(self, drafts: Iterator[Draft]) -> bool:
        self.let_go()
        draft = self._held = next(drafts, None)
        if draft is None:
            return False

        def delete() -> None:
            draft.delete()
            self._offer_next(drafts)

        written = QFileInfo(draft.path).lastModified()
        question = tr(
            "Grid Studio closed with unsaved work on {name}, last changed {time}.",
            name=draft.origin().name or tr("Untitled"),
            time=QLocale().toString(written, QLocale.FormatType.ShortFormat),
        )
        answers = [
            Answer(tr("Recover"), tr("Open the unsaved work."), lambda: self._read(draft)),
            Answer(tr("Delete it"), tr("Throw the unsaved work away for good."), delete),
            Answer(tr("Later"), tr("Keep it, and ask again."), lambda: self._offer_next(drafts)),
        ]
        ask(self._window, question, answers)
        return True

    def _read(self, draft: Draft) -> None:
        def refused(error: InputError) -> None:
            self.let_go()
            self.message.emit(
                tr("{path} cannot be recovered. {problem}", path=draft.path, problem=error)
            )

        def done(world: World) -> None:
            self._saver.confirm_discard(lambda: self._open(draft, world))

        self._jobs.start(tr("Recovering"), lambda _: draft.read(), done, refused)

    def _open(self, draft: Draft, world: World) -> None:
        origin, self._held = draft.origin(), None
        self._saver.stamp = origin.stamp
        self._document.open(world, Path(os.fsdecode(origin.path)) if origin.path else None)
        self._document.undo_stack.resetClean()
        self._autosave.adopt(draft)
        self.message.emit(tr("Your work is recovered. Save it to keep it."))
