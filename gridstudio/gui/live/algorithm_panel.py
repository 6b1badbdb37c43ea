"""Choosing the learners, and their parameters."""

from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.algorithms.textbook.formulas import formulas_of
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.gui.live.given_tables import choose_given_table
from gridstudio.gui.live.racer_list import RacerList
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.setups import switched
from gridstudio.gui.shell.theme import changes_style
from gridstudio.gui.storage.choosing import choose_rows
from gridstudio.gui.storage.encoding_dialog import when_readable
from gridstudio.gui.widgets.controls import as_tooltip, describe, quiet_label, tool_button
from gridstudio.gui.widgets.forms import ParameterForm
from gridstudio.gui.widgets.formula_view import FormulaView
from gridstudio.runs.live.setup import Setup
from gridstudio.runs.run import SEED
from gridstudio.studies.teaching.lesson import Part


class AlgorithmList(QComboBox):
    """Every algorithm under its family's heading, then the user's own."""

    def __init__(self) -> None:
        super().__init__(maxVisibleItems=36)
        describe(self, tr("Algorithm"), tr("Choosing another algorithm begins a new run."))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._items = QStandardItemModel(self)
        self._algorithms: dict[int, Algorithm] = {}
        self.setModel(self._items)
        for family in Family:
            self._add_heading(tr(family.value))
            for algorithm in ALGORITHMS.values():
                if algorithm.family is family:
                    self._put(self._items.rowCount(), algorithm)

    @property
    def algorithm(self) -> Algorithm:
        return self._algorithms[self.currentIndex()]

    def row_of(self, algorithm: Algorithm, replacing: bool = True) -> int:
        """Return an algorithm's row, adding it if it is new. A rule's versions share one row."""
        for row, each in self._algorithms.items():
            if (each.name, each.is_users) == (algorithm.name, algorithm.is_users):
                return self._put(row, algorithm) if replacing else row
        if not any(each.is_users for each in self._algorithms.values()):
            self._add_heading(tr("Your own"))
        return self._put(self._items.rowCount(), algorithm)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not throw a run away

    def _add_heading(self, heading: str) -> None:
        title = QStandardItem(heading)
        title.setFlags(Qt.ItemFlag.NoItemFlags)
        font = self.font()
        font.setBold(True)
        title.setFont(font)
        self._items.appendRow(title)

    def _put(self, row: int, algorithm: Algorithm) -> int:
        item = QStandardItem(tr(algorithm.title))
        item.setToolTip(as_tooltip(tr(algorithm.summary)))
        self._algorithms[row] = algorithm
        self._items.setItem(row, item)
        return row


class AlgorithmPanel(QWidget):
    shown = Signal()  # `setup` may be another

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.racers = describe(
            RacerList(),
            tr("Learners in the race"),
            tr("Choose whose settings to show."),
        )
        self.leave = tool_button(
            "close", tr("Leave the race"), tr("Take this learner out of the race.")
        )
        self.list = AlgorithmList()
        self.edit = tool_button(
            "code-tags",
            tr("Edit this algorithm"),
            tr("Change a copy of its code, and watch what that does."),
        )
        self.edit.setText(tr("Edit this algorithm"))
        self.edit.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.edit.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._summary, self.equation = quiet_label(), FormulaView()
        self.form = ParameterForm([])
        self._form_for: Algorithm | None = None
        self._hidden: Collection[Part] = ()
        racing = QHBoxLayout()
        racing.addWidget(self.racers, 1)
        racing.addWidget(self.leave, 0, Qt.AlignmentFlag.AlignTop)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addLayout(racing)
        for widget in (self.list, self._summary, self.equation, self.edit, self.form):
            self._column.addWidget(widget)
        self.racers.currentRowChanged.connect(self._show_setup)
        self.leave.clicked.connect(self._leave_race)
        self.list.activated.connect(lambda: self.choose(self.list.algorithm))
        session.setups_changed.connect(self._show_setup)
        self._show_setup()

    @property
    def racer(self) -> int:
        """The index of the learner whose settings are on show."""
        return min(max(self.racers.currentRow(), 0), len(self._session.setups) - 1)

    @property
    def setup(self) -> Setup:
        return self._session.setups[self.racer]

    def choose(self, algorithm: Algorithm) -> None:
        """Begin a run of another algorithm, with the parameters that mean the same to it."""
        setups, world = list(self._session.setups), self._session.document.world
        if algorithm is not (old := setups[self.racer]).algorithm:
            setups[self.racer] = switched(old, algorithm, world)
            self._session.reset(setups)

    def hide_parts(self, hidden: Collection[Part]) -> None:
        self._hidden = hidden
        self.list.setVisible(Part.ALGORITHM not in hidden)
        self._summary.setVisible(Part.ALGORITHM not in hidden)
        self.equation.setVisible(Part.EQUATION not in hidden)
        self.edit.setVisible(Part.ALGORITHM not in hidden and Part.EQUATION not in hidden)
        self._show_setup()

    def changeEvent(self, event: QEvent) -> None:
        if changes_style(event):
            self._show_setup()
        super().changeEvent(event)

    def _leave_race(self) -> None:
        setups = self._session.setups
        self._session.reset([*setups[: self.racer], *setups[self.racer + 1 :]])

    def _show_setup(self) -> None:
        setups = self._session.setups
        self.racers.show_names(self._session.run_names, self.racer)
        self.racers.setVisible(len(setups) > 1)
        self.leave.setVisible(len(setups) > 1 and Part.ALGORITHM not in self._hidden)
        setup = self.setup
        for earlier in setup.earlier:
            if earlier.algorithm.is_users:
                self.list.row_of(earlier.algorithm, replacing=False)
        if (algorithm := setup.algorithm) is not self._form_for:
            self._show_algorithm(algorithm)
        if (formulas := formulas_of(algorithm, setup.parameters)) != self.equation.formulas:
            self.equation.set_formulas(formulas)
        self.form.setVisible(Part.PARAMETERS not in self._hidden)
        values, shown = {**setup.parameters, SEED.name: setup.seed}, self.form.values()
        if changed := {name: values[name] for name in shown if shown[name] != values[name]}:
            self.form.set_values(changed)
        self.shown.emit()

    def _show_algorithm(self, algorithm: Algorithm) -> None:
        self._form_for = algorithm
        self.list.setCurrentIndex(self.list.row_of(algorithm))
        self._summary.setText(tr(algorithm.summary))
        parameters = (*algorithm.parameters, SEED) if algorithm.moves else algorithm.parameters
        old, self.form = self.form, ParameterForm(parameters)
        self.form.fold([SEED.name])
        self.form.more.setChecked(old.more.isChecked())
        self.form.changed.connect(self._set)
        self._column.replaceWidget(old, self.form)
        old.hide()
        old.deleteLater()

    def _set(self, name: str, value: Value) -> None:
        session, racer = self._session, self.racer
        if name == SEED.name:
            session.retune(racer, seed=value)
        elif (given := self.form.fields[name].parameter.given) and value == given.word:
            self._show_setup()
            choose_given_table(self.window(), session, racer, name)
        elif (name, value) == ("policy", "file"):
            self._show_setup()

            def chosen(path: str | Path) -> None:
                session.retune(self.racer, {name: value}, policy_file=path)

            window = self.window()
            choose_rows(
                window, tr("Choose a policy"), lambda path: when_readable(path, window, chosen)
            )
        else:
            session.retune(racer, {name: value})
