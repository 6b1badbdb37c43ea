"""One page of a lesson: its text, its question, and the engine's verdict."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal

from gridstudio.core.errors import InputError
from gridstudio.core.text import later, tr
from gridstudio.gui.jobs import Jobs, Latest
from gridstudio.gui.teaching.answering import AnswerCard, Verdict, panel_button
from gridstudio.gui.teaching.notebook import Attempt
from gridstudio.gui.teaching.prose import Card, Prose, Scroller, Title, wrapping
from gridstudio.gui.widgets.controls import ProblemLabel
from gridstudio.studies.teaching.answers import agrees
from gridstudio.studies.teaching.lesson import Page, Question, Text, read
from gridstudio.studies.teaching.marking import WorkedAnswer, solve_page

TOOL_TITLES = {"rice": later("Throw rice"), "exercise": later("Work out the next update")}


class PageView(Scroller):
    answered = Signal()  # the question was answered rightly, or its answer was shown
    attempted = Signal(object)  # the `Attempt`, whenever it changes
    asking_changed = Signal()
    tool_wanted = Signal(str)
    written = Signal(object, bool)  # a page has come on show, or else its numbers have

    def __init__(self, jobs: Jobs) -> None:
        title, text, problem = Title(), Prose(), ProblemLabel()
        answer, trial, verdict = AnswerCard(tr("Predict")), Card(tr("Try it")), Verdict()
        super().__init__(tr("Lesson"), title, text, answer, verdict, trial, wrapping(problem))
        self.title, self.text, self.problem = title, text, problem
        self.answer, self.trial, self.verdict = answer, trial, verdict
        self.tool = panel_button("", tr("Open this page's tool."), self._open_tool)
        trial.column.addWidget(self.tool, 0, Qt.AlignmentFlag.AlignLeft)
        self.solution: WorkedAnswer | None = None
        self._solver = Latest(jobs)
        self.asking: Page | None = None  # the page, while its question waits for an answer
        self._page: Page | None = None
        self._attempt = Attempt()
        self._recalling = False  # while the verdict to come is one that was given before
        self._waiting: Callable[[Question, WorkedAnswer], None] | None = None
        answer.typed.connect(lambda number: self._when_solved(partial(self._mark_number, number)))
        answer.chose.connect(lambda index: self._when_solved(partial(self._mark_choice, index)))
        verdict.gave_up.connect(lambda: self._when_solved(self._reveal))
        answer.edited.connect(self._note_entry)

    def show_page(self, page: Page, attempt: Attempt) -> None:
        """Show a page, with its question as it was left."""
        self._page, self.solution, self._waiting = page, None, None
        self._attempt, self._recalling = attempt, False
        question = page.question
        self.answer.setVisible(question is not None)
        if question and question.choices:
            self.answer.ask_choice([read(choice.text) for choice in question.choices])
        elif question and question.answer:
            self.answer.ask_number(question.answer.decimals)
        self.tool.setVisible(bool(page.tool))
        self.tool.setText(tr(TOOL_TITLES[page.tool]) if page.tool else "")
        self.tool.setAccessibleName(self.tool.text() or tr("Open this page's tool."))
        self.trial.setVisible(bool(page.trial or page.tool))
        self.verdict.hide()
        self.problem.say("")
        self._write(page, {})
        self.verticalScrollBar().setValue(0)
        self._ask(page if question and not attempt.settled else None)
        self.answer.fill_in(attempt.typed, attempt.chosen)
        if attempt.checked:
            self.answer.submit()
        elif attempt.shown:
            self._waiting = self._reveal
        self.answer.problem.say("")
        self._recalling = self._waiting is not None
        solved = partial(self._solved, page)
        self._solver.start("", partial(solve_page, page), solved, solved)

    def stop(self) -> None:
        self._solver.cancel()
        self._ask(None)

    def _note(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.attempted.emit(attempt)

    def _note_entry(self) -> None:
        typed, chosen = self.answer.field.text(), self.answer.choices.checkedId()
        # A right answer is not lost to what is typed over it, unless that is checked too.
        if not (self._attempt.settled and self._attempt.checked):
            self._note(self._attempt._replace(typed=typed, chosen=chosen, checked=False))

    def _conclude(self, checked: bool, settled: bool) -> None:
        """Note a verdict, unless it is only being given again."""
        recalled, self._recalling = self._recalling, False
        if recalled:
            return
        typed, chosen, old = (
            self.answer.field.text(),
            self.answer.choices.checkedId(),
            self._attempt,
        )
        if settled or not old.settled:
            self._note(Attempt(typed, chosen, checked, not checked, settled))
        if settled:
            self._ask(None)
            self.answered.emit()

    def _ask(self, page: Page | None) -> None:
        self.asking = page
        self.asking_changed.emit()

    def _write(self, page: Page, fields: Mapping[str, str]) -> None:
        self.title.say(read(page.title))
        self.text.say(read(page.text, fields))
        self.trial.prose.say(read(page.trial, fields))
        self.answer.prose.say(read(page.question.text, fields) if page.question else "")
        self.written.emit(page, self.solution is None)

    def _solved(self, page: Page, solution: WorkedAnswer | InputError) -> None:
        if isinstance(solution, InputError):
            self.answer.hide()
            self._ask(None)
            self.problem.say(tr("This page cannot be checked. {reason}", reason=solution))
            return
        self.solution = solution
        self._write(page, solution.fields)
        if self._waiting:
            self.answer.problem.say("")
            self._when_solved(self._waiting)

    def _when_solved(self, mark: Callable[[Question, WorkedAnswer], None]) -> None:
        self._waiting = mark
        if self.solution is None:
            self._recalling = False
            self.answer.problem.say(tr("One moment: the answer is still being worked out."))
        elif self._page and self._page.question:
            mark(self._page.question, self.solution)

    def _mark_number(self, number: float, question: Question, solution: WorkedAnswer) -> None:
        assert question.answer is not None
        assert solution.answer is not None
        right = agrees(number, solution.answer, question.answer.decimals)
        self._judge(right, question, solution, {})

    def _mark_choice(self, index: int, question: Question, solution: WorkedAnswer) -> None:
        right = index in solution.right_choices
        self._judge(right, question, solution, question.choices[index].reply)

    def _judge(self, right: bool, question: Question, solution: WorkedAnswer, reply: Text) -> None:
        if right:
            self.verdict.right(read(question.explanation, solution.fields))
        else:
            self.verdict.wrong(read(reply or question.hint, solution.fields))
        self._conclude(checked=True, settled=right)

    def _reveal(self, question: Question, solution: WorkedAnswer) -> None:
        texts = [read(question.choices[index].text) for index in solution.right_choices]
        answer = " / ".join(texts) if texts else solution.fields["answer"]
        self.verdict.reveal(answer, read(question.explanation, solution.fields))
        self._conclude(checked=False, settled=True)

    def _open_tool(self) -> None:
        if self._page:
            self.tool_wanted.emit(self._page.tool)
