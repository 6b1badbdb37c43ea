"""Qt for a program that has no window, or none yet."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtGui import QGuiApplication

from gridstudio.core.child_process import module_command
from gridstudio.drawing.grid.frame import metrics_of

Result = TypeVar("Result")

# On Windows the offscreen platform finds no fonts, and the usual one needs no display.
_PLATFORM = "windows" if sys.platform == "win32" else "offscreen"
_borrowing = threading.RLock()  # a function that is called with Qt may ask for it again


def with_qt(draw: Callable[..., Result], *arguments: Any) -> Result:
    """Call a function that needs a Qt application. One made here ends with the call.

    The last argument may be an iterator, whose items are then made only as they are needed.
    """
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


def _in_a_child(draw: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    """Make the call in a child process, lest Qt take this thread for the main one.

    A process pool is no use here, since it would run an unguarded script all over again.
    """
    streams = bool(arguments) and isinstance(arguments[-1], Iterator)
    command = module_command(__name__)
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin
        try:
            with suppress(BrokenPipeError):  # its exit status tells more
                pickle.dump((draw, arguments[:-1] if streams else arguments, streams), child.stdin)
                for item in arguments[-1] if streams else ():
                    pickle.dump(item, child.stdin)
            answer, _ = child.communicate()
        finally:
            child.kill()
            child.wait()
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    result: Result = pickle.loads(answer)
    return result


def _items_sent() -> Iterator[Any]:
    with suppress(EOFError):
        while True:
            yield pickle.load(sys.stdin.buffer)


if __name__ == "__main__":
    function, given, is_streamed = pickle.load(sys.stdin.buffer)
    streamed = [_items_sent()] if is_streamed else []
    pickle.dump(with_qt(function, *given, *streamed), sys.stdout.buffer)
