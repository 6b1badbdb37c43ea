"""A whole pane of a painted world."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.text import tr
from gridstudio.drawing import overlays
from gridstudio.drawing.display import Feature, QView
from gridstudio.drawing.grid import frame, glyphs, wedges
from gridstudio.drawing.grid.afar import HAZY, closed_over, paint_haze
from gridstudio.drawing.grid.borders import paint_sharing
from gridstudio.drawing.grid.flow import Flow, paint_pointers
from gridstudio.drawing.grid.geometry import Geometry, View
from gridstudio.drawing.grid.groups import paint_groups
from gridstudio.drawing.grid.heat import HeatCells, ValueCells, crop, inks_on
from gridstudio.drawing.grid.q_table import QTable
from gridstudio.drawing.grid.seams import paint_seams
from gridstudio.drawing.grid.sheet import Sheet, pixel_ratio
from gridstudio.drawing.grid.terrain import Terrain, paint_landmarks, paint_terrain, ranks_with
from gridstudio.drawing.grid.ways import GridPlaces, Ways
from gridstudio.drawing.scale import ColourScale, ScaleKind
from gridstudio.drawing.scene import Backdrop, PaneKind, Scene
from gridstudio.drawing.style import Style, faded
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.cells import Effect

_MOST_WEDGED = 30_000
_ARROWED = 11  # the side of a cell from which its own arrow can be read
_FOOTER = 35  # the width that a footer would like, in sizes of the text


def _is_close_up(cells: HeatCells) -> bool:
    """Whether these cells could be shown as wedges."""
    return cells.region.stride == 1 and cells.known.size <= _MOST_WEDGED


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
        ways = None if snapshot is None else Ways(painter, self.kind, places, snapshot, scene)
        keys = [frame.Key(scene.note, rank=1)] if scene.note else []
        painter.save()
        painter.setClipRect(geometry.shown)
        if snapshot and ways and cells:
            keys += self._paint_heat(painter, geometry, ways, cells, scene, wedged)
            keys += paint_seams(painter, geometry, snapshot, cells, style)
        elif ways:
            ways.paint_lines()
        if cells and self.kind is not PaneKind.Q:
            region, (rows, cols) = cells.region, cells.known.shape
            box = geometry.rect(region.top, region.left, rows * region.stride, cols * region.stride)
            keys += paint_sharing(painter, box, cells.tables, scene)
        if ways and (geometry.cell < _ARROWED or (cells and self.kind.shows_agent)):
            self._paint_landmarks(painter, geometry, style)
        self._paint_flags(painter, geometry, scene)
        painter.setClipRect(geometry.shown.adjusted(-3, -3, 3, 3))
        keys += ways.paint_moment() if ways else []
        overlays.paint_accents(painter, places, scene.accents, style)
        painter.restore()
        keys += self._remarks(geometry, snapshot, cells, scene)
        bar: ColourScale | frame.Ramp | None = None
        if cells and self.shows_scale(scene):
            bar = scene.scale
        elif cells and wedged and cells.known.any():
            bar = wedges.loss_ramp(style)
        frame.paint_footer(painter, self.footed(rect, geometry, style), style, bar, keys)

    def _remarks(
        self, geometry: Geometry, snapshot: Snapshot | None, cells: HeatCells | None, scene: Scene
    ) -> list[frame.Key]:
        """The keys to the cells that have no colour, and to the values beyond the scale."""
        waits = scene.awaits_run and not self.kind.shows_agent
        keys = [frame.Key(tr("Run to see values here"))] if waits else []
        if snapshot is None or cells is None:
            hazy = geometry.cell < 1 and self.kind.shows_agent
            return [frame.Key(tr("zoom in to see each cell"))] if hazy else keys
        if snapshot.blank and not cells.known.any():
            return keys
        dotted = not self.kind.shows_agent and geometry.cell >= _ARROWED and cells.unvisited.any()
        scale = scene.scale if self.shows_scale(scene) else None
        hatched = bool(cells.unbounded.any())
        return frame.heat_keys(scale, scene.style, bool(dotted), hatched, snapshot.undiscounted)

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
        if snapshot.blank and (self.kind is PaneKind.WORLD_VALUES or snapshot.pending):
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
        geometry: Geometry,
        ways: Ways,
        cells: HeatCells,
        scene: Scene,
        wedged: bool,
    ) -> list[frame.Key]:
        style = scene.style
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
            return wedges.paint_wedges(sheet, cells, scale, style, scene.display)
        if sheet.detailed and geometry.cell >= _ARROWED and self.kind is not PaneKind.Q:
            return self._paint_values(sheet, ways, cells, scene)
        keys = self._paint_coarsely(sheet, cells, scene)
        ways.paint_lines()
        return keys

    def _paint_landmarks(self, painter: QPainter, geometry: Geometry, style: Style) -> None:
        terrain, area = self.terrain, QRectF(*geometry.area)
        key = geometry, terrain.version, terrain.world.rules
        self._landmarks.paint(
            painter, area, style, key, lambda on: paint_landmarks(on, geometry, terrain, style)
        )

    def _paint_values(
        self, sheet: Sheet, ways: Ways, cells: HeatCells, scene: Scene
    ) -> list[frame.Key]:
        values = ValueCells(
            sheet, cells, scene.scale, scene.style, scene.display, self.kind.shows_agent
        )
        keys, on_route = values.paint_ground(), None
        if self.kind.shows_agent:
            painted = self.terrain.world.cells["arrows"][cells.region.slices]
            sheet.stamp(np.where(cells.known, painted, 0), glyphs.painted_edges, scene.style)
            if cells.tables.groups is not None and scene.snapshot and not scene.snapshot.tiled:
                groups = self.terrain.world.cells["group"][cells.region.slices]
                paint_groups(sheet, groups, scene.style, tinted=False)
            ways.paint_lines(values.lift, values.number_bands())
            # Other lenses have arrows that mean something else.
            if scene.scale.kind is ScaleKind.VALUES:
                on_route = ways.routed(cells.region)
        return values.paint_figures(on_route) + keys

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
