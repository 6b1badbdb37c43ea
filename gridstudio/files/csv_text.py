"""CSV text: its rows as people and spreadsheets save them, and files that they can open."""

import codecs
import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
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


def numbered_lines(text: str, progress: Progress = no_progress) -> Iterator[tuple[int, str]]:
    """Yield each line with its end, and its number from 1."""
    for number, line in enumerate(_LINE.finditer(text), 1):
        if number % 64 == 1:
            progress(line.start() / len(text))
        yield number, line.group()


def read_rows(
    text: str, separator: str | None = None, progress: Progress = no_progress, first_line: int = 1
) -> Iterator[Row]:
    """Yield every row of the text, the empty ones too."""
    text = text.removeprefix("\ufeff")
    separator = separator or find_separator(text) or ","
    hint, before = _HINT.match(text), first_line - 1
    lines = (content for _, content in numbered_lines(text, progress))
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    except (ValueError, TypeError):
        raise InputError(tr("'{mark}' cannot separate columns.", mark=separator)) from None
    try:
        for raw in islice(reader, 1 if hint else 0, None):
            cells = list(map(str.strip, raw))
            while cells and not cells[-1]:
                cells.pop()
            yield Row(before + reader.line_num, cells)
    except csv.Error as error:
        problem = tr("This is not valid CSV ({reason}).", reason=error)
        raise LineError(before + reader.line_num, problem) from None


def first_rows(text: str, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty, from the beginning of the text only."""
    return (row for row in read_rows(text[:_SAMPLE], separator) if row.cells)


class LineError(InputError):
    """Bad input on a line of a file."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(tr("Line {line}: {problem}", line=line, problem=problem))
        self.line, self.problem = int(line), problem

    def __reduce__(self) -> tuple[Any, ...]:
        return InputError, self.args


def number_in_cell(cell: str, line: int, decimal_marks: str) -> float:
    """Return the number in a cell, as `parse_number` does. An error names the line."""
    try:
        return parse_number(cell, decimal_marks)
    except InputError as error:
        raise LineError(line, str(error)) from None


def find_decimal_marks(text: str, separator: str) -> str:
    """Return the marks that stand for decimals in a number such as 1,200, by the first lines."""
    rows = first_rows(text, separator)
    return decimal_marks_of((cell for row in rows for cell in row.cells), separator)


def parse_name(cell: str) -> str:
    """A name without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def heading(cell: str) -> str:
    """Return one spelling for "Next State", "next-state", "nextState" and "# next_state"."""
    return re.sub(r"[\s_\-#]", "", unicodedata.normalize("NFKC", cell[:200]).lower())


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
