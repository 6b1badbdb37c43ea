"""A whole pane of a painted world."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRegion, QTransform

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing import overlays
from gridstudio.drawing.display import Feature, QView
from gridstudio.drawing.grid import frame, glyphs, wedges
from gridstudio.drawing.grid.afar import HAZY, closed_over, paint_haze
from gridstudio.drawing.grid.flow import Flow, paint_pointers
from gridstudio.drawing.grid.geometry import Geometry, View, stride_for
from gridstudio.drawing.grid.heat import HeatCells, ValueCells, crop, inks_on
from gridstudio.drawing.grid.icons import paint_agent
from gridstudio.drawing.grid.q_table import QTable
from gridstudio.drawing.grid.sheet import Sheet, patch_over, pixel_ratio
from gridstudio.drawing.grid.terrain import Terrain, paint_landmarks, paint_terrain, ranks_with
from gridstudio.drawing.scale import ColourScale, ScaleKind
from gridstudio.drawing.scene import Backdrop, PaneKind, Scene
from gridstudio.drawing.style import Style, faded
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.cells import Effect, Kind

_MOST_WEDGED = 30_000
_ARROWED = 11  # the side of a cell from which its own arrow can be read
_FOOTER = 35  # the width that a footer would like, in sizes of the text


def _is_close_up(cells: HeatCells) -> bool:
    """Whether these cells could be shown as wedges."""
    return cells.region.stride == 1 and cells.known.size <= _MOST_WEDGED


class GridPlaces(overlays.Placement):
    """Where a grid's states are in a pane. With `directions`, actions are wedges."""

    def __init__(
        self, geometry: Geometry, terrain: Terrain, directions: tuple[int, ...] = ()
    ) -> None:
        self._terrain, self._space = terrain, terrain.world.space
        self.size, self.bounds = geometry.cell, geometry.shown
        self.geometry, self._directions = geometry, directions

    def _locate(self, states: Ints) -> tuple[Ints, Ints]:
        rows, cols = self._space.coordinate_columns(states.astype(int))
        return rows, cols

    def middles(self, states: Ints) -> Floats:
        return self.geometry.middles(*self._locate(states))

    def teleports(self, states: Ints) -> Mask:
        return ranks_with(self._terrain.ranks[self._locate(states)], Effect.JUMP)

    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        rect = self.geometry.rect(*self._space.coordinates(state))
        if action is not None and 0 <= action < len(self._directions):
            shape = wedges.wedge(self._directions[action], self._directions)
            return QTransform(self.size, 0, 0, self.size, rect.x(), rect.y()).map(shape)
        return overlays.cell_outline(rect)

    def tint(self, painter: QPainter, states: Ints, strengths: Floats, colour: QColor) -> None:
        view = self.geometry.in_view(stride_for(self.size))
        if patch := patch_over(painter, self.geometry, view, *self._locate(states)):
            alphas = np.zeros(patch.shape, np.uint8)
            np.maximum.at(alphas, patch.at, (strengths[patch.seen] * 255).astype(np.uint8))
            patch.sheet.wash(alphas, colour)


class GridPicture:
    """Paints one pane of a grid. With `keep`, it caches what does not change."""

    def __init__(self, kind: PaneKind, terrain: Terrain, keep: bool = False) -> None:
        self.kind, self.terrain = kind, terrain
        self._backdrop, self._haze = Backdrop(keep), Backdrop(keep, clear=True)
        self._landmarks = Backdrop(keep, clear=True)
        self._sorted: tuple[object, HeatCells] | None = None

    def arrange(self, rect: QRectF, style: Style, view: View, ratio: float) -> Geometry:
        """Place the cells: alike in every kind of pane, whatever it has to show."""
        rows, cols = self.terrain.ranks.shape
        area = frame.inside(rect, style)
        area.adjust(frame.ruler_width(rows, style), frame.ruler_height(style), 0, 0)
        return Geometry.fit(rows, cols, area, view, ratio)

    @staticmethod
    def footed(rect: QRectF, geometry: Geometry, style: Style) -> QRectF:
        """The part of a pane whose last line is the footer: that is just under the cells."""
        shown, least = geometry.shown, _FOOTER * style.text_size
        part = shown.adjusted(-frame.PADDING - frame.LOCK, 0, frame.PADDING, 0)
        part.setBottom(min(shown.bottom() + frame.line_height(style) + 4, rect.bottom()))
        more = max(0, least - part.width()) / 2
        part.adjust(-more, 0, more, 0)
        part.setLeft(max(round(part.left()), rect.left()))
        part.setRight(min(part.right(), rect.right()))
        return part

    def paint(self, painter: QPainter, rect: QRectF, scene: Scene) -> None:
        style = scene.style
        if self.kind is PaneKind.Q and scene.display.q is QView.TABLE:
            table = QTable(self.terrain, rect, style, scene.display.first_row)
            table.paint(painter, self._listing(scene.snapshot), scene)
            return
        snapshot = self._usable(scene.snapshot)
        geometry = self.arrange(rect, style, scene.view, pixel_ratio(painter))
        cells, directions = self._cells(snapshot), self.terrain.world.directions
        wedged = self.kind is PaneKind.Q and wedges.wedges_fit(geometry.cell, directions)
        wedged = wedged and (cells is None or _is_close_up(cells))
        places = GridPlaces(geometry, self.terrain, directions if wedged else ())
        self._paint_world(painter, rect, geometry, snapshot, scene, empty=cells is None)
        keys: list[frame.Key] = []
        painter.save()
        painter.setClipRect(geometry.shown)
        if snapshot is not None and cells is not None:
            keys += self._paint_heat(painter, places, snapshot, cells, scene, wedged)
        elif snapshot is not None:
            self._paint_ways(painter, places, snapshot, scene)
            if geometry.cell < _ARROWED:
                self._paint_landmarks(painter, geometry, style)
        if cells is None and geometry.cell < 1 and self.kind.shows_agent:
            keys.append(frame.Key(tr("zoom in to see each cell")))
        waiting = cells is None or bool(snapshot and snapshot.blank and not cells.known.any())
        if waiting and scene.awaits_run and not self.kind.shows_agent:
            keys.append(frame.Key(tr("Run to see values here")))
        self._paint_flags(painter, geometry, scene)
        painter.setClipRect(geometry.shown.adjusted(-3, -3, 3, 3))
        if snapshot is not None:
            keys += self._paint_run(painter, places, snapshot, scene)
        overlays.paint_accents(painter, places, scene.accents, style)
        painter.restore()
        bar = None
        if snapshot is not None and cells is not None:
            bar = self._bar(cells, scene, wedged)
            keys = self._with_heat_keys(keys, geometry, snapshot, cells, scene)
        if scene.note:
            keys.insert(0, frame.Key(scene.note))
        frame.paint_footer(painter, self.footed(rect, geometry, style), style, bar, keys)

    def _bar(self, cells: HeatCells, scene: Scene, wedged: bool) -> ColourScale | frame.Ramp | None:
        if self.shows_scale(scene):
            return scene.scale
        return wedges.loss_ramp(scene.style) if wedged and cells.known.any() else None

    def _with_heat_keys(
        self,
        keys: list[frame.Key],
        geometry: Geometry,
        snapshot: Snapshot,
        cells: HeatCells,
        scene: Scene,
    ) -> list[frame.Key]:
        """These keys and those of the heatmap, with the most needed first."""
        dotted = not self.kind.shows_agent and geometry.cell >= _ARROWED and cells.unvisited.any()
        hatched, scale = (
            bool(cells.unbounded.any()),
            scene.scale if self.shows_scale(scene) else None,
        )
        found = frame.heat_keys(scale, scene.style, bool(dotted), hatched, snapshot.undiscounted)
        return found[:1] + keys + found[1:] if hatched else keys + found

    def shows_scale(self, scene: Scene) -> bool:
        """Whether the cells take their colours from the scene's scale."""
        if self.kind is PaneKind.Q:
            return scene.display.q is not QView.LOSS or scene.scale.kind is not ScaleKind.VALUES
        return self.kind is not PaneKind.WORLD and Feature.VALUES in scene.display

    def _listing(self, snapshot: Snapshot | None) -> Snapshot | None:
        """The snapshot, if it is of a list of this world's states."""
        if snapshot is None or snapshot.region is not None or snapshot.states is None:
            return None
        shape = len(snapshot.states), len(self.terrain.world.directions)
        return snapshot if self.kind is PaneKind.Q and snapshot.tables.q.shape == shape else None

    def _usable(self, snapshot: Snapshot | None) -> Snapshot | None:
        """The snapshot, or None if it is of some other world."""
        world = self.terrain.world
        if snapshot is None or snapshot.region is None:
            return None
        if snapshot.region.top >= world.rows or snapshot.region.left >= world.cols:
            return None
        shape = self.terrain.ranks[snapshot.region.slices].shape
        return snapshot if snapshot.tables.q.shape == (*shape, len(world.directions)) else None

    def _cells(self, snapshot: Snapshot | None) -> HeatCells | None:
        """The cells to colour. None where the world alone is drawn."""
        if snapshot is None or snapshot.region is None or self.kind is PaneKind.WORLD:
            return None
        if snapshot.blank and self.kind is PaneKind.WORLD_VALUES:
            return None
        # Observing and then painting a snapshot would sort its cells twice.
        key = snapshot.tables, self.terrain.version, self.terrain.ends_on_arriving
        if self._sorted is None or self._sorted[0] != key:
            tables = snapshot.tables.ranked_by_q if self.kind is PaneKind.Q else snapshot.tables
            self._sorted = key, HeatCells(self.terrain, snapshot.region, tables)
        return self._sorted[1]

    def observe(self, snapshot: Snapshot | None, scale: ColourScale) -> None:
        """Fit the scale to a snapshot. V sets it, so a Q pane does not change the colours of V."""
        if listing := self._listing(snapshot):
            tables, by_action = listing.tables, True
            known = tables.playing & ~tables.unvisited & np.isfinite(tables.values)
        elif cells := self._cells(self._usable(snapshot)):
            tables, known = cells.tables, cells.known
            by_action = self.kind is PaneKind.Q and _is_close_up(cells)
        else:
            scale.forget(self)
            return
        q = tables.q[known] if by_action else np.empty(0)
        q = q[np.isfinite(q)]
        if by_action and scale.kind is not ScaleKind.VALUES:
            scale.observe(self, q)
        else:
            scale.observe(self, tables.values[known], self.terrain.outlook(), q)

    def _paint_world(
        self,
        painter: QPainter,
        rect: QRectF,
        geometry: Geometry,
        snapshot: Snapshot | None,
        scene: Scene,
        empty: bool,
    ) -> None:
        """Draw the painted cells, which lie under every heatmap."""
        style, terrain, faint = scene.style, self.terrain, empty and not self.kind.shows_agent
        layer = snapshot.region.layer if snapshot and snapshot.region else 0
        walled = empty or geometry.cell >= HAZY  # or else they are drawn over the heatmap

        def draw(on: QPainter) -> None:
            frame.paint_rulers(on, geometry, style)
            on.save()
            on.setClipRect(geometry.shown)
            paint_terrain(on, geometry, terrain, style, layer, scene.display, walled)
            if faint:
                on.fillRect(geometry.shown, faded(style.paper, 0.45))
            on.restore()

        key = geometry, terrain.version, terrain.world.rules, layer, scene.display.features, faint
        self._backdrop.paint(painter, rect, style, (key, walled), draw)

    def _paint_heat(
        self,
        painter: QPainter,
        places: GridPlaces,
        snapshot: Snapshot,
        cells: HeatCells,
        scene: Scene,
        wedged: bool,
    ) -> list[frame.Key]:
        geometry, style = places.geometry, scene.style
        part = crop(cells.tables, cells.region, geometry.in_view(1))
        if part is None:
            return []
        tables, region = part
        if tables is not cells.tables:
            cells = HeatCells(self.terrain, region, tables)
        sheet = Sheet(painter, geometry, region)
        if sheet.detailed and geometry.cell >= _ARROWED and not self.kind.shows_agent:
            bare = cells.unvisited & (cells.ranks == 0)
            sheet.stamp(bare.view(np.uint8), glyphs.dot, style, False)
        if wedged:
            scale = scene.scale if self.shows_scale(scene) else None
            keys = wedges.paint_wedges(sheet, cells, scale, style, scene.display)
        elif sheet.detailed and geometry.cell >= _ARROWED and self.kind is not PaneKind.Q:
            keys = self._paint_values(sheet, places, snapshot, cells, scene)
        else:
            keys = self._paint_coarsely(sheet, cells, scene)
            self._paint_ways(painter, places, snapshot, scene)
        if self.kind.shows_agent or geometry.cell < _ARROWED:
            self._paint_landmarks(painter, geometry, style)
        return keys

    def _paint_landmarks(self, painter: QPainter, geometry: Geometry, style: Style) -> None:
        terrain, area = self.terrain, QRectF(*geometry.area)
        key = geometry, terrain.version, terrain.world.rules
        self._landmarks.paint(
            painter, area, style, key, lambda on: paint_landmarks(on, geometry, terrain, style)
        )

    def _paint_values(
        self, sheet: Sheet, places: GridPlaces, snapshot: Snapshot, cells: HeatCells, scene: Scene
    ) -> list[frame.Key]:
        painter, style = sheet.painter, scene.style
        values = ValueCells(sheet, cells, scene.scale, style, scene.display)
        keys, on_route = values.paint_ground(), None
        if self.kind.shows_agent:
            painted = self.terrain.world.cells["arrows"][cells.region.slices]
            sheet.stamp(np.where(cells.known, painted, 0), glyphs.painted_edges, style)
            clear = QRegion(places.bounds.toAlignedRect())
            for band in values.number_bands():
                clear -= QRegion(band.toRect())
            painter.save()
            painter.setClipRegion(clear)
            self._paint_ways(painter, places, snapshot, scene, values.lift)
            painter.restore()
            if scene.scale.kind is ScaleKind.VALUES:
                on_route = self._on_route(snapshot, cells)
        return values.paint_figures(on_route) + keys

    def _on_route(self, snapshot: Snapshot, cells: HeatCells) -> Mask | None:
        """The cells that the route leaves, in the layers that they are shown in."""
        route, space = snapshot.route, self.terrain.world.space
        if route is None or len(route.states) > overlays.MOST_SEGMENTS:
            return None
        left = route.states[: route.loop_from or -1]
        if snapshot.states is not None:
            left = left[np.isin(left, snapshot.states)]
        # In the wind, or from a teleport, the way that it goes is not the action that it takes.
        rows, cols = space.coordinate_columns(left)
        painted = self.terrain.world.cells[rows, cols]
        plain = (painted["wind_strength"] == 0) & (painted["kind"] != Kind.TELEPORT)
        return np.isin(space.states_in(cells.region.slices, 0), space.place_of(left[plain]))

    def _paint_coarsely(self, sheet: Sheet, cells: HeatCells, scene: Scene) -> list[frame.Key]:
        """Draw cells too small for wedges or numbers: one colour each, and which way is best."""
        style, tables, on_q = scene.style, cells.tables, self.kind is PaneKind.Q
        if self.shows_scale(scene):
            shades = scene.scale.colours(tables.values, style.dark)
            colours = cells.colours(shades, style, sheet.detailed)
        elif on_q:
            colours = cells.colours(wedges.plain_colour(style), style, sheet.detailed)
        else:
            colours = np.zeros(cells.known.shape, np.uint32)
        painter, geometry, walls = sheet.painter, sheet.geometry, self.terrain.walls
        if geometry.cell < HAZY:
            colours = closed_over(colours, ranks_with(cells.ranks, Effect.BLOCK))
        sheet.fill(colours)
        if geometry.cell < HAZY:
            key, area = (geometry, self.terrain.version), QRectF(*geometry.area)
            self._haze.paint(
                painter, area, style, key, lambda on: paint_haze(on, geometry, walls(), style, True)
            )
        if sheet.detailed:
            cells.paint_marks(sheet, colours > 0, inks_on(colours), style, scene.display)
        if sheet.detailed and on_q:
            ink = None if self.shows_scale(scene) else wedges.best_colour(style)
            paint_pointers(sheet, cells, colours, ink, style)
        elif on_q or Feature.ARROWS in scene.display:
            Flow(geometry, cells).paint(painter, colours, style)
        if not on_q or not cells.known.any():
            return []
        if sheet.detailed:
            return [frame.Key(tr("zoom in for each action"))]
        return [frame.Key(tr("the usual best way; zoom in for more"))]

    def _paint_flags(self, painter: QPainter, geometry: Geometry, scene: Scene) -> None:
        flagged = scene.accents.flagged
        if flagged is None or flagged.size != self.terrain.ranks.size:
            return
        sheet = Sheet(painter, geometry, geometry.in_view())
        seen = flagged.reshape(geometry.rows, geometry.cols)[sheet.region.slices].view(np.uint8)
        if sheet.detailed:
            sheet.stamp(seen, glyphs.flag, scene.style)
        elif self.kind.shows_agent:
            sheet.wash(seen * np.uint8(110), QColor(glyphs.FLAG))

    def _paint_ways(
        self,
        painter: QPainter,
        places: GridPlaces,
        snapshot: Snapshot,
        scene: Scene,
        lift: float = 0,
    ) -> None:
        """Draw the algorithm's overlays and, `lift` pixels higher, the trail and the routes."""
        if not self.kind.shows_agent:
            return
        style = scene.style.of_racer(_racer(snapshot, scene))
        overlays.paint_overlays(painter, places, snapshot.overlays, style, on_heat=False)
        painter.save()
        painter.translate(0, -lift)
        overlays.paint_trail(painter, places, snapshot, scene.glide, style)
        route = snapshot.route
        if route and snapshot.one_layer and snapshot.region and self.kind is not PaneKind.WORLD:
            # The rest of the route follows other tables than the one on show.
            painter.setOpacity(0.3)
            overlays.paint_route(painter, places, route, style)
            painter.setOpacity(1)
            route = snapshot.only_in(self.terrain.world.space, snapshot.region.layer).route
        if route is not None and len(route.states):
            overlays.paint_route(painter, places, route, style)
        for index, route in enumerate(snapshot.race):
            if route is not None:
                lane = (index - (len(snapshot.race) - 1) / 2) * 1.4
                overlays.paint_route(painter, places, route, style.of_racer(index), lane)
        painter.restore()

    def _paint_run(
        self, painter: QPainter, places: GridPlaces, snapshot: Snapshot, scene: Scene
    ) -> list[frame.Key]:
        """Draw the latest update and the agent, and return the keys to all that a run adds."""
        style, kind = scene.style.of_racer(_racer(snapshot, scene)), self.kind
        if kind is PaneKind.Q:
            overlays.paint_overlays(painter, places, snapshot.overlays, style, on_heat=True)
        if kind is not PaneKind.WORLD and snapshot.updated and snapshot.holds(snapshot.updated[0]):
            overlays.paint_ring(painter, places.outline(*snapshot.updated), style.agent, style)
        if kind.shows_agent and snapshot.agent is not None:
            here = overlays.agent_place(places, snapshot, scene.glide)
            paint_agent(painter, here, max(places.size * 0.3, 4.5), style)
        if kind is PaneKind.VALUES:
            return []
        return overlays.run_keys(snapshot, style, on_heat=kind is PaneKind.Q)


def _racer(snapshot: Snapshot, scene: Scene) -> int | None:
    """Whose agent a pane shows in a race. Among all the routes, it is the first learner's."""
    return 0 if snapshot.race and scene.display.racer is None else scene.display.racer
