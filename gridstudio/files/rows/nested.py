"""Lists, dicts and arrays, laid out as the rows of a CSV text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from functools import cache
from itertools import chain
from typing import Any

from gridstudio.core.arrays import Array, from_tensor
from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_SHEET_CELLS
from gridstudio.core.progress import Progress, stop_if_cancelled
from gridstudio.core.text import tr
from gridstudio.files.rows.printed import Flat, Nested, key_text

# The heading of a dict's values, which may be numbers or actions.
ENTRY = "entry"
_NEEDS_QUOTES = re.compile(r'[,;\t"，；|]')
_MANY = 4096  # keys or cells, between two chances to cancel
_OUTCOME = ("state", "action", "probability", "next_state", "reward", "done")


def csv_line(cells: Iterable[str]) -> str:
    """Return cells as one line with commas, in which no other mark can pass for the separator."""
    return ",".join(map(_csv_cell, cells))


def _csv_cell(cell: str) -> str:
    cell = cell.replace("\r", " ").replace("\n", " ")
    return '"{}"'.format(cell.replace('"', '""')) if _NEEDS_QUOTES.search(cell) else cell


def nested_of(value: Any) -> Nested:
    """Return an object of the user's program as `read_printed` would give its print."""
    value = from_tensor(value)
    if isinstance(value, Enum):
        return value.name
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key_text(nested_of(key)): nested_of(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [nested_of(item) for item in value]
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def array_lines(array: Array, progress: Progress) -> Iterator[str]:
    """Yield a line for each row of an array's last axis; a vector is a column."""
    if array.dtype.names:
        yield csv_line(array.dtype.names)
    rows = array.reshape(-1, array.shape[-1] if array.ndim > 1 else 1)
    plain = array.dtype.kind in "biuf"
    for index, row in enumerate(rows):
        if index % 256 == 0:
            progress(index / len(rows))
        cells = row[0].tolist() if array.dtype.names else row.tolist()
        yield (
            ",".join(map(str, cells)) if plain else csv_line(key_text(nested_of(c)) for c in cells)
        )


def is_scalar(value: Nested) -> bool:
    return type(value) is str


def items_of(value: Nested) -> list[Any]:
    """Return the items of a list, or the values of a dict."""
    if isinstance(value, Flat):
        return value.cells()
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else [value]


def parts_of(value: Nested) -> dict[str, Nested]:
    """Return by name the tables in a wrapper such as {"gamma": 0.9, "q": [...]}.

    Anything else is one table, with no name.
    """
    if not isinstance(value, dict) or any(re.search(r"\d", key) for key in value):
        return {"": value}
    if {"columns", "data"} <= set(value):  # as pandas splits a DataFrame
        names = list(map(key_text, items_of(value["columns"])))
        rows = map(items_of, items_of(value["data"]))
        return {"": [dict(zip(names, row, strict=False)) for row in rows]}
    tables = {key: part for key, part in value.items() if not is_scalar(part)}
    shapes = {(type(part) is dict, _depth(part), _length(part)) for part in tables.values()}
    alike = len(tables) == len(value) > 1 and len({shape[:2] for shape in shapes}) == 1
    if not tables or (alike and len(shapes) == 1 and _depth(value) == 2):
        return {"": value}
    return ({"": value} if alike else {}) | tables


def _length(value: Nested) -> int:
    return 0 if isinstance(value, dict) else len(items_of(value))


def _depth(value: Nested) -> int:
    if isinstance(value, str):
        return int(isinstance(value, Flat))
    return 1 + _depth(next(iter(value.values() if isinstance(value, dict) else value), ""))


def list_lines(value: Nested) -> Iterator[str]:
    """Yield a line for each innermost list."""
    if isinstance(value, Flat):
        yield value
    elif all(map(is_scalar, items := items_of(value))):
        yield csv_line(items)
    elif any(map(is_scalar, items)):
        yield csv_line(map(key_text, items))
    else:
        for item in items:
            yield from list_lines(item)


def has_keys(value: Nested) -> bool:
    """Whether it is a dict, or a list of them."""
    return isinstance(value, dict) or (
        isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)
    )


def keyed_layouts(value: Nested) -> Iterator[Iterable[str]]:
    """Yield the lines of each table that a dict, or a list of dicts, could stand for.

    Each has a header. Its keys may be states, states with actions, or the names of columns.
    """
    if not isinstance(value, dict):
        records = dict(enumerate(items_of(value)))
        yield _wide(records, labelled=False)
        yield _wide(records, labelled=True)
        return
    entries = [entry for entry in value.values() if not is_scalar(entry)]
    if not entries:
        yield _long(value)
        return
    if outcomes := _outcomes(value):
        yield map(csv_line, [_OUTCOME, *outcomes])
        return
    if all(isinstance(entry, dict) for entry in entries):
        turned = _turned(value)
        if all(map(str.isdecimal, [*value, *turned])):
            yield _long(value)
        for rows in (value, turned):
            # Keys that only count are a DataFrame's index, if the columns name the state.
            if "state" not in (turned if rows is value else value):
                yield _wide(rows, labelled=True)
            if list(rows) == list(map(str, range(len(rows)))):
                yield _wide(rows, labelled=False)
        yield _long(value)
        return

    def lists() -> Iterator[tuple[str, list[Any]]]:
        return ((key, items_of(entry)) for key, entry in _cancellably(value))

    numbered = cache(
        lambda: {key: {str(at): x for at, x in enumerate(row)} for key, row in lists()}
    )
    yield _when_read(lambda: _wide(numbered(), labelled=True))
    yield _when_read(lambda: _wide(_turned(numbered()), labelled=False))
    yield _when_read(lambda: _long({key: " ".join(map(key_text, row)) for key, row in lists()}))


def _when_read(make_lines: Callable[[], Iterable[str]]) -> Iterator[str]:
    yield from make_lines()


def _cancellably(rows: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
    """Yield the items of a dict that may have millions."""
    for index, item in enumerate(rows.items(), 1):
        if index % _MANY == 0:
            stop_if_cancelled()
        yield item


def _turned(rows: Mapping[str, Any]) -> dict[str, dict[str, Nested]]:
    turned: dict[str, dict[str, Nested]] = {}
    for key, row in _cancellably(rows):
        for name, entry in row.items() if isinstance(row, dict) else ():
            turned.setdefault(name, {})[key] = entry
    return turned


def _wide(rows: Mapping[Any, Any], labelled: bool) -> Iterator[str]:
    """Yield a line for each dict, with a column for each of their keys."""
    filled = {key: row if isinstance(row, dict) else {} for key, row in _cancellably(rows)}
    names = list(dict.fromkeys(chain.from_iterable(filled.values())))
    if len(names) * len(rows) > MAX_SHEET_CELLS:
        raise InputError(tr("The dicts have too many different keys to be the rows of a table."))
    stop_if_cancelled()
    if all(name.isdecimal() and len(name) < 19 for name in names):
        names.sort(key=int)
    stop_if_cancelled()
    yield csv_line(["state", *names] if labelled else names)
    for key, row in filled.items():
        if len(names) > _MANY:
            stop_if_cancelled()
        cells = [key_text(row.get(name, "")) for name in names]
        yield csv_line([str(key), *cells] if labelled else cells)


def _long(value: Mapping[str, Nested]) -> Iterator[str]:
    """Yield a line for each entry. The keys of dicts within dicts are joined, as "(0, 1)"."""

    def leaves(keys: list[Nested], entry: Nested) -> Iterator[str]:
        if isinstance(entry, dict):
            for key, inner in entry.items():
                yield from leaves([*keys, key], inner)
        elif is_scalar(entry):
            yield csv_line([key_text(keys if len(keys) > 1 else keys[0]), str(entry)])
        else:
            yield from leaves(keys, {str(at): item for at, item in enumerate(items_of(entry))})

    yield f"state,{ENTRY}"
    yield from leaves([], dict(value))


def _outcomes(value: Mapping[str, Nested]) -> list[list[str]] | None:
    """Return the rows of a table like Gymnasium's: {state: {action: [(p, next, reward, done)]}}."""
    rows = []
    for state, by_action in _cancellably(value):
        if not isinstance(by_action, dict):
            return None
        for action, outcomes in by_action.items():
            for outcome in items_of(outcomes):
                fields = list(map(key_text, items_of(outcome)))
                if len(fields) != 4 or fields[3].lower() not in ("true", "false"):
                    return None
                rows.append([state, action, *fields])
    return rows
