"""What a student has answered in one lesson, and the page reached. It is kept in the settings."""

import json
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from PySide6.QtCore import QSettings

from gridstudio.studies.teaching.lesson import Lesson, Page


class Attempt(NamedTuple):
    """How a page's question was left."""

    typed: str = ""
    chosen: int = -1
    checked: bool = False  # whether what is typed or chosen has been marked
    shown: bool = False  # whether the student gave up, and was shown the answer
    settled: bool = False  # whether it has been answered rightly, or its answer shown


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


class Notebook:
    def __init__(self, settings: QSettings, lesson: Lesson, key: str) -> None:
        self._settings, self._entry = settings, f"lesson_answers/{_digest(key)}"
        # By the words of each question, so that an answer is not given to one that was rewritten.
        asked = [_digest(_wording(page)) for page in lesson.pages]
        self._names = [f"{each}-{asked[:at].count(each)}" for at, each in enumerate(asked)]
        self._questions = [at for at, page in enumerate(lesson.pages) if page.question]
        self._attempts: dict[str, Attempt] = {}
        self.page = 0
        with suppress(ValueError, TypeError, AttributeError):  # nothing has been kept yet
            page, attempts = json.loads(str(settings.value(self._entry)))
            self._attempts = {name: Attempt(*each) for name, each in attempts.items()}
            self.page = page if page in range(len(asked)) else 0

    @property
    def blank(self) -> bool:
        return all(self.attempt(page) == Attempt() for page in self._questions)

    @property
    def complete(self) -> bool:
        return all(self.attempt(page).settled for page in self._questions)

    def attempt(self, page: int) -> Attempt:
        return self._attempts.get(self._names[page], Attempt())

    def note(self, page: int, attempt: Attempt) -> None:
        self._attempts[self._names[page]] = attempt
        self._write()

    def turn_to(self, page: int) -> None:
        self.page = page
        self._write()

    def erase(self) -> None:
        self._attempts = {}
        self._write()

    def _write(self) -> None:
        self._settings.setValue(self._entry, json.dumps([self.page, self._attempts]))


def _wording(page: Page) -> str:
    if page.question is None:
        return ""
    texts = [page.question.text, *(choice.text for choice in page.question.choices)]
    return json.dumps([dict(text) for text in texts], sort_keys=True)
