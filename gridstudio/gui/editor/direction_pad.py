"""Nine buttons in a square: the eight directions, and the middle."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.widgets.controls import describe
from gridstudio.world.moves import DIRECTION_NAMES, OFFSETS

_ICONS = (
    *("arrow-up", "arrow-right", "arrow-down", "arrow-left"),
    *("arrow-top-right", "arrow-bottom-right", "arrow-bottom-left", "arrow-top-left"),
    "circle-medium",
)


class DirectionPad(QWidget):
    clicked = Signal(int)  # an index into `moves.OFFSETS`

    def __init__(self, names: tuple[str, ...] = DIRECTION_NAMES) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(1)
        grid.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.buttons = [QToolButton(self) for _ in OFFSETS]
        for direction, (down, across) in enumerate(OFFSETS):
            button = describe(self.buttons[direction], tr(names[direction]), tr(names[direction]))
            button.setCheckable(True)
            button.setIcon(icon(_ICONS[direction]))
            button.clicked.connect(partial(self._report, direction))
            grid.addWidget(button, down + 1, across + 1)

    def show_state(self, chosen: Collection[int], offered: Collection[int] = range(9)) -> None:
        for direction, button in enumerate(self.buttons):
            button.setChecked(direction in chosen)
            button.setVisible(direction in offered)

    def _report(self, direction: int, checked: bool = False) -> None:
        self.clicked.emit(direction)
