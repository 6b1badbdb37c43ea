"""The curved arrows between the states of a table MDP."""

import math
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from gridstudio.core.arrays import Array, Floats
from gridstudio.drawing.grid.glyphs import draw_head
from gridstudio.drawing.numbers import short_number, signed_number
from gridstudio.drawing.overlays import Placement
from gridstudio.drawing.style import Style, faded, pen


class Edge(NamedTuple):
    state: int
    action: int
    arrow: "Arrow"
    row: np.void  # its transition


class Arrow:
    def __init__(self, path: QPainterPath) -> None:
        self.path, self._tip = path, path.pointAtPercent(1)
        self._towards = _unit(self._tip - path.pointAtPercent(0.95))

    @cached_property
    def points(self) -> Floats:
        """25 points along the arrow, from its tail to its tip."""
        points = map(self.path.pointAtPercent, np.linspace(0, 1, 25).tolist())
        return np.array([(point.x(), point.y()) for point in points])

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
    """Directions from `middle`, as far as can be from the `others` and from each other."""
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


def route_edges(rows: Array, places: Placement, style: Style, names: list[QRectF]) -> list[Edge]:
    """Lay out the arrows. Parallel ones fan out, and loops avoid the states' `names`."""
    groups: dict[tuple[int, int], list[np.void]] = defaultdict(list)
    # The largest reward goes on the outside of its fan, where there is room to write it.
    for row in sorted(rows, key=lambda row: abs(row["reward"])):
        groups[int(row["state"]), int(row["next_state"])].append(row)
    radius, edges = places.size / 2, []
    crowding: dict[int, list[QPointF]] = defaultdict(list)
    for state, target in sorted(groups, key=lambda pair: pair[0] == pair[1]):
        group, start, end = groups[state, target], places.middle(state), places.middle(target)
        if state == target:
            name = [] if names[state].contains(start) else [names[state].center()]
            ways = _freest_ways(start, crowding[state] + name, len(group))
            paths = [_loop(start, radius, way) for way in ways]
        else:
            gap = min(5.2 * style.text_size, 0.24 * QLineF(start, end).length(), 180 / len(group))
            first = 0.5 if (target, state) in groups else (1.25 - len(group)) / 2
            paths = [_arc(start, end, radius, (first + index) * gap) for index in range(len(group))]
            crowding[state] += [path.pointAtPercent(0) for path in paths]
            crowding[target] += [path.pointAtPercent(1) for path in paths]
        edges += [
            Edge(state, int(row["action"]), Arrow(path), row)
            for row, path in zip(group, paths, strict=True)
        ]
    return edges


def outcome_text(row: np.void) -> str:
    """A transition's probability and reward, unless they are 1 and 0."""
    facts = [signed_number(float(row["reward"]))] if row["reward"] else []
    if row["probability"] < 1:
        facts.insert(0, "p=" + short_number(float(row["probability"]), 4))
    return ", ".join(facts)
