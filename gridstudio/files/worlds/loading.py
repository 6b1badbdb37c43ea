"""Opening a world: a preset, a world file, or any map that can be imported."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import did_you_mean, tr
from gridstudio.files.importers.gym_table import PREFIX, read_registered
from gridstudio.files.importers.legend import Legend, parse_legend
from gridstudio.files.importers.maps import read_map
from gridstudio.files.importers.moving_ai import is_moving_ai, read_moving_ai
from gridstudio.files.importers.pictures import PICTURE_SUFFIXES, is_picture, read_picture
from gridstudio.files.importers.transitions import is_transitions, read_transitions
from gridstudio.files.runs.project_paths import is_project
from gridstudio.files.safe import PathLike, at, decode, read_bytes
from gridstudio.files.worlds.options import apply_options
from gridstudio.files.worlds.presets import PRESETS, load_preset, preset_name
from gridstudio.files.worlds.world_file import loads
from gridstudio.world.cells import Kind
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld

# For file dialogs. What a file holds decides how it is read.
MAP_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".py", ".map", *PICTURE_SUFFIXES)
RUN_SUFFIX = ".gsrun"
_FORMAT_LINE = re.compile(r"^[ \t]*+format[ \t]*+=", re.MULTILINE)


class Loaded(NamedTuple):
    world: World
    notes: list[str]  # what was assumed or is missing, for the user to read
    is_world_file: bool  # so Save may write to it; False for presets and imports


def read_world(
    source: PathLike, legend: Legend = None, progress: Progress = no_progress, **options: Any
) -> Loaded:
    """Return the world in a preset or a file, changed by the `options` of `apply_options`."""
    name, path = os.fspath(source), Path(os.path.expanduser(source))  # noqa: PTH111
    # A preset's own name always means the preset; write ./garden for a file of that name.
    exact = isinstance(source, str) and source in PRESETS
    exists = "\0" not in name and os.path.lexists(path)
    if exact or (not exists and preset_name(name) in PRESETS):
        world = load_preset(name)
        return Loaded(world, apply_options(world, **options), False)
    if not exists and name.lower().startswith(PREFIX):
        notes: list[str] = []
        world = read_registered(name[len(PREFIX) :], notes, progress)
        return Loaded(world, notes + apply_options(world, **options), False)
    if not exists:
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
    data = read_bytes(path)
    with at(path.name):
        loaded = _parse(data, path, legend, progress)
    loaded.notes.extend(apply_options(loaded.world, **options))
    if not loaded.is_world_file:
        loaded.world.name = os.fsencode(path.stem).decode(errors="replace")
        loaded.notes.extend(_missing_ends(loaded.world))
    return loaded


def is_saved_run(path: PathLike) -> bool:
    return Path(path).suffix.lower() == RUN_SUFFIX


def _parse(data: bytes, path: Path, legend: Legend, progress: Progress) -> Loaded:
    progress(None)
    suffix, meanings, notes = path.suffix.lower(), parse_legend(legend), list[str]()
    if is_picture(data, suffix):
        return Loaded(read_picture(data, meanings, notes, progress), notes, False)
    if data.startswith(b"PK\x03\x04"):
        raise InputError(tr("This is a workbook or an archive. Save the map as CSV."))
    text = decode(data)
    if suffix == ".toml" or _FORMAT_LINE.search(text, 0, 10_000):
        return Loaded(loads(text), notes, True)
    if is_moving_ai(text):
        return Loaded(read_moving_ai(text, meanings, notes), notes, False)
    if is_transitions(text):
        return Loaded(read_transitions(text, notes, progress), notes, False)
    cells, notes = read_map(text, meanings, progress)
    return Loaded(GridWorld(cells), notes, False)


def _missing_ends(world: World) -> list[str]:
    notes = []
    if world.has_map:
        if not len(world.find(Kind.START)):
            notes.append(tr("The map has no start, so an episode may begin on any open cell."))
        if not len(world.find(Kind.GOAL)):
            notes.append(tr("The map has no goal. Paint one, or give --goal ROW,COL."))
    return notes
