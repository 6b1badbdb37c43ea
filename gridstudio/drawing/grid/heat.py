"""Values over a grid: a colour, the greedy arrows and a number for each cell."""

from dataclasses import fields, replace

import numpy as np
from PySide6.QtCore import QRectF

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing.display import Display, Feature
from gridstudio.drawing.grid import frame, glyphs
from gridstudio.drawing.grid.lettering import DIM, Lettering
from gridstudio.drawing.grid.sheet import Glyph, Sheet, argb
from gridstudio.drawing.grid.terrain import (
    Terrain,
    blend,
    emblem_codes,
    pays_of,
    ranks_with,
    wind_codes,
)
from gridstudio.drawing.numbers import Format, tick_label
from gridstudio.drawing.scale import ColourScale, is_pale
from gridstudio.drawing.style import Style
from gridstudio.runs.snapshot import Region, Tables
from gridstudio.world.cells import Effect, Kind

_LARGE_BADGES = 24  # the side of a cell from which there is room for them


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
        ends = [Effect.END] if terrain.ends_on_arriving else []
        self.open = ~ranks_with(ranks, Effect.BLOCK, Effect.FALL, *ends)
        playing = self.open & tables.playing
        self.unbounded = playing & ~np.isfinite(tables.values)
        self.unvisited = tables.unvisited & ~self.unbounded
        self.known = playing & ~self.unbounded & ~self.unvisited

    def colours(self, known: Array, style: Style, detailed: bool) -> Array:
        """These colours where a value is known, and 0 where the world is to show through."""
        colours = np.where(self.known, known, np.uint32(0))
        if self.unbounded.any():
            colours[self.unbounded] = unbounded_colour(style, detailed)
        return colours

    def paint_marks(
        self,
        sheet: Sheet,
        covered: Mask,
        inks: Ints,
        style: Style,
        display: Display,
        large: Mask | bool = False,
    ) -> None:
        """Draw in their corners what the colours of the `covered` cells have hidden.

        Some may have room for a `large` badge.
        """
        cells = self.terrain.world.cells[self.region.slices]
        sheet.stamp((self.unbounded & covered).view(np.uint8), glyphs.hatch, style)
        if Feature.WIND in display and sheet.geometry.cell >= 12:
            winds = np.where(covered, wind_codes(cells), 0)
            sheet.stamp(np.where(winds > 0, winds + 32 * inks, 0), glyphs.corner_wind, style)
        kinds = emblem_codes(self.terrain, self.region, self.region.layer)
        sheet.stamp(np.where(covered & ~np.asarray(large), kinds, 0), glyphs.badge, style)
        sheet.stamp(np.where(covered & large, kinds, 0), glyphs.badge, style, True)
        if Feature.REWARDS in display:
            pays, side = pays_of(cells, self.terrain.world.rules), sheet.geometry.cell
            lettering = Lettering(
                sheet, style, min(max(0.5, 22 / side), 0.8), max(0.17, 7 / max(side, 28))
            )
            paying = covered & ~np.isnan(pays) & (kinds & glyphs.PICKED == 0)
            written = lettering.holds_rewards(pays, paying)
            for badged, x in ((True, 0.77), (False, 0.25)):
                shown = written & ((kinds > 0) == badged)
                lettering.write(pays[..., None], inks[..., None], shown[..., None], ((x, 0.15),))
            signed = paying & ~written & ~np.isnan(cells["reward"])
            codes = np.where(signed, 4 * (1 + (pays < 0)) + inks, 0)
            sheet.stamp(codes, glyphs.corner_sign, style)


def unbounded_colour(style: Style, detailed: bool) -> np.uint32:
    """The colour of a state with no finite value, paler where it is also hatched."""
    blank, warning = np.array([[argb(style.blank)], [argb(style.warning)]])
    return np.uint32(blend(blank, warning, 0.12 if detailed else 0.45)[0])


def inks_on(colours: Array) -> Ints:
    return is_pale(colours).astype(int)


def power_keys(form: Format) -> list[frame.Key]:
    """The key that gives the unit of a pane's numbers, if that is not 1."""
    unit = tick_label(10.0**form.power)
    return [frame.Key(tr("numbers × {unit}", unit=unit), rank=3)] if form.power else []


def paint_greedy(
    sheet: Sheet,
    cells: HeatCells,
    shown: Mask,
    inks: Ints,
    style: Style,
    raised: bool,
    aside: Mask | bool = False,
) -> None:
    """Draw the greedy actions, or the probabilities of a policy that the algorithm keeps.

    Those of some cells stand `aside` for a large badge.
    """
    tables, directions = cells.tables, cells.terrain.world.directions

    def stamp(codes: Ints, glyph: Glyph, way: int | tuple[int, ...]) -> None:
        sheet.stamp(np.where(aside, 0, codes), glyph, style, way, raised)
        sheet.stamp(np.where(aside, codes, 0), glyphs.beside_badge, glyph, style, way, raised)

    if tables.probabilities is None or sheet.geometry.cell < 16:
        bits = glyphs.bits_of(tables.best)
        codes = np.where(shown & (bits > 0), 4 * bits + inks, 0)
        stamp(codes, glyphs.arrows, directions)
        return
    # The likeliest action has the full length.
    probabilities = np.where(shown[..., None], np.nan_to_num(tables.probabilities), 0)
    shares = probabilities / np.fmax(probabilities.max(axis=-1, keepdims=True), 1e-12)
    lengths = (shares * glyphs.PROBABILITY_STEPS).round().astype(int)
    codes = np.where(lengths > 0, 4 * lengths + inks[..., None], 0)
    for action, direction in enumerate(directions):
        stamp(codes[..., action], glyphs.probability_arrow, direction)


class ValueCells:
    """Paints values on cells that are large enough for more than a colour.

    The route is drawn between `paint_ground` and `paint_figures`, so that it hides no number.
    Cells that are `walked` on keep their upper part for it and for the agent.
    """

    def __init__(
        self,
        sheet: Sheet,
        cells: HeatCells,
        scale: ColourScale,
        style: Style,
        display: Display,
        walked: bool = False,
    ) -> None:
        self._sheet, self._cells, self._style, self._display = sheet, cells, style, display
        tables = cells.tables
        self._colours = cells.colours(scale.colours(tables.values, style.dark), style, True)
        if Feature.VALUES not in display:
            self._colours[:] = 0
        self._inks = np.where(self._colours > 0, inks_on(self._colours), int(not style.dark))
        # With no arrows to make room for, as in a table of errors, numbers take the middle.
        ranked = tables.probabilities is not None or bool(tables.best.any())
        self._arrows = ranked and Feature.ARROWS in display
        low = self._arrows or walked
        room = min(0.88, 1 - 4.9 / sheet.geometry.cell)  # neighbours must not run together
        self._lettering = Lettering(sheet, style, room, 0.27 if low else 0.36)
        self.numbered = Feature.NUMBERS in display and self._lettering.fits
        self.number_place = glyphs.NUMBER_PLACE if low else ((0.5, 0.5),)
        own = tables.values[cells.known & self.numbered]
        self._form = self._lettering.format_for(np.array(display.numbers_like or own))
        # Too small to write, a value is 0 if it has the colour of 0, and else is left out.
        tiny = np.abs(tables.values) < self._form.smallest
        zero = scale.colours(np.zeros(1), style.dark)
        self._numbers = np.where(tiny & (self._colours == zero), 0, tables.values)
        self._written = cells.known & (~tiny | (self._numbers == 0))
        raised = self.numbered and low
        self.lift = (0.5 - glyphs.RAISED_MIDDLE) * sheet.geometry.cell if raised else 0

    def paint_ground(self) -> list[frame.Key]:
        sheet, cells, style = self._sheet, self._cells, self._style
        covered = self._colours > 0
        sheet.fill(self._colours)
        if sheet.geometry.cell >= 12:
            sheet.stamp(covered.view(np.uint8), glyphs.edges, style)
        visits = cells.tables.visits
        if Feature.VISITS not in self._display or visits is None or not visits.any():
            return []
        most = int(visits.max())
        sizes = np.ceil(np.sqrt(visits / most) * glyphs.VISIT_STEPS).astype(int)
        codes = np.where(cells.open & (sizes > 0), 4 * sizes + self._inks, 0)
        sheet.stamp(codes, glyphs.visits, style)
        largest = 4 * glyphs.VISIT_STEPS + DIM
        label = tr("visits, up to {count:,}", count=most)
        return [frame.Key(label, lambda painter: glyphs.visits(painter, largest, 10, style))]

    def paint_figures(self, on_route: Mask | None) -> list[frame.Key]:
        """Draw arrows, marks and numbers. The route stands for the arrows of its own cells."""
        sheet, cells, style, inks = self._sheet, self._cells, self._style, self._inks
        tables, covered = cells.tables, self._colours > 0
        kinds = cells.terrain.world.cells["kind"][cells.region.slices]
        large = covered & (kinds != Kind.FLOOR) & (kinds != Kind.START)
        is_in_the_middle = self.numbered and self.number_place != glyphs.NUMBER_PLACE
        large &= sheet.geometry.cell >= _LARGE_BADGES and not is_in_the_middle
        if self._arrows:
            # In a teleport or an exit, every action does the same.
            fixed = [Effect.JUMP] + ([] if cells.terrain.world.rules.endless else [Effect.END])
            shown = cells.known & ~ranks_with(cells.ranks, *fixed)
            if on_route is not None and tables.probabilities is None:
                shown = shown & ~on_route
            paint_greedy(sheet, cells, shown, inks, style, self.numbered, large)
        cells.paint_marks(sheet, covered, inks, style, self._display, large)
        if not self.numbered:
            return []
        numbers, written = self._numbers[..., None], self._written[..., None]
        self._lettering.write(numbers, inks[..., None], written, self.number_place, self._form)
        return power_keys(self._form)

    def number_bands(self) -> list[QRectF]:
        """The strips in which the numbers stand. They run on through walls, to be few."""
        if not self.numbered:
            return []
        geometry, region = self._sheet.geometry, self._sheet.region
        height = min(1.45 * self._lettering.height / geometry.cell, 0.4)
        top = region.top + self.number_place[0][1] - height / 2
        taken = np.pad(self._written | ~self._cells.open, ((0, 0), (1, 1)))
        ends = np.argwhere(taken[:, 1:] != taken[:, :-1]).reshape(-1, 4).tolist()
        return [
            geometry.rect(top + row, region.left + first, height, end - first)
            for row, first, _, end in ends
        ]
