"""Opening a world: a preset, a world file, or any map that can be imported.

The importers are loaded only for a file, since a launch and a preset need none of them.
"""

import os
from pathlib import Path
from typing import Any, NamedTuple

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_FILE_BYTES, MAX_TABLE_BYTES
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.reading import EncodedPath, expanded, reading
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.importers.file_format import OpenedFile
from gridstudio.files.importers.legend import Legend, parse_legend
from gridstudio.files.rows.source import object_sheets
from gridstudio.files.runs.project_paths import is_project
from gridstudio.files.safe import PathLike, at
from gridstudio.files.worlds.options import apply_options
from gridstudio.files.worlds.presets import PRESETS, load_preset, preset_name
from gridstudio.world.cells import Kind
from gridstudio.world.edits import World

RUN_SUFFIX = ".gsrun"


class Loaded(NamedTuple):
    world: World
    notes: list[str]  # what was assumed or is missing, for the user to read
    is_world_file: bool  # so Save may write to it; False for presets and imports


def read_world(
    source: PathLike, legend: Legend = None, progress: Progress = no_progress, **options: Any
) -> Loaded:
    """Return the world in a preset or a file, changed by the `options` of `apply_options`."""
    name, path = os.fspath(source), expanded(source)
    # A preset's own name always means the preset; write ./garden for a file of that name.
    exact = isinstance(source, str) and source in PRESETS
    exists = "\0" not in name and os.path.lexists(path)
    if exact or (not exists and preset_name(name) in PRESETS):
        world = load_preset(name)
        return Loaded(world, apply_options(world, **options), False)
    if not exists:
        from gridstudio.files.importers.gym_table import PREFIX, read_registered

        if name.lower().startswith(PREFIX):
            notes: list[str] = []
            world = read_registered(name[len(PREFIX) :], notes, progress)
            return Loaded(world, notes + apply_options(world, **options), False)
        problem = tr("There is no file or preset '{name}'.", name=name)
        looks_like_path = path.suffix or len(path.parts) > 1
        raise InputError(problem if looks_like_path else f"{problem} {did_you_mean(name, PRESETS)}")
    if is_project(path):
        from gridstudio.files.runs.project_file import read_project_world

        world = read_project_world(path)
        return Loaded(world, apply_options(world, **options), False)
    if is_saved_run(path):
        raise InputError(
            tr("{name} is a saved run, not a world. Open it, or go on with train.", name=path.name)
        )
    loaded = _parse(source if isinstance(source, EncodedPath) else path, legend, progress)
    loaded.notes.extend(apply_options(loaded.world, **options))
    if not loaded.is_world_file:
        loaded.world.name = os.fsencode(path.stem).decode(errors="replace")
        loaded.notes.extend(_missing_ends(loaded.world))
    return loaded


def world_from_object(source: Any, legend: Legend = None, **options: Any) -> Loaded:
    """Return as `read_world` does a copy of a world, or that in a text, rows, or an array."""
    from gridstudio.files.importers.maps import map_sheets
    from gridstudio.files.importers.sheets import read_rows

    if isinstance(source, World):
        world = source.copy()
        return Loaded(world, apply_options(world, **options), False)
    meanings, notes = parse_legend(legend), list[str]()
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        source = "\n".join(row.rstrip("\r\n") for row in source)
    is_text = isinstance(source, str)
    sheets = map_sheets(source, meanings, no_progress) if is_text else object_sheets(source)
    with at("source"):
        world = read_rows(sheets, meanings, notes, no_progress)
    notes += apply_options(world, **options)
    return Loaded(world, notes + _missing_ends(world), False)


def map_suffixes() -> list[str]:
    """Return the suffixes for file dialogs. What a file holds decides how it is read."""
    from gridstudio.files.importers.registry import FORMATS

    return [suffix for each in FORMATS for suffix in each.suffixes]


def is_saved_run(path: PathLike) -> bool:
    return Path(path).suffix.lower() == RUN_SUFFIX


def _parse(path: PathLike, legend: Legend, progress: Progress) -> Loaded:
    from gridstudio.files.importers.registry import FORMATS

    progress(None)
    file = OpenedFile(path, parse_legend(legend), progress, _size_limit(path))
    with at(file.label):
        found = next(each for each in FORMATS if each.recognises(file))
        return Loaded(found.read(file), file.notes, found.is_world_file)


def _size_limit(path: PathLike) -> int:
    """Only a table of transitions may be larger than a map, as its header shows."""
    from gridstudio.files.importers.transitions import has_transitions

    place = expanded(path)
    if not place.is_file() or place.stat().st_size <= MAX_FILE_BYTES:
        return MAX_FILE_BYTES
    with reading(place) as file:
        encoding = path.encoding if isinstance(path, EncodedPath) else "utf-8"
        beginning = file.read(1 << 14).decode(encoding, "replace")
    return MAX_TABLE_BYTES if has_transitions(beginning) else MAX_FILE_BYTES


def _missing_ends(world: World) -> list[str]:
    notes = []
    if world.has_map:
        if not len(world.find(Kind.START)):
            notes.append(tr("The map has no start, so an episode may begin on any open cell."))
        if not len(world.find(Kind.GOAL)):
            notes.append(tr("The map has no goal. Paint one, or give --goal ROW,COL."))
    return notes
