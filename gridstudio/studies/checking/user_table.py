"""A user's V or Q table, and how near an entry must be to count as right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gridstudio.core.arrays import Array, Floats, Mask
from gridstudio.mdp.exact import Exact

EVERY_ROW = slice(None)
_RIGHT_TO = 1e-6
# Rounding may hide no more than this share of the largest exact value.
_COARSEST = 0.05


@dataclass(frozen=True, eq=False)
class UserTable:
    """A user's V or Q table, by state. It may cover the first layer only."""

    entries: Floats  # NaN where there is no number
    rounding: Floats  # how far writing each with so few digits may have moved it
    turned: bool = False  # it had the grid's columns for rows, and has been turned back
    others: tuple["UserTable", ...] = ()  # further readings, where its shape allows several
    notes: tuple[str, ...] = ()  # what this reading assumes
    # Of a Q table whose columns were taken in the world's order, for want of a better one.
    actions_assumed: bool = False
    unknown_names: tuple[str, ...] = ()  # the headings of those columns, if they are words

    @property
    def is_q(self) -> bool:
        return self.entries.ndim == 2

    def swapped(self, rows: int, cols: int) -> "UserTable":
        """Read by columns."""

        def swap(table: Array) -> Array:
            by_column = table.reshape(-1, cols, rows, *table.shape[1:])
            return by_column.swapaxes(1, 2).reshape(table.shape)

        return replace(self, entries=swap(self.entries), rounding=swap(self.rounding))

    def upside_down(self, rows: int, cols: int) -> "UserTable":
        def flip(table: Array) -> Array:
            return table.reshape(-1, rows, cols, *table.shape[1:])[:, ::-1].reshape(table.shape)

        return replace(self, entries=flip(self.entries), rounding=flip(self.rounding))

    def with_columns(self, order: Sequence[int]) -> "UserTable":
        """Return the table with its columns, now the actions in `order`, in the world's order."""
        columns = np.argsort(order)
        return replace(self, entries=self.entries[:, columns], rounding=self.rounding[:, columns])

    def part_of(self, exact: Exact) -> Floats:
        """The exact entries that this table stands for."""
        return (exact.q if self.is_q else exact.values)[: len(self.entries)]

    def spread(self, by_state: Mask) -> Mask:
        by_state = by_state[: len(self.entries)]
        return np.broadcast_to(by_state[:, None] if self.is_q else by_state, self.entries.shape)

    def compared(self, exact: Exact) -> Mask:
        """The entries that have an exact value. A terminal's may be left out."""
        left_out = self.spread(exact.mdp.terminal) & np.isnan(self.entries)
        return np.asarray(np.isfinite(self.part_of(exact)) & ~left_out)

    def allowance(self, exact: Exact, rows: slice = EVERY_ROW) -> Floats:
        """How far each entry may be from the exact one; or each of some `rows`."""
        part = self.part_of(exact)
        size = float(np.nan_to_num(largest(part)))
        # Whole numbers are more often a result, as with gamma = 1, than a rounding.
        rounding = np.minimum(self.rounding[rows], 0 if self._is_whole else _COARSEST * size)
        expected = np.abs(np.nan_to_num(part[rows]))
        return np.asarray(rounding + _RIGHT_TO * (expected + min(1, size or 1)) + exact.error)

    @cached_property
    def _is_whole(self) -> bool:
        return bool((self.rounding >= 0.5).all(where=np.isfinite(self.entries)))


def largest(numbers: Floats) -> float:
    """The largest in size, leaving out any that is missing."""
    return float(np.fmax.reduce(np.abs(numbers), axis=None, initial=0))


def beyond(entries: Floats, expected: Floats, allowance: Floats | float) -> Mask:
    """Return which entries are missing, or further from `expected` than the allowance."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(~(np.abs(entries - expected) <= allowance))
