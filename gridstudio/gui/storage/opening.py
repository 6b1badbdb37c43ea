"""Reading whatever the window opens, with the learning that was saved with it."""

from pathlib import Path
from typing import NamedTuple

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.reading import EncodedPath
from gridstudio.core.text import tr
from gridstudio.files.importers.legend import Legend
from gridstudio.files.runs.project_file import open_project, read_project_world
from gridstudio.files.runs.project_paths import companion_of, is_project
from gridstudio.files.worlds.loading import read_world
from gridstudio.files.worlds.presets import PRESETS
from gridstudio.gui.storage.disk_file import Stamp, stamp_of
from gridstudio.runs.project import Project
from gridstudio.world.edits import World


class Opened(NamedTuple):
    world: World
    notes: list[str]
    path: Path | None = None  # the file that Save may write to
    stamp: Stamp = None  # of the file that was read
    companion_stamp: Stamp = None  # of its companion, if that was read too
    project: Project | None = None


def read_source(source: str | Path, path: Path, legend: Legend, progress: Progress) -> Opened:
    """Read a preset, map, world file or project. `path` is where `source` would be a file."""
    stamp = None if source in PRESETS else stamp_of(path)
    if stamp and is_project(path):
        try:
            project = open_project(path, progress)
        except InputError as error:
            # With no path, so that Save does not write over what could not be read.
            return Opened(read_project_world(path), [_without_runs(error)], None, stamp)
        return Opened(project.world, list(project.notes), path, stamp, project=project)
    file = EncodedPath.of(path, source.encoding) if isinstance(source, EncodedPath) else path
    loaded = read_world(file if stamp else source, legend, progress)
    if loaded.is_world_file:
        return with_companion(Opened(loaded.world, loaded.notes, path, stamp), progress)
    return Opened(loaded.world, loaded.notes, None, stamp)


def with_companion(opened: Opened, progress: Progress) -> Opened:
    """Add the learning that lies beside a world file, if there is any."""
    assert opened.path
    companion = companion_of(opened.path)
    if not (stamp := stamp_of(companion)):
        return opened
    try:
        project = open_project(companion, progress)
    except InputError as error:
        return opened._replace(notes=[*opened.notes, _without_runs(error)])
    notes = [*opened.notes, *project.notes]
    if project.runs and type(project.world) is not type(opened.world):
        notes.append(tr("The saved runs are of another world. They are under Run > Earlier runs."))
    elif project.runs and project.world != opened.world:
        notes.append(
            tr("The world has changed since its runs were saved. They go on in it, until Reset.")
        )
    return opened._replace(notes=notes, companion_stamp=stamp, project=project)


def _without_runs(error: InputError) -> str:
    return tr("The world is open, but not its learners and runs. {problem}", problem=error)
