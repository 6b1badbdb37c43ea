"""How learning is going, step by step, with the timeline on it."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gridstudio.core.text import later, tr
from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.live import (
    Measure,
    Plotted,
    live_chart,
    measures_of,
    progress_figure,
    steps_per_unit,
)
from gridstudio.gui.panes.timeline import Moment, Timeline
from gridstudio.gui.shell.theme import style_of

_REFRESH_MS = 100  # a curve gains nothing from 60 frames a second, and the grids need the time
_TWO_CHARTS = 16  # the height that they need, in text sizes
_HINTS = {
    Measure.RETURN: later("As each episode ends, its return will be plotted here."),
    Measure.STEPS: later("As each episode ends, its length will be plotted here."),
    Measure.REWARD: later("The reward per step will be plotted here."),
    Measure.REGRET: later(
        "What is lost by not always taking the best action will be plotted here."
    ),
    Measure.ERROR: later("The distance from the exact values will be plotted here."),
    Measure.LOSS: later("The loss, and the distance from the exact values, will be plotted here."),
    Measure.CHANGE: later("Each sweep's largest change will be plotted here."),
}


class ProgressPlot(Timeline):
    """Plots `measure`, and where there is room the next of `measures` below it."""

    measures_changed = Signal()  # `measures`, or which of them is `measure`

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.learners: list[Plotted] = []
        self.optimum: float | None = None
        self.measures: list[Measure] = []
        self._chosen: Measure | None = None
        self._coming: tuple[Moment | None, bool] = None, True
        self._stale = True
        self._refresh = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._refresh.timeout.connect(self.catch_up)
        self.setAccessibleName(tr("Progress"))
        self.setAccessibleDescription(
            tr("Drag to rewind. Change something there to go on differently.")
        )

    def sizeHint(self) -> QSize:
        return QSize(440, 270)

    @property
    def measure(self) -> Measure:
        """The user's choice, if these learners have it; or else the most telling."""
        if self._chosen and self._chosen in self.measures:
            return self._chosen
        return self.measures[0] if self.measures else Measure.RETURN

    def set_measure(self, measure: Measure) -> None:
        if measure is not self._chosen:
            self._chosen, self._stale = measure, True
            self.catch_up()
            self.measures_changed.emit()

    def show_runs(
        self,
        learners: Sequence[Plotted],
        optimum: float | None = None,
        moment: Moment | None = None,
        settled: bool = True,
    ) -> None:
        """Plot these soon. `moment` is the first's; `settled` says it has obeyed every seek."""
        self.learners, self.optimum, self._coming = list(learners), optimum, (moment, settled)
        if learners and (measures := measures_of(learners)) != self.measures:
            self.measures = measures
            self.measures_changed.emit()
        self._stale = True
        if not self._refresh.isActive():
            self.catch_up()

    @property
    def empty(self) -> bool:
        return not self.learners or self.figure()[0].empty

    def figure(self) -> list[Chart]:
        """Return the charts to export."""
        return progress_figure(self.learners, self.measure, self.optimum)

    def catch_up(self) -> None:
        """Show the latest curves now, without waiting for the next refresh."""
        if not (self._stale and self.isVisible()):
            return
        self._stale = False
        self._refresh.start()
        shown = [self.measure]
        # A wide strip keeps to one, or a line more in the step below would change the picture.
        if self.height() >= max(_TWO_CHARTS * style_of(self).text_size, self.width() / 3):
            shown += [each for each in self.measures if each is not self.measure][:1]
        # One learner needs no legend.
        learners = self.learners
        if len(learners) == 1:
            learners = [learners[0]._replace(name="")]
        charts = [live_chart(learners, each, self.optimum) for each in shown] if learners else []
        self.steps_per_unit = steps_per_unit(learners)
        self.show_charts(charts, tr(_HINTS[self.measure]))
        self.show_moment(*self._coming)

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._stale = True
        self.catch_up()
