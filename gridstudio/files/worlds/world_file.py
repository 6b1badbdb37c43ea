"""World files, and worlds and edits as plain data for the files that embed them."""

import re
from collections.abc import Mapping
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.parameters import Value
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import tr
from gridstudio.files.importers.file_format import FileFormat
from gridstudio.files.safe import PathLike, at, check_file_size, write_bytes
from gridstudio.files.toml_text import Data, check_keys, field, from_toml, read_format
from gridstudio.files.toml_text import to_toml as to_toml
from gridstudio.files.worlds.grid_section import (
    GRID_KEYS,
    grid_format,
    grid_from_dict,
    grid_to_dict,
    paint_from_dict,
    paint_to_dict,
)
from gridstudio.files.worlds.table_section import needs_format_2, table_from_dict, table_to_dict
from gridstudio.world.edits import Edit, Replace, SetRules, World
from gridstudio.world.grid import GridWorld, Paint
from gridstudio.world.rules import Rules

# Format 2 adds a table's positions, coordinates, noise and builder. Only a file that needs it
# is written in it.
# To a grid it adds keys, doors, one-way cells, noise and the weights of starts.
FORMAT = 3
_HEADER_KEYS = ("format", "name", "description", "rules", "suggested")
# TOML has no null.
_UNSET = "unset"


class LessonNotWorld(InputError):
    """A lesson's file was given where a world's was expected."""


def dumps(world: World, progress: Progress = no_progress) -> str:
    """The world's file. If it was read from one, that text with only what has changed since."""
    data = world_to_dict(world, progress)
    if not world.source_text:
        return to_toml(data)
    # Imported here, since only saving a file again needs tomlkit.
    from gridstudio.files.worlds.toml_patch import patch_toml
    from gridstudio.files.worlds.world_spelling import respelled

    written = from_toml(world.source_text)
    return patch_toml(world.source_text, written, respelled(world, data, written))


def loads(text: str) -> World:
    data = from_toml(text)
    if "task" in data and "world" in data:
        raise InputError(tr("This describes a run, not a world. Give it to 'gridstudio rerun'."))
    if "page" in data:
        raise LessonNotWorld(tr("This is a lesson or an assignment. Open it in the window."))
    world = world_from_dict(data)
    if world.suggested:
        with at("[suggested]"):
            _check_suggested(world.suggested)
    world.source_text = text
    return world


def save_world(world: World, path: PathLike, progress: Progress = no_progress) -> None:
    data = dumps(world, progress).encode()
    # A file that could not be opened again must not replace one that can.
    check_file_size(len(data))
    progress(1.0)
    write_bytes(path, data)


def world_to_dict(world: World, progress: Progress = no_progress) -> Data:
    rules, defaults = _rules_to_dict(world.rules), Rules().as_dict()
    if isinstance(world, GridWorld):
        body, version = grid_to_dict(world, progress), grid_format(world)
    else:
        body = {"table": table_to_dict(world)}
        version = 2 if needs_format_2(body["table"]) else 1
        rules = {key: rules[key] for key in rules if key == "gamma" or rules[key] != defaults[key]}
    header = {
        "format": max(version, 2) if "reward_sd" in rules else version,
        "name": world.name,
        "description": world.description,
        "rules": spell_unset(rules),
        "suggested": spell_unset(world.suggested),
    }
    return {key: value for key, value in header.items() if value} | body


def world_from_dict(data: Mapping[str, Any]) -> World:
    _check_format(data)
    _check_places(data)
    world: World
    if "table" in data:
        check_keys(data, (*_HEADER_KEYS, "table"))
        with at("[table]"):
            world = table_from_dict(field(data, "table", dict))
    else:
        check_keys(data, (*_HEADER_KEYS, *GRID_KEYS, "table"))
        world = grid_from_dict(data)
    world.name = field(data, "name", str, "")
    world.description = field(data, "description", str, "")
    world.rules = _read_rules(data)
    world.suggested = _read_suggested(field(data, "suggested", dict, {}))
    return world


def edit_to_dict(edit: Edit) -> Data:
    if isinstance(edit, Paint):
        return paint_to_dict(edit)
    if isinstance(edit, SetRules):
        return {"rules": spell_unset(_rules_to_dict(edit.rules))}
    assert isinstance(edit, Replace), "no run records where states are drawn"
    return {"shift": [int(offset) for offset in edit.shift], "world": world_to_dict(edit.world)}


def edit_from_dict(data: Mapping[str, Any], world: World | None = None) -> Edit:
    """Return the edit that `data` describes. If `world` is given, the edit must fit it."""
    edit: Edit
    if "rules" in data:
        check_keys(data, ("rules",))
        return SetRules(_read_rules(data))
    if "world" in data:
        check_keys(data, ("shift", "world"))
        shift = field(data, "shift", list, [0, 0])
        if [type(offset) for offset in shift] != [int, int]:
            raise InputError(tr("'shift' must be two whole numbers."))
        edit = Replace(world_from_dict(field(data, "world", dict)), (shift[0], shift[1]))
        fits = type(edit.world) is type(world)
    elif isinstance(world, GridWorld):
        return paint_from_dict(data, (world.rows, world.cols))
    else:
        edit, fits = paint_from_dict(data), False
    if world is not None and not fits:
        raise InputError(tr("The edit is for another kind of world."))
    return edit


def _check_format(data: Mapping[str, Any]) -> None:
    if "format" not in data:
        check_keys(data, (*_HEADER_KEYS, *GRID_KEYS, "table"))
        raise InputError(tr("A world file must begin with 'format = {ours}'.", ours=1))
    if read_format(data, FORMAT) < 1:
        raise InputError(tr("A world file must begin with 'format = {ours}'.", ours=1))


def _check_places(data: Mapping[str, Any]) -> None:
    """Refuse a right key in the wrong section, and say where it belongs."""
    for key in Rules().as_dict():
        if key in data:
            raise InputError(tr("'{key}' belongs under [rules].", key=key))
    if any(isinstance(section, dict) and "map" in section for section in data.values()):
        raise InputError(tr("'map' belongs above the first line in square brackets."))


def _rules_to_dict(rules: Rules) -> dict[str, Value]:
    """Every rule, but the one that format 1 lacks only if it is in use."""
    return {name: value for name, value in rules.as_dict().items() if name != "reward_sd" or value}


def _read_rules(data: Mapping[str, Any]) -> Rules:
    settings = field(data, "rules", dict, {})
    with at("[rules]"):
        return Rules().changed(**settings)


def _read_suggested(settings: Mapping[str, Any]) -> dict[str, Value]:
    for key, value in settings.items():
        if not isinstance(value, int | float | str):
            raise InputError(tr("The suggested '{key}' must be a number or a word.", key=key))
    return {key: None if value == _UNSET else value for key, value in settings.items()}


def _check_suggested(settings: Mapping[str, Value]) -> None:
    # Imported here, so that opening a preset does not load every algorithm.
    from gridstudio.algorithms.registry import ALGORITHMS, find_algorithm

    names = {each.name for algorithm in ALGORITHMS.values() for each in algorithm.parameters}
    check_keys(settings, ["algorithm", *sorted(names)])
    if "algorithm" in settings:
        find_algorithm(str(settings["algorithm"]))


def spell_unset(settings: Mapping[str, Value]) -> Data:
    return {key: _UNSET if value is None else value for key, value in settings.items()}


_FORMAT_LINE = re.compile(r"^[ \t]*+format[ \t]*+=", re.MULTILINE)
FILE_FORMAT = FileFormat(
    suffixes=(".toml",),
    recognises=lambda file: (
        file.suffix == ".toml" or bool(_FORMAT_LINE.search(file.text, 0, 10_000))
    ),
    read=lambda file: loads(file.text),
    is_world_file=True,
)
