"""How long handing out and marking take, for a class of 300."""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import gridstudio
from gridstudio.files.assignments.student_file import load_student_file
from tests.assignments.classroom import (
    EVERY_KIND,
    hand_in,
    ids,
    log_file,
    right_answers,
    table_file,
)
from tests.benchmarks.measure import Row

STUDENTS, SECONDS = 300, 10


def answers_of(made, number, student, folder, has_tasks):
    """One answer in four is wrong. No mistake explains a wrong number, so every one is tried."""
    answers = right_answers(made, student, folder) if has_tasks else dict(made.key[student])
    wrong = dict.fromkeys(answers, "1234")
    if has_tasks:
        table, log = (each.page for each in load_student_file(made.files[student]).pages[5:])
        wrong |= {
            "q4": "S.../.#../...G",
            "q5": "gamma=0.01",
            "q6": table_file(table.world, folder / "wrong", gamma=0.5),
            "q7": log_file(log, folder / "wrong.csv", "q-learning"),
        }
    return {
        name: answer if (number + index) % 4 else wrong[name]
        for index, (name, answer) in enumerate(answers.items())
    }


def timed(work, *arguments):
    began = time.perf_counter()
    return work(*arguments), time.perf_counter() - began


def rows(students=STUDENTS):
    lessons = {"lesson 7, 3 numbers": "q-learning", "7 questions, 4 of them tasks": EVERY_KIND}
    for name, lesson in lessons.items():
        with TemporaryDirectory() as place:
            folder = Path(place)
            gridstudio.assign(lesson, ["warm"], folder / "warm")
            made, assigning = timed(gridstudio.assign, lesson, ids(students), folder / "week")
            for number, student in enumerate(made.files):
                answers = answers_of(made, number, student, folder, lesson is EVERY_KIND)
                hand_in(made, student, folder / "in" / student / "homework.toml", **answers)
            archive = shutil.make_archive(folder / "in", "zip", folder / "in")
            marks, marking = timed(gridstudio.grade, made.folder, archive, folder / "marks.csv")
            assert 0 < min(marks.scores.values()) < marks.out_of
        for work, seconds in (("assigning to", assigning), ("marking a zip of", marking)):
            label = f"{work} {students}: {name}"
            yield Row(
                label, f"{SECONDS} s", seconds / SECONDS, at_most=1, detail=f"{seconds:.1f} s"
            )
