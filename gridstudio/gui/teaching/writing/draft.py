"""The lesson being written: its pages, its undo history, its file, and its copy against a crash."""

import os
import uuid
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from PySide6.QtCore import QObject, QTimer, Signal

from gridstudio.core.errors import InputError
from gridstudio.core.text import language
from gridstudio.files.lessons.lesson_file import read_page
from gridstudio.files.lessons.manuscript import (
    SETTING_KEYS,
    Key,
    Manuscript,
    Sheet,
    value_at,
    with_value,
)
from gridstudio.files.safe import check_file_size, read_text, write_bytes
from gridstudio.files.toml_text import Data
from gridstudio.gui.storage.disk_file import Stamp, stamp_of
from gridstudio.gui.storage.drafts import Draft, Origin, lesson_drafts_folder
from gridstudio.studies.teaching.lesson import Page

HEAD = "^"  # as the first step of a key: it is the lesson's, and not the page's
_BACKUP_MS = 1000
_SETTINGS_KEPT = 64


def write_manuscript(manuscript: Manuscript, path: Path) -> None:
    data = manuscript.moved_to(path.parent).text().encode(errors="replace")
    check_file_size(len(data))
    write_bytes(path, data)


def read_manuscript(path: Path) -> Manuscript:
    return Manuscript.parse(read_text(path), path.absolute().parent).with_worlds_copied()


class Backup(Draft):
    """Unsaved writing on disk. One that outlives its window is opened by the next."""

    def __init__(self, path: Path | None = None) -> None:
        super().__init__(path or lesson_drafts_folder() / f"{uuid.uuid4().hex}.toml")

    @classmethod
    def left_behind(cls) -> Self | None:
        backups = (cls(path) for path in sorted(lesson_drafts_folder().glob("*.toml")))
        return next((backup for backup in backups if backup.claim()), None)

    def keep(self, manuscript: Manuscript, origin: Origin) -> None:
        self.write_origin(origin)
        write_manuscript(manuscript, self.path)


class _Moment(NamedTuple):
    manuscript: Manuscript
    place: int  # the page that was being worked on


class LessonDraft(QObject):
    changed = Signal()  # anything: the words, the page in hand, the language or the file
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.manuscript = Manuscript({})
        self.saved: Manuscript | None = self.manuscript  # as its file has it
        self.path: Path | None = None
        self.stamp: Stamp = None
        self.index, self.language = 0, language()
        self.backup = Backup()
        self._past: list[_Moment] = []
        self._future: list[_Moment] = []
        self._gesture: object = None
        self._settings: list[tuple[Data, Page | InputError]] = []
        self._timer = QTimer(self, singleShot=True, interval=_BACKUP_MS)
        self._timer.timeout.connect(self.back_up)

    @property
    def modified(self) -> bool:
        return self.manuscript != self.saved

    @property
    def sheet(self) -> Sheet:
        """The page in hand. It is empty while the lesson has none."""
        sheets = self.manuscript.sheets
        return sheets[self.index] if sheets else Sheet({})

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def open(self, manuscript: Manuscript, path: Path | None = None, index: int = 0) -> None:
        self.manuscript = self.saved = manuscript
        self.path, self.stamp = path, stamp_of(path) if path else None
        self._past, self._future = [], []
        # A plain text counts as English, whatever it is in.
        title = manuscript.head.get("title")
        codes = list(title) if isinstance(title, dict) else ["en"]
        self.language = language() if language() in codes or not codes else codes[0]
        self._settle(index)

    def recover(self, backup: Backup, manuscript: Manuscript) -> None:
        """Go on with what a window left unsaved."""
        self.backup.delete()
        self.backup, origin = backup, backup.origin()
        self.open(manuscript, origin.file)
        self.saved, self.stamp = None, origin.stamp
        self.changed.emit()

    def take_over(self, old: "LessonDraft") -> None:
        self.manuscript, self.saved, self.backup = old.manuscript, old.saved, old.backup
        self.path, self.stamp, self.language = old.path, old.stamp, old.language
        self._past, self._future = old._past, old._future
        self._settle(old.index)

    def mark_saved(self, manuscript: Manuscript, path: Path) -> None:
        self.saved, self.path, self.stamp = manuscript, path, stamp_of(path)
        self.back_up()
        self._settle(self.index)

    def back_up(self) -> None:
        """Put unsaved work on disk now, or remove its copy if there is none."""
        self._timer.stop()
        if not self.modified:
            self.backup.delete()
            return
        origin = Origin(path=os.fsencode(self.path) if self.path else None, stamp=self.stamp)
        try:
            self.backup.keep(self.manuscript, origin)
        except InputError as error:
            self.failed.emit(str(error))

    def turn_to(self, index: int) -> None:
        self._settle(index)

    def set_language(self, code: str) -> None:
        self.language = code
        self._settle(self.index)

    def edit(self, manuscript: Manuscript, index: int, gesture: object = None) -> None:
        """Make a change. Those in a row with an equal `gesture`, as in typing, undo as one."""
        if manuscript == self.manuscript:
            return
        if gesture is None or gesture != self._gesture:
            self._past.append(_Moment(self.manuscript, self.index))
        self.manuscript, self._future = manuscript, []
        self._settle(index, gesture)

    def set_sheets(self, sheets: list[Sheet], index: int) -> None:
        self.edit(replace(self.manuscript, sheets=tuple(sheets)), index)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def get(self, key: Key) -> Any:
        """Return a value of the page in hand, or after `HEAD`, of the lesson."""
        if key[:1] == (HEAD,):
            return value_at(self.manuscript.head, key[1:])
        return value_at(self.sheet.data, key)

    def table(self, key: Key) -> Data:
        return found if isinstance(found := self.get(key), dict) else {}

    def items(self, key: Key) -> list[Any]:
        return found if isinstance(found := self.get(key), list) else []

    def set(self, key: Key, value: Any, gesture: object = None) -> None:
        """Change a value as `get` finds it. None removes it."""
        self.set_all({key: value}, gesture)

    def set_all(self, changes: Mapping[Key, Any], gesture: object = None) -> None:
        head, data, sheets = self.manuscript.head, self.sheet.data, list(self.manuscript.sheets)
        for key, value in changes.items():
            if key[:1] == (HEAD,):
                head = with_value(head, key[1:], value)
            elif value is not None or value_at(data, key) is not None:
                data = with_value(data, key, value)
        if sheets:
            sheets[self.index] = replace(self.sheet, data=data)
        self.edit(replace(self.manuscript, head=head, sheets=tuple(sheets)), self.index, gesture)

    def setting(self, sheet: Sheet | None = None) -> Page | InputError:
        """Return a page without its words and its question, or why it cannot be read."""
        data = (sheet or self.sheet).readable
        keys = {key: data[key] for key in SETTING_KEYS if key in data}
        found = next((page for known, page in self._settings if known == keys), None)
        if found is None:
            try:
                found = read_page(keys)
            except InputError as error:
                found = error
            self._settings = [(keys, found), *self._settings[:_SETTINGS_KEPT]]
        return found

    def page(self, sheet: Sheet | None = None) -> Page | InputError:
        """Return a page as a student would get it, or its first fault. No world is read again."""
        data, setting = (sheet or self.sheet).data, self.setting(sheet)
        if isinstance(setting, InputError):
            return setting
        try:
            return read_page({key: data[key] for key in data if key not in SETTING_KEYS}, setting)
        except InputError as error:
            return error

    def _travel(self, source: list[_Moment], target: list[_Moment]) -> None:
        if source:
            target.append(_Moment(self.manuscript, self.index))
            self.manuscript, index = source.pop()
            self._settle(index)

    def _settle(self, index: int, gesture: object = None) -> None:
        self.index = max(min(index, len(self.manuscript.sheets) - 1), 0)
        self._gesture = gesture
        if not self._timer.isActive():
            self._timer.start()
        self.changed.emit()
