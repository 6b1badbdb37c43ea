"""How learned tables follow an edit that changed the numbering of states or actions."""

from dataclasses import dataclass

import numpy as np

from gridstudio.core.arrays import Array, Ints, Mask


@dataclass(frozen=True)
class Renumbering:
    """The new id of each old state and action, or -1 if it is gone."""

    states: Ints
    actions: Ints
    allowed: Mask  # which actions each new state has

    def carry(self, old: Array, new: Array, by_action: bool = True) -> None:
        """Copy what survives from one table with a row per state into another."""
        states = np.flatnonzero(self.states >= 0)
        columns = self.actions if by_action else np.arange(1)
        kept = np.flatnonzero(columns >= 0)
        new[np.ix_(self.states[states], columns[kept])] = old[np.ix_(states, kept)]
