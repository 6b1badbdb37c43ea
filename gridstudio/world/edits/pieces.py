"""A rectangle of cells, lifted from a grid to be moved, flipped, turned or pasted."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.world.cells import DIRECTIONS, Kind, blank_cells, has_variants
from gridstudio.world.edits.inks import kind_ink
from gridstudio.world.edits.shapes import Block, Cell
from gridstudio.world.grid import GridWorld
from gridstudio.world.moves import OFFSETS

# Each takes a step of (rows, cols) to the step that it becomes.
FLIP_ACROSS = np.array([[1, 0], [0, -1]])
FLIP_DOWN = np.array([[-1, 0], [0, 1]])
CLOCKWISE = np.array([[0, 1], [-1, 0]])
ANTICLOCKWISE = -CLOCKWISE


def turned_directions(turn: Ints) -> Ints:
    """What each direction becomes."""
    return np.array([OFFSETS.index(tuple(turn @ offset)) for offset in OFFSETS])


def turned_arrows(turn: Ints) -> Ints:
    """What each set of painted arrows becomes."""
    bits = np.arange(1 << len(OFFSETS))[:, None] >> np.arange(len(OFFSETS)) & 1
    return np.asarray(bits @ (1 << turned_directions(turn)))


def drop_lost_teleports(cells: Array, shape: tuple[int, ...]) -> None:
    """Teleports whose targets lie outside a grid of this shape become floor."""
    teleports = np.nonzero(cells["kind"] == Kind.TELEPORT.value)
    kept = Block(0, 0, *shape).holds(cells["target_row"][teleports], cells["target_col"][teleports])
    lost = tuple(index[~kept] for index in teleports)
    cells[lost] = kind_ink(Kind.FLOOR).on(cells[lost])


@dataclass(frozen=True, eq=False)
class Piece:
    """Lifted cells. A teleport's target travels with them if it lies among them."""

    cells: Array  # as they were when lifted
    home: Cell = (0, 0)  # where the top left cell was
    turn: Ints = field(default_factory=lambda: np.eye(2, dtype=int))

    @classmethod
    def lifted(cls, cells: Array, block: Block) -> Self:
        return cls(GridWorld(cells[block.slices]).copy().cells, block[:2])

    @property
    def source(self) -> Block:
        return Block(*self.home, *self.cells.shape)

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = np.abs(self.turn @ self.cells.shape).tolist()
        return rows, cols

    def turned(self, turn: Ints) -> Self:
        return replace(self, turn=turn @ self.turn)

    def laid(self, corner: Cell, shape: tuple[int, ...]) -> Array:
        """Its cells as they are with the top left one at `corner`, in a grid of this shape."""
        down, across = self.turn.sum(axis=1)
        cells = (self.cells if self.turn[0, 0] else self.cells.T)[::down, ::across].copy()
        blowing = turned_directions(self.turn)[cells["wind_direction"]]
        cells["wind_direction"] = np.where(cells["wind_strength"], blowing, 0)
        pointing = has_variants(cells["kind"], DIRECTIONS)
        cells["variant"][pointing] = turned_directions(self.turn)[cells["variant"][pointing]]
        cells["arrows"] = turned_arrows(self.turn)[cells["arrows"]]
        self._retarget(cells, corner)
        drop_lost_teleports(cells, shape)
        return cells

    def pasted(self, grid: Array, corner: Cell) -> Array:
        """A copy of `grid` with the piece on top."""
        result = GridWorld(grid).copy().cells
        result[Block(*corner, *self.shape).slices] = self.laid(corner, grid.shape)
        return result

    def moved(self, grid: Array, corner: Cell) -> Array:
        """A copy of the grid that the piece came from, with floor left where it was."""
        result = GridWorld(grid).copy().cells
        result[self.source.slices] = blank_cells(1)
        self._retarget(result, corner)
        return self.pasted(result, corner)

    def _retarget(self, cells: Array, corner: Cell) -> None:
        """Make the teleports among `cells` that lead into the piece follow it."""
        teleports = np.nonzero(cells["kind"] == Kind.TELEPORT.value)
        targets = np.stack([cells["target_row"][teleports], cells["target_col"][teleports]], 1)
        overhang = np.minimum(self.turn @ np.subtract(self.cells.shape, 1), 0)
        followed = (targets - self.home) @ self.turn.T - overhang + corner
        targets = np.where(self.source.holds(*targets.T)[:, None], followed, targets)
        cells["target_row"][teleports], cells["target_col"][teleports] = targets.T
