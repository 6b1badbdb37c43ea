"""What happens when something goes wrong that no one foresaw."""

import sys
import threading
import traceback
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from gridstudio.core.text import tr
from gridstudio.gui.storage.file_actions import FileActions
from gridstudio.gui.storage.log import LogDialog, log_fault
from gridstudio.gui.widgets.controls import Answer, ask


class _Reporter(QObject):
    raised = Signal(object)  # from any thread

    def __init__(self, window: QWidget, file_actions: FileActions) -> None:
        super().__init__(window)
        self._window, self._file_actions = window, file_actions
        self._seen: set[str] = set()
        self._box: QMessageBox | None = None
        self.raised.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def _report(self, error: BaseException) -> None:
        # A fault in painting or in a timer comes back at once, and must not trap the user.
        place = "".join(traceback.format_tb(error.__traceback__))
        if self._box or place in self._seen:
            return
        self._seen.add(place)
        self._file_actions.autosave.write_now()
        problem = tr(
            "Something went wrong inside Grid Studio. Your drawing is unharmed, and you can save "
            "it and go on.\n\n{problem}",
            problem="".join(traceback.format_exception_only(error)).strip()[:400],
        )
        answers = [
            Answer(tr("Show the log"), tr("See the details, and copy them."), self._show_log),
            Answer(tr("Go on"), tr("Return to the drawing."), self._forget_box),
        ]
        self._box = ask(self._window, problem, answers, default=-1)

    def _show_log(self) -> None:
        self._forget_box()
        LogDialog(self._window).open()

    def _forget_box(self) -> None:
        self._box = None


def install_exception_hook(window: QWidget, file_actions: FileActions) -> Callable[[], None]:
    """Log any thread's unexpected exceptions, and show them. The result takes the hook off."""
    reporter = _Reporter(window, file_actions)
    previous = sys.excepthook, threading.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        if isinstance(error, Exception):
            log_fault(error)
            reporter.raised.emit(error)

    def thread_hook(raised: threading.ExceptHookArgs) -> None:
        if isinstance(raised.exc_value, Exception):
            hook(raised.exc_type, raised.exc_value, raised.exc_traceback)

    def uninstall() -> None:
        sys.excepthook, threading.excepthook = previous

    sys.excepthook, threading.excepthook = hook, thread_hook
    reporter.destroyed.connect(uninstall)
    return uninstall
