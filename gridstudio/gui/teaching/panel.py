"""The dock that holds the list of lessons, a lesson, an assignment or an exercise."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSettings, Qt, Signal
from PySide6.QtWidgets import (
    QDockWidget,
    QHBoxLayout,
    QStackedWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.text import tr
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live.session import Session
from gridstudio.gui.teaching.assignments.assignment_view import AssignmentView
from gridstudio.gui.teaching.assignments.lesson_task import LessonTask
from gridstudio.gui.teaching.contents import Contents
from gridstudio.gui.teaching.exercise_view import ExerciseView
from gridstudio.gui.teaching.lesson_view import LessonView, SetUp
from gridstudio.gui.widgets.controls import heading_label, tool_button
from gridstudio.studies.teaching.lesson import Lesson, Page

_WIDTH_IN_LINES = 21
_PREVIEW = "preview"  # in the place of a lesson's key


class Panel(QDockWidget):
    turned = Signal()  # to another view

    def __init__(
        self,
        session: Session,
        jobs: Jobs,
        settings: QSettings,
        set_up: SetUp,
        open_file: Callable[[], object],
    ) -> None:
        super().__init__(tr("Lessons"))
        self.setObjectName("lessons")
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.toggleViewAction().setVisible(False)
        self.contents = Contents(settings, open_file)
        self.lesson = LessonView(jobs, settings, set_up)
        self.task = LessonTask(self.lesson.page, session, jobs)
        self.assignment = AssignmentView(session, jobs, set_up)
        self.exercise = ExerciseView(session)
        self.lesson.setFocusProxy(self.lesson.page)
        self._under_exercise: QWidget = self.contents
        self._views = QStackedWidget()
        for view in (self.contents, self.lesson, self.assignment, self.exercise):
            self._views.addWidget(view)
        self._heading = heading_label(tr("Lessons"))
        self.back = _tool_button("arrow-left", tr("Go back"), tr("Leave this lesson or exercise."))
        self.shut = _tool_button("close", tr("Close"), tr("Put this panel away."))
        tooltip = tr("Change this lesson. Of one from the course, you get a copy.")
        self.edit = _tool_button("pencil-outline", tr("Edit this lesson"), tooltip)
        top = QHBoxLayout()
        for widget in (self.back, self._heading, self.edit, self.shut):
            top.addWidget(widget, widget is self._heading)
        body = QWidget()
        column = QVBoxLayout(body)
        column.setContentsMargins(10, 2, 0, 6)
        column.setSpacing(2)
        column.addLayout(top)
        column.addWidget(self._views, 1)
        self.setTitleBarWidget(QWidget())
        self.setWidget(body)
        self.back.clicked.connect(self._go_back)
        self.contents.chosen.connect(self.lesson.begin)
        self.lesson.opened.connect(lambda: self.turn_to(self.lesson))
        self.assignment.opened.connect(lambda: self.turn_to(self.assignment))
        self.lesson.finished.connect(self._go_back)
        self.lesson.completed.connect(self.contents.mark_done)
        self.back.hide()
        self.edit.hide()
        self._fit_font()

    @property
    def view(self) -> QWidget | None:
        return self._views.currentWidget()

    @property
    def has_a_page(self) -> bool:
        """Whether a page is on show, or waits under an exercise."""
        return self._under_exercise is not self.contents

    @property
    def is_preview(self) -> bool:
        """Whether the lesson last opened is the one being written."""
        return self.lesson.key == _PREVIEW

    @property
    def asking(self) -> Page | None:
        """The page on show, while the exact values would give its answer away."""
        is_homework = self._under_exercise is self.assignment
        return self.assignment.asking if is_homework else self.lesson.page.asking

    @property
    def wants_drawing(self) -> bool:
        """Whether the page on show is answered by drawing a world."""
        cards = {self.lesson: self.task, self.assignment: self.assignment.task}
        return any(view is self.view and card.kind == "world" for view, card in cards.items())

    def show_whether_set_up(self, is_set_up: bool) -> None:
        """Tell the page whether the world on show is its own."""
        self.lesson.show_whether_set_up(is_set_up)
        self.task.show_whether_set_up(is_set_up and self._under_exercise is self.lesson)
        self.assignment.show_whether_set_up(is_set_up and self._under_exercise is self.assignment)

    def commit(self) -> None:
        """Take a task's answer from the window, before its world is replaced."""
        self.task.commit()
        self.assignment.commit()

    def preview(self, lesson: Lesson, index: int) -> None:
        self.lesson.begin(lesson, _PREVIEW, index)

    def turn_to(self, view: QWidget) -> None:
        if view is not self.exercise:
            self._under_exercise = view
        if view in (self.contents, self.assignment):
            self.lesson.page.stop()
        self._views.setCurrentWidget(view)
        title = tr("Preview") if view is self.lesson and self.is_preview else tr("Lessons")
        titles = {self.exercise: tr("Exercise"), self.assignment: tr("Assignment")}
        self._heading.setText(next((titles[each] for each in titles if each is view), title))
        self.edit.setVisible(view is self.lesson)
        self.back.setVisible(view is not self.contents)
        view.setFocus()
        self.turned.emit()

    def take_over(self, old: "Panel") -> None:
        """Show what the panel of a window that has closed did."""
        self.contents.take_over(old.contents)
        if old._under_exercise is old.lesson:
            self.lesson.take_over(old.lesson)
        elif old._under_exercise is old.assignment:
            self.assignment.take_over(old.assignment)

    def leave_exercise(self) -> None:
        self.turn_to(self._under_exercise)

    def _go_back(self) -> None:
        self.turn_to(self._under_exercise if self.view is self.exercise else self.contents)

    def _fit_font(self) -> None:
        wanted = self.fontMetrics().height() * _WIDTH_IN_LINES
        self.setMinimumWidth(min(wanted, round(self.screen().availableSize().width() * 0.45)))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_font()


def _tool_button(picture: str, name: str, tooltip: str) -> QToolButton:
    button = tool_button(picture, name, tooltip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button
