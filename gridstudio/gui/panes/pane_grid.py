"""The widget that places the panes, and the dock: notices, the progress strip and the step."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gridstudio.core.text import tr
from gridstudio.gui.panes.arrangement import GAP, Needs, arrange
from gridstudio.gui.panes.cards import TitledPane
from gridstudio.gui.panes.views import Pane

# In lines of text.
_OVER_STEP, _OVER_STEP_WITHOUT_STRIP, _DOCK_WIDTH = 5.6, 2.4, 32
_LEAST_STRIP, _TALL_STRIP = 4.2, 10
_LEAST_PANE_WIDTH, _LEAST_PANE_HEIGHT, _AMPLE_CELL = 14, 7, 5
# Past the pixels that give 15 rows 26 each, the dock gets up to so many lines more.
_ROOMY, _SPARE = 464, 4


class _Divider(QWidget):
    """The gap over the dock, which the user can drag."""

    dragged = Signal(object)  # to this y of the parent; None to leave it to the window again

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setCursor(Qt.CursorShape.SplitVCursor)
        self.setToolTip(tr("Drag to share the room differently. A double click puts it back."))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.dragged.emit(self.y() + round(event.position().y()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.dragged.emit(None)


class PaneGrid(QWidget):
    """Panes of equal size, and a dock. What grows in the dock takes no room from the panes."""

    enlarged_changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.panes: list[TitledPane] = []  # with the strip
        self.enlarged: TitledPane | None = None
        self._strip: TitledPane | None = None
        self._strip_is_empty = False
        self._notices: QWidget | None = None
        self._step: QWidget | None = None
        self._columns: int | None = None
        self._dock_height: int | None = None  # as the user has dragged it
        self.divider = _Divider(self)
        self.divider.dragged.connect(self._drag)

    def minimumSizeHint(self) -> QSize:
        return QSize(400, 320)

    def set_dock(self, notices: QWidget, step: QWidget) -> None:
        """Take the dock's other widgets. Each says by `heightForWidth` what it wants."""
        self._notices, self._step = notices, step
        for widget in (notices, step):
            widget.setParent(self)
        step.show()
        self.place()

    def set_panes(
        self, panes: list[TitledPane], strip: TitledPane | None = None, columns: int | None = None
    ) -> None:
        """Show these panes, and this low one in the dock. Hide the others."""
        shown = [*panes, strip] if strip else list(panes)
        for pane in self.panes:
            pane.enlarge_requested.disconnect(self.toggle_enlarged)
            if pane not in shown:
                pane.hide()
        self.panes, self._strip, self._columns = shown, strip, columns
        for pane in shown:
            if pane.parent() is not self:
                pane.setParent(self)
            pane.enlarge_requested.connect(self.toggle_enlarged)
        self._enlarge(self.enlarged if self.enlarged in shown else None)

    def set_strip_empty(self, empty: bool) -> None:
        """Say whether the strip has nothing to show. The step then has its room."""
        if empty != self._strip_is_empty:
            self._strip_is_empty = empty
            self.place()

    def toggle_enlarged(self, pane: TitledPane) -> None:
        self._enlarge(None if self.enlarged is pane else pane)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.FontChange):
            self.place()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.place()

    def place(self) -> None:
        """Give every part its rectangle. Call it when the world's shape has changed."""
        strip = None if self._strip is self.enlarged else self._strip
        cards = [self.enlarged] if self.enlarged else [*self.panes]
        cards = [card for card in cards if card is not strip]
        if not cards:
            return
        room = self.rect().adjusted(GAP, 1, -GAP, -1)
        needs, dock_height = self._needs(cards, strip is not None), self._dock_height
        if self._step and not (dock_height or self._strip or self._columns):
            # A lesson has hidden the strip, so the dock has no use for spare room.
            dock_height = needs.dock_height + self._step_spare
        places = arrange(room, needs, dock_height)
        if strip and len(cards) % places.columns and places.dock_is_below:
            # The strip takes the place that is left over, and the panes take its height.
            cards, strip = [*cards, strip], None
            needs = self._needs(cards, False)._replace(columns=places.columns)
            places = arrange(room, needs, dock_height or needs.dock_height + self._step_spare)
        crowded = any(card.is_crowded(places.panes[0].width()) for card in cards)
        for card, rect in zip(cards, places.panes, strict=True):
            card.set_header(two_rows=crowded)
            card.setGeometry(rect)
        if self._strip_is_empty:
            strip = None
        self._fill_dock(places.dock, strip)
        if strip:
            strip.set_header(at_side=strip.height() < self._lines(_TALL_STRIP))
        for pane in self.panes:
            pane.set_enlarged(pane is self.enlarged)
            if pane.isHidden() == (pane in cards or pane is strip):
                pane.setVisible(pane.isHidden())
        dock = places.dock
        self.divider.setGeometry(dock.left(), dock.top() - GAP, dock.width(), GAP)
        self.divider.setEnabled(places.dock_is_below)

    @property
    def _step_spare(self) -> int:
        """The height that a long step may want, where there is no strip to give way to it."""
        is_shown = self._step and not self._step.isHidden()
        return self._lines(_OVER_STEP - _OVER_STEP_WITHOUT_STRIP) if is_shown else 0

    def _lines(self, count: float) -> int:
        return round(count * self.fontMetrics().height())

    def _needs(self, cards: list[TitledPane], has_strip: bool) -> Needs:
        first = cards[0]

        def cell_size(size: QSize) -> float:
            if not isinstance(first.content, Pane):
                return 0
            crowded = any(card.is_crowded(size.width()) for card in cards)
            return first.content.cell_size_for(first.room_within(size, crowded))

        dock_height = self._lines(_OVER_STEP if has_strip else _OVER_STEP_WITHOUT_STRIP)
        if self._step and not self._step.isHidden():
            dock_height += self._step.minimumSizeHint().height()
        if has_strip:
            dock_height += min(max(self.height() - _ROOMY - dock_height, 0), self._lines(_SPARE))
        return Needs(
            len(cards),
            cell_size,
            self._lines(_AMPLE_CELL),
            QSize(self._lines(_LEAST_PANE_WIDTH), self._lines(_LEAST_PANE_HEIGHT)),
            min(dock_height, self.height() // 3),
            self._lines(_DOCK_WIDTH),
            None if self.enlarged else self._columns,
        )

    def _fill_dock(self, dock: QRect, strip: TitledPane | None) -> None:
        """Notices get what they want, then the step. The strip has the rest."""
        rest = QRect(dock)
        if notices := self._notices:
            height = min(max(notices.heightForWidth(rest.width()), 0), rest.height())
            notices.setGeometry(rest.left(), rest.top(), rest.width(), height)
            rest.setTop(rest.top() + (height + GAP if height else 0))
        if (step := self._step) and not step.isHidden():
            height = rest.height()
            if strip:
                most = max(
                    height - self._lines(_LEAST_STRIP) - GAP, step.minimumSizeHint().height()
                )
                height = min(step.heightForWidth(rest.width()), most, height)
            step.setGeometry(rest.left(), rest.bottom() + 1 - height, rest.width(), max(height, 0))
            rest.setBottom(rest.bottom() - height - GAP)
        if strip:
            fits = rest.height() >= self._lines(_LEAST_STRIP) * 0.8
            strip.setGeometry(rest if fits else QRect(rest.topLeft(), QSize(rest.width(), 0)))

    def _drag(self, y: int | None) -> None:
        least, most = self._lines(_LEAST_STRIP), self.height() - self._lines(_LEAST_PANE_HEIGHT)
        self._dock_height = None if y is None else max(min(self.height() - y - GAP, most), least)
        self.place()

    def _enlarge(self, pane: TitledPane | None) -> None:
        before, self.enlarged = self.enlarged, pane
        self.place()
        if pane is not before:
            self.enlarged_changed.emit()
