"""A grid's Q values as a table: a row for each state, and a column for each action."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.arrays import Ints
from gridstudio.core.text import tr
from gridstudio.drawing import overlays
from gridstudio.drawing.grid import frame, glyphs
from gridstudio.drawing.grid.heat import unbounded_colour
from gridstudio.drawing.grid.terrain import Terrain
from gridstudio.drawing.numbers import common_format, short_number
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import Scene
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.runs.snapshot import Snapshot

SCROLL_BAR = 14
_WIDEST = 8  # a column, in sizes of the text


class QTable:
    """Where the rows and columns are in a pane, from its `first` row on."""

    def __init__(self, terrain: Terrain, rect: QRectF, style: Style, first: int) -> None:
        self._terrain, self._style, world = terrain, style, terrain.world
        self._pane, area = rect, frame.inside(rect, style).adjusted(0, 2, -SCROLL_BAR, -2)
        self._height = frame.line_height(style) + 3
        self.room = max(1, int(area.height() / self._height) - 1)  # for rows, under the heading
        self.rows = len(terrain.playing)
        self._first = first = max(0, min(first, self.rows - self.room))
        self.places: Ints = terrain.playing[first : first + self.room]
        longest = f"({world.rows - 1},{world.cols - 1})"
        label = frame.metrics_of(style).horizontalAdvance(max(longest, tr("State"), key=len)) + 14
        actions = len(world.directions)
        self._width = max(1, min(int((area.width() - label) / actions), _WIDEST * style.text_size))
        left = round(area.center().x() - (label + actions * self._width) / 2)
        self._labels = QRectF(left, area.top() + self._height, round(label), self._height)

    def box(self, row: int, action: int | None = None) -> QRectF:
        """The rectangle of an entry, or of a whole row. Row -1 is the heading."""
        box = self._labels.translated(0, row * self._height)
        if action is None:
            return box.adjusted(0, 0, len(self._terrain.world.directions) * self._width, 0)
        return QRectF(box.right() + action * self._width, box.top(), self._width, box.height())

    def places_around(self) -> list[int]:
        """The cells of the rows in view and a page on each side, so that scrolling lacks none."""
        first = max(self._first - self.room, 0)
        return list(self._terrain.playing[first : self._first + 2 * self.room].tolist())

    def row_of(self, place: int) -> int | None:
        """Where a cell is among all the rows, if it has one."""
        row = int(self._terrain.playing.searchsorted(place))
        return row if row < self.rows and self._terrain.playing[row] == place else None

    def place_at(self, point: QPointF) -> int | None:
        row = int((point.y() - self._labels.top()) // self._height)
        inside = 0 <= row < len(self.places) and self.box(row).contains(point)
        return int(self.places[row]) if inside else None

    def paint(self, painter: QPainter, snapshot: Snapshot | None, scene: Scene) -> None:
        """Draw the table. The snapshot's tables go by its `states`, in a flat list."""
        style, space = self._style, self._terrain.world.space
        painter.fillRect(self._pane, QColor(style.paper))
        self._paint_heading(painter)
        for row, place in enumerate(self.places.tolist()):
            box = self._labels.translated(0, row * self._height).adjusted(0, 0, -8, 0)
            frame.write(painter, box, space.label(place), style.dim, frame.Align.AlignRight)
            for action in range(len(self._terrain.world.directions)):
                painter.fillRect(self.box(row, action).adjusted(0, 0, -1, -1), QColor(style.blank))
        keys = [frame.Key(scene.note)] if scene.note else []
        if snapshot is not None:
            keys += self._paint_entries(painter, snapshot, scene.scale)
        elif scene.awaits_run:
            keys.append(frame.Key(tr("Run to see values here")))
        rows = {place: row for row, place in enumerate(self.places.tolist())}
        if scene.accents.hover in rows:
            painter.setPen(pen(faded(style.ink, 0.75), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.box(rows[scene.accents.hover]), 2, 2)
        rings = [(entry, style.overlay) for entry in scene.accents.highlight]
        if snapshot is not None and snapshot.updated and snapshot.holds(snapshot.updated[0]):
            rings.append((snapshot.updated, style.agent))
        for (state, marked), colour in rings:
            if (row := rows.get(space.place_of(state), -1)) >= 0:
                outline = overlays.cell_outline(self.box(row, marked).adjusted(0, 0, -1, -1))
                overlays.paint_ring(painter, outline, colour, style)
        frame.paint_footer(painter, self._pane, style, scene.scale if snapshot else None, keys)

    def _paint_heading(self, painter: QPainter) -> None:
        style, world = self._style, self._terrain.world
        painter.setFont(style.font())
        box = self._labels.translated(0, -self._height).adjusted(0, 0, -8, 0)
        frame.write(painter, box, tr("State"), style.dim, frame.Align.AlignRight)
        names = [world.action_label(action) for action in range(len(world.directions))]
        named = max(map(frame.metrics_of(style).horizontalAdvance, names)) + 6 < self._width
        for action, direction in enumerate(world.directions):
            box = self.box(-1, action)
            if named:
                frame.write(painter, box, names[action], style.ink)
                continue
            painter.save()
            painter.translate(box.center() - QPointF(box.height(), box.height()) / 2)
            painter.scale(box.height(), box.height())
            glyphs.draw_arrows(painter, {direction: 1}, box.height(), QColor(style.ink))
            painter.restore()

    def _paint_entries(
        self, painter: QPainter, snapshot: Snapshot, scale: ColourScale
    ) -> list[frame.Key]:
        style, tables = self._style, snapshot.tables.ranked_by_q
        assert snapshot.states is not None
        listed = self._terrain.world.space.place_of(snapshot.states).tolist()
        indices = {place: index for index, place in enumerate(listed)}
        chip = round(min(0.12 * self._width, style.text_size))
        characters = int((self._width - chip - 4) / frame.metrics_of(style).horizontalAdvance("0"))
        width = min(max(characters, 3), 7)
        spell, colours = common_format(tables.q, width), scale.colours(tables.q, style.dark)
        colours[~np.isfinite(tables.q)] = unbounded_colour(style, detailed=True)
        for row, place in enumerate(self.places.tolist()):
            if (index := indices.get(place)) is None:
                continue
            unvisited, best = tables.unvisited[index], tables.best[index]
            for action, value in enumerate(tables.q[index].tolist()):
                box = self.box(row, action).adjusted(0, 0, -1, -1)
                ink = style.dim if unvisited else style.ink
                if not unvisited:
                    # No ink reads well on the middle of the scale, so the number is on a tint.
                    colour = QColor.fromRgba(int(colours[index, action]))
                    painter.fillRect(box, faded(colour, 0.25))
                    painter.fillRect(QRectF(box.left(), box.top(), chip, box.height()), colour)
                box.setLeft(box.left() + chip)
                painter.setFont(style.font(bold=bool(best[action] and not best.all())))
                frame.write(painter, box, spell(value) or short_number(value, width), ink)
        return [frame.Key(tr("best in bold"))] if tables.best.any() else []
