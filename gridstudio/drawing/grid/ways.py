"""What a run adds to the picture of a grid: overlays, the trail, routes, and the agent."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRegion, QTransform

from gridstudio.core.arrays import Floats, Ints, Mask
from gridstudio.drawing import overlays
from gridstudio.drawing.grid import frame, glyphs, wedges
from gridstudio.drawing.grid.geometry import Geometry, stride_for
from gridstudio.drawing.grid.icons import paint_agent
from gridstudio.drawing.grid.sheet import patch_over
from gridstudio.drawing.grid.terrain import Terrain, ranks_with
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import pen
from gridstudio.engine.overlays import OverlayStyle
from gridstudio.runs.snapshot import Region, Snapshot
from gridstudio.world.cells import Effect, has_effect
from gridstudio.world.moves import OFFSETS, STAY

_LANE = 1.4  # between racers' routes, in widths of the line
_NUMBERED = 44  # the side of a cell from which its wedges may hold numbers


class GridPlaces(overlays.Placement):
    """Where a grid's states are in a pane. With `directions`, actions are wedges."""

    def __init__(
        self, geometry: Geometry, terrain: Terrain, directions: tuple[int, ...] = ()
    ) -> None:
        self.terrain, self._space = terrain, terrain.world.space
        self.size, self.bounds = geometry.cell, geometry.shown
        self.geometry, self._directions = geometry, directions

    def _locate(self, states: Ints) -> tuple[Ints, Ints]:
        rows, cols = self._space.coordinate_columns(states.astype(int))
        return rows, cols

    def middles(self, states: Ints) -> Floats:
        return self.geometry.middles(*self._locate(states))

    def teleports(self, states: Ints) -> Mask:
        return ranks_with(self.terrain.ranks[self._locate(states)], Effect.JUMP)

    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        rect = self.geometry.rect(*self._space.coordinates(state))
        if action is not None and 0 <= action < len(self._directions):
            shape = wedges.wedge(self._directions[action], self._directions)
            return QTransform(self.size, 0, 0, self.size, rect.x(), rect.y()).map(shape)
        return overlays.cell_outline(rect)

    def pointer(self, state: int, action: int | None) -> QPainterPath | None:
        """An arrowhead on the side of a cell by which an action leaves, if actions are wedges."""
        if action is None or action >= len(self._directions) or self._directions[action] == STAY:
            return None
        direction, size = self._directions[action], min(max(0.22 * self.size, 6), 11)
        towards, (down, right) = glyphs.heading(direction), OFFSETS[direction]
        tip = self.middle(state) + QPointF(right, down) * self.size / 2 + towards * size * 0.8
        if self.size >= _NUMBERED and len(self._directions) < 8:
            # The middle of each side has a number, whose minus sign it would hide.
            tip += QPointF(abs(down), abs(right)) * self.size * 0.33
        room = self.bounds.adjusted(-2, -2, 2, 2)
        if room.contains(self.middle(state)):
            tip.setX(min(max(tip.x(), room.left()), room.right()))
            tip.setY(min(max(tip.y(), room.top()), room.bottom()))
        path = QPainterPath()
        path.addPolygon(glyphs.head_shape(tip, towards, size))
        path.closeSubpath()
        return path

    def tint(self, painter: QPainter, states: Ints, strengths: Floats, colour: QColor) -> None:
        view = self.geometry.in_view(stride_for(self.size))
        if patch := patch_over(painter, self.geometry, view, *self._locate(states)):
            alphas = np.zeros(patch.shape, np.uint8)
            np.maximum.at(alphas, patch.at, (strengths[patch.seen] * 255).astype(np.uint8))
            patch.sheet.wash(alphas, colour)


class Ways:
    """Paints one snapshot's marks in a pane of some kind."""

    def __init__(
        self,
        painter: QPainter,
        kind: PaneKind,
        places: GridPlaces,
        snapshot: Snapshot,
        scene: Scene,
    ) -> None:
        self._painter, self._kind, self._places = painter, kind, places
        self._snapshot, self._glide = snapshot, scene.glide
        self._lift = 0.0  # of the lines, and so of the agent
        self._space, racer = places.terrain.world.space, scene.display.racer
        # Among all the routes of a race, the agent is the first learner's.
        self._style = scene.style.of_racer(0 if snapshot.race and racer is None else racer)

    def paint_lines(self, lift: float = 0, spared: list[QRectF] | None = None) -> None:
        """Draw overlays; then paths, trail and routes `lift` pixels higher, but not on `spared`."""
        painter, places, snapshot, style = self._painter, self._places, self._snapshot, self._style
        if not self._kind.shows_agent:
            return
        paths = {OverlayStyle.PATH}
        others = set(OverlayStyle) - paths
        overlays.paint_overlays(painter, places, snapshot.overlays, style, False, others)
        painter.save()
        if spared:
            clear = QRegion(places.bounds.toAlignedRect())
            for rect in spared:
                clear -= QRegion(rect.toRect())
            painter.setClipRegion(clear)
        self._lift = lift
        painter.translate(0, -lift)
        overlays.paint_overlays(painter, places, snapshot.overlays, style, False, paths)
        overlays.paint_trail(painter, places, snapshot, self._glide, style)
        route = snapshot.route
        if route and snapshot.one_layer and snapshot.region and self._kind is not PaneKind.WORLD:
            # The rest of the route follows other tables than the one on show.
            painter.setOpacity(0.3)
            overlays.paint_route(painter, places, route, style, lift=lift)
            painter.setOpacity(1)
            route = snapshot.only_in(self._space, snapshot.region.layer).route
        if route is not None and len(route.states):
            overlays.paint_route(painter, places, route, style, lift=lift)
        for index, route in enumerate(snapshot.race):
            if route is not None:
                lane = (index - (len(snapshot.race) - 1) / 2) * _LANE
                overlays.paint_route(painter, places, route, style.of_racer(index), lane, lift)
        painter.restore()

    def routed(self, region: Region) -> Mask | None:
        """The cells of a region in which the route is as good as their own arrows."""
        route, states, space = self._snapshot.route, self._snapshot.states, self._space
        if route is None or len(route.states) > overlays.MOST_SEGMENTS:
            return None
        left = route.states[: route.loop_from or -1]
        if states is not None:
            left = left[np.isin(left, states)]
        # In the wind, or from a teleport, the way that it goes is not the action that it takes.
        cells = self._places.terrain.world.cells[tuple(space.coordinate_columns(left))]
        plain = (cells["wind_strength"] == 0) & ~has_effect(cells["kind"], Effect.JUMP)
        return np.isin(space.states_in(region.slices, 0), space.place_of(left[plain]))

    def paint_moment(self) -> list[frame.Key]:
        """Draw the latest update and the agent, and return the keys to all that a run adds."""
        painter, places, snapshot, style = self._painter, self._places, self._snapshot, self._style
        kind, updated = self._kind, snapshot.updated
        if kind is PaneKind.Q:
            overlays.paint_overlays(painter, places, snapshot.overlays, style, on_heat=True)
        if kind is not PaneKind.WORLD and updated and snapshot.holds(updated[0]):
            # A wedge's own outline would point the opposite way.
            pointer = places.pointer(*updated)
            outline = places.outline(updated[0], None if pointer else updated[1])
            overlays.paint_ring(painter, outline, style.agent, style)
            if pointer:
                painter.strokePath(pointer, pen(style.paper, 1.5))
                painter.fillPath(pointer, QColor(style.agent))
        if kind.shows_agent and snapshot.agent is not None:
            here = overlays.agent_place(places, snapshot, self._glide)
            # It leaves its cell's number in sight, or else covers all of an emblem.
            radius = max(places.size * (0.26 if self._lift else 0.34), 4.5)
            paint_agent(painter, here - QPointF(0, self._lift), radius, style)
        if kind is PaneKind.VALUES:
            return []
        return overlays.run_keys(snapshot, style, on_heat=kind is PaneKind.Q)
