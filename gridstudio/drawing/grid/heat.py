"""Values over a grid: a colour, the greedy arrows and a number for each cell."""

from dataclasses import fields, replace

import numpy as np

from gridstudio.core.arrays import Array, Ints
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.lettering import DIM, Lettering
from gridstudio.drawing.grid.sheet import Sheet, argb
from gridstudio.drawing.grid.terrain import Terrain, blend, paint_lines, rank_colours, ranks_with
from gridstudio.drawing.scale import ColourScale, ScaleKind, is_pale
from gridstudio.drawing.style import Style, faded
from gridstudio.runs.snapshot import Region, Tables
from gridstudio.world.cells import Effect, has_effect


def crop(tables: Tables, region: Region, view: Region) -> tuple[Tables, Region] | None:
    """The part of a region's tables that is in view, if any is."""
    stride = region.stride
    top, left = max(0, view.top - region.top) // stride, max(0, view.left - region.left) // stride
    bottom = -((region.top - min(view.bottom, region.bottom)) // stride)
    right = -((region.left - min(view.right, region.right)) // stride)
    if bottom <= top or right <= left:
        return None
    if (bottom - top, right - left) == tables.values.shape:
        return tables, region
    arrays = {field.name: getattr(tables, field.name) for field in fields(tables)}
    cut = {name: each[top:bottom, left:right] for name, each in arrays.items() if each is not None}
    return replace(tables, **cut), replace(
        region,
        top=region.top + top * stride,
        left=region.left + left * stride,
        bottom=min(region.bottom, region.top + bottom * stride),
        right=min(region.right, region.left + right * stride),
    )


class HeatCells:
    """Sorts a heatmap's cells into known, unvisited and so on, by the world as it is now."""

    def __init__(self, terrain: Terrain, region: Region, tables: Tables) -> None:
        self.terrain, self.region, self.tables = terrain, region, tables
        self.ranks = ranks = np.ascontiguousarray(terrain.ranks[region.slices])
        rules = terrain.world.rules
        self.exits = ranks_with(ranks, Effect.END)
        self.exits &= rules.pay == "arriving" and not rules.endless
        self.open = ~ranks_with(ranks, Effect.BLOCK, Effect.FALL) & ~self.exits
        playing = self.open & tables.playing
        self.unbounded = playing & ~np.isfinite(tables.values)
        self.unvisited = tables.unvisited & ~self.unbounded
        self.known = playing & ~self.unbounded & ~self.unvisited

    def ground(self, style: Style, detailed: bool) -> Array:
        """The colours of cells that have no value to show."""
        table = rank_colours(style, detailed, style.heat_wall)
        table[[0, 1]] = argb(style.blank)
        ground = self.terrain.colours(self.region, table)
        if self.unbounded.any():
            ground[self.unbounded] = unbounded_colour(style, detailed)
        return ground

    def paint_emblems(self, sheet: Sheet, style: Style, raised: bool) -> None:
        """Draw what says which kind each cell is, leaving its colour to be seen."""
        kinds = self.terrain.world.kinds[self.region.slices].astype(int)
        sheet.stamp(self.unbounded.view(np.uint8), glyphs.hatch, style)
        closed = ~self.open & ~has_effect(kinds, Effect.BLOCK)
        emblems = np.where(closed, kinds, 0) + np.where(self.exits & raised, glyphs.RAISED, 0)
        sheet.stamp(emblems, glyphs.emblem, style)
        sheet.stamp(np.where(self.open, kinds, 0), glyphs.badge, style)


def unbounded_colour(style: Style, detailed: bool) -> np.uint32:
    """The colour of a state with no finite value, paler where it is also hatched."""
    blank, warning = np.array([[argb(style.blank)], [argb(style.warning)]])
    return np.uint32(blend(blank, warning, 0.12 if detailed else 0.45)[0])


def inks_on(colours: Array) -> Ints:
    return is_pale(colours).astype(int)


def paint_greedy(sheet: Sheet, cells: HeatCells, inks: Ints, style: Style, raised: bool) -> None:
    bits = glyphs.bits_of(cells.tables.best)
    codes = np.where(cells.known & (bits > 0), 4 * bits + inks, 0)
    sheet.stamp(codes, glyphs.arrows, style, cells.terrain.world.directions, raised)


def paint_values(sheet: Sheet, cells: HeatCells, scale: ColourScale, style: Style) -> None:
    tables = cells.tables
    colours = np.where(
        cells.known, scale.colours(tables.values), cells.ground(style, sheet.detailed)
    )
    sheet.fill(colours)
    if not sheet.detailed:
        return
    if sheet.geometry.cell >= 12:
        paint_lines(sheet, faded(style.paper, 0.45))
    lettering = Lettering(sheet, style, 0.94, 0.27)
    # With no arrows to make room for, as in a table of errors, numbers take the middle.
    arrowless = cells.known.any() and not tables.best.any() and tables.probabilities is None
    raised, inks = lettering.fits and not arrowless, np.where(cells.known, inks_on(colours), DIM)
    sheet.stamp(cells.unvisited.view(np.uint8), glyphs.dot, style, False)
    if tables.probabilities is None or sheet.geometry.cell < 16:
        paint_greedy(sheet, cells, inks, style, raised)
    else:
        # The likeliest action has the full length.
        probabilities = np.where(cells.known[..., None], np.nan_to_num(tables.probabilities), 0)
        shares = probabilities / np.fmax(probabilities.max(axis=-1, keepdims=True), 1e-12)
        lengths = (shares * glyphs.PROBABILITY_STEPS).round().astype(int)
        codes = np.where(lengths > 0, 4 * lengths + inks[..., None], 0)
        for action, direction in enumerate(cells.terrain.world.directions):
            sheet.stamp(codes[..., action], glyphs.probability_arrow, style, direction, raised)
    cells.paint_emblems(sheet, style, raised)
    numbered = cells.known.copy()
    if scale.kind is ScaleKind.SEQUENTIAL and raised:
        numbered |= cells.exits & (tables.values == 0)
    place = glyphs.NUMBER_PLACE if raised else ((0.5, 0.5),)
    lettering.write(tables.values[..., None], inks[..., None], numbered[..., None], place)
