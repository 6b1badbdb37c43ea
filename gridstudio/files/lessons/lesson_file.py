"""Lesson files: those that ship with Grid Studio, and teachers' own."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridstudio.algorithms.registry import find_algorithm
from gridstudio.core.errors import InputError
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.lessons.assignment_keys import read_points, read_task, read_vary
from gridstudio.files.lessons.quantities import (
    number_in,
    one_of,
    present,
    read_counts,
    read_quantity,
    with_rules,
)
from gridstudio.files.lessons.views import name_of, read_view
from gridstudio.files.lessons.worlds import page_world
from gridstudio.files.resources import resource_folder
from gridstudio.files.safe import PathLike, at, read_text
from gridstudio.files.toml_text import Data, check_keys, field, from_toml, read_format
from gridstudio.runs.run import SEED
from gridstudio.runs.view_choices import Lens
from gridstudio.studies.teaching.lesson import (
    FIELD,
    Choice,
    LearnerSpec,
    Lesson,
    Page,
    PageLook,
    Quantity,
    Question,
    Task,
    Text,
)
from gridstudio.studies.teaching.markup import escaped, is_literal, pieces
from gridstudio.studies.teaching.quantities import NEWER_KINDS
from gridstudio.world.edits import World

# Format 2 adds formulas to the texts, and the keys below. It is written only where needed.
FORMAT = 2
_LESSON_KEYS_2 = ("vary",)
_PAGE_KEYS_2 = ("world_file", "view", "task", "points", "vary")
TOOLS = ("rice", "exercise")
MOST_LEARNERS = 4
USUAL_SPEED = 1000
_LESSON_KEYS = ("format", "title", "summary", "page", *_LESSON_KEYS_2)
QUESTION_KEYS = ("question", "answer", "choice", "pick", "hint", "explanation")
_PAGE_KEYS = (
    *("title", "text", "try", "world", "rules", "learners", "begin", "speed", "lens", "tool"),
    *("facts", *QUESTION_KEYS, *_PAGE_KEYS_2),
)
# The texts of a page and of its choices that may hold formulas. A title holds none.
PROSE_KEYS = ("text", "try", "question", "hint", "explanation", "reply")
_LANGUAGE = re.compile(r"[a-z]{2}")

Section = Mapping[str, Any]
_PAGE = re.compile(r"^\s*\[\[\s*page\s*\]\]", re.MULTILINE)


def course() -> list[Path]:
    """The lessons that ship, in the order in which to take them."""
    return sorted((resource_folder() / "lessons").glob("*.toml"))


def load_lesson(path: PathLike) -> Lesson:
    with at(Path(path).name):
        return parse_lesson(read_text(path), Path(path).absolute().parent)


def parse_lesson(text: str, folder: Path | None = None) -> Lesson:
    return lesson_from_dict(from_toml(text), folder)


def lesson_from_dict(data: Section, folder: Path | None = None) -> Lesson:
    """Return the lesson in a file's table. Its world files are in `folder`; with None, not read."""
    data = upgraded(data)
    pages: list[Page] = []
    for number, section in enumerate(data["page"], 1):
        with at(tr("page {number}", number=number)):
            pages.append(read_page(section, pages[-1] if pages else None, folder))
    if (vary := read_vary(data)) is not None:
        pages = [replace(page, vary=vary) if page.vary is None else page for page in pages]
    return Lesson(text_in(data, "title", required=True), text_in(data, "summary"), tuple(pages))


def upgraded(data: Section) -> Data:
    """Return a copy of a file's table in the newest format. Its pages are yet to be checked."""
    if "map" in data or "table" in data:
        raise InputError(tr("This is a world, not a lesson. Open it from the File menu."))
    if "format" in data:
        read_format(data, FORMAT)
    check_keys(data, _LESSON_KEYS)
    number_in("format", field(data, "format", int), 1, FORMAT)
    _sections(data, "page")
    newest = {**deepcopy(dict(data)), "format": FORMAT}
    if data["format"] == 1:
        for key in _new_keys(data):
            raise InputError(tr("The key '{key}' needs 'format = 2' at the top.", key=key))
        for holder, key in _prose(newest):
            holder[key] = escaped(holder[key])
    return newest


def format_needed(data: Section) -> int:
    """Return the oldest format in which a table of the newest one means the same."""
    literal = all(is_literal(holder[key]) for holder, key in _prose(data))
    return 1 if literal and not _new_keys(data) else 2


def _new_keys(data: Section) -> list[str]:
    of_pages = [key for page in data["page"] for key in _PAGE_KEYS_2 if key in page]
    of_quantities = [kind for page in data["page"] for kind in _kinds(page) if kind in NEWER_KINDS]
    return [key for key in _LESSON_KEYS_2 if key in data] + of_pages + of_quantities


def _kinds(page: Section) -> list[str]:
    """Return the kinds of an unchecked page's answer and facts."""
    facts = page["facts"].values() if isinstance(page.get("facts"), dict) else ()
    asked = (page.get("answer"), *facts)
    return [str(each.get("quantity")) for each in asked if isinstance(each, dict)]


def _prose(data: Section) -> Iterator[tuple[Data, str]]:
    """Yield each text that may hold formulas, as a table and its key there."""
    for page in data["page"]:
        choices = page["choice"] if isinstance(page.get("choice"), list) else []
        for section in (page, *(each for each in choices if isinstance(each, dict))):
            for key in PROSE_KEYS:
                text = section.get(key)
                holder, keys = (text, list(text)) if isinstance(text, dict) else (section, [key])
                yield from ((holder, each) for each in keys if isinstance(holder.get(each), str))


def _sections(data: Section, key: str) -> list[Section]:
    found = data.get(key)
    if not (isinstance(found, list) and found and all(isinstance(each, dict) for each in found)):
        raise InputError(tr("'{key}' must be a list of one or more tables.", key=key))
    return found


def text_in(data: Section, key: str, fields: Sequence[str] = (), required: bool = False) -> Text:
    """Return the text under `key`, by language. It may quote only these `fields`."""
    if key not in data and not required:
        return {}
    given = present(data, key)
    texts = given if isinstance(given, dict) else {"en": field(data, key, str)}
    with at(key):
        for code in texts:
            if not _LANGUAGE.fullmatch(code):
                raise InputError(tr("'{key}' is not a language code, such as en or zh.", key=code))
            found = pieces(field(texts, code, str))
            for name in FIELD.findall(" ".join(each.source for each in found if not each.tex)):
                if name not in fields:
                    problem = tr("There is no fact '{name}' to fill in here.", name=name)
                    raise InputError(
                        f"{problem} {did_you_mean(name, [*fields])}" if fields else problem
                    )
    return {code: words.strip() for code, words in texts.items()}


def read_page(data: Section, before: Page | None = None, folder: Path | None = None) -> Page:
    """Return a page. The world, learners, speed and view carry over from the one `before`."""
    check_keys(data, _PAGE_KEYS)
    carried = before and "world" not in data and "world_file" not in data
    world = with_rules(before.world if before and carried else page_world(data, folder), data)
    learners = before.learners if before and "learners" not in data else _learners(data)
    facts = {}
    for name in (listed := field(data, "facts", dict, {})):
        with at(f"facts.{name}"):
            if not is_fact_name(name):
                raise InputError(tr("Give the fact another name, in two or more small letters."))
            facts[name] = read_quantity(field(listed, name, dict), world, learners)
    with at("begin"):
        check_keys(begin := field(data, "begin", dict, {}), ("steps", "episodes", "sweeps"))
        counts = read_counts(begin)
    speed = data.get("speed", before.speed if before else USUAL_SPEED)
    asks = "task" not in data and any(key in data for key in QUESTION_KEYS)
    return Page(
        title=text_in(data, "title"),
        text=text_in(data, "text", list(facts)),
        trial=text_in(data, "try", list(facts)),
        world=world,
        learners=learners,
        begin=counts,
        speed=math.inf if speed in ("full", math.inf) else number_in("speed", speed, 1, 10**6),
        lens=one_of("lens", data.get("lens", "learned"), [name_of(lens) for lens in Lens]),
        tool=one_of("tool", data["tool"], TOOLS) if "tool" in data else "",
        question=_question(data, world, learners, list(facts)) if asks else None,
        facts=facts,
        view=read_view(data) if "view" in data else before.view if before else PageLook(),
        task=_task(data, world, learners, list(facts)) if "task" in data else None,
        points=read_points(data),
        vary=read_vary(data),
    )


def _task(data: Section, world: World, learners: Sequence[LearnerSpec], facts: list[str]) -> Task:
    for key in ("answer", "choice", "pick"):
        if key in data:
            raise InputError(tr("A page with a 'task' has no '{key}'.", key=key))
    asked = text_in(data, "question", facts, required=True)
    texts = asked, text_in(data, "hint", facts), text_in(data, "explanation", facts)
    with at("task"):
        return read_task(field(data, "task", dict), texts, world, learners)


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
                    text_in(section, "text", required=True),
                    text_in(section, "reply", fields),
                    quantity(field(section, "with", dict)) if scored else None,
                    None if scored else number_in("near", section["near"], -math.inf, math.inf),
                )
            )
    return Question(
        text=text_in(data, "question", facts, required=True),
        answer=None if scored else quantity({}),
        choices=tuple(choices),
        lowest_wins=one_of("pick", data.get("pick", "highest"), ("highest", "lowest")) == "lowest",
        hint=text_in(data, "hint", fields),
        explanation=text_in(data, "explanation", fields),
    )


def is_fact_name(name: str) -> bool:
    return bool(FIELD.fullmatch(f"{{{name}}}")) and not re.fullmatch(r"answer|choice\d+", name)


def is_lesson(path: Path) -> bool:
    """Whether a file is a lesson: TOML with pages, which a world file lacks."""
    return path.suffix.lower() == ".toml" and _PAGE.search(read_text(path)) is not None
