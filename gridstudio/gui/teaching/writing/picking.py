"""Choosing a state, and perhaps an action, by pointing at it in any pane."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from gridstudio.drawing.grid.wedges import wedge, wedges_fit
from gridstudio.gui.panes.canvas import Cell
from gridstudio.gui.panes.views import Pane, QPane
from gridstudio.world.edits import World

Picked = Callable[[str, str | None], object]  # the names of the state and the action, as in a file


class Picker(QObject):
    """Takes the next click on a state away from the panes, so that it paints nothing."""

    changed = Signal()  # `wanted_by` is another

    def __init__(self, window: QWidget, show_world: Callable[[Callable[[], None]], None]) -> None:
        super().__init__(window)
        self._window, self._show_world = window, show_world
        self.wanted_by: Picked | None = None
        self._panes: list[Pane] = []

    def start(self, picked: Picked) -> None:
        """Call `picked` after the next click on a state of the page's world."""

        def wait() -> None:
            self.wanted_by, self._panes = picked, self._window.findChildren(Pane)
            for pane in self._panes:
                pane.installEventFilter(self)
                pane.setCursor(Qt.CursorShape.CrossCursor)
            self.changed.emit()

        self.stop()
        self._show_world(wait)

    def stop(self) -> None:
        for pane in self._panes:
            pane.removeEventFilter(self)
            pane.unsetCursor()
        self.wanted_by, self._panes = None, []
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.stop()
            return True
        if not (isinstance(watched, Pane) and isinstance(event, QMouseEvent)):
            return False
        viewport, kind = watched.viewport, event.type()
        if kind == QEvent.Type.MouseMove and not event.buttons():
            _hover(watched, event)
            return True
        if kind != QEvent.Type.MouseButtonPress or event.button() == Qt.MouseButton.MiddleButton:
            return False
        cell, picked = _hover(watched, event), self.wanted_by
        if cell and picked:
            self.stop()
            action = _action_at(watched, cell, event.position())
            world = viewport.world
            picked(
                state_name(world, viewport.index_of(cell)),
                None if action is None else world.action_names[action],
            )
        return True


def _hover(pane: Pane, event: QMouseEvent) -> Cell | None:
    """Mark the cell under the pointer, without the brush, and return it."""
    pane.mouseMoveEvent(event)
    if listener := pane.viewport.listener:
        listener.hover(None)
    return pane.viewport.hover


def state_name(world: World, place: int) -> str:
    """Return a place as a lesson names it."""
    return world.space.label(place).strip("()") if world.has_map else world.state_label(place)


def _action_at(pane: Pane, cell: Cell, point: QPointF) -> int | None:
    """Return the action whose wedge, or whose column of the table, is under a point."""
    directions, geometry = pane.viewport.world.directions, pane.cell_geometry()
    if not isinstance(pane, QPane) or geometry is None:
        return None
    if table := pane.table():
        columns = [table.box(0, action) for action in range(len(directions))]
        hits = [box.left() <= point.x() < box.right() for box in columns]
    elif wedges_fit(geometry.cell, directions):
        row, col = geometry.locate(point)
        within = QPointF(col - cell[1], row - cell[0])
        hits = [wedge(direction, directions).contains(within) for direction in directions]
    else:
        return None
    return hits.index(True) if True in hits else None
