"""Worlds in rows, from any kind of file that holds rows: a table of transitions, or else a map."""

from collections.abc import Iterable

from gridstudio.core.progress import Progress
from gridstudio.files.importers.file_format import FileFormat, OpenedFile
from gridstudio.files.importers.legend import Meanings
from gridstudio.files.importers.maps import map_sheets, map_world
from gridstudio.files.importers.transitions import has_transitions, read_transitions
from gridstudio.files.rows.source import ROW_SUFFIXES, Sheet, read_sheets
from gridstudio.world.edits import World


def read_rows(
    sheets: Iterable[Sheet], legend: Meanings, notes: list[str], progress: Progress
) -> World:
    """Return the world in the first of these sheets that holds one."""

    def read(sheet: Sheet) -> World:
        # An array of numbers has no header, and is not made into text to look for one.
        headed = sheet.array is None or sheet.array.dtype.names or sheet.array.dtype.kind == "U"
        if headed and has_transitions(sheet.text):
            return read_transitions(sheet.text, sheet.notes, progress)
        return map_world(sheet, legend, progress)

    return read_sheets(sheets, read, notes)


def _read_file(file: OpenedFile) -> World:
    sheets = file.sheets() if file.is_binary else map_sheets(file.text, file.legend, file.progress)
    return read_rows(sheets, file.legend, file.notes, file.progress)


FILE_FORMAT = FileFormat(
    suffixes=(*ROW_SUFFIXES, ".py"), recognises=lambda file: True, read=_read_file
)
