"""The row of buttons that says which chart is on show."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QComboBox, QHBoxLayout, QToolButton, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.widgets.controls import describe

_MOST_BUTTONS = 5  # more charts than these are chosen from a list


class ChartChooser(QWidget):
    switched = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        self.box = describe(QComboBox(), tr("Plot"), tr("Choose what to plot."))
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._row = [QToolButton(autoRaise=True) for _ in range(_MOST_BUTTONS)]
        self._group, layout = QButtonGroup(self), QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for place, button in enumerate(self._row):
            button.setCheckable(True)
            button.setMinimumWidth(4 * self.fontMetrics().height())
            describe(button, tr("Plot"), tr("Choose what to plot."))
            self._group.addButton(button, place)
            layout.addWidget(button)
        layout.addWidget(self.box)
        self._group.idClicked.connect(self.box.setCurrentIndex)
        self._group.idClicked.connect(self.switched)
        self.box.activated.connect(self.switched)

    @property
    def name(self) -> str:
        return str(self.box.currentData())

    def offer(self, titles: Mapping[str, str], first: str) -> None:
        few = len(titles) <= _MOST_BUTTONS
        self.buttons = dict(zip(titles, self._row, strict=False)) if few else {}
        self.box.clear()
        for name, title in titles.items():
            self.box.addItem(title, name)
        for name, button in self.buttons.items():
            button.setText(titles[name])
            button.setAccessibleName(titles[name])
        for place, button in enumerate(self._row):
            button.setVisible(place < len(self.buttons))
        self.box.setVisible(not few)
        self.choose(first)

    def choose(self, name: str) -> None:
        self.box.setCurrentIndex(self.box.findData(name))
        if self.buttons:
            self.buttons[name].setChecked(True)
