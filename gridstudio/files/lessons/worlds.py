"""The world of a page: a preset, a table, or the teacher's file with a copy to fall back on."""

import os
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.text import tr
from gridstudio.files.lessons.quantities import present
from gridstudio.files.safe import at
from gridstudio.files.toml_text import Data, field, from_toml, to_toml
from gridstudio.files.worlds import world_file
from gridstudio.files.worlds.presets import load_preset
from gridstudio.world.edits import World


def page_world(page: Mapping[str, Any], folder: Path | None) -> World:
    """Return the world in a page's `world_file`, or where that is not to be had, its `world`."""
    if path := world_path(page, folder):
        from gridstudio.files.worlds.loading import read_world

        with at("world_file"):
            return read_world(path).world
    if "world_file" in page and "world" not in page:
        raise InputError(
            tr(
                "The world file '{name}' is missing, and the lesson holds no copy of it. "
                "Ask its author for the file, and put it where the lesson is.",
                name=page["world_file"],
            )
        )
    given = present(page, "world")
    with at("world"):
        if isinstance(given, dict):
            return world_file.world_from_dict({"format": world_file.FORMAT, **given})
        return load_preset(str(given))


def world_path(page: Mapping[str, Any], folder: Path | None) -> Path | None:
    """Return a page's world file, if it has one and that is there."""
    if "world_file" not in page:
        return None
    # Read as Windows does, so that either slash works, and no drive or server is ever asked.
    relative = PureWindowsPath(field(page, "world_file", str))
    if relative.anchor:
        raise InputError(tr("Give 'world_file' from the lesson's folder, as in worlds/maze.toml."))
    if folder is None:
        return None
    path = folder.absolute().joinpath(*relative.parts)
    return path if os.path.isfile(path) else None  # noqa: PTH113 - it raises for no name


def world_section(world: World) -> Data:
    """Return a world as the `world` of a page, in the plain values that a file gives back."""
    data = from_toml(to_toml(world_file.world_to_dict(world)))
    return {key: value for key, value in data.items() if key != "format"}


def with_world_copied(page: Mapping[str, Any], folder: Path | None) -> Data:
    """Return a page whose `world` is a copy of what its world file holds now."""
    if world_path(page, folder) is None:
        return dict(page)
    return {**page, "world": world_section(page_world(page, folder))}
