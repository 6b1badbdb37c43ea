"""`gridstudio.grade`."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gridstudio.api.judge_task import judge_task
from gridstudio.api.table_frame import to_frame
from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import expanded, with_encoding
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import language as current_language
from gridstudio.core.text import tr
from gridstudio.drawing.language import in_language
from gridstudio.files.assignments import assignment_folder as folders
from gridstudio.files.assignments.marks_files import MarksFiles
from gridstudio.files.assignments.submissions import Collector
from gridstudio.files.overwriting import Outputs
from gridstudio.files.safe import PathLike, read_bytes
from gridstudio.studies.teaching.assignments import reports
from gridstudio.studies.teaching.assignments.grading import ClassMarks, Marker
from gridstudio.studies.teaching.assignments.records import Problem


@dataclass(frozen=True, repr=False)
class Marks:
    """What `grade` found."""

    scores: dict[str, float]  # by student
    out_of: float
    mistakes: dict[str, dict[str, str]]  # by student, then by question: the kind of each
    feedback: dict[str, str]  # by student
    problems: list[Problem]  # each has a `kind`, a `subject` and a `text`
    report: str  # on the class
    details: ClassMarks
    inputs: tuple[Path, ...]  # the files that were read, which it never writes over
    language: str  # of its texts
    written: list[Path] = field(default_factory=list)

    @checked
    def export(self, path: PathLike, *, overwrite: bool = False) -> list[Path]:
        """Write the marks, with a workbook, the feedback and the report beside them.

        Parameters:
            path: a .csv or .xlsx file.
            overwrite: also replace files that are not as an earlier export left them.

        Example:
            gridstudio.assign("q-learning", ["007"], "week7")
            gridstudio.grade("week7", "week7/key.csv").export("marks.csv")
        """
        files = MarksFiles(expanded(path), Outputs(self.inputs, overwrite))
        files.check([each.student.stem for each in self.details.students])
        with in_language(self.language):
            files.write(self.details)
        return files.paths

    @checked
    def to_frame(self) -> Any:
        """Return a pandas DataFrame with a row for each student, as in the marks' file.

        Example:
            gridstudio.assign("q-learning", ["007"], "week7")
            gridstudio.grade("week7", "week7/key.csv").to_frame()
        """
        header, rows = reports.mark_rows(self.details)
        return to_frame({name: [row[at] for row in rows] for at, name in enumerate(header)})

    def __repr__(self) -> str:
        return self.report.rstrip()


@checked
def grade(
    assignment: PathLike,
    submissions: PathLike | Sequence[PathLike],
    out: PathLike | None = None,
    *,
    language: str | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
    progress: Progress = no_progress,
) -> Marks:
    """Mark a class's submissions, and name each mistake. No student's code is run.

    Parameters:
        assignment: the folder that `assign` wrote.
        submissions: a student's file, a folder or zip of them, or a table shaped like the key;
            or a list of these.
        out: a .csv or .xlsx file for the marks. The feedback and the report go beside it.
        language: of the feedback and the report, "en" or "zh".
        encoding: of a table of answers, if that is not UTF-8, such as "gbk".
        overwrite: also replace files that are not as an earlier `grade` left them.
        progress: called with the share done. It cancels by raising.

    Example:
        gridstudio.assign("q-learning", ["007", "008"], "week7")
        print(gridstudio.grade("week7", "week7/key.csv", "marks.csv").scores)
    """
    with in_language(language):
        return _grade(
            expanded(assignment), _sources(submissions), out, encoding, overwrite, progress
        )


def _grade(
    folder: Path,
    sources: list[Path],
    out: PathLike | None,
    encoding: str | None,
    overwrite: bool,
    progress: Progress,
) -> Marks:
    with_encoding(encoding, "answers.csv")  # refuses an unknown one
    lesson, record = folders.read_record(folder)
    ours = [folder / folders.RECORD, folder / folders.KEY]
    earlier: list[Path] = []
    if out is not None:
        files = MarksFiles(expanded(out), Outputs((*ours, *sources), overwrite))
        files.check([each.stem for each in record.students])
        earlier = files.bundle.earlier_files
    collector = Collector([*ours, *earlier], encoding, progress)
    collector.collect(sources)
    problems = collector.problems
    if ours[1].is_file() and read_bytes(ours[1]) != folders.key_bytes(lesson, record):
        text = tr("It has been changed, but marking goes by {name}.", name=folders.RECORD)
        problems.append(Problem("note", folders.KEY, text))
    marker = Marker(lesson, record.usual, record.students, judge_task, progress)
    marks = _result(marker.mark(collector.submissions, problems), (*ours, *collector.files))
    return marks if out is None else replace(marks, written=marks.export(out, overwrite=overwrite))


def _sources(given: PathLike | Sequence[PathLike]) -> list[Path]:
    listed = [given] if isinstance(given, str | os.PathLike) else list(given)
    if not listed or not all(isinstance(each, str | os.PathLike) for each in listed):
        raise refusal("submissions", tr("a path, or a list of paths"), given)
    sources = [expanded(each) for each in listed]
    # A slip of the finger must not give the whole class 0.
    if not any(map(os.path.exists, sources)):
        raise InputError(tr("There is no file or folder '{name}'.", name=sources[0]))
    return sources


def _result(marks: ClassMarks, inputs: tuple[Path, ...]) -> Marks:
    students = {each.student.id: each for each in marks.students}
    mistakes = {
        student: {
            name: verdict.kind for name, verdict in each.verdicts.items() if not verdict.is_right
        }
        for student, each in students.items()
    }
    return Marks(
        {student: each.score for student, each in students.items()},
        marks.out_of,
        mistakes,
        {student: reports.feedback(marks, each) for student, each in students.items()},
        marks.problems,
        reports.class_report(marks),
        marks,
        inputs,
        current_language(),
    )
