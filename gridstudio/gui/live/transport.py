"""Run, pause, step and speed."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSlider, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.live.session import Session
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.widgets.controls import describe
from gridstudio.runs.live.worker import UNTHROTTLED

RATES = (1, 2, 4, 10, 30, 100, 300, 1000, 3000, 10**4, 10**5, 10**6, UNTHROTTLED)
_DEFAULT_RATE = 1000
_FASTEST_GLIDE = 10


class SpeedControl(QWidget):
    glide_changed = Signal(float)  # the seconds that the agent may take over a step

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.slider = describe(
            QSlider(Qt.Orientation.Horizontal),
            tr("Speed"),
            tr("Moves and updates a second. The numbers come out the same at any speed."),
        )
        self.slider.setMaximum(len(RATES) - 1)
        self.slider.setPageStep(1)
        self._label = QLabel()
        metrics = self.fontMetrics()
        self.slider.setFixedWidth(metrics.height() * 8)
        self._label.setMinimumWidth(metrics.horizontalAdvance(self._text(10**6)))
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 0, 4, 0)
        row.addWidget(self.slider)
        row.addWidget(self._label)
        self.slider.valueChanged.connect(self._apply)
        session.changed.connect(self._apply)
        self.reset()

    def reset(self) -> None:
        self.set_rate(_DEFAULT_RATE)

    def set_rate(self, rate: float) -> None:
        """Choose the slider's first speed of at least so many steps a second."""
        self.slider.setValue(next(index for index, each in enumerate(RATES) if each >= rate))

    @staticmethod
    def _text(rate: float) -> str:
        return tr("full speed") if math.isinf(rate) else tr("{rate:,} steps/s", rate=rate)

    def _apply(self) -> None:
        self._session.worker.rate = rate = RATES[self.slider.value()]
        self._label.setText(self._text(rate))
        glide = min(0.7 / rate, 0.35) if rate <= _FASTEST_GLIDE else 0
        self.glide_changed.emit(glide if self._session.running else 0.15)


def transport_commands(session: Session, speed: SpeedControl) -> list[Command]:
    def can_go() -> bool:
        runs = session.frame.runs
        return not session.frame.problem and not (runs and all(run.finished for run in runs))

    def has_past() -> bool:
        return session.can_rewind and bool(session.main and session.main.ticks)

    def nudge(by: int) -> None:
        speed.slider.setValue(speed.slider.value() + by)

    return [
        Command(
            "run.toggle",
            tr("Run"),
            tr("Run, or pause."),
            "Space",
            lambda: session.pause() if session.running else session.start(),
            "play",
            lambda: session.running or can_go(),
            lambda: session.running,
            (tr("Pause"), "pause"),
        ),
        Command(
            "run.step",
            tr("Step"),
            tr("Make one move or one update, and explain it."),
            ".",
            session.step,
            "step-forward",
            can_go,
        ),
        Command(
            "run.episode",
            tr("Episode"),
            tr("Run to the end of the episode; for a planner, of the sweep."),
            "Ctrl+.",
            lambda: session.start(episodes=1),
            "skip-next",
            can_go,
        ),
        Command(
            "run.back",
            tr("Back"),
            tr("Go one step back. Every number is as it was."),
            ",",
            session.step_back,
            "step-backward",
            has_past,
        ),
        Command(
            "run.reset",
            tr("Reset"),
            tr("Forget what was learned, and begin again."),
            "Ctrl+R",
            lambda: session.reset(),
            "restart",
        ),
        Command(
            "run.to_breakpoint",
            tr("Run to a breakpoint"),
            tr("Run at full speed until a breakpoint is hit."),
            "F5",
            lambda: session.start(flat_out=True),
            "debug-step-over",
            can_go,
        ),
        Command(
            "run.faster",
            tr("Faster"),
            tr("Raise the speed."),
            "Ctrl+2",
            lambda: nudge(1),
            "speedometer",
        ),
        Command(
            "run.slower",
            tr("Slower"),
            tr("Lower the speed."),
            "Ctrl+1",
            lambda: nudge(-1),
            "speedometer-slow",
        ),
    ]
