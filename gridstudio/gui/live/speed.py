"""The speed of learning: chosen by the user, or slow at first and then gathering pace."""

import math
import time
from collections import deque

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSlider, QToolButton, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.live.session import Session
from gridstudio.gui.widgets.controls import describe
from gridstudio.runs.live.worker import ONE_BY_ONE, UNTHROTTLED

RATES = (1, 2, 4, 10, 30, 100, 300, 1000, 3000, 10**4, 3 * 10**4, 10**5, 10**6, UNTHROTTLED)
_SLOWEST_AUTOMATIC = 30
_SECONDS_TO_GROW = 3.5  # by a factor of e
_COUNTED_SECONDS = 1.0
_NOTICEABLE = 0.15  # the share by which the counter may differ from the speed on show


def automatic_rate(steps: int, states: int) -> float:
    """Return the speed for a run that has made so many steps, in a world of so many states.

    Early steps are slow enough to see value flow back from the goal. Later ones change less.
    """
    wanted = min(_SLOWEST_AUTOMATIC + states / 20 + steps / _SECONDS_TO_GROW, 200 * states)
    if wanted > 10 * RATES[-2]:
        return UNTHROTTLED
    return min(RATES[:-1], key=lambda rate: abs(math.log(rate / max(wanted, 1))))


class SpeedControl(QWidget):
    glide_changed = Signal(float)  # the seconds that the agent may take over a step

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._counts: deque[tuple[float, int]] = deque()  # the time and the steps, while running
        self.slider = describe(
            QSlider(Qt.Orientation.Horizontal),
            tr("Speed"),
            tr("Steps a second. The numbers come out the same at any speed."),
        )
        self.slider.setMaximum(len(RATES) - 1)
        self.slider.setPageStep(1)
        self.automatic = describe(
            QToolButton(autoRaise=True),
            tr("Automatic speed"),
            tr("Begin slowly enough to watch, and gather pace as the run goes on."),
        )
        self.automatic.setText(tr("Auto"))
        self.automatic.setCheckable(True)
        self.automatic.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.label = QLabel()
        metrics = self.fontMetrics()
        self.slider.setFixedWidth(metrics.height() * 6)
        self.label.setFixedWidth(metrics.horizontalAdvance(tr("{rate:,} backups/s", rate=10**8)))
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 0, 0, 0)
        for widget in (self.automatic, self.slider, self.label):
            row.addWidget(widget)
        self.slider.actionTriggered.connect(lambda: self.automatic.setChecked(False))
        self.slider.valueChanged.connect(self._apply)
        self.automatic.toggled.connect(self._follow)
        session.changed.connect(self._apply)
        session.frame_ready.connect(self._follow)
        self.reset()

    @property
    def rate(self) -> float:
        return RATES[self.slider.value()]

    def reset(self) -> None:
        self.slider.setValue(RATES.index(_SLOWEST_AUTOMATIC))
        self.automatic.setChecked(True)

    def set_rate(self, rate: float) -> None:
        """Choose the slider's first speed of at least so many steps a second."""
        self.automatic.setChecked(False)
        self.slider.setValue(next(index for index, each in enumerate(RATES) if each >= rate))

    def nudge(self, notches: int) -> None:
        self.set_rate(RATES[min(max(self.slider.value() + notches, 0), len(RATES) - 1)])

    def take_over(self, closed: "SpeedControl") -> None:
        self.set_rate(closed.rate)
        self.automatic.setChecked(closed.automatic.isChecked())

    def _follow(self) -> None:
        if not (main := self._session.main):
            return
        if self.automatic.isChecked() and not self.slider.isSliderDown():
            rate = automatic_rate(main.steps, main.compiled.mdp.states)
            self.slider.setValue(RATES.index(rate))
        if self._session.running:
            self._count(main.steps)

    def _count(self, steps: int) -> None:
        """Show the counter's own speed, if the learner is slower or faster than the slider."""
        now, counts = time.monotonic(), self._counts
        counts.append((now, steps))
        # A slow run needs longer before its whole steps make a speed.
        if now - counts[0][0] < max(_COUNTED_SECONDS, 10 / self.rate):
            return
        began, before = counts[0]
        counted = (steps - before) / (now - began)
        agrees = abs(counted / self.rate - 1) < _NOTICEABLE
        self._show(self.rate if agrees else float(f"{counted:.2g}"))
        self._counts = deque([(now, steps)])

    def _apply(self) -> None:
        self._session.worker.rate = rate = self.rate
        self._counts.clear()
        self._show(rate)
        glide = min(0.7 / rate, 0.35) if rate <= ONE_BY_ONE else 0
        self.glide_changed.emit(glide if self._session.running else 0.15)

    def _show(self, rate: float) -> None:
        if math.isinf(rate):
            self.label.setText(tr("full speed"))
            return
        rate = round(rate) if rate >= 1 else rate
        if self._session.setups[0].algorithm.moves:
            self.label.setText(tr("{rate:,} steps/s", rate=rate))
        else:
            self.label.setText(tr("{rate:,} backups/s", rate=rate))
