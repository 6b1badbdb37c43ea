"""Choosing the size of a new grid."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.editor.resize_dialog import add_size_boxes
from gridstudio.gui.widgets.controls import Dialog, quiet_label

_USUAL_SIZE = (10, 10)


class NewDialog(Dialog):
    sized = Signal(int, int)  # the rows and the columns

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(tr("New grid"), parent)
        form = QFormLayout()
        self.boxes = add_size_boxes(form, _USUAL_SIZE)
        self.body.addLayout(form)
        self.body.addWidget(
            quiet_label(tr("It begins with a start and a goal. World > Resize changes it later."))
        )
        create = self.add_accept(tr("Create"), tr("Begin an empty grid of this size."))
        for box in self.boxes:
            box.valueChanged.connect(lambda: create.setEnabled(self._shape() != (1, 1)))
        self.setMinimumWidth(self.fontMetrics().height() * 18)
        self.boxes[0].setFocus()
        self.boxes[0].selectAll()

    def accept(self) -> None:
        super().accept()
        self.sized.emit(*self._shape())

    def _shape(self) -> tuple[int, int]:
        return self.boxes[0].value(), self.boxes[1].value()
