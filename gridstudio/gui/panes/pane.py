"""What every pane does: it paints a snapshot, and answers the pointer and the keys."""

import math
import sys
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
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

from gridstudio.core.text import tr
from gridstudio.drawing.coordinates.picture import AxesPicture
from gridstudio.drawing.coordinates.plot import Plot
from gridstudio.drawing.display import Display, QView
from gridstudio.drawing.graph.nodes import Nodes
from gridstudio.drawing.graph.picture import TablePicture
from gridstudio.drawing.grid import frame
from gridstudio.drawing.grid.geometry import Geometry, View
from gridstudio.drawing.grid.picture import GridPicture
from gridstudio.drawing.grid.terrain import Terrain
from gridstudio.drawing.pane import picture_of
from gridstudio.drawing.scale import ColourScale, ScaleKind
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import Style
from gridstudio.gui.panes.canvas import Cell, Pointer, Preview
from gridstudio.gui.panes.preview import paint_preview
from gridstudio.gui.panes.slice_menu import open_slice_menu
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
_SLICE_KEYS = {Qt.Key.Key_PageUp.value: -1, Qt.Key.Key_PageDown.value: 1}


class PictureParts(NamedTuple):
    """Copies of what a pane shows, as `paint_pane(painter, rect, *parts)` takes them."""

    kind: PaneKind
    world: World
    snapshot: Snapshot | None
    style: Style
    scale: ColourScale
    view: View
    display: Display


class Pane(QWidget):
    kind: ClassVar[PaneKind]
    title: ClassVar[str]
    summary: ClassVar[str]
    resized = Signal()

    def __init__(self, viewport: Viewport, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.viewport = viewport
        self.snapshot: Snapshot | None = None
        self.awaits_run = True  # False if it is empty for another reason, which `note` gives
        self.note = ""
        self.notice = ""  # a sentence in place of the values
        self.display = Display(q=QView.VALUE)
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
        self._observe()
        if snapshot is None and self.scale.empty:
            self.scale.reset()
        self.update()

    def _observe(self) -> None:
        picture = self._picture
        scaled = isinstance(picture, TablePicture) or picture.shows_scale(self._scene())
        scaled = scaled or (isinstance(picture, AxesPicture) and picture.has_levels(self._scene()))
        seen = self.snapshot.within_reach if scaled and self.snapshot else None
        picture.observe(seen, self.scale)

    def set_scale(self, scale: ColourScale | ScaleKind) -> None:
        """Use a scale shared with other panes, or a new one of this kind."""
        self.scale.forget(self._picture)
        self.scale = scale if isinstance(scale, ColourScale) else ColourScale(scale)
        self.show_snapshot(self.snapshot)

    def set_display(self, **changes: Any) -> None:
        """Change some fields of `display`."""
        if (display := replace(self.display, **changes)) != self.display:
            self.display = display
            self._observe()
            self.update()

    @property
    def tabular(self) -> bool:
        """Whether it lists a grid's states in place of drawing them."""
        return False

    def listed_cells(self) -> list[int]:
        return []

    def lock_place(self) -> QRect | None:
        """The room before the colour bar, if the pane has one."""
        picture, rect, style = self._picture, QRectF(self.rect()), self._style
        if self.snapshot is None or self.scale.empty or self.kind is PaneKind.WORLD:
            return None
        if self.snapshot.blank and self.kind.shows_agent:
            return None
        if isinstance(picture, GridPicture) and not self.tabular:
            geometry = self.cell_geometry()
            if geometry is None or not picture.shows_scale(self._scene()):
                return None
            rect = picture.footed(rect, geometry, style)
        elif isinstance(picture, AxesPicture) and (plot := self.plot()):
            if not picture.shows_scale(self._scene()):
                return None
            rect = plot.footed
        line = frame.footer_line(rect, style).toRect()
        return QRect(line.left() - 2, line.top(), frame.LOCK, line.height())

    def picture_parts(self) -> PictureParts:
        world = self.viewport.world.copy()
        shown = self.snapshot, self._style, self.scale.copy(), self.viewport.view, self.display
        return PictureParts(self.kind, world, *shown)

    def cell_geometry(self, view: View | None = None) -> Geometry | None:
        """Where the cells are, or would be in another view. None for a table MDP."""
        if not isinstance(self._picture, GridPicture):
            return None
        view = view or self.viewport.view
        return self._picture.arrange(
            QRectF(self.rect()), self._style, view, self.devicePixelRatioF()
        )

    def plot(self, view: View | None = None) -> Plot | None:
        """Where the states are, if they are drawn by their coordinates."""
        picture = self._picture
        if not isinstance(picture, AxesPicture) or picture.lists_q(self._scene()):
            return None
        view = view or self.viewport.view
        return picture.arrange(QRectF(self.rect()), self._style, view, self.devicePixelRatioF())

    def zoom_geometry(self, view: View | None = None) -> Geometry | None:
        """The geometry of what zooms and pans: a grid's cells, or a plot's."""
        plot = self.plot(view)
        return plot.lattice if plot else self.cell_geometry(view)

    def cell_size_for(self, size: QSize) -> float:
        """The side of a cell of the whole world, in a pane of this size; 0 for a table MDP."""
        if not isinstance(self._picture, GridPicture):
            return 0
        rect = QRectF(0, 0, size.width(), size.height())
        return self._picture.arrange(rect, self._style, View(), self.devicePixelRatioF()).cell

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

    def _scene(self, glide: float = 1) -> Scene:
        scale = self.scale.seen_by(self._picture)
        shown = self.snapshot, self._style, scale, self.viewport.view, self.viewport.accents
        return Scene(*shown, glide, self.awaits_run, self.note, self.display)

    def _paint(self) -> None:
        viewport, scene = self.viewport, self._scene(self._glided())
        with QPainter(self) as painter:
            if not self.devicePixelRatioF().is_integer():
                # The last device pixels may be only partly within the rectangle.
                painter.fillRect(self.rect().adjusted(-1, -1, 1, 1), self._style.paper)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._picture.paint(painter, QRectF(self.rect()), scene)
            if self.notice:
                frame.paint_notice(painter, QRectF(self.rect()), self.notice, self._style)
            if viewport.graph_tool and (nodes := self.graph_nodes()):
                viewport.graph_tool.paint(self, nodes, painter)
            previewed = viewport.preview != Preview() and not self.tabular
            if previewed and (geometry := self.cell_geometry()):
                faint = not self.kind.shows_agent and self._held == Button.NoButton
                paint_preview(painter, geometry, viewport.preview, self._style, faint)

    def changeEvent(self, event: QEvent) -> None:
        if changes_style(event):
            self._style = style_of(self)
            self.viewport.check_region()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.viewport.check_region()
        self.resized.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self._observe()
        self.viewport.check_region()

    def hideEvent(self, event: QHideEvent) -> None:
        # A learner that has left the race must not stretch the scale of the others.
        self.scale.forget(self._picture)

    def _pointer(self, event: QMouseEvent) -> Pointer | None:
        geometry = self.cell_geometry()
        if geometry is None or self.tabular:
            return None
        row, col = map(math.floor, geometry.locate(event.position()))
        return Pointer(row, col, self._held, event.modifiers())

    def _cell_at(self, point: QPointF) -> Cell | None:
        if not isinstance(picture := self._picture, GridPicture):
            plot, table = (
                self.plot(),
                picture.table if isinstance(picture, AxesPicture) else picture,
            )
            rect = QRectF(self.rect())
            state = plot.state_at(point) if plot else table.state_at(point, rect, self._style)
            return None if state is None else (state, 0)
        geometry = self.cell_geometry()
        assert geometry is not None
        row, col = map(math.floor, geometry.locate(point))
        inside = geometry.shown.contains(point) and row < geometry.rows and col < geometry.cols
        return (row, col) if inside else None

    def _slice_axis_at(self, point: QPointF) -> int | None:
        boxes = plot.slice_boxes if (plot := self.plot()) else []
        return next((axis for axis, box in enumerate(boxes) if box.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        viewport, cell = self.viewport, self._cell_at(event.position())
        if self._held != Button.NoButton and self._held & event.buttons() & ~event.button():
            return
        viewport.attach(self)
        self._last_point = event.position()
        if event.button() == Button.MiddleButton:
            self._held = event.button()
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif (axis := self._slice_axis_at(event.position())) is not None and (plot := self.plot()):
            corner = self.mapToGlobal(plot.slice_boxes[axis].bottomLeft().toPoint())
            open_slice_menu(self, viewport.slicer, axis, corner)
        elif cell is not None and event.button() in (Button.LeftButton, Button.RightButton):
            self._held = event.button()
            if (pointer := self._pointer(event)) is None:
                viewport.state_clicked.emit(viewport.index_of(cell))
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
        if event.key() in _SLICE_KEYS and viewport.slicer.possible:
            viewport.slicer.turn(_SLICE_KEYS[event.key()])
            return
        way = next((way for key, way in _PAN_KEYS.items() if key == event.key()), None)
        if way and isinstance(subject, Terrain):
            viewport.pan(self, QPointF(*way) * 60)
        elif way and (plot := self.plot()):
            state = plot.neighbour(viewport.hover[0] if viewport.hover else None, -way[1], -way[0])
            viewport.set_hover((state, 0))
            if plot.inside[state] and not plot.bounds.contains(middle := plot.middle(state)):
                viewport.pan(self, plot.bounds.center() - middle)
        elif way and not isinstance(subject, Terrain) and subject.states:
            state = viewport.hover[0] - sum(way) if viewport.hover else 0
            viewport.set_hover((state % subject.states, 0))
        elif (
            not isinstance(subject, Terrain) and viewport.hover and event.key() == Qt.Key.Key_Return
        ):
            viewport.state_clicked.emit(viewport.hover[0])
        else:
            super().keyPressEvent(event)
