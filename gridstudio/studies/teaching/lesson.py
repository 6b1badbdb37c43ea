"""A lesson, as its file describes it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gridstudio.core.parameters import Value
from gridstudio.core.text import language, tr
from gridstudio.engine.algorithm import Algorithm
from gridstudio.world.edits import World

Text = Mapping[str, str]  # by language; empty if the lesson leaves it out
FIELD = re.compile(r"\{([a-z][a-z0-9_]+)\}")


def read(text: Text, fields: Mapping[str, str] = {}) -> str:
    """Return a text in the user's language, if it has that one, with its fields filled in."""
    words = text.get(language()) or text.get("en") or next(iter(text.values()), "")
    return FIELD.sub(lambda found: fields.get(found[1], tr("(computing…)")), words)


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


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Text
    summary: Text
    pages: tuple[Page, ...]
