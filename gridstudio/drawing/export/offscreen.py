"""Qt for a program that has no window, or none yet."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtGui import QGuiApplication

from gridstudio.drawing.grid.frame import metrics_of

# On Windows the offscreen platform finds no fonts, and the usual one needs no display.
_PLATFORM = "windows" if sys.platform == "win32" else "offscreen"
_borrowing = threading.Lock()


def with_qt(draw: Callable[..., bytes], *arguments: Any) -> bytes:
    """Call a function that needs a Qt application. One made here ends with the call."""
    with _borrowing:
        running = QGuiApplication.instance() is not None
        if not running and threading.current_thread() is threading.main_thread():
            app = QGuiApplication(["gridstudio", "-platform", _PLATFORM])
            try:
                return draw(*arguments)
            finally:
                metrics_of.cache_clear()
                app.shutdown()
    return draw(*arguments) if running else _in_a_child(draw, arguments)


def _in_a_child(draw: Callable[..., bytes], arguments: tuple[Any, ...]) -> bytes:
    """Make the call in a child process, lest Qt take this thread for the main one.

    A process pool is no use here, since it would run an unguarded script all over again.
    """
    call = draw, [list(each) if isinstance(each, Iterator) else each for each in arguments]
    command = [sys.executable, "-m", __name__]
    child = subprocess.run(command, input=pickle.dumps(call), stdout=subprocess.PIPE, check=True)
    return child.stdout


if __name__ == "__main__":
    function, given = pickle.load(sys.stdin.buffer)
    sys.stdout.buffer.write(with_qt(function, *given))
