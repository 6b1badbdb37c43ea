"""Menus and the toolbar, made from the table of commands."""

import html
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QFont, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from gridstudio.core.text import later, tr
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.shell.theme import icon
from gridstudio.gui.widgets.controls import describe
from gridstudio.gui.widgets.forms import commit_typing

# An entry is a command's id or a prefix and *, "|" for a line, or the title of a submenu.
PRESETS, RECENT = later("Presets"), later("Recent files")
FIGURES, EARLIER_RUNS = later("The book's figures"), later("Earlier runs")
_TOOLS, _CELLS, _RACE = later("Tool"), later("Paint with"), later("Race")
_LENSES, _THEME, _LANGUAGE = later("Heatmaps show"), later("Theme"), later("Language")
_EXPORT = later("Export")
MENUS = {
    later("&File"): [
        *("file.new", "file.generate", "file.new_table", "file.open", PRESETS, RECENT, "|"),
        *("file.save", "file.save_as", "file.recover", "|", "runfile.open", "runfile.save", "|"),
        *(_EXPORT, "|", "app.quit"),
    ],
    later("&Edit"): ["edit.undo", "edit.redo", "|", "edit.*"],
    later("&World"): [_TOOLS, _CELLS, "|", "world.*"],
    later("&Run"): [
        *("run.toggle", "run.step", "run.episode", "run.back", "run.reset", EARLIER_RUNS, "|"),
        *("run.faster", "run.slower", "|", "run.*", "|", _RACE),
    ],
    later("&Study"): ["teach.*", "|", "study.experiment", FIGURES, "|", "study.*"],
    later("&View"): ["layout.*", "|", "view.zoom*", "|", _LENSES, "view.*", "|", _THEME, _LANGUAGE],
    later("&Help"): ["help.shortcuts", "help.log", "help.*"],
}
_SUBMENUS = {
    _TOOLS: ["tool.*"],
    _CELLS: ["cell.*"],
    _RACE: ["race.*"],
    _LENSES: ["lens.*"],
    _THEME: ["theme.*"],
    _LANGUAGE: ["language.*"],
    _EXPORT: ["export.tables", "file.export_map", "export.*"],
}
_LABELLED = ("run.toggle", "run.step", "run.episode", "teach.lessons")
_ONE_OF = ("layout.", "lens.", "theme.", "language.")
_PRIMARY = "run.toggle"


def shortcut_text(command: Command) -> str:
    return QKeySequence(command.shortcut).toString(QKeySequence.SequenceFormat.NativeText)


class Menus(QObject):
    """An action for each command. `fillers` fill the other submenus, each time that they open."""

    def __init__(
        self,
        window: QMainWindow,
        commands: Iterable[Command],
        fillers: Mapping[str, Callable[[QMenu], None]],
    ) -> None:
        super().__init__(window)
        self._window, self._fillers = window, fillers
        self.commands = {command.id: command for command in commands}
        self.actions = {name: self._action(command) for name, command in self.commands.items()}
        self.buttons: dict[str, QToolButton] = {}  # those of the toolbar
        self.submenus: dict[str, QMenu] = {}
        self.by_menu: dict[str, list[Command]] = {}  # for the sheet of shortcuts
        self._desk_only: list[QAction] = []  # the toolbar's slots that presenting puts away
        # The slot of each such command, and that of the gap which stands in for it.
        self._occasional: dict[str, tuple[QAction, QAction]] = {}
        self._unplaced = dict.fromkeys(self.commands)
        for title, entries in MENUS.items():
            placed = self.by_menu[re.sub(r"\(&.\)|&", "", tr(title))] = []
            self._fill(window.menuBar().addMenu(tr(title)), entries, placed)
        for prefix in _ONE_OF:
            group = QActionGroup(self)  # for the look of radio buttons; `refresh` does the ticking
            group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
            for name, action in self.actions.items():
                if name.startswith(prefix):
                    group.addAction(action)
        assert not self._unplaced, f"no menu has {list(self._unplaced)}"
        self.refresh()

    def refresh(self) -> None:
        for name, command in self.commands.items():
            action = self.actions[name]
            action.setEnabled(command.enabled())
            action.setChecked(bool(command.checked and command.checked()))
            if name in self._occasional:
                slot, gap = self._occasional[name]
                slot.setVisible(action.isEnabled())
                gap.setVisible(not action.isEnabled())
            if alias := command.alias:
                looks = alias if alias.applies() else command
                if looks.title != action.text():
                    action.setText(looks.title)
                    action.setIcon(icon(looks.icon))

    def toolbar(self, speed: QWidget) -> QToolBar:
        bar = QToolBar(tr("Toolbar"), self._window, movable=False)
        bar.setObjectName("toolbar")
        bar.setAccessibleName(tr("Toolbar"))
        bar.toggleViewAction().setVisible(False)
        size = round(bar.fontMetrics().height() * 1.25)
        bar.setIconSize(bar.iconSize().scaled(size, size, Qt.AspectRatioMode.KeepAspectRatio))
        self._add_menu_button(bar, PRESETS, "map-outline", tr("Open a world from the textbooks."))
        self._add_buttons(bar, "file.new", "file.open", "file.save", "export.tables")
        bar.addSeparator()
        self._add_buttons(bar, "edit.undo", "edit.redo")
        files = bar.actions()
        bar.addWidget(_stretch())
        self._add_buttons(bar, "run.reset", "run.back", "run.toggle", "run.step", "run.episode")
        bar.addWidget(speed)
        bar.addWidget(_stretch())
        self._add_layouts(bar)
        before = len(bar.actions())
        bar.addSeparator()
        self._add_menu_button(bar, _RACE, "flag-checkered", tr("Watch learners side by side."))
        self._add_buttons(bar, "teach.lessons")
        self._desk_only = [*files, *bar.actions()[before:]]
        self.refresh()
        return bar

    def set_presenting(self, presenting: bool) -> None:
        """Leave only running and the layouts on the toolbar, or bring the rest back."""
        for action in self._desk_only:
            action.setVisible(not presenting)
        self.refresh()
        for name, button in self.buttons.items():  # showing a slot enables what is in it
            button.setEnabled(self.actions[name].isEnabled())

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self._window, checkable=command.checked is not None)
        if command.icon:
            action.setIcon(icon(command.icon))
        action.setShortcut(QKeySequence(command.shortcut))
        keys = f" <b>{html.escape(shortcut_text(command))}</b>" if command.shortcut else ""
        action.setToolTip(f"<p>{html.escape(command.tooltip)}{keys}</p>")
        action.triggered.connect(lambda: self._run(command))
        # On the window too, so that shortcuts work while the menu bar is hidden.
        self._window.addAction(action)
        return action

    def _run(self, command: Command) -> None:
        commit_typing()
        if command.enabled():
            command.run()
        self.refresh()

    def _fill(self, menu: QMenu, entries: Sequence[str], placed: list[Command]) -> None:
        menu.setToolTipsVisible(True)
        menu.aboutToShow.connect(self.refresh)
        for entry in entries:
            if entry == "|":
                menu.addSeparator()
            elif entry in self._fillers:
                submenu = self.submenus[entry] = menu.addMenu(tr(entry))
                submenu.aboutToShow.connect(partial(self._fillers[entry], submenu))
            elif entry in _SUBMENUS:
                submenu = self.submenus[entry] = menu.addMenu(tr(entry))
                self._fill(submenu, _SUBMENUS[entry], placed)
            for name in self._matching(entry):
                del self._unplaced[name]
                menu.addAction(self.actions[name])
                placed.append(self.commands[name])

    def _matching(self, entry: str) -> list[str]:
        if entry.endswith("*"):
            return [name for name in self._unplaced if name.startswith(entry[:-1])]
        return [entry] if entry in self._unplaced else []

    def _add_layouts(self, bar: QToolBar) -> None:
        """Keep room for those that come and go, so that Run and Step stay under the pointer."""
        names = [name for name in self.commands if name.startswith("layout.")]
        first = len(bar.actions())
        self._add_buttons(bar, *names)
        slots = bar.actions()[first:]
        for name, slot in zip(names, slots, strict=True):
            if self.commands[name].occasional:
                self._occasional[name] = slot, bar.insertWidget(slots[0], _Gap(self.buttons[name]))

    def _add_buttons(self, bar: QToolBar, *names: str) -> None:
        for name in filter(self.actions.__contains__, names):
            # A button of its own, since hiding the action would take its shortcut away.
            button, command = QToolButton(autoRaise=True), self.commands[name]
            button.setDefaultAction(self.actions[name])
            button.setIconSize(bar.iconSize())
            bar.addWidget(button)
            self.buttons[name] = button
            button.setAccessibleName(command.title)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            if name in _LABELLED:
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            if command.alias:
                _keep_width(button, (command.title, command.alias.title), name == _PRIMARY)

    def _add_menu_button(self, bar: QToolBar, title: str, picture: str, tooltip: str) -> None:
        button = QToolButton(autoRaise=True)
        button.setText(f"{tr(title)} ")
        button.setIcon(icon(picture))
        button.setIconSize(bar.iconSize())
        button.setMenu(self.submenus[title])
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # The menu takes the pointer, so the button never hears that it has left.
        self.submenus[title].aboutToHide.connect(
            lambda: button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        )
        bar.addWidget(describe(button, tr(title), tooltip))


def _keep_width(button: QToolButton, titles: Sequence[str], primary: bool) -> None:
    """Make a button as wide as its longest title. The primary one also stands out."""
    if primary:
        font = QFont()
        font.setBold(True)
        button.setFont(font)
        button.setAutoRaise(False)
        button.setProperty("primary", True)
    widest = max(map(button.fontMetrics().horizontalAdvance, titles))
    button.setMinimumWidth(widest + button.iconSize().width() + (24 if primary else 16))


class _Gap(QWidget):
    """As wide as a button, unless the toolbar needs the room."""

    def __init__(self, button: QToolButton) -> None:
        super().__init__()
        self._button = button
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(self._button.sizeHint().width(), 0)


def _stretch() -> QWidget:
    space = QWidget()
    space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return space
