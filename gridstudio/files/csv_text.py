"""All reading and writing of CSV: as people and spreadsheets save it, and as they can open it."""

import codecs
import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from gridstudio.core.arrays import Array
from gridstudio.core.errors import InputError
from gridstudio.core.numbers import decimal_marks_of, parse_number
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.safe import PathLike, atomic_write

# In order of preference: beside semicolons or tabs, a comma is likely to be a decimal one.
SEPARATORS = "\t;；,，"
_HINT = re.compile(r'\A"?sep=(.)"?[,;]*(?=[\r\n])', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*+(?:\r*+\n|\r++)|[^\r\n]++")
_QUOTED = re.compile(r'"[^"]*"')
_SAMPLE = 1 << 16
# How many rows of titles and remarks may stand above a header.
_MOST_TITLES = 30
_FORMULA = re.compile(r"'*\s*(?!-\d+(\.\d+)?\Z)[=+\-@]|'*[\t\r]")
_CHUNK_CELLS = 1 << 14


class Row(NamedTuple):
    line: int  # from 1, as editors count
    cells: list[str]  # without the spaces around them, or the empty cells at the end


def find_separator(text: str, among: str = SEPARATORS) -> str | None:
    """The one that most of the first lines have, or None if no line has any."""
    if hint := _HINT.match(text):
        return hint[1]
    lines = [line.strip(" ") for line in _QUOTED.sub("", text[:_SAMPLE].lstrip()).splitlines()]
    # A tab at the end of a line, or beside another separator, is only white space.
    lines = [re.sub(r"\t?([,;])\t?", r"\1", line.rstrip("\t")) or line for line in lines]
    counts = {mark: sum(mark in line for line in lines) for mark in among}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else None


def read_rows(
    text: str, separator: str | None = None, progress: Progress = no_progress
) -> Iterator[Row]:
    """Yield every row of the text, the empty ones too."""
    text = text.removeprefix("\ufeff")
    separator = separator or find_separator(text) or ","
    hint = _HINT.match(text)

    def lines() -> Iterator[str]:
        for count, line in enumerate(_LINE.finditer(text)):
            if count % 64 == 0:
                progress(line.start() / len(text))
            yield line.group()

    try:
        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    except (ValueError, TypeError):
        raise InputError(tr("'{mark}' cannot separate columns.", mark=separator)) from None
    try:
        for raw in islice(reader, 1 if hint else 0, None):
            cells = list(map(str.strip, raw))
            while cells and not cells[-1]:
                cells.pop()
            yield Row(reader.line_num, cells)
    except csv.Error as error:
        raise line_error(
            reader.line_num, tr("This is not valid CSV ({reason}).", reason=error)
        ) from None


def line_error(line: int, problem: str) -> InputError:
    return InputError(tr("Line {line}: {problem}", line=line, problem=problem))


def number_in_cell(cell: str, line: int, decimal_marks: str) -> float:
    """Return the number in a cell, as `parse_number` does. An error names the line."""
    try:
        return parse_number(cell, decimal_marks)
    except InputError as error:
        raise line_error(line, str(error)) from None


def find_decimal_marks(text: str, separator: str) -> str:
    """Return the marks that stand for decimals in a number such as 1,200, by the first lines."""
    rows = read_rows(text[:_SAMPLE], separator)
    return decimal_marks_of((cell for row in rows for cell in row.cells), separator)


def parse_name(cell: str) -> str:
    """A name without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def heading(cell: str) -> str:
    """Return one spelling for "Next State", "next-state", "nextState" and "# next_state"."""
    return re.sub(r"[\s_\-#]", "", unicodedata.normalize("NFKC", cell[:200]).lower())


@dataclass
class CsvTable:
    """The rows below a header, read as they are asked for, and their cells by column name."""

    columns: dict[str, int]  # those of the wanted names that the header has
    rows: Iterator[Row]  # none is empty
    decimal_marks: str

    def text(self, row: Row, column: str) -> str:
        """Return a row's cell in this column, or "" where the cell or the column is missing."""
        index = self.columns.get(column, len(row.cells))
        return row.cells[index] if index < len(row.cells) else ""

    def name(self, row: Row, column: str) -> str:
        return unicodedata.normalize("NFC", parse_name(self._filled(row, column)))

    def number(self, row: Row, column: str) -> float:
        number = number_in_cell(self._filled(row, column), row.line, self.decimal_marks)
        if not math.isfinite(number):
            raise line_error(row.line, tr("'{column}' must be a finite number.", column=column))
        return number

    def integer(self, row: Row, column: str) -> int:
        number = self.number(row, column)
        if not number.is_integer():
            raise line_error(row.line, tr("'{column}' must be a whole number.", column=column))
        return int(number)

    def _filled(self, row: Row, column: str) -> str:
        if text := self.text(row, column):
            return text
        raise line_error(row.line, tr("'{column}' is empty.", column=column))


class _Header(NamedTuple):
    row: Row
    names: list[str]
    separator: str


def _best_header(text: str, wanted: Sequence[str], aliases: Mapping[str, str]) -> _Header:
    """Return the early row that, under some separator, has the most of the wanted names."""
    spellings = {heading(name): name for name in wanted}
    spellings = {heading(alias): name for alias, name in aliases.items()} | spellings
    sample = text[:_SAMPLE]
    candidates = [_Header(Row(0, []), [], ",")]
    for separator in ",;\t，；| ":
        filled = (row for row in read_rows(sample, separator) if row.cells)
        for row in islice(filled, _MOST_TITLES):
            names = [spellings.get(heading(cell), "") for cell in row.cells[:200]]
            candidates.append(_Header(row, names, separator))
    return max(candidates, key=lambda header: len(set(header.names) - {""}))


def header_names(text: str, wanted: Sequence[str], aliases: Mapping[str, str] = {}) -> set[str]:
    """Return those of the wanted columns that the text's header has."""
    return set(_best_header(text, wanted, aliases).names) - {""}


def read_table(
    text: str,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] = {},
    progress: Progress = no_progress,
) -> CsvTable:
    """A table whose header has these columns, in any order and among any others.

    `aliases` maps other headings to the names in `required` and `optional`.
    """
    header = _best_header(text, [*required, *optional], aliases)
    for name in required:
        if name not in header.names:
            raise _missing(name, required)
    columns = {name: index for index, name in enumerate(header.names) if name}
    for name, index in columns.items():
        if header.names.index(name) != index:
            raise line_error(header.row.line, tr("There are two '{name}' columns.", name=name))
    return CsvTable(
        columns, _body(text, header, progress), find_decimal_marks(text, header.separator)
    )


def _missing(name: str, required: Sequence[str]) -> InputError:
    return InputError(
        tr(
            "The column '{name}' is missing. The header needs: {names}.",
            name=name,
            names=", ".join(required),
        )
    )


def _body(text: str, header: _Header, progress: Progress) -> Iterator[Row]:
    for row in read_rows(text, header.separator, progress):
        # A header comes again where files were joined.
        if row.line <= header.row.line or not row.cells or row.cells == header.row.cells:
            continue
        if len(row.cells) > len(header.row.cells):
            raise line_error(
                row.line,
                tr(
                    "There are {count} cells under a header of {width}. Put quotes around a name "
                    "or a number that has a comma in it.",
                    count=len(row.cells),
                    width=len(header.row.cells),
                ),
            )
        yield row


def write_csv(
    path: PathLike, rows: Iterable[Sequence[Any]], header: Sequence[str] | None = None
) -> None:
    """Write rows of numbers, names and None as they come; `rows` may report progress or cancel.

    Numbers read back exactly. None, NaN and infinities are empty cells.
    """
    with atomic_write(path) as file:
        marked = False
        for text in _chunks(chain([header] if header else [], rows)):
            # Excel needs the mark to read UTF-8, but numpy trips on it: only where it is needed.
            if not marked and not text.isascii():
                file.seek(0)
                before = file.read()
                file.seek(0)
                file.write(codecs.BOM_UTF8 + before)
                marked = True
            file.write(text.encode())


def write_columns(
    path: PathLike, header: Sequence[str], blocks: Iterable[Sequence[Array]], names: bool = False
) -> None:
    """Write a CSV file from blocks of rows, each block given as one array for each column."""
    rows = (list(zip(*(column.tolist() for column in block), strict=True)) for block in blocks)
    write_blocks(path, header, rows, names)


def write_blocks(
    path: PathLike, header: Sequence[str], rows: Iterable[Sequence[Sequence[Any]]], names: bool
) -> None:
    """Write a CSV file from blocks of rows of plain Python values, faster than `write_csv`.

    Any text must be plain words of our own, unless `names` says that it is the user's.
    """
    if names:
        write_csv(path, chain.from_iterable(rows), header)
        return
    from msgspec.json import encode

    with atomic_write(path) as file:
        if header:
            file.write(",".join(header).encode() + b"\r\n")
        for some in filter(None, rows):
            # JSON has each number's shortest exact digits, and null where it is not finite.
            lines = encode(some)[2:-2].replace(b"],[", b"\r\n").replace(b'"', b"")
            # A line of one empty cell must not be taken for no line.
            file.write(lines.replace(b"null", b'""' if len(some[0]) == 1 else b"") + b"\r\n")


def _chunks(rows: Iterator[Sequence[Any]]) -> Iterator[str]:
    for first in rows:
        buffer = io.StringIO()
        some = chain([first], islice(rows, _CHUNK_CELLS // max(len(first), 1)))
        csv.writer(buffer).writerows([_cell(value) for value in row] for row in some)
        yield buffer.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return _cell(float(value)) if isinstance(value, np.floating) else value
