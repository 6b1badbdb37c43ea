"""How learning is going: curves by episode, or a planner's change by sweep."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.drawing.grid.frame import line_height, paint_legend
from gridstudio.gui.panes.curves import NamedCurve
from gridstudio.gui.shell.theme import changes_style, style_of

if TYPE_CHECKING:
    from gridstudio.gui.panes.plots import Plots

_REFRESH_MS = 100  # a curve gains nothing from 60 frames a second, and the grids need the time


class ProgressPlot(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.plots: Plots | None = None  # made once the window shows, as pyqtgraph loads slowly
        self.curves: list[NamedCurve] = []
        self.sweeps: list[NamedCurve] = []
        self.optimum: float | None = None
        self._stale = False
        self._refresh = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._refresh.timeout.connect(self._catch_up)
        self._layout = QVBoxLayout(self)
        self.setAccessibleName(tr("Progress"))
        self.setAccessibleDescription(tr("The return and the steps of each episode."))
        self._restyle()

    def sizeHint(self) -> QSize:
        return QSize(440, 270)

    def show_curves(self, curves: Sequence[NamedCurve], optimum: float | None = None) -> None:
        self.curves, self.sweeps, self.optimum = list(curves), [], optimum
        self._request()

    def show_sweeps(self, curves: Sequence[NamedCurve]) -> None:
        self.curves, self.sweeps, self.optimum = [], list(curves), None
        self._request()

    @property
    def empty(self) -> bool:
        return not any(len(curve.episodes) for _, curve in self.curves or self.sweeps)

    def _request(self) -> None:
        self._stale = True
        if not self._refresh.isActive():
            self._catch_up()

    def _catch_up(self) -> None:
        if not self.isVisible() or (self.plots is not None and not self._stale):
            return
        if self.plots is None:
            from gridstudio.gui.panes.plots import Plots

            self.plots = Plots(self)
            self.plots.restyle(style_of(self))
            self._layout.addWidget(self.plots)
        self._stale = False
        self.plots.setVisible(not self.empty)
        if self.sweeps:
            self.plots.show_sweeps(self.sweeps)
        else:
            self.plots.show_curves(self.curves, self.optimum)
        self._refresh.start()
        self.plots.redraw()
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh.start()

    def _restyle(self) -> None:
        self._layout.setContentsMargins(0, 0, 0, int(line_height(style_of(self))) + 2)
        if self.plots is not None:
            self.plots.restyle(style_of(self))
            self._request()

    def changeEvent(self, event: QEvent) -> None:
        if changes_style(event):
            self._restyle()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        style, rect = style_of(self), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.empty or self.plots is None:
                painter.setPen(QColor(style.dim))
                hint = (
                    tr("Each sweep's largest change will be plotted here.")
                    if self.sweeps
                    else tr("As each episode ends, its return and steps will be plotted here.")
                )
                margin = max(12, rect.width() / 2 - 11 * style.text_size)
                flags = int(Qt.AlignmentFlag.AlignCenter) | int(Qt.TextFlag.TextWordWrap)
                painter.drawText(rect.adjusted(margin, 0, -margin, 0), flags, hint)
            else:
                paint_legend(
                    painter, rect, rect.bottom() - line_height(style) - 1, self.plots.keys, style
                )
