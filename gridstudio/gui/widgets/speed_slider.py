"""The control of a run's speed, which the main window and the watching window share."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QSlider, QToolButton, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.widgets.controls import describe
from gridstudio.runs.live.worker import ONE_BY_ONE, UNTHROTTLED

RATES = (1, 2, 4, 10, 30, 100, 300, 1000, 3000, 10**4, 3 * 10**4, 10**5, 10**6, UNTHROTTLED)


class SpeedSlider(QWidget):
    """An Auto button, a slider and the speed in words. Its owner moves it while Auto is on."""

    glide_changed = Signal(float)  # the seconds that the agent may take over a step

    def __init__(self) -> None:
        super().__init__()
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
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.slider.actionTriggered.connect(lambda: self.automatic.setChecked(False))

    @property
    def rate(self) -> float:
        return RATES[self.slider.value()]

    def set_rate(self, rate: float) -> None:
        """Choose the slider's first speed of at least so many steps a second."""
        self.automatic.setChecked(False)
        self.slider.setValue(next(index for index, each in enumerate(RATES) if each >= rate))

    def show_rate(self, rate: float, moves: bool = True) -> None:
        """Put a speed into words: in steps, or in backups for a planner that never `moves`."""
        if math.isinf(rate):
            self.label.setText(tr("full speed"))
            return
        rate = round(rate) if rate >= 1 else rate
        if moves:
            self.label.setText(tr("{rate:,} steps/s", rate=rate))
        else:
            self.label.setText(tr("{rate:,} backups/s", rate=rate))

    def tell_glide(self, is_running: bool) -> None:
        glide = min(0.7 / self.rate, 0.35) if self.rate <= ONE_BY_ONE else 0
        self.glide_changed.emit(glide if is_running else 0.15)
