"""A slice of states that have two or more coordinates: its values, its policy or its Q."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QTransform

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing.coordinates import policy_map, rulers
from gridstudio.drawing.coordinates.lattice import Lattice
from gridstudio.drawing.coordinates.moves import Moves
from gridstudio.drawing.coordinates.plot import Legend, Plot
from gridstudio.drawing.coordinates.state_axes import entries_of
from gridstudio.drawing.display import Feature
from gridstudio.drawing.grid import frame, glyphs, wedges
from gridstudio.drawing.grid.borders import paint_sharing
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.heat import HeatCells, inks_on, power_keys, unbounded_colour
from gridstudio.drawing.grid.lettering import Lettering
from gridstudio.drawing.grid.sheet import Sheet
from gridstudio.drawing.grid.terrain import Terrain
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import faded, pen
from gridstudio.runs.snapshot import Region, Snapshot, Tables
from gridstudio.world.cells import Kind
from gridstudio.world.grid import GridWorld
from gridstudio.world.moves import STAY
from gridstudio.world.table_coordinates import EVERYWHERE, NOWHERE

_ARROWED, _NAMED = 11, 30  # the sides of a cell from which it has an arrow, or an action's name
_MOST_NUMBERED_BANDS = 4


class Heatmap(Plot):
    def label_width(self) -> float:
        self.upright = self.axes.upright
        assert self.upright is not None
        return rulers.widest_label(self.axes.world, self.upright, self.style)

    def fit(self, area: QRectF, view: View, ratio: float) -> Lattice:
        return Lattice.of_map(*self.axes.shape, area, view, ratio)

    @cached_property
    def _wedged(self) -> Moves | None:
        """The moves, if this is a Q pane with room for a wedge for each."""
        moves, lattice = self.axes.moves, self.lattice
        fits = moves and lattice.detailed and wedges.wedges_fit(lattice.cell, moves.directions)
        return moves if fits and self.kind is PaneKind.Q else None

    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        if not self._wedged or action is None or not self.inside[state]:
            return super().outline(state, action)
        box, moves = self.box_of(state), self._wedged
        if not self.bounds.contains(box.center()):
            return QPainterPath()
        placing = QTransform(box.width(), 0, 0, box.height(), box.x(), box.y())
        return placing.map(wedges.wedge(moves.of_action[action], moves.directions))

    def paint(self, painter: QPainter, snapshot: Snapshot | None, scene: Scene) -> Legend:
        style, states = self.style, self.states
        sheet = Sheet(painter, self.lattice, self.lattice.in_view(1))
        painter.save()
        painter.setClipRect(self.bounds)
        self.fill(painter, self.axes.ground(states, style))
        if sheet.detailed:
            kinds = np.where(states == NOWHERE, 0, self.axes.kinds[states])
            sheet.stamp(np.where(kinds == Kind.WALL, 0, kinds), glyphs.emblem, style)
        if snapshot is None:
            self._paint_lines(painter)
            legend = Legend(None, [])
        else:
            legend = self._paint_entries(sheet, snapshot, scene)
        self._paint_walls(painter)
        painter.restore()
        return legend

    def _paint_entries(self, sheet: Sheet, snapshot: Snapshot, scene: Scene) -> Legend:
        style, tables = self.style, entries_of(snapshot.tables, self.states)
        endless = tables.playing & ~np.isfinite(tables.values)
        unvisited = tables.unvisited & ~endless
        known = tables.playing & ~endless & ~unvisited
        self.fill(sheet.painter, np.where(endless, unbounded_colour(style, sheet.detailed), 0))
        dotted = sheet.detailed and self.size >= _ARROWED and not self.kind.shows_agent
        if sheet.detailed:
            sheet.stamp(endless.view(np.uint8), glyphs.hatch, style)
            sheet.stamp((unvisited & dotted).view(np.uint8), glyphs.dot, style, False)
        if self.kind is not PaneKind.Q:
            bar, keys = self._paint_values(sheet, tables, known, scene)
        elif self._wedged:
            bar, keys = self._paint_wedges(sheet, tables.ranked_by_q, self._wedged, scene)
        elif scene.colours_q_by_value:
            bar, keys = self._paint_bands(sheet, tables, known, scene)
        else:
            bar, keys = policy_map.paint_policy(self, sheet, tables, known, scene)
        if self.kind is not PaneKind.Q:
            keys += paint_sharing(sheet.painter, self.covered, tables, scene)
        scale = scene.scale if bar is scene.scale else None
        remarks = dotted and bool(unvisited.any()), bool(endless.any()), snapshot.undiscounted
        return Legend(bar, keys + frame.heat_keys(scale, style, *remarks))

    def fill_cells(self, sheet: Sheet, colours: Array) -> None:
        """Colour the cells, and part them by lines if they are large enough."""
        if sheet.detailed:
            sheet.fill(colours)
        else:
            self.fill(sheet.painter, colours)
        self._paint_lines(sheet.painter)

    def _paint_values(self, sheet: Sheet, tables: Tables, known: Mask, scene: Scene) -> Legend:
        style, display, moves = self.style, scene.display, self.axes.moves
        coloured = Feature.VALUES in display
        colours = np.where(known & coloured, scene.scale.colours(tables.values, style.dark), 0)
        self.fill_cells(sheet, colours)
        bar = scene.scale if coloured else None
        if not sheet.detailed or self.size < _ARROWED:
            return Legend(bar, [])
        inks = np.where(colours > 0, inks_on(colours), int(not style.dark))
        best = tables.best & known[..., None]
        marked = Feature.ARROWS in display and bool(best.any())
        marked = marked and (moves is not None or self.size >= _NAMED)
        lettering = Lettering(
            sheet, style, 0.96 if self.size < 40 else 0.88, 0.27 if marked else 0.36
        )
        numbered, keys = Feature.NUMBERS in display and lettering.fits, []
        if marked:
            keys += self._paint_greedy(sheet, best, inks, numbered)
        if numbered:
            form = lettering.format_for(np.array(display.numbers_like or tables.values[known]))
            place = glyphs.NUMBER_PLACE if marked else ((0.5, 0.5),)
            # Too small to write, a value is 0 if it has the colour of 0, and else is left out.
            zero = colours == scene.scale.colours(np.zeros(1), style.dark)
            numbers = np.where(zero & (np.abs(tables.values) < form.smallest), 0, tables.values)
            lettering.write(numbers[..., None], inks[..., None], known[..., None], place, form)
            keys += power_keys(form)
        return Legend(bar, keys)

    def _paint_greedy(self, sheet: Sheet, best: Mask, inks: Ints, raised: bool) -> list[frame.Key]:
        """Draw an arrow for each greedy move, and write the name of any other greedy action."""
        axes, moves, keys = self.axes, self.axes.moves, []
        actions, tied = policy_map.greedy_choices(axes, self.states, best)
        if moves:
            staying = np.isin(actions, moves.actions_going(STAY))
            named = staying & ~tied & (self.size >= 1.4 * _NAMED)
            bits = np.where(named, 0, glyphs.bits_of(moves.by_direction(best)))
            codes = np.where(bits > 0, 4 * bits + inks, 0)
            sheet.stamp(codes, glyphs.arrows, self.style, moves.directions, raised)
            actions = np.where(named, actions, NOWHERE)
            keys = self._staying_key(moves) if (staying & ~named).any() else []
        # A bare number would be taken for a value.
        labels = [
            each if any(map(str.isalpha, each)) else f"a={each}" for each in axes.action_labels
        ]
        policy_map.write_actions(sheet, actions, inks, tuple(labels), self.style, raised)
        return keys

    def _staying_key(self, moves: Moves) -> list[frame.Key]:
        def ring(painter: QPainter) -> None:
            painter.setPen(pen(self.style.ink, 0.1))
            painter.setBrush(faded(self.style.ink, 0))
            painter.drawEllipse(QRectF(0.1, 0.1, 0.8, 0.8))

        names = [self.axes.action_labels[action] for action in moves.actions_going(STAY)]
        return [frame.Key(" / ".join(names), ring, 1)] if names else []

    @cached_property
    def _floor(self) -> Terrain:
        """An empty grid like the cells in view, on which the painter of wedges can work."""
        assert self._wedged is not None
        rows, cols = self.states.shape
        return Terrain(GridWorld.from_rows(*["." * cols] * rows, moves=self._wedged.name))

    def _paint_wedges(self, sheet: Sheet, tables: Tables, moves: Moves, scene: Scene) -> Legend:
        q, best = moves.by_direction(tables.q), moves.by_direction(tables.best)
        tables = replace(tables, q=q, ties=best & tables.playing[..., None], probabilities=None)
        cells = HeatCells(self._floor, Region(0, 0, *self.states.shape), tables)
        scale = scene.scale if scene.colours_q_by_value else None
        self._paint_lines(sheet.painter)
        keys = wedges.paint_wedges(sheet, cells, scale, self.style, scene.display)
        return Legend(scale or wedges.loss_ramp(self.style), keys + self._staying_key(moves))

    def _paint_bands(self, sheet: Sheet, tables: Tables, known: Mask, scene: Scene) -> Legend:
        """Draw each cell's Q as a band for each action, or only its value if there is no room."""
        style, labels, (rows, cols, count) = self.style, self.axes.action_labels, tables.q.shape
        if self.lattice.height < count:
            colours = np.where(known, scene.scale.colours(tables.values, style.dark), 0)
            self.fill_cells(sheet, colours)
            return Legend(scene.scale, [frame.Key(tr("zoom in for each action"))])
        shown = known[..., None] & np.isfinite(tables.q)
        colours = np.where(shown, scene.scale.colours(tables.q, style.dark), 0)
        self.fill(sheet.painter, colours.transpose(0, 2, 1).reshape(rows * count, cols))
        self._paint_lines(sheet.painter, 1)
        order = ", ".join(labels if count <= 3 else (labels[0], "…", labels[-1]))
        keys = [frame.Key(tr("from the top: {actions}", actions=order), rank=1)]
        if count <= _MOST_NUMBERED_BANDS and sheet.detailed and Feature.NUMBERS in scene.display:
            lettering = Lettering(sheet, style, 0.94, min(0.8 / count, 0.27))
            if lettering.fits:
                form = lettering.format_for(tables.q[shown])
                places = tuple((0.5, (band + 0.5) / count) for band in range(count))
                lettering.write(tables.q, inks_on(colours), shown, places, form)
                keys += power_keys(form)
        return Legend(scene.scale, keys)

    def _paint_lines(self, painter: QPainter, opacity: float = 0.55) -> None:
        box, (rows, cols), style = self.covered, self.states.shape, self.style
        ink = faded(style.paper, opacity)
        for row in range(1, rows if self.lattice.height >= _ARROWED else 0):
            y = box.top() + row * self.lattice.height
            painter.fillRect(QRectF(box.left(), round(y), box.width(), 1), ink)
        for col in range(1, cols if self.lattice.cell >= _ARROWED else 0):
            x = box.left() + col * self.lattice.cell
            painter.fillRect(QRectF(round(x), box.top(), 1, box.height()), ink)

    @cached_property
    def _walls(self) -> list[QLineF]:
        axes, (rows, cols), lines = self.axes, self.axes.shape, []
        for axis, (first, col, *others) in axes.coordinates.walls:
            here = all(at in (EVERYWHERE, own) for at, own in zip(others, self.fixed, strict=True))
            if axis > 1 or not here:
                continue
            top, high = (0, rows) if first == EVERYWHERE else (int(axes.row_of(np.array(first))), 1)
            left, wide = (0, cols) if col == EVERYWHERE else (col, 1)
            box = self.lattice.rect(top, left, high, wide)
            y = box.bottom() if axes.upright and axes.upright.downward else box.top()
            across = QLineF(box.left(), y, box.right(), y)
            lines.append(QLineF(box.topRight(), box.bottomRight()) if axis else across)
        return lines

    def _paint_walls(self, painter: QPainter) -> None:
        for colour, width in ((self.style.paper, 0.14), (self.style.ink, 0.075)):
            painter.setPen(pen(colour, max(min(width * self.size, 60 * width), 1)))
            painter.drawLines(self._walls)
