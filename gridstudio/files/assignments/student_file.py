"""A student's file: their variant of a lesson, without answers. With theirs, it is a submission.

It is a lesson's table with a section `[assignment]`. A page that asks for a number or a choice has
`question` with `decimals` or `choices`, and nothing of the quantity that answers it.
"""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from gridstudio.core.errors import InputError, at
from gridstudio.core.parameters import parse_whole
from gridstudio.core.text import tr
from gridstudio.files.lessons.assignment_keys import BOUNDS
from gridstudio.files.lessons.lesson_file import QUESTION_KEYS, lesson_from_dict, text_in
from gridstudio.files.lessons.lesson_writing import head_to_toml, page_to_toml
from gridstudio.files.lessons.worlds import world_section
from gridstudio.files.safe import PathLike, read_text
from gridstudio.files.toml_text import Data, field, from_toml, read_format, to_toml
from gridstudio.studies.teaching.assignments.changes import Changes, changed_world, same_map
from gridstudio.studies.teaching.assignments.giveaways import giveaways
from gridstudio.studies.teaching.assignments.records import (
    Answer,
    Student,
    Submission,
    Variant,
    asks,
)
from gridstudio.studies.teaching.assignments.wording import (
    choice_texts,
    student_text,
    trial_text,
)
from gridstudio.studies.teaching.lesson import Lesson, Page, Text

FORMAT = 1
_NOTICE = (
    "# Homework for Grid Studio. Open this file there, answer, and choose Save submission.\n"
    "# 这是 Grid Studio 的作业。请用它打开本文件，作答后选择“保存提交文件”。\n"
)
_HEADER = re.compile(r"^[ \t]*\[assignment\]", re.MULTILINE)
_FIRST_PAGE = re.compile(r"^[ \t]*\[\[page\]\]", re.MULTILINE)
# A key of very many parts takes TOML's parser time and memory by the square.
_DEEP_KEY = re.compile(r"""(?<![\w-])(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){60}""")
_TEACHERS_KEYS = (*QUESTION_KEYS, "facts", "vary", "rules", "world_file", "text", "try", "title")
_SETUP_KEYS = ("world", "learners", "decimals", "choices", "task")
_ASKING_KEYS = ("decimals", "choices", "own")


@dataclass(frozen=True)
class Asked:
    """A question as the student has it. With a task, its page holds the rest."""

    name: str
    text: Text
    decimals: int
    choices: tuple[Text, ...]


@dataclass(frozen=True)
class StudentPage:
    page: Page  # it has no `question`
    asked: Asked | None
    own: tuple[str, ...]  # the `VARIABLES` that are the student's own


@dataclass(frozen=True)
class StudentFile:
    title: Text
    student: Student
    pages: tuple[StudentPage, ...]
    submission: Submission  # with no answers, as it is handed out
    table: Data  # all but the answers

    def with_answers(self, answers: Mapping[str, Answer], saved: str) -> "StudentFile":
        return replace(self, submission=replace(self.submission, answers=answers, saved=saved))

    def as_bytes(self) -> bytes:
        return _encode(self.table, self.submission)


class StudentFiles:
    """Makes each student's file. `data` is the lesson's self-contained table."""

    def __init__(self, data: Data, lesson: Lesson) -> None:
        self._data, self._pages = data, lesson.pages
        self._worlds: dict[tuple[int, Changes], Data] = {}
        self._scenes = [
            [index for index, other in enumerate(lesson.pages) if same_map(page, other)]
            for page in lesson.pages
        ]

    def make(self, student: Student, variants: Sequence[Variant]) -> tuple[bytes, str]:
        """Return a student's file, and its fingerprint."""
        pages, learners = [], list[Data]()
        for index, section in enumerate(self._data["page"]):
            learners = section.get("learners", learners)
            pages.append(self._page(index, learners, variants))
        setup = [[page.get(key) for key in _SETUP_KEYS] for page in pages]
        wording = [page.get("question") for page in pages]
        fingerprint = f"{_digest([self._data['title'], student.id, setup])}-{_digest(wording)}"
        header = {"format": FORMAT, "student": student.id, "name": student.name}
        table = {
            "format": self._data["format"],
            "title": self._data["title"],
            "assignment": header | {"fingerprint": fingerprint},
            "page": pages,
        }
        return _encode(table), fingerprint

    def _page(self, index: int, learners: list[Data], variants: Sequence[Variant]) -> Data:
        section, page, variant = self._data["page"][index], self._pages[index], variants[index]
        changes = variant.changes
        withheld = {each.fact: each.question for each in giveaways(self._pages, variants, index)}
        asked = page.question or page.task
        texts = {"title": page.title, "text": page.text, "try": trial_text(page)}
        texts["question"] = asked.text if asked else {}
        data: Data = {
            key: student_text(text, page, variant, withheld) for key, text in texts.items() if text
        }
        data |= {key: value for key, value in section.items() if key not in _TEACHERS_KEYS}
        # An exercise would mark, and then show, the very update that may be asked for.
        if asks(page) and page.tool == "exercise":
            del data["tool"]
        if variant.order:
            data["choices"] = choice_texts(page, variant)
        elif page.question:
            data["decimals"] = variant.decimals
        elif variant.targets:
            data["task"] = _with_targets(section["task"], variant.targets)
        own = {name for other in self._scenes[index] for name in variants[other].changes.names}
        data |= {"own": sorted(own)} if own else {}
        rate = {} if changes.alpha is None else {"alpha": changes.alpha}
        data["learners"] = [
            given | rate | {"seed": (learner.seed + changes.seed) % 2**32}
            for given, learner in zip(learners, page.learners, strict=True)
        ]
        return data | {"world": self._world(index, changes)}

    def _world(self, index: int, changes: Changes) -> Data:
        if (key := (index, replace(changes, seed=0, alpha=None))) not in self._worlds:
            world = changed_world(self._pages[index].world, changes)
            world.description = ""  # it may quote the lesson's numbers, or an answer
            self._worlds[key] = world_section(world)
        return self._worlds[key]


def _with_targets(task: Data, targets: Sequence[float]) -> Data:
    left = iter(targets)
    wants = [
        want if want.keys() & {*BOUNDS, "above"} else want | {"equals": next(left)}
        for want in task["wants"]
    ]
    return task | {"wants": wants}


def _digest(value: Any) -> str:
    return sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def _encode(table: Data, submission: Submission | None = None) -> bytes:
    """The answers come before the pages, which marking then has no need to read."""
    head = {key: table[key] for key in ("format", "title")}
    sections = {"assignment": table["assignment"]}
    if submission:
        answers = {name: _answer_table(each) for name, each in submission.answers.items() if each}
        sections["submission"] = {"saved": submission.saved, **answers}
    parts = [_NOTICE + head_to_toml(head) + to_toml(sections), *map(page_to_toml, table["page"])]
    return "\n".join(parts).encode(errors="replace")


def _answer_table(answer: Answer) -> Data:
    attached = {"data": base64.encodebytes(answer.data).decode()} if answer.data else {}
    return {"answer": answer.text} | attached


def is_student_file(text: str) -> bool:
    return _HEADER.search(text) is not None


def students_toml(text: str) -> Data:
    """Return the table in TOML that a student may have tampered with."""
    if _DEEP_KEY.search(text):
        raise InputError(tr("The file is damaged."))
    return from_toml(text)


def parse_submission(text: str, source: str) -> Submission:
    """Return whose a file is, and its answers. Its pages are not read."""
    if not (pages := _FIRST_PAGE.search(text)):
        raise InputError(tr("The file is cut short."))
    return _submission(students_toml(text[: pages.start()]), source)


def _submission(table: Data, source: str) -> Submission:
    header, answers = field(table, "assignment", dict), {}
    read_format(header, FORMAT)
    section = field(table, "submission", dict, {})
    for name in section.keys() - {"saved"}:
        with at(name[:20]):
            given = field(section, name, dict)
            try:
                data = base64.b64decode(field(given, "data", str, ""))
            except ValueError:
                raise InputError(tr("The file is damaged.")) from None
            # Whoever edits the file by hand may leave a number's quotes out.
            is_bare = isinstance(given.get("answer"), int | float)
            typed = str(given["answer"]) if is_bare else field(given, "answer", str)
            answers[name] = Answer(typed, data)
    student, fingerprint = (field(header, key, str) for key in ("student", "fingerprint"))
    saved = field(section, "saved", str, "")
    return Submission(source, student, dict(sorted(answers.items())), fingerprint or "none", saved)


def load_student_file(path: PathLike) -> StudentFile:
    with at(Path(path).name):
        return parse_student_file(read_text(path), Path(path).name)


def parse_student_file(text: str, source: str = "") -> StudentFile:
    table = students_toml(text)
    submission = _submission(table, source)
    table.pop("submission", None)
    sections = [each for each in field(table, "page", list) if isinstance(each, dict)]
    plain = [
        {
            key: value
            for key, value in section.items()
            if key not in _ASKING_KEYS and (key != "question" or "task" in section)
        }
        for section in sections
    ]
    rest = {key: value for key, value in table.items() if key != "assignment"}
    lesson, pages, count = lesson_from_dict(rest | {"page": plain}), [], 0
    for number, (page, section) in enumerate(zip(lesson.pages, sections, strict=True), 1):
        with at(tr("page {number}", number=number)):
            count += "question" in section
            asked = _asked(section, f"q{count}") if "question" in section else None
            pages.append(StudentPage(page, asked, tuple(map(str, field(section, "own", list, [])))))
    student = Student(submission.student, field(table["assignment"], "name", str, ""))
    return StudentFile(lesson.title, student, tuple(pages), submission, table | {"page": sections})


def _asked(section: Data, name: str) -> Asked:
    choices = (
        text_in({"choices": each}, "choices") for each in field(section, "choices", list, [])
    )
    decimals = parse_whole("decimals", section.get("decimals", 2), 0, 11)
    return Asked(name, text_in(section, "question"), decimals, tuple(choices))
