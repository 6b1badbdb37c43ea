"""A user's own V or Q table, as a program holds, prints or saves it, or as a spreadsheet does."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask, from_tensor
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import EncodedPath, NotText
from gridstudio.core.text import first_few, tr
from gridstudio.files.csv_text import find_separator, first_rows, number_in_cell
from gridstudio.files.rows.blocks import is_number
from gridstudio.files.rows.columns import MOST_TITLES
from gridstudio.files.rows.source import ROW_SUFFIXES, RowFile, Sheet, object_sheets, read_sheets
from gridstudio.files.safe import PathLike
from gridstudio.files.user_tables.action_order import ActionNames
from gridstudio.files.user_tables.cells import (
    Cells,
    check_cell_count,
    last_digits_of,
    read_cells,
    rounding_of,
)
from gridstudio.files.user_tables.layouts import (
    Layout,
    Slots,
    action_labels,
    by_shape,
    layouts,
)
from gridstudio.files.worlds.loading import read_world
from gridstudio.mdp.model import Mdp
from gridstudio.studies.checking.user_table import UserTable
from gridstudio.world.edits import World
from gridstudio.world.table import TableWorld


def read_user_table(
    path: PathLike,
    world: World,
    mdp: Mdp,
    progress: Progress = no_progress,
    actions: ActionNames = None,
) -> UserTable:
    """Return the V or Q table in a file. `actions` is the order of unnamed Q columns."""
    parse = partial(_read_sheet, places=Slots(world, mdp, actions), progress=progress)
    notes: list[str] = []
    return _with_notes(RowFile(path, progress).read(parse, notes), notes)


def table_from_array(array: Any, world: World, mdp: Mdp, actions: ActionNames = None) -> UserTable:
    """Return the V or Q table in an array, tensor, list, DataFrame or dict.

    A dict's keys are states, or states with actions. What it lacks is NaN.
    """
    places, array = Slots(world, mdp, actions), from_tensor(array)
    if not (hasattr(array, "to_csv") or isinstance(array, Mapping)):
        try:
            numbers = np.array(array, float)
        except (TypeError, ValueError, RuntimeError):
            if not isinstance(array, list | tuple | np.ndarray):
                problem = tr("Give an array of numbers, a dict by state, or the path of a file.")
                raise InputError(problem) from None
        else:
            return _from_numbers(numbers, places)
    notes: list[str] = []
    parse = partial(_read_sheet, places=places, progress=no_progress)
    return _with_notes(read_sheets(object_sheets(array), parse, notes), notes)


def _with_notes(table: UserTable, notes: list[str]) -> UserTable:
    others = tuple(_with_notes(other, notes) for other in table.others)
    return replace(table, notes=(*notes, *table.notes), others=others)


def _from_numbers(numbers: Floats, places: Slots) -> UserTable:
    layout = by_shape(np.arange(numbers.size).reshape(numbers.shape), places)
    if layout is None:
        raise _wrong_shape(numbers.shape, places)
    return _gathered([layout], numbers, last_digits_of(numbers), places)


def looks_like_table(path: PathLike, world: World, progress: Progress = no_progress) -> bool | None:
    """Whether a file is a table of values, and not a map or world; None if it could be either."""
    if Path(path).suffix.lower() not in (*ROW_SUFFIXES, ".dat", ""):
        return False
    try:
        read_world(path if isinstance(path, EncodedPath) else Path(path), progress=progress)
        opens = True
    except NotText:
        raise
    except InputError:
        opens = False
    try:
        entries = read_user_table(path, world, world.to_mdp(), progress).entries
    except InputError:
        return not opens and _holds_fractions(path, progress)
    numbers = entries[np.isfinite(entries)]
    return None if opens and (numbers == numbers.round()).all() else True


def _holds_fractions(path: PathLike, progress: Progress) -> bool:
    """Whether a file is mostly numbers with decimals, as no map is."""
    try:
        text = RowFile(path, progress).read(lambda sheet: sheet.text, [])
        text = text if len(text) < 10_000 else text[:10_000].rpartition("\n")[0]
        cells = read_cells(text, find_separator(text) or " ", 10_000, no_progress)
    except InputError:
        return False
    return bool(np.count_nonzero(cells.last_digits < 0) > np.count_nonzero(cells.words))


def _read_sheet(sheet: Sheet, places: Slots, progress: Progress) -> UserTable:
    # At most, a line for each entry: its index, row, col, action and value.
    most = places.mdp.states * (3 * places.mdp.actions + 4)
    check_cell_count(sheet.items, most)
    sheet, mdp, problems = places.coordinates.as_states(sheet), places.mdp, []
    if sheet.array is not None and sheet.array.dtype.kind in "biuf":
        if sheet.array.size > mdp.states * mdp.actions:
            raise _wrong_shape(sheet.array.shape, places)
        return _from_numbers(sheet.array.astype(float), places)
    text = sheet.text
    separator = (found_separator := find_separator(text)) or ","
    # Actions may be named by numbers, as stakes are.
    if any(row.cells == ["state", "actions"] for row in islice(first_rows(text, separator), 1)):
        raise InputError(tr("It holds a policy, and no values."))
    # A title may have a comma in it, above numbers that have only spaces between them.
    for mark in [separator] if _is_headed(text, separator) else [separator, " "]:
        try:
            cells = read_cells(text, mark, most, progress)
            found = _best_layouts(cells, places)
        except InputError as error:
            problems.append(error)
        else:
            if sheet.keyed and not (found[0].states_named or found[0].actions_named):
                raise InputError(tr("The dict's keys name no states or actions of this world."))
            return _gathered(found, cells.numbers, cells.last_digits, places, cells)
    raise problems[0 if found_separator else -1]


def _is_headed(text: str, separator: str) -> bool:
    """Whether words stand above each column, so that the comma of "0,1" is no decimal one."""
    rows = [row.cells for row in islice(first_rows(text, separator), MOST_TITLES)]
    return any(
        len(above) == len(below) > 1 and not any(map(is_number, above)) and is_number(below[-1])
        for above, below in pairwise(rows)
    )


def _taken(table: Array, sources: Ints, missing: Any) -> Array:
    return np.where(sources >= 0, table.ravel()[sources], missing)


def _needed(sources: Ints, mdp: Mdp) -> Mask:
    """The entries that must hold a number."""
    count = len(sources)
    return (
        mdp.playing[:count] if sources.ndim == 1 else (mdp.allowed & mdp.playing[:, None])[:count]
    )


def _best_layouts(cells: Cells, places: Slots) -> list[Layout]:
    """The first with the fewest gaps. A lone row may or may not begin with its index."""
    if np.isnan(cells.numbers).all():
        raise InputError(tr("There are no numbers in it."))
    mdp, best, fewest = places.mdp, list[Layout](), (0, 0)
    lone = np.count_nonzero(~np.isnan(cells.numbers).all(axis=1)) == 1
    for layout in layouts(cells, places):
        needed = _needed(layout.sources, mdp)
        blank = np.isnan(_taken(cells.numbers, layout.sources, np.nan))
        gaps = int((needed & blank).sum()), int(blank[mdp.terminal[: len(blank)]].sum())
        # With most entries missing, it is not a table for this world, unless it says so itself.
        enough = 2 * gaps[0] <= needed.sum() or (layout.headed and not blank.all())
        if (not best or gaps < fewest) and enough:
            best, fewest = [layout], gaps
        elif lone and best and gaps == fewest:
            best.append(layout)
        if best and fewest == (0, 0) and not lone:
            break
    if not best:
        numbered = ~np.isnan(cells.numbers)
        raise _wrong_shape((numbered.any(axis=1).sum(), numbered.any(axis=0).sum()), places)
    words = _taken(cells.words, best[0].sources, False) & _needed(best[0].sources, places.mdp)
    if words.any():
        row, col = divmod(int(best[0].sources[words].min()), cells.words.shape[1])
        # This raises, and says why the word is no number.
        number_in_cell(cells.text(row, col), cells.lines[row], cells.decimal_marks)
    return best


def _gathered(
    found: list[Layout],
    numbers: Floats,
    last_digits: Floats,
    places: Slots,
    cells: Cells | None = None,
) -> UserTable:
    """The table by the first layout, with every other reading that the layouts allow."""
    tables = []
    for layout in found:
        for sources, notes in _readings(layout, places):
            entries, last = (_taken(each, sources, np.nan) for each in (numbers, last_digits))
            table = UserTable(entries, last, layout.turned, notes=notes)
            if table.is_q:
                labels = action_labels(cells, sources) if cells else []
                table = _by_action(table, layout.actions_named, labels, places)
            rounding = rounding_of(table.entries, table.rounding, _needed(sources, places.mdp))
            tables.append(replace(table, rounding=rounding))
    return replace(tables[0], others=tuple(tables[1:]))


def _readings(layout: Layout, places: Slots) -> Iterator[tuple[Ints, tuple[str, ...]]]:
    """Yield each way to match the file's cells to states, with notes on what it assumes.

    A table MDP's states, if they are not named, may be in the world's order, in that of their first
    rows, or in that of their names.
    """
    world, sources = places.world, layout.sources
    if layout.states_named or not isinstance(world, TableWorld):
        yield sources, ()
        if layout.other is not None:
            yield layout.other, ()
        return
    listed = np.flatnonzero((sources.reshape(len(sources), -1) >= 0).any(axis=1)).tolist()
    by_row = dict.fromkeys([*world.transitions["state"].tolist(), *listed])
    by_name = sorted(listed, key=lambda state: _natural(world.state_names[state]))
    orders = dict.fromkeys(
        tuple(each) for each in (listed, by_row, by_name) if len(each) == len(listed)
    )
    for order in orders:
        placed = np.full_like(sources, -1)
        placed[list(order)] = sources[listed]
        note = tr(
            "It names no states, so they were read in the order {states}.",
            states=first_few(world.state_names[state] for state in order),
        )
        yield placed, () if list(order) == listed == by_name else (note,)


def _natural(name: str) -> list[tuple[int, str]]:
    """A key that sorts s2 before s10."""
    parts = re.findall(r"(\d{1,18})|(\D+)", name.casefold())
    return [(int(digits or 10**18), word) for digits, word in parts]


def _by_action(table: UserTable, named: bool, labels: list[str], places: Slots) -> UserTable:
    """Return `table` with its columns in the world's order, by their labels or as the user said."""
    actions = list(range(places.mdp.actions))
    headed = [] if named else [places.action_headed(label) for label in labels]
    if set(headed) == set(actions):
        table, named = table.with_columns([action or 0 for action in headed]), True
    if named and not places.numbers_read:
        return table
    if places.stated:
        places.numbers_read = True
        table = table if named else table.with_columns(places.order)
        return replace(table, notes=(*table.notes, *places.notes))
    if len(actions) == 1:
        return table
    return replace(table, actions_assumed=True, unknown_names=() if named else tuple(labels))


def _wrong_shape(shape: tuple[int, ...], places: Slots) -> InputError:
    mdp = places.mdp
    grid = "{} x {}".format(*places.grid) if places.grid else f"{mdp.states} x 1"
    return InputError(
        tr(
            "The table is {shape}. For this world a V table is {grid}, and a Q table is "
            "{states} x {actions}.",
            shape=" x ".join(map(str, shape or (1,))),
            grid=grid,
            states=places.space.places,
            actions=mdp.actions,
        )
    )
