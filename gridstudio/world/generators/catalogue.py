"""Seeded random worlds, in each of which the goal can be reached. Listing them loads no numpy."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from gridstudio.core.errors import InputError
from gridstudio.core.limits import MAX_SIDE, check_size
from gridstudio.core.parameters import Parameter, parse_all
from gridstudio.core.progress import Progress, no_progress
from gridstudio.core.text import did_you_mean, later, tr

if TYPE_CHECKING:
    from gridstudio.world.grid import GridWorld


class WorldGenerator(NamedTuple):
    """A way to make worlds, by the function `name` in `layouts`. Its texts go through `tr`."""

    name: str
    title: str
    help: str
    parameters: tuple[Parameter, ...] = ()


def _share(name: str, label: str, help: str, default: float, high: float = 1.0) -> Parameter:
    return Parameter(name, label, help, default, low=0, high=high)


def _loops(default: float) -> Parameter:
    return _share(
        "loops",
        later("Loops"),
        later("The share of spare walls that get an opening. With 0 there is one way through."),
        default,
    )


_ALL = (
    WorldGenerator(
        "empty", later("Empty"), later("Open floor, with the start and the goal far apart.")
    ),
    WorldGenerator(
        "maze", later("Maze"), later("Winding corridors, one cell wide."), (_loops(0.0),)
    ),
    WorldGenerator(
        "rooms",
        later("Rooms"),
        later("Rooms joined by doorways."),
        (
            Parameter(
                "room_size",
                later("Room size"),
                later("About how many cells a room measures across."),
                5,
                low=2,
                high=MAX_SIDE,
            ),
            _loops(0.3),
        ),
    ),
    WorldGenerator(
        "caves",
        later("Caves"),
        later("One connected cave with rounded walls."),
        (_share("rock", later("Rock"), later("The share of rock before smoothing."), 0.42, 0.6),),
    ),
    WorldGenerator(
        "obstacles",
        later("Obstacles"),
        later("Walls scattered over open floor."),
        (_share("density", later("Density"), later("The share of cells to wall."), 0.25, 0.6),),
    ),
    WorldGenerator(
        "lake",
        later("Frozen lake"),
        later("Slippery ice with holes in it, where only the goal pays."),
        (_share("holes", later("Holes"), later("The share of cells that are holes."), 0.2, 0.9),),
    ),
)
GENERATORS = {generator.name: generator for generator in _ALL}
_LAKE_RULES = {"gamma": 0.99, "step_reward": 0, "goal_reward": 1, "pit_reward": 0, "slip": 2 / 3}


def parse_size(given: Any) -> tuple[int, int]:
    """Return the rows and columns of "21x31" or of a pair; one number means a square."""
    typed = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    match = re.fullmatch(r"\s*(\d{1,18})(?:\s*[xX×*,]\s*(\d{1,18}))?\s*", typed)
    if not match:
        raise InputError(tr("A size is ROWSxCOLS, such as 21x31, not '{text}'.", text=typed))
    return int(match[1]), int(match[2] or match[1])


def generate(
    kind: str,
    rows: int,
    cols: int,
    seed: int = 0,
    progress: Progress = no_progress,
    **parameters: Any,
) -> "GridWorld":
    """Make a world. The same arguments always give the same one."""
    import numpy as np

    from gridstudio.world.cells import cells_of
    from gridstudio.world.generators import layouts
    from gridstudio.world.grid import GridWorld
    from gridstudio.world.rules import Rules

    if kind not in GENERATORS:
        problem = tr("There is no generator '{name}'.", name=kind)
        raise InputError(f"{problem} {did_you_mean(kind, list(GENERATORS))}")
    check_size(rows, cols)
    if rows * cols < 2:
        raise InputError(tr("A start and a goal need at least two cells."))
    if seed < 0:
        raise InputError(tr("The seed must be 0 or more."))
    generator = GENERATORS[kind]
    settings = {parameter.name: parameter.default for parameter in generator.parameters}
    settings |= parse_all(generator.parameters, parameters, kind)
    progress(None)
    kinds = getattr(layouts, kind)((rows, cols), np.random.default_rng(seed), **settings)
    progress(1.0)
    return GridWorld(
        cells_of(kinds),
        name=f"{tr(generator.title)} {rows} x {cols}",
        rules=Rules().changed(**_LAKE_RULES) if kind == "lake" else Rules(),
    )
