"""Opening and saving the lesson being written, and asking before any of it is lost."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.lessons.manuscript import Manuscript
from gridstudio.files.safe import at
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.storage.choosing import choose_to_write
from gridstudio.gui.storage.disk_file import stamp_of
from gridstudio.gui.teaching.writing.draft import LessonDraft, read_manuscript, write_manuscript
from gridstudio.gui.teaching.writing.fields import in_language
from gridstudio.gui.widgets.controls import Answer, ask

Then = Callable[[], object]
_NOT_IN_NAMES = str.maketrans(dict.fromkeys('<>:"/\\|?*', " "))


def _cancel() -> Answer:
    return Answer(tr("Cancel"), tr("Go back to the lesson."))


class LessonSaver(QObject):
    saved = Signal()

    def __init__(self, draft: LessonDraft, jobs: Jobs, window: QWidget) -> None:
        super().__init__(draft)
        self._draft, self._jobs, self._window = draft, jobs, window
        self.discarded: Manuscript | None = None  # what the user chose not to save

    @property
    def name(self) -> str:
        draft = self._draft
        title = in_language(draft.manuscript.head.get("title"), draft.language)
        return draft.path.stem if draft.path else title or tr("Untitled lesson")

    def read(self, path: Path, done: Callable[[Manuscript], object]) -> None:
        def work(progress: Progress) -> Manuscript:
            with at(path.name):
                return read_manuscript(path)

        self._jobs.start(tr("Opening"), work, done)

    def confirm_discard(self, then: Then) -> None:
        """Call `then` once there is no unsaved writing that the user wants to keep."""

        def discard() -> None:
            self.discarded = self._draft.manuscript
            then()

        def save() -> None:
            self.save(lambda: self.confirm_discard(then))

        if not self._draft.modified:
            then()
            return
        answers = [
            Answer(tr("Save"), tr("Save the changes, then go on."), save),
            Answer(tr("Don't save"), tr("Go on, and lose the changes."), discard),
            _cancel(),
        ]
        ask(self._window, tr("Save your changes to the lesson {name}?", name=self.name), answers)

    def save(self, then: Then = lambda: None) -> None:
        if (path := self._draft.path) is None:
            self.save_as(then)
        elif self._jobs.writing or stamp_of(path) in (self._draft.stamp, None):
            self._write(path, then)
        else:
            question = tr("Another program has changed {name} since it was opened.", name=path.name)
            answers = [
                Answer(tr("Save as…"), tr("Keep both."), lambda: self.save_as(then)),
                Answer(tr("Replace"), tr("Write over that file."), lambda: self._write(path, then)),
                _cancel(),
            ]
            ask(self._window, question, answers)

    def save_as(self, then: Then = lambda: None) -> None:
        folder = self._draft.path.parent if self._draft.path else Path()
        proposed = folder / (self.name.translate(_NOT_IN_NAMES).strip(" .")[:60] or "lesson")
        kinds, title = {".toml": tr("Lessons")}, tr("Save the lesson")
        choose_to_write(self._window, title, proposed, kinds, lambda path: self._write(path, then))

    def _write(self, path: Path, then: Then) -> None:
        if self._jobs.writing:
            self._jobs.after_writing(lambda: self._write(path, then))
            return
        manuscript, path = self._draft.manuscript, path.absolute()

        def work(progress: Progress) -> None:
            write_manuscript(manuscript.with_worlds_copied(), path)

        def done(nothing: None) -> None:
            self._draft.mark_saved(manuscript, path)
            self.saved.emit()
            then()

        def refused(error: InputError) -> None:
            self._draft.failed.emit(str(error))

        self._jobs.start(tr("Saving {name}", name=path.name), work, done, refused, writes=True)
