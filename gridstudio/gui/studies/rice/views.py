"""The grains on the shape, and the estimate closing in."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.drawing.grid.frame import paint_card
from gridstudio.drawing.numbers import round_step
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.studies.rice.estimator import MOST_GRAINS, Rice

SHOWN_GRAINS = 1500
Align = Qt.AlignmentFlag


class _RiceView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rice: Rice | None = None
        self._grains = 0
        self.setMinimumSize(14 * self.fontMetrics().height(), 11 * self.fontMetrics().height())

    def show_rice(self, rice: Rice | None, grains: int) -> None:
        self._rice, self._grains = rice, grains
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        style = style_of(self)
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), style)
            painter.setFont(style.font())
            if self._rice:
                self._paint(painter, self._rice, style)

    def _paint(self, painter: QPainter, rice: Rice, style: Style) -> None:
        raise NotImplementedError


class Tray(_RiceView):
    def _paint(self, painter: QPainter, rice: Rice, style: Style) -> None:
        rows, cols = rice.shape.shape
        side = min((self.width() - 24) / cols, (self.height() - 24) / rows)
        pane_area = QRectF(0, 0, side * cols, side * rows)
        pane_area.moveCenter(QRectF(self.rect()).center())
        image = QImage(rice.shape.data, cols, rows, cols, QImage.Format.Format_Indexed8)
        image.setColorTable([QColor(style.blank).rgba(), faded(style.accent, 0.28).rgba()])
        painter.drawImage(pane_area, image)
        if side >= 8:
            painter.setPen(pen(faded(style.dim, 0.2), 1))
            left, top, right, bottom = (
                pane_area.left(),
                pane_area.top(),
                pane_area.right(),
                pane_area.bottom(),
            )
            painter.drawLines(
                [QLineF(x, top, x, bottom) for x in np.linspace(left, right, cols + 1)]
            )
            painter.drawLines(
                [QLineF(left, y, right, y) for y in np.linspace(top, bottom, rows + 1)]
            )
        shown = slice(max(0, self._grains - SHOWN_GRAINS), self._grains)
        centres = rice.places[shown, ::-1] * side + (pane_area.left(), pane_area.top())
        halves = 1.8 * np.stack([np.cos(rice.angles[shown]), np.sin(rice.angles[shown])], 1)
        ends = np.hstack([centres - halves, centres + halves])
        for landed, colour in ((False, faded(style.dim, 0.55)), (True, QColor(style.accent))):
            painter.setPen(pen(colour, 2.6))
            for grain in ends[rice.on_shape[shown] == landed].tolist():
                painter.drawLine(QLineF(*grain))


class Chart(_RiceView):
    """The estimate against the number of grains, on a logarithmic axis."""

    shows_truth = True

    def _paint(self, painter: QPainter, rice: Rice, style: Style) -> None:
        line, decades = painter.fontMetrics().height(), round(math.log10(MOST_GRAINS))
        highest = rice.shape.size
        if self.shows_truth:
            highest = min(highest, 5 * rice.true_area // 2)
        step = int(round_step(max(highest / 5, 1)))
        ticks = np.arange(0, highest + step, step)
        margin = painter.fontMetrics().horizontalAdvance(f"{ticks[-1]:,}") + line + 6
        plot = QRectF(self.rect()).adjusted(margin, 2.4 * line, -2 * line, -3 * line)

        def at(grains: float, area: float) -> QPointF:
            across = plot.width() * math.log10(grains) / decades
            return QPointF(plot.left() + across, plot.bottom() - plot.height() * area / ticks[-1])

        def write(x: float, y: float, align: Align, text: str, colour: str = style.dim) -> None:
            painter.setPen(QColor(colour))
            painter.drawText(QRectF(x, y, 0, 0), align | Qt.TextFlag.TextDontClip, text)

        for area in ticks.tolist():
            painter.setPen(pen(style.line, 1))
            painter.drawLine(at(1, area), at(MOST_GRAINS, area))
            write(margin - 6, at(1, area).y(), Align.AlignRight | Align.AlignVCenter, f"{area:,}")
        for grains in (10**power for power in range(decades + 1)):
            write(at(grains, 0).x(), plot.bottom() + 0.8 * line, Align.AlignCenter, f"{grains:,}")
        write(plot.center().x(), plot.bottom() + 2 * line, Align.AlignCenter, tr("Grains"))
        write(line, 0.6 * line, Align.AlignLeft, tr("Area in cells, with its 95% interval"))
        if self.shows_truth:
            truth = at(MOST_GRAINS, rice.true_area)
            painter.setPen(pen(style.agent, 1.6, dashed=True))
            painter.drawLine(at(1, rice.true_area), truth)
            label = tr("true area {area:,}", area=rice.true_area)
            write(truth.x(), truth.y() - 1.7 * line, Align.AlignRight, label, style.agent)
        if not self._grains:
            return
        counts = np.unique(
            np.geomspace(1, MOST_GRAINS, 300).round().astype(int).clip(1, self._grains)
        )
        curves = [[at(count, area) for area in rice.estimate(count)] for count in counts.tolist()]
        middle, low, high = (list(curve) for curve in zip(*curves, strict=True))
        painter.setClipRect(plot.adjusted(-4, -4, 4, 4))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(style.accent, 0.2))
        painter.drawPolygon(QPolygonF(low + high[::-1]))
        painter.setPen(pen(style.accent, 2))
        painter.drawPolyline(QPolygonF(middle))
        painter.setBrush(QColor(style.accent))
        painter.drawEllipse(middle[-1], 2.5, 2.5)
