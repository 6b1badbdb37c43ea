"""Walls that are too small to draw one by one, as a haze that is darker where they are denser."""

import math

import numpy as np
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.arrays import Array, Mask
from gridstudio.drawing.grid.geometry import Geometry
from gridstudio.drawing.grid.sheet import Sheet
from gridstudio.drawing.style import Style
from gridstudio.world.cells import Kind

HAZY = 3  # the side of a cell, in pixels, below which walls would drown a heatmap


def _shares(walls: Mask, stride: int) -> Array:
    """The share of walls in each square block of cells. Sampling them would invent patterns."""
    counts: Array = walls.view(np.uint8)
    for _ in range(2):
        total = counts[::stride].astype(np.uint16)
        for offset in range(1, stride):
            lines = counts[offset::stride]
            total[: len(lines)] += lines
        counts = total.T
    return np.asarray(counts / np.float32(stride * stride))


def _blurred(shares: Array) -> Array:
    padded = np.pad(shares, 1, mode="edge")
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray((rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]) / 9)


def paint_haze(
    painter: QPainter, geometry: Geometry, walls: Mask, style: Style, on_heat: bool
) -> None:
    """Draw the `walls` of the whole world. On a heatmap, only solid masses have full strength."""
    region = geometry.in_view(min(math.ceil(1 / (geometry.cell * geometry.ratio)), 255))
    seen = np.ascontiguousarray(walls[region.top : region.bottom, region.left : region.right])
    if not seen.any():
        return
    shares = _shares(seen, region.stride)
    around = _blurred(shares)
    if on_heat:
        strengths = shares * (0.22 + 0.78 * around**3)
    else:
        # An even mix of wall and floor is left pale, and what stands out from it is darkened.
        strengths = (shares + 1.2 * (shares - around) - 0.8 * around * (1 - around)).clip(0, 1)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, region.stride > 1)
    alphas = (255 * strengths).astype(np.uint8)
    Sheet(painter, geometry, region).wash(alphas, QColor(style.tiles[Kind.WALL]))
    painter.restore()


def closed_over(colours: Array, walls: Mask) -> Array:
    """The colours of a heatmap, with a neighbour's in each wall, for a haze to lie on."""
    if not walls.any():
        return colours
    for _ in range(2):
        beside = np.zeros_like(colours)
        beside[1:] = colours[:-1]
        np.maximum(beside[:-1], colours[1:], out=beside[:-1])
        colours, walls = np.where(walls & (colours == 0), beside, colours).T, walls.T
    return colours
