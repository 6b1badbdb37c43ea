"""The marks as files: a table, a workbook, each student's feedback and the report on the class."""

import zipfile
from collections.abc import Sequence
from datetime import datetime
from io import BytesIO
from pathlib import Path

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.assignments.bundle import Bundle, csv_bytes
from gridstudio.files.overwriting import Outputs
from gridstudio.studies.teaching.assignments import reports
from gridstudio.studies.teaching.assignments.grading import ClassMarks
from gridstudio.studies.teaching.assignments.reports import Cell

_NO_DATE = (1980, 1, 1, 0, 0, 0)  # so that the same marks give the same bytes


class MarksFiles:
    """For `marks.csv`: that, `marks.xlsx`, `marks-class.txt`, and `marks-feedback/ID.txt`."""

    def __init__(self, out: Path, outputs: Outputs) -> None:
        if out.suffix.lower() not in (".csv", ".xlsx"):
            raise InputError(tr("The marks' file must end in .csv or .xlsx: {path}", path=out))
        is_csv = out.suffix.lower() == ".csv"
        self._table = [out.name] if is_csv else []
        self._workbook = f"{out.stem}.xlsx" if is_csv else out.name
        self._report, self._inner = f"{out.stem}-class.txt", f"{out.stem}-feedback"
        self.bundle = Bundle(out.parent, self._inner, outputs, listed_inside=True)

    @property
    def paths(self) -> list[Path]:
        names = (*self._table, self._workbook, self._report, self._inner)
        return [self.bundle.folder / name for name in names]

    def check(self, stems: Sequence[str]) -> None:
        self.bundle.check([*self._table, self._workbook, self._report, *map(self._feedback, stems)])

    def write(self, marks: ClassMarks) -> None:
        header, rows = reports.mark_rows(marks)
        files = {name: csv_bytes(header, rows) for name in self._table}
        files[self._workbook] = _workbook(marks)
        files[self._report] = reports.class_report(marks).encode(errors="replace")
        for each in marks.students:
            text = reports.feedback(marks, each)
            files[self._feedback(each.student.stem)] = text.encode(errors="replace")
        self.bundle.write(files)

    def _feedback(self, stem: str) -> str:
        return f"{self._inner}/{stem}.txt"


def _workbook(marks: ClassMarks) -> bytes:
    """Unlike a CSV file, a workbook can tell Excel that 007 and =A1 are text."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook()
    book.remove(book.active)
    for title, (header, rows) in _sheets(marks).items():
        sheet = book.create_sheet(title)
        lines: list[Sequence[Cell]] = [header, *rows]
        for number, row in enumerate(lines, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                if isinstance(value, str):
                    cell.value = "".join(each if each.isprintable() else " " for each in value)
                    cell.data_type, cell.number_format = "s", "@"
                else:
                    cell.value = value
        for column, cells in enumerate(zip(header, *rows, strict=True), 1):
            widest = max(len(str(each).encode(errors="replace")) for each in cells)
            sheet.column_dimensions[get_column_letter(column)].width = min(widest + 3, 90)
            sheet.cell(1, column).font = Font(bold=True)
        sheet.freeze_panes = "B2"
    book.properties.creator = "Grid Studio"
    book.properties.created = book.properties.modified = datetime(*_NO_DATE)
    ExcelWriter(book, zipfile.ZipFile(dated := BytesIO(), "w")).save()
    with zipfile.ZipFile(dated) as parts, zipfile.ZipFile(undated := BytesIO(), "w") as copy:
        for name in parts.namelist():
            copy.writestr(zipfile.ZipInfo(name, _NO_DATE), parts.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()


def _sheets(marks: ClassMarks) -> dict[str, tuple[list[str], list[list[Cell]]]]:
    wrong: list[list[Cell]] = [
        [each.student.id, name, answer.text[:200] if answer else "", verdict.kind, verdict.text]
        for each in marks.students
        if each.submission
        for name, verdict in each.verdicts.items()
        if not verdict.is_right
        for answer in [each.submission.answers.get(name)]
    ]
    questions: list[list[Cell]] = [
        [each.name, each.title, each.right, each.handed_in, count or None, text]
        for each in reports.question_summaries(marks)
        for _, text, count in each.mistakes or [("", "", 0)]
    ]
    return {
        "marks": reports.mark_rows(marks),
        "class": (["question", "title", "right", "handed_in", "made_it", "mistake"], questions),
        "mistakes": (["student", "question", "answer", "kind", "mistake"], wrong),
        "problems": (["kind", "subject", "problem"], [[*each] for each in marks.problems]),
    }
