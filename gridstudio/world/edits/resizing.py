"""Growing and cropping a painted world."""

from dataclasses import replace

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.world.cells import Kind, blank_cells
from gridstudio.world.edits import Replace
from gridstudio.world.edits.pieces import drop_lost_teleports
from gridstudio.world.edits.shapes import Block, Cell
from gridstudio.world.grid import GridWorld, Paint, Scheduled

Anchor = tuple[int, int]  # 0, 1 or 2: the top, middle or bottom; the left, middle or right


def anchored_shift(old: tuple[int, ...], new: tuple[int, ...], anchor: Anchor) -> Cell:
    # Rounding towards zero makes growing and then shrinking about the middle an exact return.
    return int((new[0] - old[0]) * anchor[0] / 2), int((new[1] - old[1]) * anchor[1] / 2)


def resize(world: GridWorld, shape: tuple[int, int], shift: Cell = (0, 0)) -> Replace:
    """The edit that gives `world` this shape. Teleports and scheduled edits move along."""
    cells = blank_cells(*shape)
    top, left = max(shift[0], 0), max(shift[1], 0)
    kept = world.cells[top - shift[0] :, left - shift[1] :][: shape[0] - top, : shape[1] - left]
    cells[Block(top, left, *kept.shape).slices] = kept
    _shift_targets(cells, shift, shape)
    schedule = []
    for step, paint in world.schedule:
        rows, cols = paint.rows + shift[0], paint.cols + shift[1]
        inside = Block(0, 0, *shape).holds(rows, cols)
        if inside.any():
            moved = Paint(rows[inside], cols[inside], paint.cells[inside])
            _shift_targets(moved.cells, shift, shape)
            schedule.append(Scheduled(step, moved))
    return Replace(replace(world, cells=cells, schedule=tuple(schedule)), shift)


def _shift_targets(cells: Array, shift: Cell, shape: tuple[int, int]) -> None:
    teleports = np.nonzero(cells["kind"] == Kind.TELEPORT.value)
    cells["target_row"][teleports] += shift[0]
    cells["target_col"][teleports] += shift[1]
    drop_lost_teleports(cells, shape)
