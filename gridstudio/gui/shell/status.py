"""The status line: the cell under the pointer, how the run stands, and any slow work."""

import math
import operator

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QStatusBar, QToolButton

from gridstudio.core.text import tr
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.live.cover import COVERED
from gridstudio.gui.live.session import Session
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.widgets.controls import describe
from gridstudio.runs.debug.explanation import number
from gridstudio.runs.live.frames import RunFrame

_REFRESH_MS = 120
_MESSAGE_MS = 5000


def _plain_label() -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


def _worth(value: float | None) -> str:
    return tr("no finite value") if value is None or math.isnan(value) else number(value, 5)


class StatusLine(QStatusBar):
    def __init__(
        self, session: Session, analysis: Analysis, viewport: Viewport, jobs: Jobs
    ) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session, self._analysis, self._viewport, self._jobs = (
            session,
            analysis,
            viewport,
            jobs,
        )
        self.text, self._job_title = _plain_label(), _plain_label()
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.text.setIndent(8)
        self._bar = describe(QProgressBar(textVisible=False), tr("Progress of slow work"), "")
        self._bar.setFixedSize(
            self.fontMetrics().height() * 7, self.fontMetrics().height() * 2 // 3
        )
        self.cancel = describe(QToolButton(autoRaise=True), tr("Cancel"), tr("Stop this work."))
        self.cancel.setIcon(icon("close"))
        self.cancel.setFixedHeight(self.fontMetrics().height() + 2)
        self.cancel.clicked.connect(self._cancel)
        self.addWidget(self.text, 1)
        for widget in (self._job_title, self._bar, self.cancel):
            self.addPermanentWidget(widget)
            widget.hide()
        self._job: Job | None = None
        self._seen: list[Job] = []
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        viewport.hovered.connect(self._show_text)
        session.frame_ready.connect(self._follow)
        analysis.changed.connect(self._follow)

    def say(self, message: str) -> None:
        self.showMessage(message, _MESSAGE_MS)

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _follow(self) -> None:
        if not self._session.running:
            self._show_text()

    def _tick(self) -> None:
        self._show_text()
        # Work that is over within one tick is not worth a flicker.
        titled = [job for job in self._jobs.running if job.title]
        self._job = next((job for job in reversed(titled) if job in self._seen), None)
        self._seen = titled
        for widget in (self._job_title, self._bar, self.cancel):
            widget.setVisible(self._job is not None)
        if self._job:
            self._job_title.setText(f"{self._job.title}…")
            self._bar.setMaximum(0 if self._job.share is None else 1000)
            self._bar.setValue(round(1000 * (self._job.share or 0)))

    def _show_text(self) -> None:
        main, notes = self._session.main, len(self._analysis.notes)
        parts = [*self._counts(main), *self._values(main)] if main else []
        if len(self._session.setups) > 1:
            parts.insert(0, self._session.run_names[0])
        if notes:
            parts.append(tr("notes on this world: {count}", count=notes))
        self.text.setText("   ·   ".join([*parts, *self._pointed(main)]))

    def _counts(self, main: RunFrame) -> list[str]:
        if main.algorithm.moves:
            counts = [
                tr("episodes: {count:,}", count=main.episodes),
                tr("steps: {count:,}", count=main.steps),
            ]
        else:
            counts = [
                tr("sweeps: {count:,}", count=main.episodes),
                tr("backups: {count:,}", count=main.steps),
            ]
        return [*counts, tr("rewound")] if main.ticks < self._session.frame.furthest else counts

    def _values(self, main: RunFrame) -> list[str]:
        if self._analysis.cover:
            return [tr("exact values: {value}", value=tr(COVERED))]
        optimum, verdict, values = self._analysis.optimum, self._analysis.verdict, []
        if not (main.algorithm.controls or main.algorithm.takes_policy):
            return [tr("not scored: set converges_to")]
        if verdict.judged:
            values.append(tr("greedy policy: {value}", value=_worth(verdict.greedy)))
        if optimum and optimum.exact.converged:
            value = _worth(optimum.exact.start_value)
            exact = tr("exact value of the start: {value}", value=value)
            values.append(
                exact if main.algorithm.takes_policy else tr("optimum: {value}", value=value)
            )
        if values and main.compiled.mdp.gamma < 1:
            values[-1] = tr("{values} (discounted)", values=values[-1])
        return values

    def _pointed(self, main: RunFrame | None) -> list[str]:
        cell, world = self._viewport.hover, self._viewport.world
        # A new world is announced to others before the viewport forgets the pointed cell.
        if cell is None or any(map(operator.ge, cell, world.space.shape)):
            return []
        text = world.describe_place(self._viewport.index_of(cell))
        if main and (cover := self._analysis.cover):
            main = cover.over(main)
        value = main.snapshot.value_at(cell) if main else math.nan
        return [text if math.isnan(value) else f"{text}, V = {number(value)}"]
