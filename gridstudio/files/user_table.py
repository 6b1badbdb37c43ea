"""A user's own V or Q table, as numpy, pandas, a spreadsheet or our export saves it."""

from pathlib import Path
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import find_separator, parse_number
from gridstudio.files.loading import read_world
from gridstudio.files.safe import PathLike, at, decode, read_bytes
from gridstudio.files.user_table_cells import Cells, last_digits_of, read_cells, rounding_of
from gridstudio.files.user_table_layouts import Layout, Slots, by_shape, layouts
from gridstudio.mdp.model import Mdp
from gridstudio.runs.checking_table import UserTable
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld


def read_user_table(
    path: PathLike, world: World, mdp: Mdp, progress: Progress = no_progress
) -> UserTable:
    data = read_bytes(Path(path).expanduser())
    with at(Path(path).name):
        if data.startswith((b"PK\x03\x04", b"\x93NUMPY")):
            raise InputError(tr("This is a workbook or a numpy file. Save the table as CSV."))
        return _parse(decode(data), Slots(world, mdp), progress)


def table_from_array(array: Any, world: World, mdp: Mdp) -> UserTable:
    """Also from a DataFrame or a Series, which is read as its CSV would be."""
    places = Slots(world, mdp)
    if hasattr(array, "to_csv"):
        return _parse(array.to_csv(), places, no_progress)
    try:
        numbers = np.array(array, float)
    except (TypeError, ValueError):
        raise InputError(tr("Give an array of numbers, or the path of a CSV file.")) from None
    layout = by_shape(np.arange(numbers.size).reshape(numbers.shape), places)
    if layout is None:
        raise _wrong_shape(numbers.shape, places)
    return _gathered(layout, numbers, last_digits_of(numbers), mdp)


def looks_like_table(path: PathLike, world: World) -> bool | None:
    """True for a table of values, False for a map or a world, and None if it could be either."""
    if Path(path).suffix.lower() not in (".csv", ".tsv", ".txt", ".dat", ""):
        return False
    try:
        read_world(Path(path))
        opens = True
    except InputError:
        opens = False
    try:
        entries = read_user_table(path, world, world.to_mdp()).entries
    except InputError:
        return not opens and _holds_fractions(path)
    numbers = entries[np.isfinite(entries)]
    return None if opens and (numbers == numbers.round()).all() else True


def _holds_fractions(path: PathLike) -> bool:
    """No map does, so this is a table for some other world."""
    try:
        text = decode(read_bytes(path))[:10_000].rpartition("\n")[0]
        cells = read_cells(text, find_separator(text) or " ", 10_000, no_progress)
    except InputError:
        return False
    return bool(np.count_nonzero(cells.last_digits < 0) > np.count_nonzero(cells.words))


def _parse(text: str, places: Slots, progress: Progress) -> UserTable:
    mdp, problems = places.mdp, []
    # A title may have a comma in it, above numbers that have only spaces between them.
    for separator in dict.fromkeys([find_separator(text) or ",", " "]):
        try:
            cells = read_cells(text, separator, mdp.states * (mdp.actions + 4), progress)
            layout = _best_layout(cells, places)
        except InputError as error:
            problems.append(error)
        else:
            return _gathered(layout, cells.numbers, cells.last_digits, mdp)
    raise problems[0 if find_separator(text) else -1]


def _taken(table: Array, sources: Ints, missing: Any) -> Array:
    return np.where(sources >= 0, table.ravel()[sources], missing)


def _needed(sources: Ints, mdp: Mdp) -> Mask:
    """The entries that must hold a number."""
    count = len(sources)
    return (
        mdp.playing[:count] if sources.ndim == 1 else (mdp.allowed & mdp.playing[:, None])[:count]
    )


def _best_layout(cells: Cells, places: Slots) -> Layout:
    if np.isnan(cells.numbers).all():
        raise InputError(tr("There are no numbers in it."))
    mdp, best, fewest = places.mdp, None, (0, 0)
    for layout in layouts(cells, places):
        needed = _needed(layout.sources, mdp)
        blank = np.isnan(_taken(cells.numbers, layout.sources, np.nan))
        gaps = int((needed & blank).sum()), int(blank[mdp.terminal[: len(blank)]].sum())
        # With most entries missing, it is not a table for this world.
        if (best is None or gaps < fewest) and 2 * gaps[0] <= needed.sum():
            best, fewest = layout, gaps
        if best and fewest == (0, 0):
            break
    if best is None:
        numbered = ~np.isnan(cells.numbers)
        raise _wrong_shape((numbered.any(axis=1).sum(), numbered.any(axis=0).sum()), places)
    words = _taken(cells.words, best.sources, False) & _needed(best.sources, places.mdp)
    if words.any():
        row, col = divmod(int(best.sources[words].min()), cells.words.shape[1])
        parse_number(cells.text(row, col), cells.rows[row].line, cells.separator)  # says why not
    return best


def _gathered(layout: Layout, numbers: Floats, last_digits: Floats, mdp: Mdp) -> UserTable:
    entries, last = (_taken(each, layout.sources, np.nan) for each in (numbers, last_digits))
    rounding = rounding_of(entries, last, _needed(layout.sources, mdp))
    if layout.other is None:
        return UserTable(entries, rounding, layout.turned)
    return UserTable(
        entries, rounding, other=_gathered(Layout(layout.other), numbers, last_digits, mdp)
    )


def _wrong_shape(shape: tuple[int, ...], places: Slots) -> InputError:
    world, mdp = places.world, places.mdp
    grid = f"{world.rows} x {world.cols}" if isinstance(world, GridWorld) else f"{mdp.states} x 1"
    return InputError(
        tr(
            "The table is {shape}. For this world a V table is {grid}, and a Q table is "
            "{states} x {actions}.",
            shape=" x ".join(map(str, shape or (1,))),
            grid=grid,
            states=places.per_layer,
            actions=mdp.actions,
        )
    )
