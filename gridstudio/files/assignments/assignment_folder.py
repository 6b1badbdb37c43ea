"""The teacher's folder: a file for each student, the key, and the record that marking reads."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from gridstudio.core.errors import InputError, at
from gridstudio.core.limits import MAX_TABLE_BYTES
from gridstudio.core.text import tr
from gridstudio.files.assignments.bundle import csv_bytes
from gridstudio.files.lessons.lesson_file import parse_lesson
from gridstudio.files.safe import read_bytes
from gridstudio.files.toml_text import read_format
from gridstudio.studies.teaching.assignments.records import Assigned, Variant, question_names
from gridstudio.studies.teaching.lesson import Lesson

FORMAT = 1
STUDENTS, KEY, RECORD = "students", "key.csv", "assignment.json"


@dataclass(frozen=True)
class Record:
    """All that marking needs, so that neither the lesson's file nor the roster has to be kept."""

    format: int
    lesson: str  # as TOML, with its worlds in it
    usual: tuple[Variant, ...]  # each page as the lesson has it
    students: tuple[Assigned, ...]


def key_rows(lesson: Lesson, record: Record) -> list[tuple[str, str, str]]:
    questions = question_names(lesson.pages).items()
    return [
        (student.id, name, student.variants[index].key)
        for student in record.students
        for name, index in questions
    ]


def key_bytes(lesson: Lesson, record: Record) -> bytes:
    return csv_bytes(("student", "question", "answer"), key_rows(lesson, record))


def folder_files(lesson: Lesson, record: Record, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return what the folder holds, by name. `files` are the students', by id."""
    own = {student_file_name(each.stem): files[each.id] for each in record.students}
    return own | {KEY: key_bytes(lesson, record), RECORD: msgspec.json.encode(record)}


def student_file_name(stem: str) -> str:
    return f"{STUDENTS}/{stem}.toml"


def read_record(folder: Path) -> tuple[Lesson, Record]:
    if not (folder / RECORD).is_file():
        raise InputError(
            tr(
                "{folder} has no {name}. Give the folder that the assignment was written to.",
                folder=folder,
                name=RECORD,
            )
        )
    with at(RECORD):
        try:
            data = msgspec.json.decode(read_bytes(folder / RECORD, MAX_TABLE_BYTES), type=dict)
            read_format(data, FORMAT)
            record = msgspec.convert(data, Record)
        except (msgspec.MsgspecError, UnicodeError):
            raise _damaged() from None
        lesson = parse_lesson(record.lesson)
        for variants in (record.usual, *(each.variants for each in record.students)):
            if len(variants) != len(lesson.pages):
                raise _damaged()
    return lesson, record


def _damaged() -> InputError:
    return InputError(
        tr("The file is damaged. Assign the same lesson and roster to make it again.")
    )
