"""A painted world."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.text import tr
from gridstudio.mdp.model import Mdp
from gridstudio.world.base import BaseWorld
from gridstudio.world.cells import SYMBOLS, Kind, cells_of, differing
from gridstudio.world.compile import Outcome, compile_grid, describe_outcomes, flowers_in_state
from gridstudio.world.moves import DIRECTION_NAMES, MOVE_SETS
from gridstudio.world.rules import Rules


@dataclass(frozen=True, eq=False)
class Paint:
    """The edit that puts `cells[i]` at `(rows[i], cols[i])`. No place is named twice."""

    rows: Ints
    cols: Ints
    cells: Array

    def __eq__(self, other: object) -> bool:
        """The order in which the places are named makes no difference."""
        if not isinstance(other, Paint):
            return False
        ours, theirs = (np.lexsort((each.cols, each.rows)) for each in (self, other))
        return (
            np.array_equal(self.rows[ours], other.rows[theirs])
            and np.array_equal(self.cols[ours], other.cols[theirs])
            and not differing(self.cells[ours], other.cells[theirs]).any()
        )


class Scheduled(NamedTuple):
    """An edit that every run makes once it has taken `step` steps."""

    step: int
    paint: Paint


@dataclass(eq=False)
class GridWorld(BaseWorld):
    """A state's id is flower layer x cells + row x cols + col. Walls keep their slots.

    Bit i of a layer says that the i-th flower, in reading order, is picked.
    """

    cells: Array  # (rows, cols) of `cells.CELL`
    schedule: tuple[Scheduled, ...] = ()

    @classmethod
    def from_rows(cls, *rows: str, **rules: object) -> Self:
        """A world from rows of our own symbols: `from_rows("S.#", "..G", gamma=0.9)`."""
        kinds = np.array([[SYMBOLS[symbol] for symbol in row] for row in rows])
        return cls(cells_of(kinds), rules=Rules().changed(**rules))

    @property
    def rows(self) -> int:
        return int(self.cells.shape[0])

    @property
    def cols(self) -> int:
        return int(self.cells.shape[1])

    @property
    def kinds(self) -> Array:
        return self.cells["kind"]

    @property
    def directions(self) -> tuple[int, ...]:
        """The direction of each action, as an index into `moves.OFFSETS`."""
        return MOVE_SETS[self.rules.moves]

    @property
    def action_names(self) -> tuple[str, ...]:
        return tuple(DIRECTION_NAMES[direction] for direction in self.directions)

    def find(self, kind: Kind) -> Ints:
        """The cells of a kind, as row x cols + col, in reading order."""
        return np.flatnonzero(self.kinds == kind)

    def flowers_in_state(self) -> Ints:
        """The cells of the flowers that a state remembers: none where flowers regrow."""
        return flowers_in_state(self.cells, self.rules)

    def state_at(self, row: int, col: int, layer: int = 0) -> int:
        return (layer * self.rows + row) * self.cols + col

    def locate(self, state: int) -> tuple[int, int, int]:
        """A state's row, column and flower layer."""
        layer, cell = divmod(int(state), self.cells.size)
        return *divmod(cell, self.cols), layer

    def action_label(self, action: int) -> str:
        return tr(self.action_names[action])

    def state_label(self, state: int) -> str:
        row, col, _ = self.locate(state)
        return f"({row},{col})"

    def arrange(self, table: Array) -> Array:
        """The layer in which no flower is picked, as (rows, cols, ...)."""
        return table[: self.cells.size].reshape(self.cells.shape + table.shape[1:])

    def to_mdp(self) -> Mdp:
        return compile_grid(self.cells, self.rules)

    def describe_outcomes(self, state: int, action: int) -> list[Outcome]:
        """What happens in each of `mdp.outcomes(state, action)`, in that order."""
        return describe_outcomes(self.cells, self.rules, state, action)

    def copy(self) -> Self:
        # Copying raw bytes is many times faster than copying field by field.
        raw = np.ascontiguousarray(self.cells).view(np.uint8).copy()
        return replace(self, cells=raw.view(self.cells.dtype), suggested=dict(self.suggested))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, GridWorld)
            and self._same_header(other)
            and self.schedule == other.schedule
            and self.cells.shape == other.cells.shape
            and not differing(self.cells, other.cells).any()
        )
