"""A task on the page of an ordinary lesson, where the engine judges it at once."""

from functools import partial

from PySide6.QtCore import Qt

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.gui.jobs import Jobs, Latest
from gridstudio.gui.live.session import Session
from gridstudio.gui.teaching.answering import panel_button
from gridstudio.gui.teaching.assignments.task_card import TaskCard
from gridstudio.gui.teaching.page_view import PageView
from gridstudio.studies.teaching.assignments.conditions import (
    draw_targets,
    has_open_conditions,
    with_targets,
)
from gridstudio.studies.teaching.assignments.draws import Draws
from gridstudio.studies.teaching.assignments.records import Answer, Verdict
from gridstudio.studies.teaching.lesson import Page, Text, read
from gridstudio.studies.teaching.markup import escaped


class LessonTask(TaskCard):
    """It puts itself on the `view`, and follows its pages."""

    def __init__(self, view: PageView, session: Session, jobs: Jobs) -> None:
        super().__init__(session)
        self._view, self._work = view, Latest(jobs)
        self.heading.setText(tr("Task"))
        self.check = panel_button(tr("Check"), tr("See whether that is right."), self._check)
        self.column.addWidget(self.check, 0, Qt.AlignmentFlag.AlignRight)
        view.column.insertWidget(view.column.indexOf(view.answer), self)
        view.written.connect(self._follow)

    def _follow(self, page: Page, is_new: bool) -> None:
        self.prose.say(self._read(page.task.text) if page.task else "")
        if not is_new:
            return
        self._work.cancel()
        self.show_task(page, Answer())
        self.check.setEnabled(not has_open_conditions(page))
        if has_open_conditions(page):
            self._work.start("", partial(_with_some_targets, page), self._aim, self._refused)

    def _aim(self, page: Page) -> None:
        self.show_task(page, self.answer)
        self.check.setEnabled(True)

    def _check(self) -> None:
        from gridstudio.api.judge_task import judge_task

        self.commit()
        if self.page and self.answer:
            work = partial(judge_task, self.page, self.answer)
            self._work.start(tr("Checking"), work, self._say, self._refused)
        elif self.problem.isHidden():
            self.problem.say(tr("There is no answer."))

    def _say(self, verdict: Verdict) -> None:
        assert self.page
        task = self.page.task
        assert task
        if verdict.is_right:
            self._view.verdict.right(self._read(task.explanation))
            return
        said = [*map(escaped, [verdict.text, *verdict.details.splitlines()]), self._read(task.hint)]
        self._view.verdict.wrong("\n\n".join(filter(None, said)))
        self._view.verdict.show_answer.hide()  # a task has no one answer

    def _refused(self, error: InputError) -> None:
        self.problem.say(tr("This page cannot be checked. {reason}", reason=error))

    def _read(self, text: Text) -> str:
        return read(text, self._view.solution.fields if self._view.solution else {})


def _with_some_targets(page: Page, progress: Progress) -> Page:
    return with_targets(page, draw_targets(page, Draws(), progress).numbers)
