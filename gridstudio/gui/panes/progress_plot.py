"""How learning is going: curves by episode, or a planner's change by sweep."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.drawing.charts.progress import NamedCurve, episode_charts, sweep_charts
from gridstudio.gui.widgets.chart_view import ChartView

_REFRESH_MS = 100  # a curve gains nothing from 60 frames a second, and the grids need the time
_MOST_POINTS = 128


class ProgressPlot(ChartView):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, card=False)
        self.curves: list[NamedCurve] = []
        self.sweeps: list[NamedCurve] = []
        self.optimum: float | None = None
        self._stale = True
        self._refresh = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._refresh.timeout.connect(self.catch_up)
        self.setAccessibleName(tr("Progress"))
        self.setAccessibleDescription(tr("The return and the steps of each episode."))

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

    def catch_up(self) -> None:
        """Show the latest curves now, without waiting for the next refresh."""
        if not (self._stale and self.isVisible()):
            return
        self._stale = False
        self._refresh.start()
        if self.empty and self.sweeps:
            self.show_charts([], tr("Each sweep's largest change will be plotted here."))
        elif self.empty:
            hint = tr("As each episode ends, its return and steps will be plotted here.")
            self.show_charts([], hint)
        elif self.sweeps:
            self.show_charts(sweep_charts(self.sweeps))
        else:
            self.show_charts(episode_charts(self.curves, self.optimum, _MOST_POINTS))

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def _request(self) -> None:
        self._stale = True
        if not self._refresh.isActive():
            self.catch_up()
