"""One state's backup diagram, for a table MDP that is too large to draw whole."""

from itertools import groupby

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.arrays import Mask
from gridstudio.core.text import tr
from gridstudio.drawing.graph.diagram import point
from gridstudio.drawing.graph.labels import probability_text
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.graph.nodes import paint_arrow
from gridstudio.drawing.grid.frame import elided, line_height, metrics_of, write
from gridstudio.drawing.numbers import signed_number
from gridstudio.drawing.style import Style, pen

_MOST_READ = 2000  # of one state's outcomes


def fan_height(style: Style) -> float:
    return 9 * line_height(style)


def paint_fan(
    painter: QPainter, area: QRectF, graph: StateGraph, state: int, best: Mask | None, style: Style
) -> None:
    """Draw the state, its actions under it, and under those as many outcomes as fit."""
    world, line, edges = graph.world, line_height(style), graph.edges_from(state)
    root = complex(area.center().x(), area.y() + 1.2 * line + 8)
    heading = QRectF(area.x(), area.y() + 0.2 * line, area.width(), line)
    painter.setFont(style.font(bold=True))
    name = elided(painter, world.state_label(state), 0.5 * heading.width())
    write(painter, heading, name, style.ink)
    painter.setFont(style.font())
    rows, width = _fitting(edges[:_MOST_READ], graph, area.width(), style)
    if len(rows) < len(edges) or not len(rows):
        rest = (
            tr("and {count} more", count=len(edges) - len(rows)) if len(edges) else tr("terminal")
        )
        write(painter, heading, rest, style.dim, Qt.AlignmentFlag.AlignRight)
    left = root.real - width * len(rows) / 2
    for action, group in groupby(rows, key=lambda row: int(row["action"])):
        outcomes = list(group)
        greedy = best is not None and bool(best[state, action])
        colour, thick = (style.route, 2.0) if greedy else (style.dim, 1.1)
        span = QRectF(left, area.y() + 3 * line, width * len(outcomes), line)
        dot = complex(span.center().x(), span.bottom() + 5)
        painter.setPen(pen(colour, thick))
        painter.drawLine(point(root), point(complex(dot.real, span.top())))
        label = elided(painter, world.action_label(action), span.width() - 4)
        write(painter, span, label, style.route if greedy else style.ink)
        for row in outcomes:
            box = QRectF(left, area.bottom() - 3 * line, width, line)
            tip = complex(box.center().x(), box.top() - 1)
            ends = bool(row["ends"] and not graph.terminal[row["next_state"]])
            paint_arrow(painter, np.linspace(dot, tip, 4), QColor(colour), thick, 7, ends)
            for index, text in enumerate(_leaf(row, graph)):
                ink, place = style.dim if index else style.ink, box.translated(0, index * line)
                write(painter, place, elided(painter, text, width - 2), ink)
            left += width
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(style.route if greedy else style.ink))
        painter.drawEllipse(point(dot), 4, 4)
    painter.setPen(pen(style.ink, 1.5))
    painter.setBrush(QColor(style.paper))
    painter.drawEllipse(point(root), 7, 7)


def _leaf(row: np.void, graph: StateGraph) -> tuple[str, str, str]:
    return (
        graph.world.state_label(int(row["next_state"])),
        probability_text(float(row["probability"])),
        signed_number(float(row["reward"]), 5),
    )


def _fitting(
    edges: np.ndarray, graph: StateGraph, room: float, style: Style
) -> tuple[np.ndarray, float]:
    """The outcomes to show, by action, and the width of each. Every action's likeliest is first."""
    edges = edges[np.lexsort([-edges["probability"], edges["action"]])]
    ranks = np.arange(len(edges)) - np.searchsorted(edges["action"], edges["action"])
    order = np.argsort(ranks, kind="stable")[: int(room / (2 * style.text_size))]
    texts = [text for row in edges[order] for text in _leaf(row, graph)]
    if ranks.max(initial=0) < 2:
        texts += map(graph.world.action_label, edges["action"][order].tolist())
    widest = max(map(metrics_of(style).horizontalAdvance, texts), default=0) + 6
    count = min(len(order), max(1, int(room / min(widest, 9 * style.text_size))))
    return edges[np.sort(order[:count])], min(room / max(count, 1), widest + 4 * style.text_size)
