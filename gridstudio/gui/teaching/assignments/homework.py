"""A student's file with the answers so far. Until they are saved, a draft keeps them."""

from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from gridstudio.core.errors import InputError, at
from gridstudio.files.assignments.student_file import (
    StudentFile,
    is_student_file,
    load_student_file,
    parse_submission,
)
from gridstudio.files.lessons.lesson_file import load_lesson
from gridstudio.files.safe import atomic_write, read_text
from gridstudio.gui.storage.disk_file import data_folder
from gridstudio.studies.teaching.assignments.records import Answer
from gridstudio.studies.teaching.lesson import Lesson

_SUFFIX = "-submission"


class Homework:
    def __init__(self, path: Path) -> None:
        self.path, self.file = path, load_student_file(path)
        self.answers = dict(self.file.submission.answers)
        # A draft that began from another submission must not hide what this one holds.
        with suppress(InputError):
            draft = parse_submission(read_text(self._draft), "")
            if self.file.submission.saved in ("", draft.saved):
                self.answers = dict(draft.answers)

    @property
    def questions(self) -> list[str]:
        return [page.asked.name for page in self.file.pages if page.asked]

    @property
    def answered(self) -> list[str]:
        return [name for name in self.questions if self.answers.get(name)]

    @property
    def is_saved(self) -> bool:
        saved = self.file.submission
        return bool(saved.saved) and self.answers == saved.answers

    @property
    def first_page(self) -> int:
        """Where to go on: after the last of the leading questions that are answered."""
        start = 0
        for index, page in enumerate(self.file.pages):
            if page.asked and not self.answers.get(page.asked.name):
                return start
            start = index + 1 if page.asked else start
        return 0

    @property
    def proposed(self) -> Path:
        """Where to save the submission, without the suffix."""
        is_submission = self.file.submission.saved
        return self.path.with_name(self.path.stem + ("" if is_submission else _SUFFIX))

    def answer(self, question: str, answer: Answer) -> None:
        if answer:
            self.answers[question] = answer
        else:
            self.answers.pop(question, None)

    def submission(self) -> StudentFile:
        """Return the file to hand in, as of now."""
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        return self.file.with_answers(dict(self.answers), now)

    def note_saved(self, file: StudentFile, path: Path) -> None:
        self.file, self.path = file, path
        self.keep_draft()

    def keep_draft(self) -> None:
        """Without a place for it, work still goes on, and can still be saved."""
        with suppress(InputError, OSError):
            self._draft.parent.mkdir(parents=True, exist_ok=True)
            write(self.file.with_answers(self.answers, self.file.submission.saved), self._draft)

    @property
    def _draft(self) -> Path:
        name = sha256(self.file.submission.fingerprint.partition("-")[0].encode()).hexdigest()
        return data_folder() / "homework" / f"{name[:16]}.toml"


def lesson_or_homework(path: Path) -> Lesson | Homework:
    with at(path.name):
        is_homework = is_student_file(read_text(path))
    return Homework(path) if is_homework else load_lesson(path)


def write(file: StudentFile, path: Path) -> None:
    with atomic_write(path) as target:
        target.write(file.as_bytes())
