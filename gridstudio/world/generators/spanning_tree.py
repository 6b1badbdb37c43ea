"""The depth-first walk that carves a maze."""

import numpy as np

from gridstudio.core.arrays import Array, Mask
from gridstudio.core.kernel import kernel


@kernel
def spanning_tree(down: Mask, right: Mask, dice: Array) -> None:
    """Open just enough walls to join all rooms.

    `dice` has a roll from 0 to 11 for each room, which divides evenly among 1 to 4 ways on.
    """
    rows, cols = right.shape[0], down.shape[1]
    seen = np.zeros(rows * cols, np.bool_)
    trail, ways = np.zeros(rows * cols, np.int32), np.zeros(4, np.int32)
    seen[0], depth, rolls = True, 0, 0
    while depth >= 0:
        room = trail[depth]
        row, col = room // cols, room % cols
        count = 0
        for neighbour, inside in (
            (room - cols, row > 0),
            (room + cols, row < rows - 1),
            (room - 1, col > 0),
            (room + 1, col < cols - 1),
        ):
            if inside and not seen[neighbour]:
                ways[count] = neighbour
                count += 1
        if count == 0:
            depth -= 1
            continue
        chosen = ways[dice[rolls] % count]
        if chosen // cols == row:
            right[row, min(col, chosen % cols)] = True
        else:
            down[min(row, chosen // cols), col] = True
        rolls += 1
        depth += 1
        seen[chosen], trail[depth] = True, chosen
