"""`gridstudio [WORLD]`: open the window."""

import gc
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from gridstudio.cli.algorithm_options import add_agent_option, load_users_agent
from gridstudio.cli.world_options import add_world_options, changes_world, world_from_options
from gridstudio.core.errors import InputError
from gridstudio.core.reading import NotText, expanded
from gridstudio.core.text import tr

if TYPE_CHECKING:
    from gridstudio.files.worlds.loading import Loaded


def configure(parser: ArgumentParser) -> None:
    add_world_options(parser, optional=True)
    add_agent_option(parser)


def run(args: Namespace) -> int:
    loaded, path = _world(args)
    agent = load_users_agent(args.agent) if args.agent else None
    # Importing makes many lasting objects and no garbage. The window has a collector of its own.
    gc.disable()
    try:
        from gridstudio.gui.app import main

        return main(loaded, path, agent)
    finally:
        gc.enable()


def _world(args: Namespace) -> tuple["Loaded | None", Path | None]:
    """A path with no world is for the window to open: a project, run, lesson or unclear map."""
    from gridstudio.files.importers.legend import UnclearSymbols
    from gridstudio.files.runs.project_paths import is_project
    from gridstudio.files.worlds.loading import is_saved_run
    from gridstudio.files.worlds.presets import PRESETS
    from gridstudio.files.worlds.world_file import LessonNotWorld

    if args.world is None:
        if changes_world(args):
            raise InputError(tr("Name the world that these options are to change."))
        return None, None
    path = expanded(args.world)
    if args.world in PRESETS or not path.is_file():
        return world_from_options(args), None
    if is_project(path) and not changes_world(args):
        return None, path
    if is_saved_run(path):
        if changes_world(args):
            raise InputError(tr("A saved run goes on in its own world, which takes no options."))
        return None, path
    has_options = changes_world(args) or args.encoding
    try:
        loaded = world_from_options(args)
    except (UnclearSymbols, NotText, LessonNotWorld):
        # The window would ask for the legend or the encoding, but lose the other options.
        if has_options:
            raise
        return None, path
    # Read by the window, a map's notes come in the window's language.
    return None if loaded.notes and not has_options else loaded, path
