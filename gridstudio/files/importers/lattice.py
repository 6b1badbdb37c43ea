"""Finding the cells in a picture of a maze, from where its dark and light pixels meet."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.limits import MAX_SIDE

# In a smoothed or compressed picture, this share of the outlines may lie off the lattice.
_STRAY = 0.03
# A smaller picture has too few outlines to tell a rough scale from chance.
_SMALLEST_ROUGH = 64
_ENOUGH_OUTLINES = 8


class Lattice(NamedTuple):
    walls: Mask  # by cell
    rows: Ints  # the pixel in the middle of each row of cells
    cols: Ints
    thin_walls: bool


class _Outlines(NamedTuple):
    """Along one axis: the pixels at which the colour changes, and in how many lines it does."""

    size: int
    places: Ints
    weights: Ints

    def fit(self, inside: Mask, stray: float) -> bool:
        return bool(self.weights[~inside].sum() <= stray * self.weights.sum())


def maze_box(dark: Mask, exact: bool) -> tuple[slice, slice] | None:
    """The part within the maze's outer wall, that wall included, if it has one."""
    spans = []
    for axis in (1, 0):
        ink = np.count_nonzero(dark, axis=axis)
        # Lines with little ink beyond the outer wall are a caption, arrows or specks.
        full = np.flatnonzero(ink > 0.5 * ink.max())
        if len(full) < 2:
            return None
        spans.append(slice(full[0], full[-1] + 1))
    rows, cols = spans
    box = dark[rows, cols]
    if min(side.mean() for side in (box[0], box[-1], box[:, 0], box[:, -1])) < 0.6:
        return None
    # A wall from which others lead outward is not the outer one.
    gap = 1 if exact else 3
    for lines, span in ((dark[:, cols], rows), (dark[rows].T, cols)):
        beyond = [
            line for line in (span.start - gap, span.stop - 1 + gap) if 0 <= line < len(lines)
        ]
        if lines[beyond].sum() > 0.02 * lines.shape[1]:
            return None
    return (rows, cols) if box.sum() > 0.9 * dark.sum() else None


def find_lattice(dark: Mask, shades: Array, framed: bool, exact: bool) -> Lattice:
    """Return the grid of cells in a picture of a maze.

    `shades` also tells coloured cells apart. `exact` is for a picture with no blur or noise.
    """
    stray = 0.0 if exact else _STRAY
    if framed and (lattice := _line_maze(dark, stray)):
        return lattice
    counts = _even_counts(_outlines(shades), _outlines(shades.T), stray)
    rows, cols = (
        ((np.arange(count) + 0.5) * size / count).astype(np.intp)
        for count, size in zip(counts, dark.shape, strict=True)
    )
    return Lattice(dark[rows][:, cols], rows, cols, thin_walls=False)


def _outlines(pixels: Array) -> _Outlines:
    changes = np.count_nonzero(pixels[1:] != pixels[:-1], axis=1)
    places = np.flatnonzero(changes)
    return _Outlines(len(pixels), places + 1, changes[places])


def _even_counts(down: _Outlines, across: _Outlines, stray: float) -> tuple[int, int]:
    """The fewest rows and columns of equal cells that the outlines fit."""
    if not len(down.places) and not len(across.places):
        return down.size, across.size
    if max(down.size, across.size) >= _SMALLEST_ROUGH:
        for rows in _fitting_counts(down, stray):
            cols = round(across.size * rows / down.size)
            square = abs(cols * down.size / rows - across.size) <= 2 + across.size / down.size
            if square and _fits_evenly(across, cols, stray):
                return rows, cols
        # So many outlines fit oblong cells by no accident.
        if min(len(down.places), len(across.places)) >= _ENOUGH_OUTLINES:
            rows, cols = (next(_fitting_counts(axis, stray), 0) for axis in (down, across))
            if rows and cols:
                return rows, cols
    scale = int(np.gcd.reduce([down.size, across.size, *down.places, *across.places]))
    return down.size // scale, across.size // scale


def _fitting_counts(outlines: _Outlines, stray: float) -> Iterator[int]:
    counts = range(1, min(outlines.size // 2, MAX_SIDE) + 1)
    return (count for count in counts if _fits_evenly(outlines, count, stray))


def _fits_evenly(outlines: _Outlines, count: int, stray: float) -> bool:
    if not count:
        return False
    pitch = outlines.size / count
    lines = np.rint(outlines.places / pitch)
    # In an exact picture two outlines never share a line, and none lies on the picture's edge.
    if not stray and not np.diff(lines, prepend=0, append=count).all():
        return False
    slack = min(1.5, pitch / 4) if stray else min(0.99, pitch / 4)
    return outlines.fit(np.abs(outlines.places - lines * pitch) <= slack, stray)


def _line_maze(dark: Mask, stray: float) -> Lattice | None:
    """Return the cells of a maze of thin walls and wide corridors, or None if it is not one."""
    down, across = _wall_bands(dark, stray), _wall_bands(dark.T, stray)
    if down is None or across is None or len(down) + len(across) < 7:
        return None
    pitches = sorted(bands[1, 1] - bands[0, 1] for bands in (down, across))
    if pitches[1] > 1.5 * pitches[0]:
        return None
    rows, walls = _sample(dark, down)
    cols, walls = _sample(walls.T, across)
    return None if walls[1::2, 1::2].any() else Lattice(walls.T, rows, cols, thin_walls=True)


def _wall_bands(dark: Mask, stray: float) -> Floats | None:
    """Return where each evenly spaced line of walls begins and ends, as (lines, 2)."""
    outlines = _outlines(dark)
    # Most lines that enter the picture cross the outer wall and nothing more.
    wall = max(np.percentile(side.argmin(axis=0), 40) for side in (dark, dark[::-1]))
    for corridors in range(2, MAX_SIDE // 2):
        pitch = (outlines.size - wall) / corridors
        if pitch < max(2.3 * wall, 3):
            break
        slack = min((pitch - wall) // 5, 1 + wall / 2)
        if outlines.fit((outlines.places + slack) % pitch <= wall + 2 * slack + 1e-9, stray):
            bands: Floats = np.add.outer(np.arange(corridors + 1) * pitch, [-slack, wall + slack])
            return bands
    return None


def _sample(dark: Mask, bands: Floats) -> tuple[Ints, Mask]:
    """A line for each band, dark where any of it is, and one for the middle of each corridor."""
    edges = np.rint(bands).astype(np.intp).clip(0, len(dark)).ravel()
    middles = (edges[:-1] + edges[1:]) // 2
    lines = dark[middles]
    lines[::2] = [dark[begin:end].any(axis=0) for begin, end in edges.reshape(-1, 2)]
    return middles, lines
