"""Coordinates in a table of transitions: the columns `state.AXIS` and `next_state.AXIS`."""

from collections.abc import Mapping, Sequence

import numpy as np

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.csv_text import LineError, parse_name
from gridstudio.files.rows.blocks import read_number
from gridstudio.files.rows.columns import Columns
from gridstudio.world.table_coordinates import NOWHERE, Axis, AxisValue, Coordinates, action_amounts

ROLES = ("state", "next_state")


def coordinate_headings(axes: Sequence[str]) -> list[str]:
    return [f"{role}.{axis}" for role in ROLES for axis in axes]


def _amounts(actions: Sequence[str]) -> Axis | None:
    return action_amounts(list(_meanings(actions, ".").values()))


def _meanings(texts: Sequence[str], decimal_marks: str) -> Mapping[str, AxisValue]:
    """The number that each text is, if all are numbers; or else its word."""
    numbers = {text: read_number(text, decimal_marks)[0] for text in dict.fromkeys(texts)}
    if not np.isfinite(list(numbers.values())).all():
        return {text: parse_name(text) for text in numbers}
    whole = all(number.is_integer() and abs(number) < 2**53 for number in numbers.values())
    return {text: int(number) if whole else number for text, number in numbers.items()}


class StatePositions:
    """Collects each state's coordinates from the rows of a table with this header."""

    def __init__(self, header: Sequence[str]) -> None:
        parts = (cell.strip().partition(".") for cell in header)
        self._axes = [axis for role, _, axis in parts if role.lower() == "state" and axis]
        self.headings = coordinate_headings(self._axes)
        self._typed: dict[str, tuple[str, ...]] = {}
        self._decimal_marks = "."

    def note(self, table: Columns) -> None:
        self._decimal_marks = table.decimal_marks
        for role in ROLES if self._axes else ():
            columns = [table.texts(f"{role}.{axis}") for axis in self._axes]
            rows = list(zip(table.names(role), *columns, strict=True))
            for row in dict.fromkeys(rows):
                name, values = row[0], row[1:]
                if any(values) and (
                    not all(values) or self._typed.setdefault(name, values) != values
                ):
                    problem = tr("'{state}' needs one value on each axis.", state=name)
                    raise LineError(table.lines[rows.index(row)], problem)

    def coordinates(self, names: Sequence[str], actions: Sequence[str]) -> Coordinates | None:
        """Numbers are put in order, and words come as the states have them."""
        placed = [state for state, name in enumerate(names) if name in self._typed]
        if not placed:
            return None
        indices, axes = np.full((len(names), len(self._axes)), NOWHERE), []
        for axis, name in enumerate(self._axes):
            texts = [self._typed[names[state]][axis] for state in placed]
            meant = _meanings(texts, self._decimal_marks)
            values = list(dict.fromkeys(meant.values()))
            values = values if isinstance(values[0], str) else sorted(values)
            index = {value: number for number, value in enumerate(values)}
            indices[placed, axis] = [index[meant[text]] for text in texts]
            axes.append(Axis(name, tuple(values), downward=name.lower() == "row"))
        if len(np.unique(indices[placed], axis=0)) < len(placed):
            raise InputError(tr("Two states have the same coordinates."))
        return Coordinates(tuple(axes), indices, action_axis=_amounts(actions))
