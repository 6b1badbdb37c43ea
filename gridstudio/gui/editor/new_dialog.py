"""Choosing what a new world is: a grid of some size, or a graph of states."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QRadioButton, QVBoxLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.editor.resize_dialog import add_size_boxes
from gridstudio.gui.widgets.controls import Dialog, describe, quiet_label
from gridstudio.world.edits.tables import first_table, smallest_table

_USUAL_SIZE = (10, 10)


class NewDialog(Dialog):
    sized = Signal(int, int)  # the rows and the columns of a grid
    table_chosen = Signal(object)  # a TableWorld

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(tr("New world"), parent)
        self.grid, of_grid = self._add_kind(
            tr("Grid"), tr("It begins with a start and a goal. You can resize it later.")
        )
        of_grid.addLayout(form := QFormLayout())
        self.boxes = add_size_boxes(form, _USUAL_SIZE)
        self.graph, of_graph = self._add_kind(
            tr("Graph (table MDP)"), tr("Draw states, and the actions that lead between them.")
        )
        text = tr("Begin with an example")
        tooltip = tr("A sure gain now, or a gamble on a larger one later.")
        self.example = describe(QCheckBox(text), text, tooltip)
        of_graph.addWidget(self.example)
        self._create = self.add_accept(tr("Create"), tr("Begin this world."))
        self.grid.setChecked(True)
        for signal in (self.grid.toggled, *(box.valueChanged for box in self.boxes)):
            signal.connect(self._follow)
        self._follow()
        self.setMinimumWidth(self.fontMetrics().height() * 20)
        self.boxes[0].setFocus()
        self.boxes[0].selectAll()

    def accept(self) -> None:
        super().accept()
        if self.grid.isChecked():
            self.sized.emit(*self._shape())
        else:
            self.table_chosen.emit(first_table() if self.example.isChecked() else smallest_table())

    def _add_kind(self, name: str, about: str) -> tuple[QRadioButton, QVBoxLayout]:
        """Add a kind of world. Return its button, and the column for its settings."""
        button, column = describe(QRadioButton(name), name, about), QVBoxLayout()
        column.setContentsMargins(round(1.4 * self.fontMetrics().height()), 0, 0, 4)
        column.setSpacing(6)
        column.addWidget(quiet_label(about))
        self.body.addWidget(button)
        self.body.addLayout(column)
        return button, column

    def _follow(self) -> None:
        on_grid = self.grid.isChecked()
        for box in self.boxes:
            box.setEnabled(on_grid)
        self.example.setEnabled(not on_grid)
        self._create.setEnabled(not on_grid or self._shape() != (1, 1))

    def _shape(self) -> tuple[int, int]:
        return self.boxes[0].value(), self.boxes[1].value()
