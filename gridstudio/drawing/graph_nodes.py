"""A small table MDP, drawn as named circles and the arrows between them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.text import tr
from gridstudio.drawing import glyphs
from gridstudio.drawing.edges import Edge, paint_edges, route_edges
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
            np.clip(0.55 * nearest, 10, min(7 * style.text_size, 0.2 * room.min()) + 10)
        )
        loops = (graph.edges["state"] == graph.edges["next_state"]).any()
        margin = np.minimum(self.size * (1.1 if loops else 0.6) + line_height(style), room * 0.4)
        self._middles = np.array([area.x(), area.y()]) + margin + unit * (room - 2 * margin)
        self._names = [self._name_box(state) for state in range(graph.states)]
        self._all_edges = self._routed(None) if len(graph.edges) <= MOST_EDGES else None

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
        if width > 0.86 * self.size or self.size < 3 * style.text_size:
            box.translate(0, (self.size + box.height()) / 2 + 1)
            box.moveLeft(
                max(self.bounds.left(), min(box.left(), self.bounds.right() - box.width()))
            )
        return box

    def _routed(self, state: int | None) -> list[Edge]:
        graph = self._graph
        circles = [self.outline(each).boundingRect() for each in range(graph.states)]
        rows = graph.edges if state is None else graph.edges_from(state)[:MOST_EDGES]
        return route_edges(rows, self, graph.world, self._style, circles + self._names)

    def paint(
        self,
        painter: QPainter,
        snapshot: Snapshot | None,
        scale: ColourScale | None,
        hover: int | None,
    ) -> list[Key]:
        graph, style = self._graph, self._style
        best = greedy_actions(snapshot)
        focus = focus_of(graph, snapshot, hover) if self._all_edges is None else None

        def draw(on: QPainter) -> None:
            edges = self._routed(focus) if self._all_edges is None else self._all_edges
            paint_edges(on, edges, best, style)

        key = focus, None if best is None else best.tobytes()
        self._backdrop.paint(painter, QRectF(self.bounds.toAlignedRect()), style, key, draw)
        colours, inks = colour_states(graph, slice(None), snapshot, scale, style)
        for state in range(graph.states):
            value = snapshot.tables.values[state] if snapshot and scale else None
            self._paint_node(
                painter, state, int(colours[state]), inks_of(style)[inks[state]], value
            )
        keys = [Key(tr("greedy actions"), self._greedy_sample)] if best is not None else []
        return keys if focus is None else [Key(tr("Point at a state to see its moves")), *keys]

    def _greedy_sample(self, painter: QPainter) -> None:
        glyphs.draw_arrows(painter, {1: 1}, 5, QColor(self._style.route))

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
