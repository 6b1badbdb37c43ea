"""`gridstudio.assign`."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gridstudio.core.errors import InputError, at
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import expanded, with_encoding
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import did_you_mean, first_few, tr
from gridstudio.files.assignments import assignment_folder as folders
from gridstudio.files.assignments.bundle import Bundle
from gridstudio.files.assignments.roster import checked_roster, file_stems, read_roster
from gridstudio.files.assignments.student_file import StudentFiles, is_student_file
from gridstudio.files.lessons.lesson_file import course, lesson_from_dict
from gridstudio.files.lessons.lesson_writing import lesson_to_toml, self_contained
from gridstudio.files.overwriting import Outputs, input_files
from gridstudio.files.safe import PathLike, read_text
from gridstudio.files.toml_text import from_toml
from gridstudio.runs.run import SEED
from gridstudio.studies.teaching.assignments.options import VARIABLES
from gridstudio.studies.teaching.assignments.records import Assigned, Student, question_names
from gridstudio.studies.teaching.assignments.variants import LessonVariants
from gridstudio.studies.teaching.lesson import Lesson, read

Roster = PathLike | Sequence[str]


@dataclass(frozen=True, repr=False)
class Assignment:
    """What `assign` wrote."""

    folder: Path
    title: str
    files: dict[str, Path]  # by student
    key: dict[str, dict[str, str]]  # by student, then by question
    varies: dict[str, list[str]]  # by question, what differs between students
    questions: list[str]  # a line on each: what varies, or why nothing does
    warnings: list[str]

    def __repr__(self) -> str:
        count = tr(
            "{title}: files for {count:,} students.", title=self.title, count=len(self.files)
        )
        return "\n".join([count, *self.questions, *self.warnings])


@checked
def assign(
    lesson: PathLike,
    students: Roster,
    out: PathLike,
    *,
    seed: int = 0,
    encoding: str | None = None,
    overwrite: bool = False,
    progress: Progress = no_progress,
) -> Assignment:
    """Give each student their own variant of a lesson, as homework, and write the key.

    It is no secure exam: Grid Studio can work the answers out.

    Parameters:
        lesson: a lesson file, or the name or number of one that ships, such as "q-learning".
        students: a roster with the column `student`, or a list of ids.
        out: the folder to write. Hand out only what is in its folder `students`.
        seed: another gives every student another variant, as for a resit.
        encoding: of the roster, if that is not UTF-8, such as "gbk".
        overwrite: also replace files that are not as an earlier `assign` left them.
        progress: called with the share done. It cancels by raising.

    Example:
        print(gridstudio.assign("q-learning", ["007", "008"], "week7"))
    """
    seed, notes, path = SEED.parse_int(seed), list[str](), find_lesson(lesson)
    folder = expanded(out)
    roster = to_roster(students, encoding, notes)
    earlier = _earlier(folder)
    stems = file_stems([each.id for each in roster], {each.id: each.stem for each in earlier})
    names = {student: folders.student_file_name(stem) for student, stem in stems.items()}
    outputs = Outputs(input_files(path, students), overwrite)
    bundle = Bundle(folder, folders.STUDENTS, outputs, listed_inside=False)
    bundle.check([folders.KEY, folders.RECORD, *names.values()])
    with at(path.name):
        if is_student_file(text := read_text(path)):
            raise InputError(tr("This is one student's file. Give the lesson that it came from."))
        data = self_contained(from_toml(text), path.absolute().parent)
        taught = lesson_from_dict(data)
        variants = LessonVariants(taught, seed, lambda share: progress(None))
        maker, files, assigned = StudentFiles(data, taught), {}, []
        for done, student in enumerate(roster):
            progress(done / len(roster))
            own = variants.of(student.id)
            files[student.id], fingerprint = maker.make(student, own)
            assigned.append(Assigned(*student, stems[student.id], fingerprint, own))
    record = folders.Record(folders.FORMAT, lesson_to_toml(data), variants.usual, tuple(assigned))
    varies, lines = _describe(taught, variants, assigned, notes)
    bundle.write(folders.folder_files(taught, record, files))
    key: dict[str, dict[str, str]] = {}
    for student_id, question, answer in folders.key_rows(taught, record):
        key.setdefault(student_id, {})[question] = answer
    paths = {each.id: folder / names[each.id] for each in roster}
    notes += _on_earlier(earlier, assigned)
    return Assignment(folder, read(taught.title), paths, key, varies, lines, notes)


def find_lesson(given: PathLike) -> Path:
    """Return a lesson's file, given its path, or the name or the number of one that ships."""
    path = expanded(given)
    if os.path.isfile(path) or len(path.parts) > 1:  # noqa: PTH113 (it never raises)
        return path
    name = re.sub(r"[\s_]+", "-", path.name.lower().removesuffix(".toml"))
    shipped = {each.stem.partition("-")[2]: each for each in course()}
    for words, file in shipped.items():
        if name in (words, file.stem) or name.zfill(2) == file.stem[:2]:
            return file
    problem = tr("There is no file or lesson '{name}'.", name=os.fspath(given))
    raise InputError(problem if path.suffix else f"{problem} {did_you_mean(name, list(shipped))}")


def to_roster(students: Roster, encoding: str | None, notes: list[str]) -> list[Student]:
    """Return the students in a file, or in a list of ids."""
    if isinstance(students, str | os.PathLike):
        return read_roster(with_encoding(encoding, students)[0], notes)
    refuse_encoding(encoding)
    ids = list(students)
    if not all(isinstance(each, str) or hasattr(each, "__index__") for each in ids):
        raise refusal("students", tr("a path, or a list of ids"), students)
    return checked_roster((Student(str(each)) for each in ids), notes)


def refuse_encoding(encoding: str | None) -> None:
    """Raise InputError for an encoding that is given where no roster is read."""
    if encoding is not None:
        raise InputError(tr("'encoding' is for a roster's file, and none is given."))


def _earlier(folder: Path) -> Sequence[Assigned]:
    with suppress(InputError, OSError):
        return folders.read_record(folder)[1].students
    return ()


def _on_earlier(earlier: Sequence[Assigned], assigned: Iterable[Assigned]) -> list[str]:
    now = {each.id: each.fingerprint.partition("-")[0] for each in assigned}
    changed = [e.id for e in earlier if not e.fingerprint.startswith(now.get(e.id, ""))]
    notes = []
    if changed:
        text = tr(
            "These students had other variants in this folder, which can no longer be marked with "
            "it: {students}. Hand their files out again.",
            students=first_few(changed),
        )
        notes.append(text)
    if dropped := [each.id for each in earlier if each.id not in now]:
        text = tr(
            "These students were in this folder, but are not on this roster, and will not be "
            "marked: {students}. To keep them, assign again with the whole class.",
            students=first_few(dropped),
        )
        notes.append(text)
    return notes


def _describe(
    lesson: Lesson, variants: LessonVariants, assigned: Sequence[Assigned], notes: list[str]
) -> tuple[dict[str, list[str]], list[str]]:
    """Return what varies in each question, and a line on each. Add any warnings to `notes`."""
    groups = {id(group.pages[-1]): group for group in variants.groups}
    varies, lines = {}, []
    for name, index in question_names(lesson.pages).items():
        page, own = lesson.pages[index], [each.variants[index] for each in assigned]
        group = groups[id(page)]
        varied = {each for variant in own for each in variant.changes.names}
        varies[name] = [each for each in VARIABLES if each in varied]
        titles = [tr(VARIABLES[each].title) for each in varies[name]]
        titles += [tr("Order of the choices")] if len({each.order for each in own}) > 1 else []
        titles += [tr("Target")] if own[0].targets else []
        said = [
            tr("Varies: {names}.", names=", ".join(titles)) if titles else tr("The same for all.")
        ]
        if varied and page.question and not own[0].order:
            count = len({variant.key for variant in own})
            said.append(tr("Different answers: {count:,}.", count=count))
        unused = [each for each in page.vary or () if each not in varied]
        if not varied or unused:
            said += list(dict.fromkeys(group.freedom.reasons))[:2]
        lines.append(f"{name}: {' '.join(said)}")
        notes += [f"{name}: {warning}" for warning in group.warnings()]
    return varies, lines
