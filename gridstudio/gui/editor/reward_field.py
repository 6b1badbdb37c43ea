"""A field that floats over a cell, for typing its reward."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_REWARD
from gridstudio.core.numbers import split_noise
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import tr
from gridstudio.gui.widgets.controls import describe
from gridstudio.gui.widgets.fields import exact_text
from gridstudio.world.edits.shapes import Block


class RewardField(QLineEdit):
    entered = Signal(object, object)  # the reward and its noise, each None for none of its own
    message = Signal(str)

    def __init__(
        self, pane: QWidget, cell: QRect, reward: float | None, reward_sd: float | None
    ) -> None:
        noise = "" if reward_sd is None else f" ± {exact_text(reward_sd)}"
        super().__init__(f"{exact_text(reward)}{noise}".strip(), pane)
        self._pane = pane
        self._dismissed = False
        name, tooltip = tr("Reward"), tr("This cell's own reward. Leave it empty for none.")
        self._parameter = Parameter(
            name, name, tooltip, None, -MAX_REWARD, MAX_REWARD, optional=True
        )
        self._noise = Parameter(tr("Reward noise"), "", "", 0.0, 0, MAX_REWARD)
        describe(self, name, tooltip)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        box = QRect(
            0, 0, self.fontMetrics().horizontalAdvance("-100.0 ± 10"), self.sizeHint().height()
        )
        box.moveCenter(cell.center())
        seen = Block(box.y(), box.x(), box.height(), box.width())
        seen = seen.pushed_into((pane.height(), pane.width()))
        self.setGeometry(seen.left, seen.top, seen.cols, seen.rows)
        self.selectAll()
        self.show()
        self.setFocus()

    def dismiss(self) -> None:
        self._dismissed = True
        if self.hasFocus():
            self._pane.setFocus()
        self.hide()
        self.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter()
        elif event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)
        event.accept()  # or the pane below would take the key for a tool

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self._dismissed and event.reason() != Qt.FocusReason.PopupFocusReason:
            if self.isModified():
                self._enter()
            self.dismiss()

    def _enter(self) -> None:
        mean, noise = split_noise(self.text())
        try:
            reward = self._parameter.parse(mean)
            reward_sd = None if noise is None else self._noise.parse(noise)
        except InputError as error:
            self.message.emit(str(error))
            self.selectAll()
            return
        self.dismiss()
        self.message.emit("")
        self.entered.emit(reward, reward_sd)
