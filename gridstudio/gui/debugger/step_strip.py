"""The strip under the panes: the timeline, and the last step in words and numbers."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.debugger.equation_view import EquationView
from gridstudio.gui.debugger.timeline import Timeline
from gridstudio.gui.live.session import Session
from gridstudio.gui.widgets.controls import describe, heading_label, quiet_label, text_label
from gridstudio.runs.debug.explanation import Explanation

_READABLE_MS = 150  # text that changes faster than this is only a blur
_MOST_OF_WINDOW = 0.27


class StepStrip(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.timeline, self.equations = Timeline(session), EquationView()
        self.story, self.remarks = text_label(), quiet_label()
        top = QHBoxLayout()
        top.addWidget(heading_label(tr("This step")))
        top.addWidget(self.timeline, 1)

        self._page = QWidget()
        words = QVBoxLayout(self._page)
        words.setContentsMargins(0, 0, 0, 0)
        words.setSpacing(2)
        for widget in (self.story, self.equations, self.remarks):
            words.addWidget(widget)
        words.addStretch()
        self._scroll = describe(QScrollArea(widgetResizable=True), tr("This step"), "")
        self._scroll.setWidget(self._page)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 0, 10, 2)
        column.setSpacing(2)
        column.addLayout(top)
        column.addWidget(self._scroll)

        self._blink = QTimer(self, singleShot=True, interval=_READABLE_MS)
        self._blink.timeout.connect(self._show)
        session.frame_ready.connect(self._follow)
        session.restarted.connect(self._start_afresh)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._scroll.setFixedHeight(round(self.fontMetrics().height() * 4.3) + 6)
        self._show()

    def _follow(self) -> None:
        if not self._session.running or self._session.worker.rate < 1000 / _READABLE_MS:
            self._show()
        elif not self._blink.isActive():
            self._blink.start()

    def _show(self) -> None:
        main = self._session.main
        explanation = main.explanation if main else Explanation([], [], [])
        story = explanation.story
        if main and main.failed:
            story = [tr("Stopped by a mistake in the rule. Back shows the steps before it.")]
        elif main and main.finished:
            story = [tr("Finished.")]
        if reason := self._session.frame.reason:
            story = [tr("Stopped: {reason}", reason=reason), *story]
        if not story and not (main and main.ticks):
            story = [tr("Press Run to watch it learn, or Step to see one update with its numbers.")]
        self.story.setText(" ".join(story))
        self.equations.show_lines(explanation.lines, main.compiled.world if main else None)
        self.equations.setAccessibleDescription(
            "" if self._session.running else explanation.as_text()
        )
        remarks = [line.remark for line in explanation.lines if line.remark]
        self.remarks.setText("   ".join([*remarks, *explanation.assumptions]))
        self.remarks.setVisible(bool(self.remarks.text()))
        # It only ever grows during a run, so that the panes above do not jump about.
        needed = self._page.heightForWidth(self._scroll.viewport().width())
        if self.isVisible() and needed > self._scroll.height():
            most = round(self.window().height() * _MOST_OF_WINDOW)
            self._scroll.setFixedHeight(max(min(needed, most), self._scroll.height()))
