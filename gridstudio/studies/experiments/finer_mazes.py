"""One maze at ever finer resolutions, as in Sutton & Barto's Example 8.4."""

from dataclasses import replace

import numpy as np

from gridstudio.runs.compiled_world import CompiledWorld
from gridstudio.studies.experiments.worlds import SIZE, SweptWorld
from gridstudio.world.cells import Kind, cells_of
from gridstudio.world.grid import GridWorld


def finer_mazes(maze: GridWorld, count: int) -> tuple[SweptWorld, ...]:
    """Return the maze, and then each time twice its cells: split across, and then down, in turn."""
    mazes = (_split(maze, 2 ** (step // 2), 2 ** ((step + 1) // 2)) for step in range(count))
    return tuple(
        SweptWorld(CompiledWorld.of(each), {SIZE: f"{each.rows}x{each.cols}"}) for each in mazes
    )


def _split(maze: GridWorld, down: int, across: int) -> GridWorld:
    """Make each cell a block. A goal's is all goal, and a start keeps the corner of its own."""
    cells = maze.cells.repeat(down, axis=0).repeat(across, axis=1)
    spare = cells["kind"] == Kind.START
    spare[::down, ::across] = False
    cells[spare] = cells_of(np.array([Kind.FLOOR]))
    return replace(maze, cells=cells)
