"""The forms of a page's text, its facts and its window, and of the lesson as a whole."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtWidgets import QFormLayout

from gridstudio.core.parameters import Parameter
from gridstudio.core.text import later, tr
from gridstudio.files.lessons.lesson_file import PROSE_KEYS, TOOLS, is_fact_name
from gridstudio.files.lessons.views import name_of
from gridstudio.gui.teaching.answering import panel_button
from gridstudio.gui.teaching.page_view import TOOL_TITLES
from gridstudio.gui.teaching.writing.draft import HEAD
from gridstudio.gui.teaching.writing.fields import (
    Desk,
    Form,
    Line,
    Setting,
    Ticks,
    Words,
    add_words,
    choice_of,
    live_label,
)
from gridstudio.gui.teaching.writing.quantity_form import QuantityForm, new_quantity
from gridstudio.gui.teaching.writing.rows import add_item
from gridstudio.gui.teaching.writing.task_form import VaryForm
from gridstudio.gui.widgets.controls import ProblemLabel, heading_label
from gridstudio.runs.view_choices import Lens, PaneLayout
from gridstudio.studies.teaching.lesson import Page, Part

_BEGUN = later("What is done for the student before the page shows.")
_BEGIN_LABELS = {
    "steps": later("Begin after steps"),
    "episodes": later("Begin after episodes"),
    "sweeps": later("Begin after sweeps"),
}


class TextForm(Form):
    def build(self, rows: QFormLayout) -> None:
        desk = self.desk
        rows.addRow(Words(desk, ("title",), tr("Page title"), tr("The heading of this page.")))
        rows.addRow(Words(desk, ("text",), tr("Text"), tr("What the student reads first."), 5))
        advice = tr("**Stars** make bold. LaTeX goes in $…$, or on a line of its own in $$…$$.")
        rows.addRow(live_label(desk, lambda: advice))
        tooltip = tr("What the student should do in the window.")
        add_words(rows, Words(desk, ("try",), tr("Try it"), tooltip, 2))
        titles = {"": later("No button")} | {name: TOOL_TITLES[name] for name in TOOLS}
        tool = choice_of(later("Button"), later("A tool that the page offers."), titles)
        Setting(desk, ("tool",), tool, "").add_to(rows)


class _FactName(Line):
    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__(
            desk, ("facts", name), tr("Name of the fact"), tr("The name by which texts quote it.")
        )
        self._name, self._problem = name, ProblemLabel()
        self.column.addWidget(self._problem)

    def spelled(self) -> str:
        return self._name

    def store(self, typed: str) -> None:
        """Rename the fact, and every quotation of it."""
        data, facts, old = self.draft.sheet.data, self.draft.table(("facts",)), self._name
        if not is_fact_name(typed) or (typed in facts and typed != old):
            self._problem.say(tr("Give the fact another name, in two or more small letters."))
            return

        def requoted(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: requoted(each) for key, each in value.items()}
            if isinstance(value, list):
                return list(map(requoted, value))
            return value.replace(f"{{{old}}}", f"{{{typed}}}") if isinstance(value, str) else value

        changes = {key: requoted(data[key]) for key in (*PROSE_KEYS, "choice") if key in data}
        changes["facts"] = {typed if name == old else name: facts[name] for name in facts}
        self.draft.set_all({(key,): value for key, value in changes.items()})


class FactsForm(Form):
    def shape(self) -> object:
        return list(self.draft.table(("facts",))), self.draft.setting()

    def build(self, rows: QFormLayout) -> None:
        desk, page, facts = self.desk, self.draft.setting(), self.draft.table(("facts",))
        if not isinstance(page, Page):
            return
        advice = tr("A fact is a number that the engine works out, for this page's texts to quote.")
        rows.addRow(live_label(desk, lambda: advice))
        for name in facts:
            add_item(rows, desk, ("facts", name), _FactName(desk, name), tr("Remove this fact"))
            rows.addRow(live_label(desk, partial(self._usage, name)))
            rows.addRow(QuantityForm(desk, ("facts", name), page))
        name = next(each for number in count(1) if (each := f"fact{number}") not in facts)
        add = partial(self.draft.set, ("facts", name), new_quantity("value", page, {}))
        rows.addRow(panel_button(tr("Add a fact"), tr("Work out one more number."), add, "plus"))

    def _usage(self, name: str) -> str:
        value = self.desk.workings.fields.get(name, "…")
        return tr("Type {name} in a text, and it reads {value}.", name=f"{{{name}}}", value=value)


class WindowForm(Form):
    def __init__(self, desk: Desk, choose_world: Callable[[], object]) -> None:
        super().__init__(desk)
        self._choose_world = choose_world

    def shape(self) -> object:
        return list(self.draft.table(("begin",))) or ["steps"], self.draft.get(("world_file",))

    def build(self, rows: QFormLayout) -> None:
        desk, draft = self.desk, self.draft
        titles = {name_of(layout): layout.value.title for layout in PaneLayout}
        layout = choice_of(later("Panes"), later("Which panes the student sees."), titles)
        rows.addRow(Setting(desk, ("view", "layout"), layout, layout.default))
        titles = {name_of(lens): lens.value for lens in Lens}
        lens = choice_of(later("Heatmaps show"), later("What the colours stand for."), titles)
        Setting(desk, ("lens",), lens, lens.default).add_to(rows)
        for name in draft.table(("begin",)) or ["steps"]:
            begin = Parameter("", _BEGIN_LABELS.get(name, name), _BEGUN, 0, 0, 10**8)
            Setting(desk, ("begin", name), begin, 0).add_to(rows)
        rows.addRow(heading_label(tr("Hide from the student")))
        titles = {name_of(part): tr(part.value) for part in Part}
        rows.addRow(Ticks(desk, ("view", "hide"), titles, tr("Preview shows the page without it.")))
        rows.addRow(heading_label(tr("World")))
        rows.addRow(live_label(desk, self._whereabouts))
        tooltip = tr("Take this page's world from a file, and follow later changes to that file.")
        rows.addRow(panel_button(tr("Use a world file…"), tooltip, self._choose_world))
        if draft.get(("world_file",)) is not None and draft.get(("world",)) is not None:
            unlink = partial(draft.set, ("world_file",), None)
            tooltip = tr("Keep the world as it is now, whatever becomes of the file.")
            rows.addRow(panel_button(tr("Stop following the file"), tooltip, unlink))
        rows.addRow(heading_label(tr("As homework")))
        rows.addRow(
            VaryForm(desk, ("vary",), later("On this page vary"), later("As in the lesson"))
        )

    def _whereabouts(self) -> str:
        if (name := self.draft.get(("world_file",))) is None:
            return tr("The lesson holds its worlds, so it is the only file that students need.")
        return tr(
            "It follows {name}. The lesson keeps a copy, for students who lack that file.",
            name=str(name).rpartition("/")[2],
        )


class LessonForm(Form):
    def build(self, rows: QFormLayout) -> None:
        desk, tooltip = self.desk, tr("A sentence for the list of lessons.")
        add_words(rows, Words(desk, (HEAD, "summary"), tr("Summary"), tooltip, 3))
        rows.addRow(heading_label(tr("As homework")))
        rows.addRow(VaryForm(desk, (HEAD, "vary"), later("Vary"), later("Automatic")))
