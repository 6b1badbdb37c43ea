"""The values of states that have one coordinate, as a curve over the track that the agent walks."""

from functools import cached_property, partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.text import tr
from gridstudio.drawing.charts.axes import Axis as Scale
from gridstudio.drawing.coordinates import rulers
from gridstudio.drawing.coordinates.lattice import Lattice
from gridstudio.drawing.coordinates.plot import Legend, Plot
from gridstudio.drawing.display import Feature
from gridstudio.drawing.grid import frame
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.heat import unbounded_colour
from gridstudio.drawing.grid.icons import paint_tile
from gridstudio.drawing.grid.sheet import draw_pixels
from gridstudio.drawing.numbers import common_format
from gridstudio.drawing.scale import ColourScale, ScaleKind
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import faded, pen
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.cells import Kind
from gridstudio.world.table_coordinates import NOWHERE

LEVEL_LABELS = 3.2  # their width, in sizes of the text
_MOST_BENDS = 150
_MOST_TILES = 12
_LARGEST = 1e300  # so that the width of a range is finite
_DOTTED, _NUMBERED = 9, 36  # the widths of a state from which it has a dot, and a number


def levels_of(scale: ColourScale, values: Floats) -> Scale:
    """The range of an upright axis of values. It is the colour scale's, so it holds as still.

    Unless the scale is locked, it also takes in any of these values that lie beyond.
    """
    low, high = (0 if scale.kind is ScaleKind.COUNTS else scale.low), scale.high
    if not scale.locked:
        values = values[np.isfinite(values)].clip(-_LARGEST, _LARGEST)
        low, high = float(values.min(initial=low)), float(values.max(initial=high))
    low, high = (low, high) if low < high else (low, low + 1)
    margin = 0.06 * (high - low)
    return Scale(low - margin, high + margin)


def heights(values: Floats, levels: Scale, box: QRectF) -> Floats:
    """The y of each value in a box."""
    shares = (values.clip(levels.low, levels.high) - levels.low) / (levels.high - levels.low)
    return np.asarray(box.bottom() - shares * box.height())


def line_key(label: str, stroke: QPen) -> frame.Key:
    return frame.Key(label, partial(_line_sample, stroke), rank=1)


def _line_sample(stroke: QPen, painter: QPainter) -> None:
    stroke = QPen(stroke)
    stroke.setWidthF(0.18)
    painter.setPen(stroke)
    painter.drawLine(QLineF(-0.15, 0.5, 1.15, 0.5))


class Curve(Plot):
    def label_width(self) -> float:
        return 0 if self.kind is PaneKind.WORLD else LEVEL_LABELS * self.style.text_size

    def fit(self, area: QRectF, view: View, ratio: float) -> Lattice:
        tallest = 4 * self.style.text_size if self.kind is PaneKind.WORLD else np.inf
        return Lattice.of_columns(1, self.axes.shape[1], area, view, ratio, tallest)

    @cached_property
    def track(self) -> QRectF:
        track = QRectF(self.bounds)
        if self.kind is not PaneKind.WORLD:
            track.setTop(max(track.top(), track.bottom() - frame.line_height(self.style)))
        return track

    @cached_property
    def _graph(self) -> QRectF:
        return self.bounds.adjusted(0, 0, 0, -self.track.height())

    @cached_property
    def _in_view(self) -> Ints:
        """Every state in view that has actions, from the left."""
        axes, view = self.axes, self.lattice.in_view(1)
        near = (axes.cols >= max(view.left - 1, 0)) & (axes.cols <= view.right)
        states = np.flatnonzero(near & ~axes.graph.terminal)
        return states[np.argsort(axes.cols[states])]

    def places_of(self, states: Ints) -> Floats:
        places = super().places_of(states)
        places[:, 1] = self.track.center().y()
        return places

    def paint(self, painter: QPainter, snapshot: Snapshot | None, scene: Scene) -> Legend:
        style, scale, drawn = self.style, scene.scale, [np.empty(0)]
        if snapshot is not None:
            tables = snapshot.tables
            drawn = [tables.values[tables.playing & ~tables.unvisited]]
            drawn += [values[tables.playing] for _, values in snapshot.beside]
        levels = levels_of(scale, np.concatenate(drawn))
        if self.kind is not PaneKind.WORLD:
            names = {ScaleKind.COUNTS: tr("visits"), ScaleKind.DIVERGING: tr("difference")}
            names[ScaleKind.CHANGE] = tr("change")
            name = names.get(scale.kind, tr("value"))
            rulers.paint_upright_name(painter, self.lattice, name, self.indent, style)
        if snapshot is not None:
            rulers.paint_levels(painter, self._graph, levels, style)
        painter.save()
        painter.setClipRect(self.bounds.adjusted(0, -4, 0, 0))
        self._paint_track(painter, snapshot)
        keys = [] if snapshot is None else self._paint_curves(painter, snapshot, scene, levels)
        painter.restore()
        return Legend(scale if snapshot and not snapshot.beside[1:] else None, keys)

    def _paint_track(self, painter: QPainter, snapshot: Snapshot | None) -> None:
        axes, style, states, track = self.axes, self.style, self.states, self.track
        colours = axes.ground(states, style)
        if snapshot is not None and not snapshot.pending:
            endless = snapshot.tables.playing[states] & ~np.isfinite(snapshot.tables.values[states])
            colours[endless & (states != NOWHERE)] = unbounded_colour(style, detailed=False)
        strip = QRectF(self.covered.left(), track.top(), self.covered.width(), track.height())
        draw_pixels(painter, strip, colours)
        for col in range(1, states.shape[1] if self.lattice.cell >= _DOTTED else 0):
            at = round(strip.left() + col * self.lattice.cell)
            painter.fillRect(QRectF(at, track.top(), 1, track.height()), faded(style.dim, 0.2))
        marked = np.flatnonzero(
            self.inside & np.isin(axes.kinds, (Kind.START, Kind.GOAL, Kind.PIT))
        )
        side = min(track.height(), max(self.lattice.cell, frame.line_height(style)))
        for state in marked[self.near(marked)].tolist() if len(marked) <= _MOST_TILES else ():
            x = min(max(self.middle(state).x() - side / 2, track.left()), track.right() - side)
            box = QRectF(x, track.center().y() - side / 2, side, side)
            paint_tile(painter, box, axes.kinds[state], style)

    def _paint_curves(
        self, painter: QPainter, snapshot: Snapshot, scene: Scene, levels: Scale
    ) -> list[frame.Key]:
        style, tables, states = self.style, snapshot.tables, self._in_view
        values = np.where(tables.unvisited[states], np.nan, tables.values[states])
        if Feature.VALUES in scene.display and not snapshot.beside[1:]:
            self._paint_columns(painter, snapshot, scene.scale, levels)
        keys, racer = [], style.of_racer(scene.display.racer)
        own = pen(style.ink if scene.display.racer is None else racer.route, 1.8)
        for index, (label, others) in enumerate(snapshot.beside):
            # One curve beside is the exact one. Several are told apart by colour.
            colour = style.series[index % len(style.series)]
            stroke = pen(colour, 1.6) if snapshot.beside[1:] else pen(style.overlay, 1.6, True)
            self._paint_line(painter, others[states], levels, stroke)
            keys.append(line_key(label, stroke))
        self._paint_line(painter, values, levels, own)
        if self.lattice.cell >= _DOTTED or np.isfinite(values).sum() == 1:
            self._paint_points(
                painter, values, levels, own.color(), Feature.NUMBERS in scene.display
            )
        if keys:
            keys.append(
                line_key(snapshot.name or (tr("final") if keys[1:] else tr("learned")), own)
            )
        endless = not snapshot.pending and not np.isfinite(tables.values[states]).all()
        return keys + frame.heat_keys(None, style, False, endless, snapshot.undiscounted)

    def _paint_columns(
        self, painter: QPainter, snapshot: Snapshot, scale: ColourScale, levels: Scale
    ) -> None:
        """Fill between 0 and each state's value, in the colour of that value."""
        states, tables, box = self.states[0], snapshot.tables, self.covered
        values = tables.values[states]
        known = tables.playing[states] & ~tables.unvisited[states] & np.isfinite(values)
        known = np.flatnonzero(known & (states != NOWHERE))
        width, gap = box.width() / len(states), 1 if self.lattice.cell >= _DOTTED else 0
        edges = (box.left() + width * np.arange(len(states) + 1)) * self.lattice.ratio
        edges = edges.round() / self.lattice.ratio
        zero = float(heights(np.zeros(1), levels, self._graph)[0])
        tops = heights(values[known], levels, self._graph).tolist()
        colours = scale.colours(values[known], self.style.dark).tolist()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        columns = edges[known].tolist(), edges[known + 1].tolist(), tops, colours
        for left, right, top, colour in zip(*columns, strict=True):
            column = QRectF(left + gap, min(top, zero), right - left - gap, abs(top - zero))
            painter.fillRect(column, QColor.fromRgba(colour))
        painter.restore()

    def _points(self, values: Floats, levels: Scale) -> tuple[Floats, Floats]:
        known = np.isfinite(values)
        x = self.lattice.x + (self.axes.cols[self._in_view[known]] + 0.5) * self.lattice.cell
        return x, heights(values[known], levels, self._graph)

    def _paint_line(self, painter: QPainter, values: Floats, levels: Scale, stroke: QPen) -> None:
        x, y = self._points(values, levels)
        if len(x) > self.bounds.width():
            # Of the states that share a pixel, the highest and the lowest are drawn.
            firsts = np.flatnonzero(np.diff(x // 2, prepend=-np.inf))
            ends = np.minimum.reduceat(y, firsts), np.maximum.reduceat(y, firsts)
            x, y = x[firsts].repeat(2), np.column_stack(ends).ravel()
        points = list(map(QPointF, x.tolist(), y.tolist()))
        rough = len(points) > _MOST_BENDS and np.abs(np.diff(y)).sum() > 4 * self.bounds.height()
        if rough:
            # Qt takes far longer over a wide jagged line than over a thin one.
            stroke = QPen(stroke.color(), 1 / self.lattice.ratio, stroke.style())
        painter.setPen(stroke)
        painter.drawPolyline(points)

    def _paint_points(
        self, painter: QPainter, values: Floats, levels: Scale, colour: QColor, numbers: bool
    ) -> None:
        style, known = self.style, values[np.isfinite(values)]
        points = list(map(QPointF, *(each.tolist() for each in self._points(values, levels))))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for point in points:
            painter.drawEllipse(point, 2.8, 2.8)
        if not numbers or self.lattice.cell < _NUMBERED:
            return
        form, line = common_format(known, 5), frame.line_height(style)
        painter.setFont(style.font(rulers.tick_size(style)))
        for point, value in zip(points, known.tolist(), strict=True):
            top = point.y() + 2 if value < 0 else point.y() - line - 2
            top = min(max(top, self._graph.top() - 4), self._graph.bottom() - line)
            frame.write(painter, QRectF(point.x() - 50, top, 100, line), form(value), style.ink)
