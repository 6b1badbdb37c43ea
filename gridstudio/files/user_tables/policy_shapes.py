"""A policy that names no states, whose shape says which entry is whose."""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest

import numpy as np

from gridstudio.core.arrays import Ints
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import Row, find_decimal_marks, find_separator, read_rows
from gridstudio.files.rows.blocks import is_number
from gridstudio.files.rows.columns import MOST_TITLES, Columns, with_header_aligned
from gridstudio.files.rows.source import Sheet
from gridstudio.files.user_tables.action_order import ActionOrder

_WORD = re.compile(r"[a-z]{3}|[\u4e00-\u9fff]{2}")
_BLOCK = 1 << 15


def shaped_columns(
    sheet: Sheet, places: ActionOrder, progress: Progress
) -> Iterator[tuple[Ints, Columns]]:
    """Yield blocks of states, each with its `actions` or with a column for each action.

    The sheet is a grid of actions, a list of them, a row of probabilities for each state, or a
    row for each state that begins with its name.
    """
    separator = find_separator(sheet.text) or " "
    text = with_header_aligned(sheet.text) if separator == " " else sheet.text
    rows, count = list[Row](), 0
    for row in read_rows(text, separator, progress):
        count += len(row.cells) + 1
        if count > places.space.size * (len(places.order) + 3) + 10_000:
            raise _wrong_shape(places)
        rows += [row] if row.cells else []
    marks = find_decimal_marks(text, separator)
    for body, headings in _bodies(rows, places):
        if found := _fitted(body, headings, places, marks):
            states, table = found
            for begin in range(0, len(states), _BLOCK):
                progress(begin / len(states))
                part = slice(begin, begin + _BLOCK)
                cells = {name: texts[part] for name, texts in table.cells.items()}
                yield states[part], Columns(table.lines[part], cells, marks)
            return
    raise _wrong_shape(places)


def _bodies(rows: list[Row], places: ActionOrder) -> Iterator[tuple[list[Row], list[str]]]:
    """Yield the rows that may be the policy, without titles and numbering, and any headings."""
    titles = 0
    while titles < min(len(rows) - 1, MOST_TITLES) and _is_title(rows[titles].cells, places):
        titles += 1
    # A row of words such as "wall" looks like a title too.
    for skipped in range(titles, -1, -1):
        yield from _without_numbering(rows[skipped:], places)


def _without_numbering(
    rows: list[Row], places: ActionOrder
) -> Iterator[tuple[list[Row], list[str]]]:
    # A table that does not begin in the first column.
    margin = min((_blanks_before(row.cells) for row in rows), default=0)
    for shifted in dict.fromkeys((0, margin)):
        body = [Row(line, cells[shifted:]) for line, cells in rows] if shifted else rows
        top = body[0].cells if body else []
        indexed = top[:1] == [""] and _counts([row.cells[0] for row in body[1:]])
        if indexed:
            yield [Row(line, cells[1:]) for line, cells in body[1:]], top[1:]
        yield body, []
        if len(top) > 1 and (_counts(top) or _named_actions(top, places)):
            yield body[1:], top


def _blanks_before(cells: list[str]) -> int:
    return next(index for index, cell in enumerate(cells) if cell)


def _counts(cells: list[str]) -> bool:
    return cells == list(map(str, range(len(cells))))


def _is_title(cells: list[str], places: ActionOrder) -> bool:
    first = cells[_blanks_before(cells)]
    return (
        bool(_WORD.search(" ".join(cells))) and not is_number(first) and not _actions(first, places)
    )


def _actions(text: str, places: ActionOrder) -> list[int]:
    numbers_read = places.numbers_read
    try:
        return places.actions(text, 0)
    except InputError:
        return []
    finally:
        places.numbers_read = numbers_read


def _named_actions(headings: list[str], places: ActionOrder) -> list[int]:
    """Return the action that each heading names in words, if together they name all."""
    named = [
        action for text in headings if not is_number(text) for action in _actions(text, places)
    ]
    return named if len(named) == len(headings) and sorted(named) == sorted(places.order) else []


def _fitted(
    rows: list[Row], headings: list[str], places: ActionOrder, marks: str
) -> tuple[Ints, Columns] | None:
    sizes, names = (places.space.places, places.space.size), places.world.action_names
    width = max((len(row.cells) for row in rows), default=0)
    lines = np.array([row.line for row in rows], int)
    if places.grid and (grid := _as_grid(rows, *places.grid)):
        return _listed(grid, places.grid[1], marks)
    if len(rows) == 1 and width in sizes:
        return _listed(rows, width, marks)
    if len(rows) in sizes and width == 1:
        return _listed(rows, 1, marks)
    columns = [[(cells + [""] * width)[col] for _, cells in rows] for col in range(min(width, 3))]
    numbers = all(map(is_number, chain.from_iterable(row.cells for row in rows[:1000])))
    if len(rows) in sizes and width == len(names) and (numbers or headings):
        order = _named_actions(headings, places)
        if order or width > 2 or not _counts(columns[0]):
            places.numbers_read |= not order
            by_action = zip_longest(*(row.cells for row in rows), fillvalue="")
            cells = dict(zip((names[at] for at in order or places.order), by_action, strict=True))
            return np.arange(len(rows)), Columns(lines, cells, marks)
    for keys in (("state",), ("row", "col")) if places.grid else (("state",),):
        if width == len(keys) + 1 and 2 * len(rows) >= sizes[0] / 2:
            table = Columns(lines, dict(zip((*keys, "actions"), columns, strict=True)), marks)
            try:
                states = places.read(table)
            except InputError:
                continue
            if len(np.unique(states)) == len(states):
                return states, table
    if len(rows) in sizes and not numbers:  # each state's tied actions
        return _listed([Row(line, [" ".join(cells)]) for line, cells in rows], 1, marks)
    return None


def _as_grid(rows: list[Row], height: int, width: int) -> list[Row] | None:
    """Return the rows of a grid of actions, which may each be one text of arrows."""
    if len(rows) == 1 and len(rows[0].cells) == height > 1:
        rows = [Row(rows[0].line, [cell]) for cell in rows[0].cells]
    if len(rows) != height:
        return None
    if width > 1 and all(len(row.cells) == 1 for row in rows):
        texts = [cells[0].replace("\ufe0f", "") for _, cells in rows]
        rows = [
            Row(row.line, text.split() if " " in text else list(text))
            for row, text in zip(rows, texts, strict=True)
        ]
    return rows if all(len(row.cells) <= width for row in rows) else None


def _listed(rows: list[Row], width: int, marks: str) -> tuple[Ints, Columns]:
    """Return the states of the filled cells, in reading order, with their actions."""
    cells = [cell for row in rows for cell in row.cells + [""] * (width - len(row.cells))]
    table = Columns(np.repeat([row.line for row in rows], width), {"actions": cells}, marks)
    filled = table.filled("actions")
    return np.flatnonzero(filled), table.only(filled)


def _wrong_shape(places: ActionOrder) -> InputError:
    sizes = {"states": places.space.places, "actions": len(places.order)}
    if not places.grid:
        return InputError(
            tr(
                "A policy needs the header state,actions, or else to be a list of {states:,} "
                "actions, or {states:,} x {actions} probabilities.",
                **sizes,
            )
        )
    return InputError(
        tr(
            "A policy needs the header row,col,actions, or else to be a grid of {rows} x {cols} "
            "actions, a list of {states:,}, or {states:,} x {actions} probabilities.",
            rows=places.grid[0],
            cols=places.grid[1],
            **sizes,
        )
    )
