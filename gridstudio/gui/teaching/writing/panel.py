"""The dock in which a lesson is written: its title, its pages, and the forms of one page."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.lessons.manuscript import Sheet
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.teaching.answering import panel_button
from gridstudio.gui.teaching.prose import Card, Scroller, plain, wrapping
from gridstudio.gui.teaching.writing.draft import HEAD
from gridstudio.gui.teaching.writing.faults import in_form_words
from gridstudio.gui.teaching.writing.fields import (
    Chooser,
    Desk,
    Line,
    Words,
    choice_of,
    in_language,
    side_by_side,
)
from gridstudio.gui.teaching.writing.page_forms import FactsForm, LessonForm, TextForm, WindowForm
from gridstudio.gui.teaching.writing.question_form import QuestionForm
from gridstudio.gui.widgets.controls import (
    ProblemLabel,
    add_entry,
    describe,
    heading_label,
    tool_button,
)
from gridstudio.gui.widgets.flat_tabs import FlatTabs
from gridstudio.gui.widgets.forms import commit_typing

_WIDTH_IN_LINES, _ROWS = 24, 4.2
_LANGUAGES = {"en": "English", "zh": "中文"}
_Standard = QKeySequence.StandardKey
Order = Callable[[], object]


class Orders(NamedTuple):
    """What the panel asks of the window."""

    add: Order
    update: Order
    show_page: Order
    preview: Order
    choose_world: Order
    save: Order
    save_as: Order
    new: Order
    open: Order
    close: Order


class _Tabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setTabBar(describe(FlatTabs(), tr("Parts of the page"), tr("Choose what to write.")))
        self.setDocumentMode(True)


class WriterPanel(QDockWidget):
    def __init__(self, desk: Desk, orders: Orders) -> None:
        super().__init__(tr("Write a lesson"))
        self.setObjectName("writer")
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.toggleViewAction().setVisible(False)
        self.setTitleBarWidget(QWidget())
        self._desk, self._draft, self._orders = desk, desk.draft, orders
        self._faults: dict[int, tuple[Sheet, str]] = {}  # by the identity of the sheet
        self.setWidget(body := QWidget())
        column = QVBoxLayout(body)
        column.setContentsMargins(10, 2, 2, 6)
        column.setSpacing(5)
        column.addWidget(self._top())
        column.addWidget(self._title_row())
        column.addWidget(self._page_list())
        self.add = panel_button(
            tr("Add as a page"),
            tr("Make a new page of the world, the learners and the view that the window has now."),
            orders.add,
            "plus",
        )
        tooltip = tr("See this page as a student will.")
        self.preview = panel_button(tr("Preview"), tooltip, orders.preview, "eye-outline")
        tooltip = tr("Give this page the world, the learners and the view that the window has now.")
        self.update_page = panel_button(
            tr("Update this page from the window"), tooltip, orders.update
        )
        self.show_page = tool_button(
            "restore",
            tr("Set up again"),
            tr("Set this page's world and learners up again."),
            orders.show_page,
        )
        self.news, self.problem = Card(), ProblemLabel()
        self.news.prose.hide()
        self.news.heading.setFont(self.font())
        self.news.column.setContentsMargins(8, 4, 8, 5)
        self.welcome = plain(
            tr(
                "Set up a world, its learners and the panes in the window, as students should "
                "find them. Then press Add as a page."
            )
        )
        self.welcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.tabs = _Tabs()
        self.forms = {
            tr("Text"): TextForm(desk),
            tr("Question"): QuestionForm(desk),
            tr("Facts"): FactsForm(desk),
            tr("Window"): WindowForm(desk, orders.choose_world),
            tr("Lesson"): LessonForm(desk),
        }
        for title, form in self.forms.items():
            scroller = Scroller(title, form)
            scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            scroller.column.setContentsMargins(0, 7, 4, 4)
            self.tabs.addTab(scroller, title)
        self._of_a_page = side_by_side(self.update_page, self.show_page)
        column.addWidget(side_by_side(self.add, self.preview))
        column.addWidget(self._of_a_page)
        column.addWidget(self.welcome, 1)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.news)
        column.addWidget(wrapping(self.problem))
        self.say("")
        for signal in (desk.draft.changed, desk.workings.changed, self.tabs.currentChanged):
            signal.connect(self.refresh)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._watch)
        self._fit_font()

    def _top(self) -> QWidget:
        draft, orders = self._draft, self._orders
        self.heading = wrapping(heading_label(""))
        self.undo = tool_button("undo", tr("Undo"), tr("Undo a change to the lesson."), draft.undo)
        self.redo = tool_button("redo", tr("Redo"), tr("Redo a change to the lesson."), draft.redo)
        tooltip = tr("Save the lesson as one file for students.")
        self.save = tool_button("content-save-outline", tr("Save the lesson"), tooltip, orders.save)
        self.more = tool_button("dots-horizontal", tr("More"), tr("Other lesson files."), list)
        menu = QMenu(self.more, toolTipsVisible=True)
        add_entry(menu, tr("Save as…"), tr("Save the lesson under another name."), orders.save_as)
        add_entry(menu, tr("New lesson"), tr("Write a lesson of your own."), orders.new)
        add_entry(menu, tr("Edit a lesson file…"), tr("Go on writing a lesson."), orders.open)
        self.more.setMenu(menu)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.shut = tool_button("close", tr("Close"), tr("Put this panel away."), orders.close)
        return side_by_side(self.heading, self.undo, self.redo, self.save, self.more, self.shut)

    def _title_row(self) -> QWidget:
        desk, draft = self._desk, self._draft
        tooltip = tr("The name of the whole lesson.")
        self.title = Words(desk, (HEAD, "title"), tr("Lesson title"), tooltip, required=True)
        tooltip = tr("The language that you are typing in. Students see theirs, if it is there.")
        parameter = choice_of(tr("Language"), tooltip, _LANGUAGES)
        self.language = Chooser(desk, parameter, lambda: draft.language, draft.set_language)
        return side_by_side(self.title, self.language)

    def _page_list(self) -> QWidget:
        self.pages = describe(QListWidget(), tr("Pages"), tr("Choose the page to write."))
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages.setWordWrap(True)
        self.pages.currentRowChanged.connect(self._draft.turn_to)
        undoable = tr("Undo brings it back.")
        self.up = tool_button(
            "arrow-up", tr("Move up"), tr("Move this page earlier."), lambda: self._move(-1)
        )
        self.down = tool_button(
            "arrow-down", tr("Move down"), tr("Move this page later."), lambda: self._move(1)
        )
        self.duplicate = tool_button(
            "content-copy", tr("Duplicate"), tr("Add a copy of this page."), self._duplicate
        )
        self.delete = tool_button(
            "trash-can-outline", tr("Delete"), f"{tr('Delete this page.')} {undoable}", self._delete
        )
        buttons = QVBoxLayout(holder := QWidget())
        buttons.setContentsMargins(0, 0, 0, 0)
        buttons.setSpacing(3)
        buttons.addWidget(side_by_side(self.up, self.duplicate))
        buttons.addWidget(side_by_side(self.down, self.delete))
        buttons.addStretch()
        self._list_row = side_by_side(self.pages, holder)
        return self._list_row

    def say(self, news: str) -> None:
        self.news.heading.setText(news)
        self.news.setVisible(bool(news))

    def begin_page(self) -> None:
        """Go to where a new page's words are typed."""
        self.tabs.setCurrentIndex(0)
        if title := self.tabs.currentWidget().findChild(Words):
            title.setFocus()

    def commit(self) -> None:
        """Take what is typed but not yet entered. A shortcut leaves the focus where it is."""
        commit_typing()
        for line in self.findChildren(Line):
            if line.line.hasFocus():
                line.commit()

    def first_fault(self) -> tuple[int, str] | None:
        """Return the first page that a student could not open, and why, with its number."""
        for index, sheet in enumerate(self._draft.manuscript.sheets):
            if fault := self._fault(sheet):
                return index, f"{tr('page {number}', number=index + 1)}: {fault}"
        return None

    def _fault(self, sheet: Sheet) -> str:
        if id(sheet) not in self._faults:
            page = self._draft.page(sheet)
            self._faults[id(sheet)] = (
                sheet,
                in_form_words(str(page)) if isinstance(page, InputError) else "",
            )
        return self._faults[id(sheet)][1]

    def refresh(self) -> None:
        draft, sheets = self._draft, self._draft.manuscript.sheets
        self._faults = {
            id(each): self._faults[id(each)] for each in sheets if id(each) in self._faults
        }
        name = draft.path.name if draft.path else tr("Write a lesson")
        self.heading.setText(name + (" *" if draft.modified else ""))
        self.undo.setEnabled(draft.can_undo)
        self.redo.setEnabled(draft.can_redo)
        self.up.setEnabled(draft.index > 0)
        self.down.setEnabled(draft.index + 1 < len(sheets))
        self.preview.setEnabled(bool(sheets))
        self.welcome.setVisible(not sheets)
        for widget in (self._list_row, self._of_a_page, self.tabs):
            widget.setVisible(bool(sheets))
        self._list_pages()
        for field in (self.title, self.language, [*self.forms.values()][self.tabs.currentIndex()]):
            field.refresh()
        fault = (self._fault(draft.sheet) or self._desk.workings.problem) if sheets else ""
        self.problem.say(f"{tr('page {number}', number=draft.index + 1)}: {fault}" if fault else "")

    def _list_pages(self) -> None:
        draft, pages = self._draft, self.pages
        with QSignalBlocker(pages):
            while pages.count() > len(draft.manuscript.sheets):
                pages.takeItem(pages.count() - 1)
            for row, sheet in enumerate(draft.manuscript.sheets):
                item = pages.item(row) or QListWidgetItem(pages)
                title = in_language(sheet.data.get("title"), draft.language)
                item.setText(f"{row + 1}. {title or tr('Untitled page')}")
                asks = "help-circle-outline" if "question" in sheet.data else "text"
                item.setIcon(icon("alert" if self._fault(sheet) else asks))
            pages.setCurrentRow(draft.index)

    def _move(self, by: int) -> None:
        sheets, index = list(self._draft.manuscript.sheets), self._draft.index
        sheets.insert(index + by, sheets.pop(index))
        self._draft.set_sheets(sheets, index + by)

    def _duplicate(self) -> None:
        sheets, index = list(self._draft.manuscript.sheets), self._draft.index
        sheets.insert(index + 1, replace(sheets[index], source=""))
        self._draft.set_sheets(sheets, index + 1)

    def _delete(self) -> None:
        sheets, index = list(self._draft.manuscript.sheets), self._draft.index
        del sheets[index]
        self._draft.set_sheets(sheets, index)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and self.isAncestorOf(new):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the focus is here, Save, Undo and Redo are the lesson's, and not the world's."""
        kinds = QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress
        if event.type() not in kinds or not isinstance(event, QKeyEvent):
            return False
        draft, picker, keys = self._draft, self._desk.picker, QKeySequence(event.keyCombination())
        for applies, order in (
            (event.matches(_Standard.Save), self._orders.save),
            (keys == QKeySequence("Ctrl+Shift+S"), self._orders.save_as),
            (event.matches(_Standard.Undo), draft.undo),
            (event.matches(_Standard.Redo) or keys == QKeySequence("Ctrl+Shift+Z"), draft.redo),
            (event.matches(_Standard.Delete) and watched is self.pages, self._delete),
            (event.key() == Qt.Key.Key_Escape and picker.wanted_by is not None, picker.stop),
        ):
            if applies:
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    self.commit()
                    order()
                return True
        return False

    def _fit_font(self) -> None:
        line = self.fontMetrics().height()
        self.setMinimumWidth(
            min(line * _WIDTH_IN_LINES, self.screen().availableSize().width() // 3)
        )
        self.pages.setIconSize(QSize(line, line))
        self.pages.setFixedHeight(round(_ROWS * (line + 3)))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_font()
