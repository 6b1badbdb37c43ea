"""The widget that shows charts."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.screen import paint_charts
from gridstudio.drawing.grid.frame import paint_card
from gridstudio.drawing.style import Style
from gridstudio.gui.shell.theme import style_of


class ChartView(QWidget):
    """A stack of charts, or a hint while there is none. With `card`, it has its own paper."""

    def __init__(self, parent: QWidget | None = None, card: bool = True) -> None:
        super().__init__(parent)
        self.charts: list[Chart] = []
        self.aspect: float | None = None  # width over height, if the charts are to keep one
        self._hint, self._card = "", card
        self.setAccessibleName(tr("Plot"))

    def show_charts(self, charts: Sequence[Chart], hint: str = "") -> None:
        if (list(charts), hint) != (self.charts, self._hint):
            self.charts, self._hint = list(charts), hint
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        style, rect = style_of(self), QRectF(self.rect())
        with QPainter(self) as painter:
            if self.aspect and self.charts:
                centre = rect.center()
                rect.setSize(
                    QSizeF(self.aspect, 1).scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatio)
                )
                rect.moveCenter(centre)
            if self._card:
                paint_card(painter, rect, style)
                rect.adjust(4, 4, -4, -4)
            if self.charts:
                paint_charts(painter, rect, self.charts, style)
            else:
                self.paint_hint(painter, rect, style)

    def paint_hint(self, painter: QPainter, rect: QRectF, style: Style) -> None:
        painter.setPen(QColor(style.dim))
        margin = max(12, rect.width() / 2 - 18 * style.text_size)
        flags = int(Qt.AlignmentFlag.AlignCenter) | int(Qt.TextFlag.TextWordWrap)
        painter.drawText(rect.adjusted(margin, 0, -margin, 0), flags, self._hint)
