"""Mazes drawn in text, whose rooms are several characters wide so that they look square."""

import numpy as np

from gridstudio.core.arrays import Array, Ints, Mask

_ACROSS, _DOWN = "-_=─━═╴╶", "|│┃║╵╷"
_JOINTS = "+┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╭╮╰╯"
_BLOCKS = "#█▓"
_BLANK = ord(" ")


def maze_cells(lines: list[str]) -> list[str] | None:
    """Return a drawn maze as rows with a symbol for each room, wall and post; else None.

    n rooms across give 2n + 1 cells, as in a picture. Each wall becomes `#`.
    """
    lines = [line for line in lines if line]
    if len(lines) < 3 or not set(lines[0]) & set(_ACROSS + _BLOCKS):
        return None
    width = max(map(len, lines))
    text = np.array([line.ljust(width) for line in lines]).view(np.uint32).reshape(-1, width)
    found = _between_lines(text) or _in_double_blocks(text)
    cells = _condensed(text, *found) if found else None
    return None if cells is None else ["".join(map(chr, row.tolist())) for row in cells]


def _any_of(text: Array, marks: str) -> Mask:
    return np.isin(text, [ord(mark) for mark in marks])


def _between_lines(text: Array) -> tuple[Mask, Ints, Ints] | None:
    """The walls, and the line and column at which each cell begins, in a maze like `+--+--+`."""
    across, down = _any_of(text, _ACROSS), _any_of(text, _DOWN)
    # Whatever stands at the corner is how this drawing spells a post.
    posts = (_any_of(text, _JOINTS) | (text == text[0, 0])) & (text != _BLANK) & ~across
    rows, cols = _cell_edges((across | posts).any(axis=1)), _cell_edges((down | posts).any(axis=0))
    # A frame around a single room holds an ordinary map.
    if rows is None or cols is None or len(rows) == len(cols) == 3:
        return None
    return across | down | posts, rows, cols


def _cell_edges(ruled: Mask) -> Ints | None:
    """Return where walls and rooms begin by turns, or None unless they are evenly spaced."""
    pitch = int(np.gcd.reduce(np.flatnonzero(ruled)))
    if pitch < 2 or not (ruled[0] and ruled[-1]):
        return None
    edges: Ints = np.flatnonzero(np.arange(len(ruled)) % pitch < 2)
    return edges


def _in_double_blocks(text: Array) -> tuple[Mask, Ints, Ints] | None:
    """Return the walls and the cells' edges of a maze whose cells are two characters, as `██`."""
    walls = _any_of(text, _BLOCKS)
    # The outer wall shows it: one line thick above and below, but two columns at the sides.
    sides = (walls[0], walls[-1], walls[:, :2], walls[:, -2:])
    if text.shape[1] % 2 or min(side.mean() for side in sides) < 0.6 or walls[1].all():
        return None
    if not (text == _BLANK).any():
        return None
    return walls, np.arange(len(text)), np.arange(0, text.shape[1], 2)


def _condensed(text: Array, walls: Mask, rows: Ints, cols: Ints) -> Array | None:
    """A character for each cell. None unless each is all wall, or blank but for one symbol."""

    def by_cell(operation: np.ufunc, entries: Array) -> Array:
        return operation.reduceat(operation.reduceat(entries, rows), cols, axis=1)

    solid = by_cell(np.logical_and, walls)
    marked = ~walls & (text != _BLANK)
    symbols = by_cell(np.maximum, np.where(marked, text, 0))
    partly_wall = by_cell(np.logical_or, walls) & ~solid
    if text.shape == solid.shape or partly_wall.any() or marked.sum() > np.count_nonzero(symbols):
        return None
    return np.where(solid, ord("#"), np.maximum(symbols, _BLANK))
