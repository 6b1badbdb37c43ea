"""The greedy actions from afar: a pointer for each small cell, or an arrow for each block."""

import math
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.arrays import Array, Floats, Ints
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.afar import HAZY
from gridstudio.drawing.grid.geometry import Geometry
from gridstudio.drawing.grid.heat import HeatCells, inks_on
from gridstudio.drawing.grid.icons import CENTRE
from gridstudio.drawing.grid.lettering import inks_of
from gridstudio.drawing.grid.sheet import Sheet
from gridstudio.drawing.style import Style
from gridstudio.runs.snapshot import Region

BLOCK = 22  # pixels
_SAMPLES = 8  # along each side of a block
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
    painter.setOpacity(0.35 + 0.45 * strength)
    towards, ink = QPointF(math.cos(turn), math.sin(turn)), QColor(inks_of(style)[code & 1])
    glyphs.draw_arrow(painter, towards, 0.35 + 0.3 * strength, side, ink)


def _pointer(painter: QPainter, code: int, side: float, style: Style, ink: str | None) -> None:
    """The code is 32, plus the ink, plus 2 x the heading."""
    turn = (code >> 1 & 15) * math.tau / _HEADINGS
    way, colour = QPointF(math.cos(turn), math.sin(turn)), QColor(ink or inks_of(style)[code & 1])
    tip, back, aside = CENTRE + way * 0.42, CENTRE - way * 0.34, QPointF(-way.y(), way.x()) * 0.25
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([tip, back + aside, back - aside])


def _headings(ways: Floats) -> Ints:
    turns = np.arctan2(ways[..., 1], ways[..., 0])
    return np.asarray((turns * _HEADINGS / math.tau).round().astype(int) % _HEADINGS)


def paint_pointers(
    sheet: Sheet, cells: HeatCells, colours: Array, ink: str | None, style: Style
) -> None:
    """Draw a dart in each cell, along the mean of its best actions: in `ink`, or else to suit."""
    ways, bits = _mean_headings(cells.terrain.world.directions), glyphs.bits_of(cells.tables.best)
    by_bits = np.where(np.hypot(*ways.T) > 0.1, 32 + 2 * _headings(ways), 0)
    codes = np.where(cells.known, by_bits.take(bits), 0)
    sheet.stamp(np.where(codes > 0, codes + inks_on(colours), 0), _pointer, style, ink)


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

        self._at = (
            sampled(rows, y - geometry.y, region.top, cells.known.shape[0]),
            sampled(cols, x - geometry.x, region.left, cells.known.shape[1]),
        )
        known, bits = self._sampled(cells.known), self._sampled(glyphs.bits_of(cells.tables.best))
        ways = _mean_headings(cells.terrain.world.directions).take(np.where(known, bits, 0), axis=0)
        total = self._by_block(ways)
        self._headings = _headings(total)
        # A few known cells in a block count for less than many.
        counts = np.maximum(self._by_block(known), _SAMPLES**2 / 3)
        self._agreement = np.hypot(total[..., 0], total[..., 1]) / counts
        # So much would come about by chance among cells that point anywhere.
        cells_a_block = np.minimum(counts, (BLOCK / geometry.cell / region.stride) ** 2)
        self._agreement[self._agreement < np.minimum(2 / np.sqrt(cells_a_block), 0.55)] = 0
        if geometry.cell >= HAZY:
            # Among walls that can be seen, an arrow would point through them.
            self._agreement[self._by_block(self._sampled(cells.open)) < 0.7 * _SAMPLES**2] = 0

    def _sampled(self, by_cell: Array) -> Array:
        return by_cell.take(self._at[0], axis=0).take(self._at[1], axis=1)

    def _by_block(self, samples: Array) -> Array:
        rows, cols = self._shape
        by_row = samples.reshape(rows, _SAMPLES, -1).sum(axis=1)
        return np.asarray(by_row.reshape(rows, cols, _SAMPLES, *samples.shape[2:]).sum(axis=2))

    def paint(self, painter: QPainter, colours: Array, style: Style) -> None:
        """Draw the arrows, in inks that read on the cells' `colours`, of which 0 is the floor."""
        under = self._sampled(colours)
        pale = np.where(under == 0, not style.dark, inks_on(under))
        inks = self._by_block(pale) > _SAMPLES**2 / 2
        strengths = np.minimum((self._agreement * 4.5).astype(int), _STRENGTHS)
        codes = np.where(strengths > 0, 32 * strengths + 2 * self._headings + inks, 0)
        Sheet(painter, self._blocks, Region(0, 0, *self._shape)).stamp(codes, _arrow, style)
