"""The sheets of an Excel workbook, as CSV text whose lines are their rows."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import MAX_FILE_BYTES, MAX_SHEET_CELLS
from gridstudio.core.progress import Cancelled, Progress
from gridstudio.core.text import tr
from gridstudio.files.rows.binary import check_unpacked, damaged_archive, read_member
from gridstudio.files.rows.nested import csv_line

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_PADDED = re.compile(r"0{2,30}")
_MOST_ROWS = 1 << 20  # as in Excel


@contextmanager
def _by_openpyxl() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, Cancelled, MemoryError):
        raise
    # It reports damage with errors of many classes.
    except Exception as error:
        raise damaged_archive() from error


class Workbook:
    """An .xlsx file. A formula gives the value that was saved with it, and is never worked out."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        check_unpacked(archive, MAX_FILE_BYTES)
        self._archive = archive
        with _by_openpyxl():
            self._data = _unpacked(archive)
            self._book = self._load(values=True)
            shown = [sheet for sheet in self._book.worksheets if sheet.sheet_state == "visible"]
            shown.sort(key=lambda sheet: sheet is not self._book.active)
        # The one that was on show when the file was saved comes first.
        self.names: list[str] = [sheet.title for sheet in shown]

    def _load(self, values: bool) -> Any:
        from openpyxl import load_workbook

        return load_workbook(
            BytesIO(self._data), read_only=True, data_only=values, keep_links=False
        )

    def text(self, name: str, notes: list[str], progress: Progress) -> str:
        with _by_openpyxl():
            sheet = self._book[name]
            rows, blanks, coloured = list[list[str]](), False, False
            for cells in _rows(sheet, progress):
                rows.append([_spelt(cell) for cell in cells])
                for cell in cells:
                    if cell.value is None and hasattr(cell, "row"):  # it is in the file
                        blanks |= cell.data_type == "n"
                        coloured |= getattr(cell.fill, "patternType", None) is not None
            if blanks:
                self._refuse_unsaved_formulas(name, progress)
            _fill_merged(rows, read_member(self._archive, sheet._worksheet_path))
        if coloured:
            notes.append(tr("The colours of empty cells were not read, only what cells hold."))
        while rows and not any(rows[-1]):
            rows.pop()
        width = max((_length(row) for row in rows), default=0)
        _check_cells(len(rows) * width)
        return "".join(f"{csv_line((row + [''] * width)[:width])}\n" for row in rows)

    def _refuse_unsaved_formulas(self, name: str, progress: Progress) -> None:
        formulas = _rows(self._load(values=False)[name], progress)
        for cells, saved in zip(formulas, _rows(self._book[name], progress), strict=True):
            for cell, value in zip(cells, saved, strict=True):
                if cell.data_type == "f" and value.value is None and value.data_type == "n":
                    raise InputError(
                        tr(
                            "The formula in {cell} has no value saved with it. Open the workbook "
                            "in a spreadsheet program, and save it again.",
                            cell=cell.coordinate,
                        )
                    )


def _unpacked(archive: zipfile.ZipFile) -> bytes:
    """Return the archive uncompressed: openpyxl would inflate a part past its stated size."""
    with zipfile.ZipFile(plain := BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, read_member(archive, name))
    return plain.getvalue()


def _rows(sheet: Any, progress: Progress) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs state a wrong size
    count = 0
    for index, cells in enumerate(sheet.iter_rows()):
        count += len(cells)
        _check_cells(count)
        if index > _MOST_ROWS:
            raise damaged_archive()
        if cells:
            progress(None)
        yield cells


def _check_cells(count: int) -> None:
    if count > MAX_SHEET_CELLS:
        raise LimitError(
            tr("The sheet spans more than {limit:,} cells. Save it as CSV.", limit=MAX_SHEET_CELLS)
        )


def _length(row: list[str]) -> int:
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell), 0)


def _spelt(cell: Any) -> str:
    """A whole number keeps the zeros that its format puts before it, as in a student's id."""
    value = cell.value
    if type(value) is int and _PADDED.fullmatch(cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else str(value)


def _fill_merged(rows: list[list[str]], xml: bytes) -> None:
    """Repeat a merged cell's content in all its places, unless it is a title across columns."""
    from openpyxl.utils.cell import range_boundaries

    count = 0
    for found in _MERGED.finditer(xml):
        left, top, right, bottom = range_boundaries(found[1].decode())
        first = rows[top - 1][left - 1 : left] if top <= len(rows) else []
        if not any(first) or (right > left and len(first[0]) > 1):
            continue
        count += (bottom - top + 1) * right
        _check_cells(count)
        rows.extend([] for _ in range(bottom - len(rows)))
        for row in rows[top - 1 : bottom]:
            row.extend([""] * (right - len(row)))
            row[left - 1 : right] = first * (right - left + 1)
