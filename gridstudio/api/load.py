"""`gridstudio.load`."""

import logging
import os
from typing import Any

from gridstudio.core.reading import with_encoding
from gridstudio.core.signatures import checked, refusal
from gridstudio.core.text import tr
from gridstudio.files.importers.legend import Legend, parse_legend
from gridstudio.files.worlds.loading import read_world, world_from_object
from gridstudio.files.worlds.options import Place
from gridstudio.world.edits import World


@checked
def load(
    source: Any,
    *,
    gamma: float | None = None,
    like: str | None = None,
    start: Place = None,
    goal: Place = None,
    legend: Legend = None,
    encoding: str | None = None,
    **rules: Any,
) -> World:
    """Return the world that a preset, a file, rows or an array holds, or a changed copy of one.

    What had to be assumed is logged, and is among the `warnings` of every result in this world.

    Parameters:
        source: a preset's name, a world file, a map, a table of transitions, or a Gymnasium
            environment's name, as in "gym:FrozenLake-v1". Or a map as a list of rows, a text, an
            array or a DataFrame. Or a world, which is left as it is.
        like: a preset whose rules to take.
        gamma, rules: the discount, and any other rule by name. They override `like`.
        start, goal: (row, col), in place of the map's.
        legend: what a map's symbols mean, as in "F=goal,2=start".
        encoding: of its text files, if that is not UTF-8, such as "gbk".

    Example:
        gridstudio.load("cliff-walking", gamma=0.9, slip=0.1)
        gridstudio.load(["S.#", "..G"], gamma=0.9)
    """
    parse_legend(legend)  # a preset would pass over a bad one
    (source,) = with_encoding(encoding, source)
    options: dict[str, Any] = {"gamma": gamma, "like": like, "start": start, "goal": goal}
    if isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source):
        world, notes, _ = read_world(source, legend, **options, rules=rules)
    elif isinstance(source, World | str | list | tuple) or hasattr(source, "__array__"):
        world, notes, _ = world_from_object(source, legend, **options, rules=rules)
    else:
        raise refusal("source", tr("a preset's name, a path, rows, an array or a world"), source)
    keep_notes(world, notes)
    return world


def keep_notes(world: World, notes: list[str]) -> None:
    """Log the notes on a world's import, and keep them with it for its results."""
    world.import_notes = (*world.import_notes, *notes)
    for note in notes:
        logging.getLogger("gridstudio").warning(note)
