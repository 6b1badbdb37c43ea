"""A student's answer to a task: a world, settings or a file."""

import re
from collections.abc import Mapping

import numpy as np

from gridstudio.core.errors import InputError, LimitError
from gridstudio.core.limits import MAX_ATTACHMENT_BYTES, MAX_SUBMISSION_BYTES
from gridstudio.core.parameters import Value, parse_all
from gridstudio.core.text import tr
from gridstudio.files.assignments.student_file import students_toml
from gridstudio.files.lessons.worlds import world_section
from gridstudio.files.rows import binary
from gridstudio.files.safe import check_file_size
from gridstudio.files.toml_text import Data, field, to_toml
from gridstudio.files.worlds import world_file
from gridstudio.studies.teaching.assignments.changes import page_with_settings
from gridstudio.studies.teaching.assignments.options import changeable
from gridstudio.studies.teaching.lesson import Page
from gridstudio.world.cells import map_rows
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld
from gridstudio.world.table import TableWorld

_LONGEST = 1 << 18  # characters of a world's text
_MOST_STATES = 50_000  # unless the page's own world has more
_SETTING = re.compile(r"([^\s=;,]+)\s*=\s*([^\s=;]+?)[\s;,]*(?=[^\W\d][\w-]*\s*=|\Z)")
_GREEK = {"α": "alpha", "γ": "gamma", "ε": "epsilon", "λ": "lambda"}


def world_as_answer(world: World, page: Page) -> str:
    """Return a drawing as text. If it cannot answer the page's task, say why."""
    world = world.copy()
    if isinstance(world, TableWorld):
        world.origin = None  # so that its rows are written, and not the name of a builder
    text = to_toml(world_section(world))
    answered_page(page, text)
    return text


def answered_page(page: Page, text: str) -> Page:
    """Return a task's page with the student's world or settings in it."""
    assert page.task
    if len(text) > _LONGEST:
        raise _too_large()
    if page.task.kind == "settings":
        return page_with_settings(page, parse_settings(text, page), page.world)
    drawn = _drawn_world(text, page.world)
    rules = drawn.rules.as_dict()
    answered = page_with_settings(page, {name: rules[name] for name in page.task.change}, drawn)
    if answered.world.space.size > max(_MOST_STATES, page.world.space.size):
        raise _too_large()
    return answered


def parse_settings(text: str, page: Page) -> Mapping[str, Value]:
    """Return the settings in a text such as "gamma=0.9; alpha=0.5"."""
    assert page.task
    change, text = page.task.change, text.strip()[:1000].replace("＝", "=").replace("；", ";")
    given = {_GREEK.get(name, name): value for name, value in _SETTING.findall(text)}
    if "=" not in text and len(change) == 1:
        given = {change[0]: text}
    if not given or _SETTING.sub("", text).strip() not in ("", *given.values()):
        raise InputError(tr("Write settings as in gamma=0.9; alpha=0.5."))
    offered = changeable("settings", page.world, page.learners[0])
    return parse_all([offered[name] for name in change], given, tr("This task"))


def check_attachment(data: bytes) -> None:
    """Raise InputError for a file that is too large to hand in, or that is never opened."""
    check_file_size(len(data), MAX_ATTACHMENT_BYTES)
    if not data:
        raise InputError(tr("The file is empty."))
    if data.startswith(binary.ZIP):
        binary.open_archive(data, MAX_SUBMISSION_BYTES)


def _drawn_world(text: str, usual: World) -> World:
    is_map = "=" not in text  # rows, as typed into a form
    data = {"map": re.sub(r"[\s/|,;]+", "\n", text)} if is_map else students_toml(text)
    if ("table" in data) == usual.has_map:
        raise InputError(tr("The answer must be a world of the same kind as the page's."))
    if not isinstance(usual, GridWorld):
        # Either of these could make a few lines stand for millions of transitions.
        if field(data, "table", dict).keys() & {"builder", "packed"}:
            raise _too_large()
        world = _from_table(data)
        if world.space.size * len(world.action_names) > 10 * _MOST_STATES:
            raise _too_large()
        return world
    rows = field(data, "map", str).split()
    if {len(row) for row in rows} != {usual.cols} or len(rows) != usual.rows:
        size = tr(
            "The world must have {rows} rows and {cols} columns.", rows=usual.rows, cols=usual.cols
        )
        raise InputError(size)
    world = _from_table({key: value for key, value in data.items() if key != "schedule"})
    assert isinstance(world, GridWorld)
    world.schedule = usual.schedule
    if is_map:
        before, now = (
            np.array([[*row] for row in map_rows(each.cells)]) for each in (usual, world)
        )
        world.cells[before == now], world.rules = usual.cells[before == now], usual.rules
    painted = world.cells["reward"][~np.isnan(world.cells["reward"])]
    if not np.isin(painted, usual.cells["reward"]).all():
        raise InputError(tr("A cell has been given a reward of its own, which the task forbids."))
    return world


def _from_table(data: Data) -> World:
    """A world's table names no file, module or algorithm that would be looked up."""
    kept = {key: value for key, value in data.items() if key != "suggested"}
    return world_file.world_from_dict(kept | {"format": world_file.FORMAT})


def _too_large() -> LimitError:
    return LimitError(tr("The world is too large to be marked. Draw a smaller one."))
