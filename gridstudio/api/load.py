"""`gridstudio.load`."""

import logging
from typing import Any

from gridstudio.core.reading import with_encoding
from gridstudio.core.signatures import checked
from gridstudio.files.importers.legend import Legend, parse_legend
from gridstudio.files.safe import PathLike
from gridstudio.files.worlds.loading import read_world
from gridstudio.files.worlds.options import Place
from gridstudio.world.edits import World


@checked
def load(
    source: PathLike,
    *,
    gamma: float | None = None,
    like: str | None = None,
    start: Place = None,
    goal: Place = None,
    legend: Legend = None,
    encoding: str | None = None,
    **rules: Any,
) -> World:
    """Return the world with this preset name, or in this file.

    What had to be assumed is logged, and is among the `warnings` of every result in this world.

    Parameters:
        source: a preset's name, a world file, a map, a table of transitions, or a Gymnasium
            environment's name, as in "gym:FrozenLake-v1".
        like: a preset whose rules to take.
        gamma, rules: the discount, and any other rule by name. They override `like`.
        start, goal: (row, col), in place of the map's.
        legend: what a map's symbols mean, as in "F=goal,2=start".
        encoding: of its text files, if that is not UTF-8, such as "gbk".

    Example:
        gridstudio.load("cliff-walking", gamma=0.9, slip=0.1)
    """
    parse_legend(legend)  # a preset would pass over a bad one
    (source,) = with_encoding(encoding, source)
    world, notes, _ = read_world(
        source, legend, gamma=gamma, like=like, start=start, goal=goal, rules=rules
    )
    keep_notes(world, notes)
    return world


def keep_notes(world: World, notes: list[str]) -> None:
    """Log the notes on a world's import, and keep them with it for its results."""
    world.import_notes = (*world.import_notes, *notes)
    for note in notes:
        logging.getLogger("gridstudio").warning(note)
