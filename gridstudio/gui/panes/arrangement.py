"""Sharing a rectangle between equal panes and the dock, so that the cells come out large."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

GAP = 5
_WORTH_TURNING = 1.15  # by how much the cells must grow before the usual way is left
_MOST_FOR_DOCK = 0.42  # of the height, where the panes have no use for it


class Needs(NamedTuple):
    """What the panes and the dock ask of an arrangement."""

    panes: int
    cell_size: Callable[[QSize], float]  # in a pane of this size; 0 if it has no cells
    ample_cell: float  # larger cells than this are no gain
    least_pane: QSize
    dock_height: int  # the least, under the panes
    dock_width: int  # beside them
    columns: int | None = None  # to have it one way, with the dock below

    def useful_cell(self, pane: QSize) -> float:
        return min(self.cell_size(pane), self.ample_cell)


class Arrangement(NamedTuple):
    panes: list[QRect]
    dock: QRect
    dock_is_below: bool
    columns: int


def arrange(room: QRect, needs: Needs, dock_height: int | None = None) -> Arrangement:
    """Return the places of the panes and the dock. `dock_height` is the user's own choice.

    Panes stand side by side over the dock. A wide world stacks them, and a tall one has the dock
    beside them. Nothing but the arguments decides this, so the panes hold still during a run.
    """
    below = QSize(room.width(), room.height() - (dock_height or needs.dock_height) - GAP)
    beside = QSize(room.width() - needs.dock_width - GAP, room.height())
    usual = needs.columns or (needs.panes if needs.panes < 4 else 2)
    ways = [(usual, below)]
    if not needs.columns:
        areas = [below] if dock_height else [below, beside]
        ways += [(columns, area) for area in areas for columns in range(needs.panes, 0, -1)]

    def merit(way: tuple[int, QSize]) -> float:
        size = _pane_size(needs.panes, *way)
        if size.expandedTo(needs.least_pane) != size:
            return -1
        cell = needs.useful_cell(size)
        return cell * _WORTH_TURNING if way is ways[0] else cell

    columns, area = max(ways, key=merit)
    size = _pane_size(needs.panes, columns, area)
    if area is beside:
        left = room.left() + beside.width() + GAP
        dock = QRect(left, room.top(), needs.dock_width, room.height())
    else:
        rows = math.ceil(needs.panes / columns)
        if not (dock_height or needs.columns):
            lowest = round(room.height() * (1 - _MOST_FOR_DOCK) / rows) - GAP
            size.setHeight(_useful_height(size, lowest, needs.useful_cell))
        dock = room.adjusted(0, rows * (size.height() + GAP), 0, 0)
    panes = []
    for index in range(needs.panes):
        row, column = divmod(index, columns)
        corner = column * (size.width() + GAP), row * (size.height() + GAP)
        panes.append(QRect(room.topLeft(), size).translated(*corner))
    return Arrangement(panes, dock, area is not beside, columns)


def _pane_size(panes: int, columns: int, area: QSize) -> QSize:
    rows = math.ceil(panes / columns)
    return QSize((area.width() + GAP) // columns - GAP, (area.height() + GAP) // rows - GAP)


def _useful_height(size: QSize, lowest: int, cell_size: Callable[[QSize], float]) -> int:
    """Return the least height, down to `lowest`, at which the cells are as large as in `size`."""
    cell = cell_size(size)
    if lowest >= size.height():
        return size.height()
    if not cell:
        return (2 * size.height() + lowest) // 3  # a graph makes do with any height
    heights = range(lowest, size.height())
    return lowest + bisect_left(
        heights, cell, key=lambda high: cell_size(QSize(size.width(), high))
    )
