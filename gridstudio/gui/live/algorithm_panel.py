"""Choosing the learners, and their parameters."""

import html
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPalette, QStandardItem, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QTabBar, QToolButton, QVBoxLayout, QWidget

from gridstudio.algorithms.registry import ALGORITHMS
from gridstudio.core.parameters import Value
from gridstudio.core.text import tr
from gridstudio.engine.algorithm import Algorithm, Family
from gridstudio.gui.live.session import Session
from gridstudio.gui.live.setups import switched
from gridstudio.gui.shell.theme import changes_style, icon
from gridstudio.gui.storage.choosing import choose_to_read
from gridstudio.gui.widgets.controls import describe, quiet_label, text_label
from gridstudio.gui.widgets.forms import ParameterForm
from gridstudio.runs.run import SEED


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
            self._add(
                tr(family.value), [each for each in ALGORITHMS.values() if each.family is family]
            )

    @property
    def algorithm(self) -> Algorithm:
        return self._algorithms[self.currentIndex()]

    def row_of(self, algorithm: Algorithm) -> int:
        if algorithm not in self._algorithms.values():
            self._add(tr("Your own"), [algorithm])
        return next(row for row, each in self._algorithms.items() if each is algorithm)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not throw a run away

    def _add(self, heading: str, algorithms: Sequence[Algorithm]) -> None:
        title = QStandardItem(heading)
        title.setFlags(Qt.ItemFlag.NoItemFlags)
        font = self.font()
        font.setBold(True)
        title.setFont(font)
        self._items.appendRow(title)
        for algorithm in algorithms:
            item = QStandardItem(tr(algorithm.title))
            item.setToolTip(f"<p>{html.escape(tr(algorithm.summary))}</p>")
            self._algorithms[self._items.rowCount()] = algorithm
            self._items.appendRow(item)


class AlgorithmPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.racers = describe(
            QTabBar(elideMode=Qt.TextElideMode.ElideRight, drawBase=False),
            tr("Learners in the race"),
            tr("Choose whose settings to show."),
        )
        self.leave = describe(
            QToolButton(autoRaise=True),
            tr("Leave the race"),
            tr("Take this learner out of the race."),
        )
        self.leave.setIcon(icon("close"))
        self.list = AlgorithmList()
        self._summary, self._equation = text_label(), quiet_label()
        self.form = ParameterForm([])
        self._form_for: Algorithm | None = None
        tabs = QHBoxLayout()
        tabs.addWidget(self.racers, 1)
        tabs.addWidget(self.leave)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addLayout(tabs)
        for widget in (self.list, self._summary, self._equation, self.form):
            self._column.addWidget(widget)
        self.racers.currentChanged.connect(self._show_setup)
        self.leave.clicked.connect(self._leave_race)
        self.list.activated.connect(lambda: self.choose(self.list.algorithm))
        session.setups_changed.connect(self._show_setup)
        self._show_setup()

    @property
    def _racer(self) -> int:
        return min(max(self.racers.currentIndex(), 0), len(self._session.setups) - 1)

    def choose(self, algorithm: Algorithm) -> None:
        """Parameters that the user set carry over, where they mean the same."""
        setups, world = list(self._session.setups), self._session.document.world
        if algorithm is not (old := setups[self._racer]).algorithm:
            setups[self._racer] = switched(old, algorithm, world)
            self._session.reset(setups)

    def changeEvent(self, event: QEvent) -> None:
        if changes_style(event):
            self._show_setup()
        super().changeEvent(event)

    def _leave_race(self) -> None:
        setups = self._session.setups
        self._session.reset([*setups[: self._racer], *setups[self._racer + 1 :]])

    def _show_setup(self) -> None:
        setups = self._session.setups
        self.racers.blockSignals(True)
        while self.racers.count() > len(setups):
            self.racers.removeTab(self.racers.count() - 1)
        while self.racers.count() < len(setups):
            self.racers.addTab("")
        for index, name in enumerate(self._session.run_names):
            self.racers.setTabText(index, name.replace("&", "&&"))
            # In a dark theme, the tabs' own shapes do not say which is chosen.
            role = QPalette.ColorRole.Link if index == self._racer else QPalette.ColorRole.Text
            self.racers.setTabTextColor(index, self.palette().color(role))
        self.racers.blockSignals(False)
        self.racers.setVisible(len(setups) > 1)
        self.leave.setVisible(len(setups) > 1)
        setup = setups[self._racer]
        if (algorithm := setup.algorithm) is not self._form_for:
            self._show_algorithm(algorithm)
        values, shown = {**setup.parameters, SEED.name: setup.seed}, self.form.values()
        if changed := {name: values[name] for name in shown if shown[name] != values[name]}:
            self.form.set_values(changed)

    def _show_algorithm(self, algorithm: Algorithm) -> None:
        self._form_for = algorithm
        self.list.setCurrentIndex(self.list.row_of(algorithm))
        self._summary.setText(tr(algorithm.summary))
        self._equation.setText(tr(algorithm.shown_formula).replace(";  ", "\n"))
        old, self.form = (
            self.form,
            ParameterForm([*algorithm.parameters, *[SEED] * algorithm.moves]),
        )
        self.form.more.setChecked(old.more.isChecked())
        self.form.changed.connect(self._set)
        self._column.replaceWidget(old, self.form)
        old.hide()
        old.deleteLater()

    def _set(self, name: str, value: Value) -> None:
        session, racer = self._session, self._racer
        if name == SEED.name:
            session.retune(racer, seed=value)
        elif (name, value) == ("policy", "file"):
            self._show_setup()

            def chosen(path: Path) -> None:
                session.retune(self._racer, {name: value}, policy_file=path)

            choose_to_read(self.window(), tr("Choose a policy"), {".csv": tr("CSV file")}, chosen)
        else:
            session.retune(racer, {name: value})
