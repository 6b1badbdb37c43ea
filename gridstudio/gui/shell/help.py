"""The Help menu."""

import html
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QTextBrowser, QWidget

from gridstudio.core.text import later, tr
from gridstudio.core.version import VERSION
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.shell.menus import shortcut_text
from gridstudio.gui.widgets.controls import Dialog, describe, text_label

_GESTURES = (
    (later("Drag"), later("Paint, in any pane")),
    (later("Right button"), later("Erase")),
    (later("Wheel"), later("Zoom")),
    (later("Middle button"), later("Pan")),
    (later("Two fingers"), later("Pan; pinch to zoom")),
    (later("Alt+click"), later("Inspect a cell")),
    (later("Arrow keys"), later("Move the cursor in a pane, or steer while driving")),
    (later("Enter"), later("Paint at the cursor")),
)
_COLUMNS = 3


class ShortcutSheet(Dialog):
    def __init__(self, menus: Mapping[str, Sequence[Command]], parent: QWidget) -> None:
        super().__init__(tr("Shortcuts"), parent)
        sections = {tr("In the panes"): [(tr(keys), tr(what)) for keys, what in _GESTURES]}
        for title, commands in menus.items():
            sections[title] = [
                (shortcut_text(each), each.title) for each in commands if each.shortcut
            ]
        total, columns = sum(len(rows) + 2 for rows in sections.values()), [""] * _COLUMNS
        done = 0
        for title, rows in sections.items():
            lines = [f"<td colspan=2><br><b>{html.escape(title)}</b></td>"]
            lines += [
                f"<td>{html.escape(what)}</td><th>{html.escape(keys)}</th>" for keys, what in rows
            ]
            column = (done + len(rows) // 2) * _COLUMNS // total
            columns[column] += "".join(f"<tr>{line}</tr>" for line in lines)
            done += len(rows) + 2
        self.page = describe(QTextBrowser(), tr("Shortcuts"), tr("Every command's keys."))
        cells = "".join(
            f"<td width=33%><table cellspacing=4>{column}</table></td>" for column in columns
        )
        self.page.document().setDefaultStyleSheet("th { text-align: left; padding: 0 28px 0 8px }")
        self.page.setHtml(f"<table width=100%><tr>{cells}</tr></table>")
        self.body.addWidget(self.page)
        self.add_reject(tr("Close"), tr("Close this window."))
        self.size_in_lines(62, 42)


def help_commands(
    window: QWidget, menus: Callable[[], Mapping[str, Sequence[Command]]]
) -> list[Command]:
    def about() -> None:
        dialog = Dialog(tr("About Grid Studio"), window)
        text = tr(
            "Grid Studio {version}\n\nSee and understand tabular reinforcement learning.\n\n"
            "The Chinese translation is model-written.",
            version=VERSION,
        )
        dialog.body.addWidget(text_label(text))
        dialog.add_reject(tr("Close"), tr("Close this window."))
        dialog.open()

    return [
        Command(
            "help.shortcuts",
            tr("Shortcuts"),
            tr("List every command's keys."),
            "F1",
            lambda: ShortcutSheet(menus(), window).open(),
            "keyboard-outline",
        ),
        Command(
            "help.about",
            tr("About Grid Studio"),
            tr("Show the version."),
            "Shift+F1",
            about,
            "information-outline",
        ),
    ]
