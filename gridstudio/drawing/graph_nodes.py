"""A small table MDP, drawn as named circles and the arrows between them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing import glyphs
from gridstudio.drawing.edges import Edge, paint_labels, route_edges
from gridstudio.drawing.frame import Key, elided, line_height, write
from gridstudio.drawing.graph_layout import MOST_EDGES, Graph
from gridstudio.drawing.icons import paint_tile
from gridstudio.drawing.lettering import SMALLEST, inks_of
from gridstudio.drawing.numbers import short_number
from gridstudio.drawing.overlays import Places
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import Backdrop
from gridstudio.drawing.state_colours import colour_states, focus_of, greedy_actions
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.cells import Kind


class Nodes(Places):
    def __init__(self, graph: Graph, area: QRectF, style: Style, keep: bool) -> None:
        self._graph, self._style, self.bounds = graph, style, area
        self._backdrop = Backdrop(keep)
        unit = graph.positions
        room = np.array([area.width(), area.height()]).clip(1)
        gaps = np.linalg.norm((unit[:, None] - unit) * room * 0.75, axis=-1)
        nearest = gaps[gaps > 0].min(initial=room.min())
        self.size = float(
            np.clip(0.55 * nearest, 10, min(7 * style.text_size, 0.16 * room.min()) + 10)
        )
        loops = (graph.edges["state"] == graph.edges["next_state"]).any()
        margin = self.size * (1.1 if loops else 0.6) + np.array([2.5, 0.6]) * line_height(style)
        margin = np.minimum(margin, room * 0.4)
        self._middles = np.array([area.x(), area.y()]) + margin + unit * (room - 2 * margin)
        self._names = [self._name_box(state) for state in range(graph.states)]
        self._all_edges = self._routed(graph.edges) if len(graph.edges) <= MOST_EDGES else None

    def middles(self, states: Ints) -> Floats:
        return np.asarray(self._middles[states])

    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        path = QPainterPath()
        path.addEllipse(self.middle(state), self.size / 2, self.size / 2)
        return path

    def state_at(self, point: QPointF) -> int | None:
        distances = np.linalg.norm(self._middles - (point.x(), point.y()), axis=1)
        return int(distances.argmin()) if distances.min() <= self.size / 2 + 2 else None

    def _name_box(self, state: int) -> QRectF:
        """Inside the circle if the name fits there with a value under it, or else below."""
        style = self._style
        width = QFontMetricsF(style.font(bold=True)).horizontalAdvance(
            self._graph.world.state_names[state]
        )
        box = QRectF(0, 0, min(width + 6, 12 * style.text_size), line_height(style))
        box.moveCenter(self.middle(state))
        if width > 0.92 * self.size or self.size < 3 * style.text_size:
            box.translate(0, (self.size + box.height()) / 2 + 1)
            box.moveLeft(
                max(self.bounds.left(), min(box.left(), self.bounds.right() - box.width()))
            )
        return box

    def _routed(self, rows: Array) -> list[Edge]:
        states = range(self._graph.states)
        circles = [self.outline(state).boundingRect().adjusted(2, 2, -2, -2) for state in states]
        return route_edges(rows, self, self._graph.world, self._style, circles + self._names)

    def _paint_edges(
        self, painter: QPainter, best: Mask | None, focus: int | None, greedy_only: bool
    ) -> None:
        """The edges of the state in focus are labelled first, and then the greedy ones."""
        graph, style, edges = self._graph, self._style, self._all_edges
        if edges is None:
            edges = self._routed(graph.edges_from(focus or 0)[:MOST_EDGES])
        ranked = [
            (edge, best is not None and bool(best[edge.state, edge.action])) for edge in edges
        ]
        ranked.sort(key=lambda pair: (pair[0].state != focus, not pair[1]))
        for edge, greedy in reversed(ranked):
            painter.setOpacity(1 if focus in (None, edge.state) else 0.25)
            edge.arrow.paint(painter, greedy, style)
        painter.setOpacity(1)
        if focus is not None:
            ranked = [pair for pair in ranked if pair[0].state == focus]
        elif greedy_only:
            ranked = [pair for pair in ranked if pair[1]]
        paint_labels(painter, ranked, style)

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
            lambda on: self._paint_edges(on, best, focus, greedy_only=scale is not None),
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
        text = elided(painter, world.state_names[state], name.width())
        write(painter, name, text, ink if within else style.ink)
        size = min(self.size / 3.2, style.text_size * (1 if within else 1.4))
        if value is not None and size >= SMALLEST - 1:
            painter.setFont(style.font(size))
            write(painter, number, short_number(float(value), 4), ink)
        if state in world.starts:
            side = min(max(radius * 0.7, 9), 22)
            badge = QRectF(0, 0, side, side)
            badge.moveCenter(middle - QPointF(0.75, 0.75) * radius)
            paint_tile(painter, badge, Kind.START, style)
