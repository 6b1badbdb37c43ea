"""The page of the side panel that shows advice: the findings, and the remedies that were tried."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.arrays import Ints
from gridstudio.core.text import tr
from gridstudio.gui.shell.theme import icon, style_of
from gridstudio.gui.widgets.controls import (
    VerticalScroll,
    heading_label,
    push_button,
    quiet_label,
    text_label,
)
from gridstudio.gui.widgets.link import Link
from gridstudio.studies.advice.advice import Advice
from gridstudio.studies.advice.findings import Finding
from gridstudio.studies.advice.remedies import Remedy
from gridstudio.studies.advice.trials import Trial


def _title_label(text: str) -> QLabel:
    label = heading_label(text)
    label.setWordWrap(True)
    return label


class AdvicePage(QWidget):
    applied = Signal(object)  # a Trial
    marks_changed = Signal()
    asked_again = Signal()
    allowed = Signal()  # to run the user's code on other settings
    closed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAutoFillBackground(True)
        self.advice: Advice | None = None
        self.apply_buttons: list[QPushButton] = []  # in the order of `advice.trials`
        self._chosen: Finding | None = None
        self._applied: Remedy | None = None
        self._shows_all, self._is_current, self._may_apply = False, True, True
        self._scroll = VerticalScroll()
        self.status = quiet_label()
        self.allow = push_button(
            tr("Try other settings"),
            tr("Run your code again, many times over, with other settings and seeds."),
            self.allowed.emit,
        )
        self.again = push_button(
            tr("Look again"), tr("Give advice on the run as it is now."), self.asked_again.emit
        )
        self.close_button = push_button(tr("Close"), tr("Put the advice away."), self.closed.emit)
        buttons = QHBoxLayout()
        buttons.addWidget(self.again)
        buttons.addStretch(1)
        buttons.addWidget(self.close_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 8, 8, 4)
        column.addWidget(self._scroll, 1)
        column.addWidget(self.status)
        column.addWidget(self.allow)
        column.addLayout(buttons)
        self.hide()

    @property
    def marked(self) -> Finding | None:
        """The finding whose evidence belongs on the grid."""
        if self.advice is None or not self._is_current:
            return None
        some = (self._chosen, self.advice.main, *self.advice.findings)
        return next((each for each in some if each and len(each.places)), None)

    @property
    def marks(self) -> Ints:
        return self.marked.places if self.marked else np.empty(0, np.intp)

    def begin(self) -> None:
        self._chosen, self._shows_all, self._is_current, self._may_apply = None, False, True, True
        self._applied = None
        self.show_advice(None)

    def show_advice(self, advice: Advice | None) -> None:
        self.advice = advice
        self._fill()

    def show_state(self, is_current: bool, may_apply: bool) -> None:
        """Say whether the advice is still of the run on show, and still fits its world."""
        if (is_current, may_apply) != (self._is_current, self._may_apply):
            self._is_current, self._may_apply = is_current, may_apply
            self._fill()

    def _choose(self, finding: Finding) -> None:
        self._chosen = finding
        self._fill()

    def _apply(self, trial: Trial) -> None:
        self._applied = trial.remedy
        self.applied.emit(trial)
        self._fill()

    def _show_all(self) -> None:
        self._shows_all = True
        self._fill()

    def _fill(self) -> None:
        body, self.apply_buttons = QWidget(), []
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 0, 2, 0)
        column.setSpacing(3)
        if self.advice:
            for finding in self.advice.findings:
                self._add_finding(column, finding)
            self._add_trials(column, self.advice)
        column.addStretch(1)
        place = self._scroll.verticalScrollBar().value()
        if old := self._scroll.takeWidget():
            old.setParent(self)  # which hides it; a click on one of its buttons may be under way
            old.deleteLater()
        self._scroll.setWidget(body)
        self._scroll.verticalScrollBar().setValue(place)
        self.marks_changed.emit()

    def _add_finding(self, column: QVBoxLayout, finding: Finding) -> None:
        title, text = _title_label(finding.title), text_label(finding.text)
        for label in (title, text):
            label.setEnabled(self._is_current)
            column.addWidget(label)
        if finding is self.marked:
            column.addWidget(quiet_label(finding.marks or tr("Marked: the cells in question.")))
        elif len(finding.places) and self._is_current:
            choose = partial(self._choose, finding)
            column.addWidget(Link(tr("Show the evidence"), finding.marks, choose))
        column.addSpacing(10)

    def _add_trials(self, column: QVBoxLayout, advice: Advice) -> None:
        if not (trials := advice.trials):
            return
        title = tr("Tried for you") if self._is_current else tr("Tried for the run as it was")
        column.addWidget(_title_label(title))
        shown = trials if self._shows_all else advice.best_trials
        for trial in shown:
            card = TrialCard(trial, self._is_current, trial.remedy is self._applied)
            card.button.clicked.connect(lambda checked=False, each=trial: self._apply(each))
            card.button.setEnabled(self._may_apply)
            self.apply_buttons.append(card.button)
            column.addWidget(card)
        if len(shown) < len(trials):
            text = tr("Show all {count}", count=len(trials))
            column.addWidget(Link(text, tr("Show every setting that was tried."), self._show_all))


class TrialCard(QWidget):
    """A remedy, what it achieved, and the button that applies it."""

    def __init__(self, trial: Trial, is_current: bool, applied: bool) -> None:
        super().__init__()
        heading = trial.remedy.heading
        if trial.remedy.goes_on:
            text, tooltip = tr("Run on"), tr("Go on with this run, at full speed, for that long.")
        elif not trial.remedy.levers:
            text, tooltip = tr("Begin again"), tr("Begin again with the next seed, at full speed.")
            if not is_current:
                heading = tr(
                    "{algorithm}, as it was set", algorithm=tr(trial.remedy.algorithm.title)
                )
        else:
            text = tr("Apply")
            tooltip = tr(
                "Begin again with this change, at full speed. The present run goes to Earlier runs."
            )
        self.button = push_button(tr("Applied") if applied else text, tooltip, lambda: None)
        if applied:
            self.button.setIcon(icon("check"))
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        head = QHBoxLayout()
        unbroken = heading.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
        head.addWidget(text_label(unbroken), 1)
        head.addWidget(self.button, 0, Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 6, 6)
        column.setSpacing(3)
        column.addLayout(head)
        if len(trial.standings) > 1:
            column.addWidget(_SeedDots([each.solved for each in trial.standings]))
        column.addWidget(quiet_label(trial.outcome))

    def paintEvent(self, event: QPaintEvent) -> None:
        style = style_of(self)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(style.line))
            painter.setBrush(QColor(style.paper))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class _SeedDots(QWidget):
    """A dot for each seed, filled if it learned."""

    def __init__(self, solved: list[bool]) -> None:
        super().__init__()
        self._solved = sorted(solved, reverse=True)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() // 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        style = style_of(self)
        pitch = min(1.3 * self.height(), self.width() / len(self._solved))
        size = min(self.height(), 0.8 * pitch) - 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, solved in enumerate(self._solved):
                painter.setPen(QColor(style.accent if solved else style.dim))
                painter.setBrush(QColor(style.accent if solved else style.paper))
                painter.drawEllipse(QRectF(place * pitch + 0.5, 0.5, size, size))
