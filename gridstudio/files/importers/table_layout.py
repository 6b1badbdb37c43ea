"""Whether a table MDP's states are the cells of a grid, and how wide that is."""

import math
from typing import Any

import numpy as np

from gridstudio.core.arrays import Array

# Of all moves, this share must be to a neighbour. The rest may be falls, gusts and teleports.
_NEIGHBOURLY = 0.75
_MOST_SAMPLED = 50_000


def grid_columns(env: Any, rows: Array, states: int) -> int:
    """The cells in a row of its grid, or 0 if it is none. `rows` are its transitions."""
    stated = (
        (getattr(env, "nrow", None), getattr(env, "ncol", None)),
        getattr(env, "shape", None),
        getattr(getattr(env, "desc", None), "shape", None),
    )
    for shape in stated:
        match shape:
            case (int() | np.integer() as down, int() | np.integer() as across):
                if across > 0 and down * across == states:
                    return int(across)
    return columns_by_moves(rows, states)


def columns_by_moves(rows: Array, states: int) -> int:
    """The width at which the moves go to neighbouring cells, both across and down; else 0."""
    moves = rows[(rows["state"] != rows["next_state"]) & (rows["probability"] > 0)]
    moves = moves[:: len(moves) // _MOST_SAMPLED + 1]
    small = [side for side in range(2, math.isqrt(states) + 1) if states % side == 0]
    best, most = 0, 0
    for width in sorted({*small, *(states // side for side in small)}):
        down, across = np.abs(
            np.subtract(np.divmod(moves["state"], width), np.divmod(moves["next_state"], width))
        )
        straight = down + across == 1
        near = np.count_nonzero(np.maximum(down, across) == 1)
        ways = [int(np.count_nonzero(straight & (each == 1))) for each in (down, across)]
        # A chain also fits, when it is folded, but then never moves straight down.
        if near >= _NEIGHBOURLY * len(moves) and 4 * min(ways) >= max(ways) and sum(ways) > most:
            best, most = width, sum(ways)
    # In a table this small, any moves may fit by accident.
    return best if states >= 9 and min(best, states // max(best, 1)) > 2 else 0
