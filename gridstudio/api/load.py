"""`gridstudio.load`."""

import logging
from typing import Any

from gridstudio.files.importers.legend import Legend
from gridstudio.files.safe import PathLike
from gridstudio.files.worlds.loading import read_world
from gridstudio.files.worlds.options import Place
from gridstudio.world.edits import World


def load(
    source: PathLike,
    *,
    gamma: float | None = None,
    like: str | None = None,
    start: Place = None,
    goal: Place = None,
    legend: Legend = None,
    **rules: Any,
) -> World:
    """Return the world with this preset name, or in this file. Assumptions are logged as warnings.

    Parameters:
        source: a preset's name, a world file, a map, a table of transitions, or a Gymnasium
            environment's name, as in "gym:FrozenLake-v1".
        like: a preset whose rules to take.
        gamma, rules: the discount, and any other rule by name. They override `like`.
        start, goal: (row, col), in place of the map's.
        legend: what a map's symbols mean, as in "F=goal,2=start".

    Example:
        gridstudio.load("cliff-walking", gamma=0.9, slip=0.1)
    """
    world, notes, _ = read_world(
        source, legend, gamma=gamma, like=like, start=start, goal=goal, rules=rules
    )
    log_notes(notes)
    return world


def log_notes(notes: list[str]) -> None:
    for note in notes:
        logging.getLogger("gridstudio").warning(note)
