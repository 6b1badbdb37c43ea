"""The directions of movement, and what slipping does to them."""

from gridstudio.core.text import later

DIRECTION_NAMES = (
    later("up"),
    later("right"),
    later("down"),
    later("left"),
    later("up-right"),
    later("down-right"),
    later("down-left"),
    later("up-left"),
    later("stay"),
)
OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1), (0, 0))
UP, RIGHT, DOWN, LEFT = range(4)
STAY = 8

# A world's actions, in order, as directions.
MOVE_SETS = {
    "two": (RIGHT, LEFT),
    "four": (0, 1, 2, 3),
    "four+stay": (0, 1, 2, 3, STAY),
    "king": tuple(range(8)),
    "king+stay": tuple(range(9)),
}


def slips(direction: int, moves: str, slip: float, slip_to: str) -> list[tuple[int, float]]:
    """The directions really taken when `direction` is chosen, with their probabilities."""
    if direction == STAY:
        return [(STAY, 1.0)]
    if slip_to == "sideways":
        row, col = OFFSETS[direction]
        others = [OFFSETS.index((-col, row)), OFFSETS.index((col, -row))]
    else:
        others = [other for other in MOVE_SETS[moves] if other not in (direction, STAY)]
    ways = [(direction, 1 - slip), *((other, slip / len(others)) for other in others)]
    return [(taken, probability) for taken, probability in ways if probability > 0]
