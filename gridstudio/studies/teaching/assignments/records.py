"""What is handed out, what comes back, and what is made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridstudio.studies.teaching.answers import in_full
from gridstudio.studies.teaching.assignments.changes import Changes
from gridstudio.studies.teaching.lesson import Page


@dataclass(frozen=True)
class Variant:
    """One page as one student has it, with what only the teacher may know of it."""

    changes: Changes = Changes()  # noqa: RUF009 - it is frozen
    fields: dict[str, str] = field(default_factory=dict)  # what fills its texts in
    answer: float | None = None  # to four more decimals than are asked for
    decimals: int = 2
    order: tuple[int, ...] = ()  # the lesson's choices, as the student sees them
    right: tuple[int, ...] = ()  # among the lesson's choices
    targets: tuple[float, ...] = ()
    example: str = ""  # something that reaches the targets

    @property
    def key(self) -> str:
        """The answer, as a student would type it."""
        if self.order:
            return letter(min(map(self.order.index, self.right)))
        if self.answer is None:
            return self.example
        return in_full(self.answer, self.decimals).replace("−", "-")


def letter(position: int) -> str:
    """Return the name of a choice: A to Z, and then its number."""
    return chr(ord("A") + position) if position < 26 else str(position + 1)


def asks(page: Page) -> bool:
    return bool(page.question or page.task)


def question_names(pages: Sequence[Page]) -> dict[str, int]:
    """Return the index of each page that asks something, by its name: q1, q2 and so on."""
    asking = [index for index, page in enumerate(pages) if asks(page)]
    return {f"q{number}": index for number, index in enumerate(asking, 1)}


class Student(NamedTuple):
    id: str
    name: str = ""

    @property
    def label(self) -> str:
        return f"{self.id} {self.name}".strip()


@dataclass(frozen=True)
class Assigned:
    """The teacher's record of one student's file."""

    id: str
    name: str
    stem: str  # of its file's name, which every system can hold
    fingerprint: str  # of its worlds and choices, then a hyphen, then of its wording
    variants: tuple[Variant, ...]  # by page

    @property
    def label(self) -> str:
        return Student(self.id, self.name).label


@dataclass(frozen=True)
class Answer:
    """What was typed, chosen or drawn; or the name of a file that is handed in, and its `data`."""

    text: str = ""
    data: bytes = b""

    def __bool__(self) -> bool:
        return bool(self.text.strip())


@dataclass(frozen=True)
class Submission:
    source: str  # where it was found
    student: str
    answers: Mapping[str, Answer]  # by question
    fingerprint: str = ""  # a form has none
    saved: str = ""  # the time, in UTC, as ISO 8601 writes it


class Problem(NamedTuple):
    """Something for the teacher to know."""

    kind: str  # missing, doubled, damaged, foreign, copied, or note
    subject: str  # a student's id, or a file
    text: str


class Verdict(NamedTuple):
    kind: str  # "right", "blank", or the name of a mistake
    text: str = ""  # for the student, in the same words for everyone who makes this mistake
    details: str = ""  # what is particular to this answer

    @property
    def is_right(self) -> bool:
        return self.kind == "right"


@dataclass
class Marked:
    """One student's marks. Without a submission there are no verdicts."""

    student: Assigned
    submission: Submission | None = None
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    points: dict[str, float] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return round(sum(self.points.values()), 9)
