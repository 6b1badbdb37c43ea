"""Where a student answers a task: with the drawing, with settings, or with a file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit

from gridstudio.core.errors import InputError, at
from gridstudio.core.limits import MAX_ATTACHMENT_BYTES
from gridstudio.core.parameters import Value
from gridstudio.core.reading import EncodedPath
from gridstudio.core.text import later, tr
from gridstudio.files.assignments import task_answers
from gridstudio.files.safe import read_bytes
from gridstudio.gui.live.session import Session
from gridstudio.gui.storage.choosing import choose_rows
from gridstudio.gui.storage.encoding_dialog import when_readable
from gridstudio.gui.teaching.answering import NEUTRAL, panel_button
from gridstudio.gui.teaching.prose import Card, plain, wrapping
from gridstudio.gui.widgets.controls import ProblemLabel, describe, quiet_label
from gridstudio.studies.teaching.assignments.conditions import condition_in_words, settings_as_text
from gridstudio.studies.teaching.assignments.options import changeable
from gridstudio.studies.teaching.assignments.records import Answer
from gridstudio.studies.teaching.lesson import Page
from gridstudio.world.edits import World

_PAUSE_MS = 200  # in drawing, before the drawing is taken
_TABLES = {
    "optimal": later("Hand in the optimal V or Q table, right to within {tolerance:g}."),
    "random": later("Hand in the random policy's V or Q table, right to within {tolerance:g}."),
    "painted": later("Hand in the painted policy's V or Q table, right to within {tolerance:g}."),
}


class TaskCard(Card):
    edited = Signal()  # `answer` has changed

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.tint = NEUTRAL
        self._session, self.page, self.answer = session, None, Answer()
        self._world: World | None = None  # the document's, while that is this page's
        self.terms, self.state, self.problem = plain(), wrapping(quiet_label()), ProblemLabel()
        example = tr("Write settings as in gamma=0.9; alpha=0.5.")
        self.field = describe(QLineEdit(), tr("Your answer"), example)
        self.use = panel_button(
            tr("Use the settings on show"),
            tr("Answer with the rules and parameters that the window has now."),
            self._take_settings,
        )
        self.choose = panel_button(
            tr("Choose a file…"), tr("A copy of the file goes into your answer."), self._choose
        )
        for widget in (self.terms, self.field, self.state, wrapping(self.problem)):
            self.column.addWidget(widget)
        for button in (self.use, self.choose):
            self.column.addWidget(button, 0, Qt.AlignmentFlag.AlignLeft)
        self._drawing = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._drawing.timeout.connect(self._take_drawing)
        session.document.edited.connect(self._follow_edit)
        self.field.textEdited.connect(lambda text: self._set(Answer(text)))
        self.field.editingFinished.connect(self._check_settings)
        self.hide()

    page: Page | None

    @property
    def kind(self) -> str:
        return self.page.task.kind if self.page and self.page.task else ""

    def show_task(self, page: Page | None, answer: Answer) -> None:
        """Show a page's task with its answer so far. With no task, the card is hidden."""
        self.page, self.answer = page, answer
        self._drawing.stop()
        self.setVisible(bool(kind := self.kind))
        for widget in (self.field, self.use):
            widget.setVisible(kind == "settings")
        self.choose.setVisible(kind in ("table", "policy", "log"))
        self.field.setText(answer.text if kind == "settings" else "")
        if page and page.task:
            self.terms.setText("\n".join(_terms(page)))
            self.field.setPlaceholderText("; ".join(f"{name}=…" for name in page.task.change))
        self._show_state()

    def show_whether_set_up(self, is_set_up: bool) -> None:
        self._world = self._session.document.world if is_set_up else None

    def commit(self) -> None:
        """Take what the student has made in the window, before the page is left or saved."""
        document = self._session.document
        if document.world is not self._world or not self.page:
            return
        if self._drawing.isActive():
            self._take_drawing()
        if self.kind == "world" and self.answer and self.problem.isHidden() and not document.path:
            document.undo_stack.setClean()  # the answer holds it, so no one need ask to save it
        if self.kind == "settings" and not self.answer:
            usual = self.page.world.rules.as_dict() | dict(self.page.learners[0].parameters)
            if any(value != usual[name] for name, value in self._settings().items()):
                self._take_settings()

    def _set(self, answer: Answer) -> None:
        self.answer = answer
        self._show_state()
        self.edited.emit()

    def _show_state(self) -> None:
        self.problem.say("")
        if self.kind == "world":
            drawn, blank = tr("Your drawing is your answer."), tr("Draw in the World pane.")
            self.state.setText(drawn if self.answer else blank)
        else:
            self.state.setText(tr("Your file: {name}", name=self.answer.text))
        self.state.setVisible(self.kind == "world" or bool(self.answer.data))

    def _follow_edit(self) -> None:
        if self.kind == "world" and self._session.document.world is self._world:
            self._drawing.start()

    def _take_drawing(self) -> None:
        self._drawing.stop()
        if self.page and (world := self._session.document.world) is self._world:
            try:
                self._set(Answer(task_answers.world_as_answer(world, self.page)))
            except InputError as error:
                self.problem.say(tr("This drawing is not taken. {reason}", reason=error))

    def _settings(self) -> dict[str, Value]:
        assert self.page
        assert self.page.task
        session = self._session
        on_show = session.document.world.rules.as_dict() | dict(session.setups[0].parameters)
        return {name: on_show[name] for name in self.page.task.change if name in on_show}

    def _take_settings(self) -> None:
        self.field.setText(text := settings_as_text(self._settings()))
        self._set(Answer(text))

    def _check_settings(self) -> None:
        try:
            if self.page and self.answer and self.kind == "settings":
                task_answers.parse_settings(self.answer.text, self.page)
        except InputError as error:
            self.problem.say(str(error))

    def _choose(self) -> None:
        window, attach = self.window(), partial(self._attach, self.page)
        choose_rows(window, tr("Hand in a file"), lambda path: when_readable(path, window, attach))

    def _attach(self, page: Page | None, path: Path | EncodedPath) -> None:
        if page is not self.page:
            return
        try:
            with at(Path(path).name):
                data = read_bytes(path, MAX_ATTACHMENT_BYTES)
                if isinstance(path, EncodedPath):
                    data = data.decode(path.encoding, "replace").encode()
                task_answers.check_attachment(data)
        except InputError as error:
            self.problem.say(str(error))
        else:
            self._set(Answer(Path(path).name, data))


def _terms(page: Page) -> list[str]:
    """Return exactly what the engine will ask of the answer, whatever the teacher's words are."""
    task, learner = page.task, page.learners[0]
    assert task
    if task.kind == "table":
        return [tr(_TABLES[task.policy], tolerance=task.tolerance)]
    if task.kind == "policy":
        return [tr("Hand in a policy, or a table whose greedy policy is optimal from the start.")]
    if task.kind == "log":
        axes = page.world.space.axes
        text = tr(
            "Hand in {count:,} steps or more of {algorithm}, with this page's parameters, and the "
            "columns {columns}.",
            count=task.steps,
            algorithm=tr(learner.algorithm.title),
            columns=", ".join(["episode", *axes, "action", *(f"next_{n}" for n in axes), "value"]),
        )
        return [text]
    offered = changeable(task.kind, page.world, learner)
    names = [tr("the drawing")] * (task.kind == "world") + [
        tr(offered[each].label) for each in task.change
    ]
    free = tr(
        "Yours to change: {names}. The rest is judged as the page has it.", names=", ".join(names)
    )
    return [*(condition_in_words(each) for each in task.wants if not each.is_open), free]
