"""The user's features: a row of numbers for each state, in a file or in an object of Python's."""

import os
from functools import partial
from typing import Any

import numpy as np

from gridstudio.core.arrays import Floats, from_tensor
from gridstudio.core.errors import InputError
from gridstudio.core.given_table import GivenMatrix
from gridstudio.core.limits import MAX_REWARD, check_features
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import (
    LineError,
    Row,
    find_decimal_marks,
    find_separator,
    heading,
    read_rows,
)
from gridstudio.files.places import Places
from gridstudio.files.rows.blocks import is_number
from gridstudio.files.rows.columns import Columns
from gridstudio.files.rows.source import RowFile, Sheet
from gridstudio.mdp.model import Mdp
from gridstudio.world.edits import World

_LABELS = ("state", "row", "col", "picked")


def feature_matrix(
    source: Any, world: World, mdp: Mdp, notes: list[str], progress: Progress = no_progress
) -> GivenMatrix:
    """Return the features in a file or an array. What had to be assumed is added to `notes`."""
    if isinstance(source, str | os.PathLike):
        parse = partial(_from_sheet, world=world, mdp=mdp, progress=progress)
        return RowFile(source, progress).read(parse, notes)
    if hasattr(source, "toarray"):
        check_features(source.shape[0] * source.shape[1], 0)
        source = source.toarray()
    return _from_array(from_tensor(source), world, mdp)


def _from_array(source: Any, world: World, mdp: Mdp) -> GivenMatrix:
    """Take a row for each state; or for each but the walls; or for each in which an agent acts."""
    try:
        rows: Floats = np.asarray(source, float)
    except (TypeError, ValueError):
        raise InputError(tr("Features are rows of numbers, all of one length.")) from None
    if rows.ndim > 2 and rows.shape[:-1] == world.space.shape:
        rows = rows.reshape(-1, rows.shape[-1])
    if rows.ndim not in (1, 2) or not rows.size:
        raise InputError(tr("Features are rows of numbers, all of one length."))
    rows = rows.reshape(len(rows), -1)
    check_features(mdp.states * rows.shape[1], 0)
    if len(rows) == world.space.places:
        rows = world.space.in_every_layer(rows)
    for listed in (np.ones(mdp.states, bool), mdp.standable, mdp.playing):
        if len(rows) == np.count_nonzero(listed):
            matrix = np.zeros((mdp.states, rows.shape[1]))
            matrix[listed] = rows
            matrix[~mdp.playing & ~np.isfinite(matrix).all(axis=1)] = 0
            if not (np.abs(matrix) <= MAX_REWARD).all():
                raise InputError(
                    tr("Each feature must be a number within ±{limit:g}.", limit=MAX_REWARD)
                )
            return GivenMatrix(matrix)
    raise InputError(
        tr(
            "The matrix of features has {rows:,} rows, and this world has {states:,} states.",
            rows=len(rows),
            states=mdp.states,
        )
    )


def _from_sheet(sheet: Sheet, world: World, mdp: Mdp, progress: Progress) -> GivenMatrix:
    if sheet.array is not None:
        return _from_array(sheet.array, world, mdp)
    separator = find_separator(sheet.text) or " "
    rows = [row for row in read_rows(sheet.text, separator, progress) if row.cells]
    header, body = _header_and_body(rows)
    width = max(len(header), len(body[0].cells))
    if short := next((row for row in body if len(row.cells) != width), None):
        problem = tr(
            "This row has {count} cells, not {width}.", count=len(short.cells), width=width
        )
        raise LineError(short.line, problem)
    names = [
        name if name in _LABELS else str(at + 1)
        for at, name in enumerate(header + [""] * (width - len(header)))
    ]
    cells = dict(zip(names, zip(*(row.cells for row in body), strict=True), strict=True))
    lines = np.array([row.line for row in body])
    table = Columns(lines, cells, find_decimal_marks(sheet.text, separator))
    # A first column with no heading holds a DataFrame's index.
    features = [name for name in names[header[:1] == [""] :] if name not in _LABELS]
    if not features:
        raise InputError(tr("Features are rows of numbers, all of one length."))
    numbers = np.stack([table.numbers(name) for name in features], axis=1)
    if "state" not in table and "row" not in table:
        return _from_array(numbers, world, mdp)
    states, matrix = Places(world).read(table), np.zeros((mdp.states, len(features)))
    matrix[states], seen = numbers, np.bincount(states, minlength=mdp.states)
    table.refuse(seen[states] > 1, tr("This state has more than one row."))
    if "picked" not in table:
        matrix, seen = (
            world.space.in_every_layer(each[: world.space.places]) for each in (matrix, seen)
        )
    if len(missing := np.flatnonzero(mdp.playing & (seen == 0))):
        raise InputError(tr("State {state} has no features.", state=world.state_label(missing[0])))
    return _from_array(matrix, world, mdp)


def _header_and_body(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The body begins at the first row that ends in a number, and is no 0, 1, 2... of headings."""
    for at, row in enumerate(rows):
        numbered = row.cells[not row.cells[0] :]
        is_numbering = numbered == list(map(str, range(len(numbered))))
        is_header = is_numbering and (len(numbered) > 2 or not row.cells[0])
        is_title = (
            any(len(later.cells) > 1 for later in rows[at + 1 : at + 2]) and len(row.cells) == 1
        )
        if is_number(row.cells[-1]) and not (
            is_header or is_title or heading(row.cells[0]) in _LABELS
        ):
            above = rows[at - 1].cells if at else []
            return [heading(each) for each in above if len(above) == len(row.cells)], rows[at:]
    raise InputError(tr("Features are rows of numbers, all of one length."))
