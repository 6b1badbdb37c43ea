"""The world, values and Q panes."""

import math
import time
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QTimer
from PySide6.QtGui import (
    QKeyEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QScrollBar, QWidget

from gridstudio.core.text import later, tr
from gridstudio.drawing.display import QView
from gridstudio.drawing.grid import frame
from gridstudio.drawing.grid.q_table import SCROLL_BAR, QTable
from gridstudio.drawing.grid.terrain import Terrain
from gridstudio.drawing.scene import PaneKind
from gridstudio.gui.panes.canvas import Cell
from gridstudio.gui.panes.pane import Pane as Pane
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.runs.snapshot import Snapshot


class WorldPane(Pane):
    kind = PaneKind.WORLD
    title = later("World")
    summary = later("The world, the agent with its trail, and where the greedy policy leads.")

    def __init__(self, viewport: Viewport, parent: QWidget | None = None) -> None:
        super().__init__(viewport, parent)
        self._stepped_at = -math.inf
        self._frames = QTimer(self, singleShot=True, interval=15)
        self._frames.timeout.connect(self.update)

    def show_snapshot(self, snapshot: Snapshot | None) -> None:
        before = self.snapshot.agent if self.snapshot else None
        if snapshot is not None and snapshot.agent != before:
            one_step = len(snapshot.trail) > 1 and snapshot.trail[-2] == before
            self._stepped_at = time.monotonic() if one_step else -math.inf
        super().show_snapshot(snapshot)

    def _glided(self) -> float:
        elapsed = time.monotonic() - self._stepped_at
        if elapsed >= self.viewport.glide:
            return 1
        self._frames.start()
        return elapsed / self.viewport.glide


class WorldValuesPane(WorldPane):
    kind = PaneKind.WORLD_VALUES
    title = later("World and values")
    summary = later("The world, the agent and its route, over what each state is worth.")


class ValuesPane(Pane):
    kind = PaneKind.VALUES
    title = later("Values")
    summary = later("What each state is worth, with arrows for its greedy actions.")


class QPane(Pane):
    kind = PaneKind.Q
    title = later("Q values")
    summary = later("What each action is worth in each state, and which is best.")

    def __init__(self, viewport: Viewport, parent: QWidget | None = None) -> None:
        super().__init__(viewport, parent)
        self.scroll_bar = QScrollBar(self)
        self.scroll_bar.setAccessibleName(tr("Rows of the Q table"))
        self.scroll_bar.hide()
        self._listed: list[int] = []
        self.scroll_bar.valueChanged.connect(lambda row: self.set_display(first_row=row))
        for signal in (self.resized, viewport.changed):
            signal.connect(self._fit_rows)
        viewport.hovered.connect(self._reveal)

    @property
    def tabular(self) -> bool:
        return self.display.q is QView.TABLE and isinstance(self.viewport.subject, Terrain)

    def table(self) -> QTable | None:
        if not self.tabular or not isinstance(terrain := self.viewport.subject, Terrain):
            return None
        return QTable(terrain, QRectF(self.rect()), self._style, self.display.first_row)

    def set_display(self, **changes: Any) -> None:
        before = self.display
        super().set_display(**changes)
        if self.display != before:
            self._fit_rows()

    def listed_cells(self) -> list[int]:
        return self._listed

    def _fit_rows(self) -> None:
        """Fit the scroll bar to the table, and ask for the rows in view and those around them."""
        table, bar, listed = self.table(), self.scroll_bar, []
        bar.setVisible(table is not None and table.rows > table.room)
        if table is not None:
            bar.setRange(0, max(table.rows - table.room, 0))
            bar.setPageStep(table.room)
            room = frame.inside(QRectF(self.rect()), self._style).toRect()
            bar.setGeometry(self.width() - SCROLL_BAR - 1, room.top(), SCROLL_BAR, room.height())
            listed = table.places_around()
        if listed != self._listed:
            self._listed = listed
            self.viewport.region_changed.emit()

    def _reveal(self, cell: Cell | None) -> None:
        """Scroll to the row of a cell that is pointed at in another pane."""
        if cell is not None and (table := self.table()):
            place = self.viewport.index_of(cell)
            if place not in table.places and (row := table.row_of(place)) is not None:
                self.scroll_bar.setValue(row - table.room // 2)

    def _cell_at(self, point: QPointF) -> Cell | None:
        if (table := self.table()) is None:
            return super()._cell_at(point)
        place = table.place_at(point)
        return None if place is None else divmod(place, self.viewport.world.space.shape[1])

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._listed:
            self.viewport.region_changed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.tabular:
            self.scroll_bar.event(event)
            self.viewport.set_hover(self._cell_at(event.position()))
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.tabular:
            self.scroll_bar.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
