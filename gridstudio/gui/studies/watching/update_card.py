"""A watched program's last update, or its first wrong one, in words and numbers."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QVBoxLayout, QWidget

from gridstudio.core.numbers import number
from gridstudio.core.text import tr
from gridstudio.drawing.grid.frame import paint_card
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.widgets.controls import heading_label, push_button, quiet_label, text_label
from gridstudio.studies.watching.difference import (
    WatchedDifference,
    entry_label,
    expected_calculation,
    story_of,
)
from gridstudio.studies.watching.frames import ProgramFrame, WatchSubject


def _say(label: QLabel, text: str) -> None:
    label.setText(text)
    label.setVisible(bool(text))


class UpdateCard(QWidget):
    """The first wrong update stays at the top once there is one. Below it is the latest step."""

    def __init__(self, search: Callable[[], object]) -> None:
        super().__init__()
        self.headline, self.cause = text_label(), text_label()
        self.wrong_story, self.evidence = quiet_label(), quiet_label()
        self.ours, self.theirs = text_label(), text_label()
        self.story, self.calculation, self.verdict = text_label(), text_label(), quiet_label()
        self.notes = text_label()
        self.search = push_button(
            tr("Find the cause"),
            tr("Run on until the wrong updates single out one mistake."),
            search,
        )
        title = heading_label(tr("The first wrong update"))
        for label in (title, self.notes):
            label.setForegroundRole(QPalette.ColorRole.BrightText)
        self.cause.setFont(title.font())
        self.wrong = QWidget()
        self._fill(
            self.wrong,
            *(title, self.headline, self.wrong_story, heading_label(tr("Expected")), self.ours),
            *(heading_label(tr("Yours")), self.theirs, self.cause, self.evidence, self.search),
        ).setContentsMargins(0, 0, 0, 10)
        self.wrong.hide()
        self.latest, body = QWidget(), QWidget()
        lines = heading_label(tr("This step")), self.story, self.calculation, self.verdict
        self._fill(self.latest, *lines).setContentsMargins(0, 0, 0, 0)
        self._fill(body, self.wrong, self.latest, self.notes).addStretch()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidget(body)
        for each in (body, scroll.viewport()):
            each.setAutoFillBackground(False)
        self._fill(self, scroll).setContentsMargins(3, 3, 3, 3)
        self.story.setText(tr("Your program has not taken a step yet."))

    @staticmethod
    def _fill(parent: QWidget, *parts: QWidget) -> QVBoxLayout:
        layout = QVBoxLayout(parent)
        layout.setSpacing(5)
        for part in parts:
            layout.addWidget(part)
            if isinstance(part, QLabel):
                part.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        return layout

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), style_of(self))

    def show_frame(self, frame: ProgramFrame, subject: WatchSubject) -> None:
        step, seen, expectation = frame.step, frame.seen, subject.expectation
        _say(self.notes, "\n".join(map(tr, frame.notes)))
        if not frame.has_gone_wrong:
            self.wrong.hide()  # a table that had never changed has changed after all
        if step is None:
            return
        self.story.setText(story_of(step, subject.world))
        lines = []
        if seen and expectation and seen.step == step and seen.is_known:
            lines.append(expected_calculation(seen, expectation, digits=4))
        if frame.entries is not None and step.state < len(frame.entries):
            at = (step.state, step.action)[: frame.entries.ndim]
            entry = entry_label(frame.entries.ndim == 2, step.state, step.action)
            value = number(frame.entries[at], 4)
            lines.append(tr("Your table has {entry} = {value}.", entry=entry, value=value))
        _say(self.calculation, "\n".join(lines))
        verdict = ""
        if expectation is None:
            verdict = tr("To have each update tested, give watch expect=, alpha= and gamma=.")
        elif not frame.has_gone_wrong:
            verdict = tr("Updates tested so far: {count:,}. None is wrong.", count=frame.checked)
        _say(self.verdict, verdict)

    def show_difference(self, difference: WatchedDifference, can_search: bool) -> None:
        self.headline.setText(difference.headline)
        self.wrong_story.setText(difference.story)
        self.ours.setText(difference.our_calculation)
        self.theirs.setText(difference.their_calculation)
        _say(self.cause, "\n".join(difference.slips))
        _say(self.evidence, difference.evidence)
        self.search.setVisible(can_search and not difference.slips)
        self.wrong.show()
