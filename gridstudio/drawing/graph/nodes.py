"""A small table MDP, drawn as named circles and the arrows between them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing.graph.edges import Edge, route_edges
from gridstudio.drawing.graph.labels import Label, paint_label, place_labels
from gridstudio.drawing.graph.layout import MOST_EDGES, StateGraph
from gridstudio.drawing.graph.state_colours import colour_states, focus_of, greedy_actions
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.frame import Key, elided, line_height, write
from gridstudio.drawing.grid.icons import paint_tile
from gridstudio.drawing.grid.lettering import SMALLEST, inks_of
from gridstudio.drawing.numbers import short_number
from gridstudio.drawing.overlays import Placement
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import Backdrop
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.cells import Kind

_SPACING = 1.85  # the least distance between the middles of circles, in diameters
_WAYS = np.exp(2j * np.pi * np.arange(16) / 16).view(float).reshape(-1, 2)


def _badge_side(radius: float) -> float:
    return min(max(radius * 0.7, 9), 22)


class Nodes(Placement):
    def __init__(
        self, graph: StateGraph, area: QRectF, style: Style, keep: bool, valued: bool
    ) -> None:
        """`valued` says that each circle is to show a value."""
        self._graph, self._style, self.bounds = graph, style, area
        self._backdrop, self._valued = Backdrop(keep), valued
        self._labels: dict[int | None, list[Label]] = {}  # by the state in focus
        unit = graph.positions
        room = np.array([area.width(), area.height()]).clip(1)
        loops = (graph.edges["state"] == graph.edges["next_state"]).any()
        for_labels = np.array([1 if valued else 2, 0.6]) * line_height(style)
        largest = min(7 * style.text_size, 0.16 * room.min()) + 10
        # The largest circles that leave room for arrows between them.
        for size in np.linspace(largest, 10, 24):
            margin = np.minimum(size * (1.1 if loops else 0.6) + for_labels, room * 0.4)
            self._middles = np.array([area.x(), area.y()]) + margin + unit * (room - 2 * margin)
            gaps = np.linalg.norm(self._middles[:, None] - self._middles, axis=-1)
            if gaps[gaps > 0].min(initial=np.inf) >= _SPACING * size:
                break
        self.size = float(size)
        self._names = [self._name_box(state, np.empty((0, 2))) for state in range(graph.states)]
        self._all_edges = self._routed(graph.edges) if len(graph.edges) <= MOST_EDGES else None
        if self._all_edges:
            # The loops have made way for the names, which now step clear of every arrow.
            arrows = np.vstack([edge.arrow.points for edge in self._all_edges])
            self._names = [self._name_box(state, arrows) for state in range(graph.states)]

    def middles(self, states: Ints) -> Floats:
        return np.asarray(self._middles[states])

    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        path = QPainterPath()
        path.addEllipse(self.middle(state), self.size / 2, self.size / 2)
        return path

    def state_at(self, point: QPointF) -> int | None:
        distances = np.linalg.norm(self._middles - (point.x(), point.y()), axis=1)
        return int(distances.argmin()) if distances.min() <= self.size / 2 + 2 else None

    def _inner_lines(self, name: str) -> list[str]:
        """The name as it fits in its circle, if it does. Without a value it may take two lines."""
        words, room = name.split(), 0.92 * self.size
        ways = [[name]] + [
            [" ".join(words[:cut]), " ".join(words[cut:])]
            for cut in range(1, 1 if self._valued else len(words))
        ]
        fitting = (lines for lines in ways if max(map(self._width, lines)) <= room)
        return next(fitting, []) if self.size >= 3 * self._style.text_size else []

    def _width(self, text: str) -> float:
        return QFontMetricsF(self._style.font(bold=True)).horizontalAdvance(text)

    def _name_box(self, state: int, arrows: Floats) -> QRectF:
        """Where a state's name goes: in its circle, or beside it and away from the others."""
        style, name = self._style, self._graph.world.state_names[state]
        middle, radius = self.middle(state), self.size / 2
        box = QRectF(0, 0, min(self._width(name) + 6, 12 * style.text_size), line_height(style))
        if self._inner_lines(name):
            box.setWidth(min(box.width(), self.size))
            box.moveCenter(middle)
            return box
        here, half = self._middles[state], np.array([box.width(), box.height()]) / 2
        reaches = radius + np.array([0, 0.6, 1.1]) * max(radius, 15)
        offsets = reaches[:, None, None] * _WAYS + np.clip(2.5 * _WAYS, -1, 1) * half
        places = here + offsets.reshape(-1, 1, 2)
        gaps = np.linalg.norm((np.abs(self._middles - places) - half).clip(0), axis=-1)
        away = gaps[:, state]
        clearance = np.delete(gaps, state, axis=1).min(axis=1, initial=self.bounds.width())
        if state in self._graph.world.starts:
            arrows = np.vstack([arrows, here - 0.75 * radius + _WAYS * _badge_side(radius) / 2])
        near = arrows[(np.abs(arrows - here) < reaches[-1] + 2 * half).all(axis=1)]
        x, y = np.abs(near.T[:, None] - places.transpose(2, 0, 1))
        hidden = ((x < half[0]) & (y < half[1])).sum(axis=1)
        low, high = np.array(self.bounds.getCoords()).reshape(2, 2)
        outside = ((places < low + half) | (places > high - half)).any(axis=(1, 2))
        best = np.lexsort([3 * away - clearance, hidden, clearance < 1.8 * away, outside])[0]
        box.moveCenter(QPointF(*places[best, 0]))
        box.moveLeft(max(self.bounds.left(), min(box.left(), self.bounds.right() - box.width())))
        return box

    def _routed(self, rows: Array) -> list[Edge]:
        return route_edges(rows, self, self._style, self._names)

    def labels(self, edges: list[Edge]) -> list[Label]:
        # Three boxes stand in for a circle, so that a label can use its corners.
        halves = [QPointF(*half) * self.size / 2 for half in ((1, 0.45), (0.8, 0.8), (0.45, 1))]
        middles = map(self.middle, range(self._graph.states))
        circles = [QRectF(middle - half, middle + half) for middle in middles for half in halves]
        actions = self._graph.world.actions
        return place_labels(edges, actions, circles + self._names, self.bounds, self._style)

    def _paint_edges(self, painter: QPainter, best: Mask | None, focus: int | None) -> None:
        """Draw the arrows. With a state in focus, only its own are labelled."""
        graph, style, edges = self._graph, self._style, self._all_edges
        if edges is None:
            edges = self._routed(graph.edges_from(focus or 0)[:MOST_EDGES])

        def greedy(edge: Edge) -> bool:
            return best is not None and bool(best[edge.state, edge.action])

        for edge in sorted(edges, key=lambda edge: (edge.state == focus, greedy(edge))):
            painter.setOpacity(1 if focus in (None, edge.state) else 0.25)
            edge.arrow.paint(painter, greedy(edge), style)
        painter.setOpacity(1)
        # Placed once, so that they hold still while the policy changes.
        if focus not in self._labels:
            self._labels[focus] = self.labels([e for e in edges if focus in (None, e.state)])
        for label in self._labels[focus]:
            if greedy(label.edge) or focus is not None or not self._valued:
                paint_label(painter, label, greedy(label.edge), style)

    def paint(
        self,
        painter: QPainter,
        snapshot: Snapshot | None,
        scale: ColourScale | None,
        hover: int | None,
    ) -> list[Key]:
        graph, style = self._graph, self._style
        best = greedy_actions(snapshot)
        focus = focus_of(graph, snapshot, hover) if self._all_edges is None else hover
        self._backdrop.paint(
            painter,
            QRectF(self.bounds.toAlignedRect()),
            style,
            (focus, None if best is None else best.tobytes()),
            lambda on: self._paint_edges(on, best, focus),
        )
        colours, inks = colour_states(graph, slice(None), snapshot, scale, style)
        for state in range(graph.states):
            value = snapshot.tables.values[state] if snapshot and scale else None
            self._paint_node(
                painter, state, int(colours[state]), inks_of(style)[inks[state]], value
            )
        return [Key(tr("greedy actions"), self._greedy_sample)] if best is not None else []

    def _greedy_sample(self, painter: QPainter) -> None:
        painter.setPen(pen(self._style.route, 0.2))
        painter.drawLine(QPointF(-0.1, 0.5), QPointF(0.6, 0.5))
        glyphs.draw_head(painter, QPointF(1.2, 0.5), QPointF(1, 0), 0.65, QColor(self._style.route))

    def _paint_node(
        self, painter: QPainter, state: int, colour: int, ink: str, value: float | None
    ) -> None:
        style, world = self._style, self._graph.world
        middle, radius = self.middle(state), self.size / 2
        painter.setBrush(QColor.fromRgba(colour))
        painter.setPen(pen(faded(style.dim, 0.8), 1.2))
        painter.drawEllipse(middle, radius, radius)
        if self._graph.terminal[state]:
            painter.drawEllipse(middle, radius - 3, radius - 3)
        name = QRectF(self._names[state])
        within = name.contains(middle)
        number = QRectF(name)
        number.moveCenter(middle)
        if value is not None and within:
            name.translate(0, -0.55 * style.text_size)
            number.translate(0, 0.6 * style.text_size)
        elif not within:
            painter.fillRect(name.adjusted(1, 1, -1, -1), faded(style.paper, 0.8))
        painter.setFont(style.font(bold=True))
        whole = world.state_names[state]
        lines = self._inner_lines(whole) or [elided(painter, whole, name.width())]
        for index, text in enumerate(lines):
            down = (index - (len(lines) - 1) / 2) * 1.05 * style.text_size
            write(painter, name.translated(0, down), text, ink if within else style.ink)
        size = min(self.size / 3.2, style.text_size * (1 if within else 1.4))
        if value is not None and size >= SMALLEST - 1:
            painter.setFont(style.font(size))
            write(painter, number, short_number(float(value), 4), ink)
        if state in world.starts:
            side = _badge_side(radius)
            badge = QRectF(0, 0, side, side)
            badge.moveCenter(middle - QPointF(0.75, 0.75) * radius)
            paint_tile(painter, badge, Kind.START, style)
