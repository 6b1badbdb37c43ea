"""The states of a table MDP in order: as tiles when they are many, or as the rows of Q."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing.graph.fan import fan_height, paint_fan
from gridstudio.drawing.graph.layout import StateGraph
from gridstudio.drawing.graph.state_colours import colour_states, focus_of, greedy_actions
from gridstudio.drawing.grid.frame import Key, elided, line_height, metrics_of, write
from gridstudio.drawing.grid.geometry import Geometry, View
from gridstudio.drawing.grid.heat import inks_on, unbounded_colour
from gridstudio.drawing.grid.icons import paint_tile
from gridstudio.drawing.grid.lettering import DIM, SMALLEST, Lettering, inks_of
from gridstudio.drawing.grid.sheet import Sheet, argb, draw_pixels, pixel_ratio
from gridstudio.drawing.grid.terrain import paint_lines
from gridstudio.drawing.numbers import common_format
from gridstudio.drawing.overlays import Placement
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import Backdrop
from gridstudio.drawing.style import Style, pen
from gridstudio.drawing.wrapping import in_two_lines, size_of
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.cells import Kind
from gridstudio.world.edits.tables import labels_for

_MOST_NUMBERS = 240


def _path_of(rect: QRectF) -> QPainterPath:
    """A rectangle as a path, widened if it is too small to see."""
    across, down = max(0, 2 - rect.width() / 2), max(0, 2 - rect.height() / 2)
    path = QPainterPath()
    path.addRect(rect.adjusted(-across, -down, across, down))
    return path


def _sampling_key(stride: int) -> list[Key]:
    return [Key(tr("one state in {count} is shown", count=stride))] if stride > 1 else []


class Tiles(Placement):
    """Every `stride`-th state, in reading order, with the moves of one under them."""

    def __init__(self, graph: StateGraph, area: QRectF, style: Style, with_moves: bool) -> None:
        self._graph, self._style = graph, style
        self._fan: QRectF | None = None
        if with_moves and area.height() > 1.7 * fan_height(style):
            self._fan = area.adjusted(0, area.height() - fan_height(style), 0, 0)
            area = area.adjusted(0, 0, 0, -fan_height(style))
        width, height = max(area.width(), 4), max(area.height(), 4)
        self._stride = math.ceil(graph.states / (width * height / 4))
        count = math.ceil(graph.states / self._stride)
        cols = math.ceil(math.sqrt(count * width / height))
        if graph.world.columns:
            # A grid keeps its shape, however small that makes its cells.
            self._stride, count, cols = 1, graph.states, graph.world.columns
        self._geometry = Geometry.fit(math.ceil(count / cols), cols, area, View())
        self.size, self.bounds = self._geometry.cell, self._geometry.shown

    def middles(self, states: Ints) -> Floats:
        rows, cols = np.divmod(states // self._stride, self._geometry.cols)
        return self._geometry.middles(rows, cols)

    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        return _path_of(self._geometry.place(state // self._stride))

    @property
    def perch(self) -> QPointF:
        """Where the agent sits, from a tile's middle: in a corner, if the tile has a number."""
        return QPointF(0.3, -0.3) * self.size if self.size > 24 else QPointF()

    def state_at(self, point: QPointF) -> int | None:
        row, col = map(math.floor, self._geometry.locate(point))
        state = (row * self._geometry.cols + col) * self._stride
        return state if 0 <= col < self._geometry.cols and 0 <= state < self._graph.states else None

    def paint(
        self,
        painter: QPainter,
        snapshot: Snapshot | None,
        scale: ColourScale | None,
        hover: int | None,
    ) -> list[Key]:
        graph, style, which = self._graph, self._style, slice(None, None, self._stride)
        ratio = pixel_ratio(painter)
        geometry = replace(self._geometry, ratio=ratio)
        sheet = Sheet(painter, geometry, geometry.in_view(1))

        def tiled(entries: Array) -> Array:
            padding = geometry.rows * geometry.cols - len(entries)
            return np.pad(entries, (0, padding)).reshape(geometry.rows, geometry.cols, 1)

        colours, inks = colour_states(graph, which, snapshot, scale, style)
        sheet.fill(tiled(colours)[..., 0])
        if sheet.detailed:
            paint_lines(sheet, QColor(style.paper))
        focus = focus_of(graph, snapshot, hover)
        keys = _sampling_key(self._stride)
        if snapshot is not None and scale is not None:
            values, lettering = (
                tiled(snapshot.tables.values[which]),
                Lettering(sheet, style, 0.94, 0.32),
            )
            lettering.write(values, tiled(inks), tiled(~graph.terminal[which]), ((0.5, 0.5),))
        self._paint_states(painter, with_names=snapshot is None or scale is None)
        if self._fan:
            painter.strokePath(self.outline(focus), pen(style.route, 2))
            paint_fan(painter, self._fan, graph, focus, greedy_actions(graph, snapshot), style)
        return keys

    def _paint_states(self, painter: QPainter, with_names: bool) -> None:
        """Draw the emblems of terminal states and the names of others, if there is room."""
        graph, style = self._graph, self._style
        if self._stride > 1 or self.size < style.text_size or graph.states > _MOST_NUMBERS:
            return
        painter.setFont(style.font(min(style.text_size, 0.45 * self.size)))
        names = labels_for(graph.world, "state")
        widest = max(map(painter.fontMetrics().horizontalAdvance, names))
        entered = set(np.unique(graph.edges["next_state"]).tolist())
        named = with_names and self.size >= 18 and widest <= self.size - 4
        for state, name in enumerate(names):
            box = self._geometry.place(state)
            # A terminal that nothing leads to may be a wall.
            if graph.goal[state] or (graph.terminal[state] and state in entered):
                paint_tile(painter, box, Kind.GOAL if graph.goal[state] else Kind.PIT, style)
            elif named and not graph.terminal[state]:
                write(painter, box, name, style.dim)


class QTable(Placement):
    """A row for each state and a column for each action, in blocks side by side if need be."""

    def __init__(self, graph: StateGraph, area: QRectF, style: Style, keep: bool) -> None:
        self._graph, self._style = graph, style
        self._actions = actions = len(graph.world.actions)
        self._backdrop = Backdrop(keep)
        line, unit = line_height(style), style.text_size
        # A long name of an action takes two lines.
        self._heading = 2 * line if area.height() > (graph.states + 2) * line + 2 else line
        width, height = max(area.width(), 8), max(area.height() - self._heading - 2, 8)
        blocks = math.ceil(graph.states / max(1, height // line))
        self._named = blocks == 1 or width / blocks >= (3 + 2.6 * actions) * unit
        self._stride, self._margin = 1, 3.0
        if self._named:
            widest = max(map(metrics_of(style).horizontalAdvance, labels_for(graph.world, "state")))
            self._margin = min(widest + 12, 0.38 * width / blocks)
        else:
            most = max(1, int(width / (2 * actions + self._margin)))
            blocks = min(most, math.ceil(math.sqrt(graph.states * width / height / actions / 2)))
            self._stride = math.ceil(graph.states / (blocks * height))
        self._rows = math.ceil(math.ceil(graph.states / self._stride) / blocks)
        self._blocks = math.ceil(graph.states / (self._rows * self._stride))
        self._width = min((width / self._blocks - self._margin) / actions, 11 * unit)
        self.size = min(height / self._rows, 4 * unit)
        self._pitch = self._margin + self._width * actions
        self.bounds = QRectF(0, 0, self._pitch * self._blocks, self.size * self._rows)
        self.bounds.moveCenter(area.center() + QPointF(0, self._heading / 2))

    def _box(self, state: int, action: int | None = None) -> QRectF:
        block, row = divmod(state // self._stride, self._rows)
        x = self.bounds.x() + block * self._pitch + self._margin + self._width * (action or 0)
        width = self._width * (self._actions if action is None else 1)
        return QRectF(x, self.bounds.y() + row * self.size, width, self.size)

    def middles(self, states: Ints) -> Floats:
        blocks, rows = np.divmod(states // self._stride, self._rows)
        first = self._box(0).center()
        return np.column_stack([first.x() + blocks * self._pitch, first.y() + rows * self.size])

    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        return _path_of(self._box(state, action))

    def state_at(self, point: QPointF) -> int | None:
        offset = point - self.bounds.topLeft()
        state = int(offset.x() // self._pitch * self._rows + offset.y() // self.size) * self._stride
        return state if self.bounds.contains(point) and state < self._graph.states else None

    def paint(
        self,
        painter: QPainter,
        snapshot: Snapshot | None,
        scale: ColourScale | None,
        hover: int | None,
    ) -> list[Key]:
        style, which = self._style, slice(None, None, self._stride)
        around = self.bounds.adjusted(0, -self._heading - 2, 0, 0).toAlignedRect()
        self._backdrop.paint(painter, QRectF(around), style, 0, self._paint_names)
        colours = np.full((len(self._graph.terminal[which]), self._actions), argb(style.blank))
        if snapshot is not None and scale is not None:
            tables = snapshot.tables
            q, playing = tables.q[which], tables.playing[which, None]
            present = np.isfinite(q) & playing
            known = present & ~tables.unvisited[which, None]
            colours = np.where(
                known, scale.colours(q, style.dark), np.where(present | ~playing, colours, 0)
            )
            unbounded = self._graph.allowed[which] & playing & ~present
            colours[unbounded] = unbounded_colour(style, detailed=False)
        for first in range(0, len(colours), self._rows):
            block, box = colours[first : first + self._rows], self._box(first * self._stride)
            box.setHeight(len(block) * self.size)
            draw_pixels(painter, box, block)
        if self._named:
            self._paint_lines(painter)
            if snapshot is not None and scale is not None:
                inks = np.where(known, inks_on(colours), DIM)
                self._paint_entries(painter, q, inks, present, tables.best & known)
            return []
        order = Key(tr("States run down each block, and actions across"))
        return [*_sampling_key(self._stride), order]

    def _paint_names(self, painter: QPainter) -> None:
        style, world, line = self._style, self._graph.world, line_height(self._style)
        painter.setFont(style.font())
        for first in range(0, self._graph.states, self._rows * self._stride):
            if not self._named:
                box = self._box(first).translated(0, -line)
                box.setHeight(line)
                if metrics_of(style).horizontalAdvance(world.state_label(first)) <= box.width():
                    write(painter, box, world.state_label(first), style.dim)
            elif self._width >= 16:
                self._paint_actions(painter, first)
        for state, name in enumerate(labels_for(world, "state") if self._named else ()):
            box = self._box(state).translated(-self._margin, 0)
            box.setWidth(self._margin - 6)
            colour = style.dim if self._graph.terminal[state] else style.ink
            write(
                painter,
                box,
                elided(painter, name, box.width()),
                colour,
                Qt.AlignmentFlag.AlignRight,
            )

    def _paint_actions(self, painter: QPainter, first: int) -> None:
        """Head a block's columns. Long names take two lines, and then smaller type."""
        style, line, room = self._style, line_height(self._style), self._width - 3
        font, two = style.font(), self._heading > line
        names = [
            in_two_lines(name, font) if two and size_of([name], font).real > room else (name,)
            for name in labels_for(self._graph.world, "action")
        ]
        widest = max(size_of(lines, font).real for lines in names)
        painter.setFont(style.font(max(SMALLEST, int(style.text_size * min(1, room / widest)))))
        for action, lines in enumerate(names):
            box = self._box(first, action).translated(0, -line - 1)
            box.setHeight(line)
            for text in reversed(lines):
                write(painter, box, elided(painter, text, room + 2), style.dim)
                box.translate(0, 2 - line)
        painter.setFont(font)

    def _paint_lines(self, painter: QPainter) -> None:
        paper, bounds = QColor(self._style.paper), self.bounds
        for first in range(0, self._graph.states, self._rows):
            box = self._box(first)
            for row in range(1, self._rows):
                painter.fillRect(
                    QRectF(box.x(), round(box.y() + row * self.size) - 1, box.width(), 1), paper
                )
            for action in range(1, self._actions if self._width >= 6 else 0):
                x = round(box.x() + action * self._width) - 1
                painter.fillRect(QRectF(x, bounds.y(), 1, bounds.height()), paper)

    def _paint_entries(
        self, painter: QPainter, q: Floats, inks: Ints, present: Mask, best: Mask
    ) -> None:
        style = self._style
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for state, action in np.argwhere(best)[:_MOST_NUMBERS].tolist() if self._width >= 8 else ():
            painter.setPen(pen(inks_of(style)[inks[state, action]], 1.5))
            painter.drawRect(self._box(state, action).adjusted(1.5, 1.5, -2.5, -2.5))
        size = min(
            1.4 * style.text_size, 0.7 * self.size, max(self._width / 3.8, min(self._width / 3, 9))
        )
        if size < 8 or present.sum() > _MOST_NUMBERS:
            return
        painter.setFont(style.font(size))
        form = common_format(q[present], min(int(self._width / (0.65 * size) - 0.8), 6))
        for state, action in np.argwhere(present).tolist():
            text = form(float(q[state, action]))
            write(painter, self._box(state, action), text, inks_of(style)[inks[state, action]])
