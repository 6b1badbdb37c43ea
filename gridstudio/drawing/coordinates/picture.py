"""A whole pane of a table MDP that is drawn by its coordinates."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.text import tr
from gridstudio.drawing import overlays
from gridstudio.drawing.coordinates.action_rows import ActionRows, swatch_key
from gridstudio.drawing.coordinates.arms import Arms, payouts_of
from gridstudio.drawing.coordinates.curve import Curve
from gridstudio.drawing.coordinates.heatmap import Heatmap
from gridstudio.drawing.coordinates.plot import Plot
from gridstudio.drawing.coordinates.state_axes import StateAxes, entries_of
from gridstudio.drawing.coordinates.streets import Streets, streets_of
from gridstudio.drawing.display import Feature, QView
from gridstudio.drawing.graph.picture import TablePicture
from gridstudio.drawing.grid import frame
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.glyphs import FLAG
from gridstudio.drawing.grid.heat import inks_on
from gridstudio.drawing.grid.icons import paint_agent
from gridstudio.drawing.grid.lettering import inks_of
from gridstudio.drawing.grid.sheet import pixel_ratio
from gridstudio.drawing.scale import ColourScale, Outlook, ScaleKind
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import Style, faded
from gridstudio.engine.overlays import Overlay, OverlayStyle
from gridstudio.runs.snapshot import Snapshot

_LARGEST_MAP = 480  # on paper, in pixels
_MOST_FLAGGED = 300  # more are tinted, and not ringed


def room_for(axes: StateAxes, kind: PaneKind) -> QSizeF:
    """The size that a picture on paper needs for the cells and their axes."""
    if axes.upright is None:
        return QSizeF(560, 130 if kind is PaneKind.WORLD and axes.is_curve else 380)
    rows, cols = axes.shape
    cell = min(88 if axes.moves else 44, _LARGEST_MAP / max(rows, cols))
    lines = 1 + bool(axes.slices.axes) + bool(len(axes.unplaced))
    return (QSizeF(cols, rows) * cell).expandedTo(QSizeF(200, 200)) + QSizeF(36, 27 * lines)


class AxesPicture:
    """Paints one pane as a curve, a heatmap, a policy map or a row of arms."""

    def __init__(self, kind: PaneKind, axes: StateAxes, keep: bool = False) -> None:
        self.kind, self.axes, self._keep = kind, axes, keep
        self.table = TablePicture(kind, axes.graph, keep)  # for Q as a table
        self._arranged: tuple[object, Plot] | None = None

    def arrange(self, rect: QRectF, style: Style, view: View, ratio: float) -> Plot:
        key = rect.getRect(), style, view, ratio
        if self._arranged is None or self._arranged[0] != key:
            self._arranged = key, self._form(self.kind, self.axes, rect, style, view, ratio)
        return self._arranged[1]

    @property
    def _form(self) -> type[Plot]:
        if self.axes.bandit is not None:
            return Arms
        if self.axes.upright:
            return Heatmap
        return ActionRows if self.kind is PaneKind.Q else Curve

    @cached_property
    def _streets(self) -> Streets | None:
        return streets_of(self.axes)

    def lists_q(self, scene: Scene) -> bool:
        return self.kind is PaneKind.Q and scene.display.q is QView.TABLE

    def shows_scale(self, scene: Scene) -> bool:
        """Whether the colour bar of the scene's scale is drawn."""
        if self.kind is PaneKind.WORLD:
            return False
        if self._form is Arms:
            estimates = scene.snapshot is None or scene.snapshot.tables.probabilities is None
            of_values = scene.scale.kind is ScaleKind.VALUES
            return not of_values or (self.kind is PaneKind.Q and estimates)
        if self.kind is PaneKind.Q:
            return scene.colours_q_by_value
        return self._form is Curve or Feature.VALUES in scene.display

    def has_levels(self, scene: Scene) -> bool:
        """Whether it needs the scale even without its bar: for an axis, or for a table."""
        return self._form is Arms or self.lists_q(scene)

    def _usable(self, snapshot: Snapshot | None) -> Snapshot | None:
        shape = self.axes.states, len(self.axes.world.actions)
        return snapshot if snapshot is not None and snapshot.tables.q.shape == shape else None

    def _valued(self, snapshot: Snapshot | None) -> Snapshot | None:
        """The snapshot, unless the world alone is drawn."""
        if (snapshot := self._usable(snapshot)) is None or self.kind is PaneKind.WORLD:
            return None
        bare = snapshot.blank and self.kind.shows_agent and self._form is Heatmap
        # A bandit's pulls and policy need no values.
        return None if bare or (snapshot.pending and self._form is not Arms) else snapshot

    def observe(self, snapshot: Snapshot | None, scale: ColourScale) -> None:
        """Fit the scale to every slice of a snapshot, so that all have the same colours."""
        if (snapshot := self._valued(snapshot)) is None:
            scale.forget(self)
            return
        tables, of_values = snapshot.tables, scale.kind is ScaleKind.VALUES
        known = tables.playing & ~tables.unvisited
        parts = [tables.values[known]]
        if self._form is Curve:
            parts += [each[tables.playing] for _, each in snapshot.beside]
        elif self._form is Arms:
            parts = [tables.q[tables.playing].ravel()]
            parts += [payouts_of(self.axes).means] if of_values else []
        elif self.kind is PaneKind.Q and not of_values:
            parts = [tables.q[known].ravel()]
        values, others = np.concatenate(parts), np.empty(0)
        if self.kind is PaneKind.Q and of_values:
            others = np.array([np.fmin.reduce(tables.q[known], axis=None, initial=np.inf)])
        # A heatmap has only its colours to tell values apart.
        scale.observe(
            self,
            values[np.isfinite(values)],
            Outlook(close=self._form is Heatmap),
            others[np.isfinite(others)],
        )

    def paint(self, painter: QPainter, rect: QRectF, scene: Scene) -> None:
        if self.lists_q(scene):
            self.table.paint(painter, rect, scene)
            return
        style, accents = scene.style, scene.accents.within(self.axes.states)
        snapshot, valued = self._usable(scene.snapshot), self._valued(scene.snapshot)
        plot = self.arrange(rect, style, scene.view, pixel_ratio(painter))
        painter.fillRect(rect, style.paper)
        bar, keys = plot.paint(painter, valued, scene)
        plot.paint_surround(painter, menus=self._keep)
        self._paint_shelf(painter, plot, valued if bar is scene.scale else None, scene)
        if accents.flagged is not None and not isinstance(plot, Arms):
            self._paint_flags(painter, plot, np.flatnonzero(accents.flagged))
        if valued is None and self.kind.shows_agent and not isinstance(plot, Arms):
            keys += self._paint_successors(painter, plot, accents.hover)
        elif valued is None and scene.awaits_run and not self.kind.shows_agent:
            keys.append(frame.Key(tr("Run to see values here")))
        if valued and valued.updated:
            overlays.paint_ring(painter, plot.outline(*valued.updated), style.agent, style)
        if snapshot and not isinstance(plot, Arms):
            keys += self._paint_run(painter, plot, snapshot, scene)
        if self._streets:
            taxi = snapshot.agent if snapshot and self.kind.shows_agent else None
            self._streets.paint(painter, plot, taxi)
        if valued and isinstance(plot, Arms) and self.kind.shows_agent:
            plot.paint_agent(painter, valued)
        overlays.paint_accents(painter, plot, accents, style)
        # A note says where values come from, and the chances of a bandit's arms are none.
        noted = scene.note and not (valued and isinstance(plot, Arms) and bar is None)
        note = [frame.Key(scene.note, rank=1)] if noted else []
        frame.paint_footer(painter, plot.footed, style, bar, note + keys)

    def _paint_shelf(
        self, painter: QPainter, plot: Plot, snapshot: Snapshot | None, scene: Scene
    ) -> None:
        style, states = scene.style, plot.shelved
        colours = self.axes.ground(states, style)
        if snapshot is not None:
            tables = entries_of(snapshot.tables, states)
            known = tables.playing & ~tables.unvisited & np.isfinite(tables.values)
            colours = np.where(known, scene.scale.colours(tables.values, style.dark), colours)
        plot.paint_shelf(painter, colours, [inks_of(style)[ink] for ink in inks_on(colours)])

    def _paint_flags(self, painter: QPainter, plot: Plot, states: np.ndarray) -> None:
        states = states[plot.shows(states)]
        if len(states) > _MOST_FLAGGED or plot.size < 7:
            plot.tint(painter, states, np.full(len(states), 0.45), QColor(FLAG))
            return
        for state in states.tolist():
            overlays.paint_ring(painter, plot.outline(state), FLAG, plot.style)

    def _paint_successors(
        self, painter: QPainter, plot: Plot, state: int | None
    ) -> list[frame.Key]:
        """Tint the states that the one pointed at may lead to, the likelier the stronger."""
        if state is None or not len(edges := self.axes.graph.edges_from(state)):
            return [frame.Key(tr("Point at a state to see its moves"))] if self._keep else []
        chances = np.bincount(edges["next_state"], edges["probability"])
        targets, colour = np.flatnonzero(chances), plot.style.accent
        plot.tint(painter, targets, 0.1 + 0.6 * chances[targets] / chances.max(), QColor(colour))
        return [swatch_key(tr("where its actions lead"), faded(colour, 0.6))]

    def _paint_run(
        self, painter: QPainter, plot: Plot, snapshot: Snapshot, scene: Scene
    ) -> list[frame.Key]:
        """Draw the agent and the algorithm's overlays, and return their keys."""
        if self.kind is PaneKind.VALUES:
            return []
        style, on_heat = scene.style.of_racer(scene.display.racer), self.kind is PaneKind.Q
        shown = tuple(_within(plot, each) for each in snapshot.overlays)
        painter.save()
        if scene.view.zoom > 1:
            painter.setClipRect(plot.bounds.adjusted(-3, -3, 3, 3))
        overlays.paint_overlays(painter, plot, shown, style, on_heat=on_heat)
        keys = overlays.run_keys(replace(snapshot, route=None), style, on_heat=on_heat)
        if snapshot.agent is not None and not on_heat:
            self._paint_agent(painter, plot, snapshot, scene.glide, style)
        painter.restore()
        return keys

    def _paint_agent(
        self, painter: QPainter, plot: Plot, snapshot: Snapshot, glide: float, style: Style
    ) -> None:
        """Draw the agent. One that is in another slice is faint."""
        agent, placed = snapshot.agent, self.axes.coordinates.placed
        assert agent is not None
        radius = min(max(0.17 * plot.size, 6), 13) if self.axes.upright else 7
        if not placed[agent]:
            paint_agent(painter, plot.middle(agent), 5, style)
            return
        way = snapshot.trail[-2:] if len(snapshot.trail) else np.array([agent])
        points = [QPointF(x, y) for x, y in plot.places_of(way[placed[way]]).tolist()]
        here = QLineF(points[0], points[-1]).pointAt(glide * glide * (3 - 2 * glide))
        if self.axes.upright and plot.size > 24:
            # Off the number, and off the middle where the arrow is.
            here += QPointF(-0.3, -0.08 if self._streets else -0.3) * plot.size
        painter.setOpacity(1 if plot.inside[agent] else 0.35)
        paint_agent(painter, here, radius, style)


def _within(plot: Plot, overlay: Overlay) -> Overlay:
    """The part of an overlay that lies in the plot's slice."""
    kept = plot.shows(overlay.states)
    if overlay.targets is not None:
        kept &= plot.shows(overlay.targets)
    if overlay.style is OverlayStyle.RANKED or kept.all():
        return overlay  # the ranks must stay, and what is out of view is not drawn
    arrays = {
        name: getattr(overlay, name) for name in ("states", "actions", "strengths", "targets")
    }
    return replace(overlay, **{name: e[kept] for name, e in arrays.items() if e is not None})
