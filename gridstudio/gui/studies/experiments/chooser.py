"""The row of buttons that says which chart is on show."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QToolButton, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.widgets.controls import describe

_CHARTS = 4  # three curves and the scores


class ChartChooser(QWidget):
    switched = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        self._row = [QToolButton(autoRaise=True) for _ in range(_CHARTS)]
        group, layout = QButtonGroup(self), QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for button in self._row:
            button.setCheckable(True)
            button.setMinimumWidth(4 * self.fontMetrics().height())
            describe(button, tr("Plot"), tr("Choose what to plot."))
            group.addButton(button)
            layout.addWidget(button)
        group.buttonClicked.connect(self.switched)

    @property
    def name(self) -> str:
        return next(name for name, button in self.buttons.items() if button.isChecked())

    def offer(self, titles: Mapping[str, str], first: str) -> None:
        self.buttons = dict(zip(titles, self._row, strict=True))
        for name, button in self.buttons.items():
            button.setText(titles[name])
            button.setAccessibleName(titles[name])
        self.buttons[first].setChecked(True)
