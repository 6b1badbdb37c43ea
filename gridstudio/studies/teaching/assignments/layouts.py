"""Moving a map's walls, or its goal, without spoiling it."""

from collections.abc import Collection

import numpy as np

from gridstudio.core.arrays import Mask
from gridstudio.mdp.model import Mdp
from gridstudio.mdp.reach import steps_from
from gridstudio.studies.teaching.assignments.draws import Draws
from gridstudio.world.cells import Kind, blank_cells, differing
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld

_FEWEST_CELLS, _MOST_MOVED = 12, 40


def can_move_walls(world: World) -> bool:
    if not isinstance(world, GridWorld) or world.schedule or world.cells["arrows"].any():
        return False
    return min(world.rows, world.cols) > 1 and world.cells.size >= _FEWEST_CELLS


def moved_walls(world: World, kept: Collection[int], draws: Draws) -> tuple[int, ...]:
    """Return places at which to build a wall or to take one away. None is among the `kept`."""
    assert isinstance(world, GridWorld)
    inner = np.zeros(world.kinds.shape, bool)
    inner[1:-1, 1:-1] = True
    floors = _plain_floor(world, kept)
    walls = np.flatnonzero((world.kinds == Kind.WALL) & inner).tolist()
    built = 1 + draws.below(min(max(len(floors) // 5, 1), _MOST_MOVED))
    # In a maze nearly every new wall shuts something off, so there more are taken away.
    built = min(built, 1 + len(floors) // (1 + len(walls)) * 2)
    opened = draws.below(min(len(walls) // 3, _MOST_MOVED) + 1)
    return tuple(sorted(draws.sample(floors, built) + draws.sample(walls, opened)))


def with_goal_moved(world: GridWorld, kept: Collection[int], draws: Draws) -> GridWorld:
    """Return a copy of a world in which a goal has changed places with some floor."""
    world = world.copy()
    goals = [place for place in world.find(Kind.GOAL).tolist() if place not in kept]
    if floors := _plain_floor(world, kept):
        new = divmod(draws.choice(floors), world.cols)
        if goals:
            old = divmod(draws.choice(goals), world.cols)
            world.cells[new], world.cells[old] = world.cells[old].copy(), world.cells[new].copy()
        else:
            world.kinds[new] = Kind.GOAL
    return world


def stays_connected(before: Mdp, after: Mdp) -> bool:
    """Whether all that could be reached still can, unless it has become a wall."""
    return not (_reached(before) & after.standable & ~_reached(after)).any()


def _reached(mdp: Mdp) -> Mask:
    return steps_from(mdp, mdp.starts.astype(np.intp)) >= 0


def _plain_floor(world: GridWorld, kept: Collection[int]) -> list[int]:
    plain = ~differing(world.cells, blank_cells(world.rows, world.cols))
    jumps = world.cells[world.kinds == Kind.TELEPORT]
    plain[jumps["target_row"], jumps["target_col"]] = False
    return [place for place in np.flatnonzero(plain).tolist() if place not in kept]
