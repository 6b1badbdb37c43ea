"""Q of states that have one coordinate: a column for each state, and a row for each action."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.arrays import Array, Mask
from gridstudio.core.text import tr
from gridstudio.drawing.coordinates import rulers
from gridstudio.drawing.coordinates.curve import LEVEL_LABELS
from gridstudio.drawing.coordinates.lattice import Lattice
from gridstudio.drawing.coordinates.plot import Legend, Plot
from gridstudio.drawing.coordinates.state_axes import entries_of
from gridstudio.drawing.display import Feature
from gridstudio.drawing.grid import frame, wedges
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.heat import inks_on
from gridstudio.drawing.grid.lettering import inks_of
from gridstudio.drawing.grid.sheet import argb
from gridstudio.drawing.numbers import common_format
from gridstudio.drawing.scene import Scene
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.table_coordinates import NOWHERE

_MOST_NUMBERS = 240
_RULED = 9  # the size from which cells are parted by lines


def swatch_key(label: str, colour: str | QColor, rank: int = 1) -> frame.Key:
    return frame.Key(label, lambda on: on.fillRect(QRectF(0, 0, 1, 1), QColor(colour)), rank)


class ActionRows(Plot):
    def label_width(self) -> float:
        self.upright = self.axes.action_axis
        widest = rulers.widest_label(self.axes.world, self.upright, self.style)
        return max(widest, LEVEL_LABELS * self.style.text_size * self.upright.numeric / 2)

    def fit(self, area: QRectF, view: View, ratio: float) -> Lattice:
        shape = len(self.axes.world.actions), self.axes.shape[1]
        return Lattice.of_columns(*shape, area, view, ratio, 6 * self.style.text_size)

    def box_of(self, state: int, action: int | None = None) -> QRectF:
        if action is None:
            return super().box_of(state)
        row = action if self.axes.action_axis.downward else self.lattice.rows - 1 - action
        return self.lattice.rect(row, self.axes.cols[state])

    def paint(self, painter: QPainter, snapshot: Snapshot | None, scene: Scene) -> Legend:
        style, states = self.style, self.states[0]
        allowed = self.axes.graph.allowed[states] & (states != NOWHERE)[:, None]
        colours = np.where(allowed, argb(style.blank), np.uint32(0))
        if snapshot is None:
            self._paint_cells(painter, colours, np.zeros_like(allowed))
            return Legend(None, [])
        tables = entries_of(snapshot.tables, states).ranked_by_q
        known = allowed & np.isfinite(tables.q) & ~tables.unvisited[:, None]
        undecided = (tables.best >= allowed).all(axis=1) & (allowed.sum(axis=1) > 1)
        best = tables.best & known & ~undecided[:, None]
        if scene.colours_q_by_value:
            shades, legend = (
                scene.scale.colours(tables.q, style.dark),
                Legend(scene.scale, frame.heat_keys(scene.scale, style, False, False)),
            )
        else:
            # Among many actions the best must stand out, as dots on the rest.
            plain, ink = wedges.plain_colour(style)[0], wedges.best_colour(style)
            shades = np.where(best, argb(ink), plain)
            ties = (best.sum(axis=1) > 1).any()
            keys = [swatch_key(tr("the best, with its ties") if ties else tr("best"), ink)]
            if (tied := known & undecided[:, None]).any():
                shades[tied] = middling = wedges.loss_colours(style.dark)[0]
                keys.append(swatch_key(tr("all tie"), QColor(int(middling)), 0))
            legend = Legend(None, [*keys, swatch_key(tr("other actions"), QColor(int(plain)), 0)])
        colours = np.where(known, shades, colours)
        self._paint_cells(painter, colours, best)
        if Feature.NUMBERS in scene.display:
            self._paint_numbers(painter, tables.q, colours, known, best)
        return legend

    def _paint_cells(self, painter: QPainter, colours: Array, best: Mask) -> None:
        lattice, paper = self.lattice, QColor(self.style.paper)
        if (group := math.ceil(1 / lattice.height)) > 1:
            # Where actions share a pixel, a best one is the one that shows.
            padding = (0, 0), (0, -lattice.rows % group)
            colours, best = (np.pad(e, padding).reshape(len(e), -1, group) for e in (colours, best))
            colours = np.take_along_axis(colours, best.argmax(axis=2)[..., None], 2)[..., 0]
        self.fill(painter, colours.T if self.axes.action_axis.downward else colours.T[::-1])
        box = self.bounds
        for row in range(1, lattice.rows if lattice.height >= _RULED else 0):
            y = round(lattice.rect(row, 0).top())
            painter.fillRect(QRectF(box.left(), y, box.width(), 1), paper)
        for col in range(1, len(colours) if lattice.cell >= _RULED else 0):
            x = round(self.covered.left() + col * lattice.cell)
            painter.fillRect(QRectF(x, box.top(), 1, box.height()), paper)

    def _paint_numbers(
        self, painter: QPainter, q: Array, colours: Array, known: Mask, best: Mask
    ) -> None:
        style, lattice = self.style, self.lattice
        size = min(style.text_size, 0.8 * lattice.height)
        characters = min(int(lattice.cell / (0.62 * size) - 0.8), 6)
        if size < 9 or characters < 3 or known.sum() > _MOST_NUMBERS:
            return
        form, inks = common_format(q[known], characters), inks_on(colours)
        painter.save()
        painter.setClipRect(self.bounds)
        for col, action in np.argwhere(known).tolist():
            painter.setFont(style.font(size, bold=bool(best[col, action])))
            box, ink = self.box_of(self.states[0, col], action), inks_of(style)[inks[col, action]]
            frame.write(painter, box, form(float(q[col, action])), ink)
        painter.restore()
