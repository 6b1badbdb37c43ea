"""Notes on the world, shown in place, each with its fix."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.text import tr
from gridstudio.drawing.style import faded, pen
from gridstudio.gui.document import Document
from gridstudio.gui.shell.theme import icon, style_of
from gridstudio.gui.widgets.controls import push_button, text_label, tool_button
from gridstudio.world.notes import Fix, Note

_BRIEF_MS = 8000
_LONGEST = 900  # characters: a message may quote a user's file, or a traceback


class NotesBar(QWidget):
    """Shows notes on the world, and messages. It takes no room while it has none."""

    flagged = Signal(object)  # the cells that the notes are about, as `Note.cells`

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._notes: Sequence[Note] = ()
        self._revision = document.revision  # of the world that the notes are about
        self._shown: Sequence[Note] = ()
        self._message = self._problem = ""
        self.rows: list[NoteRow] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(3)
        self.dismiss = tool_button("close", tr("Dismiss"), tr("Hide this message."))
        self.dismiss.clicked.connect(lambda: self.show_message(""))
        self.message = NoteRow("", self.dismiss, warns=False)
        self._column.addWidget(self.message)
        self.problem = NoteRow("", None, warns=True)
        self._column.addWidget(self.problem)
        self._brief = QTimer(self, singleShot=True, interval=_BRIEF_MS)
        self._brief.timeout.connect(lambda: self.show_message(""))
        document.edited.connect(self._enable_fixes)
        document.opened.connect(self._forget)
        self._arrange()

    def show_notes(self, notes: Sequence[Note]) -> None:
        """Show the notes on the world as it is now. An edit disables their fixes."""
        self._notes, self._revision = list(notes), self._document.revision
        self.flagged.emit(np.concatenate([np.empty(0, np.intp), *(note.cells for note in notes)]))
        self._arrange()

    def show_message(self, text: str) -> None:
        """Show a message until it is dismissed or replaced, or another world is opened."""
        self._brief.stop()
        head, tail = text[: _LONGEST // 3], text[-2 * _LONGEST // 3 :]
        self._message = text if len(text) <= _LONGEST else f"{head} … {tail}"
        self._arrange()

    def show_briefly(self, text: str) -> None:
        self.show_message(text)
        self._brief.start()

    def show_problem(self, text: str) -> None:
        """Show why the world cannot run, for as long as it cannot, unless a note says so."""
        if text != self._problem:
            self._problem = text
            self._arrange()

    def _forget(self) -> None:
        self._message = ""
        self.show_notes([])

    def _arrange(self) -> None:
        if self._shown != self._notes:
            for row in self.rows:
                row.hide()
                row.deleteLater()
            self._shown, self.rows = self._notes, [self._add_row(note) for note in self._notes]
        self._enable_fixes()
        self.message.label.setText(self._message)
        self.message.setVisible(bool(self._message))
        said = any(self._problem in note.text for note in self._notes)
        self.problem.label.setText(self._problem)
        self.problem.setVisible(bool(self._problem) and not said)
        self.setVisible(bool(self._message or self._problem or self.rows))

    def _add_row(self, note: Note) -> "NoteRow":
        button = None
        if note.fix:
            tooltip = tr("Make this change. It can be undone.")
            button = push_button(note.fix.title, tooltip, partial(self._apply, note.fix))
        row = NoteRow(note.text, button, warns=True)
        self._column.addWidget(row)
        row.show()
        return row

    def _enable_fixes(self) -> None:
        """Enable the fixes only while they are for this very world: old ones could undo work."""
        current = self._revision == self._document.revision and self._shown == self._notes
        for row in self.rows:
            if row.button:
                row.button.setEnabled(current)

    def _apply(self, fix: Fix) -> None:
        self._document.edit(fix.edit, fix.title)


class NoteRow(QWidget):
    def __init__(self, text: str, button: QAbstractButton | None, warns: bool) -> None:
        super().__init__()
        self.label, self.button, self._warns = text_label(text), button, warns
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._icon = icon("alert-outline" if warns else "information-outline")
        line = self.fontMetrics().height()
        self.setMinimumHeight(line + 14)
        row = QHBoxLayout(self)
        row.setContentsMargins(line + 18, 3, 4, 3)
        row.addWidget(self.label, 1)
        if button:
            row.addWidget(button)

    def paintEvent(self, event: QPaintEvent) -> None:
        style, line = style_of(self), self.fontMetrics().height()
        colour = style.agent if self._warns else style.accent
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(faded(colour, 0.45), 1))
            painter.setBrush(faded(colour, 0.12))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            self._icon.paint(painter, 9, (self.height() - line) // 2, line, line)
