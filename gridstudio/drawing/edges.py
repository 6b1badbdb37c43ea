"""The curved, labelled arrows between the states of a table MDP."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from gridstudio.core.arrays import Array
from gridstudio.drawing.frame import metrics_of, write
from gridstudio.drawing.glyphs import draw_head
from gridstudio.drawing.numbers import short_number, signed_number
from gridstudio.drawing.overlays import Places
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.world.table import TableWorld


class Label(NamedTuple):
    lines: tuple[str, ...]
    box: QRectF


class Edge(NamedTuple):
    state: int
    action: int
    arrow: "Arrow"
    labels: list[Label]  # the ways to label it that cover no state, the fullest first


class Arrow:
    def __init__(self, path: QPainterPath) -> None:
        self.path, self._tip = path, path.pointAtPercent(1)
        self._towards = _unit(self._tip - path.pointAtPercent(0.95))

    def paint(self, painter: QPainter, greedy: bool, style: Style) -> None:
        colour = QColor(style.route) if greedy else faded(style.dim, 0.7)
        painter.strokePath(self.path, pen(colour, 2.4 if greedy else 1))
        draw_head(
            painter, self._tip + self._towards * 1.5, self._towards, 10 if greedy else 7, colour
        )


def _unit(vector: QPointF) -> QPointF:
    return vector / (math.hypot(vector.x(), vector.y()) or 1)


def _turned(vector: QPointF, angle: float) -> QPointF:
    cos, sin = math.cos(angle), math.sin(angle)
    return QPointF(vector.x() * cos - vector.y() * sin, vector.x() * sin + vector.y() * cos)


def _loop(middle: QPointF, radius: float, away: QPointF) -> QPainterPath:
    reach = radius + max(1.5 * radius, 22)
    path = QPainterPath(middle + _turned(away, -0.35) * radius)
    out, back = (middle + _turned(away, turn) * reach for turn in (-0.55, 0.55))
    path.cubicTo(out, back, middle + _turned(away, 0.35) * (radius + 1))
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
    """Edges between the same two states fan out. Their labels keep off `taken`."""
    groups: dict[tuple[int, int], list[np.void]] = defaultdict(list)
    for row in rows:
        groups[int(row["state"]), int(row["next_state"])].append(row)
    radius, edges = places.size / 2, []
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
            gap = min(5.2 * style.text_size, 0.24 * QLineF(start, end).length(), 180 / len(group))
            first = 0.5 if (target, state) in groups else (1.25 - len(group)) / 2
            paths = [_arc(start, end, radius, (first + index) * gap) for index in range(len(group))]
        for row, path in zip(group, paths, strict=True):
            labels = _labels(row, path, world.actions[row["action"]], style, places.bounds)
            free = [label for label in labels if not any(map(label.box.intersects, taken))]
            edges.append(Edge(state, int(row["action"]), Arrow(path), free))
    return edges


def outcome_text(row: np.void) -> str:
    """A transition's probability and reward, unless they are 1 and 0."""
    facts = [signed_number(float(row["reward"]))] if row["reward"] else []
    if row["probability"] < 1:
        facts.insert(0, "p=" + short_number(float(row["probability"]), 4))
    return ", ".join(facts)


def _labels(
    row: np.void, path: QPainterPath, name: str, style: Style, bounds: QRectF
) -> Iterator[Label]:
    metrics, detail = metrics_of(style), outcome_text(row)
    name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, 10 * style.text_size)
    loops = row["state"] == row["next_state"]
    spots = [path.pointAtPercent(along) for along in ((0.5,) if loops else (0.5, 0.38, 0.62, 0.27))]
    away = _unit(spots[0] - (path.pointAtPercent(0) + path.pointAtPercent(1)) / 2) * int(loops)
    for lines in [(f"{name}, {detail}",), (name, detail), (f"{name}, …",)] if detail else [(name,)]:
        width = max(map(metrics.horizontalAdvance, lines)) + 6
        height = 1.2 * style.text_size * len(lines) + 2
        for spot in spots:
            x = min(spot.x() + (away.x() - 1) * width / 2, bounds.right() - width)
            y = min(spot.y() + (away.y() - 1) * height / 2, bounds.bottom() - height)
            yield Label(lines, QRectF(max(x, bounds.left()), max(y, bounds.top()), width, height))


def paint_labels(painter: QPainter, edges: list[tuple[Edge, bool]], style: Style) -> None:
    """Of edges that are greedy or not, in order, for as long as there is room."""
    painter.setFont(style.font())
    taken: list[QRectF] = []
    for edge, greedy in edges:
        label = next(
            (each for each in edge.labels if not any(map(each.box.intersects, taken))), None
        )
        if label is None:
            continue
        taken.append(label.box + QMarginsF(3, 1, 3, 1))
        painter.fillRect(label.box.adjusted(1, 1, -1, -1), faded(style.paper, 0.85))
        line = QRectF(label.box)
        line.setHeight(line.height() / len(label.lines))
        for index, text in enumerate(label.lines):
            write(
                painter,
                line.translated(0, index * line.height()),
                text,
                style.route if greedy else style.dim,
            )
