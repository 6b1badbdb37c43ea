"""The form of a task, which the engine judges, and of what varies between students."""

from functools import partial

from PySide6.QtWidgets import QFormLayout

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.files.lessons.assignment_keys import BOUNDS
from gridstudio.files.lessons.manuscript import Key, with_value
from gridstudio.files.toml_text import Data
from gridstudio.gui.teaching.answering import panel_button
from gridstudio.gui.teaching.writing.fields import Chooser, Desk, Form, Setting, Ticks, choice_of
from gridstudio.gui.teaching.writing.quantity_form import (
    POLICY_TITLES,
    QuantityForm,
    add_key,
    first_value,
    keys_in,
    keys_of,
    new_quantity,
)
from gridstudio.gui.teaching.writing.rows import add_item
from gridstudio.gui.widgets.controls import heading_label
from gridstudio.studies.teaching.assignments.options import (
    TASK_KINDS,
    VALUED_POLICIES,
    VARIABLES,
    changeable,
)
from gridstudio.studies.teaching.lesson import Page

_AIMS = {
    "": later("Hit each student's own target"),
    "equals": later("Equal a number"),
    "range": later("Lie within bounds"),
    "above": later("Beat another"),
}
_BOUND = later("A number that the quantity is held against.")
_BOUND_LABELS = {
    "equals": later("Equals"),
    "at_least": later("At least"),
    "at_most": later("At most"),
}
_TOLERANCE = Parameter(
    "", later("Tolerance"), later("How far an entry may be off."), None, 0, optional=True
)
_STEPS = Parameter("", later("Steps"), later("How many steps the log must hold."), 10, 1, 10_000)


def new_task(kind: str, page: Page, old: Data) -> Data:
    task: Data = {"kind": kind}
    if "wants" in TASK_KINDS[kind].keys:
        task["wants"] = old.get("wants") or [new_quantity("value", page, {})]
    if kind == "settings":
        task["change"] = ["gamma"]
    return task


class TaskForm(Form):
    def __init__(self, desk: Desk, page: Page) -> None:
        super().__init__(desk, ("task",))
        self._page = page

    def shape(self) -> object:
        return [(self._aim(key), keys_in(self.draft.table((*key, "above")))) for key in self._wants]

    @property
    def _wants(self) -> list[Key]:
        return [("task", "wants", at) for at in range(len(self.draft.items(("task", "wants"))))]

    def build(self, rows: QFormLayout) -> None:
        desk, page, kind = self.desk, self._page, str(self.draft.get(("task", "kind")))
        keys = TASK_KINDS[kind].keys
        for number, key in enumerate(self._wants, 1):
            title = heading_label(tr("Condition {number}", number=number))
            add_item(rows, desk, key, title, tr("Remove this condition"), len(self._wants) > 1)
            rows.addRow(QuantityForm(desk, key, page))
            parameter = choice_of(later("It must"), later("What the student must achieve."), _AIMS)
            Chooser(desk, parameter, partial(self._aim, key), partial(self._set_aim, key)).add_to(
                rows
            )
            for name in {"equals": BOUNDS[:1], "range": BOUNDS[1:]}.get(self._aim(key), ()):
                bound = Parameter("", _BOUND_LABELS[name], _BOUND, None, optional=True)
                Setting(desk, (*key, name), bound).add_to(rows)
            for name in keys_in(self.draft.table((*key, "above"))):
                add_key(rows, desk, (*key, "above"), name, page)
        if "wants" in keys:
            key, added = ("task", "wants", len(self._wants)), new_quantity("value", page, {})
            add = partial(self.draft.set, key, added)
            rows.addRow(panel_button(tr("Add a condition"), tr("All must hold."), add, "plus"))
        if "change" in keys:
            settings = changeable(kind, page.world, page.learners[0])
            titles = {name: tr(each.label) for name, each in settings.items()}
            rows.addRow(heading_label(tr("The student may change")))
            rows.addRow(Ticks(desk, ("task", "change"), titles, tr("Leave this to the student.")))
        if "policy" in keys:
            titles = {name: POLICY_TITLES[name] for name in VALUED_POLICIES}
            policy = choice_of(later("Policy"), later("The policy whose values are meant."), titles)
            Setting(desk, ("task", "policy"), policy, policy.default).add_to(rows)
        if "tolerance" in keys:
            Setting(desk, ("task", "tolerance"), _TOLERANCE).add_to(rows)
        if "steps" in keys:
            Setting(desk, ("task", "steps"), _STEPS, _STEPS.default).add_to(rows)

    def _aim(self, key: Key) -> str:
        want = self.draft.table(key)
        if "at_least" in want or "at_most" in want:
            return "range"
        return next((aim for aim in ("equals", "above") if aim in want), "")

    def _set_aim(self, key: Key, aim: str) -> None:
        old = self.draft.table(key)
        want = {name: old[name] for name in old if name not in (*BOUNDS, "above")}
        if aim == "above":
            keys = keys_of(want, self._page)
            name = next((each for each in ("action", "learner") if each in want), keys[0])
            other = first_value(name, self._page, 1)
            want["above"] = with_value({}, tuple(name.split(".")), other)
        elif aim:
            want["equals" if aim == "equals" else "at_least"] = 0
        self.draft.set(key, want)


class VaryForm(Form):
    """What differs between students. Without a choice of its own, it is as `usual` says."""

    def __init__(self, desk: Desk, key: Key, label: str, usual: str) -> None:
        super().__init__(desk, key)
        tooltip = later("What differs from student to student, when the lesson is homework.")
        self._parameter = choice_of(label, tooltip, {"": usual, "chosen": later("Only these:")})

    def shape(self) -> object:
        return "" if self.draft.get(self.key) is None else "chosen"

    def build(self, rows: QFormLayout) -> None:
        def put(chosen: str) -> None:
            self.draft.set(self.key, [] if chosen else None)

        Chooser(self.desk, self._parameter, self.shape, put).add_to(rows)
        if self.shape():
            titles = {name: tr(each.title) for name, each in VARIABLES.items()}
            rows.addRow(Ticks(self.desk, self.key, titles, tr("Let this differ between students.")))
