"""Asking for a text file's encoding, with the text on show."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_FILE_BYTES
from gridstudio.core.reading import EncodedPath, NotText
from gridstudio.core.text import later, tr
from gridstudio.files.rows.source import RowFile
from gridstudio.gui.jobs import Jobs
from gridstudio.gui.widgets.controls import Dialog, describe, text_label

_ENCODINGS = {
    "gb18030": later("Simplified Chinese (GBK)"),
    "cp950": later("Traditional Chinese (Big5)"),
    "utf-16": later("Unicode (UTF-16)"),
    "cp1252": later("Western European (Windows)"),
    "mac-roman": later("Western European (Mac)"),
    "cp1250": later("Central European"),
    "cp1251": later("Cyrillic"),
    "cp1254": later("Turkish"),
    "cp932": later("Japanese (Shift JIS)"),
    "cp949": later("Korean"),
    "cp437": later("DOS, with lines and blocks"),
}
_UNREADABLE = "\ufffd"


def ask_encoding(
    error: InputError, parent: QWidget | None, then: Callable[[EncodedPath], object]
) -> bool:
    """Open the dialog if `error` is about a file's encoding, and return whether it was."""
    if not isinstance(error, NotText):
        return False
    dialog = EncodingDialog(error, parent)
    dialog.accepted.connect(lambda: then(EncodedPath.of(error.path, dialog.encoding)))
    dialog.open()
    return True


def when_readable(
    path: Path, window: QWidget, then: Callable[[Path | EncodedPath], object]
) -> None:
    """Call `then` with a file that will be read later, once any encoding has been chosen for it."""

    def refused(error: InputError) -> None:
        if not ask_encoding(error, window, then):
            then(path)  # any other fault is for its reader to tell

    jobs = window.findChild(Jobs)
    assert jobs
    jobs.start(
        tr("Opening {name}", name=path.name),
        lambda progress: len(RowFile(path, progress, MAX_FILE_BYTES).text),
        lambda length: then(path),
        refused,
    )


class EncodingDialog(Dialog):
    def __init__(self, error: NotText, parent: QWidget | None = None) -> None:
        super().__init__(tr("Which encoding is this?"), parent)
        self.encoding = ""
        # The sample may end within a character.
        self._texts = {
            name: error.sample.decode(name, "replace").removesuffix(_UNREADABLE)
            for name in _ENCODINGS
        }
        self.choices = describe(
            QListWidget(), tr("Encoding"), tr("Those that cannot read this file are grey.")
        )
        for name, label in _ENCODINGS.items():
            item = QListWidgetItem(tr(label), self.choices)
            if _UNREADABLE in self._texts[name] or "\0" in self._texts[name]:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        line = self.fontMetrics().height()
        self.choices.setSpacing(line // 8)
        self.choices.setFixedWidth(self.choices.sizeHintForColumn(0) + 2 * line)
        self.choices.itemSelectionChanged.connect(self._choose)
        self.preview = describe(
            QPlainTextEdit(readOnly=True), tr("Preview"), tr("The file, as it will be read.")
        )
        self.preview.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.preview.setPlaceholderText(tr("Choose an encoding to see the file in it."))
        row = QHBoxLayout()
        row.addWidget(self.choices)
        row.addWidget(self.preview, 1)
        question = text_label(
            tr(
                "{name} is not UTF-8 text. Choose the encoding in which it reads rightly.",
                name=error.path.name,
            )
        )
        self.body.addWidget(question)
        self.body.addLayout(row, 1)
        self.ok = self.add_accept(tr("Read the file"), tr("Choose an encoding first."))
        self.ok.setEnabled(False)
        self.choices.itemDoubleClicked.connect(lambda: self.ok.click())
        self.choices.setFocus()
        self.size_in_lines(44, 25)

    def _choose(self) -> None:
        if chosen := self.choices.selectedIndexes():
            self.encoding = list(_ENCODINGS)[chosen[0].row()]
            self.preview.setPlainText(self._texts[self.encoding])
            self.ok.setEnabled(True)
