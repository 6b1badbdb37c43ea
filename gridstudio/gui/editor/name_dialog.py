"""Asking for the name of a state or an action."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.gui.widgets.controls import Dialog, ProblemLabel, describe
from gridstudio.world.table import TableWorld


class NameDialog(Dialog):
    """It stays open, and says why, for as long as `make` refuses the name."""

    def __init__(
        self,
        title: str,
        name: str,
        make: Callable[[str], TableWorld],
        done: Callable[[TableWorld], object],
        parent: QWidget | None,
    ) -> None:
        super().__init__(title, parent)
        self._make, self._done = make, done
        self.field = describe(QLineEdit(name), tr("Name"), tr("Type a name, and press Enter."))
        self.field.setMinimumWidth(20 * self.fontMetrics().height())
        self.field.selectAll()
        self.problem = ProblemLabel()
        self.body.addWidget(self.field)
        self.body.addWidget(self.problem)
        self.add_accept(tr("OK"), tr("Make this change to the world."))
        self.field.setFocus()

    def accept(self) -> None:
        try:
            world = self._make(self.field.text())
        except InputError as error:
            self.problem.say(str(error))
        else:
            super().accept()
            self._done(world)
