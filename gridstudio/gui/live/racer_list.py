"""The learners of a race, one under another. Their names are too long to stand side by side."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget


class RacerList(QListWidget):
    """It is as high as its names, which wrap."""

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_names(self, names: Sequence[str], chosen: int) -> None:
        with QSignalBlocker(self):
            if list(names) != [self.item(row).text() for row in range(self.count())]:
                self.clear()
                self.addItems(names)
            self.setCurrentRow(chosen)
        self._fit()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        width, height = self.viewport().width(), 2 * self.frameWidth()
        for item in map(self.item, range(self.count())):
            room = QRect(0, 0, width - 10, 0)
            text = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, item.text())
            item.setSizeHint(QSize(width, text.height() + 6))
            height += text.height() + 6
        self.setFixedHeight(height)
