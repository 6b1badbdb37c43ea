"""Small parts that forms and dialogs are made of."""

import html
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLabel,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.text import tr
from gridstudio.gui.shell.theme import icon

Control = TypeVar("Control", bound=QWidget)


def as_tooltip(text: str) -> str:
    """Return markup for a tooltip that wraps, and in which a user's text stays text."""
    return f"<p>{html.escape(text)}</p>"


def describe(control: Control, name: str, tooltip: str) -> Control:
    control.setAccessibleName(name)
    control.setToolTip(as_tooltip(tooltip) if "<" in tooltip else tooltip)
    return control


def text_label(text: str = "") -> QLabel:
    """A label that wraps, and that never takes a user's text for markup."""
    label = QLabel(text, wordWrap=True)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


def quiet_label(text: str = "") -> QLabel:
    label = text_label(text)
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def heading_label(text: str) -> QLabel:
    """A label in bold, on one line, that never takes a user's text for markup."""
    label, bold = QLabel(text), QFont()
    label.setTextFormat(Qt.TextFormat.PlainText)
    bold.setBold(True)  # and nothing else, so that its size follows the application's
    label.setFont(bold)
    return label


def push_button(text: str, tooltip: str, run: Callable[[], object]) -> QPushButton:
    button = describe(QPushButton(text.replace("&", "&&"), autoDefault=False), text, tooltip)
    button.clicked.connect(lambda: run())
    return button


def tool_button(
    picture: str, name: str, tooltip: str, run: Callable[[], object] | None = None
) -> QToolButton:
    """A flat button with an icon."""
    button = describe(QToolButton(autoRaise=True), name, tooltip)
    button.setIcon(icon(picture))
    if run:
        button.clicked.connect(lambda: run())
    return button


class VerticalScroll(QScrollArea):
    """Scrolls up and down only, with no frame, and takes no focus."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class FoldButton(QToolButton):
    """The heading of a part that folds away. It is checked while the part is on show."""

    def __init__(self, title: str, tooltip: str, parent: QWidget | None = None) -> None:
        super().__init__(parent, autoRaise=True)
        self.setCheckable(True)
        self.setText(title)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        describe(self, title, tooltip)
        self.toggled.connect(self._point)
        self._point()

    def _point(self) -> None:
        self.setIcon(icon("chevron-down" if self.isChecked() else "chevron-right"))


class ProblemLabel(QLabel):
    """Says what is wrong, and takes no room while nothing is."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setForegroundRole(QPalette.ColorRole.BrightText)
        self.hide()

    def say(self, problem: str) -> None:
        self.setText(problem)
        self.setVisible(bool(problem))


class Dialog(QDialog):
    """A dialog that deletes itself when closed. Subclasses fill `body`."""

    def __init__(self, title: str, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = QVBoxLayout()
        self.body.setSpacing(10)
        self._buttons = QDialogButtonBox()
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 12)
        layout.setSpacing(12)
        layout.addLayout(self.body, 1)
        layout.addWidget(self._buttons)

    def size_in_lines(self, across: int, down: int) -> None:
        """Resize to so many lines of text, or more if its words need it, within the screen."""
        wanted = QSize(across, down) * self.fontMetrics().height()
        wanted.setHeight(max(wanted.height(), self.heightForWidth(wanted.width())))
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.9))

    def add_accept(self, text: str, tooltip: str) -> QPushButton:
        """Add the default button, with Cancel beside it."""
        button = self._buttons.addButton(text, QDialogButtonBox.ButtonRole.AcceptRole)
        button.setDefault(True)
        self.add_reject(tr("Cancel"), tr("Close this window and change nothing."))
        return describe(button, text, tooltip)

    def add_reject(self, text: str, tooltip: str) -> QPushButton:
        button = self._buttons.addButton(text, QDialogButtonBox.ButtonRole.RejectRole)
        button.setAutoDefault(False)
        return describe(button, text, tooltip)


class Answer(NamedTuple):
    text: str
    tooltip: str
    run: Callable[[], object] = lambda: None


def cancel_answer() -> Answer:
    return Answer(tr("Cancel"), tr("Go back to the drawing."))


def ask(
    parent: QWidget, question: str, answers: Sequence[Answer], default: int = 0, details: str = ""
) -> QMessageBox:
    """Ask a question without blocking. Escape gives the last answer: make that harmless."""
    box = QMessageBox(QMessageBox.Icon.Warning, tr("Grid Studio"), "", parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setDetailedText(details)
    buttons = [
        describe(box.addButton(text, QMessageBox.ButtonRole.AcceptRole), text, tooltip)
        for text, tooltip, _ in answers
    ]
    box.setDefaultButton(buttons[default])
    box.setEscapeButton(buttons[-1])

    def answered() -> None:
        chosen = dict(zip(buttons, answers, strict=True))
        clicked = box.clickedButton()
        (chosen[clicked] if isinstance(clicked, QPushButton) else answers[-1]).run()

    box.finished.connect(answered)
    box.open()
    return box


def add_entry(menu: QMenu, text: str, tooltip: str, run: Callable[[], object]) -> None:
    action = menu.addAction(text.replace("&", "&&"))
    action.setToolTip(as_tooltip(tooltip))
    action.triggered.connect(lambda: run())
