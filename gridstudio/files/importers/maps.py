"""Plain maps: a symbol for each cell, as text or CSV."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import write_csv
from gridstudio.files.importers.legend import Legend, Meanings, is_lake, map_cells, parse_legend
from gridstudio.files.importers.symbols import read_symbols
from gridstudio.files.importers.table_layout import columns_by_moves
from gridstudio.files.importers.transitions import write_transitions
from gridstudio.files.rows.source import Sheet, read_sheets, text_sheets
from gridstudio.files.safe import PathLike, write_bytes
from gridstudio.files.worlds.layers import LAYERS
from gridstudio.files.worlds.presets import load_preset
from gridstudio.files.worlds.world_file import save_world
from gridstudio.world.cells import Kind, map_rows
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld
from gridstudio.world.rules import Rules

_LAKE = "frozen-lake-4x4"


def read_map(
    text: str, legend: Legend = None, progress: Progress = no_progress
) -> tuple[Array, list[str]]:
    """A map's cells, and notes on what was assumed in reading it."""
    meanings, notes = parse_legend(legend), list[str]()
    parse = partial(map_world, legend=meanings, progress=progress)
    return read_sheets(map_sheets(text, meanings, progress), parse, notes).cells, notes


def map_sheets(text: str, legend: Meanings, progress: Progress) -> Iterable[Sheet]:
    """Return the sheets of a text, in which a bracket that the legend names begins no list."""
    return text_sheets(text, progress) if legend.keys().isdisjoint("[({") else [Sheet(lambda: text)]


def map_world(sheet: Sheet, legend: Meanings, progress: Progress) -> GridWorld:
    """Return the world whose map is a sheet. A lake has a lake's rules."""
    grid = read_symbols(sheet, legend, sheet.notes, progress)
    world = GridWorld(map_cells(grid, legend, sheet.notes))
    kinds = world.kinds
    if min(kinds.shape) > 2 and (kinds[[0, -1]] == Kind.FLOWER.value).mean() > 0.7:
        sheet.notes.append(
            tr('The map is framed by flowers. If they are walls, use --legend "*=wall".')
        )
    if is_lake(grid, legend):
        world.rules = load_preset(_LAKE).rules
        sheet.notes.append(
            tr(
                "Unless you set others, a lake has Gymnasium's rules: two moves in three slip, "
                "only the goal pays (1), and gamma is 0.99."
            )
        )
    return world


def format_map(cells: Array, separator: str = "") -> str:
    """A line for each row. With tabs as the separator, it pastes into a spreadsheet."""
    rows = map_rows(cells)
    return "".join(f"{separator.join(row) if separator else row}\n" for row in rows)


def write_world(world: World, path: Path) -> list[str]:
    """Write a map, a table of transitions, or for any other suffix a world file. Returns notes."""
    if path.suffix.lower() in (".txt", ".csv"):
        return export_map(world, path)
    save_world(world, path)
    return []


def export_map(world: World, path: PathLike, progress: Progress = no_progress) -> list[str]:
    """Write a .txt or .csv map, or a table MDP's transitions. The notes say what it leaves out."""
    suffix = Path(path).suffix.lower()
    lost = [tr("the rules")] if world.rules != Rules() else []
    if not isinstance(world, GridWorld):
        if suffix != ".csv":
            raise InputError(tr("A table MDP has no map. Export it to a .csv file."))
        write_transitions(world, path, progress)
        # A state with no row has nowhere to put its weight.
        if not np.isin(world.starts, world.transitions["state"]).all():
            lost.append(tr("the start"))
        if world.columns not in (0, columns_by_moves(world.transitions, len(world.state_names))):
            lost.append(tr("the layout as a grid"))
        if world.coordinates and world.coordinates.walls:
            lost.append(tr("the drawn walls"))
    else:
        _write_map(world.cells, path, suffix, progress)
        lost += [tr(layer.title) for layer in LAYERS.values() if layer.present(world.cells).any()]
        lost += [tr("scheduled edits")] if world.schedule else []
    note = tr("Only a world file (.toml) keeps these: {things}.", things=", ".join(lost))
    return [note] if lost else []


def _write_map(cells: Array, path: PathLike, suffix: str, progress: Progress) -> None:
    def rows(lines: list[str]) -> Iterator[str]:
        for index, line in enumerate(lines):
            progress(index / len(lines))
            yield line

    if suffix == ".csv":
        write_csv(path, rows(format_map(cells).splitlines()))
    elif suffix == ".txt":
        write_bytes(path, format_map(cells).encode())
    else:
        raise InputError(tr("A map is exported to a .txt or .csv file, not '{path}'.", path=path))
