"""Coming back to where the last window was, and offering what others left unsaved."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo, QLocale, QObject, Signal
from PySide6.QtWidgets import QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.gui.storage.autosave import Autosave
from gridstudio.gui.storage.drafts import Draft
from gridstudio.gui.storage.earlier_runs import EarlierRuns
from gridstudio.gui.storage.opening import Opened, with_companion
from gridstudio.gui.storage.saver import Saver
from gridstudio.gui.widgets.controls import Answer, ask


class Recovery(QObject):
    message = Signal(str)

    def __init__(
        self, jobs: Jobs, saver: Saver, autosave: Autosave, earlier: EarlierRuns, window: QWidget
    ) -> None:
        super().__init__(window)
        self._jobs, self._window = jobs, window
        self._saver, self._autosave, self._earlier = saver, autosave, earlier
        # Locked here, so that no other window takes them.
        self._offered: Draft | None = None
        self._reading: Draft | None = None
        self._job: Job | None = None

    @property
    def reading(self) -> bool:
        return self._job is not None and not self._job.ended

    def resume(self, draft: Draft, open_file: Callable[[Path], Job]) -> Job:
        """Go on with a draft, or with its file if that is now the newer of the two."""
        if path := draft.origin().newer_file():
            self._earlier.perform(draft.retire)
            return open_file(path)
        return self._read(draft)

    def offer(self) -> bool:
        """Offer each unsaved draft; False if there is none. Saved ones become earlier runs."""
        self._let_go_of_offer()
        unsaved = []
        for draft in Draft.abandoned():
            if draft.origin().modified:
                unsaved.append(draft)
            else:
                self._earlier.perform(draft.retire)
        for draft in unsaved:
            draft.release()
        return self._offer_next(draft for draft in unsaved if draft.claim())

    def let_go(self) -> None:
        self._let_go_of_offer()
        if self._reading:
            self._reading.release()
        self._reading = None

    def _let_go_of_offer(self) -> None:
        if self._offered:
            self._offered.release()
        self._offered = None

    def _offer_next(self, drafts: Iterator[Draft]) -> bool:
        self._let_go_of_offer()
        draft = self._offered = next(drafts, None)
        if draft is None:
            return False

        def delete() -> None:
            draft.delete()
            self._offer_next(drafts)

        def recover() -> None:
            self._offered = None
            self._read(draft)

        written = QFileInfo(draft.path).lastModified()
        question = tr(
            "Grid Studio closed with unsaved work on {name}, last changed {time}.",
            name=draft.origin().name or tr("Untitled"),
            time=QLocale().toString(written, QLocale.FormatType.ShortFormat),
        )
        answers = [
            Answer(tr("Recover"), tr("Open the unsaved work."), recover),
            Answer(tr("Delete it"), tr("Throw the unsaved work away for good."), delete),
            Answer(tr("Later"), tr("Keep it, and ask again."), lambda: self._offer_next(drafts)),
        ]
        ask(self._window, question, answers)
        return True

    def _read(self, draft: Draft) -> Job:
        def work(progress: Progress) -> Opened:
            return with_companion(Opened(draft.read(), [], draft.path), progress)

        def refused(error: InputError) -> None:
            draft.release()
            self.message.emit(
                tr("{path} cannot be recovered. {problem}", path=draft.path, problem=error)
            )

        def done(opened: Opened) -> None:
            self._saver.confirm_discard(partial(self._open, draft, opened))

        self.let_go()
        self._reading = draft
        self._job = self._jobs.start(tr("Recovering"), work, done, refused)
        return self._job

    def _open(self, draft: Draft, opened: Opened) -> None:
        origin, self._reading = draft.origin(), None
        self._saver.show(opened)
        self._saver.take_origin(origin)
        self._autosave.adopt(draft)
        notes = opened.notes
        if origin.modified:
            notes = [tr("Your work is recovered. Save it to keep it."), *notes]
        if notes:
            self.message.emit(" ".join(notes))
