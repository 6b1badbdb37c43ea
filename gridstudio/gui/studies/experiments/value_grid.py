"""For each parameter, the one or more values that an experiment tries."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from gridstudio.core.parameters import Parameter, Value
from gridstudio.core.text import tr
from gridstudio.engine.approximation.representation import FEATURES
from gridstudio.gui.widgets.controls import FoldButton, as_tooltip, describe, text_label
from gridstudio.gui.widgets.fields import exact_text
from gridstudio.runs.compiled_world import TABLE_POLICIES


class Choices(QPushButton):
    """Any number of a parameter's choices, read as text like a line of numbers.

    With none it says `unset`, or the default. With one it says its label, or its `short` one.
    """

    edited = Signal()

    def __init__(
        self, parameter: Parameter, typed: str, unset: str = "", short: Mapping[str, str] = {}
    ) -> None:
        super().__init__()
        self._short = short
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        switch = {"true": tr("On"), "false": tr("Off")}
        labels = {name: tr(label) for name, label in parameter.choices.items()} or switch
        self._default = unset or labels[str(parameter.default).lower()]
        self.setMenu(menu := QMenu(self))
        self.options = {
            name: menu.addAction(label)
            for name, label in labels.items()
            if name not in (*TABLE_POLICIES, parameter.given and parameter.given.word)
        }
        for name, option in self.options.items():
            option.setCheckable(True)
            option.setChecked(name in typed.lower().split(","))
            option.triggered.connect(self._show)
            option.triggered.connect(self.edited)
        self._show()

    @property
    def typed(self) -> str:
        return ",".join(name for name, option in self.options.items() if option.isChecked())

    def _show(self) -> None:
        ticked = [
            tr(self._short[name]) if self._short else option.text()
            for name, option in self.options.items()
            if option.isChecked()
        ]
        several = tr("{count} choices", count=len(ticked))
        self.setText(several if len(ticked) > 1 else "".join(ticked) or self._default)


class ValueGrid(QWidget):
    changed = Signal()

    def __init__(self, unset: str = "", more: str = "") -> None:
        """`unset` is what an empty field says, and `more` what the button that unfolds does."""
        super().__init__()
        self._unset, more = unset, more or tr("More settings")
        self.inputs: dict[str, QLineEdit | Choices] = {}
        self._typed: dict[str, str] = {}  # also of parameters that are not on offer just now
        self._rows: list[tuple[Parameter, QLabel, QWidget]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnStretch(0, 2)
        self._grid.setColumnStretch(1, 3)
        self.more = FoldButton(more, tr("Show the settings that are seldom needed."), self)
        self.more.toggled.connect(self._fold)

    def values(self) -> dict[str, str]:
        """Return the text of each field that is not empty."""
        return {name: text for name in self.inputs if (text := self._typed.get(name, "").strip())}

    def suggest(self, values: Mapping[str, Value]) -> None:
        """Replace all that was typed with these values, from the next `offer` on."""
        self._typed = {name: exact_text(value) for name, value in values.items()}

    def offer(self, parameters: Sequence[Parameter]) -> None:
        for _, *widgets in self._rows:
            for widget in widgets:
                widget.hide()
                self._grid.removeWidget(widget)
                widget.deleteLater()
        self._rows, self.inputs = [], {}
        for row, parameter in enumerate(sorted(parameters, key=_seldom), 1):
            label, field = text_label(tr(parameter.label)), self._input(parameter)
            label.setToolTip(as_tooltip(tr(parameter.help)))
            self.inputs[parameter.name] = describe(field, tr(parameter.label), tr(parameter.help))
            self._rows.append((parameter, label, field))
            place = row + 1 if _seldom(parameter) else row  # below the button that unfolds them
            self._grid.addWidget(label, place, 0)
            self._grid.addWidget(field, place, 1)
        usual = sum(not _seldom(parameter) for parameter in parameters)
        self._grid.addWidget(self.more, usual + 1, 0, 1, 2)
        order: list[QWidget] = [field for *_, field in self._rows]
        order.insert(usual, self.more)
        # New widgets join the end of the tab order, so they are moved to where the button stood.
        for first, second in pairwise([self.more.previousInFocusChain() or self, *order]):
            self.setTabOrder(first, second)
        self._fold()

    def _input(self, parameter: Parameter) -> QLineEdit | Choices:
        name, typed = parameter.name, self._typed.get(parameter.name, "")
        if parameter.choices or parameter.kind is bool:
            choices = Choices(parameter, typed, self._unset)
            choices.edited.connect(lambda: self._take(name, choices.typed))
            return choices
        line = QLineEdit(typed, placeholderText=self._unset or tr("default"))
        line.textEdited.connect(lambda text: self._take(name, text))
        return line

    def _take(self, name: str, text: str) -> None:
        self._typed[name] = text
        self.changed.emit()

    def _fold(self) -> None:
        unfolded = self.more.isChecked()
        for parameter, *widgets in self._rows:
            for widget in widgets:
                # A value that shapes the experiment is never out of sight.
                given = parameter.name in self.values()
                widget.setVisible(unfolded or given or not _seldom(parameter))
        self.more.setVisible(any(_seldom(parameter) for parameter, *_ in self._rows))


def _seldom(parameter: Parameter) -> bool:
    """Whether it is advanced, or belongs to a variant that is not the usual one."""
    of_features = parameter.only_with is not None and parameter.only_with[0] == FEATURES.name
    return parameter.advanced or of_features or parameter.name in ("temperature", "confidence")
