"""A slider over the whole run."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QStyle

from gridstudio.core.text import tr
from gridstudio.gui.live.session import Session
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.widgets.controls import describe

_NOTCHES = 10**6


class Timeline(QSlider):
    """A slider that rewinds. Dots mark where the user changed the world or a parameter."""

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._session = session
        self._changes: tuple[float, ...] = ()
        describe(
            self, tr("Timeline"), tr("Drag to rewind. Change something there to go on differently.")
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.actionTriggered.connect(self._seek)
        session.frame_ready.connect(self._follow)
        session.restarted.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session = self._session
        furthest, main = session.frame.furthest, session.main
        self.setEnabled(session.can_rewind or self.isSliderDown())
        if self.isSliderDown() or not (session.up_to_date or session.running or main is None):
            return
        self.setMaximum(min(furthest, _NOTCHES))
        self.setPageStep(max(self.maximum() // 20, 1))
        self.setValue(main.ticks * self.maximum() // furthest if main and furthest else 0)
        changes = tuple(round(tick / max(furthest, 1), 3) for tick in session.frame.changes)
        if changes != self._changes:
            self._changes = changes
            self.update()

    def _seek(self) -> None:
        self._session.seek(
            self.sliderPosition() * self._session.frame.furthest // max(self.maximum(), 1)
        )

    def _groove(self) -> tuple[int, int]:
        """Where the middle of the handle begins, and how far it can go."""
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        return handle // 2, self.width() - handle

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click goes straight there, where a plain slider would move by a page."""
        begin, span = self._groove()
        place = round(event.position().x()) - begin
        self.setSliderPosition(QStyle.sliderValueFromPosition(0, self.maximum(), place, span))
        super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        begin, span = self._groove()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(style_of(self).agent))
            for share in set(self._changes):
                painter.drawEllipse(QPointF(begin + share * span, self.height() / 2), 3, 3)
