"""Pause, Step and the speed of a watched program."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QToolBar, QToolButton, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.widgets.speed_slider import SpeedSlider
from gridstudio.studies.watching.frames import Order

Send = Callable[[Order, float], None]

_FIRST_RATE = 10
_SPEED_UP_MS = 1200


class WatchControls(QToolBar):
    """Left alone, the speed rises a notch at a time, so that the first steps can be seen."""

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
        self.speed = SpeedSlider()
        self.slider, automatic = self.speed.slider, self.speed.automatic
        self.speed.set_rate(speed or _FIRST_RATE)
        automatic.setChecked(speed is None)
        self.addWidget(self.speed)
        self._speeding = QTimer(self, interval=_SPEED_UP_MS)
        self._speeding.timeout.connect(lambda: self.slider.setValue(self.slider.value() + 1))
        automatic.toggled.connect(lambda: self._speeding.stop())
        self.slider.valueChanged.connect(self._set_rate)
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
        if self.speed.automatic.isChecked() and self.is_running and not self._speeding.isActive():
            self._speeding.start()

    def show_running(self, is_running: bool) -> None:
        self.is_running = is_running
        self.toggle.setText(tr("Pause") if is_running else tr("Run"))
        self.toggle.setIcon(icon("pause" if is_running else "play"))
        if not is_running:
            self._speeding.stop()
        self.speed.tell_glide(is_running)

    def _set_rate(self) -> None:
        self._send(Order.RATE, self.speed.rate)
        self.speed.show_rate(self.speed.rate)
        self.speed.tell_glide(self.is_running)
