"""The painted cells of a grid, at any zoom."""

from functools import reduce

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.geometry import Geometry, holds
from gridstudio.drawing.grid.icons import paint_tile
from gridstudio.drawing.grid.lettering import PLAIN, Lettering
from gridstudio.drawing.grid.sheet import Sheet, argb
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.runs.snapshot import Region
from gridstudio.world.cells import Effect, Kind, has_effect, kinds_with
from gridstudio.world.grid import GridWorld, Paint

# Where many cells share a pixel, the last of these wins. Windy floor has a rank of its own.
_WINDY = len(Kind)
_RANKED = (Kind.FLOOR, _WINDY, *sorted(list(Kind)[1:], key=lambda kind: kind.traits.landmark))
_RANKS = np.argsort(_RANKED).astype(np.uint8)
_PAIR_OF_RANKS = np.min_scalar_type(len(_RANKED) ** 2)
_MOST_PINS = 12
_MOST_LINKS = 60


def ranks_of(cells: Array) -> Array:
    return np.maximum(_RANKS.take(cells["kind"]), cells["wind_strength"] > 0)


class Terrain:
    """A compact copy of what is painted, kept up to date at the cost of each edit alone."""

    def __init__(self, world: GridWorld) -> None:
        self.world = world
        self.ranks = ranks_of(world.cells)
        self.version = 0
        self._pooled: dict[Region, Array] = {}

    def update(self, paint: Paint) -> None:
        self.ranks[paint.rows, paint.cols] = ranks_of(paint.cells)
        self.version += 1
        self._pooled.clear()

    def find(self, kind: Kind) -> Ints:
        return np.flatnonzero(self.ranks == _RANKS[kind])

    def colours(self, region: Region, table: Array) -> Array:
        """Each sampled cell's colour in a `table` by rank, tinged by what its block holds."""
        ranks = self.ranks[region.slices]
        if region.stride == 1:
            return table.take(ranks)
        mixed = blend(table[:, None], table[None, :], 0.3)
        return np.asarray(
            mixed.take(ranks * np.array(len(table), _PAIR_OF_RANKS) + self.pooled(region))
        )

    def pooled(self, region: Region) -> Array:
        """The highest rank in each block of cells, so that a thin line shows from afar."""
        if region not in self._pooled:
            if len(self._pooled) > 8:
                self._pooled.clear()
            ranks = self.ranks[region.top : region.bottom, region.left : region.right]
            for _ in range(2):
                highest = ranks[:: region.stride].copy()
                for offset in range(1, region.stride):
                    lines = ranks[offset :: region.stride]
                    np.maximum(highest[: len(lines)], lines, out=highest[: len(lines)])
                ranks = highest.T
            self._pooled[region] = np.ascontiguousarray(ranks)
        return self._pooled[region]


def ranks_with(ranks: Array, *effects: Effect) -> Mask:
    """Where an array of ranks stands for a kind with any of these effects."""
    found: Mask = reduce(np.logical_or, (ranks == _RANKS[kind] for kind in kinds_with(*effects)))
    return found


def blend(colours: Array, others: Array, share: float) -> Array:
    """ARGB colours moved part of the way to others."""
    start, end = (
        np.ascontiguousarray(each)[..., None].view(np.uint8) for each in (colours, others)
    )
    return np.asarray(
        (start * (1 - share) + end * share).round().astype(np.uint8).view(np.uint32)[..., 0]
    )


def rank_colours(style: Style, detailed: bool, wall: str | None = None) -> Array:
    """The colour of each rank. A cell too small for its emblem takes the emblem's."""
    colours = [*(style.tiles if detailed else style.emblems), style.tiles[Kind.FLOOR]]
    for kind in kinds_with(Effect.BLOCK):
        colours[kind] = wall or style.tiles[kind]
    table = np.array([argb(colours[kind]) for kind in _RANKED])
    if not detailed:
        table[1:2] = blend(table[:1], np.array([argb(style.wind)]), 0.3)
    return table


def paint_terrain(
    painter: QPainter, geometry: Geometry, terrain: Terrain, style: Style, layer: int = 0
) -> None:
    """Draw the cells in view. `layer` says which flowers are picked."""
    region = geometry.in_view()
    sheet = Sheet(painter, geometry, region)
    sheet.fill(terrain.colours(region, rank_colours(style, sheet.detailed)))
    if sheet.detailed:
        paint_lines(sheet, faded(style.dim, 0.2))
        space = terrain.world.space
        picked = np.isin(space.states_in(region.slices, 0), space.picked(layer)) if layer else None
        paint_details(sheet, terrain.world.cells[region.slices], style, picked)
    else:
        paint_pins(painter, geometry, terrain, style, region)
    _paint_links(painter, geometry, terrain, style)


def paint_details(sheet: Sheet, cells: Array, style: Style, picked: Mask | None = None) -> None:
    """Draw wind, emblems, painted arrows and rewards. Emblems that are `picked` are faded."""
    kinds, strengths = cells["kind"].astype(int), cells["wind_strength"].astype(int)
    wall = has_effect(kinds, Effect.BLOCK)
    strengths[wall] = 0
    gusts = np.where(strengths > 0, 4 * strengths.clip(0, 4) + cells["wind_direction"], 0)
    sheet.stamp(gusts, glyphs.wind, style)
    rewarded = ~np.isnan(cells["reward"]) & ~wall
    lettering = Lettering(sheet, style, 0.94, 0.27)
    codes = np.where(rewarded & (kinds > 0) & lettering.fits, kinds + glyphs.RAISED, kinds)
    if picked is not None:
        codes[picked] += glyphs.PICKED
    sheet.stamp(codes, glyphs.emblem, style)
    sheet.stamp(np.where(wall, 0, cells["arrows"]), glyphs.painted_policy, style)
    inks = np.full((*kinds.shape, 1), PLAIN)
    if lettering.fits:
        bare = (kinds == Kind.FLOOR) & (cells["arrows"] == 0) & (strengths == 0)
        for where, place in ((bare, ((0.5, 0.5),)), (~bare, glyphs.NUMBER_PLACE)):
            lettering.write(
                cells["reward"][..., None], inks, (rewarded & where)[..., None], place, True
            )
        strong = strengths[..., None]
        lettering.write(strong.astype(float), inks, strong > 3, ((0.78, 0.2),))
    else:
        sheet.stamp(np.where(rewarded, 1 + (cells["reward"] < 0), 0), glyphs.coin, style)


def paint_lines(sheet: Sheet, colour: QColor) -> None:
    """Draw the lines between cells."""
    geometry, region, shown = sheet.geometry, sheet.region, sheet.geometry.shown
    width = max(1, int(geometry.ratio * (1 if geometry.cell >= 16 else 0.5))) / geometry.ratio
    for col in range(region.left + 1, region.right):
        x = geometry.x + col * geometry.cell
        sheet.painter.fillRect(QRectF(x, shown.top(), width, shown.height()), colour)
    for row in range(region.top + 1, region.bottom):
        y = geometry.y + row * geometry.cell
        sheet.painter.fillRect(QRectF(shown.left(), y, shown.width(), width), colour)


def paint_pins(
    painter: QPainter, geometry: Geometry, terrain: Terrain, style: Style, region: Region
) -> None:
    """Draw starts and goals larger than their cells, unless there are many."""
    pooled, size = terrain.pooled(region), 1.25 * style.text_size
    room = geometry.shown.adjusted(size / 2, size / 2, -size / 2, -size / 2)
    for kind in (kind for kind in Kind if kind.traits.landmark):
        blocks = np.flatnonzero(pooled == _RANKS[kind])
        for block in blocks.tolist() if len(blocks) <= _MOST_PINS else ():
            row, col = (index * region.stride for index in divmod(block, pooled.shape[1]))
            at = geometry.rect(region.top + row, region.left + col).center()
            x, y = (
                min(max(at.x(), room.left()), room.right()),
                min(max(at.y(), room.top()), room.bottom()),
            )
            paint_tile(painter, QRectF(x - size / 2, y - size / 2, size, size), kind, style)


def paint_link(painter: QPainter, source: QRectF, target: QRectF, style: Style) -> None:
    """Draw the arrow from a teleport to its target."""
    colour, cell = QColor(style.emblems[Kind.TELEPORT]), source.width()
    start, end = source.center(), target.center()
    width, radius = min(max(cell * 0.04, 1.2), 3), max(cell * 0.2, 3)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(colour, width))
    painter.drawEllipse(end, radius, radius)
    if start == end:
        return
    span = end - start
    bend = (start + end) / 2 + QPointF(span.y(), -span.x()) * 0.18

    def short_of(point: QPointF, distance: float) -> tuple[QPointF, QPointF]:
        towards = (point - bend) / QLineF(point, bend).length()
        return point - towards * distance, towards

    tip, towards = short_of(end, radius)
    path = QPainterPath(short_of(start, cell * 0.36)[0])
    path.quadTo(bend, tip - towards * width * 3)
    painter.strokePath(
        path, pen(faded(colour, 0.8), width, dashed=QLineF(start, end).length() < 4000)
    )
    glyphs.draw_head(painter, tip, towards, width * 4.5, colour)


def _paint_links(painter: QPainter, geometry: Geometry, terrain: Terrain, style: Style) -> None:
    teleports = terrain.find(Kind.TELEPORT)
    rows, cols = np.divmod(teleports, geometry.cols)
    if len(teleports) > _MOST_LINKS:
        view = geometry.in_view()
        near = holds(view, rows, cols)
        rows, cols = rows[near], cols[near]
    for row, col in zip(rows, cols, strict=True) if len(rows) <= _MOST_LINKS else ():
        cell = terrain.world.cells[row, col]
        target = geometry.rect(int(cell["target_row"]), int(cell["target_col"]))
        paint_link(painter, geometry.rect(int(row), int(col)), target, style)
