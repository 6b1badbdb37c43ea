"""Telling two fingers on a trackpad from a mouse wheel, as both send wheel events."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QWheelEvent

# A notch turns a wheel by 120, and a high-resolution wheel reports it in eighths.
_FINEST_TURN = 15
_SWIPE_GAP_MS = 300


class Trackpad:
    def __init__(self) -> None:
        self._swiped_at: int | None = None

    def swipe(self, event: QWheelEvent) -> QPointF | None:
        """How many pixels two fingers have moved, or None if the event is a wheel's."""
        if not event.pixelDelta().isNull():
            phased = event.phase() != Qt.ScrollPhase.NoScrollPhase
            return QPointF(event.pixelDelta()) if phased else None
        # Windows gives only angles. A trackpad's are of any size, and now and then a wheel's.
        angle, now = event.angleDelta(), event.timestamp()
        swiping = self._swiped_at is not None and 0 <= now - self._swiped_at < _SWIPE_GAP_MS
        if not (swiping or angle.x() % _FINEST_TURN or angle.y() % _FINEST_TURN):
            return None
        self._swiped_at = now
        return QPointF(angle) / 2
