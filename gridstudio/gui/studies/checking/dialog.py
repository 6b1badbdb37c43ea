"""Check my table: the verdict in words, above the three heatmaps."""

import math
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QLineEdit, QVBoxLayout, QWidget

from gridstudio.api.check import TOLERANCE, check
from gridstudio.core.errors import InputError
from gridstudio.core.numbers import number
from gridstudio.core.text import tr
from gridstudio.files.safe import PathLike
from gridstudio.files.user_tables.action_order import gymnasium_order
from gridstudio.gui.document import Document
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.gui.storage.choosing import choose_rows
from gridstudio.gui.storage.encoding_dialog import ask_encoding
from gridstudio.gui.studies.checking.heatmaps import Heatmaps
from gridstudio.gui.widgets.controls import (
    Dialog,
    ProblemLabel,
    describe,
    heading_label,
    push_button,
    quiet_label,
    text_label,
)
from gridstudio.studies.checking.check import Check

_A_POLICY = "itself"
_DECISIONS_SHOWN = 3
# Numbers that are not exact need not be wrong.
_MARKS = {"exact": "✓", "converged": "✓", "on-policy": "", "under-trained": "", "out-of-range": "?"}


def _shown(value: float) -> str:
    return tr("missing") if math.isnan(value) else number(value)


class _Finding(QWidget):
    """A verdict in bold, above what else there is to say of it."""

    def __init__(self) -> None:
        super().__init__()
        self.verdict, self.remarks = heading_label(""), text_label()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for label in (self.verdict, self.remarks):
            label.setWordWrap(True)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            column.addWidget(label)
        column.addStretch()
        self.say([])

    def say(self, lines: list[str], mark: str = "") -> None:
        self.verdict.setText("  ".join([mark, *lines[:1]]).strip())
        self.remarks.setText("\n".join(lines[1:]))
        self.remarks.setVisible(len(lines) > 1)
        self.setHidden(not lines)


class CheckDialog(Dialog):
    """Checks a file's table against the document's world, as that is at each check."""

    def __init__(self, document: Document, jobs: Jobs, parent: QWidget | None = None) -> None:
        super().__init__(tr("Check my table"), parent)
        self._document, self._jobs = document, jobs
        self._path: Path | None = None
        self._source: PathLike = ""
        self._job: Job | None = None
        self._checked_with = "", ""
        self.outcome: Check | None = None
        self.heatmaps: Heatmaps | None = None
        self.on_policy, self.on_numbers, self.problem = _Finding(), _Finding(), ProblemLabel()
        self.details = quiet_label()
        self.details.setWordWrap(False)
        self.details.setMinimumWidth(1)
        self._invitation = quiet_label(
            tr("Drop a file here: your V table, Q table or policy, as your program saves it.")
        )
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.body.addLayout(self._controls())
        findings = QHBoxLayout()
        findings.setSpacing(24)
        for finding in (self.on_policy, self.on_numbers):
            findings.addWidget(finding, 1)
        self.body.addLayout(findings)
        self.body.addWidget(self.problem)
        self.body.addWidget(self._invitation, 1)
        self.body.addWidget(self.details)
        self.add_reject(tr("Close"), tr("Close this window."))
        self.setAcceptDrops(True)
        self.size_in_lines(76, 40)
        self.finished.connect(self._cancel)

    def _controls(self) -> QHBoxLayout:
        self.choose = push_button(
            tr("Choose a table…"),
            tr("Open a file with your V table, Q table or policy."),
            self._choose,
        )
        self.again = push_button(
            tr("Check again"),
            tr("Read the file once more, against the world as it is now."),
            self._check,
        )
        self.again.setEnabled(False)
        self.policy = describe(QComboBox(), tr("It holds"), tr("What your file is meant to hold."))
        self.policy.addItem(tr("Values or a policy"), None)
        self.policy.addItem(tr("A policy"), _A_POLICY)
        self.policy.addItem(tr("Optimal values"), "optimal")
        self.policy.addItem(tr("The random policy's values"), "random")
        if self._document.world.has_map:
            self.policy.addItem(tr("The painted arrows' values"), "painted")
        self.policy.currentIndexChanged.connect(self._check)
        self.tolerance = describe(QLineEdit(), tr(TOLERANCE.label), tr(TOLERANCE.help))
        self.tolerance.setPlaceholderText(tr("automatic"))
        self.tolerance.setFixedWidth(6 * self.fontMetrics().height())
        self.tolerance.editingFinished.connect(self._check_if_changed)
        self.action_order = self._order_field()
        row = QHBoxLayout()
        row.addWidget(self.choose)
        row.addWidget(self.again)
        row.addStretch()
        for field in (self.policy, self.action_order, self.tolerance):
            label = QLabel(field.accessibleName())
            label.setBuddy(field)
            row.addSpacing(8)
            row.addWidget(label)
            row.addWidget(field)
        return row

    def _order_field(self) -> QComboBox:
        field = describe(
            QComboBox(),
            tr("Action order"),
            tr("The actions of a Q table's columns, if it does not name them. Choose, or type."),
        )
        world, typed = self._document.world, QLineEdit()
        typed.setPlaceholderText(tr("automatic"))
        field.setLineEdit(typed)
        field.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        field.setMinimumContentsLength(16)
        field.addItem(", ".join(map(world.action_label, range(len(world.action_names)))))
        if gymnasium_order(world):
            field.addItem("Gymnasium")
        field.setCurrentIndex(-1)
        field.activated.connect(self._check_if_changed)
        typed.editingFinished.connect(self._check_if_changed)
        return field

    def check_file(self, path: PathLike) -> None:
        self._path, self._source = Path(path), path  # the source may carry its encoding
        self.setWindowTitle(tr("Check my table: {name}", name=self._path.name))
        self.again.setEnabled(True)
        self._check()

    def _choose(self) -> None:
        folder = self._path.parent if self._path else Path()
        choose_rows(self, tr("Choose your table or policy"), self.check_file, folder)

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _typed(self) -> tuple[str, str]:
        return self.tolerance.text(), self.action_order.currentText()

    def _check_if_changed(self) -> None:
        if self._typed() != self._checked_with:
            self._check()

    def _check(self) -> None:
        if self._path is None:
            return
        self._cancel()
        self._clear()
        self._checked_with = tolerance, actions = self._typed()
        self.on_policy.say([tr("Checking {name}…", name=self._path.name)])
        world, policy = self._document.world.copy(), self.policy.currentData()
        table, policy = (None, self._source) if policy == _A_POLICY else (self._source, policy)
        work = partial(check, world, table, policy, tolerance, actions=actions)
        self._job = self._jobs.start(
            tr("Checking your table"),
            lambda progress: work(progress=progress),
            self._show,
            self._refuse,
        )

    def _clear(self) -> None:
        if self.heatmaps:
            self.body.removeWidget(self.heatmaps)
            self.heatmaps.hide()
            self.heatmaps.deleteLater()
        self.outcome = self.heatmaps = None
        self.on_policy.say([])
        self.on_numbers.say([])
        self.details.clear()
        self.problem.say("")
        self._invitation.show()

    def _refuse(self, error: InputError) -> None:
        self.on_policy.say([tr("The table could not be checked.")])
        self.problem.say(str(error))
        ask_encoding(error, self, self.check_file)

    def _show(self, outcome: Check) -> None:
        self.outcome, self.heatmaps = outcome, Heatmaps(outcome)
        on_policy, on_numbers = outcome.on_policy(_DECISIONS_SHOWN), outcome.on_numbers()
        if outcome.is_policy:
            on_policy, on_numbers = [*on_policy, *on_numbers], []
        self.on_policy.say(on_policy, "✓" if outcome.policy_optimal else "✗")
        self.on_numbers.say(on_numbers, _MARKS.get(outcome.standing or "", "✗"))
        self._invitation.hide()
        self.body.insertWidget(self.body.indexOf(self.details), self.heatmaps, 1)
        self.heatmaps.viewport.hovered.connect(self._point)
        self._worst = [] if outcome.is_policy else outcome.differences(1)
        self._point()

    def _point(self) -> None:
        """Describe the entries under the pointer, or else the one that differs most."""
        if self.outcome is None or self.heatmaps is None:
            return
        outcome, state = self.outcome, self.heatmaps.viewport.accents.hover
        self.details.clear()
        if state is not None and outcome.compiled.mdp.standable[state]:
            yours, exact = (
                ", ".join(map(_shown, table[state].reshape(-1).tolist()))
                for table in (outcome.table.entries, outcome.table.part_of(outcome.solution))
            )
            place = outcome.compiled.world.state_label(state)
            self.details.setText(
                tr("{place}: yours {yours}; exact {exact}.", place=place, yours=yours, exact=exact)
            )
        elif self._worst:
            worst = self._worst[0]
            self.details.setText(
                tr(
                    "The largest difference is at {place}: yours {yours}; exact {exact}.",
                    place=worst.place,
                    yours=_shown(worst.yours),
                    exact=_shown(worst.exact),
                )
            )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.check_file(
            next(url for url in event.mimeData().urls() if url.isLocalFile()).toLocalFile()
        )
        event.acceptProposedAction()
