"""Choosing a new size, and the side or corner that stays put."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from gridstudio.core.limits import MAX_SIDE
from gridstudio.core.text import later, tr
from gridstudio.gui.document import Document
from gridstudio.gui.editor.changes import Changes
from gridstudio.gui.editor.direction_pad import DirectionPad
from gridstudio.gui.widgets.controls import Dialog, describe, quiet_label
from gridstudio.world.edits.resizing import anchored_shift, resize
from gridstudio.world.moves import OFFSETS

_ANCHORS = (
    *(later("Top"), later("Right"), later("Bottom"), later("Left")),
    *(later("Top right"), later("Bottom right"), later("Bottom left"), later("Top left")),
    later("Middle"),
)


def add_size_boxes(form: QFormLayout, shape: Sequence[int]) -> list[QSpinBox]:
    """Add the boxes for a grid's rows and columns to a form, and return them."""
    boxes = [QSpinBox(minimum=1, maximum=MAX_SIDE, value=side) for side in shape]
    for box, name in zip(boxes, (tr("Rows"), tr("Columns")), strict=True):
        form.addRow(name, describe(box, name, tr("From 1 to {most}.", most=MAX_SIDE)))
    return boxes


class ResizeDialog(Dialog):
    def __init__(self, document: Document, changes: Changes, parent: QWidget | None) -> None:
        super().__init__(tr("Resize the world"), parent)
        self._changes = changes
        self._old = document.world.space.shape
        self._anchor = (0, 0)
        form = QFormLayout()
        self.boxes = add_size_boxes(form, self._old)
        for box in self.boxes:
            box.valueChanged.connect(self._explain)
        self.pad = DirectionPad(_ANCHORS)
        self.pad.clicked.connect(self._choose_anchor)
        form.addRow(tr("Anchor"), self.pad)
        self.effect = quiet_label()
        self.effect.setMinimumSize(
            self.fontMetrics().height() * 18, self.fontMetrics().height() * 3
        )
        self.body.addLayout(form)
        self.body.addWidget(self.effect)
        self.add_accept(tr("Resize"), tr("Give the world this size. It can be undone."))
        self.boxes[0].selectAll()
        document.opened.connect(self.reject)
        self._choose_anchor(OFFSETS.index((-1, -1)))

    def accept(self) -> None:
        shape, anchor = self._shape(), self._anchor
        if shape != self._old:
            self._changes.make(
                tr("Resize"),
                lambda world: resize(
                    world, shape, anchored_shift(world.cells.shape, shape, anchor)
                ),
                shape[0] * shape[1],
            )
        super().accept()

    def _shape(self) -> tuple[int, int]:
        return self.boxes[0].value(), self.boxes[1].value()

    def _choose_anchor(self, direction: int) -> None:
        self._anchor = OFFSETS[direction][0] + 1, OFFSETS[direction][1] + 1
        self.pad.show_state([direction])
        self._explain()

    def _explain(self) -> None:
        (rows, cols), (old_rows, old_cols) = self._shape(), self._old
        lost = old_rows * old_cols - min(rows, old_rows) * min(cols, old_cols)
        cropping = tr(
            "Cells cut off: {count:,}. Teleports that lead to them become floor.", count=lost
        )
        self.effect.setText(
            cropping if lost else tr("The drawing stays at the anchor. New cells are floor.")
        )
