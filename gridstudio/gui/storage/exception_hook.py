"""What happens when something goes wrong that no one foresaw."""

import sys
import threading
import traceback
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from gridstudio.core.text import tr
from gridstudio.core.version import VERSION
from gridstudio.gui.controls import Answer, ask
from gridstudio.gui.storage.file_actions import FileActions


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
            problem=f"{type(error).__name__}: {error}"[:400],
        )
        details = f"Grid Studio {VERSION}\n{''.join(traceback.format_exception(error))}"
        go_on = Answer(tr("Go on"), tr("Return to the drawing."), self._forget_box)
        self._box = ask(self._window, problem, [go_on], details=details)

    def _forget_box(self) -> None:
        self._box = None


def install_exception_hook(window: QWidget, file_actions: FileActions) -> Callable[[], None]:
    """Show unexpected exceptions, of any thread, over `window`. The result takes the hook off."""
    reporter = _Reporter(window, file_actions)
    previous = sys.excepthook, threading.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        if isinstance(error, Exception):
            reporter.raised.emit(error)

    def thread_hook(raised: threading.ExceptHookArgs) -> None:
        if isinstance(raised.exc_value, Exception):
            hook(raised.exc_type, raised.exc_value, raised.exc_traceback)

    def uninstall() -> None:
        sys.excepthook, threading.excepthook = previous

    sys.excepthook, threading.excepthook = hook, thread_hook
    reporter.destroyed.connect(uninstall)
    return uninstall
