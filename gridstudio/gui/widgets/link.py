"""A button that looks like a link in a text."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gridstudio.gui.widgets.controls import describe


class Link(QAbstractButton):
    def __init__(self, text: str, tooltip: str, run: Callable[[], object]) -> None:
        super().__init__()
        self.setText(text)
        describe(self, text, tooltip)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        # A click must leave the space bar to the run.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: run())

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(self._indent() + metrics.horizontalAdvance(self.text()) + 2, metrics.height())

    def _indent(self) -> int:
        """Return the room that its icon takes."""
        return 0 if self.icon().isNull() else self.fontMetrics().height() + 3

    def paintEvent(self, event: QPaintEvent) -> None:
        font = QFont(self.font())
        font.setUnderline(self.underMouse() or self.hasFocus())
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(self.palette().color(QPalette.ColorRole.Link))
            words = self.rect().adjusted(self._indent(), 0, 0, 0)
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, self.text())
            self.icon().paint(painter, QRect(0, 0, self.height(), self.height()))
