"""The one form for world rules, algorithms and generators."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QLabel, QWidget

from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import tr
from gridstudio.gui.widgets.controls import FoldButton, ProblemLabel, as_tooltip, text_label
from gridstudio.gui.widgets.fields import ChoiceField, Field, NumberField, field_for


def commit_typing() -> None:
    """Take a number that is still being typed. Toolbars and shortcuts leave the focus in it."""
    focused = QApplication.focusWidget()
    if focused and isinstance(field := focused.parentWidget(), NumberField):
        field.commit()


class ParameterForm(QWidget):
    changed = Signal(str, object)  # the name and the value, when the user changes one

    def __init__(self, parameters: Sequence[Parameter], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.fields: dict[str, Field] = {each.name: field_for(each) for each in parameters}
        self.problems: dict[str, ProblemLabel] = {}
        self.gesture: object = None  # shared by the changes of one drag, to undo them as one
        self._labels: dict[str, QLabel] = {}
        self._rows: dict[str, int] = {}
        self._stacked: set[str] = set()  # the fields that stand under their labels
        self._folded: Collection[str] = ()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(0, 2)
        self._grid.setColumnStretch(1, 3)

        self.more = FoldButton(
            tr("More settings"), tr("Show the settings that are seldom needed."), self
        )
        self.more.toggled.connect(self._arrange)
        self._add_rows([each for each in parameters if not each.advanced])
        self._grid.addWidget(self.more, self._grid.rowCount(), 0, 1, 2)
        self._add_rows([each for each in parameters if each.advanced])
        self._grid.setRowStretch(self._grid.rowCount(), 1)
        self._arrange()

    def values(self) -> dict[str, Value]:
        return {name: field.value for name, field in self.fields.items()}

    def set_values(self, values: Mapping[str, Value]) -> None:
        """Show these values, without a signal. Names that the form lacks are passed over."""
        for name in values.keys() & self.fields.keys():
            self.fields[name].set_value(values[name])
        self._arrange()

    def commit(self) -> bool:
        """Take what is typed but not yet entered. False if a field holds no valid value."""
        numbers = [field for field in self.fields.values() if isinstance(field, NumberField)]
        entered = [field.commit() for field in numbers if not field.isHidden()]
        return all(entered)

    def fold(self, names: Collection[str]) -> None:
        """Fold these away too, along with the advanced ones."""
        self._folded = names
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A field goes under its label if either is too long for them to stand side by side."""
        room = self.width() - self._grid.horizontalSpacing()
        advance = self.fontMetrics().horizontalAdvance
        widths = {name: advance(label.text()) + 2 for name, label in self._labels.items()}
        left = max([round(0.4 * room), *(each for each in widths.values() if each <= 0.48 * room)])
        self._grid.setColumnStretch(0, left)
        self._grid.setColumnStretch(1, room - left)
        for name, field in self.fields.items():
            long_choice = isinstance(field, ChoiceField) and field.sizeHint().width() > room - left
            stacked = long_choice or widths[name] > left
            self._labels[name].setWordWrap(stacked)
            if stacked != (name in self._stacked):
                self._stacked ^= {name}
                self._place(name, stacked)

    def _place(self, name: str, stacked: bool) -> None:
        label, field, row = self._labels[name], self.fields[name], self._rows[name]
        self._grid.removeWidget(label)
        self._grid.removeWidget(field)
        if stacked:
            self._grid.addWidget(label, row, 0, 1, 2)
            self._grid.addWidget(field, row + 1, 0, 1, 2)
        else:
            self._grid.addWidget(label, row, 0)
            self._grid.addWidget(field, row, 1)

    def _add_rows(self, parameters: Sequence[Parameter]) -> None:
        for parameter in parameters:
            name, row = parameter.name, self._grid.rowCount()
            field = self.fields[name]
            self._labels[name] = text_label(tr(parameter.label))
            self._labels[name].setMinimumWidth(1)
            self._labels[name].setToolTip(as_tooltip(tr(parameter.help)))
            self.problems[name] = ProblemLabel()
            self._rows[name] = row
            self._place(name, stacked=False)
            self._grid.addWidget(self.problems[name], row + 2, 0, 1, 2)
            field.problem.connect(self.problems[name].say)
            field.edited.connect(partial(self._report, name))

    def _report(self, name: str) -> None:
        self._arrange()
        self.gesture = self.fields[name].gesture
        self.changed.emit(name, self.fields[name].value)

    def _arrange(self) -> None:
        values, unfolded, any_folded = self.values(), self.more.isChecked(), False
        for name, field in self.fields.items():
            matters = field.parameter.matters(values)
            folds = field.parameter.advanced or name in self._folded
            any_folded |= matters and folds
            shown = matters and (unfolded or not folds)
            field.setVisible(shown)
            self._labels[name].setVisible(shown)
            if not shown:
                field.set_value(field.value)
        self.more.setVisible(any_folded)
