"""The form of a page's question: a number, a choice, or a task."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.files.lessons.lesson_file import QUESTION_KEYS
from gridstudio.files.lessons.manuscript import Key, with_value
from gridstudio.files.toml_text import Data
from gridstudio.gui.teaching.answering import panel_button
from gridstudio.gui.teaching.prose import Card, wrapping
from gridstudio.gui.teaching.writing.fields import (
    Chooser,
    Form,
    Live,
    Setting,
    Words,
    add_words,
    choice_of,
    live_label,
)
from gridstudio.gui.teaching.writing.quantity_form import (
    QuantityForm,
    add_key,
    first_value,
    keys_in,
    keys_of,
    label_of,
    new_quantity,
)
from gridstudio.gui.teaching.writing.rows import add_item
from gridstudio.gui.teaching.writing.task_form import TaskForm, new_task
from gridstudio.gui.widgets.controls import ProblemLabel, heading_label
from gridstudio.studies.teaching.assignments.freedom import unnamed_state
from gridstudio.studies.teaching.assignments.options import TASK_KINDS
from gridstudio.studies.teaching.lesson import Page

_KINDS = {
    "": later("No question"),
    "number": later("A number"),
    "highest": later("A choice: the highest wins"),
    "lowest": later("A choice: the lowest wins"),
    "near": later("A choice: the nearest wins"),
} | {name: kind.title for name, kind in TASK_KINDS.items()}
_SCORED = ("highest", "lowest")
_NEAR = Parameter("", later("Stands for"), later("The number that this choice stands for."), 0.0)
_POINTS = Parameter("", later("Points"), later("What it counts for as homework."), 1.0, 0, 1000)


class QuestionForm(Form):
    def shape(self) -> object:
        setting = self.draft.setting()
        return self._kind(), setting, self._differences(), self.draft.get(("answer", "quantity"))

    def _kind(self) -> str:
        data = self.draft.sheet.data
        if "task" in data:
            return str(self.draft.get(("task", "kind")))
        if any("with" in each for each in self._choices()):
            return "lowest" if data.get("pick") == "lowest" else "highest"
        if self._choices():
            return "near"
        return "number" if any(key in data for key in QUESTION_KEYS) else ""

    def _choices(self) -> list[Data]:
        return [each if isinstance(each, dict) else {} for each in self.draft.items(("choice",))]

    def _differences(self) -> list[list[str]]:
        """The keys of the answer that each choice changes."""
        count = len(self._choices())
        return [keys_in(self.draft.table(("choice", at, "with"))) for at in range(count)]

    def build(self, rows: QFormLayout) -> None:
        desk, kind, page = self.desk, self._kind(), self.draft.setting()
        if not isinstance(page, Page):
            return
        parameter = choice_of(later("Ask for"), later("What the student must answer."), _KINDS)
        Chooser(desk, parameter, self._kind, partial(self._set_kind, page)).add_to(rows)
        if not kind:
            return
        tooltip = tr("What the student is asked.")
        add_words(rows, Words(desk, ("question",), tr("Question"), tooltip, 2, required=True))
        if kind in TASK_KINDS:
            rows.addRow(TaskForm(desk, page))
        else:
            self._add_answer(rows, kind, page)
        tooltip = tr("Shown after a wrong answer.")
        add_words(rows, Words(desk, ("hint",), tr("Hint"), tooltip, 2))
        tooltip = tr("Shown after the right answer.")
        add_words(rows, Words(desk, ("explanation",), tr("Explanation"), tooltip, 2))
        if kind not in TASK_KINDS:
            name = "{choice1}, {choice2}…" if kind in _SCORED else "{answer}"
            advice = tr("These two can quote the engine's number as {name}", name=name)
            rows.addRow(live_label(desk, lambda: advice))
        Setting(desk, ("points",), _POINTS, 1).add_to(rows)

    def _add_answer(self, rows: QFormLayout, kind: str, page: Page) -> None:
        desk, differences = self.desk, self._differences()
        shared = set.intersection(*map(set, differences)) if differences else set()
        rows.addRow(QuantityForm(desk, ("answer",), page, tuple(shared)))
        unnamed = ProblemLabel()
        rows.addRow(Live(desk, wrapping(unnamed), lambda: unnamed.say(self._unnamed_state())))
        card = Card()
        card.prose.hide()
        rows.addRow(Live(desk, card, lambda: card.heading.setText(self._verdict())))
        if kind in _SCORED:
            titles = {key: label_of(key) for key in keys_of(self.draft.table(("answer",)), page)}
            first = next((keys[0] for keys in differences if keys), None)
            tooltip = later("Each choice changes this in the quantity, and gets its own number.")
            parameter = choice_of(later("Choices differ in"), tooltip, titles)
            Chooser(desk, parameter, lambda: first, partial(self._differ_in, page)).add_to(rows)
        for at, keys in enumerate(differences):
            key: Key = ("choice", at)
            heading = wrapping(heading_label(""))
            title = Live(desk, heading, partial(self._head_choice, heading.setText, at))
            add_item(rows, desk, key, title, tr("Remove this choice"), len(differences) > 2)
            tooltip = tr("The answer as the student reads it.")
            rows.addRow(Words(desk, (*key, "text"), tr("Its words"), tooltip, required=True))
            for name in keys:
                add_key(rows, desk, (*key, "with"), name, page)
            if kind == "near":
                Setting(desk, (*key, "near"), _NEAR).add_to(rows)
            tooltip = tr("Shown in place of the hint, if this wrong choice is made.")
            rows.addRow(Words(desk, (*key, "reply"), tr("Reply, if it is wrong"), tooltip))
        if differences:
            add = partial(self._add_choice, page)
            rows.addRow(panel_button(tr("Add a choice"), tr("Offer one more answer."), add, "plus"))

    def _unnamed_state(self) -> str:
        page = self.draft.page()
        if isinstance(page, Page) and (state := unnamed_state(page)):
            return tr(
                "Students do not see where you pointed. Name {state} in the question.", state=state
            )
        return ""

    def _verdict(self) -> str:
        workings = self.desk.workings
        if not (solution := workings.solution):
            return tr("No answer yet") if workings.problem else tr("Working it out…")
        if "answer" in solution.fields:
            return tr("The answer: {answer}", answer=solution.fields["answer"])
        numbers = ", ".join(str(at + 1) for at in solution.right_choices)
        return tr("The right choice: {numbers}", numbers=numbers)

    def _head_choice(self, show: Any, at: int) -> None:
        solution = self.desk.workings.solution
        score = self.desk.workings.fields.get(f"choice{at + 1}")
        words = tr("Choice {number}", number=at + 1) + (f" = {score}" if score else "")
        show(words + ("  ✓" if solution and at in solution.right_choices else ""))

    def _set_kind(self, page: Page, kind: str) -> None:
        draft, was = self.draft, self._kind()
        changes: Data = dict.fromkeys(("answer", "choice", "pick", "task"))
        changes["question"] = draft.get(("question",)) or ""
        if not kind:
            changes = dict.fromkeys((*QUESTION_KEYS, "task", "points"))
        elif kind in TASK_KINDS:
            changes["task"] = new_task(kind, page, draft.table(("task",)))
        else:
            changes["answer"] = answer = draft.table(("answer",)) or new_quantity("value", page, {})
            choices = self._choices() or [{"text": ""}, {"text": ""}]
            if kind == "near":
                changes["choice"] = [_words(each) | {"near": at} for at, each in enumerate(choices)]
            elif kind in _SCORED:
                keys = keys_of(answer, page)
                key = next((each for each in ("learner", "action") if each in keys), keys[0])
                changes["choice"] = choices if was in _SCORED else _differing(choices, key, page)
                changes["pick"] = "lowest" if kind == "lowest" else None
        draft.set_all({(key,): value for key, value in changes.items()})

    def _differ_in(self, page: Page, key: str) -> None:
        self.draft.set(("choice",), _differing(self._choices(), key, page))

    def _add_choice(self, page: Page) -> None:
        at, added = len(self._choices()), {"text": "", "near": 0}
        if self._kind() in _SCORED:
            answer_keys = keys_of(self.draft.table(("answer",)), page)
            added = _changing({"text": ""}, (self._differences()[-1] or answer_keys)[0], page, at)
        self.draft.set(("choice", at), added)


def _words(choice: Data) -> Data:
    return {key: value for key, value in choice.items() if key not in ("with", "near")}


def _changing(choice: Data, key: str, page: Page, nth: int) -> Data:
    change = with_value({}, tuple(key.split(".")), first_value(key, page, nth))
    return _words(choice) | {"with": change}


def _differing(choices: list[Data], key: str, page: Page) -> list[Data]:
    return [_changing(choice, key, page, at) for at, choice in enumerate(choices)]
