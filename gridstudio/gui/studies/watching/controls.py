"""Pause, Step and the speed of a watched program."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLabel, QSlider, QToolBar, QToolButton, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.live.speed import RATES
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.widgets.controls import describe
from gridstudio.runs.live.worker import ONE_BY_ONE
from gridstudio.studies.watching.frames import Order

Send = Callable[[Order, float], None]

_FIRST_RATE = 10
_SPEED_UP_MS = 1200


class WatchControls(QToolBar):
    """Left alone, the speed rises a notch at a time, so that the first steps can be seen."""

    glide_changed = Signal(float)  # the seconds that the agent may take over a step

    def __init__(self, send: Send, speed: float | None, parent: QWidget) -> None:
        super().__init__(tr("Toolbar"), parent, movable=False)
        self.toggleViewAction().setVisible(False)
        self._send, self.is_running = send, True
        self.toggle = self._add(tr("Pause"), tr("Hold your program, or let it go on."), "Space")
        self.step = self._add(tr("Step"), tr("Let your program take one step and update."), ".")
        self.episode = self._add(tr("Episode"), tr("Run to the end of the episode."), "Ctrl+.")
        self.step.setIcon(icon("step-forward"))
        self.episode.setIcon(icon("skip-next"))
        self.toggle.triggered.connect(
            lambda: self.order(Order.PAUSE if self.is_running else Order.RUN)
        )
        self.step.triggered.connect(lambda: self.order(Order.STEP))
        self.episode.triggered.connect(lambda: self.order(Order.EPISODE))
        self.slider = describe(
            QSlider(Qt.Orientation.Horizontal),
            tr("Speed"),
            tr("Steps a second. The numbers come out the same at any speed."),
        )
        self.slider.setMaximum(len(RATES) - 1)
        self.slider.setPageStep(1)
        self.slider.setFixedWidth(self.fontMetrics().height() * 9)
        self._label = QLabel(indent=6)
        self.addWidget(QWidget(minimumWidth=12))
        self.automatic = describe(
            QToolButton(autoRaise=True),
            tr("Automatic speed"),
            tr("Begin slowly enough to watch, and gather pace as the run goes on."),
        )
        self.automatic.setText(tr("Auto"))
        self.automatic.setCheckable(True)
        self.automatic.setChecked(speed is None)
        self.automatic.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.addWidget(self.automatic)
        self.addWidget(self.slider)
        self.addWidget(self._label)
        self._speeding = QTimer(self, interval=_SPEED_UP_MS)
        self._speeding.timeout.connect(lambda: self.slider.setValue(self.slider.value() + 1))
        self.automatic.toggled.connect(lambda: self._speeding.stop())
        first = speed or _FIRST_RATE
        self.slider.setValue(next(index for index, rate in enumerate(RATES) if rate >= first))
        self.slider.valueChanged.connect(self._set_rate)
        self.slider.actionTriggered.connect(lambda: self.automatic.setChecked(False))
        self._set_rate()
        if speed == 0:
            self.order(Order.PAUSE)
        self.show_running(speed != 0)

    def _add(self, title: str, tooltip: str, keys: str) -> QAction:
        action = self.addAction(title)
        action.setShortcut(QKeySequence(keys))
        native = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"<p>{tooltip} <b>{native}</b></p>")
        button = self.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setAccessibleName(title)
        # So that nothing moves when Pause becomes Run.
        button.setMinimumWidth(5 * self.fontMetrics().height() + 12)
        return action

    def order(self, order: Order) -> None:
        self._send(order, 0)
        self.show_running(order not in (Order.PAUSE, Order.STEP))

    def notice_steps(self) -> None:
        """Begin to speed up, now that there is something to see."""
        if self.automatic.isChecked() and self.is_running and not self._speeding.isActive():
            self._speeding.start()

    def show_running(self, is_running: bool) -> None:
        self.is_running = is_running
        self.toggle.setText(tr("Pause") if is_running else tr("Run"))
        self.toggle.setIcon(icon("pause" if is_running else "play"))
        if not is_running:
            self._speeding.stop()
        self._tell_glide()

    def _set_rate(self) -> None:
        rate = RATES[self.slider.value()]
        self._send(Order.RATE, rate)
        self._label.setText(
            tr("full speed") if math.isinf(rate) else tr("{rate:,} steps/s", rate=rate)
        )
        self._tell_glide()

    def _tell_glide(self) -> None:
        rate = RATES[self.slider.value()]
        glide = min(0.7 / rate, 0.35) if rate <= ONE_BY_ONE else 0
        self.glide_changed.emit(glide if self.is_running else 0.15)
