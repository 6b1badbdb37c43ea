"""What curves, heatmaps and policy maps have in common: their layout, and finding a state."""

import math
from abc import abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing.coordinates import rulers
from gridstudio.drawing.coordinates.lattice import Lattice
from gridstudio.drawing.coordinates.state_axes import StateAxes
from gridstudio.drawing.grid import frame
from gridstudio.drawing.grid.geometry import View, holds
from gridstudio.drawing.grid.sheet import draw_pixels
from gridstudio.drawing.overlays import Placement, cell_outline
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.table_coordinates import NOWHERE, Axis

_FAR_OFF = -1e5
_MOST_SHELVED = 24


class Legend(NamedTuple):
    bar: ColourScale | frame.Ramp | None
    keys: list[frame.Key]


class Plot(Placement):
    """A slice's states between labelled axes, with the slice's name above.

    The states that have no position stand on a shelf below.
    """

    upright: Axis | None = None  # the axis whose values label the rows

    def __init__(
        self, kind: PaneKind, axes: StateAxes, rect: QRectF, style: Style, view: View, ratio: float
    ) -> None:
        self.kind, self.axes, self.style = kind, axes, style
        self.fixed = axes.slices.usable(view.fixed)
        self.inside = axes.slices.holding(self.fixed)
        self.room, line = frame.inside(rect, style), frame.line_height(style)
        self.indent = min(self.label_width(), 0.28 * self.room.width())
        above = line + 8 if axes.slices.axes else 0.5 * line
        under = rulers.tick_height(style) + line
        below = under + (line + 4 if len(axes.unplaced) else 0)
        area = self.room.adjusted(self.indent + line + 5, above, -4, -below - 2)
        self.lattice = self.fit(QRectF(area.toRect()), view, ratio)
        self.bounds = shown = self.lattice.shown
        self.size = min(self.lattice.cell, self.lattice.height)
        self.footed = QRectF(rect)  # the part of the pane whose last line is the footer
        self.footed.setBottom(min(shown.bottom() + below + line + 3, rect.bottom()))
        self._captions = axes.slices.captions(self.fixed)
        self.slice_boxes = self._in_a_row(self._captions, shown.top() - line - 6, line + 2, 2)
        self._shelf, self._more = self._shelve(shown.bottom() + under + 2)

    @abstractmethod
    def label_width(self) -> float:
        """The room that the labels at the left would like."""

    @abstractmethod
    def fit(self, area: QRectF, view: View, ratio: float) -> Lattice: ...

    @abstractmethod
    def paint(self, painter: QPainter, snapshot: Snapshot | None, scene: Scene) -> Legend:
        """Draw the states, with the entries of a snapshot or else plain."""

    def _in_a_row(self, texts: list[str], top: float, height: float, pad: float) -> list[QRectF]:
        """Boxes for these texts, centred on the cells. Where room is short the longest give way."""
        metrics, unit, room = frame.metrics_of(self.style), self.style.text_size, self.room
        widths = np.array([metrics.horizontalAdvance(text) + pad * unit for text in texts])
        spare = room.width() - 4 * len(texts)
        for rank, index in enumerate(np.argsort(widths)):
            widths[index] = max(min(widths[index], spare / (len(texts) - rank)), 1)
            spare -= widths[index]
        total = widths.sum() + 4 * (len(texts) - 1)
        left = max(min(self.bounds.center().x() - total / 2, room.right() - total), room.left())
        lefts = left + np.cumsum(widths + 4) - widths - 4
        return [QRectF(x, top, width, height) for x, width in zip(lefts, widths, strict=True)]

    def _shelve(self, top: float) -> tuple[dict[int, QRectF], tuple[str, QRectF] | None]:
        """The boxes of the unplaced states that fit, and a remark on the rest."""
        states, style = self.axes.unplaced, self.style
        if not self.kind.shows_agent:
            states = states[~self.axes.graph.terminal[states]]  # they have no entries to show
        names = list(map(self.axes.world.state_label, states[:_MOST_SHELVED].tolist()))
        unit, metrics = style.text_size, frame.metrics_of(style)
        ends = np.cumsum([min(metrics.horizontalAdvance(n), 8 * unit) + 1.5 * unit for n in names])
        count = int((ends <= self.room.width()).sum())
        if count < len(states):
            count = int((ends <= self.room.width() - 8 * unit).sum())
            names = [*names[:count], tr("and {count} more", count=len(states) - count)]
        boxes = self._in_a_row(names, top, frame.line_height(style), 1.1)
        shelf = dict(zip(states[:count].tolist(), boxes, strict=False))
        return shelf, (names[-1], boxes[-1]) if count < len(states) else None

    @cached_property
    def states(self) -> Ints:
        """The state in each cell in view, or `NOWHERE`. Cells that share a pixel are one here."""
        axes, view, lattice = self.axes, self.lattice.in_view(1), self.lattice
        members = np.flatnonzero(self.inside)
        top, bottom = (view.top, view.bottom) if axes.upright else (0, 1)
        rows, cols = max(bottom - top, 1), max(view.right - view.left, 1)
        # Scattered states must not dwindle to specks.
        finest = 3 if 10 * len(members) < math.prod(axes.shape) else 1 / lattice.ratio
        high = min(rows, math.ceil(rows * lattice.height / finest))
        wide = min(cols, math.ceil(cols * lattice.cell / finest))
        members = members[holds(view, axes.rows[members], axes.cols[members])]
        states = np.full((high, wide), NOWHERE)
        down, across = axes.rows[members] - top, axes.cols[members] - view.left
        states[down * high // rows, across * wide // cols] = members
        return states

    @cached_property
    def covered(self) -> QRectF:
        """The rectangle of the cells in view. It may reach beyond `bounds`."""
        view = self.lattice.in_view(1)
        rows, cols = view.bottom - view.top, view.right - view.left
        return self.lattice.rect(view.top, view.left, max(rows, 1), max(cols, 1))

    def shows(self, states: Ints) -> Mask:
        shown: Mask = self.inside[states] | np.isin(states, list(self._shelf))
        return shown

    def box_of(self, state: int, action: int | None = None) -> QRectF:
        """The rectangle of a state that has a position, in whatever slice."""
        if self.axes.upright:
            return self.lattice.rect(self.axes.rows[state], self.axes.cols[state])
        return self.lattice.rect(0, self.axes.cols[state], self.lattice.rows)

    def places_of(self, states: Ints) -> Floats:
        """The x and y of states that have a position, in whatever slice."""
        places = self.lattice.middles(self.axes.rows[states], self.axes.cols[states])
        if not self.axes.upright:
            places[:, 1] = self.bounds.center().y()
        return places

    def middles(self, states: Ints) -> Floats:
        places = np.where(self.inside[states, None], self.places_of(states), _FAR_OFF)
        for index in np.flatnonzero(~self.axes.coordinates.placed[states]).tolist():
            if box := self._shelf.get(int(states[index])):
                places[index] = box.right() - 2, box.top() + 2
        return places

    def near(self, states: Ints) -> Ints:
        return np.union1d(super().near(states), np.flatnonzero(np.isin(states, list(self._shelf))))

    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        path = QPainterPath()
        if state in self._shelf:
            path.addRoundedRect(self._shelf[state], 7, 7)
        elif self.inside[state] and (box := self.box_of(state, action) & self.bounds):
            across, down = max(0, 2.5 - box.width() / 2), max(0, 2.5 - box.height() / 2)
            return cell_outline(box.adjusted(-across, -down, across, down))
        return path

    def tint(self, painter: QPainter, states: Ints, strengths: Floats, colour: QColor) -> None:
        alphas = np.zeros(self.axes.states + 1, int)  # the last is that of `NOWHERE`
        np.maximum.at(alphas, states, (255 * np.clip(strengths, 0, 1)).astype(int))
        channels = (colour.blue(), colour.green(), colour.red(), 255)
        table = (np.arange(256)[:, None] * channels // 255).astype(np.uint8).view(np.uint32)
        self.fill(painter, table.take(alphas[self.states]))
        for state in self._shelf:
            painter.fillPath(self.outline(state), faded(colour, alphas[state] / 255))

    def fill(self, painter: QPainter, colours: Array) -> None:
        """Stretch colours over the cells in view. 0 leaves one as it is."""
        painter.save()
        painter.setClipRect(self.bounds)
        draw_pixels(painter, self.covered, colours)
        painter.restore()

    def state_at(self, point: QPointF) -> int | None:
        if not self.bounds.contains(point):
            return next((state for state, box in self._shelf.items() if box.contains(point)), None)
        (high, wide), box = self.states.shape, self.covered
        row = min(int((point.y() - box.top()) / box.height() * high), high - 1)
        col = min(int((point.x() - box.left()) / box.width() * wide), wide - 1)
        return None if self.states[row, col] == NOWHERE else int(self.states[row, col])

    def neighbour(self, state: int | None, down: int, right: int) -> int:
        """The nearest state that way, or the same at an edge. The shelf is below the last row."""
        axes, shelf = self.axes, list(self._shelf)
        members = np.flatnonzero(self.inside)
        if state in self._shelf and down >= 0:
            return shelf[min(max(shelf.index(state) + right, 0), len(shelf) - 1)]
        if state is None or not axes.coordinates.placed[state]:
            starts = (each for each in axes.world.starts[:1] if self.inside[each])
            return next(starts, int(members[0]))
        rows, cols = axes.rows[members] - axes.rows[state], axes.cols[members] - axes.cols[state]
        ahead, aside = rows * down + cols * right, np.abs(rows * right + cols * down)
        costs = np.where(ahead > 0, ahead + aside * float(max(axes.shape)), np.inf)
        if np.isinf(costs.min()):
            return shelf[0] if down > 0 and shelf else state
        return int(members[costs.argmin()])

    def paint_surround(self, painter: QPainter, menus: bool) -> None:
        """Draw the axes and the slice's name. With `menus`, that looks as if it could be opened."""
        axes, style, lattice = self.axes, self.style, self.lattice
        rulers.paint_across(painter, lattice, axes.world, axes.across, self.room, style)
        if self.upright:
            rulers.paint_upright(painter, lattice, axes.world, self.upright, self.indent, style)
        painter.setPen(pen(faded(style.dim, 0.35), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(self.bounds.adjusted(-0.5, -0.5, 0.5, 0.5))
        painter.setFont(style.font())
        for caption, box in zip(self._captions, self.slice_boxes, strict=True):
            text = _shortened(painter, caption, box.width() - 1.7 * style.text_size)
            if menus:
                painter.setPen(pen(faded(style.dim, 0.45), 1))
                painter.setBrush(QColor(style.blank))
                painter.drawRoundedRect(box, 4, 4)
            frame.write(painter, box, f"{text} ▾" if menus else text, style.ink)

    def paint_shelf(self, painter: QPainter, colours: Array, inks: list[str]) -> None:
        """Draw the states of `shelved` in these colours."""
        painter.setFont(self.style.font())
        for (state, box), colour, ink in zip(self._shelf.items(), colours, inks, strict=True):
            painter.setPen(pen(faded(self.style.dim, 0.35), 1))
            painter.setBrush(QColor.fromRgba(int(colour)))
            painter.drawRoundedRect(box, 7, 7)
            name = self.axes.world.state_label(state)
            frame.write(painter, box, frame.elided(painter, name, box.width() - 6), ink)
        if self._more:
            frame.write(painter, self._more[1], self._more[0], self.style.dim)

    @property
    def shelved(self) -> Ints:
        return np.array(list(self._shelf), int)


def _shortened(painter: QPainter, caption: str, width: float) -> str:
    """A slice's caption within a width. Its end is the value, which matters most."""
    return painter.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideMiddle, math.ceil(width))
