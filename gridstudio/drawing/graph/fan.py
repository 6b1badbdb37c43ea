"""The moves from one state, for a table MDP that is too large to draw whole."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from gridstudio.core.arrays import Mask
from gridstudio.core.text import tr
from gridstudio.drawing.graph.edges import Arrow, outcome_text
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.grid.frame import elided, line_height, write
from gridstudio.drawing.style import Style

LEFT = Qt.AlignmentFlag.AlignLeft


def paint_fan(
    painter: QPainter, area: QRectF, graph: StateGraph, state: int, best: Mask | None, style: Style
) -> None:
    """Draw the state's name, and under it an arrow for each outcome."""
    world, line, edges = graph.world, line_height(style), graph.edges_from(state)
    count = min(len(edges), max(0, int((area.height() - 2 * line) / (1.35 * line))))
    pitch = min(2 * line, (area.height() - 2 * line) / max(count, 1))
    top = area.center().y() - (count * pitch + 2 * line) / 2
    heading = QRectF(area.x(), top, area.width(), line)
    painter.setFont(style.font(bold=True))
    write(
        painter, heading, elided(painter, world.state_names[state], area.width()), style.ink, LEFT
    )
    painter.setFont(style.font())
    stem, tip = area.x() + 5, area.x() + 0.62 * area.width()
    rows = [(row, best is not None and bool(best[state, row["action"]])) for row in edges[:count]]
    # The greedy arrows are drawn last, over the stem that all share.
    for index, (row, greedy) in sorted(enumerate(rows), key=lambda item: item[1][1]):
        y = top + line + (index + 1) * pitch - 2
        path = QPainterPath(QPointF(stem, top + line + 2))
        path.lineTo(stem, y - 7)
        path.quadTo(stem, y, stem + 7, y)
        path.lineTo(tip, y)
        Arrow(path).paint(painter, greedy, style)
        box, detail = QRectF(stem + 8, y - line - 1, tip - stem - 16, line), outcome_text(row)
        room = box.width() - painter.fontMetrics().horizontalAdvance(", " + detail)
        label = ", ".join(
            filter(None, (elided(painter, world.actions[row["action"]], room), detail))
        )
        write(painter, box, label, style.route if greedy else style.dim, LEFT)
        box = QRectF(tip + 7, y - line / 2, area.right() - tip - 7, line)
        name = elided(painter, world.state_names[row["next_state"]], box.width())
        write(painter, box, name, style.ink, LEFT)
    if count < len(edges) or not count:
        rest = tr("and {count} more", count=len(edges) - count) if len(edges) else tr("terminal")
        write(painter, heading.translated(0, line + count * pitch + 2), rest, style.dim, LEFT)
