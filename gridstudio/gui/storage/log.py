"""The log of unforeseen exceptions: two files of bounded size in the data folder."""

import logging
import platform
import traceback
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtGui import QFontDatabase, QGuiApplication, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.core.version import VERSION
from gridstudio.gui.jobs import describe_fault
from gridstudio.gui.shell.commands import Command
from gridstudio.gui.storage.disk_file import data_folder
from gridstudio.gui.widgets.controls import Dialog, describe, push_button, quiet_label

MOST_BYTES = 256 * 1024
_LONGEST_RECORD = 20_000


def log_path() -> Path:
    return data_folder() / "gridstudio.log"


def details_of(error: BaseException) -> str:
    system = f"Grid Studio {VERSION}, Python {platform.python_version()}, {platform.platform()}"
    return f"{system}\n{''.join(traceback.format_exception(error))[:_LONGEST_RECORD]}"


def log_fault(error: BaseException) -> None:
    """Log an exception. The file is closed again, so that any window can rotate it."""
    record = logging.makeLogRecord({"msg": details_of(error)})
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(log_path(), "a", MOST_BYTES, 1, "utf-8", errors="replace")
        with closing(file):
            file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            file.handle(record)


def explain_failure(error: Exception) -> str:
    """Why work in the background failed, for the user. An unforeseen cause is logged."""
    if isinstance(error, InputError | OSError):
        return str(error)
    log_fault(error)
    return describe_fault(error)


class LogDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(tr("Log"), parent)
        tooltip = tr("What went wrong inside Grid Studio, the latest last.")
        self.text = describe(QPlainTextEdit(readOnly=True), tr("Log"), tooltip)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setPlaceholderText(tr("Nothing has gone wrong."))
        for path in (Path(f"{log_path()}.1"), log_path()):
            with suppress(OSError):
                self.text.appendPlainText(path.read_text("utf-8", "replace").rstrip() + "\n")
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.body.addWidget(self.text, 1)
        self.body.addWidget(quiet_label(str(log_path())))
        copy = push_button(
            tr("Copy"), tr("Put the log on the clipboard, for a report."), self._copy
        )
        self._buttons.addButton(copy, self._buttons.ButtonRole.ActionRole)
        self.add_reject(tr("Close"), tr("Close this window."))
        self.size_in_lines(52, 30)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text.toPlainText())


def log_command(window: QWidget) -> Command:
    return Command(
        "help.log",
        tr("Show the log"),
        tr("What went wrong inside Grid Studio, the latest last."),
        "Ctrl+Alt+G",
        lambda: LogDialog(window).open(),
        "text-box-outline",
    )
