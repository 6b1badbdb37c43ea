"""One number over time, drawn small."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gridstudio.core.arrays import Array
from gridstudio.core.text import tr
from gridstudio.drawing.style import pen
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.widgets.controls import describe
from gridstudio.runs.debug.explanation import number

_MOST_POINTS = 400


class Sparkline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.points: list[tuple[float, float]] = []  # a step, and the value then
        self._exact: float | None = None
        describe(
            self, tr("Value over time"), tr("This cell's value by step. The dashed line is exact.")
        )
        self.setMinimumHeight(self.fontMetrics().height() * 6)

    def show_points(self, steps: Array, values: Array) -> None:
        known = np.isfinite(values)
        self.points = list(zip(steps[known].tolist(), values[known].tolist(), strict=True))
        self.update()

    def extend(self, step: int, value: float, exact: float | None) -> None:
        """Go on to this point, dropping any that a rewind has put in the future."""
        self.points = [point for point in self.points if point[0] < step]
        if len(self.points) > _MOST_POINTS:
            self.points = self.points[::2]
        self.points += [(step, value)] * bool(np.isfinite(value))
        self._exact = exact
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.points:
            return
        style, metrics = style_of(self), self.fontMetrics()
        values = [value for _, value in self.points] + [self._exact or 0] * (
            self._exact is not None
        )
        low, high, last = min(values), max(values), max(self.points[-1][0], 1)
        labels = number(high, 3), number(low, 3)
        margin = max(map(metrics.horizontalAdvance, labels)) + 6
        area = QRectF(self.rect()).adjusted(margin, 4, -2, -metrics.height() - 2)

        def place(step: float, value: float) -> QPointF:
            height = (value - low) / (high - low) if high > low else 0.5
            return QPointF(
                area.left() + area.width() * step / last, area.bottom() - area.height() * height
            )

        align = Qt.AlignmentFlag
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(style.line, 1))
            painter.setBrush(QColor(style.paper))
            painter.drawRect(area)
            painter.setPen(QColor(style.dim))
            axis = QRectF(0, 0, margin - 4, area.bottom() + 2)
            painter.drawText(axis, align.AlignRight | align.AlignTop, labels[0])
            painter.drawText(axis, align.AlignRight | align.AlignBottom, labels[1])
            ending = tr("step {step:,}", step=int(last))
            painter.drawText(self.rect(), align.AlignRight | align.AlignBottom, ending)
            if self._exact is not None:
                painter.setPen(pen(style.dim, 1, dashed=True))
                painter.drawLine(place(0, self._exact), place(last, self._exact))
            painter.setPen(pen(style.accent, 1.6))
            painter.drawPolyline([place(*point) for point in self.points])
