"""The maps that the generators draw, as arrays of kinds. Each takes time in step with its size."""

import numpy as np
from numpy.random import Generator as Random

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.world.cells import Kind

Shape = tuple[int, int]

_SMOOTHINGS = 4


def empty(shape: Shape, random: Random) -> Array:
    return _with_ends(np.ones(shape, bool))


def maze(shape: Shape, random: Random, loops: float) -> Array:
    border = int(min(shape) >= 5)
    inner = [size - 2 * border for size in shape]
    rows, cols = ((size + 1) // 2 for size in inner)
    if rows * cols < 2:
        return empty(shape, random)
    floor = np.zeros((2 * rows - 1, 2 * cols - 1), bool)
    floor[::2, ::2] = True
    floor[1::2, ::2], floor[::2, 1::2] = _openings(rows, cols, random, loops)
    for axis, size in enumerate(inner):
        if size == 2:
            floor = np.concatenate([floor, np.zeros_like(floor)], axis)
        elif size % 2 == 0:
            # Corridors and walls take turns, so an even side needs one wall twice as thick.
            middle = (size // 2 - 1) | 1
            floor = np.insert(floor, middle, floor.take(middle, axis), axis)
    return _with_ends(np.pad(floor, border))


def rooms(shape: Shape, random: Random, room_size: int, loops: float) -> Array:
    row_walls, col_walls = (_room_walls(size, room_size) for size in shape)
    floor = np.ones(shape, bool)
    floor[row_walls[1:-1]] = floor[:, col_walls[1:-1]] = False
    down, right = _openings(len(row_walls) - 1, len(col_walls) - 1, random, loops)
    for view, doors, walls, along in (
        (floor, down, row_walls, col_walls),
        (floor.T, right.T, col_walls, row_walls),
    ):
        wall, room = np.nonzero(doors)
        view[walls[wall + 1], random.integers(along[room] + 1, along[room + 1])] = True
    return _with_ends(floor)


def caves(shape: Shape, random: Random, rock: float) -> Array:
    solid = random.random(shape, np.float32) < rock
    for _ in range(_SMOOTHINGS):
        # A cell becomes what most of the nine around it are. Beyond the edge is rock.
        padded = np.pad(solid, 1, constant_values=True).view(np.uint8)
        columns = padded[:-2] + padded[1:-1] + padded[2:]
        solid = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] > 4
    regions = _regions(~solid)
    sizes = np.bincount(regions.ravel(), minlength=2)[1:]
    if sizes.max() >= max(solid.size // 4, 2):
        return _with_ends(regions == sizes.argmax() + 1)
    # No cave is worth the name: a tunnel joins those that lie on its way.
    return _with_ends(_crossable(~solid, random)[1])


def obstacles(shape: Shape, random: Random, density: float) -> Array:
    _, reached = _crossable(random.random(shape, np.float32) >= density, random)
    return _with_ends(reached)


def lake(shape: Shape, random: Random, holes: float) -> Array:
    ice, _ = _crossable(random.random(shape, np.float32) >= holes, random)
    return _with_ends(ice, Kind.PIT)


def _with_ends(floor: Mask, other: Kind = Kind.WALL) -> Array:
    """Kinds, with the start and the goal on the floor nearest to opposite corners."""
    kinds = np.where(floor, np.uint8(Kind.FLOOR), np.uint8(other))
    rows = np.flatnonzero(floor.any(axis=1))
    first = floor.argmax(axis=1)[rows]
    last = floor.shape[1] - 1 - floor[:, ::-1].argmax(axis=1)[rows]
    start, goal = (rows + first).argmin(), (rows + last).argmax()
    kinds[rows[start], first[start]], kinds[rows[goal], last[goal]] = Kind.START, Kind.GOAL
    return kinds


def _room_walls(size: int, room_size: int) -> Ints:
    """The positions of evenly spaced walls, with one just beyond each edge."""
    count = max(round((size + 1) / (room_size + 1)), 1)
    return np.arange(count + 1) * (size + 1) // count - 1


def _openings(rows: int, cols: int, random: Random, loops: float) -> tuple[Mask, Mask]:
    """Which rooms of a lattice open downward and to the right. All are joined."""
    from gridstudio.world.generators.spanning_tree import spanning_tree

    down, right = np.zeros((rows - 1, cols), bool), np.zeros((rows, cols - 1), bool)
    spanning_tree(down, right, random.integers(12, size=rows * cols, dtype=np.uint8))
    for openings in (down, right):
        openings |= random.random(openings.shape, np.float32) < loops
    return down, right


def _regions(floor: Mask) -> Ints:
    """Number each connected stretch of floor, from 1."""
    from scipy import ndimage

    regions = np.empty(floor.shape, np.int32)
    ndimage.label(floor, output=regions)
    return regions


def _crossable(floor: Mask, random: Random) -> tuple[Mask, Mask]:
    """The floor, with a way cleared between the corners if there is none, and what that reaches."""
    floor[0, 0] = floor[-1, -1] = True
    regions = _regions(floor)
    if regions[0, 0] != regions[-1, -1]:
        downward = random.permutation(sum(floor.shape) - 2) < len(floor) - 1
        floor[downward.cumsum(), (~downward).cumsum()] = True
        regions = _regions(floor)
    return floor, regions == regions[0, 0]
