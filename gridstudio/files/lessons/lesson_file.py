"""Lesson files: those that ship with Grid Studio, and teachers' own."""

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.lessons.quantities import (
    number_in,
    one_of,
    present,
    read_counts,
    read_quantity,
    with_rules,
)
from gridstudio.files.resources import resource_folder
from gridstudio.files.safe import PathLike, at, read_text
from gridstudio.files.toml_text import check_keys, field, from_toml, read_format
from gridstudio.files.worlds import world_file
from gridstudio.files.worlds.presets import load_preset
from gridstudio.runs.run import SEED
from gridstudio.studies.teaching.lesson import (
    FIELD,
    Choice,
    LearnerSpec,
    Lesson,
    Page,
    Quantity,
    Question,
    Text,
)
from gridstudio.world.edits import World

FORMAT = 1
LENSES = ("learned", "exact", "error", "visits", "wrong")
TOOLS = ("rice", "exercise")
MOST_LEARNERS = 4
_QUESTION_KEYS = ("question", "answer", "choice", "pick", "hint", "explanation")
_PAGE_KEYS = (
    *("title", "text", "try", "world", "rules", "learners", "begin", "speed", "lens", "tool"),
    *("facts", *_QUESTION_KEYS),
)
_LANGUAGE = re.compile(r"[a-z]{2}")

Section = Mapping[str, Any]
_PAGE = re.compile(r"^\s*\[\[\s*page\s*\]\]", re.MULTILINE)


def course() -> list[Path]:
    """The lessons that ship, in the order in which to take them."""
    return sorted((resource_folder() / "lessons").glob("*.toml"))


def load_lesson(path: PathLike) -> Lesson:
    with at(Path(path).name):
        return parse_lesson(read_text(path))


def parse_lesson(text: str) -> Lesson:
    data = from_toml(text)
    if "map" in data or "table" in data:
        raise InputError(tr("This is a world, not a lesson. Open it from the File menu."))
    if "format" in data:
        read_format(data, FORMAT)
    check_keys(data, ("format", "title", "summary", "page"))
    number_in("format", field(data, "format", int), 1, FORMAT)
    pages: list[Page] = []
    for number, section in enumerate(_sections(data, "page"), 1):
        with at(tr("page {number}", number=number)):
            pages.append(_page(section, pages[-1] if pages else None))
    return Lesson(_text(data, "title", required=True), _text(data, "summary"), tuple(pages))


def _sections(data: Section, key: str) -> list[Section]:
    found = data.get(key)
    if not (isinstance(found, list) and found and all(isinstance(each, dict) for each in found)):
        raise InputError(tr("'{key}' must be a list of one or more tables.", key=key))
    return found


def _text(data: Section, key: str, fields: Sequence[str] = (), required: bool = False) -> Text:
    if key not in data and not required:
        return {}
    given = present(data, key)
    texts = given if isinstance(given, dict) else {"en": field(data, key, str)}
    with at(key):
        for code in texts:
            if not _LANGUAGE.fullmatch(code):
                raise InputError(tr("'{key}' is not a language code, such as en or zh.", key=code))
            for name in FIELD.findall(field(texts, code, str)):
                if name not in fields:
                    problem = tr("There is no fact '{name}' to fill in here.", name=name)
                    raise InputError(
                        f"{problem} {did_you_mean(name, [*fields])}" if fields else problem
                    )
    return {code: words.strip() for code, words in texts.items()}


def _page(data: Section, before: Page | None) -> Page:
    """The world, the learners and the speed carry over from the page before."""
    check_keys(data, _PAGE_KEYS)
    world = with_rules(before.world if before and "world" not in data else _world(data), data)
    learners = before.learners if before and "learners" not in data else _learners(data)
    facts = {}
    for name in (listed := field(data, "facts", dict, {})):
        with at(f"facts.{name}"):
            if not FIELD.fullmatch(f"{{{name}}}") or re.fullmatch(r"answer|choice\d+", name):
                raise InputError(tr("Give the fact another name, in two or more small letters."))
            facts[name] = read_quantity(field(listed, name, dict), world, learners)
    with at("begin"):
        check_keys(begin := field(data, "begin", dict, {}), ("steps", "episodes", "sweeps"))
        counts = read_counts(begin)
    speed = data.get("speed", before.speed if before else 1000)
    asks = any(key in data for key in _QUESTION_KEYS)
    return Page(
        title=_text(data, "title"),
        text=_text(data, "text", list(facts)),
        trial=_text(data, "try", list(facts)),
        world=world,
        learners=learners,
        begin=counts,
        speed=math.inf if speed in ("full", math.inf) else number_in("speed", speed, 1, 10**6),
        lens=one_of("lens", data.get("lens", "learned"), LENSES),
        tool=one_of("tool", data["tool"], TOOLS) if "tool" in data else "",
        question=_question(data, world, learners, list(facts)) if asks else None,
        facts=facts,
    )


def _world(data: Section) -> World:
    given = present(data, "world")
    with at("world"):
        if isinstance(given, dict):
            return world_file.world_from_dict({"format": world_file.FORMAT, **given})
        return load_preset(str(given))


def _learners(data: Section) -> tuple[LearnerSpec, ...]:
    sections, learners = _sections(data, "learners"), []
    if len(sections) > MOST_LEARNERS:
        raise InputError(tr("A page can have at most {count} learners.", count=MOST_LEARNERS))
    with at("learners"):
        for section in sections:
            algorithm = find_algorithm(field(section, "algorithm", str))
            given = {key: section[key] for key in section if key not in ("algorithm", "seed")}
            seed = SEED.parse_int(section.get("seed", 0))
            learners.append(LearnerSpec(algorithm, algorithm.resolve(given), seed))
    return tuple(learners)


def _question(
    data: Section, world: World, learners: Sequence[LearnerSpec], facts: list[str]
) -> Question:
    asked = field(data, "answer", dict)
    sections = _sections(data, "choice") if "choice" in data else []
    scored = any("with" in section for section in sections)
    fields = [f"choice{index + 1}" for index in range(len(sections))] if scored else ["answer"]
    fields += facts

    def quantity(changes: Section) -> Quantity:
        with at("answer"):
            return read_quantity({**asked, **changes}, world, learners)

    choices = []
    for number, section in enumerate(sections, 1):
        with at(tr("choice {number}", number=number)):
            check_keys(section, ("text", "reply", "with", "near"))
            if ("with" in section, "near" in section) != (scored, not scored):
                raise InputError(tr("Give every choice a 'with', or else every choice a 'near'."))
            choices.append(
                Choice(
                    _text(section, "text", required=True),
                    _text(section, "reply", fields),
                    quantity(field(section, "with", dict)) if scored else None,
                    None if scored else number_in("near", section["near"], -math.inf, math.inf),
                )
            )
    return Question(
        text=_text(data, "question", facts, required=True),
        answer=None if scored else quantity({}),
        choices=tuple(choices),
        lowest_wins=one_of("pick", data.get("pick", "highest"), ("highest", "lowest")) == "lowest",
        hint=_text(data, "hint", fields),
        explanation=_text(data, "explanation", fields),
    )


def is_lesson(path: Path) -> bool:
    """Whether a file is a lesson: TOML with pages, which a world file lacks."""
    return path.suffix.lower() == ".toml" and _PAGE.search(read_text(path)) is not None
