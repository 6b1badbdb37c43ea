"""Collecting garbage on the GUI thread alone."""

import gc

from PySide6.QtCore import QObject, QTimer

_EVERY_MS = 250


class Collector(QObject):
    """Collects garbage on the GUI thread only: Python could destroy a widget on any thread."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._timer = QTimer(self, interval=_EVERY_MS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()
        gc.disable()

    def close(self) -> None:
        self._timer.stop()
        gc.enable()

    @staticmethod
    def _collect() -> None:
        # A full collection walks all of numba and costs several frames, so it is made rare.
        limits = (700, 10, 100)
        due = [age for age, count in enumerate(gc.get_count()) if count > limits[age]]
        if due:
            gc.collect(max(due))
