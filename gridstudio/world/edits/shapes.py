"""The cells that a drawing tool covers. A shape may reach past the grid until it is clipped."""

from typing import NamedTuple, Self

import numpy as np

from gridstudio.core.arrays import Ints, Mask

Cell = tuple[int, int]
Places = tuple[Ints, Ints]  # rows and columns, ready to index an array of cells


class Block(NamedTuple):
    """A rectangle of cells."""

    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def between(cls, corner: Cell, opposite: Cell) -> Self:
        (top, bottom), (left, right) = (sorted(ends) for ends in zip(corner, opposite, strict=True))
        return cls(top, left, bottom - top + 1, right - left + 1)

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.rows), slice(self.left, self.left + self.cols)

    @property
    def area(self) -> int:
        return self.rows * self.cols

    def holds(self, rows: Ints | int, cols: Ints | int) -> Mask:
        down, across = np.subtract(rows, self.top), np.subtract(cols, self.left)
        return np.asarray((down >= 0) & (down < self.rows) & (across >= 0) & (across < self.cols))

    def pushed_into(self, shape: tuple[int, ...]) -> Self:
        """Moved as little as it takes to lie in a grid that is large enough."""
        top, left = nearest_cell(self[:2], (shape[0] - self.rows + 1, shape[1] - self.cols + 1))
        return self._replace(top=top, left=left)


def nearest_cell(cell: Cell, shape: tuple[int, ...]) -> Cell:
    return max(0, min(cell[0], shape[0] - 1)), max(0, min(cell[1], shape[1] - 1))


def line(start: Cell, end: Cell) -> Places:
    """The thinnest line: its cells may touch only at their corners."""
    count = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    rows, cols = np.floor(np.linspace(start, end, count) + 0.5).astype(np.intp).T
    return rows, cols


def trail(start: Cell, end: Cell) -> Places:
    """A line whose cells share sides, so that an agent with four moves can walk along it."""
    rows, cols = line(start, end)
    return np.concatenate([rows, rows[1:]]), np.concatenate([cols, cols[:-1]])


def filled(block: Block) -> Places:
    rows, cols = np.divmod(np.arange(block.area), block.cols)
    return rows + block.top, cols + block.left


def outline(block: Block) -> Places:
    top, left = block[:2]
    bottom, right = top + block.rows - 1, left + block.cols - 1
    corners = [(top, left), (top, right), (bottom, right), (bottom, left)]
    return joined([line(corners[index - 1], corners[index]) for index in range(4)])


def joined(parts: list[Places]) -> Places:
    return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])


def brushed(places: Places, size: int, shape: tuple[int, ...]) -> Places:
    """What a square brush covers of the grid when set on each place. No cell is named twice."""
    before = (size - 1) // 2
    down, across = filled(Block(-before, -before, size, size))
    rows, cols = (places[0][:, None] + down).ravel(), (places[1][:, None] + across).ravel()
    inside = Block(0, 0, *shape).holds(rows, cols)
    return np.divmod(np.unique(rows[inside] * shape[1] + cols[inside]), shape[1])


def flood(alike: Mask, seed: Cell) -> Places:
    """The cells of `alike` that are joined to `seed` by their sides."""
    from scipy.ndimage import label

    labels, _ = label(alike)
    return np.divmod(np.flatnonzero(labels == labels[seed]), alike.shape[1])
