"""A user's V or Q table, and how near an entry must be to count as right."""

from dataclasses import dataclass, replace

import numpy as np

from gridstudio.core.arrays import Array, Floats, Mask
from gridstudio.mdp.exact import Exact

_RIGHT_TO = 1e-6
# Rounding may hide no more than this share of the largest exact value.
_COARSEST = 0.05


@dataclass(frozen=True, eq=False)
class UserTable:
    """By state, with a last axis of actions for Q. It may cover the first flower layer only."""

    entries: Floats  # NaN where there is no number
    rounding: Floats  # how far writing each with so few digits may have moved it
    turned: bool = False  # it had the grid's columns for rows, and has been turned back
    other: "UserTable | None" = None  # a second reading, where its shape allows two

    @property
    def is_q(self) -> bool:
        return self.entries.ndim == 2

    def swapped(self, rows: int, cols: int) -> "UserTable":
        """Read by columns."""

        def swap(table: Array) -> Array:
            by_column = table.reshape(-1, cols, rows, *table.shape[1:])
            return by_column.swapaxes(1, 2).reshape(table.shape)

        return replace(self, entries=swap(self.entries), rounding=swap(self.rounding))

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

    def allowance(self, exact: Exact) -> Floats:
        truth = np.abs(np.nan_to_num(self.part_of(exact)))
        largest = truth.max()
        # Whole numbers are more often a result, as with gamma = 1, than a rounding.
        whole = (self.rounding >= 0.5)[np.isfinite(self.entries)].all()
        rounding = np.minimum(self.rounding, 0 if whole else _COARSEST * largest)
        return np.asarray(rounding + _RIGHT_TO * (truth + min(1, largest or 1)) + exact.error)


def beyond(entries: Floats, truth: Floats, allowance: Floats | float) -> Mask:
    """Also where an entry is missing."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(~(np.abs(entries - truth) <= allowance))
