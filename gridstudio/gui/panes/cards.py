"""Panes as titled cards, and the grid that holds them."""

import html
import math

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.text import tr
from gridstudio.drawing.grid.frame import elided, paint_card, write
from gridstudio.gui.shell.theme import icon, style_of


class _Heading(QWidget):
    """A title and a dim note, as plain text, cut short where room is scarce."""

    def __init__(self) -> None:
        super().__init__()
        self.title = self.note = ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(40)

    def set_texts(self, title: str, note: str) -> None:
        if (title, note) != (self.title, self.note):
            self.title, self.note = title, note
            self.setAccessibleName(f"{title} {note}".strip())
            lines = (self.accessibleName(), tr("Double-click to enlarge this pane, or to go back."))
            self.setToolTip("".join(f"<p>{html.escape(line)}</p>" for line in lines))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        style, room, font = style_of(self), QRectF(self.rect()), self.font()
        with QPainter(self) as painter:
            for text, bold, colour in (
                (self.title, True, style.ink),
                (self.note, False, style.dim),
            ):
                font.setBold(bold)
                painter.setFont(font)
                write(
                    painter,
                    room,
                    elided(painter, text, room.width()),
                    colour,
                    Qt.AlignmentFlag.AlignLeft,
                )
                room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(text) + 10)


class TitledPane(QWidget):
    enlarge_requested = Signal(object)  # this pane

    def __init__(self, title: str, content: QWidget, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.content = content
        self._heading = _Heading()
        self._heading.set_texts(title, "")
        self._enlarge = QToolButton(autoRaise=True)
        self._enlarge.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._enlarge.clicked.connect(self._request)
        self.set_enlarged(False)
        self._header = QHBoxLayout()
        self._header.setContentsMargins(8, 0, 0, 0)
        self._header.setSpacing(4)
        self._header.addWidget(self._heading, 1)
        self._header.addWidget(self._enlarge)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(3, 3, 3, 4)
        layout.setSpacing(0)
        layout.addLayout(self._header)
        layout.addWidget(content, 1)

    @property
    def title(self) -> str:
        return self._heading.title

    @property
    def note(self) -> str:
        return self._heading.note

    def set_title(self, title: str) -> None:
        self._heading.set_texts(title, self.note)

    def set_note(self, text: str) -> None:
        self._heading.set_texts(self.title, text)

    def add_control(self, widget: QWidget) -> None:
        self._header.insertWidget(self._header.count() - 1, widget)

    def set_enlarged(self, enlarged: bool) -> None:
        label = tr("Show all panes") if enlarged else tr("Enlarge this pane")
        self._enlarge.setIcon(icon("fullscreen-exit" if enlarged else "fullscreen"))
        self._enlarge.setToolTip(label)
        self._enlarge.setAccessibleName(label)

    def _request(self) -> None:
        self.enlarge_requested.emit(self)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().y() < self.content.y():
            self._request()

    def paintEvent(self, event: QPaintEvent) -> None:
        style = style_of(self)
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), style)


class PaneGrid(QWidget):
    """Panes of equal size, in about as many columns as rows."""

    enlarged_changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.panes: list[TitledPane] = []
        self.enlarged: TitledPane | None = None
        self._columns: int | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(6, 6, 6, 6)
        self._grid.setSpacing(6)

    def set_panes(self, panes: list[TitledPane], columns: int | None = None) -> None:
        """Lay out these panes, and hide the others. The last fills its row."""
        for pane in self.panes:
            pane.enlarge_requested.disconnect(self.toggle_enlarged)
            if pane not in panes:
                pane.hide()
        self.panes, self._columns = list(panes), columns
        for pane in panes:
            pane.enlarge_requested.connect(self.toggle_enlarged)
        self._enlarge(self.enlarged if self.enlarged in panes else None)

    def toggle_enlarged(self, pane: TitledPane) -> None:
        self._enlarge(None if self.enlarged is pane else pane)

    def _enlarge(self, pane: TitledPane | None) -> None:
        before, self.enlarged = self.enlarged, pane
        self._place()
        if pane is not before:
            self.enlarged_changed.emit()

    def _place(self) -> None:
        grid, shown = self._grid, [self.enlarged] if self.enlarged else self.panes
        while grid.takeAt(0):
            pass
        columns = max(1, min(self._columns or math.ceil(math.sqrt(len(shown))), len(shown)))
        for index, pane in enumerate(shown):
            row, column = divmod(index, columns)
            # Whatever its header asks for, every pane gets the same room.
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            pane.setMinimumSize(150, 130)
            grid.addWidget(pane, row, column, 1, columns - column if pane is shown[-1] else 1)
        for pane in self.panes:
            pane.setVisible(pane in shown)
            pane.set_enlarged(pane is self.enlarged)
        for column in range(grid.columnCount()):
            grid.setColumnStretch(column, int(column < columns))
        for row in range(grid.rowCount()):
            grid.setRowStretch(row, int(row * columns < len(shown)))
