"""A whole pane of a table MDP: its graph, plain or coloured by value, or its Q table."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.text import tr
from gridstudio.drawing import overlays
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.graph.nodes import Nodes
from gridstudio.drawing.graph.state_tables import QTable, Tiles
from gridstudio.drawing.grid import frame
from gridstudio.drawing.grid.glyphs import FLAG
from gridstudio.drawing.grid.icons import paint_agent
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import Style
from gridstudio.runs.snapshot import Snapshot


class TablePicture:
    """Paints one pane of a table MDP. With `keep`, it caches what does not change."""

    def __init__(self, kind: PaneKind, graph: StateGraph, keep: bool = False) -> None:
        self.kind, self.graph, self._keep = kind, graph, keep
        self._blank = not graph.states or not graph.world.actions
        self._arranged: tuple[object, Nodes | Tiles | QTable] | None = None

    def arrange(self, rect: QRectF, style: Style) -> Nodes | Tiles | QTable:
        key = rect.getRect(), style, self.graph.world.positions
        if self._arranged is None or self._arranged[0] != key:
            area = frame.inside(rect, style)
            if self.kind is PaneKind.Q:
                self._arranged = key, QTable(self.graph, area, style, self._keep)
            elif not self.graph.tiled:
                valued = self.kind is not PaneKind.WORLD
                self._arranged = key, Nodes(self.graph, area, style, self._keep, valued)
            else:
                self._arranged = key, Tiles(self.graph, area, style, self.kind.shows_agent)
        return self._arranged[1]

    def state_at(self, point: QPointF, rect: QRectF, style: Style) -> int | None:
        return None if self._blank else self.arrange(rect, style).state_at(point)

    def _usable(self, snapshot: Snapshot | None) -> Snapshot | None:
        shape = self.graph.states, len(self.graph.world.actions)
        return snapshot if snapshot is not None and snapshot.tables.q.shape == shape else None

    def observe(self, snapshot: Snapshot | None, scale: ColourScale) -> None:
        """Fit the scale to a snapshot."""
        snapshot = self._usable(snapshot)
        if snapshot is None or self.kind is PaneKind.WORLD:
            scale.forget(self)
            return
        tables = snapshot.tables
        values = (tables.q if self.kind is PaneKind.Q else tables.values)[
            tables.playing & ~tables.unvisited
        ]
        scale.observe(self, values[np.isfinite(values)])

    def paint(self, painter: QPainter, rect: QRectF, scene: Scene) -> None:
        style, snapshot, states = scene.style, self._usable(scene.snapshot), self.graph.states
        painter.fillRect(rect, style.paper)
        if self._blank:
            return
        places, accents = self.arrange(rect, style), scene.accents.within(states)
        plain = snapshot is None or (snapshot.blank and self.kind is PaneKind.WORLD_VALUES)
        scale = None if plain or self.kind is PaneKind.WORLD else scene.scale
        keys = places.paint(painter, None if plain else snapshot, scale, accents.hover)
        if accents.flagged is not None:
            flagged = np.flatnonzero(accents.flagged)
            places.tint(painter, flagged, np.full(len(flagged), 0.35), QColor(FLAG))
        if snapshot is not None and scale is not None:
            tables = snapshot.tables
            if snapshot.updated is not None:
                overlays.paint_ring(painter, places.outline(*snapshot.updated), style.agent, style)
            unbounded = bool((tables.playing & ~np.isfinite(tables.values)).any())
            never = bool((tables.playing & tables.unvisited).any())
            heat = frame.heat_keys(scale, style, never, unbounded, snapshot.undiscounted)
            keys = heat[:unbounded] + keys + heat[unbounded:]
        if snapshot is not None:
            keys = self._paint_run(painter, places, snapshot, scene) + keys
        if self._keep and self.kind.shows_agent and isinstance(places, Tiles):
            keys.append(frame.Key(tr("Point at a state to see its moves")))
        overlays.paint_accents(painter, places, accents, style)
        note = [frame.Key(scene.note, rank=1)] if scene.note else []
        frame.paint_footer(painter, rect, style, scale, note + keys)

    def _paint_run(
        self, painter: QPainter, places: overlays.Placement, snapshot: Snapshot, scene: Scene
    ) -> list[frame.Key]:
        """Draw the agent and the algorithm's overlays, and return their keys."""
        if self.kind is PaneKind.VALUES:
            return []
        style, on_heat = scene.style, self.kind is PaneKind.Q
        overlays.paint_overlays(painter, places, snapshot.overlays, style, on_heat=on_heat)
        if isinstance(places, Nodes | Tiles) and snapshot.agent is not None:
            here = overlays.agent_place(places, snapshot, scene.glide) + places.perch
            paint_agent(painter, here, min(max(0.17 * places.size, 5), 13), style)
        return overlays.run_keys(replace(snapshot, route=None), style, on_heat=on_heat)
