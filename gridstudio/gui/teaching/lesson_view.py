"""Going through a lesson, page by page."""

from collections.abc import Callable

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.teaching.answering import panel_button
from gridstudio.gui.teaching.notebook import Attempt, Notebook
from gridstudio.gui.teaching.page_view import PageView
from gridstudio.gui.teaching.prose import Card, wrapping
from gridstudio.gui.widgets.controls import quiet_label
from gridstudio.studies.teaching.lesson import Lesson, Page, read

# Puts a page's world and learners in the window, and then calls back, unless the user says no.
SetUp = Callable[[Page, Callable[[], object]], None]


class LessonView(QWidget):
    opened = Signal()
    completed = Signal(str)  # the key of a lesson whose every question is answered
    finished = Signal()

    def __init__(self, jobs: Jobs, settings: QSettings, set_up: SetUp) -> None:
        super().__init__()
        self._settings, self._set_up = settings, set_up
        self.lesson: Lesson | None = None
        self.index, self._key = 0, ""
        self._notebook: Notebook | None = None
        self.page, self.name = PageView(jobs), wrapping(quiet_label())
        self.previous = panel_button(
            tr("Previous"), tr("Go to the previous page."), lambda: self._turn(-1)
        )
        tooltip = tr("Set this page's world and learners up again.")
        self.again = panel_button(tr("Set up again"), tooltip, self._again, "restore")
        self.erase = panel_button(
            tr("Erase answers"),
            tr("Erase your answers in this lesson, to try it afresh."),
            self._erase,
            "eraser",
        )
        self.elsewhere = Card(tr("Another world is on show"))
        self.elsewhere.prose.hide()
        self.come_back = panel_button(tr("Open this page's world"), tooltip, self._again)
        self.elsewhere.column.addWidget(self.come_back, 0, Qt.AlignmentFlag.AlignLeft)
        self.page.column.insertWidget(0, self.elsewhere)
        self.elsewhere.hide()
        self.next = panel_button(tr("Next"), tr("Go on with the lesson."), lambda: self._turn(1))
        self._place = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        afresh, row = QHBoxLayout(), QHBoxLayout()
        for each in (afresh, row):
            each.setContentsMargins(0, 0, 6, 0)
        for button in (self.again, self.erase):
            button.setFlat(True)
            afresh.addWidget(button)
        for widget in (self.previous, self._place, self.next):
            row.addWidget(widget, widget is self._place)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.name)
        column.addWidget(self.page, 1)
        column.addLayout(afresh)
        column.addLayout(row)
        self.page.answered.connect(self._mark_answered)
        self.page.attempted.connect(self._note)

    @property
    def key(self) -> str:
        """That under which the lesson on show is remembered."""
        return self._key

    def begin(self, lesson: Lesson, key: str, afresh_at: int | None = None) -> None:
        """Open a lesson at the page where it was left, or else at this one, with no answers."""
        notebook = Notebook(self._settings, lesson, key)
        if afresh_at is not None:
            notebook.erase()
            notebook.turn_to(afresh_at)
        self._set_up(lesson.pages[notebook.page], lambda: self._open(lesson, key, notebook))

    def take_over(self, old: "LessonView") -> None:
        """Show the page of a window that has closed. Its world and learners are in place."""
        if old.lesson and old._notebook:
            self._open(old.lesson, old._key, old._notebook)

    def show_whether_set_up(self, is_set_up: bool) -> None:
        """Offer the page's world, at the top of the page, while another one is on show."""
        if not is_set_up and self.elsewhere.isHidden():
            self.page.verticalScrollBar().setValue(0)
        self.elsewhere.setVisible(not is_set_up)

    def _open(self, lesson: Lesson, key: str, notebook: Notebook) -> None:
        self.lesson, self._key, self._notebook = lesson, key, notebook
        self.name.setText(read(lesson.title))
        self._show(lesson, notebook.page)
        self.opened.emit()

    def _turn(self, by: int) -> None:
        lesson, index = self.lesson, self.index + by
        if lesson and index < len(lesson.pages):
            self._set_up(lesson.pages[index], lambda: self._show(lesson, index))
        elif self._notebook:
            self._notebook.turn_to(0)
            self._report()
            self.finished.emit()

    def _note(self, attempt: Attempt) -> None:
        if self._notebook:
            self._notebook.note(self.index, attempt)
            self.erase.setEnabled(not self._notebook.blank)

    def _erase(self) -> None:
        def go() -> None:
            if lesson and self._notebook:
                self._notebook.erase()
                self._show(lesson, 0)

        if lesson := self.lesson:
            self._set_up(lesson.pages[0], go)

    def _again(self) -> None:
        if self.lesson:
            self._set_up(self.lesson.pages[self.index], lambda: None)

    def _show(self, lesson: Lesson, index: int) -> None:
        self.index, count = index, len(lesson.pages)
        assert self._notebook
        self._notebook.turn_to(index)
        self.erase.setEnabled(not self._notebook.blank)
        self.page.show_page(lesson.pages[index], self._notebook.attempt(index))
        self.page.setFocus()
        self._place.setText(tr("{page} of {count}", page=index + 1, count=count))
        self.previous.setEnabled(index > 0)
        self.next.setText(tr("Next") if index + 1 < count else tr("Finish"))
        self.next.setAccessibleName(self.next.text())

    def _mark_answered(self) -> None:
        self._report()
        if not self.page.answer.isAncestorOf(self.focusWidget() or self):
            self.next.setFocus()

    def _report(self) -> None:
        if self._notebook and self._notebook.complete:
            self.completed.emit(self._key)
