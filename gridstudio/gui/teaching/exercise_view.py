"""Work out the next update: the run waits just before it until the student has answered."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.gui.jobs import Job
from gridstudio.gui.live.session import Session
from gridstudio.gui.teaching.answering import AnswerCard, Verdict, panel_button
from gridstudio.gui.teaching.prose import Card, Scroller, Title, plain, wrapping
from gridstudio.gui.widgets.controls import ProblemLabel
from gridstudio.runs.live.live_runs import LiveRuns
from gridstudio.runs.run import Run, RunConfig, Until
from gridstudio.studies.teaching.puzzle import Puzzle, next_puzzle


class _Posed(NamedTuple):
    puzzle: Puzzle
    skipped: int  # ticks
    # Only to be compared, on the worker.
    run: Run
    config: RunConfig


def _pose(live: LiveRuns, progress: Progress) -> _Posed:
    run = live.main.run
    puzzle = next_puzzle(run, progress)
    skipped = puzzle.tick - 1 - run.ticks
    live.finish(Until(ticks=puzzle.tick - 1), progress)
    return _Posed(puzzle, skipped, run, run.config)


def _make_step(posed: _Posed, live: LiveRuns, progress: Progress) -> bool:
    run, tick = posed.run, posed.puzzle.tick
    waiting = bool(live.histories) and live.histories[0].run is run and run.ticks == tick - 1
    if waiting := waiting and run.config is posed.config:
        live.finish(Until(ticks=tick), progress)
    return waiting


class ExerciseView(QWidget):
    asking_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._posed: _Posed | None = None
        self._posing: Job | None = None
        self._step_made = False
        self.asking = False  # while a question is on show that waits for its answer
        self.typed_before = ""  # for the question to come, in a window that has closed
        self.title, self.story, self.problem = Title(), plain(), ProblemLabel()
        self.rule, self.givens = Card(tr("The rule")), Card(tr("Given"))
        self.answer, self.verdict = AnswerCard(tr("Work it out")), Verdict()
        self._parts = self.rule, self.givens, self.answer
        self.another = panel_button(tr("Another"), tr("Go on to the next update."), self.pose)
        shown = self.title, self.story, *self._parts, self.verdict, wrapping(self.problem)
        self.scroller = Scroller(tr("Exercise"), *shown)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.scroller, 1)
        column.addWidget(self.another, 0, Qt.AlignmentFlag.AlignRight)
        self.answer.typed.connect(self._mark)
        self.verdict.gave_up.connect(self._reveal)
        session.restarted.connect(lambda: self._ask(False))

    @property
    def puzzle(self) -> Puzzle | None:
        return self._posed.puzzle if self._posed else None

    def pose(self) -> None:
        session = self._session
        if self._posing:
            self._posing.cancel()
        self._posed, self._step_made = None, False
        self._ask(True)
        for part in (*self._parts, self.verdict, self.problem, self.another):
            part.hide()
        self.title.say(tr(session.setups[0].algorithm.title))
        self.story.clear()
        session.pause()
        self._posing = session.call(tr("Finding an update"), _pose, self._show, refused=self._show)

    @property
    def unanswered(self) -> bool:
        return self._posed is not None and not self._step_made

    def hideEvent(self, event: QHideEvent) -> None:
        # Not when the window is only minimised.
        if not event.spontaneous():
            self._ask(False)

    def _ask(self, asking: bool) -> None:
        self.asking = asking
        self.asking_changed.emit()

    def _show(self, posed: _Posed | InputError) -> None:
        if isinstance(posed, InputError):
            self._ask(False)
            self.problem.say(str(posed))
            self.another.show()
            return
        self._posed, puzzle = posed, posed.puzzle
        self._ask(self.isVisible())
        skipped = tr("The run has gone ahead to the next update that changes something.")
        coming = tr("Next: {story}", story=puzzle.story)
        self.story.setText(f"{skipped}\n{coming}" if posed.skipped else coming)
        self.rule.prose.say("\n".join(f"> {rule}" for rule in puzzle.rules))
        self.givens.prose.say("\n".join(f"> {row.as_text()}" for row in puzzle.givens))
        self.answer.prose.say(tr("What does {entry} become?", entry=puzzle.asked))
        self.answer.ask_number(puzzle.decimals)
        self.answer.fill_in(self.typed_before, -1)
        self.typed_before = ""
        for part in self._parts:
            part.show()
        self.scroller.verticalScrollBar().setValue(0)
        self.answer.field.setFocus()

    def _mark(self, number: float) -> None:
        if self.puzzle and self.puzzle.accepts(number):
            self.verdict.right("\n\n".join(self.puzzle.working))
            self._make_step()
        else:
            self.verdict.wrong(
                tr("Work out the brackets first, multiply before you add, and mind the signs.")
            )

    def _reveal(self) -> None:
        if self.puzzle:
            self.verdict.reveal(self.puzzle.key_text, "\n\n".join(self.puzzle.working))
            self._make_step()

    def _make_step(self) -> None:
        posed = self._posed
        if posed and not self._step_made:
            self._step_made = True
            self._ask(False)
            self.another.show()
            self.another.setFocus()
            self._session.call(
                "", lambda live, progress: _make_step(posed, live, progress), self._after_step
            )

    def _after_step(self, made: bool) -> None:
        if not made:
            self.problem.say(tr("The run has changed since the question, so no step was made."))
