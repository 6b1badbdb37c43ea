"""A lesson, as its file describes it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from gridstudio.core.parameters import Value
from gridstudio.core.text import language, later, tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.runs.view_choices import Feature, PaneLayout, QView
from gridstudio.studies.teaching.markup import pieces
from gridstudio.world.edits import World

Text = Mapping[str, str]  # by language; empty if the lesson leaves it out
FIELD = re.compile(r"\{([a-z][a-z0-9_]+)\}")
# In a formula, the words of \text{...} and its like are no field.
_FIELD_IN_FORMULA = re.compile(rf"\\(?:text\w*|math\w+|operatorname)\{{\w+\}}|{FIELD.pattern}")


def read(text: Text, fields: Mapping[str, str] = {}) -> str:
    """Return a text in the user's language, if it has that one, with its fields filled in.

    It keeps its markup: `markup.plain` gives it for a place that sets no formulas.
    """
    return filled(text.get(language()) or text.get("en") or next(iter(text.values()), ""), fields)


def filled(words: str, fields: Mapping[str, str]) -> str:
    """Return one language's words with their fields filled in."""

    def in_words(found: re.Match[str]) -> str:
        return fields.get(found[1], tr("(computing…)"))

    def in_formula(found: re.Match[str]) -> str:
        return f"{{{fields[found[1]]}}}" if found[1] in fields else found[0]

    return "".join(
        _FIELD_IN_FORMULA.sub(in_formula, source) if tex else FIELD.sub(in_words, source)
        for source, tex, _ in pieces(words)
    )


class LearnerSpec(NamedTuple):
    """One of a page's learners."""

    algorithm: Algorithm
    parameters: Mapping[str, Value]  # all of them
    seed: int


@dataclass(frozen=True, eq=False)
class Quantity:
    """A number for the engine to work out. `quantities.KINDS` says which fields a kind reads."""

    kind: str
    world: World
    learner: LearnerSpec
    decimals: int = 2
    state: int | None = None
    action: int | None = None
    to: int | None = None
    actions: tuple[int, ...] = ()
    policy: str = "optimal"
    epsilon: float = 0.0
    steps: int | None = None
    episodes: int | None = None
    skip: int = 0
    runs: int = 1
    updates: int = 1
    term: str = ""
    feature: int = 1  # counted from 1


@dataclass(frozen=True, eq=False)
class Choice:
    """One answer on offer, judged by its `score`, or by how `near` the page's answer is."""

    text: Text
    reply: Text
    score: Quantity | None
    near: float | None


@dataclass(frozen=True, eq=False)
class Question:
    text: Text
    answer: Quantity | None  # None if each choice has its own
    choices: tuple[Choice, ...]
    lowest_wins: bool
    hint: Text
    explanation: Text


@dataclass(frozen=True, eq=False)
class Condition:
    """What a quantity must come to. With no bound, it must hit a target that the engine sets."""

    quantity: Quantity
    equals: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    above: Quantity | None = None

    @property
    def is_open(self) -> bool:
        return (self.equals, self.at_least, self.at_most, self.above) == (None,) * 4


@dataclass(frozen=True, eq=False)
class Task:
    """Something to make, which the engine judges. `TASK_KINDS` says which fields a kind reads."""

    kind: str
    text: Text
    hint: Text
    explanation: Text
    wants: tuple[Condition, ...] = ()
    change: tuple[str, ...] = ()  # the rules and parameters that the student may set
    policy: str = "optimal"
    tolerance: float = 0.01  # left to its digits, a table of whole numbers would pass
    steps: int = 1


# By name, what may differ between students, with its range if the teacher gives one.
Vary = Mapping[str, tuple[float, float] | None]


class Part(Enum):
    """A part of the window that a page can hide. Files name it by the member's name."""

    ALGORITHM = later("The choice of algorithm")
    EQUATION = later("The algorithm's equation")
    PARAMETERS = later("The algorithm's parameters")
    RULES = later("The world's rules")
    INSPECT = later("The Inspect tab")
    PSEUDOCODE = later("The Pseudocode tab")
    STEP = later("This step")
    PROGRESS = later("Progress")
    SCORE = later("The score in the status line")


@dataclass(frozen=True)
class PageLook:
    """How a page arranges the window."""

    layout: PaneLayout = PaneLayout.USUAL
    layers: frozenset[Feature] | None = None  # None leaves them as the student has them
    q: QView = QView.LOSS
    graph: bool = False  # whether states with coordinates are drawn as a graph
    hidden: frozenset[Part] = frozenset()


@dataclass(frozen=True, eq=False)
class Page:
    title: Text
    text: Text
    trial: Text  # what to try in the window
    world: World
    learners: tuple[LearnerSpec, ...]
    begin: Mapping[str, int]  # the steps or episodes that are made before the student takes over
    speed: float
    lens: str
    tool: str
    question: Question | None
    facts: Mapping[str, Quantity]
    view: PageLook = PageLook()
    task: Task | None = None  # in place of a question
    points: float = 1
    vary: Vary | None = None  # its own, or else the lesson's. None leaves it to the engine


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Text
    summary: Text
    pages: tuple[Page, ...]
