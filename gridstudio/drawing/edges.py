"""The curved, labelled arrows between the states of a table MDP."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from gridstudio.core.arrays import Array, Mask
from gridstudio.drawing.frame import write
from gridstudio.drawing.glyphs import draw_head
from gridstudio.drawing.numbers import short_number, signed_number
from gridstudio.drawing.overlays import Places
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.world.table import TableWorld


class Edge(NamedTuple):
    state: int
    action: int
    path: QPainterPath
    lines: tuple[str, ...] = ()  # of its label
    box: QRectF | None = None


def _unit(vector: QPointF) -> QPointF:
    return vector / (math.hypot(vector.x(), vector.y()) or 1)


def _turned(vector: QPointF, angle: float) -> QPointF:
    cos, sin = math.cos(angle), math.sin(angle)
    return QPointF(vector.x() * cos - vector.y() * sin, vector.x() * sin + vector.y() * cos)


def _loop(middle: QPointF, radius: float, away: QPointF) -> QPainterPath:
    reach = radius + max(1.5 * radius, 22)
    path = QPainterPath(middle + _turned(away, -0.35) * radius)
    controls = (middle + _turned(away, turn) * reach for turn in (-0.55, 0.55))
    path.cubicTo(*controls, middle + _turned(away, 0.35) * (radius + 1))
    return path


def _arc(start: QPointF, end: QPointF, radius: float, bend: float) -> QPainterPath:
    along = _unit(end - start)
    control = (start + end) / 2 + QPointF(along.y(), -along.x()) * bend
    path = QPainterPath(start + _unit(control - start) * radius)
    path.quadTo(control, end + _unit(control - end) * (radius + 1.5))
    return path


def _freest_ways(middle: QPointF, others: list[QPointF], count: int) -> list[QPointF]:
    """Directions for self-loops, as far as can be from the other edges and from each other."""
    taken = [_unit(other - middle) for other in others]
    ways = [_turned(QPointF(0, -1), turn * math.tau / 16) for turn in range(16)]
    for _ in range(count):
        taken.append(
            min(
                ways,
                key=lambda way: max((QPointF.dotProduct(way, each) for each in taken), default=0),
            )
        )
    return taken[len(others) :]


def route_edges(
    rows: Array, places: Places, world: TableWorld, style: Style, taken: list[QRectF]
) -> list[Edge]:
    """Edges between the same two states fan out. Labels keep off `taken`, and each other."""
    groups: dict[tuple[int, int], list[np.void]] = defaultdict(list)
    for row in rows:
        groups[int(row["state"]), int(row["next_state"])].append(row)
    radius, routed = places.size / 2, []
    for (state, target), group in groups.items():
        start, end = places.middle(state), places.middle(target)
        if state == target:
            others = [
                places.middle(sum(pair) - state)
                for pair in groups
                if state in pair and pair[0] != pair[1]
            ]
            paths = [_loop(start, radius, way) for way in _freest_ways(start, others, len(group))]
        else:
            gap = min(5.2 * style.text_size, 0.5 * QLineF(start, end).length(), 180 / len(group))
            first = 0.5 if (target, state) in groups else (1.25 - len(group)) / 2
            paths = [_arc(start, end, radius, (first + index) * gap) for index in range(len(group))]
        routed += list(zip(group, paths, strict=True))
    taken = list(taken)
    return [_labelled(row, path, world, style, taken, places.bounds) for row, path in routed]


def _labelled(
    row: np.void,
    path: QPainterPath,
    world: TableWorld,
    style: Style,
    taken: list[QRectF],
    bounds: QRectF,
) -> Edge:
    """With the fullest label that has room."""
    state, action, metrics = int(row["state"]), int(row["action"]), QFontMetricsF(style.font())
    name = metrics.elidedText(
        world.actions[action], Qt.TextElideMode.ElideRight, 10 * style.text_size
    )
    facts = [signed_number(float(row["reward"]))] if row["reward"] else []
    if row["probability"] < 1:
        facts.insert(0, "p " + short_number(float(row["probability"]), 4))
    detail = ", ".join(facts)
    for lines in [(f"{name}  {detail}",), (name, detail), (name,)] if detail else [(name,)]:
        width = max(map(metrics.horizontalAdvance, lines)) + 6
        box = QRectF(0, 0, width, 1.2 * style.text_size * len(lines) + 2)
        for along in (0.5, 0.4, 0.6, 0.3, 0.7):
            box.moveCenter(path.pointAtPercent(along))
            if state == row["next_state"]:
                away = _unit(
                    path.pointAtPercent(0.5) - (path.pointAtPercent(0) + path.pointAtPercent(1)) / 2
                )
                box.translate(away.x() * box.width() * 0.45, away.y() * box.height() * 0.5)
            box.moveLeft(max(bounds.left(), min(box.left(), bounds.right() - box.width())))
            box.moveTop(max(bounds.top(), min(box.top(), bounds.bottom() - box.height())))
            if not any(box.intersects(other) for other in taken):
                taken.append(box + QMarginsF(1, 0, 1, 0))
                return Edge(state, action, path, lines, box)
    return Edge(state, action, path)


def paint_edges(painter: QPainter, edges: list[Edge], best: Mask | None, style: Style) -> None:
    """Those of the greedy actions stand out."""
    greedy = [best is not None and bool(best[edge.state, edge.action]) for edge in edges]
    for strong, edge in sorted(zip(greedy, edges, strict=True), key=lambda pair: pair[0]):
        colour = QColor(style.route) if strong else faded(style.dim, 0.7)
        tip = edge.path.pointAtPercent(1)
        painter.strokePath(edge.path, pen(colour, 2.4 if strong else 1))
        towards = _unit(tip - edge.path.pointAtPercent(0.95))
        draw_head(painter, tip + towards * 1.5, towards, 10 if strong else 7, colour)
    painter.setFont(style.font())
    for strong, edge in zip(greedy, edges, strict=True):
        if edge.box is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(style.paper, 0.88))
            painter.drawRoundedRect(edge.box, 4, 4)
            line = QRectF(edge.box)
            line.setHeight(line.height() / len(edge.lines))
            for index, text in enumerate(edge.lines):
                colour_name = style.route if strong else style.dim
                write(painter, line.translated(0, index * line.height()), text, colour_name)
