"""The code panel's widgets. `editing` decides what they show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.gui.code.code_edit import CodeEdit
from gridstudio.gui.code.copies import nearest_rule
from gridstudio.gui.code.texts import RuleText
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.widgets.controls import (
    ProblemLabel,
    add_entry,
    describe,
    heading_label,
    quiet_label,
    text_label,
    tool_button,
)

_COLUMNS = 76
_LONGEST_MESSAGE = 500


class CodePanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.state = heading_label(""), quiet_label()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.edit = describe(CodeEdit(), tr("Code"), "")
        self.problem, self.note = ProblemLabel(), text_label()
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.texts = tool_button(
            "folder-open-outline", tr("Your rules"), tr("Go back to a rule that you wrote.")
        )
        self.texts.setMenu(QMenu(self.texts, toolTipsVisible=True))
        self.texts.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.afresh = tool_button(
            "restore",
            tr("New copy"),
            tr("Begin again from the original. This text stays under Your rules."),
        )
        self.save = tool_button(
            "content-save-outline",
            tr("Save as a Python file…"),
            tr("Save this text as a .py file, which reloads when another editor saves it."),
        )
        self.shut = tool_button(
            "close", tr("Close the code"), tr("Put the code away. Your text is kept.")
        )
        self.apply = _button(tr("Apply"), tr("Begin a new run with this code (Ctrl+Enter)."))
        self.apply.setIcon(icon("play"))
        self.race = _button(
            tr("Race"), tr("Run both side by side, with the same seed and settings.")
        )
        self.race.setIcon(icon("flag-checkered"))
        self.allow = _button(
            tr("Allow this code to run"),
            tr("It can do all that a Python program can do on this computer."),
        )
        self.instead = _button(
            tr("Edit the nearest rule"),
            tr("Open a copy of the rule that is most like this algorithm."),
        )

        head, foot = QHBoxLayout(), QHBoxLayout()
        head.setSpacing(2)
        head.addWidget(self.title, 1)
        for tool in (self.texts, self.afresh, self.save, self.shut):
            head.addWidget(tool)
        for button in (self.apply, self.race, self.allow, self.instead):
            foot.addWidget(button)
        foot.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 8, 6)
        column.addLayout(head)
        column.addWidget(self.state)
        column.addWidget(self.edit, 1)
        column.addLayout(foot)
        column.addWidget(self.problem)
        column.addWidget(self.note)
        column.addStretch()
        self.say("")

    @property
    def wanted_width(self) -> int:
        return self.edit.fontMetrics().horizontalAdvance("0" * _COLUMNS)

    def describe_text(self, text: RuleText, in_use: bool) -> None:
        """Set the title, the line under it and the buttons, for a text that can be edited."""
        if not in_use:
            state = tr("This is not running. Apply runs it.")
        elif text.text != text.applied:
            state = tr("Changed since it was applied.")
        elif text.file:
            state = tr("In use. It reloads when its file is saved.")
        else:
            state = tr("In use. Its parameters are under Setup.")
        self._offer(text.title, state, self.apply, self.race, self.save)
        self.race.setText(tr("Race against {algorithm}", algorithm=tr(text.rival.title)))
        self.afresh.setVisible(bool(text.original))

    def describe_read_only(self, algorithm: Algorithm) -> None:
        """Say why an algorithm's code cannot be edited, and offer what can be done."""
        if algorithm.is_unrun:
            state = tr(
                "This code was saved with the run, and is not run unasked. The tables can be "
                "read without it. To go on or to rewind, read it, and allow it if you trust it."
            )
        elif algorithm.is_agent:
            state = tr("This is your own class. Change it in its file, and load it again.")
        else:
            state = tr(
                "This is its update. The whole algorithm is more than a rule of one step, so "
                "it can be read here but not changed."
            )
        self._offer(tr(algorithm.title), state, self.allow if algorithm.is_unrun else self.instead)
        nearest = tr(nearest_rule(algorithm).title)
        self.instead.setText(tr("Edit {algorithm} instead", algorithm=nearest))
        self.afresh.hide()

    def list_texts(self, texts: list[RuleText], chosen: Callable[[RuleText], None]) -> None:
        """Fill the menu of the texts that the user has typed in, the latest first."""
        menu = self.texts.menu()
        menu.clear()
        kept = [(text.kept_stamp[0], text) for text in texts if text.kept_stamp]
        for time_ns, text in sorted(kept, key=lambda pair: -pair[0]):
            time = QDateTime.fromMSecsSinceEpoch(time_ns // 10**6)
            when = QLocale().toString(time, "yyyy-MM-dd HH:mm")
            last_line = text.text.rstrip().rpartition("\n")[2].strip()[:200]
            add_entry(menu, f"{text.title}\t{when}", last_line, partial(chosen, text))
        if menu.isEmpty():
            menu.addAction(tr("Rules that you type are kept here.")).setEnabled(False)

    def _offer(self, title: str, state: str, *buttons: QWidget) -> None:
        self.title.setText(title)
        self.state.setText(state)
        for button in (self.save, self.apply, self.race, self.allow, self.instead):
            button.setVisible(button in buttons)
        self.edit.setReadOnly(self.apply not in buttons)

    def say(self, message: str, line: int | None = None, is_error: bool = True) -> None:
        """Show an error or a note under the code, and mark its line."""
        if len(message) > _LONGEST_MESSAGE:
            message = f"{message[: _LONGEST_MESSAGE // 2]} … {message[-_LONGEST_MESSAGE // 2 :]}"
        self.problem.say(message if is_error else "")
        self.note.setText("" if is_error else message)
        self.note.setVisible(bool(self.note.text()))
        self.edit.mark(line, is_error)


def _button(text: str, tooltip: str) -> QPushButton:
    button = describe(QPushButton(text), text, tooltip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the caret in the code
    return button
