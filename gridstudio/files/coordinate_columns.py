"""A table MDP's coordinates in CSV files: a column for each axis, or a name such as (3, 4)."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from unicodedata import normalize

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.numbers import parse_number
from gridstudio.files.csv_text import find_separator, parse_name
from gridstudio.files.rows.columns import MOST_TITLES
from gridstudio.files.rows.source import Sheet
from gridstudio.world.edits import World
from gridstudio.world.table import TableWorld
from gridstudio.world.table_coordinates import Axis, position_name

_OUR_HEADINGS = ("state", "value", "action", "actions", "visits")
# Other spellings of a word on an axis, as Gymnasium's blackjack has them.
_SYNONYMS: dict[str, tuple[str | float, ...]] = {
    "yes": ("true", 1),
    "true": ("yes", 1),
    "no": ("false", 0),
    "false": ("no", 0),
    "a": (1,),
}
_TUPLE = re.compile(r"\w*[(\[](.*?),?[)\]]")


class CoordinateColumns:
    """The columns of a world's coordinates. Most worlds have none."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._coordinates = world.coordinates if isinstance(world, TableWorld) else None
        self._axes = self._coordinates.axes if self._coordinates else ()
        taken = {name.casefold() for name in (*_OUR_HEADINGS, *world.action_names)}
        self.headings = [
            f"state.{axis.name}" if axis.name.casefold() in taken else axis.name
            for axis in self._axes
        ]

    def of(self, states: Ints) -> list[Array]:
        """The values of these states on each axis. One that has no position gets None."""
        if not self._coordinates:
            return []
        indices = self._coordinates.indices[states].T
        return [values[each] for values, each in zip(self._values, indices, strict=True)]

    def state_at(self, name: str) -> int | None:
        """The state whose values a name lists, as "(3, 4)" and "Pos(x=3, y=4)" do, if any."""
        parts = (found[1] if (found := _TUPLE.fullmatch(name.strip())) else name).split(",")
        if len(parts) != len(self._axes):
            return None
        return self._state_with(part.rpartition("=")[2].strip(" '\"") for part in parts)

    def as_states(self, sheet: Sheet) -> Sheet:
        """The sheet with its coordinates, if it has a column for each, made into one of states."""
        if not self._axes or (sheet.array is not None and not sheet.array.dtype.names):
            return sheet
        separator, wanted = find_separator(sheet.text) or ",", list(map(_key, self.headings))
        rows = csv.reader(io.StringIO(sheet.text, newline=""), delimiter=separator)
        with suppress(csv.Error):  # whoever reads the sheet says what is wrong with it
            for row in islice(rows, MOST_TITLES):
                header = [_key(parse_name(cell.strip())) for cell in row]
                if set(wanted) <= set(header):
                    places = [header.index(name) for name in wanted]
                    text = io.StringIO()
                    text.write("\n" * (rows.line_num - 1))
                    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
                    named = "state" in header
                    writer.writerow(_without(row, places, None if named else "state"))
                    writer.writerows(
                        _without(each, places, None if named else self._name(each, places))
                        for each in rows
                    )
                    return replace(sheet, make_text=text.getvalue, array=None)
        return sheet

    def _state_with(self, values: Iterable[str]) -> int | None:
        return self._states.get(tuple(map(dict.get, self._indices, map(_key, values))))

    def _name(self, row: Sequence[str], places: Sequence[int]) -> str:
        """The name of the state at a row's coordinates. If there is none, they themselves."""
        values = [parse_name(row[place].strip()) for place in places if place < len(row)]
        if (state := self._state_with(values)) is not None:
            return self._world.space.label(state)
        return position_name(values) if any(values) else ""

    @cached_property
    def _values(self) -> list[Array]:
        return [np.array([*axis.values, None], object) for axis in self._axes]

    @cached_property
    def _indices(self) -> list[dict[str | float, int]]:
        return list(map(_spellings, self._axes))

    @cached_property
    def _states(self) -> dict[tuple[int | None, ...], int]:
        indices = self._coordinates.indices.tolist() if self._coordinates else []
        return {tuple(position): state for state, position in enumerate(indices)}


def _key(text: str) -> str | float:
    try:
        # Only a cell of its own has a comma in it, and that is a decimal one.
        return parse_number(text.replace(",", "."))
    except ValueError:
        return normalize("NFKC", text).strip().casefold()


def _spellings(axis: Axis) -> dict[str | float, int]:
    own = {_key(str(value)): index for index, value in enumerate(axis.values)}
    others = {other: own[word] for word in own for other in _SYNONYMS.get(str(word), ())}
    return {**others, **own}


def _without(row: Sequence[str], places: Sequence[int], first: str | None) -> list[str]:
    rest = [cell for place, cell in enumerate(row) if place not in places]
    return rest if first is None else [first, *rest]
