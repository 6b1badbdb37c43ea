"""A whole pane of a painted world."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing import overlays
from gridstudio.drawing.grid import frame, glyphs, wedges
from gridstudio.drawing.grid.geometry import Geometry, View, stride_for
from gridstudio.drawing.grid.heat import HeatCells, crop, paint_values
from gridstudio.drawing.grid.icons import paint_agent
from gridstudio.drawing.grid.sheet import Sheet, patch_over, pixel_ratio
from gridstudio.drawing.grid.terrain import Terrain, paint_pins, paint_terrain, ranks_with
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import Backdrop, PaneKind, Scene
from gridstudio.drawing.style import Style, faded
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.cells import Effect

_MOST_WEDGED = 30_000


def _is_close_up(cells: HeatCells) -> bool:
    """Whether these cells could be shown as wedges, and so need a scale for Q."""
    return cells.region.stride == 1 and cells.known.size <= _MOST_WEDGED


def cell_outline(rect: QRectF) -> QPainterPath:
    """A path along the border of a cell, or around one that is too small for that."""
    inset = min(0, rect.width() / 2 - 3)
    path = QPainterPath()
    path.addRoundedRect(rect.adjusted(inset, inset, -inset, -inset), 2, 2)
    return path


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
        return cell_outline(rect)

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
        self._backdrop = Backdrop(keep)

    def arrange(
        self, rect: QRectF, style: Style, view: View, ratio: float
    ) -> tuple[Geometry, frame.Bar]:
        """Place the cells, with the colour bar beside or below: whichever leaves them larger."""
        rows, cols = self.terrain.ranks.shape
        area = frame.inside(rect, style)
        area.adjust(frame.ruler_width(rows, style), frame.line_height(style), 0, 0)
        beside, below = (frame.less_bar(area, style, upright) for upright in (True, False))
        sizes = [min(room.width() / cols, room.height() / rows) for room in (beside, below)]
        upright = sizes[0] >= sizes[1]
        # The world pane has no bar but leaves its room, so that the panes' cells line up.
        geometry = Geometry.fit(rows, cols, beside if upright else below, view, ratio)
        return geometry, frame.bar_beside(geometry.shown, area, style, upright)

    def paint(self, painter: QPainter, rect: QRectF, scene: Scene) -> None:
        style, snapshot = scene.style, self._usable(scene.snapshot)
        geometry, bar = self.arrange(rect, style, scene.view, pixel_ratio(painter))
        cells = None if self.kind is PaneKind.WORLD else self._cells(snapshot)
        directions = self.terrain.world.directions
        wedged = self.kind is PaneKind.Q and wedges.wedges_fit(geometry.cell, directions)
        wedged = wedged and (cells is None or _is_close_up(cells))
        places = GridPlaces(geometry, self.terrain, directions if wedged else ())
        if cells is None:
            self._paint_world(painter, rect, geometry, snapshot, style)
            waits = scene.awaits_run and not self.kind.shows_agent
            keys = [frame.Key(tr("Run to see values here"))] if waits else []
        else:
            keys = self._paint_frame(painter, rect, geometry, bar, cells, scene, wedged)
        painter.save()
        painter.setClipRect(geometry.shown)
        if cells is not None:
            self._paint_heat(painter, geometry, cells, scene, wedged)
        self._paint_flags(painter, geometry, scene)
        painter.setClipRect(geometry.shown.adjusted(-3, -3, 3, 3))
        if snapshot is not None:
            keys += self._paint_run(painter, places, snapshot, scene)
        overlays.paint_accents(painter, places, scene.accents, style)
        painter.restore()
        below = geometry.shown if bar.upright or cells is None else bar.rect
        top = max(below.bottom(), bar.rect.bottom() if cells else 0) + 2
        frame.paint_legend(painter, rect, top, keys, style)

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
        if snapshot is None or snapshot.region is None:
            return None
        return HeatCells(self.terrain, snapshot.region, snapshot.tables)

    def observe(self, snapshot: Snapshot | None, scale: ColourScale) -> None:
        """Fit the scale to a snapshot."""
        cells = None if self.kind is PaneKind.WORLD else self._cells(self._usable(snapshot))
        if cells is None:
            scale.forget(self)
        elif self.kind is not PaneKind.Q:
            scale.observe(self, cells.tables.values[cells.known])
        elif _is_close_up(cells):
            q = cells.tables.q[cells.known]
            scale.observe(self, q[np.isfinite(q)])

    def _paint_world(
        self,
        painter: QPainter,
        rect: QRectF,
        geometry: Geometry,
        snapshot: Snapshot | None,
        style: Style,
    ) -> None:
        layer = 0
        if snapshot is not None and snapshot.region is not None:
            layer = snapshot.region.layer

        def draw(on: QPainter) -> None:
            frame.paint_rulers(on, geometry, style)
            on.save()
            on.setClipRect(geometry.shown)
            paint_terrain(on, geometry, self.terrain, style, layer)
            if not self.kind.shows_agent:
                on.fillRect(geometry.shown, faded(style.paper, 0.45))
            on.restore()

        self._backdrop.paint(painter, rect, style, (geometry, self.terrain.version, layer), draw)

    def _paint_frame(
        self,
        painter: QPainter,
        rect: QRectF,
        geometry: Geometry,
        bar: frame.Bar,
        cells: HeatCells,
        scene: Scene,
        wedged: bool,
    ) -> list[frame.Key]:
        style, directions = scene.style, self.terrain.world.directions
        scaled = wedged or self.kind is not PaneKind.Q

        def draw(on: QPainter) -> None:
            frame.paint_rulers(on, geometry, style)
            on.fillRect(geometry.shown, QColor(style.blank))
            if scaled:
                frame.paint_bar(on, bar, scene.scale, style)
            else:
                wedges.paint_compass(on, bar, directions, style)

        key = geometry, frame.bar_state(scene.scale) if scaled else directions
        self._backdrop.paint(painter, rect, style, key, draw)
        keys = frame.heat_keys(
            scene.scale if scaled else None,
            style,
            bool(cells.unvisited.any()),
            bool(cells.unbounded.any()),
        )
        return keys if scaled else [frame.Key(tr("Best action; zoom in for each Q")), *keys]

    def _paint_heat(
        self, painter: QPainter, geometry: Geometry, cells: HeatCells, scene: Scene, wedged: bool
    ) -> None:
        part = crop(cells.tables, cells.region, geometry.in_view(1))
        if part is None:
            return
        tables, region = part
        if tables is not cells.tables:
            cells = HeatCells(self.terrain, region, tables)
        sheet = Sheet(painter, geometry, region)
        if self.kind is not PaneKind.Q:
            paint_values(sheet, cells, scene.scale, scene.style)
        elif wedged:
            wedges.paint_wedges(sheet, cells, scene.scale, scene.style)
        else:
            wedges.paint_best_actions(sheet, cells, scene.style)
        if not geometry.detailed:
            paint_pins(painter, geometry, self.terrain, scene.style, region)

    def _paint_flags(self, painter: QPainter, geometry: Geometry, scene: Scene) -> None:
        flagged = scene.accents.flagged
        if flagged is None or flagged.size != self.terrain.ranks.size:
            return
        sheet = Sheet(painter, geometry, geometry.in_view())
        seen = flagged.reshape(geometry.rows, geometry.cols)[sheet.region.slices].view(np.uint8)
        if sheet.detailed:
            sheet.stamp(seen, glyphs.flag, scene.style)
        elif self.kind is PaneKind.WORLD:
            sheet.wash(seen * np.uint8(110), QColor(glyphs.FLAG))

    def _paint_run(
        self, painter: QPainter, places: GridPlaces, snapshot: Snapshot, scene: Scene
    ) -> list[frame.Key]:
        style, on_heat = scene.style, not self.kind.shows_agent
        if self.kind is not PaneKind.VALUES:
            overlays.paint_overlays(painter, places, snapshot.overlays, style, on_heat)
        if not on_heat:
            overlays.paint_trail(painter, places, snapshot, scene.glide, style)
            if snapshot.route is not None and len(snapshot.route.states):
                overlays.paint_route(painter, places, snapshot.route, style)
            for route, colour in zip(snapshot.race, style.series, strict=False):
                if route is not None:
                    own = replace(style, route=colour, warning=colour)
                    overlays.paint_route(painter, places, route, own)
                if not (geometry := places.geometry).detailed:
                    paint_pins(painter, geometry, self.terrain, style, geometry.in_view())
            if snapshot.agent is not None:
                here = overlays.agent_place(places, snapshot, scene.glide)
                paint_agent(painter, here, max(places.size * 0.3, 4.5), style)
        elif snapshot.updated is not None:
            assert snapshot.region is not None
            if self.terrain.world.space.layer_of(snapshot.updated[0]) == snapshot.region.layer:
                overlays.paint_ring(painter, places.outline(*snapshot.updated), style.agent, style)
        return [] if self.kind is PaneKind.VALUES else overlays.run_keys(snapshot, style, on_heat)
