"""The list of lessons, and which of them are done."""

from collections.abc import Callable

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.files.lessons.lesson_file import course, load_lesson
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.teaching.answering import panel_button
from gridstudio.gui.teaching.prose import plain, wrapping
from gridstudio.gui.widgets.controls import describe, quiet_label
from gridstudio.studies.teaching.lesson import Lesson, read

_DONE = "lessons_done"


class _List(QListWidget):
    chosen = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentItem():
            self.chosen.emit(self.currentRow())
        else:
            super().keyPressEvent(event)


class Contents(QWidget):
    chosen = Signal(object, str)  # a lesson, and the key under which it is remembered

    def __init__(self, settings: QSettings, open_file: Callable[[], object]) -> None:
        super().__init__()
        self._settings = settings
        self._lessons = {path.stem: load_lesson(path) for path in course()}
        self.list = describe(_List(), tr("Lessons"), tr("Click a lesson to begin it."))
        self.list.setWordWrap(True)
        self.list.setSpacing(3)
        self.list.setMouseTracking(True)
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tally, self.summary = wrapping(quiet_label()), plain()
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.summary.setMinimumHeight(self.fontMetrics().lineSpacing() * 4)
        self.open = panel_button(
            tr("Open a lesson or assignment…"),
            tr("Open your teacher's lesson, your homework, or a submission to go on with."),
            open_file,
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 6, 0)
        for widget in (self.tally, self.list, self.summary, self.open):
            column.addWidget(widget, widget is self.list)
        self.list.chosen.connect(self._choose)
        self.list.itemClicked.connect(lambda item: self._choose(self.list.row(item)))
        self.list.itemEntered.connect(self.list.setCurrentItem)
        self.list.currentRowChanged.connect(self._describe)
        self.setFocusProxy(self.list)
        self._fill()

    @property
    def done(self) -> set[str]:
        return set(str(self._settings.value(_DONE, "")).splitlines())

    def add(self, lesson: Lesson, key: str) -> None:
        self._lessons[key] = lesson
        self._fill()

    def take_over(self, old: "Contents") -> None:
        self._lessons = old._lessons
        self._fill()

    def mark_done(self, key: str) -> None:
        self._settings.setValue(_DONE, "\n".join(sorted(self.done | {key})))
        self._fill()

    def _fill(self) -> None:
        done = [key in self.done for key in self._lessons]
        self.list.clear()
        for number, (lesson, over) in enumerate(zip(self._lessons.values(), done, strict=True), 1):
            picture = icon("check-circle" if over else "circle-outline")
            item = QListWidgetItem(picture, f"{number}. {read(lesson.title)}", self.list)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, tr("Done") if over else "")
        self.list.setCurrentRow(done.index(False) if False in done else 0)
        self.tally.setText(
            tr(
                "A first course in reinforcement learning. Done: {done} of {count}.",
                done=sum(done),
                count=len(done),
            )
        )

    def _describe(self, row: int) -> None:
        self.summary.setText(read(list(self._lessons.values())[row].summary) if row >= 0 else "")

    def _choose(self, row: int) -> None:
        key = list(self._lessons)[row]
        self.chosen.emit(self._lessons[key], key)
