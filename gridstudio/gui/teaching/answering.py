"""Where the student gives an answer, and hears whether it is right."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.drawing.style import pen
from gridstudio.gui.shell.theme import icon, style_of
from gridstudio.gui.teaching.prose import Card, Prose, Scroller, wrapping
from gridstudio.gui.widgets.controls import ProblemLabel, describe, push_button
from gridstudio.studies.teaching.answers import parse_answer, precision_wanted
from gridstudio.studies.teaching.markup import is_literal, plain

# Tints, under which the text keeps the palette's colour.
_RIGHT, _WRONG, NEUTRAL = "#1fa866", "#e08a1e", "#8891a1"
_LAID_OUT_MS = 30
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def panel_button(
    text: str, tooltip: str, run: Callable[[], object], picture: str = ""
) -> QPushButton:
    """Return a button that Enter presses, since Space runs and pauses wherever the focus is."""
    button = push_button(text, tooltip, run)
    button.setAutoDefault(True)
    if picture:
        button.setIcon(icon(picture))
    return button


class _Radio(QRadioButton):
    """A radio button with a ring that can be seen on a dark card."""

    def paintEvent(self, event: QPaintEvent) -> None:
        style, marked = style_of(self), self.isChecked() or self.hasFocus()
        radius = min(self.width(), self.height()) / 2 - 1.5
        centre = QPointF(radius + 1.5, self.height() / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(style.accent if marked else style.dim, 1.2 + self.hasFocus()))
            painter.setBrush(QColor(style.paper))
            painter.drawEllipse(centre, radius, radius)
            if self.isChecked():
                painter.setBrush(QColor(style.accent))
                painter.drawEllipse(centre, radius * 0.4, radius * 0.4)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and event.key() == Qt.Key.Key_Space:
                event.accept()  # or it would start the run
                return True
            if event.type() == QEvent.Type.KeyPress and event.key() in _ENTER:
                self.setChecked(True)
        return super().event(event)

    def sizeHint(self) -> QSize:
        return QSize(1, 1) * self.fontMetrics().height()

    minimumSizeHint = sizeHint

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)


class _Caption(Prose):
    """The text beside a radio button, whose own cannot wrap."""

    def __init__(self, text: str, button: QRadioButton) -> None:
        super().__init__(paragraphs=False)
        self._button = button
        self.setParent(button.parentWidget())
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.say(text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._button.setFocus()
        self._button.click()


class AnswerCard(Card):
    typed = Signal(float)
    chose = Signal(int)
    edited = Signal()  # the user typed or chose something, and has yet to check it

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.tint = NEUTRAL
        self.field = describe(
            QLineEdit(), tr("Your answer"), tr("Type a number, such as −1.25 or 3/4.")
        )
        self.check = panel_button(tr("Check"), tr("See whether that is right."), self.submit)
        self.problem, self.choices = ProblemLabel(), QButtonGroup(self)
        self._options = QWidget()
        row = QHBoxLayout()
        row.addWidget(self.field, 1)
        row.addStretch()
        row.addWidget(self.check)
        self.column.addWidget(self._options)
        self.column.addLayout(row)
        self.column.addWidget(wrapping(self.problem))
        self.field.textEdited.connect(self.edited)
        self.choices.idToggled.connect(self.edited)

    def fill_in(self, typed: str, chosen: int) -> None:
        with QSignalBlocker(self):
            self.field.setText(typed)
            if button := self.choices.button(chosen):
                button.setChecked(True)

    def ask_number(self, decimals: int) -> None:
        self.ask_choice([])
        self.field.setPlaceholderText(precision_wanted(decimals))
        self.field.setAccessibleDescription(precision_wanted(decimals))

    def ask_choice(self, texts: Sequence[str]) -> None:
        self.field.clear()
        self.field.setVisible(not texts)
        self.problem.say("")
        for button in self.choices.buttons():
            self.choices.removeButton(button)
        options = QWidget(self)
        rows = QVBoxLayout(options)
        rows.setContentsMargins(0, 0, 0, 0)
        before: QWidget = self.field
        for index, text in enumerate(texts):
            button = describe(_Radio(options), plain(text), tr("Choose this answer."))
            self.choices.addButton(button, index)
            self.setTabOrder(before, button)
            before = button
            row = QHBoxLayout()
            row.setSpacing(6)
            row.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)
            row.addWidget(_Caption(text, button), 1)
            rows.addLayout(row)
        self.column.replaceWidget(self._options, options)
        self._options.hide()
        self._options.deleteLater()
        self._options = options
        options.setVisible(bool(texts))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self.submit()
        else:
            super().keyPressEvent(event)

    def submit(self) -> None:
        self.problem.say("")
        if self.choices.checkedButton():
            self.chose.emit(self.choices.checkedId())
        elif self.choices.buttons():
            self.problem.say(tr("Choose one of the answers first."))
        else:
            try:
                self.typed.emit(parse_answer(self.field.text()))
            except InputError as error:
                self.problem.say(str(error))


class Verdict(Card):
    gave_up = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.show_answer = panel_button(
            tr("Show the answer"), tr("Give up, and read the explanation."), self.gave_up.emit
        )
        self.column.addWidget(self.show_answer, 0, Qt.AlignmentFlag.AlignRight)
        self._settling = QTimer(self, singleShot=True, interval=_LAID_OUT_MS)
        self._settling.timeout.connect(self._come_into_view)
        self.hide()

    def right(self, explanation: str) -> None:
        self._say(tr("Right."), explanation, _RIGHT)

    def wrong(self, hint: str) -> None:
        self._say(tr("Not quite. Try again."), hint, _WRONG)

    def reveal(self, answer: str, explanation: str) -> None:
        if not is_literal(answer):  # a heading sets no formulas
            answer, explanation = "", f"{answer}\n\n{explanation}"
        self._say(tr("The answer: {answer}", answer=answer), explanation, "")

    def _say(self, heading: str, words: str, tint: str) -> None:
        self.tint = tint
        self.heading.setText(heading)
        self.prose.say(words)
        self.show_answer.setVisible(tint == _WRONG)
        self.show()
        self.update()
        self._settling.start()

    def _come_into_view(self) -> None:
        holder = self.parentWidget()
        while holder and not isinstance(holder, Scroller):
            holder = holder.parentWidget()
        if isinstance(holder, Scroller):
            bottom = self.geometry().bottom() + 6 - holder.viewport().height()
            holder.verticalScrollBar().setValue(min(bottom, self.y()))
