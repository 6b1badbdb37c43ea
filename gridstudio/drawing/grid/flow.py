"""The greedy actions from afar: one arrow for each block of cells that are too small for theirs."""

import math
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.arrays import Array, Floats
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.geometry import Geometry
from gridstudio.drawing.grid.heat import HeatCells, inks_on
from gridstudio.drawing.grid.lettering import inks_of
from gridstudio.drawing.grid.sheet import Sheet
from gridstudio.drawing.style import Style
from gridstudio.runs.snapshot import Region

BLOCK = 22  # pixels
_SAMPLES = 6  # along each side of a block
_HEADINGS, _STRENGTHS = 16, 3


@cache
def _mean_headings(directions: tuple[int, ...]) -> Floats:
    """By the bits of some tied actions, their mean heading as (x, y)."""
    ways = np.array([(way.x(), way.y()) for way in map(glyphs.heading, directions)])
    chosen = np.arange(1 << len(directions))[:, None] >> np.arange(len(directions)) & 1
    return np.asarray(chosen @ ways / np.maximum(chosen.sum(axis=1, keepdims=True), 1))


def _arrow(painter: QPainter, code: int, side: float, style: Style) -> None:
    """The code is the ink, plus 2 x the heading, plus 32 x the strength."""
    strength, turn = (code >> 5) / _STRENGTHS, (code >> 1 & 15) * math.tau / _HEADINGS
    painter.setOpacity(0.25 + 0.6 * strength)
    towards, ink = QPointF(math.cos(turn), math.sin(turn)), QColor(inks_of(style)[code & 1])
    glyphs.draw_arrow(painter, towards, 0.3 + 0.35 * strength, side, ink)


class Flow:
    """The mean greedy heading in each block of the pane. Disagreeing cells shorten it."""

    def __init__(self, geometry: Geometry, cells: HeatCells) -> None:
        shown, region = geometry.shown, cells.region
        self._shape = max(1, round(shown.height() / BLOCK)), max(1, round(shown.width() / BLOCK))
        rows, cols = self._shape
        corner = shown.center() - QPointF(cols, rows) * BLOCK / 2
        x, y = (round(each * geometry.ratio) / geometry.ratio for each in (corner.x(), corner.y()))
        self._blocks = Geometry(rows, cols, geometry.area, BLOCK, x, y, geometry.ratio)

        def sampled(blocks: int, start: float, first: int, count: int) -> Array:
            pixels = start + (np.arange(blocks * _SAMPLES) + 0.5) * BLOCK / _SAMPLES
            indices = (pixels / geometry.cell - first) / region.stride
            return np.asarray(indices.astype(int).clip(0, count - 1))

        self._at = np.ix_(
            sampled(rows, y - geometry.y, region.top, cells.known.shape[0]),
            sampled(cols, x - geometry.x, region.left, cells.known.shape[1]),
        )
        known, bits = cells.known[self._at], glyphs.bits_of(cells.tables.best_at(self._at))
        ways = _mean_headings(cells.terrain.world.directions)[np.where(known, bits, 0)]
        total = self._by_block(ways)
        self._turns = np.arctan2(total[..., 1], total[..., 0])
        # A few known cells in a block count for less than many.
        counts = np.maximum(self._by_block(known), _SAMPLES**2 / 3)
        self._agreement = np.hypot(total[..., 0], total[..., 1]) / counts

    def _by_block(self, samples: Array) -> Array:
        rows, cols = self._shape
        by_row = samples.reshape(rows, _SAMPLES, -1).sum(axis=1)
        return np.asarray(by_row.reshape(rows, cols, _SAMPLES, *samples.shape[2:]).sum(axis=2))

    def paint(self, painter: QPainter, colours: Array, style: Style) -> None:
        """Draw the arrows, in inks that read on the cells' `colours`, of which 0 is the floor."""
        under = colours[self._at]
        pale = np.where(under == 0, not style.dark, inks_on(under))
        inks = self._by_block(pale) > _SAMPLES**2 / 2
        strengths = np.minimum((self._agreement * 4.5).astype(int), _STRENGTHS)
        headings = (self._turns * _HEADINGS / math.tau).round().astype(int) % _HEADINGS
        codes = np.where(strengths > 0, 32 * strengths + 2 * headings + inks, 0)
        Sheet(painter, self._blocks, Region(0, 0, *self._shape)).stamp(codes, _arrow, style)
