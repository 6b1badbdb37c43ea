"""Tabs as underlined words, with little padding, so that several fit a narrow panel."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar

from gridstudio.gui.shell.theme import style_of


class FlatTabs(QTabBar):
    def __init__(self) -> None:
        super().__init__(usesScrollButtons=False, drawBase=False, expanding=False)

    def tabSizeHint(self, index: int) -> QSize:
        line = self.fontMetrics().height()
        return QSize(self.fontMetrics().horizontalAdvance(self.tabText(index)) + line, line + 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        style = style_of(self)
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(style.line))
            for index in filter(self.isTabVisible, range(self.count())):
                rect, chosen = self.tabRect(index), index == self.currentIndex()
                painter.setPen(QColor(style.accent if chosen else style.ink))
                painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self.tabText(index))
                if chosen:
                    thick = 4 if self.hasFocus() else 2
                    painter.fillRect(rect.adjusted(3, rect.height() - thick, -3, 0), style.accent)
