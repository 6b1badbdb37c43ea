"""Plain maps: a symbol for each cell, as text or CSV."""

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.progress import Progress, no_progress
from gridstudio.files.legend import Legend, kinds_of, parse_legend
from gridstudio.files.symbols import read_symbols
from gridstudio.world.cells import SYMBOLS, Kind, cells_of

# A teleport is written as floor.
_SYMBOL_BYTES = np.frombuffer("".join(SYMBOLS).ljust(len(Kind), ".").encode(), np.uint8)


def read_map(
    text: str, legend: Legend = None, progress: Progress = no_progress
) -> tuple[Array, list[str]]:
    """A map's cells, and notes on what was assumed in reading it."""
    meanings, notes = parse_legend(legend), list[str]()
    kinds = kinds_of(read_symbols(text, meanings, notes, progress), meanings, notes)
    return cells_of(kinds), notes


def parse_map(text: str, legend: Legend = None) -> Array:
    return read_map(text, legend)[0]


def format_map(cells: Array, separator: str = "") -> str:
    """A line for each row. With tabs as the separator, it pastes into a spreadsheet."""
    rows = (row.tobytes().decode() for row in _SYMBOL_BYTES[cells["kind"]])
    return "".join(f"{separator.join(row) if separator else row}\n" for row in rows)
