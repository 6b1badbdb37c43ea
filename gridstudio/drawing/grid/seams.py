"""The lines between neighbouring cells that show different sets of flowers and keys."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from gridstudio.core.text import tr
from gridstudio.drawing.grid.frame import Key
from gridstudio.drawing.grid.geometry import Geometry
from gridstudio.drawing.grid.heat import HeatCells
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.runs.snapshot import Snapshot

_MOST_LINES = 1500


def paint_seams(
    painter: QPainter, geometry: Geometry, snapshot: Snapshot, cells: HeatCells, style: Style
) -> list[Key]:
    """Draw the seams, across which values do not follow from each other, and return their key."""
    space, region, known = cells.terrain.world.space, cells.region, cells.known
    if snapshot.states is None or snapshot.one_layer or not known.any():
        return []
    # Not `space.layers`, which looks at every cell of a world that may have been painted since.
    if not region.layer and snapshot.states.max() < space.places:
        return []
    layers = space.layer_of(snapshot.states)
    first = int(layers[known][0])
    differing = int(np.bitwise_or.reduce(layers[known] ^ first))
    if not differing:
        # The flowers and keys are drawn as they are in the region's layer.
        return [] if first == region.layer else [Key(space.layer_label(first), rank=1)]
    below = np.argwhere((layers[1:] != layers[:-1]) & known[1:] & known[:-1])
    beside = np.argwhere((layers[:, 1:] != layers[:, :-1]) & known[:, 1:] & known[:, :-1])
    if region.stride == 1 and len(below) + len(beside) <= _MOST_LINES:
        boxes = [
            [geometry.rect(region.top + row, region.left + col) for row, col in each.tolist()]
            for each in (below, beside)
        ]
        lines = [QLineF(box.bottomLeft(), box.bottomRight()) for box in boxes[0]]
        lines += [QLineF(box.topRight(), box.bottomRight()) for box in boxes[1]]
        _draw(lines, 1.5 if geometry.detailed else 1, style, painter)
    if not space.held(differing):
        label = tr("picked flowers differ")
    else:
        label = tr("keys or flowers differ") if space.picked(differing) else tr("held keys differ")
    return [Key(label, partial(_draw, [QLineF(0.6, -0.1, 0.6, 1.1)], 0.15, style), rank=1)]


def _draw(lines: list[QLineF], width: float, style: Style, painter: QPainter) -> None:
    dotted = pen(style.ink, width)
    dotted.setDashPattern([0.4, 2])
    for stroke in (pen(faded(style.paper, 0.8), 1.4 * width), dotted):
        painter.setPen(stroke)
        painter.drawLines(lines)
