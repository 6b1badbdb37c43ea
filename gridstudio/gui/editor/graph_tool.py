"""The mouse and the keys on a table MDP's graph, and what is drawn to guide them."""

from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QInputEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from gridstudio.core.text import tr
from gridstudio.drawing.graph.diagram import Part, point
from gridstudio.drawing.graph.nodes import Nodes, curve_path, paint_arrow
from gridstudio.drawing.graph.routing import unit
from gridstudio.drawing.grid.frame import LOCK, footer_line, write
from gridstudio.drawing.style import faded, pen
from gridstudio.gui.editor.graph_editor import GraphEditor, Position
from gridstudio.gui.panes.views import Pane

Button, Key = Qt.MouseButton, Qt.Key
_HANDLE = 8  # the radius of the + on a state's rim
_NUDGE = 12  # pixels
_MOST_FOLLOWING = 50  # more arrows than this are laid out again only when a drag ends
_WAYS = {Key.Key_Left: -1 + 0j, Key.Key_Right: 1 + 0j, Key.Key_Up: -1j, Key.Key_Down: 1j}


@dataclass
class _Drag:
    part: Part
    linking: bool  # or else moving a state
    pressed: complex
    grip: complex  # from the pointer to the middle of what it holds
    begun: bool = False
    gesture: object = field(default_factory=object)


class GraphTool:
    """It implements `canvas.GraphTool`."""

    def __init__(self, editor: GraphEditor) -> None:
        self._editor = editor
        self._drag: _Drag | None = None
        self._pane: QWidget | None = None  # the one last used
        self._pointer: complex | None = None
        self._nudging = object()

    def handle(self, pane: QWidget, nodes: Nodes, event: QInputEvent) -> bool:
        assert isinstance(pane, Pane)
        if not isinstance(event, QMouseEvent | QKeyEvent):
            return False
        self._check_drag()
        self._pane, self._editor.drawn = pane, nodes.diagram.positions()
        pane.update()
        if isinstance(event, QKeyEvent):
            return self._key(pane, nodes, event)
        self._pointer = at = complex(*event.position().toTuple())
        if event.type() == QEvent.Type.MouseMove:
            if not event.buttons() & Button.LeftButton:
                self._drag = None  # it was let go where we could not see
            self._move(pane, nodes, at)
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if event.button() == Button.LeftButton:
                self._release(pane, nodes, at)
            elif event.button() == Button.RightButton and not self._drag:
                self._show_menu(pane, nodes, self._part_at(nodes, at), at)
        elif event.button() == Button.LeftButton:
            self._press(nodes, at, twice=event.type() == QEvent.Type.MouseButtonDblClick)
        return True

    def _check_drag(self) -> None:
        """End a drag whose world has changed under it, which also clears the selection."""
        if self._drag and self._drag.part is not self._editor.selected:
            self._drag = None

    def _handle_at(self, nodes: Nodes, at: complex) -> int | None:
        """The state whose + is under a point."""
        gaps = np.abs(_handles(nodes) - at)
        return int(gaps.argmin()) if gaps.min() <= _HANDLE + 2 else None

    def _part_at(self, nodes: Nodes, at: complex) -> Part | None:
        state = self._handle_at(nodes, at)
        return nodes.diagram.part_at(at) if state is None else Part(state)

    def _press(self, nodes: Nodes, at: complex, twice: bool) -> None:
        editor, part = self._editor, self._part_at(nodes, at)
        editor.selected, self._drag = part, None
        if twice and part:
            editor.change(part)
        elif twice:
            editor.add_state(nodes.diagram.position_at(at))
        elif part:
            linking = part.action is not None or self._handle_at(nodes, at) is not None
            self._drag = _Drag(part, linking, at, nodes.diagram.middles[part.state] - at)

    def _move(self, pane: Pane, nodes: Nodes, at: complex) -> None:
        if drag := self._drag:
            drag.begun |= abs(at - drag.pressed) >= QApplication.startDragDistance() / 2
            few = len(self._editor.world.transitions) <= _MOST_FOLLOWING
            if drag.begun and few and not drag.linking:
                self._put(nodes, drag.part.state, at + drag.grip, drag.gesture)
            if drag.begun:
                pane.viewport.set_hover(None)
            return
        part = self._part_at(nodes, at)
        pane.viewport.set_hover((part.state, 0) if part else None)
        if part is None:
            pane.unsetCursor()
        elif part.action is None and self._handle_at(nodes, at) is None:
            pane.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            pane.setCursor(Qt.CursorShape.PointingHandCursor)

    def _release(self, pane: Pane, nodes: Nodes, at: complex) -> None:
        drag, self._drag = self._drag, None
        if drag is None:
            return
        state, target = drag.part.state, nodes.state_at(point(at))
        if not drag.begun and drag.linking and drag.part.action is None:
            self._editor.link(drag.part, state)
        elif not drag.begun:
            pane.viewport.state_clicked.emit(state)
        elif not drag.linking:
            self._put(nodes, state, at + drag.grip, drag.gesture)
        elif target is not None:
            self._editor.link(drag.part, target)
        elif nodes.bounds.contains(point(at)):
            self._editor.link(drag.part, _free_position(nodes, at))

    def _put(self, nodes: Nodes, state: int, at: complex, gesture: object) -> None:
        self._editor.move(state, _free_position(nodes, at, state), gesture)

    def _show_menu(self, pane: Pane, nodes: Nodes, part: Part | None, at: complex) -> None:
        self._editor.selected = part
        menu = self._editor.menu(part, _free_position(nodes, at))
        menu.popup(pane.mapToGlobal(point(at).toPoint()))

    def _key(self, pane: Pane, nodes: Nodes, event: QKeyEvent) -> bool:
        editor, key, middles = self._editor, event.key(), nodes.diagram.middles
        part, shift = editor.selected, event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        way = next((way for each, way in _WAYS.items() if each == key), None)
        if event.type() == QEvent.Type.ShortcutOverride and key == Key.Key_Escape and self._drag:
            event.accept()
            return True
        if event.type() != QEvent.Type.KeyPress:
            return False
        self._pointer = None
        if self._drag:
            if key == Key.Key_Escape:
                self._give_up(self._drag, nodes)
        elif way and shift and part:
            self._put(nodes, part.state, middles[part.state] + _NUDGE * way, self._nudging)
        elif way:
            hover = pane.viewport.hover
            state = part.state if part else hover[0] if hover else None
            state = 0 if state is None else (state + int(way.real + way.imag)) % len(middles)
            editor.selected, self._nudging = Part(state), object()
            pane.viewport.set_hover((state, 0))
        elif part and key in (Key.Key_Delete, Key.Key_Backspace):
            editor.delete(part)
        elif part and key == Key.Key_F2:
            editor.change(part)
        elif key == Key.Key_Menu or (shift and key in (Key.Key_F10, Key.Key_Return)):
            at = middles[part.state] if part else complex(*nodes.bounds.center().toTuple())
            self._show_menu(pane, nodes, part, at)
        elif part and key == Key.Key_Escape:
            editor.selected = None
            pane.viewport.set_hover(None)
        else:
            return False
        return True

    def _give_up(self, drag: _Drag, nodes: Nodes) -> None:
        self._drag, home = None, drag.pressed + drag.grip
        if not drag.linking and abs(nodes.diagram.middles[drag.part.state] - home) > 1:
            self._editor.document.undo_stack.undo()

    def paint(self, pane: QWidget, nodes: Nodes, painter: QPainter) -> None:
        if pane is not self._pane:
            return
        self._check_drag()
        drag, pointer = self._drag, self._pointer if pane.underMouse() or self._drag else None
        pointed = None if pointer is None else self._part_at(nodes, pointer)
        selected = self._editor.selected if pane.hasFocus() else None
        if selected:
            _paint_halo(painter, nodes, selected, 0.45)
        if drag and drag.begun and pointer is not None:
            self._paint_drag(painter, nodes, drag, pointer)
        elif pointed and pointed.action is None:
            _paint_handle(painter, nodes, pointed.state)
        elif pointed and pointed != selected:
            _paint_halo(painter, nodes, pointed, 0.25)
        if hint := self._hint(pointed, selected if self._pointer is None else None):
            line = footer_line(QRectF(pane.rect()), nodes.style).adjusted(LOCK, 0, 0, 0)
            painter.fillRect(line, QColor(nodes.style.paper))
            painter.setFont(nodes.style.font())
            share = line.width() / painter.fontMetrics().horizontalAdvance(hint)
            painter.setFont(nodes.style.font(int(nodes.style.text_size * min(share, 1))))
            write(painter, line, hint, nodes.style.accent)

    def _hint(self, pointed: Part | None, by_keys: Part | None) -> str:
        """What can be done next. It takes the place of the legend."""
        if self._drag and self._drag.begun:
            return tr("Let go on a state, or on an empty place.") if self._drag.linking else ""
        if by_keys:
            return tr("Shift+arrows move it. Shift+Enter offers more.")
        if pointed and pointed.action is None:
            return tr("Drag it, or drag its + to a state. Right-click for more.")
        return tr("Double-click to change. Drag to add an outcome.") if pointed else ""

    def _paint_drag(self, painter: QPainter, nodes: Nodes, drag: _Drag, pointer: complex) -> None:
        diagram, accent = nodes.diagram, nodes.style.accent
        middle = complex(diagram.middles[drag.part.state])
        if not drag.linking:
            if abs(pointer + drag.grip - middle) > diagram.radius:
                shadow = nodes.outline(drag.part.state)
                shadow.translate(point(pointer + drag.grip - middle))
                painter.strokePath(shadow, pen(accent, 1.5, dashed=True))
            return
        node, target = nodes.node_of(drag.part), nodes.state_at(point(pointer))
        start = node.at if node else middle + diagram.radius * complex(unit(pointer - middle))
        end = pointer
        if target is not None:
            _paint_halo(painter, nodes, Part(target), 0.45)
            end = diagram.middles[target] + diagram.radius * unit(start - diagram.middles[target])
        if abs(end - start) > 8:
            paint_arrow(painter, np.linspace(start, end, 4), QColor(accent), 2, 11)


def _handles(nodes: Nodes) -> np.ndarray:
    """The middle of each state's +. That of a small state stands off, to leave it room to grip."""
    radius = nodes.diagram.radius
    return np.asarray(nodes.diagram.middles + (0.72 + 0.72j) * (radius + (4 if radius < 20 else 0)))


def _free_position(nodes: Nodes, at: complex, state: int | None = None) -> Position:
    """The position for a state at a point, moved just clear of any other."""
    diagram = nodes.diagram
    for other, middle in enumerate(diagram.middles.tolist()):
        if other != state and abs(at - middle) < 2.4 * diagram.radius:
            at = middle + 2.4 * diagram.radius * complex(unit(at - middle + 1e-3))
    return diagram.position_at(at)


def _paint_halo(painter: QPainter, nodes: Nodes, part: Part, opacity: float) -> None:
    path, node = nodes.outline(part.state, part.action), nodes.node_of(part)
    if node and part.row is not None:
        path = next(curve_path(curve) for row, curve in node.arrows if row == part.row)
    painter.strokePath(path, pen(faded(nodes.style.accent, opacity), 6))


def _paint_handle(painter: QPainter, nodes: Nodes, state: int) -> None:
    style, middle = nodes.style, point(_handles(nodes)[state])
    painter.setPen(pen(style.paper, 1.6))
    painter.setBrush(QColor(style.accent))
    painter.drawEllipse(middle, _HANDLE, _HANDLE)
    for arm in QPointF(3.8, 0), QPointF(0, 3.8):
        painter.drawLine(QLineF(middle - arm, middle + arm))
