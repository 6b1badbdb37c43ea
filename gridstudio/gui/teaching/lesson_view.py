"""Going through a lesson, page by page."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.teaching.answering import panel_button
from gridstudio.gui.teaching.page_view import PageView
from gridstudio.gui.teaching.prose import wrapping
from gridstudio.gui.widgets.controls import quiet_label
from gridstudio.studies.teaching.lesson import Lesson, Page, read

# Puts a page's world and learners in the window, and then calls back, unless the user says no.
SetUp = Callable[[Page, Callable[[], object]], None]


class LessonView(QWidget):
    opened = Signal()
    completed = Signal(str)  # the key of a lesson whose every question is answered
    finished = Signal()

    def __init__(self, jobs: Jobs, set_up: SetUp) -> None:
        super().__init__()
        self._set_up = set_up
        self.lesson: Lesson | None = None
        self.index, self._key = 0, ""
        self._unanswered: set[int] = set()
        self.page, self.name = PageView(jobs), wrapping(quiet_label())
        self.previous = panel_button(
            "", tr("Go to the previous page."), lambda: self._turn(-1), "chevron-left"
        )
        self.again = panel_button(
            "", tr("Set this page's world and learners up again."), self._again, "restore"
        )
        self.previous.setAccessibleName(tr("Previous page"))
        self.again.setAccessibleName(tr("Set up again"))
        self.next = panel_button(tr("Next"), tr("Go on with the lesson."), lambda: self._turn(1))
        self._place = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        row = QHBoxLayout()
        row.setContentsMargins(0, 0, 6, 0)
        for widget in (self.previous, self.again, self._place, self.next):
            row.addWidget(widget, widget is self._place)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.name)
        column.addWidget(self.page, 1)
        column.addLayout(row)
        self.page.answered.connect(self._mark_answered)

    def begin(self, lesson: Lesson, key: str) -> None:
        def go() -> None:
            self.lesson, self._key = lesson, key
            self._unanswered = {index for index, page in enumerate(lesson.pages) if page.question}
            self.name.setText(read(lesson.title))
            self._show(lesson, 0)
            self.opened.emit()

        self._set_up(lesson.pages[0], go)

    def _turn(self, by: int) -> None:
        lesson, index = self.lesson, self.index + by
        if lesson and index < len(lesson.pages):
            self._set_up(lesson.pages[index], lambda: self._show(lesson, index))
        else:
            self._report()
            self.finished.emit()

    def _again(self) -> None:
        if self.lesson:
            self._set_up(self.lesson.pages[self.index], lambda: None)

    def _show(self, lesson: Lesson, index: int) -> None:
        self.index, count = index, len(lesson.pages)
        self.page.show_page(lesson.pages[index])
        self.page.setFocus()
        self._place.setText(tr("{page} of {count}", page=index + 1, count=count))
        self.previous.setEnabled(index > 0)
        self.next.setText(tr("Next") if index + 1 < count else tr("Finish"))
        self.next.setAccessibleName(self.next.text())

    def _mark_answered(self) -> None:
        self._unanswered.discard(self.index)
        self._report()
        if not self.page.answer.isAncestorOf(self.focusWidget() or self):
            self.next.setFocus()

    def _report(self) -> None:
        if not self._unanswered:
            self.completed.emit(self._key)
