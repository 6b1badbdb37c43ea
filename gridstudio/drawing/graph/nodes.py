"""A small table MDP as Sutton and Barto draw one: open states, solid actions, labelled arrows."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing.graph.diagram import AGENT, BADGE, Diagram, Part, Wiring, point
from gridstudio.drawing.graph.labels import Label
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.graph.routing import ActionNode, unit
from gridstudio.drawing.graph.state_colours import colour_states, greedy_actions
from gridstudio.drawing.grid.frame import Key, write
from gridstudio.drawing.grid.glyphs import draw_head
from gridstudio.drawing.grid.icons import CENTRE, paint_tile
from gridstudio.drawing.grid.lettering import SMALLEST, inks_of
from gridstudio.drawing.numbers import common_format
from gridstudio.drawing.overlays import Placement
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import Backdrop
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.drawing.wrapping import size_of
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.cells import Kind


def curve_path(curve: Array) -> QPainterPath:
    path = QPainterPath(point(curve[0]))
    path.cubicTo(*map(point, curve[1:]))
    return path


def paint_arrow(
    painter: QPainter, curve: Array, colour: QColor, width: float, head: float, ends: bool = False
) -> None:
    """Draw a cubic with a head. One that `ends` the episode is dashed."""
    towards = complex(unit(curve[3] - curve[2] + 0.12 * (curve[2] - curve[1])))
    shaft = curve - np.array([0, 0, 0.5, 1]) * towards * 0.8 * head
    painter.strokePath(curve_path(shaft), pen(colour, width, dashed=ends))
    base, side = curve[3] - towards * head, 0.4j * towards * head
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([point(curve[3]), point(base + side), point(base - side)])


def write_lines(painter: QPainter, box: QRectF, lines: tuple[str, ...], colour: str) -> None:
    line = QRectF(box.x(), box.y(), box.width(), box.height() / len(lines))
    for index, text in enumerate(lines):
        write(painter, line.translated(0, index * line.height()), text, colour)


class Nodes(Placement):
    def __init__(
        self, graph: StateGraph, area: QRectF, style: Style, keep: bool, valued: bool
    ) -> None:
        """`valued` says that each circle is to show a value."""
        self._graph, self.style, self.bounds = graph, style, area
        self._backdrop, self._keep = Backdrop(keep), keep
        self.diagram = Diagram(graph, area, style, valued)
        self.size = 2 * self.diagram.radius
        self._focus: int | None = None  # the state whose arrows stand out

    def middles(self, states: Ints) -> Floats:
        middles = self.diagram.middles[states]
        return np.column_stack([middles.real, middles.imag])

    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        path, radius = QPainterPath(), self.diagram.radius
        if node := self.node_of(Part(state, action)):
            path.addEllipse(point(node.at), *[self.diagram.dot + 3.5] * 2)
        elif self._graph.terminal[state]:
            square = QRectF(0, 0, 1.72 * radius, 1.72 * radius)
            square.moveCenter(self.middle(state))
            path.addRoundedRect(square, 0.38 * radius, 0.38 * radius)
        else:
            path.addEllipse(self.middle(state), radius, radius)
        return path

    def node_of(self, part: Part) -> ActionNode | None:
        """The node of an action, if it is on show."""
        nodes = self.diagram.wiring().nodes
        return next((node for node in nodes if (node.state, node.action) == part[:2]), None)

    def part_at(self, at: QPointF) -> Part | None:
        return self.diagram.part_at(complex(at.x(), at.y()))

    def state_at(self, at: QPointF) -> int | None:
        gaps = np.abs(self.diagram.middles - complex(at.x(), at.y()))
        return int(gaps.argmin()) if gaps.min() <= self.diagram.radius + 2 else None

    @property
    def perch(self) -> QPointF:
        """Where the agent sits, from a state's middle: on the rim, where it hides no name."""
        return point(AGENT * self.diagram.radius)

    def paint(
        self,
        painter: QPainter,
        snapshot: Snapshot | None,
        scale: ColourScale | None,
        hover: int | None,
    ) -> list[Key]:
        graph, style = self._graph, self.style
        best = greedy_actions(graph, snapshot)
        self._focus = None if hover is None or graph.terminal[hover] else hover
        self._backdrop.paint(
            painter,
            QRectF(self.bounds.toAlignedRect()),
            style,
            (self._focus, None if best is None else best.tobytes()),
            partial(self._paint_still, best=best),
        )
        colours, inks = colour_states(graph, slice(None), snapshot, scale, style)
        values = snapshot.tables.values if snapshot and scale else None
        numbers = [""] * graph.states if values is None else self._numbers(values)
        size = self._number_size(numbers)
        for state, number in enumerate(numbers if size >= SMALLEST - 1 else [""] * graph.states):
            fill = QColor(style.paper) if values is None else QColor.fromRgba(int(colours[state]))
            if graph.terminal[state]:
                self._paint_state(painter, state, QColor(style.line), style.ink, "", size)
            else:
                self._paint_state(painter, state, fill, inks_of(style)[inks[state]], number, size)
        return self._keys(best)

    def _numbers(self, values: Floats) -> list[str]:
        own = values[~self._graph.terminal]
        width = 6 if (abs(own) < 1e-3).all() else 4  # for a power of ten, such as −4e−16
        return list(map(common_format(own, width), values.tolist()))

    def _number_size(self, numbers: list[str]) -> int:
        """The size of type in which the longest of these fits in a circle."""
        diagram = self.diagram
        size = diagram.name_font.pixelSize() if diagram.inner_names else 1.3 * self.style.text_size
        room = self.size * 0.86 if diagram.inner_names else self.size - 2
        return int(size * min(1, room / size_of(numbers, self.style.font(size)).real))

    def _keys(self, best: Mask | None) -> list[Key]:
        style, graph = self.style, self._graph
        keys = []
        if self._keep and not self.diagram.wiring().complete:
            keys.append(Key(tr("Point at a state to see its moves")))
        if best is not None and best.any():
            keys.append(Key(tr("greedy action"), _dot_sample(style.route)))
        else:
            keys.append(Key(tr("action"), _dot_sample(style.ink)))
        if (graph.edges["probability"] < 1).any():
            keys.append(Key(tr("probability, reward"), _arrow_sample(style.dim, False)))
        else:
            keys.append(Key(tr("reward"), _arrow_sample(style.dim, False)))
        if self._ends_early(graph.edges).any():
            keys.append(Key(tr("ends the episode"), _arrow_sample(style.dim, True)))
        if graph.terminal.any():
            keys.append(Key(tr("terminal"), _square_sample(style)))
        return keys

    def _ends_early(self, rows: Array) -> Mask:
        early: Mask = rows["ends"] & ~self._graph.terminal[rows["next_state"]]
        return early

    def _paint_still(self, painter: QPainter, best: Mask | None) -> None:
        diagram, every = self.diagram, self.diagram.wiring()
        if self._focus is None:
            self._paint_wiring(painter, every, best)
        else:
            painter.setOpacity(0.3 if every.complete else 0.12)
            rest = every._replace(
                nodes=[node for node in every.nodes if node.state != self._focus],
                labels=[
                    label
                    for label in every.labels
                    if every.complete and label.node and label.node.state != self._focus
                ],
            )
            self._paint_wiring(painter, rest, best)
            painter.setOpacity(1)
            self._paint_wiring(painter, diagram.wiring(self._focus), best)
        for label in diagram.names:
            self._paint_label(painter, label, diagram.name_font, self.style.ink)

    def _paint_wiring(self, painter: QPainter, wiring: Wiring, best: Mask | None) -> None:
        style, rows, dot = self.style, self._graph.world.transitions, self.diagram.dot
        crowded = sum(len(node.arrows) for node in wiring.nodes) > 45 and not wiring.complete
        head = min(max(0.3 * self.diagram.radius, 6.5), 11)

        def greedy(node: ActionNode | None) -> bool:
            return node is not None and best is not None and bool(best[node.state, node.action])

        nodes = sorted(wiring.nodes, key=greedy)
        for node in nodes:
            colour, width = (style.route, 2.2) if greedy(node) else (style.dim, 1.1)
            size, strength = (1.2 * head, 1.0) if greedy(node) else (head, 0.6 if crowded else 1.0)
            painter.strokePath(curve_path(node.stem), pen(colour, width))
            for row, curve in node.arrows:
                # In a crowd the unlikely arrows stand back, and the likely ones show the way.
                share = float(rows["probability"][row]) if crowded else 1.0
                ink = faded(colour, (0.2 + 0.8 * share) * strength)
                thick, ends = max(1, width * share**0.5), bool(self._ends_early(rows[row]))
                paint_arrow(painter, curve, ink, thick, size, ends)
        for node in nodes:
            painter.setPen(pen(style.paper, 1))
            painter.setBrush(QColor(style.route if greedy(node) else style.ink))
            painter.drawEllipse(point(node.at), *[dot + 0.5 + greedy(node)] * 2)
        for label in wiring.labels:
            plain = style.ink if label.row is None else style.dim
            self._paint_label(
                painter, label, wiring.font, style.route if greedy(label.node) else plain
            )

    def _paint_label(self, painter: QPainter, label: Label, font: QFont, colour: str) -> None:
        opacity = painter.opacity()
        painter.setOpacity(1)
        painter.fillRect(label.box, QColor(self.style.paper))
        painter.setOpacity(opacity)
        painter.setFont(font)
        write_lines(painter, label.box, label.lines, colour)

    def _paint_state(
        self, painter: QPainter, state: int, fill: QColor, ink: str, number: str, size: int
    ) -> None:
        style, diagram, middle = self.style, self.diagram, self.middle(state)
        painter.setBrush(fill)
        painter.setPen(pen(style.ink, 1.5 if diagram.radius > 12 else 1.1))
        painter.drawPath(self.outline(state))
        lines = diagram.inner_names[state] if diagram.inner_names else ()
        line = 1.1 * diagram.name_font.pixelSize()
        top = middle.y() - line * (len(lines) + bool(number)) / 2
        box = QRectF(middle.x() - diagram.radius, top, self.size, line * len(lines))
        if lines:
            painter.setFont(diagram.name_font)
            write_lines(painter, box, lines, ink)
        if number:
            painter.setFont(style.font(size))
            write(painter, QRectF(box.x(), box.bottom(), self.size, line), number, ink)
        if state in self._graph.world.starts:
            badge = QRectF(0, 0, diagram.badge, diagram.badge)
            badge.moveCenter(middle + point(BADGE * diagram.radius))
            paint_tile(painter, badge, Kind.START, style)


def _dot_sample(colour: str) -> Callable[[QPainter], None]:
    def sample(painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(CENTRE, 0.4, 0.4)

    return sample


def _arrow_sample(colour: str, dashed: bool) -> Callable[[QPainter], None]:
    def sample(painter: QPainter) -> None:
        painter.setPen(pen(colour, 0.12, dashed))
        painter.drawLine(QPointF(-0.2, 0.5), QPointF(0.7, 0.5))
        draw_head(painter, QPointF(1.2, 0.5), QPointF(1, 0), 0.5, QColor(colour))

    return sample


def _square_sample(style: Style) -> Callable[[QPainter], None]:
    def sample(painter: QPainter) -> None:
        painter.setPen(pen(style.ink, 0.1))
        painter.setBrush(QColor(style.line))
        painter.drawRoundedRect(QRectF(0, 0, 1, 1), 0.22, 0.22)

    return sample
