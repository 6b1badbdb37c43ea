"""Where every reader of rows gets them: from a file of any kind, or from an object in Python.

Whatever it is becomes one or more `Sheet`s of CSV text, so a reader parses only that.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from gridstudio.core.arrays import Array, from_tensor
from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import MAX_TABLE_BYTES
from gridstudio.core.progress import Progress, no_progress, stop_if_cancelled
from gridstudio.core.reading import EncodedPath, NotText, expanded
from gridstudio.core.text import first_few, tr
from gridstudio.files.csv_text import LineError
from gridstudio.files.rows import binary
from gridstudio.files.rows.nested import (
    array_lines,
    has_keys,
    keyed_layouts,
    list_lines,
    nested_of,
    parts_of,
)
from gridstudio.files.rows.printed import Nested, as_plain_text, read_printed
from gridstudio.files.rows.workbook import Workbook
from gridstudio.files.safe import PathLike, at, read_bytes

Read = TypeVar("Read")

ROW_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".npy", ".npz", ".json", ".jsonl")
_SAMPLE = 1 << 12
_MOST_SHEETS = 50
_BLOCK_LINES = 1 << 14


@dataclass
class Sheet:
    """One table that a file holds, or one way to lay out a dict."""

    make_text: Callable[[], str]
    name: str = ""  # where the file holds several
    array: Array | None = None  # if it came as an array
    listed: "Nested | None" = None  # if it came as a list
    keyed: bool = False  # it came as a dict, whose entries are rows under a header of ours
    notes: list[str] = field(default_factory=list)
    items: int = 0  # of the dict or list that it came as: it has at least so many cells

    @cached_property
    def text(self) -> str:
        """Its rows as CSV."""
        return self.make_text()

    def read(self, parse: Callable[["Sheet"], Read]) -> Read:
        try:
            return parse(self)
        except LineError as error:
            if not self.keyed and self.array is None and self.listed is None:
                raise
            # These lines are ours, and not the file's.
            number = error.line - 1 if self.keyed else error.line
            where = tr("Row {number}: {problem}", number=number, problem=error.problem)
            raise InputError(where if number else error.problem) from None


class RowFile:
    """A user's file. Its text is UTF-8, unless `path` is an `EncodedPath`."""

    def __init__(
        self, path: PathLike, progress: Progress = no_progress, limit: int = MAX_TABLE_BYTES
    ) -> None:
        self.path = expanded(path)
        self.encoding = path.encoding if isinstance(path, EncodedPath) else None
        self.suffix, self.progress, self._limit = self.path.suffix.lower(), progress, limit
        self.data = read_bytes(self.path, limit)

    @property
    def is_binary(self) -> bool:
        return self.data.startswith((binary.NPY, binary.ZIP))

    @cached_property
    def text(self) -> str:
        """The file as text, which is empty for a workbook or an array."""
        binary.refuse_by_name(self.data, self.suffix)
        if self.is_binary:
            return ""
        try:
            text = self.data.decode(self.encoding or "utf-8").removeprefix("\ufeff")
        except UnicodeError as error:
            raise self._not_text(getattr(error, "start", 0)) from None
        if "\0" in text[:_SAMPLE]:
            raise self._not_text(0)
        return text

    def _not_text(self, position: int) -> NotText:
        # From the line with the trouble, unless lines may end in the middle of a character.
        near = position < _SAMPLE // 16 or b"\0" in self.data[:_SAMPLE]
        begin = 0 if near else self.data.rfind(b"\n", 0, position) + 1
        problem = tr(
            "The file is not {encoding} text. Name its encoding, as in --encoding gbk (Chinese "
            "Windows), cp1252 (Western) or utf-16; for this file alone, --encoding {name}=gbk.",
            encoding=self.encoding or "UTF-8",
            name=self.path.name,
        )
        return NotText(problem, self.path, self.data[begin : begin + _SAMPLE])

    def sheets(self) -> Iterator[Sheet]:
        """Yield the tables that the file holds, the likeliest first."""
        text = self.text
        if self.data.startswith(binary.NPY):
            yield _array_sheet(binary.read_npy(self.data), "", self.progress)
        elif self.is_binary:
            yield from self._archived()
        else:
            yield from text_sheets(text, self.progress)

    def _archived(self) -> Iterator[Sheet]:
        archive = binary.open_archive(self.data, self._limit)
        names = archive.namelist()
        if names and all(name.endswith(".npy") for name in names):
            for name in names[:_MOST_SHEETS]:
                array = binary.read_npy(binary.read_member(archive, name))
                yield _array_sheet(array, name[:-4] if len(names) > 1 else "", self.progress)
        elif "xl/workbook.xml" in names:
            book = Workbook(archive)
            for name in book.names[:_MOST_SHEETS]:
                notes: list[str] = []
                make_text = partial(book.text, name, notes, self.progress)
                yield Sheet(make_text, name if len(book.names) > 1 else "", notes=notes)
        else:
            raise InputError(
                tr("This archive is no .xlsx workbook or .npz file. Save it as .xlsx or CSV.")
            )

    def read(self, parse: Callable[[Sheet], Read], notes: list[str]) -> Read:
        """Return what `parse` makes of the file's table. Errors name the file."""
        with at(self.label):
            return read_sheets(self.sheets(), parse, notes)

    @property
    def label(self) -> str:
        """The file's name for a message, with its encoding if one was given."""
        named = self.encoding and not self.is_binary
        return f"{self.path.name} ({self.encoding})" if named else self.path.name


def text_sheets(text: str, progress: Progress = no_progress) -> Iterator[Sheet]:
    """Yield the tables in a text: JSON, a program's print, or else CSV."""
    text = as_plain_text(text)
    value = read_printed(text, progress)
    yield from [Sheet(lambda: text)] if value is None else _nested_sheets(value)


def object_sheets(value: Any) -> Iterator[Sheet]:
    """Yield the tables that a DataFrame, array, tensor, list, dict or text stands for."""
    value = from_tensor(value)
    if hasattr(value, "to_csv"):
        yield Sheet(value.to_csv)
    elif isinstance(value, str):
        yield from text_sheets(value)
    elif isinstance(value, np.ndarray) and value.size and not value.dtype.hasobject:
        yield _array_sheet(value, "", no_progress)
    else:
        yield from _nested_sheets(nested_of(value))


def _array_sheet(array: Array, name: str, progress: Progress) -> Sheet:
    return Sheet(partial(_joined, array_lines(array, progress)), name, array=array)


def _nested_sheets(value: Nested) -> Iterator[Sheet]:
    parts = parts_of(value)
    for name, part in list(parts.items())[:_MOST_SHEETS]:
        shown = name if len(parts) > 1 else ""
        items = 0 if isinstance(part, str) else len(part)
        if has_keys(part):
            for lines in keyed_layouts(part):
                yield Sheet(partial(_joined, lines), shown, keyed=True, items=items)
        else:
            yield Sheet(partial(_joined, list_lines(part)), shown, listed=part, items=items)


def _joined(lines: Iterable[str]) -> str:
    rest, blocks = iter(lines), []
    while block := list(islice(rest, _BLOCK_LINES)):
        stop_if_cancelled()
        blocks.append("\n".join(block))
    return "\n".join(blocks)


def read_sheets(sheets: Iterable[Sheet], parse: Callable[[Sheet], Read], notes: list[str]) -> Read:
    """Return what `parse` makes of the first sheet that it can read, and note which that was."""
    refusals: dict[str, InputError] = {}
    for sheet in (sheets := list(sheets)):
        try:
            if sheet.name and sheet.array is None and not sheet.text:
                continue
            result = sheet.read(parse)
        except LimitError:
            raise
        except InputError as error:
            refusals.setdefault(sheet.name, error)
            continue
        if sheet.name:
            names = first_few(dict.fromkeys(each.name for each in sheets if each.name))
            notes.append(
                tr("Of the tables {names}, '{name}' was read.", names=names, name=sheet.name)
            )
            for name, refusal in list(refusals.items())[:1]:
                if name not in ("", sheet.name):
                    notes.append(
                        tr("'{name}' was passed over. {problem}", name=name, problem=refusal)
                    )
        notes += sheet.notes
        return result
    if not refusals:
        raise InputError(tr("The workbook is empty."))
    name, refusal = next(iter(refusals.items()))
    if name:
        refusal.args = (f"{name}: {refusal}",)
    raise refusal
