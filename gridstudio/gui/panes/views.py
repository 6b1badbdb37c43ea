"""The world, values and Q panes."""

import math
import sys
import time
from functools import partial
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QHideEvent,
    QInputEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from gridstudio.core.text import later, tr
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.graph.nodes import Nodes
from gridstudio.drawing.graph.picture import TablePicture
from gridstudio.drawing.grid.geometry import Geometry, View
from gridstudio.drawing.grid.picture import GridPicture
from gridstudio.drawing.grid.terrain import Terrain
from gridstudio.drawing.pane import picture_of
from gridstudio.drawing.scale import ColourScale, ScaleKind
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import Style
from gridstudio.gui.panes.canvas import Cell, Pointer, Preview
from gridstudio.gui.panes.preview import paint_preview
from gridstudio.gui.panes.trackpad import Trackpad
from gridstudio.gui.panes.viewport import Viewport
from gridstudio.gui.shell.theme import changes_style, style_of
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.edits import World

Button = Qt.MouseButton
_PAN_KEYS = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class PictureParts(NamedTuple):
    """Copies of what a pane shows, as `paint_pane(painter, rect, *parts)` takes them."""

    kind: PaneKind
    world: World
    snapshot: Snapshot | None
    style: Style
    scale: ColourScale
    view: View


class Pane(QWidget):
    kind: ClassVar[PaneKind]
    title: ClassVar[str]
    summary: ClassVar[str]

    def __init__(self, viewport: Viewport, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.viewport = viewport
        self.snapshot: Snapshot | None = None
        self.awaits_run = True  # False if it is empty for another reason, which its card gives
        self.scale = ColourScale()
        self._style = style_of(self)
        self._picture = picture_of(self.kind, viewport.subject, keep=True)
        self._held = Button.NoButton
        self._last_point = QPointF()
        self._trackpad = Trackpad()
        self.setAccessibleName(tr(self.title))
        self.setAccessibleDescription(tr(self.summary))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(140, 100)
        viewport.attach(self)
        self.destroyed.connect(partial(viewport.detach, id(self)))
        viewport.changed.connect(self.update)
        viewport.subject_changed.connect(self._renew)

    def sizeHint(self) -> QSize:
        return QSize(440, 270)

    def show_snapshot(self, snapshot: Snapshot | None) -> None:
        self.snapshot = snapshot
        # Now, not when painting, so that panes on one scale agree within a frame.
        self._picture.observe(snapshot, self.scale)
        if snapshot is None:
            self.scale.reset()
        self.update()

    def set_scale(self, scale: ColourScale | ScaleKind) -> None:
        """Use a scale shared with other panes, or a new one of this kind."""
        self.scale.forget(self._picture)
        self.scale = scale if isinstance(scale, ColourScale) else ColourScale(scale)
        self.show_snapshot(self.snapshot)

    def picture_parts(self) -> PictureParts:
        world = self.viewport.world.copy()
        return PictureParts(
            self.kind, world, self.snapshot, self._style, self.scale.copy(), self.viewport.view
        )

    def cell_geometry(self, view: View | None = None) -> Geometry | None:
        """Where the cells are, or would be in another view. None for a table MDP."""
        if not isinstance(self._picture, GridPicture):
            return None
        view = view or self.viewport.view
        return self._picture.arrange(
            QRectF(self.rect()), self._style, view, self.devicePixelRatioF()
        )[0]

    def cell_size_for(self, size: QSize) -> float:
        """The side of a cell of the whole world, in a pane of this size; 0 for a table MDP."""
        if not isinstance(self._picture, GridPicture):
            return 0
        rect = QRectF(0, 0, size.width(), size.height())
        return self._picture.arrange(rect, self._style, View(), self.devicePixelRatioF())[0].cell

    def graph_nodes(self) -> Nodes | None:
        """Where a table MDP's states and arrows are, if this pane draws them."""
        if not isinstance(self._picture, TablePicture):
            return None
        places = self._picture.arrange(QRectF(self.rect()), self._style)
        return places if isinstance(places, Nodes) else None

    def _renew(self) -> None:
        self.scale.forget(self._picture)
        self._picture = picture_of(self.kind, self.viewport.subject, keep=True)
        self.show_snapshot(None)

    def _glided(self) -> float:
        return 1

    def paintEvent(self, event: QPaintEvent) -> None:
        try:
            self._paint()
        except Exception:
            # Let through Qt's own painting, an exception can crash it, and take the drawing along.
            sys.excepthook(*sys.exc_info())

    def _paint(self) -> None:
        viewport = self.viewport
        shown = self.snapshot, self._style, self.scale, viewport.view, viewport.accents
        scene = Scene(*shown, self._glided(), self.awaits_run)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._picture.paint(painter, QRectF(self.rect()), scene)
            if viewport.graph_tool and (nodes := self.graph_nodes()):
                viewport.graph_tool.paint(self, nodes, painter)
            if viewport.preview != Preview() and (geometry := self.cell_geometry()):
                faint = not self.kind.shows_agent and self._held == Button.NoButton
                paint_preview(painter, geometry, viewport.preview, self._style, faint)

    def changeEvent(self, event: QEvent) -> None:
        if changes_style(event):
            self._style = style_of(self)
            self.viewport.check_region()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.viewport.check_region()

    def showEvent(self, event: QShowEvent) -> None:
        self._picture.observe(self.snapshot, self.scale)
        self.viewport.check_region()

    def hideEvent(self, event: QHideEvent) -> None:
        # A learner that has left the race must not stretch the scale of the others.
        self.scale.forget(self._picture)

    def _pointer(self, event: QMouseEvent) -> Pointer | None:
        geometry = self.cell_geometry()
        if geometry is None:
            return None
        row, col = map(math.floor, geometry.locate(event.position()))
        return Pointer(row, col, self._held, event.modifiers())

    def _cell_at(self, point: QPointF) -> Cell | None:
        if not isinstance(self._picture, GridPicture):
            state = self._picture.state_at(point, QRectF(self.rect()), self._style)
            return None if state is None else (state, 0)
        geometry = self.cell_geometry()
        assert geometry is not None
        row, col = map(math.floor, geometry.locate(point))
        inside = geometry.shown.contains(point) and row < geometry.rows and col < geometry.cols
        return (row, col) if inside else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        viewport, cell = self.viewport, self._cell_at(event.position())
        if self._held != Button.NoButton and self._held & event.buttons() & ~event.button():
            return
        viewport.attach(self)
        self._last_point = event.position()
        if event.button() == Button.MiddleButton:
            self._held = event.button()
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif cell is not None and event.button() in (Button.LeftButton, Button.RightButton):
            self._held = event.button()
            if (pointer := self._pointer(event)) is None:
                viewport.state_clicked.emit(cell[0])
            elif viewport.listener:
                viewport.listener.press(pointer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        viewport, point = self.viewport, event.position()
        if self._held == Button.MiddleButton:
            viewport.pan(self, point - self._last_point)
            self._last_point = point
            return
        cell, pointer = self._cell_at(point), self._pointer(event)
        viewport.set_hover(cell)
        if viewport.listener and pointer is not None:
            if self._held == Button.NoButton:
                viewport.listener.hover(cell and pointer._replace(button=Button.LeftButton))
            else:
                viewport.listener.drag(pointer)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != self._held:
            return
        pointer, self._held = self._pointer(event), Button.NoButton
        self.unsetCursor()
        if pointer is not None and pointer.button != Button.MiddleButton and self.viewport.listener:
            self.viewport.listener.release(pointer)

    def leaveEvent(self, event: QEvent) -> None:
        self.viewport.set_hover(None)
        if self.viewport.listener and self._held == Button.NoButton:
            self.viewport.listener.hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, or zoom with Ctrl."""
        swipe = self._trackpad.swipe(event)
        if swipe is not None and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.viewport.pan(self, swipe)
        else:
            self.viewport.pan(self, QPointF(event.angleDelta().x() / 2, 0))
            self.viewport.zoom(self, 1.25 ** (event.angleDelta().y() / 120), event.position())
        self.viewport.set_hover(self._cell_at(event.position()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QInputEvent) and (tool := self.viewport.graph_tool):
            nodes = self.graph_nodes()
            if nodes and tool.handle(self, nodes, event):
                return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.viewport.zoom(self, 1 + event.value(), event.position())
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows that the editor leaves alone pan a grid, or step through a table's states."""
        viewport, subject = self.viewport, self.viewport.subject
        viewport.attach(self)
        if isinstance(subject, Terrain) and viewport.listener and viewport.listener.key(event):
            return
        way = next((way for key, way in _PAN_KEYS.items() if key == event.key()), None)
        if way and isinstance(subject, Terrain):
            viewport.pan(self, QPointF(*way) * 60)
        elif way and isinstance(subject, StateGraph) and subject.states:
            state = viewport.hover[0] - sum(way) if viewport.hover else 0
            viewport.set_hover((state % subject.states, 0))
        elif (
            isinstance(subject, StateGraph) and viewport.hover and event.key() == Qt.Key.Key_Return
        ):
            viewport.state_clicked.emit(viewport.hover[0])
        else:
            super().keyPressEvent(event)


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
    summary = later("What each action is worth in each state, with the best outlined.")
