"""Which cell of a user's file holds which entry of a V or Q table."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.csv_text import LineError, heading, parse_name
from gridstudio.files.places import PLACE_HEADINGS
from gridstudio.files.rows.columns import MOST_TITLES, Columns
from gridstudio.files.user_tables.action_order import ActionNames, ActionOrder
from gridstudio.files.user_tables.cells import Cells
from gridstudio.mdp.model import Mdp
from gridstudio.world.edits import World

_LONGEST_KEY = 200
_PAIR = re.compile(r"""[(\[]? *['"]?(.+?)['"]? *, *['"]?([^,]+?)['"]? *[)\]]?""")
_HOLDS_ENTRY = re.compile(r"\d\.\d|[\[({=:]\s*-?\d")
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
    ("value", "values", "statevalue", "v", "v(s)", "v*", "q", "qvalue", "q(s,a)", "值", "价值"),
    "value",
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
    headed: bool = False  # a header says which columns name the states


def by_shape(sources: Ints, places: Slots) -> Layout | None:
    """Return the layout that an unlabelled block of cells has by its shape, if any fits."""
    mdp, shape = places.mdp, sources.shape
    first_layer = places.space.places
    # A table MDP's own shapes come before those of the grid that it is drawn as.
    if (grid := places.grid) and not (places.are_names and shape == (mdp.states, mdp.actions)):
        actions = (mdp.actions,)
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
    for top in filled[:MOST_TITLES].tolist():
        columns, actions = _header(cells, top, places)
        keyed = places.by_row_and_col(columns) or "state" in columns
        if keyed or actions:
            body = _without_remarks(cells, _below(cells, top))
            if keyed:
                yield _keyed(cells, body, top, columns, actions, places)
                return
            for layout in _labelled(cells, body, np.array(actions), places):
                yield layout._replace(actions_named=True)
            return
    titles = 0
    while titles < min(len(filled) - 1, MOST_TITLES) and _is_title(cells, filled[titles]):
        titles += 1
    for skipped in range(titles, -1, -1):
        begin, rows = filled[skipped - 1] + 1 if skipped else 0, filled[skipped:]
        for body in (_without_remarks(cells, rows), rows, *_with_gaps(cells, begin, places)):
            yield from _unnamed(cells, body, places)


def _below(cells: Cells, top: int) -> Ints:
    """Return the filled rows under a header, which comes again where files were joined."""
    below, header = cells.filled.copy(), cells.row(top)
    below[: top + 1] = False
    alike = (cells.words == cells.words[top]).all(axis=1) & (cells.lengths == cells.lengths[top])
    alike &= (np.isnan(cells.numbers) == np.isnan(cells.numbers[top])).all(axis=1)
    rows, first = np.flatnonzero(below & alike), int(cells.words[top].argmax())
    for row, text in zip(rows.tolist(), cells.columns(rows, {"": first}).texts(""), strict=True):
        below[row] = text != header[first] or cells.row(row) != header
    return np.flatnonzero(below)


def _without_remarks(cells: Cells, rows: Ints) -> Ints:
    """Return `rows` without the lone words below the table."""
    end = len(rows)
    while end and cells.lengths[rows[end - 1]] == 1 and cells.words[rows[end - 1], 0]:
        end -= 1
    return rows[:end]


def _with_gaps(cells: Cells, begin: int, places: Slots) -> Iterator[Ints]:
    """An empty row may be a wall, or a whole row of them."""
    filled = np.flatnonzero(cells.filled[begin:]) + begin
    lengths = {places.mdp.states, places.space.places, *places.space.shape}
    for length in sorted(lengths):
        tops = range(
            max(begin, filled[-1] + 1 - length), min(filled[0], len(cells.lines) - length) + 1
        )
        for top in tops[:MOST_TITLES] if len(filled) < length else ():
            yield np.arange(top, top + length)


def _counts(numbers: Floats) -> bool:
    return bool(len(numbers) and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all())


def _is_title(cells: Cells, row: int) -> bool:
    numbers = cells.numbers[row][~np.isnan(cells.numbers[row])]
    worded = len(numbers) <= min(int(cells.words[row].sum()), 2)
    full = cells.lengths[row] == cells.numbers.shape[1] > 2
    return not len(numbers) or _counts(numbers) or (worded and not full)


def _header(cells: Cells, row: int, places: Slots) -> tuple[dict[str, int], list[int]]:
    """The columns that it names, and that of each action if it names them all in words."""
    texts = cells.row(row)[: places.mdp.actions + 50] if cells.words[row].any() else []
    # Our own header is known by position, so an action may even be called "state".
    if list(map(parse_name, texts)) == (ours := places.header(places.world.action_names)):
        first = len(places.columns)
        keys = {
            name: col for col, name in enumerate(ours) if not 0 <= col - first < len(places.order)
        }
        return keys, list(range(first, first + len(places.order)))
    if texts == (ours := places.header(["value"])):
        return {name: col for col, name in enumerate(ours)}, []
    named: dict[int, int] = {}
    for col in np.flatnonzero(cells.words[row, : len(texts)] | places.are_names).tolist():
        if (action := places.action_headed(texts[col])) is not None:
            named[col] = action
    whole = set(named.values()) == set(range(places.mdp.actions))
    # In "r,c,up,right,down,left" the first is the row.
    actions = dict(sorted(zip(named.values(), named, strict=True))) if whole else {}
    columns = {
        _HEADINGS[heading(text)]: col
        for col, text in enumerate(texts)
        if heading(text) in _HEADINGS and col not in actions.values()
    }
    # In "s,a,q" it heads the actions, but in "state,a,b" it is one of them.
    if "value" in columns and "a" in (lowered := [text.lower() for text in texts]):
        columns.setdefault("action", lowered.index("a"))
    if not whole and len(set(named.values())) > 2 and not places.stated:
        lacking = min(set(range(places.mdp.actions)) - set(named.values()))
        problem = tr("The column '{name}' is missing.", name=places.world.action_names[lacking])
        raise LineError(cells.lines[row], problem)
    return columns, list(actions.values())


def _sources(cells: Cells, rows: Ints, cols: Ints) -> Ints:
    width = cells.numbers.shape[1]
    return np.where(cols < width, rows[:, None] * width + cols, -1)


def _unnamed(cells: Cells, body: Ints, places: Slots) -> Iterator[Layout]:
    if not len(body):
        return
    actions, width = places.mdp.actions, int(cells.lengths[body].max())
    empty = np.isnan(cells.numbers[body]).all(axis=0) & ~cells.words[body].any(axis=0)
    for left in sorted({0, int(empty.argmin())}, reverse=True):
        first = cells.numbers[body, left]
        for count in (1, actions):
            if 1 <= (keys := width - left - count) <= (3 if count == 1 else 2):
                yield from _labelled(cells, body, np.arange(width - count, width), places, keys)
        labels = _counts(first) or _are_labels(cells, body, left)
        for begin in (left + 1, left) if labels else (left,):
            # Walls at the right edge leave no cells.
            ends = {width}
            if places.world.has_map:
                ends |= {begin + places.space.shape[1], begin + places.space.places}
            for end in sorted(end for end in ends if end >= width):
                if layout := by_shape(_sources(cells, body, np.arange(begin, end)), places):
                    yield layout
                    if layout.other is not None:
                        yield Layout(layout.other)


def _are_labels(cells: Cells, body: Ints, col: int) -> bool:
    """Whether a column holds words, and not entries with something stuck on, as in "V=0.81"."""
    if not cells.words[body, col].all():
        return False
    return not any(map(_HOLDS_ENTRY.search, cells.columns(body, {"": col}).texts("")))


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


def _labelled(
    cells: Cells, body: Ints, entries: Ints, places: Slots, key_columns: int = 0
) -> Iterator[Layout]:
    """Yield the layouts of columns of entries, which the columns before them may label.

    With a count of `key_columns`, they must label them, and all be used but for one of two.
    """
    sources, before = _sources(cells, body, entries), int(entries.min())
    keys = [("state",)] if places.are_names else [("row", "col"), ("state",)]
    if len(entries) == 1 < places.mdp.actions:
        keys += [(*key, "action") for key in keys]
    for key in keys:
        if len(key) <= before and (key_columns < 3 or len(key) == 3):
            with suppress(InputError):
                columns = dict(zip(key, range(before - len(key), before), strict=True))
                yield _placed(cells, body, columns, sources, places)
    if not key_columns and (layout := by_shape(sources, places)):
        yield layout


def _keyed(
    cells: Cells, body: Ints, top: int, columns: dict[str, int], actions: list[int], places: Slots
) -> Layout:
    rest = [col for col, text in enumerate(cells.row(top)) if text and col not in columns.values()]
    entries = actions or ([columns["value"]] if "value" in columns else rest)
    # Of the columns 0 to 15, the first four are no actions.
    numbered = np.count_nonzero(~np.isnan(cells.numbers[top])) > places.mdp.actions
    if numbered or len(entries) not in (1, places.mdp.actions):
        raise LineError(
            cells.lines[top],
            tr(
                "The header needs a column 'value', or one for each action: {names}.",
                names=", ".join(places.world.action_names),
            ),
        )
    if len(longer := body[cells.lengths[body] > cells.lengths[top]]):
        raise LineError(cells.lines[longer[0]], tr("There are more cells than in the header."))
    keys = {name: col for name, col in columns.items() if name != "value"}
    layout = _placed(cells, body, keys, _sources(cells, body, np.array(entries)), places)
    return layout._replace(actions_named=layout.actions_named or bool(actions), headed=True)


def _placed(
    cells: Cells, body: Ints, columns: dict[str, int], sources: Ints, places: Slots
) -> Layout:
    """Return the layout in which each row goes to the state, and any action, that it names."""
    mdp, size, single = places.mdp, places.space.places, sources.shape[1] == 1
    # Most guesses at a layout fail on the first rows, and are spared reading them all.
    for rows in (body[:MOST_TITLES], body):
        table, states, turned = _states_of(cells.columns(rows, columns), places, single)
    by_line = "action" in table and single
    slots = states * mdp.actions + places.one_action_each(table) if by_line else states
    placed = np.full((mdp.states * (mdp.actions if by_line else 1), sources.shape[1]), -1)
    if np.bincount(slots).max(initial=0) > 1:
        again = np.ones(len(slots), bool)
        again[np.unique(slots, return_index=True)[1]] = False
        state = places.world.state_label(int(states[again][0]))
        table.refuse(again, tr("{state} is given twice.", state=state))
    placed[slots] = sources
    placed = placed.reshape(mdp.states, -1) if by_line or not single else placed[:, 0]
    return Layout(
        placed if (placed[size:] >= 0).any() else placed[:size],
        turned,
        states_named=True,
        actions_named=by_line,
    )


def _states_of(table: Columns, places: Slots, single: bool) -> tuple[Columns, Ints, bool]:
    """Return the table, each row's state, and whether columns stand before rows.

    A key such as "(5, 2)" or "((0, 1), up)" that is no state is split into a state and an action.
    """
    try:
        return table, places.read(table), False
    except InputError as error:
        refusal = error
    if places.grid:
        with suppress(InputError):
            return table, places.read(table, turned=True), True
    keys = [_PAIR.fullmatch(key[:_LONGEST_KEY]) for key in table.texts("state")]
    pairs = [key.groups() for key in keys if key]
    if not single or "action" in table or len(pairs) < len(keys):
        raise refusal
    states, actions = zip(*pairs, strict=True)
    split = replace(table, cells={**table.cells, "state": states, "action": actions})
    try:
        places.one_action_each(split)
    except InputError:
        if not actions[0].isdecimal() and not places.are_names:
            raise
        raise refusal from None
    return _states_of(split, places, single)
