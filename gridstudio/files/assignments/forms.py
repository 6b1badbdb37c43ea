"""Answers in a table, as from a web form: a row for each answer, or a column for each question."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from gridstudio.core.text import tr
from gridstudio.files.assignments.roster import (
    STUDENT,
    NoHeader,
    column_name,
    named_rows,
    too_many_cells,
)
from gridstudio.files.csv_text import read_rows
from gridstudio.files.rows.columns import MOST_TITLES
from gridstudio.files.rows.source import Sheet
from gridstudio.studies.teaching.assignments.records import Answer, Problem, Submission

_COLUMNS = {
    "student": STUDENT,
    "question": ("question", "题号", "问题"),
    "answer": ("answer", "答案"),
}
_QUESTION = re.compile(r"(?:q|question|第)?[ .#]*0*(\d{1,4})(?:\.0?| *题)?")
# A bare number is not enough here: forms number all of their fields, the student's id too.
_QUESTION_HEADING = re.compile(r"(?:q|question|第)[ .#]*0*(\d{1,4})(?![\da-z])")

Row = tuple[int, dict[str, str] | None]


def answer_rows(sheet: Sheet) -> list[Row]:
    """Return each answer's line and cells. Raise NoHeader if the sheet is no table of answers."""
    try:
        return list(named_rows(sheet.text, _COLUMNS))
    except NoHeader:
        if not (questions := _question_columns(sheet.text)):
            raise
    rows: list[Row] = []
    for line, cells in named_rows(sheet.text, {"student": STUDENT, **questions}):
        if cells and (student := cells["student"]):
            rows += [
                (line, {"student": student, "question": name, "answer": cells[name]})
                for name in questions
            ]
        else:
            rows.append((line, cells))
    return rows


def _question_columns(text: str) -> dict[str, list[str]]:
    """Return the headings of each question's column. A file of marks has none."""
    questions: dict[str, list[str]] = {}
    for row in islice((row for row in read_rows(text) if row.cells), MOST_TITLES):
        names = {column_name(cell): _plain(cell) for cell in row.cells[:500]}
        if names.keys() & {*STUDENT}:
            for name, words in names.items():
                if found := _QUESTION_HEADING.match(words):
                    questions.setdefault(f"q{found[1]}", []).append(name)
            return {} if column_name("out_of") in names else questions
    return questions


def submissions_in(rows: Iterable[Row], source: str, problems: list[Problem]) -> list[Submission]:
    """Return a submission for each student in a table's rows, and add to `problems`."""
    answers: dict[str, dict[str, Answer]] = {}
    for line, cells in rows:
        where = tr("{source}, line {line}", source=source, line=line)
        if cells is None or not (cells["student"] and cells["question"]):
            text = tr("It names no student or no question.") if cells else too_many_cells()
            problems.append(Problem("damaged", where, text))
            continue
        student = " ".join(cells["student"].split())
        own, name = answers.setdefault(student, {}), _question(cells["question"])
        if (answer := Answer(cells["answer"])) and own.get(name):
            text = tr(
                "{question} is answered again in {where}, which counts.", question=name, where=where
            )
            problems.append(Problem("doubled", student, text))
        own[name] = answer or own.get(name, answer)
    return [Submission(source, student, own) for student, own in answers.items()]


def _question(cell: str) -> str:
    found = _QUESTION.fullmatch(_plain(cell))
    return f"q{found[1]}" if found else cell


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip().lower()
