"""Which cell of a user's file holds which entry of a V or Q table."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.csv_text import CsvTable, heading, line_error, parse_name
from gridstudio.files.places import PLACE_HEADINGS
from gridstudio.files.user_tables.action_order import ActionNames, ActionOrder
from gridstudio.files.user_tables.cells import Cells
from gridstudio.mdp.model import Mdp
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld

_MOST_TITLES = 30
_HOLDS_ENTRY = re.compile(r"\d\.\d|[\[({=:]\s*-?\d")
_AROUND_ACTION = re.compile(
    r"^(?:#\s*)?(?:q\(s, ?|q[_ (\[]|(?:action|a)[_ =]|(?:action|a|q)(?=\d))?(.*?)[)\]]?$",
    re.IGNORECASE,
)
_HEADINGS = PLACE_HEADINGS | {name: name for name in ("row", "col", "state", "picked", "action")}
_HEADINGS |= {
    "动作": "action",
    "r": "row",
    "c": "col",
    "i": "row",
    "j": "col",
    "y": "row",
    "x": "col",
}
_HEADINGS |= dict.fromkeys(
    ("value", "values", "v", "v(s)", "v*", "q", "qvalue", "q(s,a)", "值", "价值"), "value"
)


class Slots(ActionOrder):
    """The names of a world's states and actions, with the MDP that says which there are."""

    def __init__(self, world: World, mdp: Mdp, actions: ActionNames = None) -> None:
        super().__init__(world, actions)
        self.mdp = mdp


class Layout(NamedTuple):
    sources: Ints  # by entry, the flat index of its cell, or -1
    turned: bool = False
    other: Ints | None = None  # a second reading, where the shape allows two
    states_named: bool = False
    actions_named: bool = False  # by words or numbers, which have been looked up


def by_shape(sources: Ints, places: Slots) -> Layout | None:
    """Return the layout that an unlabelled block of cells has by its shape, if any fits."""
    world, mdp, shape = places.world, places.mdp, sources.shape
    first_layer = places.space.places
    if world.has_map:
        grid, actions = places.space.shape, (mdp.actions,)
        for size in (grid, (places.space.layers, *grid), grid[::-1]):
            turned = size == grid[::-1] != grid
            if shape in (size, size + actions):
                flat = sources.swapaxes(0, 1) if turned else sources
                return Layout(flat.reshape(-1, *shape[len(size) :]), turned and min(grid) > 1)
        if shape == (grid[0], grid[1] * mdp.actions):
            other = sources.T if grid[0] == mdp.actions else None
            return Layout(sources.reshape(-1, mdp.actions), other=other)
    for total in (mdp.states, first_layer):
        for listed in (np.ones(total, bool), mdp.standable[:total], mdp.playing[:total]):
            count = np.count_nonzero(listed)
            if shape in ((count,), (count, 1), (1, count)):
                rows = sources.ravel()
            elif shape in ((count, mdp.actions), (mdp.actions, count)):
                rows = sources if shape[0] == count else sources.T
            else:
                continue
            placed = np.full((total, *rows.shape[1:]), -1)
            placed[listed] = rows
            return Layout(placed)
    return None


def layouts(cells: Cells, places: Slots) -> Iterator[Layout]:
    """The ways to read a file, those that take most for titles and labels first."""
    filled = np.flatnonzero(cells.filled)
    for top in filled[:_MOST_TITLES].tolist():
        columns, actions = _header(cells, top, places)
        keyed = {"row", "col"} <= set(columns) or "state" in columns
        if keyed or actions:
            same = cells.rows[top].cells
            below = [at for at in filled[filled > top].tolist() if cells.rows[at].cells != same]
            body = _without_remarks(cells, np.array(below, int))
            if keyed:
                yield _keyed(cells, body, top, columns, actions, places)
                return
            for layout in _labelled(cells, body, np.array(actions), places):
                yield layout._replace(actions_named=True)
            return
    titles = 0
    while titles < min(len(filled) - 1, _MOST_TITLES) and _is_title(cells, filled[titles]):
        titles += 1
    for skipped in range(titles, -1, -1):
        begin, rows = filled[skipped - 1] + 1 if skipped else 0, filled[skipped:]
        for body in (_without_remarks(cells, rows), rows, *_with_gaps(cells, begin, places)):
            yield from _unnamed(cells, body, places)


def _without_remarks(cells: Cells, rows: Ints) -> Ints:
    """Return `rows` without the lone words below the table."""
    end = len(rows)
    while end and len(cells.rows[rows[end - 1]].cells) == 1 and cells.words[rows[end - 1], 0]:
        end -= 1
    return rows[:end]


def _with_gaps(cells: Cells, begin: int, places: Slots) -> Iterator[Ints]:
    """An empty row may be a wall, or a whole row of them."""
    filled = np.flatnonzero(cells.filled[begin:]) + begin
    lengths = {places.mdp.states, places.space.places, *places.space.shape}
    for length in sorted(lengths):
        tops = range(
            max(begin, filled[-1] + 1 - length), min(filled[0], len(cells.rows) - length) + 1
        )
        for top in tops[:_MOST_TITLES] if len(filled) < length else ():
            yield np.arange(top, top + length)


def _counts(numbers: Floats) -> bool:
    return bool(len(numbers) and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all())


def _is_title(cells: Cells, row: int) -> bool:
    numbers = cells.numbers[row][~np.isnan(cells.numbers[row])]
    worded = len(numbers) <= min(int(cells.words[row].sum()), 2)
    full = len(cells.rows[row].cells) == cells.numbers.shape[1] > 2
    return not len(numbers) or _counts(numbers) or (worded and not full)


def _header(cells: Cells, row: int, places: Slots) -> tuple[dict[str, int], list[int]]:
    """The columns that it names, and that of each action if it names them all in words."""
    texts = cells.rows[row].cells[: places.mdp.actions + 20] if cells.words[row].any() else []
    named: dict[int, int] = {}
    for col in np.flatnonzero(cells.words[row, : len(texts)] | places.are_names).tolist():
        if (action := action_headed(texts[col], places)) is not None:
            named[col] = action
    whole = set(named.values()) == set(range(places.mdp.actions))
    # In "r,c,up,right,down,left" the first is the row.
    actions = dict(sorted(zip(named.values(), named, strict=True))) if whole else {}
    columns = {
        _HEADINGS[heading(text)]: col
        for col, text in enumerate(texts)
        if heading(text) in _HEADINGS and col not in actions.values()
    }
    if not whole and len(set(named.values())) > 2 and not places.stated:
        lacking = min(set(range(places.mdp.actions)) - set(named.values()))
        problem = tr("The column '{name}' is missing.", name=places.world.action_names[lacking])
        raise line_error(cells.rows[row].line, problem)
    return columns, list(actions.values())


def _sources(cells: Cells, rows: Ints, cols: Ints) -> Ints:
    width = cells.numbers.shape[1]
    return np.where(cols < width, rows[:, None] * width + cols, -1)


def _unnamed(cells: Cells, body: Ints, places: Slots) -> Iterator[Layout]:
    if not len(body):
        return
    world, actions = places.world, places.mdp.actions
    width = max(len(cells.rows[row].cells) for row in body.tolist())
    empty = np.isnan(cells.numbers[body]).all(axis=0) & ~cells.words[body].any(axis=0)
    for left in sorted({0, int(empty.argmin())}, reverse=True):
        first = cells.numbers[body, left]
        for count in (1, actions):
            if width - left - count in (1, 2):
                yield from _labelled(cells, body, np.arange(width - count, width), places, True)
        labels = _counts(first) or _are_labels(cells, body, left)
        for begin in (left + 1, left) if labels else (left,):
            # Walls at the right edge leave no cells.
            ends = {width}
            if world.has_map:
                ends |= {begin + places.space.shape[1], begin + places.space.places}
            for end in sorted(end for end in ends if end >= width):
                if layout := by_shape(_sources(cells, body, np.arange(begin, end)), places):
                    yield layout
                    if layout.other is not None:
                        yield Layout(layout.other)


def _are_labels(cells: Cells, body: Ints, col: int) -> bool:
    """Whether a column holds words, and not entries with something stuck on, as in "V=0.81"."""
    texts = (cells.text(row, col) for row in body.tolist())
    return bool(cells.words[body, col].all()) and not any(map(_HOLDS_ENTRY.search, texts))


def action_labels(cells: Cells, sources: Ints) -> list[str]:
    """The words above the columns of a Q table, or before its rows if those are the actions."""
    rows, cols = np.divmod(sources[(sources >= 0).all(axis=1)], cells.numbers.shape[1])
    if not rows.size:
        return []
    if (rows == rows[:1]).all() and len(set(rows[0].tolist())) > 1:
        spots = [(row, cols.min() - 1) for row in rows[0].tolist()]
    elif (cols == cols[:1]).all() and len(above := np.flatnonzero(cells.filled[: rows.min()])):
        spots = [(above[-1], col) for col in cols[0].tolist()]
    else:
        return []
    worded = all(col >= 0 and cells.words[row, col] for row, col in spots)
    return [cells.text(row, col) for row, col in spots] if worded else []


def action_headed(text: str, places: Slots) -> int | None:
    """The action that a heading names, as "left", "Q_left", "Q(s,left)" and "a=3" do."""
    bare = _AROUND_ACTION.sub(r"\1", parse_name(text))
    for name in (parse_name(text), bare):
        with suppress(InputError):
            if len(found := places.actions(name, 0)) == 1:
                return found[0]
    return None


def _labelled(
    cells: Cells, body: Ints, entries: Ints, places: Slots, only_by_key: bool = False
) -> Iterator[Layout]:
    """Yield the layouts of columns of entries, which the columns before them may label."""
    sources, before = _sources(cells, body, entries), int(entries.min())
    keys = [{"row": before - 2, "col": before - 1}, {"state": before - 1}]
    for columns in keys[(before < 2 or places.are_names) :] if before else ():
        with suppress(InputError):
            yield _placed(cells, body, columns, sources, places)
    if not only_by_key and (layout := by_shape(sources, places)):
        yield layout


def _keyed(
    cells: Cells, body: Ints, top: int, columns: dict[str, int], actions: list[int], places: Slots
) -> Layout:
    rest = [
        col
        for col, text in enumerate(cells.rows[top].cells)
        if text and col not in columns.values()
    ]
    entries = actions or ([columns["value"]] if "value" in columns else rest)
    if len(entries) not in (1, places.mdp.actions):
        raise line_error(
            cells.rows[top].line,
            tr(
                "The header needs a column 'value', or one for each action: {names}.",
                names=", ".join(places.world.action_names),
            ),
        )
    for row in body.tolist():
        if len(cells.rows[row].cells) > len(cells.rows[top].cells):
            raise line_error(cells.rows[row].line, tr("There are more cells than in the header."))
    layout = _placed(cells, body, columns, _sources(cells, body, np.array(entries)), places)
    return layout._replace(actions_named=True) if actions else layout


def _placed(
    cells: Cells, body: Ints, columns: dict[str, int], sources: Ints, places: Slots
) -> Layout:
    """Return the layout in which each row goes to the state, and any action, that it names."""
    mdp, rows = places.mdp, [cells.rows[row] for row in body.tolist()]
    table, turned = CsvTable(columns, iter(()), cells.decimal_marks), False
    size = places.space.places
    if isinstance(places.world, GridWorld) and not {"row", "col"} <= set(columns):
        states = [
            _grid_state(table.text(row, "state"), row.line, places.world, mdp.states)
            for row in rows
        ]
    else:
        try:
            states = [places.read(table, row) for row in rows]
        except InputError as error:
            if places.are_names:
                raise
            table.columns = columns | {"row": columns["col"], "col": columns["row"]}
            try:
                states, turned = [places.read(table, row) for row in rows], True
            except InputError:
                raise error from None
    by_line = "action" in columns and sources.shape[1] == 1
    shape = (mdp.actions,) if by_line or sources.shape[1] > 1 else ()
    placed = np.full((mdp.states, *shape), -1)
    for state, row, source in zip(
        states, rows, sources if shape and not by_line else sources[:, 0], strict=True
    ):
        layer = table.integer(row, "picked") if "picked" in columns else 0
        if not 0 <= places.space.state_of(state, layer) < mdp.states:
            raise line_error(
                row.line, tr("'picked' must be from 0 to {most}.", most=places.space.layers - 1)
            )
        at = (
            places.space.state_of(state, layer),
            *(places.actions(table.name(row, "action"), row.line)[:1] if by_line else ()),
        )
        if (placed[at] >= 0).any():
            raise line_error(
                row.line, tr("{state} is given twice.", state=places.world.state_label(state))
            )
        placed[at] = source
    return Layout(
        placed if (placed[size:] >= 0).any() else placed[:size],
        turned,
        states_named=True,
        actions_named=by_line,
    )


def _grid_state(text: str, line: int, world: GridWorld, states: int) -> int:
    """Return the state that an id, or a pair such as "(2, 3)", stands for."""
    numbers = [float(each) for each in re.findall(r"-?\d+(?:\.\d*)?(?:e[-+]?\d+)?", text)]
    if all(number.is_integer() and number >= 0 for number in numbers):
        if len(numbers) == 1 and numbers[0] < states:
            return int(numbers[0])
        if len(numbers) == 2 and numbers[0] < world.rows and numbers[1] < world.cols:
            return world.state_at(int(numbers[0]), int(numbers[1]))
    raise line_error(line, tr("There is no state '{name}'.", name=text[:40]))
