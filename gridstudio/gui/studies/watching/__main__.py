"""The process that `gridstudio.watch` starts: one window, fed through its standard input."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from typing import BinaryIO

from PySide6.QtCore import QObject, Signal

from gridstudio.gui.shell.application import new_application, prepare_for_window, user_settings
from gridstudio.gui.shell.collector import Collector
from gridstudio.gui.studies.watching.window import WatchWindow
from gridstudio.studies.watching.frames import Order


class Inbox(QObject):
    arrived = Signal(object)
    ended = Signal()

    def read(self, pipe: BinaryIO) -> None:
        """Runs on a thread of its own. Only the program that started us can write to the pipe."""
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self.arrived.emit(pickle.load(pipe))
        self.ended.emit()


def _send(order: Order, number: float = 0) -> None:
    with suppress(OSError):
        os.write(sys.stdout.fileno(), f"\n{order.value} {number}\n".encode())


def main() -> None:
    app = new_application()
    prepare_for_window(app, user_settings())
    Collector(app)
    subject, speed = pickle.load(sys.stdin.buffer)
    window, inbox = WatchWindow(subject, _send, speed), Inbox()
    inbox.arrived.connect(window.receive)
    inbox.ended.connect(window.lose_program)
    threading.Thread(target=inbox.read, args=(sys.stdin.buffer,), daemon=True).start()
    window.show()
    _send(Order.READY)
    # At once: the program may be held until we are gone, and a thread may still be solving.
    os._exit(app.exec())


if __name__ == "__main__":
    main()
