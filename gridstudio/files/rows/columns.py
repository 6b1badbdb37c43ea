"""A table under a header, whose columns are found by name and read a block of rows at a time."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress, islice
from typing import NamedTuple, Self

import numpy as np

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.csv_text import (
    LineError,
    Row,
    find_decimal_marks,
    first_rows,
    heading,
    number_in_cell,
    parse_name,
)
from gridstudio.files.rows.blocks import Block, is_number, read_blocks, read_numbers

# How many rows of titles and remarks may stand above a header.
MOST_TITLES = 30
_YES = dict.fromkeys(("1", "1.0", "true", "yes", "t", "y", "是"), True)
_FLAGS = _YES | dict.fromkeys(("", "0", "0.0", "false", "no", "f", "n", "否"), False)


@dataclass(frozen=True)
class Columns:
    """Some rows of a table, by the names of its columns. Each error names its line."""

    lines: Ints
    cells: Mapping[str, Sequence[str]]
    decimal_marks: str

    def __contains__(self, column: object) -> bool:
        return column in self.cells

    def texts(self, column: str) -> Sequence[str]:
        """Return a column's cells, all empty if the table lacks it."""
        return self.cells[column] if column in self else [""] * len(self.lines)

    def filled(self, column: str) -> Mask:
        return np.fromiter(map(bool, self.texts(column)), bool, len(self.lines))

    def only(self, kept: Mask) -> Self:
        if kept.all():
            return self
        flags = kept.tolist()
        cells = {name: list(compress(texts, flags)) for name, texts in self.cells.items()}
        return replace(self, lines=self.lines[kept], cells=cells)

    def names(self, column: str) -> Sequence[str]:
        texts = self._required(column)
        if (joined := "".join(texts)).isascii() and "'" not in joined:
            return texts
        return [unicodedata.normalize("NFC", parse_name(text)) for text in texts]

    def numbers(self, column: str) -> Floats:
        """Return a column's numbers, which must all be there and be finite."""
        texts, numbers = self._required(column), None
        if "." in self.decimal_marks:
            with suppress(ValueError):
                numbers = np.fromiter(map(float, texts), float, len(texts))
        if numbers is None:
            numbers, words, _ = read_numbers(texts, self.decimal_marks)
            self.refuse_words(column, words)
        self.refuse(~np.isfinite(numbers), tr("'{column}' must be a finite number.", column=column))
        return numbers

    def integers(self, column: str) -> Ints:
        numbers = self.numbers(column)
        self.refuse(numbers % 1 != 0, tr("'{column}' must be a whole number.", column=column))
        return numbers.clip(-1e15, 1e15).astype(np.int64)

    def flags(self, column: str) -> Mask:
        def flag(text: str) -> bool:
            if (found := _FLAGS.get(text.lower())) is None and is_number(text):
                found = {0.0: False, 1.0: True}.get(number_in_cell(text, 0, "."))
            if found is None:
                raise InputError(tr("'{column}' must be true or false.", column=column))
            return found

        return self.coded(self.texts(column), flag) > 0

    def coded(self, texts: Sequence[str], code_of: Callable[[str], int]) -> Ints:
        """Return `code_of` each row's text, which is asked once for each different one."""
        codes = dict.fromkeys(texts, 0)
        for text in codes:
            try:
                codes[text] = code_of(text)
            except InputError as error:
                problem = error.problem if isinstance(error, LineError) else str(error)
                raise LineError(self.lines[texts.index(text)], problem) from None
        return np.fromiter(map(codes.__getitem__, texts), np.int64, len(texts))

    def refuse(self, wrong: Mask, problem: str) -> None:
        """Raise an error for the first row that is `wrong`, if there is one."""
        if wrong.any():
            raise LineError(self.lines[wrong.argmax()], problem)

    def refuse_words(self, column: str, words: Mask) -> None:
        """Raise an error that says why the first of these cells is no number."""
        if words.any():
            first = int(words.argmax())
            number_in_cell(self.cells[column][first], self.lines[first], self.decimal_marks)

    def _required(self, column: str) -> Sequence[str]:
        if not all(texts := self.texts(column)):
            raise LineError(self.lines[texts.index("")], tr("'{column}' is empty.", column=column))
        return texts


class _Header(NamedTuple):
    row: Row
    names: list[str]
    separator: str


def _best_header(text: str, wanted: Sequence[str], aliases: Mapping[str, str]) -> _Header:
    """Return the early row that, under some separator, has the most of the wanted names."""
    spellings = {heading(name): name for name in wanted}
    spellings = {heading(alias): name for alias, name in aliases.items()} | spellings
    # An alias yields to the name itself, as "a" does to "action".
    exact = {heading(name) for name in wanted}
    candidates = [_Header(Row(0, []), [], ",")]
    for separator in ",;\t，；| ":
        for row in islice(first_rows(text, separator), MOST_TITLES):
            keys = [heading(cell) for cell in row.cells[: len(wanted) + 200]]
            spelt_out = {spellings[key] for key in exact.intersection(keys)}
            names = [spellings.get(key, "") for key in keys]
            names = [
                "" if name in spelt_out and key not in exact and len(key) < 3 else name
                for name, key in zip(names, keys, strict=True)
            ]
            candidates.append(_Header(row, names, separator))
    return max(candidates, key=lambda header: len(set(header.names) - {""}))


def header_names(text: str, wanted: Sequence[str], aliases: Mapping[str, str] = {}) -> set[str]:
    """Return those of the wanted columns that the text's header has."""
    return set(_best_header(text, wanted, aliases).names) - {""}


def header_cells(text: str, wanted: Sequence[str], aliases: Mapping[str, str] = {}) -> list[str]:
    """Return the cells of the row that has the most of the wanted columns, as they are typed."""
    return _best_header(text, wanted, aliases).row.cells


def read_columns(
    text: str,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] = {},
    progress: Progress = no_progress,
) -> Iterator[Columns]:
    """Yield the filled rows under a header that has these columns, in any order, among others.

    `aliases` maps other headings to the names in `required` and `optional`.
    """
    header = _best_header(text, [*required, *optional], aliases)
    if header.separator == " ":
        text = with_header_aligned(text)
        header = _best_header(text, [*required, *optional], aliases)
    for name in required:
        if name not in header.names:
            raise InputError(
                tr(
                    "The column '{name}' is missing. The header needs: {names}.",
                    name=name,
                    names=", ".join(required),
                )
            )
    indexes = {name: index for index, name in enumerate(header.names) if name}
    for name, index in indexes.items():
        if header.names.index(name) != index:
            raise LineError(header.row.line, tr("There are two '{name}' columns.", name=name))
    decimal_marks = find_decimal_marks(text, header.separator)
    for block in read_blocks(text, header.separator, progress):
        cells = {name: block.column(index) for name, index in indexes.items()}
        body = _body(block, header.row, indexes[required[0]])
        if body.any():
            yield Columns(block.lines, cells, decimal_marks).only(body)


def _body(block: Block, header: Row, key: int) -> Mask:
    """Return which rows are the table's own: below its header, and not empty."""
    body: Mask = block.lines > header.line
    keys, width = block.column(key), len(header.cells)
    # A header comes again where files were joined.
    if "" in keys or header.cells[key] in keys:
        for index, text in enumerate(keys):
            if text in ("", header.cells[key]) and block.row(index) in ([], header.cells):
                body[index] = False
    if any(any(block.column(beyond)) for beyond in range(width, block.width)):
        for index in np.flatnonzero(body).tolist():
            if (count := len(block.row(index))) > width:
                problem = tr(
                    "There are {count} cells under a header of {width}. Put quotes around a name "
                    "or a number that has a comma in it.",
                    count=count,
                    width=width,
                )
                raise LineError(block.lines[index], problem)
    return body


def with_header_aligned(text: str) -> str:
    """Return a text whose cells have spaces between them, with a heading above every column.

    numpy begins a header with a "#". pandas prints nothing above its index, or else the index's
    name on a line of its own.
    """
    rows = list(islice(first_rows(text, " "), MOST_TITLES + 2))
    changed: dict[int, list[str]] = {}
    if rows and rows[0].cells[0] == "#" and rows[0].cells[1:2] not in (["#"], []):
        line, cells = rows[0]
        if not any(is_number(cell) and "." in cell for cell in cells):
            changed[line] = cells[1:]
            rows[0] = Row(line, cells[1:])
    # The body begins with the first full row that has a number: a title may be as wide, or wider.
    body = [at for at, row in enumerate(rows) if any(map(is_number, row.cells))]
    body = body or list(range(len(rows)))
    width = max((len(rows[at].cells) for at in body), default=0)
    above = rows[: next((at for at in body if len(rows[at].cells) == width), 0)]
    index_name = above.pop() if len(above) > 1 and len(above[-1].cells) == 1 < width - 1 else None
    if above and len(cells := above[-1].cells) == width - 1:
        numbered = cells == list(map(str, range(width - 1)))
        if numbered or not any(map(is_number, cells)):
            changed[above[-1].line] = [index_name.cells[0] if index_name else "", *cells]
            changed |= {index_name.line: []} if index_name else {}
    if not changed:
        return text
    parts = re.split(r"\r*+\n|\r++", text, maxsplit=max(changed))
    for line, cells in changed.items():
        parts[line - 1] = " ".join('"{}"'.format(cell.replace('"', '""')) for cell in cells)
    return "\n".join(parts)
