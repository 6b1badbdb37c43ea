"""The user steers the agent, and the learner learns from those moves."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.live.session import Session
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.widgets.controls import describe, text_label

# By direction. The diagonals lie as on a number pad.
_KEYS = ("Up", "Right", "Down", "Left", "PgUp", "PgDown", "End", "Home", "Return")
_ARROWS = "↑→↓←↗↘↙↖•"
_MOST_BUTTONS = 9


class DrivingBar(QWidget):
    """A button for each action. Their keys work in the whole window while it is on show."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.buttons: list[QToolButton] = []
        self._actions: tuple[str, ...] = ()
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(10, 0, 6, 0)
        self._row.addWidget(
            text_label(tr("You are driving. Steer with the keys or these buttons.")), 1
        )
        self.hide()
        for signal in (session.document.opened, session.document.edited):
            signal.connect(self._list_actions)
        session.document.opened.connect(lambda: self.set_driving(False))
        session.restarted.connect(lambda: self.set_driving(not self.isHidden()))
        self._list_actions()

    def command(self) -> Command:
        return Command(
            "run.drive",
            tr("Drive"),
            tr("Steer the agent yourself, while the learner learns from your moves."),
            "Ctrl+D",
            lambda: self.set_driving(self.isHidden()),
            "steering",
            self._possible,
            lambda: not self.isHidden(),
        )

    def set_driving(self, driving: bool) -> None:
        driving = driving and self._possible()
        if driving:
            self._session.pause()
        self.setVisible(driving)
        if driving:
            self.setFocus()  # a text field would keep the arrow keys for itself
        self._session.changed.emit()

    def _possible(self) -> bool:
        return all(setup.algorithm.moves for setup in self._session.setups)

    def _list_actions(self) -> None:
        world = self._session.document.world
        if world.action_names == self._actions:
            return
        self._actions = world.action_names
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = []
        for action in range(min(len(self._actions), _MOST_BUTTONS)):
            name, key = world.action_label(action), f"Alt+{action + 1}"
            text = name.replace("&", "&&")
            if world.directions:
                key, text = (
                    _KEYS[world.directions[action]],
                    f"{_ARROWS[world.directions[action]]} {text}",
                )
            button = describe(
                QToolButton(),
                name,
                QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText),
            )
            button.setText(text)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            steer = partial(self._session.steer, action)
            button.clicked.connect(lambda _=False, steer=steer: steer())
            QShortcut(QKeySequence(key), button, steer)
            self._row.addWidget(button)
            self.buttons.append(button)
