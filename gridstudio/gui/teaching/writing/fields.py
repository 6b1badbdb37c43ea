"""Controls that each show one value of the draft, and change it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Parameter
from gridstudio.core.text import tr
from gridstudio.drawing.tex import is_busy
from gridstudio.files.lessons.manuscript import Key
from gridstudio.files.worlds.world_file import spell_unset
from gridstudio.gui.teaching.formulas import formula_problem
from gridstudio.gui.teaching.prose import Prose, wrapping
from gridstudio.gui.teaching.writing.draft import LessonDraft
from gridstudio.gui.teaching.writing.picking import Picker
from gridstudio.gui.teaching.writing.workings import Workings
from gridstudio.gui.widgets.controls import ProblemLabel, describe, quiet_label
from gridstudio.gui.widgets.fields import field_for
from gridstudio.studies.teaching.lesson import FIELD, read
from gridstudio.studies.teaching.markup import is_literal

_MOST_LINES = 14


class Desk(NamedTuple):
    """What every form works with."""

    draft: LessonDraft
    workings: Workings
    picker: Picker


class Bound(QWidget):
    """A column that shows part of the draft. `key` says which, if it is one value."""

    def __init__(self, desk: Desk, key: Key = ()) -> None:
        super().__init__()
        self.desk, self.draft, self.key = desk, desk.draft, key
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(4)

    def refresh(self) -> None:
        """Show the draft as it is now. It changes nothing in the draft."""
        _refresh_within(self)


def _refresh_within(widget: QWidget) -> None:
    for child in widget.children():
        if isinstance(child, Bound):
            child.refresh()
        elif isinstance(child, QWidget):
            _refresh_within(child)


class Form(Bound):
    """Rows that `build` makes afresh whenever the `shape` is another."""

    def __init__(self, desk: Desk, key: Key = ()) -> None:
        super().__init__(desk, key)
        self._body, self._shape = QWidget(), object()
        self.column.addWidget(self._body)

    def shape(self) -> object:
        return None

    def build(self, rows: QFormLayout) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if (shape := self.shape()) != self._shape:
            self._shape, old, self._body = shape, self._body, QWidget()
            focused = self.window().focusWidget()
            name = focused.accessibleName() if focused and old.isAncestorOf(focused) else ""
            for each in old.findChildren(QWidget):
                each.blockSignals(True)  # a field that loses the focus would enter its text
            rows = QFormLayout(self._body)
            rows.setContentsMargins(0, 0, 0, 0)
            rows.setVerticalSpacing(6)
            rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
            rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
            self.build(rows)
            self.column.replaceWidget(old, self._body)
            old.hide()
            old.deleteLater()
            self._body.show()
            _refresh_within(self._body)
            alike = (each for each in self._body.findChildren(QWidget) if name)
            if heir := next((each for each in alike if each.accessibleName() == name), None):
                heir.setFocus()
        else:
            _refresh_within(self._body)


def side_by_side(*widgets: QWidget) -> QWidget:
    """Return a row in which the first widget takes the spare room."""
    row = QHBoxLayout(holder := QWidget())
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(3)
    for widget in widgets:
        row.addWidget(widget, widget is widgets[0])
    return holder


class Live(Bound):
    """A widget that is only read, and that a function keeps up to date."""

    def __init__(self, desk: Desk, widget: QWidget, show: Callable[[], object]) -> None:
        super().__init__(desk)
        self._show = show
        self.column.addWidget(widget)

    def refresh(self) -> None:
        self._show()


def live_label(desk: Desk, words: Callable[[], str]) -> Live:
    label = wrapping(quiet_label())
    return Live(desk, label, lambda: label.setText(words()))


class Setting(Bound):
    """A number or a choice. Its key is left out of the file while it has the value `absent`."""

    def __init__(self, desk: Desk, key: Key, parameter: Parameter, absent: Any = None) -> None:
        super().__init__(desk, key)
        self.field, self._absent, problem = field_for(parameter), absent, ProblemLabel()
        self.column.addWidget(self.field)
        self.column.addWidget(wrapping(problem))
        self.field.problem.connect(problem.say)
        self.field.edited.connect(self._enter)
        self._shown: object = object()

    def add_to(self, rows: QFormLayout) -> None:
        rows.addRow(tr(self.field.parameter.label), self)

    def stored(self) -> Any:
        return self.draft.get(self.key)

    def store(self, value: Any) -> None:
        self.draft.set(self.key, value, self.field.gesture)

    def refresh(self) -> None:
        if (stored := self.stored()) != self._shown:  # or it would wipe what is being typed
            self._shown, parameter = stored, self.field.parameter
            value = None if parameter.optional and self._absent is None else parameter.default
            with suppress(InputError):  # the page's own error says so
                value = value if stored is None else parameter.parse(stored)
            self.field.set_value(value)

    def _enter(self) -> None:
        value = self.field.value
        self.store(None if value == self._absent else spell_unset({"": value})[""])


class Chooser(Setting):
    """A choice that no one key holds."""

    def __init__(
        self, desk: Desk, parameter: Parameter, get: Callable[[], Any], put: Callable[[Any], object]
    ) -> None:
        super().__init__(desk, (), parameter)
        self._get, self._put = get, put

    def stored(self) -> Any:
        return self._get()

    def store(self, value: Any) -> None:
        self._put(value)


class Ticks(Bound):
    """A list of names, as a check box for each. `titles` are translated."""

    def __init__(self, desk: Desk, key: Key, titles: Mapping[str, str], tooltip: str) -> None:
        super().__init__(desk, key)
        self.column.setSpacing(1)
        self.boxes = {
            name: describe(QCheckBox(title), title, tooltip) for name, title in titles.items()
        }
        for name, box in self.boxes.items():
            self.column.addWidget(box)
            box.clicked.connect(lambda ticked, name=name: self._tick(name, ticked))

    def refresh(self) -> None:
        table = self.draft.table(self.key)
        ticked = [name for name in table if table[name]] or self.draft.items(self.key)
        for name, box in self.boxes.items():
            box.setChecked(name in ticked)

    def _tick(self, name: str, ticked: bool) -> None:
        if self.draft.table(self.key):  # of names with ranges, which stay
            self.draft.set((*self.key, name), ticked or None)
        else:
            self.draft.set(self.key, [name for name, box in self.boxes.items() if box.isChecked()])


class Line(Bound):
    """A value that is typed on one line, and entered when the line is left."""

    def __init__(self, desk: Desk, key: Key, name: str, tooltip: str, empty: str = "") -> None:
        super().__init__(desk, key)
        self.line = describe(QLineEdit(placeholderText=empty), name, tooltip)
        self.row = side_by_side(self.line)
        self.column.addWidget(self.row)
        self.line.editingFinished.connect(self.commit)
        self._shown: str | None = None

    def spelled(self) -> str:
        value = self.draft.get(self.key)
        return ",".join(map(str, value)) if isinstance(value, list) else str(value or "")

    def store(self, typed: str) -> None:
        self.draft.set(self.key, typed or None)

    def commit(self) -> None:
        if self.line.text() != self._shown:
            self._shown = None
            self.store(self.line.text().strip())
            self.refresh()

    def refresh(self) -> None:
        if (spelled := self.spelled()) != self._shown:
            self._shown = spelled
            self.line.setText(spelled)
            self.line.setCursorPosition(0)


class _Editor(QPlainTextEdit):
    """A box that grows with its text. Undo is the lesson's."""

    def __init__(self, least: int) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self._least = least
        self.document().contentsChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        document, line = self.document(), self.fontMetrics().lineSpacing()
        blocks = map(document.findBlockByNumber, range(min(document.blockCount(), _MOST_LINES)))
        needed = sum(document.documentLayout().blockBoundingRect(each).height() for each in blocks)
        self.setFixedHeight(
            min(max(round(needed), self._least * line + 4), _MOST_LINES * line) + 12
        )

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.Resize, QEvent.Type.Show):
            self._fit()
        return handled


class Words(Bound):
    """A text in the language being written. Its other languages stay as they are.

    With `lines` it is prose, and what the student will see of its formulas stands under it.
    """

    def __init__(
        self, desk: Desk, key: Key, name: str, tooltip: str, lines: int = 0, required: bool = False
    ) -> None:
        super().__init__(desk, key)
        self.prompt, self._required = name, required
        self.editor = describe(_Editor(lines) if lines else QLineEdit(), name, tooltip)
        self.preview, self.problem = Prose(), ProblemLabel()
        self.preview.setContentsMargins(6, 0, 0, 2)
        for widget in (self.editor, self.preview, wrapping(self.problem)):
            self.column.addWidget(widget)
        self.preview.hide()
        self.setFocusProxy(self.editor)
        self._is_prose = key[-1] not in ("title", "summary")
        self.editor.textChanged.connect(self._enter)

    @property
    def typed(self) -> str:
        editor = self.editor
        return editor.text() if isinstance(editor, QLineEdit) else editor.toPlainText()

    def refresh(self) -> None:
        texts, editor = texts_of(self.draft.get(self.key)), self.editor
        words = texts.get(self.draft.language, "")
        if words != self.typed:
            with QSignalBlocker(editor):
                (editor.setText if isinstance(editor, QLineEdit) else editor.setPlainText)(words)
                if isinstance(editor, QLineEdit):
                    editor.setCursorPosition(0)
        other = next(iter(texts.values()), "")
        editor.setPlaceholderText(" ".join(other.split()) or self.prompt)
        marked = self._is_prose and (not is_literal(words) or bool(FIELD.search(words)))
        shown = read({"en": words}, self.desk.workings.fields) if marked else ""
        if shown != self.preview.words:
            self.preview.say(shown)
            self.problem.say("" if is_busy() else formula_problem(shown))

    def _enter(self) -> None:
        draft, was = self.draft, self.draft.get(self.key)
        texts = texts_of(was) | {draft.language: self.typed}
        value: Any = {code: words for code, words in texts.items() if words}
        if list(value) == ["en"] and not isinstance(was, dict):
            value = value["en"]
        gesture: Hashable = (self.key, draft.language)
        draft.set(self.key, value or ("" if self._required else None), gesture)


def texts_of(value: Any) -> dict[str, str]:
    """Return a text by language, without those that are empty."""
    texts = value if isinstance(value, dict) else {"en": value}
    return {code: str(words) for code, words in texts.items() if words}


def in_language(value: Any, code: str) -> str:
    texts = texts_of(value)
    return " ".join((texts.get(code) or next(iter(texts.values()), "")).split())


def add_words(rows: QFormLayout, words: Words) -> None:
    """Add a text under its name."""
    label = quiet_label(words.editor.accessibleName())
    label.setAlignment(Qt.AlignmentFlag.AlignBottom)
    words.prompt = words.editor.toolTip()
    words.column.insertWidget(0, label)
    words.column.setSpacing(2)
    rows.addRow(words)


def choice_of(label: str, tooltip: str, choices: Mapping[str, str] | Sequence[str]) -> Parameter:
    """Return a parameter whose default is its first choice. The texts are for `tr`."""
    titles = choices if isinstance(choices, Mapping) else {name: name for name in choices}
    return Parameter("", label, tooltip, next(iter(titles)), choices=titles)
