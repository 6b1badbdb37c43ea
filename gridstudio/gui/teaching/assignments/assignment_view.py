"""Doing homework: a student's pages, which take answers and never say whether they are right."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.assignments.student_file import StudentFile, StudentPage
from gridstudio.files.assignments.task_answers import answered_page
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.live.session import Session
from gridstudio.gui.storage.choosing import choose_to_write
from gridstudio.gui.teaching.answering import AnswerCard, panel_button
from gridstudio.gui.teaching.assignments.homework import Homework, write
from gridstudio.gui.teaching.assignments.task_card import TaskCard
from gridstudio.gui.teaching.lesson_view import SetUp
from gridstudio.gui.teaching.prose import Card, Prose, Scroller, Title, plain, wrapping
from gridstudio.gui.widgets.controls import heading_label, quiet_label
from gridstudio.studies.teaching.answers import parse_answer, written
from gridstudio.studies.teaching.assignments.records import Answer, letter
from gridstudio.studies.teaching.assignments.wording import changed_numbers, own_numbers
from gridstudio.studies.teaching.lesson import Page, read

_DRAFT_MS = 500


class AssignmentView(QWidget):
    opened = Signal()
    asking_changed = Signal()
    tool_wanted = Signal(str)

    def __init__(self, session: Session, jobs: Jobs, set_up: SetUp) -> None:
        super().__init__()
        self._session, self._jobs, self._set_up = session, jobs, set_up
        self.homework: Homework | None = None
        self.index = 0
        self._make_page()
        self.name, self.tally = wrapping(quiet_label()), plain()
        self.previous = panel_button(
            tr("Previous"), tr("Go to the previous page."), lambda: self._turn(-1)
        )
        self.next = panel_button(tr("Next"), tr("Go to the next page."), lambda: self._turn(1))
        self.save = panel_button(
            tr("Save submission…"),
            tr("Write the one file to hand in. You can open it again, and go on."),
            self._choose_file,
            "content-save-outline",
        )
        self._place = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.name)
        column.addWidget(self.page, 1)
        for widgets in ((self.previous, self._place, self.next), (self.tally, self.save)):
            row = QHBoxLayout()
            row.setContentsMargins(0, 0, 6, 0)
            for widget in widgets:
                row.addWidget(widget, isinstance(widget, QLabel))
            column.addLayout(row)
        self.setFocusProxy(self.page)
        self._drafting = QTimer(self, singleShot=True, interval=_DRAFT_MS)
        self._drafting.timeout.connect(self._keep_draft)
        self.answer.edited.connect(self._note_entry)
        self.answer.field.editingFinished.connect(self._check_number)
        self.task.edited.connect(lambda: self._note(self.task.answer))

    def _make_page(self) -> None:
        tooltip = tr("Set this page's world and learners up again.")
        self.title, self.text, self.trial = Title(), Prose(), Card(tr("Try it"))
        self.own, self.elsewhere = (
            Card(tr("Your numbers on this page")),
            Card(tr("Another world is on show")),
        )
        self.answer, self.task = AnswerCard(""), TaskCard(self._session)
        self.numbers, self.changed = plain(), wrapping(heading_label(""))
        self.changed.setWordWrap(True)
        self.own.column.addWidget(self.numbers)
        self.own.column.addWidget(self.changed)
        self.come_back = panel_button(tr("Open this page's world"), tooltip, lambda: self._turn(0))
        self.again = panel_button(tr("Set up again"), tooltip, lambda: self._turn(0), "restore")
        self.again.setFlat(True)
        self.rice = panel_button(
            tr("Throw rice"), tr("Open this page's tool."), lambda: self.tool_wanted.emit("rice")
        )
        self.elsewhere.column.addWidget(self.come_back, 0, Qt.AlignmentFlag.AlignLeft)
        self.trial.column.addWidget(self.rice, 0, Qt.AlignmentFlag.AlignLeft)
        for widget in (self.own.prose, self.elsewhere.prose, self.elsewhere, self.answer.check):
            widget.hide()
        self.notice = wrapping(quiet_label(not_an_exam()))
        cards = self.own, self.answer, self.task, self.trial
        self.page = Scroller(
            tr("Assignment"), self.elsewhere, self.notice, self.title, self.text, *cards
        )
        self.page.column.insertWidget(
            self.page.column.indexOf(self.trial) + 1, self.again, 0, Qt.AlignmentFlag.AlignLeft
        )

    @property
    def asking(self) -> Page | None:
        """The page, if the exact values would answer it. Making a world or settings needs them."""
        shown = self._shown
        return (
            shown.page
            if shown and shown.asked and not (shown.page.task and shown.page.task.wants)
            else None
        )

    def begin(self, homework: Homework) -> None:
        """Open a student's file where the work stopped."""
        index = homework.first_page
        self._set_up(_as_left(homework, index), partial(self._open, homework, index))

    def take_over(self, old: "AssignmentView") -> None:
        """Show the page of a window that has closed. Its world and learners are in place."""
        if old.homework:
            self._open(old.homework, old.index)

    def show_whether_set_up(self, is_set_up: bool) -> None:
        self.elsewhere.setVisible(not is_set_up)
        self.task.show_whether_set_up(is_set_up)

    def commit(self) -> None:
        """Take what is still only in the window, and keep it in the draft."""
        self.task.commit()
        if self._drafting.isActive():
            self._keep_draft()

    def hideEvent(self, event: QHideEvent) -> None:
        self.commit()
        super().hideEvent(event)

    @property
    def _shown(self) -> StudentPage | None:
        return self.homework.file.pages[self.index] if self.homework else None

    def _open(self, homework: Homework, index: int) -> None:
        self.homework = homework
        self.name.setText(f"{read(homework.file.title)} · {homework.file.student.label}")
        self._show(index)
        self.opened.emit()

    def _turn(self, by: int) -> None:
        if self.homework:
            self.commit()  # first, so that setting this page up again keeps its answer
            index = self.index + by
            self._set_up(_as_left(self.homework, index), partial(self._show, index))

    def _show(self, index: int) -> None:
        assert self.homework
        self.index, pages = index, self.homework.file.pages
        page, asked = pages[index].page, pages[index].asked
        self.notice.setVisible(index == 0)
        self.title.say(read(page.title))
        self.text.say(read(page.text))
        numbers = own_numbers(page, pages[index].own)
        new = changed_numbers(pages[index - 1].page, page, pages[index].own) if index else []
        self.numbers.setText(_in_a_row(numbers))
        self.changed.setText(tr("Not as on the page before: {numbers}", numbers=_in_a_row(new)))
        self.changed.setVisible(bool(new))
        self.own.setVisible(bool(numbers))
        self.trial.prose.say(read(page.trial))
        self.rice.setVisible(page.tool == "rice")
        self.trial.setVisible(bool(page.trial) or page.tool == "rice")
        self.answer.setVisible(bool(asked and not page.task))
        given = self.homework.answers.get(asked.name, Answer()) if asked else Answer()
        self.task.show_task(page, given)
        if asked:
            card = self.task if page.task else self.answer
            heading = tr("Question {number}", number=asked.name[1:])
            worth = tr("points: {points}", points=written(float(page.points), 2))
            card.heading.setText(heading if page.points == 1 else f"{heading} ({worth})")
            card.prose.say(read(asked.text))
            letters = [letter(at) for at in range(len(asked.choices))]
            if asked.choices:
                pairs = zip(letters, asked.choices, strict=True)
                self.answer.ask_choice([f"{name}. {read(text)}" for name, text in pairs])
            else:
                self.answer.ask_number(asked.decimals)
            typed = "" if letters or page.task else given.text
            self.answer.fill_in(typed, letters.index(given.text) if given.text in letters else -1)
        self.page.verticalScrollBar().setValue(0)
        self.page.setFocus()
        self._place.setText(tr("{page} of {count}", page=index + 1, count=len(pages)))
        self.previous.setEnabled(index > 0)
        self.next.setEnabled(index + 1 < len(pages))
        self._show_tally()
        self.asking_changed.emit()

    def _note_entry(self) -> None:
        chosen = self.answer.choices.checkedId()
        self.answer.problem.say("")
        self._note(Answer(letter(chosen) if chosen >= 0 else self.answer.field.text().strip()))

    def _check_number(self) -> None:
        try:
            if typed := self.answer.field.text().strip():
                parse_answer(typed)
        except InputError as error:
            self.answer.problem.say(str(error))

    def _note(self, answer: Answer) -> None:
        if self.homework and (shown := self._shown) and shown.asked:
            self.homework.answer(shown.asked.name, answer)
            self._drafting.start()
            self._show_tally()

    def _keep_draft(self) -> None:
        self._drafting.stop()
        if self.homework:
            self.homework.keep_draft()

    def _show_tally(self) -> None:
        homework = self.homework
        assert homework
        done, count = len(homework.answered), len(homework.questions)
        tally = tr("Answered: {done} of {count}.", done=done, count=count)
        state = tr("Saved.") if homework.is_saved else tr("Not saved yet.")
        self.tally.setText(f"{tally}\n{state}" if done else tally)

    def _choose_file(self) -> None:
        self.commit()
        if homework := self.homework:
            title, kinds = tr("Save the submission"), {".toml": tr("Submissions")}
            choose_to_write(
                self.window(), title, homework.proposed, kinds, partial(self._save, homework)
            )

    def _save(self, homework: Homework, path: Path) -> None:
        file = homework.submission()

        def done(saved: StudentFile) -> None:
            homework.note_saved(saved, path)
            self._show_tally()
            blank = [
                name[1:] for name in homework.questions if name not in saved.submission.answers
            ]
            said = [tr("Saved {path}. Hand in that one file.", path=path)]
            if blank:
                said.append(tr("Questions without an answer: {numbers}.", numbers=", ".join(blank)))
            self._session.message.emit(" ".join(said))

        self._jobs.start(
            tr("Saving"), lambda progress: write(file, path), lambda _: done(file), writes=True
        )


def not_an_exam() -> str:
    return tr(
        "This is homework, not a secure exam: Grid Studio can work the answers out. Nothing is "
        "marked until it is handed in."
    )


def _in_a_row(numbers: list[str]) -> str:
    """Return them as one text, which wraps between the short ones and not within them."""
    return "\u00a0· ".join(
        each.replace(" ", "\u00a0") if len(each) < 30 else each for each in numbers
    )


def _as_left(homework: Homework, index: int) -> Page:
    """Return a page with the student's own drawing or settings, if there are any."""
    page, asked = homework.file.pages[index].page, homework.file.pages[index].asked
    if asked and page.task and page.task.wants and (answer := homework.answers.get(asked.name)):
        with suppress(InputError):
            return answered_page(page, answer.text)
    return page
