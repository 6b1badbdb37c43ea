"""What a drawing tool does to the cells that it covers."""

import math
from dataclasses import dataclass

import numpy as np

from gridstudio.core.arrays import Array, Mask
from gridstudio.world.cells import CELL, Kind, blank_cells, differing
from gridstudio.world.edits.shapes import Cell, Places
from gridstudio.world.grid import Paint

_BLANK = blank_cells(1)[0]


@dataclass(frozen=True)
class Ink:
    """What a tool paints with: it sets some fields of a cell, and leaves the others."""

    fields: dict[str, float]

    def on(self, cells: Array) -> Array:
        painted = cells.copy()
        if "kind" in self.fields:
            # A goal painted over a pit must not inherit that pit's own reward.
            changed = cells["kind"] != self.fields["kind"]
            painted["reward"][changed] = painted["reward_sd"][changed] = math.nan
        for name, value in self.fields.items():
            painted[name] = value
        return painted

    def eraser(self) -> "Ink":
        """The ink that takes this one off: a layer such as wind alone, but a kind with all."""
        names = CELL.names or () if "kind" in self.fields else self.fields
        return Ink({name: _BLANK[name].item() for name in names})

    def paint(self, cells: Array, places: Places) -> Paint:
        """The edit, naming only the cells that change."""
        before = cells[places]
        after = self.on(before)
        changes = differing(before, after)
        return Paint(places[0][changes], places[1][changes], after[changes])

    def alike(self, cells: Array, seed: Cell) -> Mask:
        """Where a fill from `seed` may spread: the same kind, and the same in this ink's layer."""
        alike: Mask = cells["kind"] == cells["kind"][seed]
        if Kind(cells["kind"][seed]).traits.variants:
            alike &= cells["variant"] == cells["variant"][seed]
        for name in () if "kind" in self.fields else self.fields:
            layer = cells[name]
            alike &= np.isnan(layer) if np.isnan(layer[seed]) else layer == layer[seed]
        return alike


def kind_ink(kind: Kind, target: Cell = (-1, -1), variant: int = 0) -> Ink:
    row, col = target
    return Ink({"kind": kind.value, "variant": variant, "target_row": row, "target_col": col})


def wind_ink(direction: int, strength: int) -> Ink:
    return Ink({"wind_direction": direction if strength else 0, "wind_strength": strength})


def reward_ink(reward: float | None, reward_sd: float | None = None) -> Ink:
    fields = {"reward": reward, "reward_sd": reward_sd}
    return Ink({name: math.nan if value is None else value for name, value in fields.items()})


def arrows_ink(arrows: int) -> Ink:
    return Ink({"arrows": arrows})


def group_ink(group: int) -> Ink:
    return Ink({"group": group})


ERASER = kind_ink(Kind.FLOOR).eraser()


def paint_between(before: Array, after: Array) -> Paint:
    """The edit that makes one grid of cells into another of the same size."""
    rows, cols = np.nonzero(differing(before, after))
    return Paint(rows, cols, after[rows, cols])
