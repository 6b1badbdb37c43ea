"""`gridstudio.save_world`."""

import logging
from functools import partial

from gridstudio.api.arguments import WorldLike, to_compiled_world
from gridstudio.api.results import require_world
from gridstudio.core.signatures import checked
from gridstudio.files.importers.maps import write_world
from gridstudio.files.overwriting import Outputs, input_files
from gridstudio.files.safe import PathLike


@checked
def save_world(world: WorldLike, path: PathLike, *, overwrite: bool = False) -> None:
    """Write a world to a file that the window, the commands and `load` open.

    Parameters:
        world: a world, a preset's name, a path, or a Gymnasium environment.
        path: a world file (.toml), which keeps everything; or a map or a table of transitions
            (.txt, .csv). What those leave out is logged.
        overwrite: also replace a file that holds something else.

    Example:
        gridstudio.save_world(gridstudio.load("gambler", heads=0.55), "kind-coin.toml")
    """
    given = require_world(to_compiled_world(world)[0])
    for note in Outputs(input_files(world), overwrite).write_world(
        path, partial(write_world, given)
    ):
        logging.getLogger("gridstudio").warning(note)
