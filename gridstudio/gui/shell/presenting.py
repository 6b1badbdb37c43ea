"""Presenting: the whole screen, large type, no menus, and a banner that says what is running."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QMainWindow, QWidget

from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import tr
from gridstudio.engine.approximation.representation import TABULAR
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.setups import setting_text
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.widgets.controls import push_button, text_label
from gridstudio.runs.live.setup import Setup

_LARGER = 1.5
_GAP = "    "


class Banner(QWidget):
    """Each learner with its parameters, and the discount."""

    def __init__(self, session: Session, leave: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.text, bold = text_label(), QFont()
        bold.setBold(True)
        self.text.setFont(bold)
        self.leave = push_button(tr("Leave (Esc)"), tr("Go back to the usual window."), leave)
        self.leave.setFlat(True)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 0, 6, 0)
        row.addWidget(self.text, 1)
        row.addWidget(self.leave)
        for signal in (session.setups_changed, session.document.edited, session.document.opened):
            signal.connect(self._show)
        self._show()
        self.hide()

    def _show(self) -> None:
        gamma = f"γ = {self._session.document.world.rules.gamma:g}"
        learners = f"{_GAP}|{_GAP}".join(map(_describe, self._session.setups))
        racing = len(self._session.setups) > 1
        self.text.setText(f"{learners}{_GAP}|{_GAP}{gamma}" if racing else learners + _GAP + gamma)


def _describe(setup: Setup) -> str:
    settings = [
        setting_text(parameter, setup.parameters[parameter.name])
        for parameter in setup.algorithm.parameters
        if _is_telling(parameter, setup.parameters)
    ]
    unbroken = [text.replace(" ", "\N{NO-BREAK SPACE}") for text in settings]
    return _GAP.join([tr(setup.algorithm.title), *unbroken])


def _is_telling(parameter: Parameter, values: Mapping[str, Value]) -> bool:
    value = values[parameter.name]
    usual = (parameter.advanced and value == parameter.default) or value == TABULAR
    return value is not None and parameter.matters(values) and not usual


class Presenting(QObject):
    changed = Signal(bool)  # whether the window is presenting now

    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__(window)
        self._window = window
        self._plain_font: QFont | None = None  # while presenting
        self._was_maximized = False
        self.banner = Banner(session, lambda: self.set_on(False))

    @property
    def is_on(self) -> bool:
        return self._plain_font is not None

    def command(self) -> Command:
        return Command(
            "view.present",
            tr("Present"),
            tr("Fill the screen, in type that can be read from the back row. Escape leaves."),
            "F11",
            lambda: self.set_on(not self.is_on),
            "presentation",
            checked=lambda: self.is_on,
        )

    def set_on(self, on: bool) -> None:
        if on == self.is_on:
            return
        window, font = self._window, self._plain_font or QApplication.font()
        self._plain_font = QFont(font) if on else None
        window.menuBar().setVisible(not on)
        self.banner.setVisible(on)
        # The window must never need more room than it has: parts go before the type grows.
        if on:
            self.changed.emit(True)
            self._was_maximized = window.isMaximized()
            font.setPointSizeF(font.pointSizeF() * _LARGER)
            window.installEventFilter(self)
            window.showFullScreen()
            QApplication.setFont(font)
        else:
            QApplication.setFont(font)
            self.changed.emit(False)
            window.removeEventFilter(self)
            (window.showMaximized if self._was_maximized else window.showNormal)()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take an Escape that no part of the window had a use for."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.set_on(False)
            return True
        return False
