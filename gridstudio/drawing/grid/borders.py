"""Lines between cells: round the groups that share a weight, and round what an update moved."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gridstudio.core.arrays import Array
from gridstudio.core.text import tr
from gridstudio.drawing.display import Feature
from gridstudio.drawing.grid.frame import Key
from gridstudio.drawing.overlays import overlay_colour
from gridstudio.drawing.scene import Scene
from gridstudio.drawing.style import faded, pen
from gridstudio.runs.snapshot import Tables

_MOST_LINES = 1500
_FEW = 0.1
_ROOMY = 24  # the side of a cell from which a border is bold
_LEAST_SPACING = 6  # pixels between the borders of groups, on average


def paint_sharing(painter: QPainter, box: QRectF, tables: Tables, scene: Scene) -> list[Key]:
    """Draw the borders of the cells that `tables` holds, which cover `box`. Return their keys."""
    style, keys, snapshot = scene.style, [], scene.snapshot
    if tables.groups is not None and Feature.GROUPS in scene.display:
        lines = _borders(tables.groups, box)
        length = sum(line.length() for line in lines)
        if lines and length * _LEAST_SPACING < 2 * box.width() * box.height():
            stroke = pen(
                faded(style.ink, 0.6), 2 if box.width() > _ROOMY * tables.groups.shape[1] else 1
            )
            _draw(painter, lines, stroke)
            label = tr("tiles of one tiling") if snapshot and snapshot.tiled else tr("groups")
            keys.append(Key(label, partial(_sample, stroke)))
    if tables.change is not None and snapshot and snapshot.stepped:
        moved, (rows, cols) = tables.change.any(axis=-1), tables.playing.shape
        wide, high = box.width() / cols, box.height() / rows
        if (still := (tables.playing & ~moved).sum()) < _FEW * moved.sum():
            # An outline would only go round the walls.
            label = tr("nearly every cell moved") if still else tr("every cell moved")
            keys.append(Key(label, rank=-1))
        elif lines := _borders(np.pad(moved, 1), box.adjusted(-wide, -high, wide, high)):
            _draw(painter, lines, pen(style.paper, 5))
            _draw(painter, lines, stroke := pen(overlay_colour(len(snapshot.overlays), style), 3))
            keys.append(Key(tr("moved by this update"), partial(_sample, stroke), rank=2))
    return keys


def _borders(labels: Array, box: QRectF) -> list[QLineF]:
    """Return the lines between unlike neighbours, or none if they are too many to tell apart."""
    across, down = _runs(labels[1:] != labels[:-1]), _runs((labels[:, 1:] != labels[:, :-1]).T)
    if len(across) + len(down) > _MOST_LINES:
        return []
    high, wide = box.height() / labels.shape[0], box.width() / labels.shape[1]
    lines = [QLineF(a * wide, at * high, b * wide, at * high) for at, a, b in across.tolist()]
    lines += [QLineF(at * wide, a * high, at * wide, b * high) for at, a, b in down.tolist()]
    return [line.translated(box.topLeft()) for line in lines]


def _runs(differs: Array) -> Array:
    """Return each stretch of True in a row as (the line after that row, its start, its end)."""
    ends = np.argwhere(np.diff(np.pad(differs, ((0, 0), (1, 1))))).reshape(-1, 4)
    return np.asarray(ends[:, [0, 1, 3]] + (1, 0, 0))


def _draw(painter: QPainter, lines: list[QLineF], stroke: QPen) -> None:
    stroke.setCapStyle(Qt.PenCapStyle.SquareCap)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(stroke)
    painter.drawLines(lines)
    painter.restore()


def _sample(stroke: QPen, painter: QPainter) -> None:
    painter.setPen(pen(stroke.color(), stroke.widthF() / 14))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(QRectF(0.1, 0.1, 0.8, 0.8))
