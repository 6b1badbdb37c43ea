"""Menus and the toolbar, made from the table of commands."""

import html
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QFont, QKeySequence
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
    later("&View"): ["view.zoom*", "|", _LENSES, "view.*", "|", _THEME, _LANGUAGE],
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
_LABELLED = ("run.toggle", "run.step", "run.episode", "export.tables", "teach.lessons")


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
        self.submenus: dict[str, QMenu] = {}
        self.by_menu: dict[str, list[Command]] = {}  # for the sheet of shortcuts
        self._unplaced = dict.fromkeys(self.commands)
        for title, entries in MENUS.items():
            placed = self.by_menu[re.sub(r"\(&.\)|&", "", tr(title))] = []
            self._fill(window.menuBar().addMenu(tr(title)), entries, placed)
        assert not self._unplaced, f"no menu has {list(self._unplaced)}"
        self.refresh()

    def refresh(self) -> None:
        for name, command in self.commands.items():
            action = self.actions[name]
            action.setEnabled(command.enabled())
            checked = bool(command.checked and command.checked())
            action.setChecked(checked)
            if command.when_checked:
                title, picture = command.when_checked if checked else (command.title, command.icon)
                if title != action.text():
                    action.setText(title)
                    action.setIcon(icon(picture))

    def toolbar(self, speed: QWidget) -> QToolBar:
        bar = QToolBar(tr("Toolbar"), self._window, movable=False)
        bar.setObjectName("toolbar")
        bar.setAccessibleName(tr("Toolbar"))
        bar.toggleViewAction().setVisible(False)
        size = round(bar.fontMetrics().height() * 1.25)
        bar.setIconSize(bar.iconSize().scaled(size, size, Qt.AspectRatioMode.KeepAspectRatio))
        self._add_menu_button(bar, PRESETS, "map-outline", tr("Open a world from the textbooks."))
        self._add_buttons(bar, "file.new", "file.open", "file.save", "edit.undo", "edit.redo")
        bar.addWidget(_stretch())
        self._add_buttons(bar, "run.reset", "run.back", "run.toggle", "run.step", "run.episode")
        bar.addWidget(speed)
        bar.addWidget(_stretch())
        self._add_menu_button(bar, _RACE, "flag-checkered", tr("Watch learners side by side."))
        self._add_buttons(bar, "teach.lessons", "export.tables")
        return bar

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

    def _add_buttons(self, bar: QToolBar, *names: str) -> None:
        for name in filter(self.actions.__contains__, names):
            bar.addAction(self.actions[name])
            button, command = bar.widgetForAction(self.actions[name]), self.commands[name]
            assert isinstance(button, QToolButton)
            button.setAccessibleName(command.title)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            if name in _LABELLED:
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            if command.when_checked:
                _emphasise(button, max(command.title, command.when_checked[0], key=len))

    def _add_menu_button(self, bar: QToolBar, title: str, picture: str, tooltip: str) -> None:
        button = QToolButton(autoRaise=True)
        button.setText(f"{tr(title)} ")
        button.setIcon(icon(picture))
        button.setIconSize(bar.iconSize())
        button.setMenu(self.submenus[title])
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        bar.addWidget(describe(button, tr(title), tooltip))


def _emphasise(button: QToolButton, longest: str) -> None:
    """Make a button stand out, and keep its width as its text changes."""
    font = QFont()
    font.setBold(True)
    button.setFont(font)
    button.setAutoRaise(False)
    button.setProperty("primary", True)
    button.setMinimumWidth(
        button.fontMetrics().horizontalAdvance(longest) + button.iconSize().width() + 24
    )


def _stretch() -> QWidget:
    space = QWidget()
    space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return space
