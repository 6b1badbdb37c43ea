"""Choosing what an experiment measures, beyond its returns, steps and errors."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.gui.studies.experiments.value_grid import Choices
from gridstudio.gui.widgets.controls import describe, text_label
from gridstudio.studies.experiments.measures import ACTION, EXTRA, Measuring

_MEASURES = Parameter(
    "measures",
    later("Also measure"),
    later("Each gets a plot and a column. The first ranks the settings."),
    "",
    choices={each.name: each.curve_label for each in EXTRA},
)


class MeasuresForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choices = describe(
            Choices(_MEASURES, "", tr("nothing more"), {each.name: each.title for each in EXTRA}),
            tr(_MEASURES.label),
            tr(_MEASURES.help),
        )
        self.action = describe(
            QLineEdit(placeholderText=tr("an action's name")),
            tr("Action"),
            tr("The action whose share is measured, as in left, or in one state: left from A."),
        )
        self._action_label = text_label(tr("Action"))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)
        grid.addWidget(text_label(tr(_MEASURES.label)), 0, 0)
        grid.addWidget(self.choices, 0, 1)
        grid.addWidget(self._action_label, 1, 0)
        grid.addWidget(self.action, 1, 1)
        self.choices.edited.connect(self._show)
        self.action.textEdited.connect(self.changed)
        self._show()

    def measuring(self) -> Measuring:
        """Return the choice. Raises InputError if it lacks its action."""
        action, names = f"{ACTION.name}={self.action.text()}", self.choices.typed.split(",")
        return Measuring.of([action if name == ACTION.name else name for name in names])

    def _show(self) -> None:
        for widget in (self._action_label, self.action):
            widget.setVisible(self.choices.options[ACTION.name].isChecked())
        self.changed.emit()
