"""The dialog for one action of one state: its name, and each way that it can turn out."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.worlds.table_section import PROBABILITY, parse_reward
from gridstudio.gui.editor.table_models import reward_text
from gridstudio.gui.widgets.controls import (
    Dialog,
    ProblemLabel,
    describe,
    push_button,
    quiet_label,
    tool_button,
)
from gridstudio.gui.widgets.fields import exact_text
from gridstudio.world.edits import graphs
from gridstudio.world.edits.graphs import Outcome
from gridstudio.world.edits.tables import labels_for
from gridstudio.world.table import TableWorld

_MOST_ROWS_IN_VIEW = 8


def _state_box(world: TableWorld, state: int, name: str, tooltip: str) -> QComboBox:
    box = describe(QComboBox(), name, tooltip)
    box.addItems(labels_for(world, "state"))
    box.setCurrentIndex(state)
    box.setMaximumWidth(22 * box.fontMetrics().height())
    box.setMinimumWidth(min(box.sizeHint().width(), box.maximumWidth()))
    return box


def _number_text(number: float) -> str:
    """A number as it would be typed. What is left of 1 by a third reads 2/3."""
    near = float(Fraction(number).limit_denominator(1000))
    return exact_text(near if abs(near - number) < 1e-11 else number)


class OutcomeRow:
    """The fields of one outcome."""

    def __init__(self, world: TableWorld, outcome: Outcome) -> None:
        self.target = _state_box(
            world, outcome.next_state, tr("Next state"), tr("Where this outcome leads.")
        )
        self.probability = describe(
            QLineEdit(exact_text(outcome.probability)),
            tr("Probability"),
            tr("Type a number from 0 to 1, such as 0.3 or 1/3."),
        )
        self.reward = describe(
            QLineEdit(reward_text(outcome.reward, outcome.reward_sd)),
            tr("Reward"),
            tr("What this outcome pays. For noise around it, type 5 ± 2 or 5 +- 2."),
        )
        self.ends = describe(
            QCheckBox(), tr("Ends"), tr("End the episode, even if the next state is not terminal.")
        )
        self.ends.setChecked(outcome.ends)
        self.remove = tool_button("close", tr("Delete"), tr("Delete this outcome."))
        self.widgets: list[QWidget] = [self.target, self.probability, self.reward]
        self.widgets += [self.ends, self.remove]

    def share(self) -> float:
        return replace(PROBABILITY, name=tr("Probability")).parse_float(self.probability.text())

    def outcome(self) -> Outcome:
        reward, noise = parse_reward(self.reward.text(), tr("Reward"))
        return Outcome(
            self.target.currentIndex(), self.share(), reward, self.ends.isChecked(), noise
        )


class ActionDialog(Dialog):
    """Hands `done` the world with the action as the user leaves it."""

    def __init__(
        self,
        world: TableWorld,
        state: int,
        action: int | None,
        target: int | None,
        done: Callable[[TableWorld], object],
        parent: QWidget | None,
    ) -> None:
        """Without an `action` a new one is offered. A `target` gets a new outcome."""
        super().__init__(
            tr("Change an action") if target is None else tr("Add a transition"), parent
        )
        self._world, self._was, self._done = world, action, done
        self.rows: list[OutcomeRow] = []
        self._typed: list[OutcomeRow] = []  # those whose probability was typed, the latest last
        self._drawn: OutcomeRow | None = None  # the new outcome, which goes with any action
        self.state = _state_box(world, state, tr("State"), tr("Where the action is taken."))
        self.state.setEnabled(action is None)
        self.action = describe(
            QComboBox(editable=True), tr("Action"), tr("Choose an action, or type a new name.")
        )
        self.action.addItems(labels_for(world, "action"))
        self.action.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.action.setCompleter(None)  # type: ignore[arg-type]
        self.action.setMaximumWidth(22 * self.fontMetrics().height())
        self.action.setCurrentText(
            graphs.action_to_offer(world, state)
            if action is None
            else labels_for(world, "action")[action]
        )
        self.add = push_button(
            tr("Add an outcome"),
            tr("Add another way that the action can turn out."),
            self._add_more,
        )
        self.problem = ProblemLabel()
        self._lay_out()
        if target is not None:
            self._drawn = self._row_for(Outcome(target, 1.0))
        self._load()
        if action is None:
            self.action.currentTextChanged.connect(self._load)
            self.state.currentIndexChanged.connect(self._load)
            self.action.setFocus()
            if field := self.action.lineEdit():
                field.selectAll()
        else:
            self.focus_on(len(self.rows) - 1 if self._drawn else 0)

    def focus_on(self, index: int) -> None:
        row = self.rows[index]
        field = row.probability if row.probability.isEnabled() else row.reward
        field.setFocus()
        field.selectAll()

    def accept(self) -> None:
        try:
            outcomes = [row.outcome() for row in self.rows]
            state, name = self.state.currentIndex(), self.action.currentText()
            world = graphs.with_outcomes(self._world, state, name, outcomes, self._was)
        except InputError as error:
            self.problem.say(str(error))
        else:
            super().accept()
            self._done(world)

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow(tr("State"), self.state)
        form.addRow(tr("Action"), self.action)
        self._sheet = QWidget()
        self._grid = QGridLayout(self._sheet)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for column, title in enumerate(
            (tr("Next state"), tr("Probability"), tr("Reward"), tr("Ends"))
        ):
            self._grid.addWidget(QLabel(title), 0, column)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setWidget(self._sheet)
        self.body.addLayout(form)
        self.body.addWidget(self._scroller, 1)
        self.body.addWidget(self.add, 0, Qt.AlignmentFlag.AlignLeft)
        self.body.addWidget(
            quiet_label(tr("Type one probability, and the others follow, so that they sum to 1."))
        )
        self.body.addWidget(self.problem)
        self.add_accept(tr("OK"), tr("Make this change to the world."))

    def _row_for(self, outcome: Outcome) -> OutcomeRow:
        row = OutcomeRow(self._world, outcome)
        row.probability.textEdited.connect(lambda: self._follow_typing(row))
        row.remove.clicked.connect(lambda: self._remove(row))
        return row

    def _load(self) -> None:
        """Show the outcomes that the chosen action already has here, and the new one last."""
        labels, name = labels_for(self._world, "action"), self.action.currentText().strip()
        action = labels.index(name) if name in labels else -1
        old = graphs.outcomes_of(self._world, self.state.currentIndex(), action)
        self._typed = []
        self._show([*map(self._row_for, old), *filter(None, [self._drawn])])
        if self._drawn:
            self._share_with(self._drawn)

    def _add_more(self) -> None:
        row = self._row_for(Outcome(self.state.currentIndex(), 0.0))
        self._show([*self.rows, row])
        self._share_with(row)
        row.target.setFocus()

    def _share_with(self, row: OutcomeRow) -> None:
        """Offer a new outcome half of what the first of the others has."""
        givers = (share for other, share in self._shares().items() if other is not row and share)
        row.probability.setText(_number_text(next(givers, 2.0) / 2))
        self._balance([each for each in self.rows if each is not row])

    def _remove(self, row: OutcomeRow) -> None:
        self._drawn = None if row is self._drawn else self._drawn
        self._typed = [each for each in self._typed if each is not row]
        self._show([each for each in self.rows if each is not row])
        self._balance(self.rows)
        self.add.setFocus()

    def _follow_typing(self, row: OutcomeRow) -> None:
        self._typed = [*(each for each in self._typed if each is not row), row]
        self.problem.say("")
        self._balance([each for each in self.rows if each is not row])

    def _shares(self) -> dict[OutcomeRow, float]:
        shares = {}
        for row in self.rows:
            try:
                shares[row] = row.share()
            except InputError:
                shares[row] = 0.0  # half typed, and refused if it stays so
        return shares

    def _balance(self, yielding: list[OutcomeRow]) -> None:
        """Make the sum 1. What the user has typed gives way last."""
        order = [row for row in yielding if row not in self._typed]
        order += [row for row in self._typed if row in yielding]
        before = list(self._shares().values())
        after = graphs.balanced(before, [self.rows.index(row) for row in order])
        for row, old, new in zip(self.rows, before, after, strict=True):
            if new != old:
                row.probability.setText(_number_text(new))

    def _show(self, rows: list[OutcomeRow]) -> None:
        for row in self.rows:
            for widget in row.widgets:
                self._grid.removeWidget(widget)
                if row not in rows:
                    widget.hide()
                    widget.deleteLater()
        self.rows = rows
        before: QWidget = self.action
        for line, row in enumerate(rows, 1):
            row.probability.setEnabled(len(rows) > 1)
            row.remove.setEnabled(len(rows) > 1)
            for column, widget in enumerate(row.widgets):
                self._grid.addWidget(widget, line, column)
                widget.show()
                self.setTabOrder(before, widget)
                before = widget
        self.setTabOrder(before, self.add)
        wanted = self._sheet.sizeHint()
        share = min(1, (_MOST_ROWS_IN_VIEW + 1) / (len(rows) + 1))
        bar = self._scroller.verticalScrollBar().sizeHint().width()
        self._scroller.setMinimumSize(wanted.width() + bar, round(wanted.height() * share))
