"""The status line: the cell under the pointer, how the run stands, and any slow work."""

import math
import operator

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QSizePolicy,
    QStatusBar,
    QWidget,
)

from gridstudio.core.numbers import number
from gridstudio.core.text import tr
from gridstudio.gui.jobs import Job, Jobs
from gridstudio.gui.live.analysis import Analysis
from gridstudio.gui.live.session import Session
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.widgets.controls import as_tooltip, describe, tool_button
from gridstudio.gui.widgets.link import Link
from gridstudio.runs.live.frames import RunFrame

_REFRESH_MS = 120
_MESSAGE_MS = 5000
_BETWEEN = "   |   "


def _plain_label() -> QLabel:
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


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
        self.text, self.verdict, self.pointed = _plain_label(), _plain_label(), _plain_label()
        self._job_title = _plain_label()
        self.text.setIndent(8)
        self.pointed.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.pointed.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.pointed.setIndent(8)
        standing = QWidget()
        # Long words here must never widen the window.
        standing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._row = QHBoxLayout(standing)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(0)
        self._row.addWidget(self.text)
        self._row.addWidget(self.verdict)
        self.rewound = Link(
            tr("Rewound: back to the latest step"),
            tr("Undo the rewinding: go to the furthest that the run has come."),
            lambda: session.seek(session.frame.furthest),
        )
        self.rewound.hide()
        self._row.addWidget(self.pointed, 1)
        self.add_link(self.rewound)
        self.addWidget(standing, 1)
        self._bar = describe(QProgressBar(textVisible=False), tr("Progress of slow work"), "")
        self._bar.setFixedSize(
            self.fontMetrics().height() * 7, self.fontMetrics().height() * 2 // 3
        )
        self.cancel = tool_button("close", tr("Cancel"), tr("Stop this work."))
        self.cancel.setFixedHeight(self.fontMetrics().height() + 2)
        self.cancel.clicked.connect(self._cancel)
        for widget in (self._job_title, self._bar, self.cancel):
            self.addPermanentWidget(widget)
            widget.hide()
        self.message, self.shows_score = "", True
        self._said = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._said.timeout.connect(lambda: setattr(self, "message", ""))
        self._job: Job | None = None
        self._seen: list[Job] = []
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        viewport.hovered.connect(self._show_text)
        session.frame_ready.connect(self._follow)
        analysis.changed.connect(self._follow)

    def add_link(self, link: QWidget) -> None:
        """Put a link after the verdict."""
        self._row.insertWidget(self._row.indexOf(self.pointed), link)
        self._row.insertSpacing(self._row.indexOf(link), 12)

    def say(self, message: str) -> None:
        """Show a message for a few seconds, beside the counts."""
        self.message = message
        self._said.start()
        self._show_text()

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
        main, analysis = self._session.main, self._analysis
        parts = self._counts(main) if main else []
        if len(self._session.setups) > 1:
            parts.insert(0, self._session.run_names[0])
        self.text.setText(_BETWEEN.join(parts))
        verdict = analysis.verdict if main and self.shows_score else ""
        words = self.text.text() + verdict + self.message
        if self.message and self.fontMetrics().horizontalAdvance(words) > 0.75 * self.width():
            verdict = ""  # a long message needs its room
        self.verdict.setText(_BETWEEN + verdict if verdict else "")
        self.verdict.setToolTip(as_tooltip(analysis.verdict_detail) if verdict else "")
        self.rewound.setVisible(bool(main and main.ticks < self._session.frame.furthest))
        self.pointed.setText(self.message or self._pointed(main))

    def _counts(self, main: RunFrame) -> list[str]:
        if not main.algorithm.moves:
            counts = [
                tr("sweeps: {count:,}", count=main.episodes),
                tr("backups: {count:,}", count=main.steps),
            ]
        else:
            counts = [
                tr("episodes: {count:,}", count=main.episodes),
                tr("steps: {count:,}", count=main.steps),
            ]
            if main.cut_episodes:
                counts[0] = tr(
                    "episodes: {count:,} ({cut:,} cut short)",
                    count=main.episodes,
                    cut=main.cut_episodes,
                )
        return counts

    def _pointed(self, main: RunFrame | None) -> str:
        cell, world = self._viewport.hover, self._viewport.world
        # A new world is announced to others before the viewport forgets the pointed cell.
        if cell is None or any(map(operator.ge, cell, world.space.shape)):
            return ""
        text = world.describe_place(self._viewport.index_of(cell))
        if main and (cover := self._analysis.cover):
            main = cover.over(main)
        if main and (state := main.snapshot.state_at(cell)) is not None:
            text += main.compiled.space.layer_suffix(state)
        value = main.snapshot.value_at(cell) if main and self.shows_score else math.nan
        return text if math.isnan(value) else f"{text}, V = {number(value)}"
