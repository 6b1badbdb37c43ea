"""Noticing that another program has changed the document's file."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.document import Document
from gridstudio.gui.storage.disk_file import Stamp, stamp_of
from gridstudio.gui.storage.saver import Saver
from gridstudio.gui.widgets.controls import Answer, ask

_INTERVAL_MS = 1000


class OutsideChanges(QObject):
    """Offers to reload. It polls: a watch is lost when an editor saves by renaming."""

    message = Signal(str)

    def __init__(
        self, document: Document, saver: Saver, reload: Callable[[], None], window: QWidget
    ) -> None:
        super().__init__(window)
        self._document, self._saver, self._reload, self._window = document, saver, reload, window
        self._reported: tuple[Stamp, Stamp] | None = None
        self.timer = QTimer(self, interval=_INTERVAL_MS)
        self.timer.timeout.connect(self.check)
        self.timer.start()

    def check(self) -> None:
        document, saver = self._document, self._saver
        if document.path is None or saver.busy or QApplication.activeModalWidget():
            return
        stamp = stamp_of(document.path)
        if stamp == saver.stamp or self._reported == (saver.stamp, stamp):
            return
        self._reported = saver.stamp, stamp
        edited = document.modified
        # The window may now hold the only copy of this version.
        document.undo_stack.resetClean()
        if stamp is None:
            self.message.emit(
                tr("{name} was moved or deleted. Save to write it again.", name=saver.name)
            )
            return
        question = tr("Another program has changed {name} since you opened it.", name=saver.name)
        if edited:
            question += "\n\n" + tr("Reloading it loses your unsaved changes.")
        answers = [
            Answer(tr("Reload"), tr("Show the file as it is now."), self._reload),
            Answer(tr("Keep mine"), tr("Go on with the version in this window.")),
        ]
        ask(self._window, question, answers, default=-1 if edited else 0)
