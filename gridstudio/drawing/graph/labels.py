"""The labels of a graph's arrows, each placed where it hides no arrow, state or other label."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from gridstudio.core.arrays import Floats
from gridstudio.drawing.graph.edges import Edge, outcome_text
from gridstudio.drawing.grid.frame import metrics_of, write
from gridstudio.drawing.numbers import signed_number
from gridstudio.drawing.style import Style

# The points of an arrow that a label may stand beside, the middle ones first.
_ANCHORS = [12, 10, 14, 8, 16, 6, 18, 5, 4, 20, 3]
_GAP = 2.5
_MOST_LABELS = 40  # more could not be read, and would be slow to place


class Label(NamedTuple):
    edge: Edge
    lines: tuple[str, ...]
    box: QRectF


def place_labels(
    edges: Sequence[Edge],
    actions: Sequence[str],
    taken: Sequence[QRectF],
    bounds: QRectF,
    style: Style,
) -> list[Label]:
    """Find room for the edges' labels, the largest rewards first, then longer wordings."""
    if not edges:
        return []
    edges = sorted(edges, key=lambda edge: -abs(edge.row["reward"]))
    points = np.array([edge.arrow.points for edge in edges])
    fixed = np.array([box.getCoords() for box in taken])
    # As left, top, right and bottom. The first are the labels, by edge.
    boxes = np.vstack([np.full((len(edges), 4), np.nan), fixed, np.tile(points.reshape(-1, 2), 2)])
    # Where most moves pay something, a label with no number would seem to have lost it.
    zeros = 2 * sum(bool(edge.row["reward"]) for edge in edges) > len(edges)
    wordings = [
        _wordings(edge, actions[edge.action], zeros, style) for edge in edges[:_MOST_LABELS]
    ]
    labels: dict[int, Label] = {}
    for tried in (slice(-1, None), slice(-1)):
        for index, each in enumerate(wordings):
            if tried.stop and index not in labels:
                continue
            others = np.delete(boxes, index, axis=0)
            for lines in each[tried]:
                if box := _free_box(points[index], lines, others, bounds, style):
                    labels[index] = Label(edges[index], lines, box)
                    boxes[index] = box.adjusted(-3, 0, 3, 0).getCoords()
                    break
    return list(labels.values())


def _wordings(edge: Edge, name: str, zeros: bool, style: Style) -> list[tuple[str, ...]]:
    """The texts that could label an edge, from the fullest to the shortest."""
    name = metrics_of(style).elidedText(name, Qt.TextElideMode.ElideRight, 10 * style.text_size)
    detail, reward = outcome_text(edge.row) or "0" * zeros, float(edge.row["reward"])
    if not detail:
        return [(name,)]
    return [(f"{name}, {detail}",), (name, detail), (signed_number(reward) if reward else detail,)]


def _free_box(
    points: Floats, lines: tuple[str, ...], others: Floats, bounds: QRectF, style: Style
) -> QRectF | None:
    """A free box beside the arrow through `points`, outside its bend if there is room."""
    width = max(map(metrics_of(style).horizontalAdvance, lines)) + 2
    half = np.array([width, 1.15 * style.text_size * len(lines)]) / 2
    normals = np.gradient(points, axis=0)[_ANCHORS, ::-1] * (1, -1)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9
    if normals[0] @ (points[_ANCHORS[0]] - (points[0] + points[-1]) / 2) < 0:
        normals = -normals
    # A side of the box faces the arrow where that runs level or upright, and else a corner.
    offsets = normals * _GAP + np.clip(2.5 * normals, -1, 1) * half
    over = np.sign(normals) * (half + 2 * _GAP) * (0, 1)
    middles = np.vstack([points[_ANCHORS] + each for each in (offsets, -offsets, over)])
    low, high = middles - half, middles + half
    near = others[((others[:, :2] < high.max(0)) & (others[:, 2:] > low.min(0))).all(axis=1)]
    hits = (near[:, 0] < high[:, :1]) & (near[:, 2] > low[:, :1])
    hits &= (near[:, 1] < high[:, 1:]) & (near[:, 3] > low[:, 1:])
    free = (QRectF(*corner, *2 * half) for corner in low[~hits.any(axis=1)])
    return next(filter(bounds.contains, free), None)


def paint_label(painter: QPainter, label: Label, greedy: bool, style: Style) -> None:
    painter.setFont(style.font())
    line = QRectF(label.box)
    line.setHeight(line.height() / len(label.lines))
    for text in label.lines:
        write(painter, line, text, style.route if greedy else style.dim)
        line.translate(0, line.height())
