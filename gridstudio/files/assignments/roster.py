"""A class list, and a web form's answers, as course sites and spreadsheets save them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import islice

from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import MAX_FILE_BYTES, MAX_STUDENTS
from gridstudio.core.text import tr
from gridstudio.files.csv_text import LineError, heading, parse_name, read_rows
from gridstudio.files.rows.columns import MOST_TITLES
from gridstudio.files.rows.source import RowFile, Sheet
from gridstudio.files.safe import PathLike
from gridstudio.studies.teaching.assignments.records import Student

# By column, the headings that it may have. The earliest that a header has is taken.
STUDENT = ("student", "studentid", "studentnumber", "studentno", "学号", "idnumber", "id", "学生")
_NAME = ("name", "fullname", "studentname", "姓名")
_LONGEST_ID, _LONGEST_STEM = 200, 48
_EXPONENT = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class NoHeader(InputError):
    """A table lacks a column that it must have."""


def named_rows(
    text: str, required: Mapping[str, Sequence[str]], optional: Mapping[str, Sequence[str]] = {}
) -> Iterator[tuple[int, dict[str, str] | None]]:
    """Yield each row's line, and its cells by column; or None for a row with too many cells."""
    rows = [row for row in read_rows(text) if row.cells]

    def columns(cells: Sequence[str]) -> dict[str, int]:
        spelt = [column_name(cell) for cell in cells[:500]]
        wanted = {**required, **optional}
        known = {name: [each for each in wanted[name] if each in spelt] for name in wanted}
        return {name: spelt.index(found[0]) for name, found in known.items() if found}

    headers = [row for row in islice(rows, MOST_TITLES) if {*required} <= {*columns(row.cells)}]
    if not headers:
        raise NoHeader(tr("The header needs: {names}.", names=", ".join(required)))
    header = max(headers, key=lambda row: len(columns(row.cells)))
    places = columns(header.cells)
    for line, cells in rows:
        if line > header.line and cells != header.cells:
            padded = [*cells, *[""] * len(header.cells)]
            found = {name: _text(padded[at]) for name, at in places.items()}
            yield line, found if len(cells) <= len(header.cells) else None


def column_name(cell: str) -> str:
    return heading(cell).rstrip(".:*")


def too_many_cells() -> str:
    return tr("It has more cells than the header. Put quotes around a cell that has a comma in it.")


def _text(cell: str) -> str:
    return unicodedata.normalize("NFC", parse_name(cell))


def read_roster(path: PathLike, notes: list[str]) -> list[Student]:
    """Return the students of a file with the column `student`, and perhaps `name`."""

    def parse(sheet: Sheet) -> list[Student]:
        listed = []
        for line, cells in named_rows(sheet.text, {"student": STUDENT}, {"name": _NAME}):
            if cells is None:
                raise LineError(line, too_many_cells())
            student = Student(cells["student"], cells.get("name", ""))
            if _EXPONENT.fullmatch(student.id):
                problem = tr(
                    "A spreadsheet has cut an id down to {id}. Give the column the format Text, "
                    "and fill it in again.",
                    id=student.id,
                )
                raise LineError(line, problem)
            if student.id:
                listed.append(student)
            else:
                sheet.notes.append(tr("Line {line} has no student, and is left out.", line=line))
        return checked_roster(listed, sheet.notes)

    return RowFile(path, limit=MAX_FILE_BYTES).read(parse, notes)


def checked_roster(listed: Iterable[Student], notes: list[str]) -> list[Student]:
    """Return the students with each id once, and with every id and name on one line."""
    students: dict[str, Student] = {}
    for given in listed:
        student = Student(*(" ".join(_printable(each).split()) for each in given))
        if not 0 < len(student.id) <= _LONGEST_ID:
            raise InputError(tr("An id must have from 1 to {most} characters.", most=_LONGEST_ID))
        if (known := students.setdefault(student.id, student)) != student:
            problem = tr(
                "The id {id} belongs to both {first} and {second}.",
                id=student.id,
                first=known.name,
                second=student.name,
            )
            raise InputError(problem)
        if known is not student:
            notes.append(tr("{id} is listed twice, and counts once.", id=student.id))
        if len(students) > MAX_STUDENTS:
            raise LimitError(tr("A roster can have at most {most:,} students.", most=MAX_STUDENTS))
    if not students:
        raise InputError(tr("The roster has no students."))
    return list(students.values())


def _printable(text: str) -> str:
    kept = (each for each in text if each.isprintable() or each.isspace())
    return unicodedata.normalize("NFC", "".join(kept))


def file_stems(ids: Sequence[str], earlier: Mapping[str, str] = {}) -> dict[str, str]:
    """Return a file name, without its suffix, for each id: the id itself where every system can.

    Those who had a name `earlier` choose first, so that a late student renames nobody's file.
    """
    stems, taken = {}, set[str]()
    for student in sorted(ids, key=lambda each: earlier.get(each) != each):
        stem = re.sub(r"[^\w.@+ -]|^[. -]|[. ]$", "_", student[:_LONGEST_STEM])
        stem = f"_{stem}" if _RESERVED.match(stem) else stem
        if stem != student or stem.casefold() in taken:
            stem += f"~{sha256(student.encode()).hexdigest()[:8]}"
        taken.add(stem.casefold())
        stems[student] = stem
    return stems
