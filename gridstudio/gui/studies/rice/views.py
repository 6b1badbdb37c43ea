"""The grains on the shape, and the estimate closing in."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.series import Series
from gridstudio.drawing.grid.frame import paint_card
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.studies.rice.estimator import MOST_GRAINS, Rice

SHOWN_GRAINS = 1500


class Tray(QWidget):
    """The shape, and the latest grains on it."""

    def __init__(self) -> None:
        super().__init__()
        self._rice: Rice | None = None
        self._grains = 0

    def show_rice(self, rice: Rice | None, grains: int) -> None:
        self._rice, self._grains = rice, grains
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        style = style_of(self)
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), style)
            if self._rice:
                self._paint(painter, self._rice, style)

    def _paint(self, painter: QPainter, rice: Rice, style: Style) -> None:
        rows, cols = rice.shape.shape
        side = min((self.width() - 24) / cols, (self.height() - 24) / rows)
        board = QRectF(0, 0, side * cols, side * rows)
        board.moveCenter(QRectF(self.rect()).center())
        image = QImage(rice.shape.data, cols, rows, cols, QImage.Format.Format_Indexed8)
        image.setColorTable([QColor(style.blank).rgba(), faded(style.accent, 0.28).rgba()])
        painter.drawImage(board, image)
        if side >= 8:
            painter.setPen(pen(faded(style.dim, 0.2), 1))
            left, top, right, bottom = board.left(), board.top(), board.right(), board.bottom()
            painter.drawLines(
                [QLineF(x, top, x, bottom) for x in np.linspace(left, right, cols + 1)]
            )
            painter.drawLines(
                [QLineF(left, y, right, y) for y in np.linspace(top, bottom, rows + 1)]
            )
        shown = slice(max(0, self._grains - SHOWN_GRAINS), self._grains)
        centres = rice.places[shown, ::-1] * side + (board.left(), board.top())
        halves = 1.8 * np.stack([np.cos(rice.angles[shown]), np.sin(rice.angles[shown])], 1)
        ends = np.hstack([centres - halves, centres + halves])
        for landed, colour in ((False, faded(style.dim, 0.55)), (True, QColor(style.accent))):
            painter.setPen(pen(colour, 2.6))
            for grain in ends[rice.on_shape[shown] == landed].tolist():
                painter.drawLine(QLineF(*grain))


def estimate_chart(rice: Rice, grains: int, with_true_area: bool) -> Chart:
    """Return the estimate against the number of grains so far, on a logarithmic axis."""
    counts = np.geomspace(1, MOST_GRAINS, 300).round().astype(int)
    counts = np.unique(counts.clip(1, grains)) if grains else counts[:0]
    area, low, high = np.reshape([rice.estimate(count) for count in counts.tolist()], (-1, 3)).T
    highest, level = float(rice.shape.size), None
    if with_true_area:
        highest = min(highest, 2.5 * rice.true_area)
        level = tr("true area {area:,}", area=rice.true_area), rice.true_area
    return Chart(
        "rice",
        tr("Grains"),
        tr("Area in cells"),
        (Series(tr("estimate, with its 95% interval"), counts.astype(float), area, (low, high)),),
        log_x=True,
        whole_y=True,
        x_range=(1, 1.5 * MOST_GRAINS),
        y_range=(-0.02 * highest, 1.02 * highest),
        level=level,
    )
