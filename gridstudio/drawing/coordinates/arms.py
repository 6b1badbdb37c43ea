"""A bandit: each arm's estimate beside its true mean, and how often it was pulled."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from gridstudio.core.arrays import Floats, Ints
from gridstudio.core.text import tr
from gridstudio.drawing.charts.axes import Axis as Scale
from gridstudio.drawing.coordinates import rulers
from gridstudio.drawing.coordinates.action_rows import swatch_key
from gridstudio.drawing.coordinates.curve import LEVEL_LABELS, heights, levels_of, line_key
from gridstudio.drawing.coordinates.lattice import Lattice
from gridstudio.drawing.coordinates.plot import Legend, Plot
from gridstudio.drawing.coordinates.state_axes import StateAxes
from gridstudio.drawing.display import Feature
from gridstudio.drawing.grid import frame
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.icons import CENTRE, paint_agent
from gridstudio.drawing.grid.wedges import loss_colours
from gridstudio.drawing.numbers import common_format, short_number
from gridstudio.drawing.overlays import cell_outline
from gridstudio.drawing.scale import ScaleKind
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import faded, pen
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.table_rows import noise_of

_CHANCES = Scale(-0.09, 1.03)  # with room under 0 for the numbers
_ROOMY = 26  # the width of an arm from which it has numbers
_SPREAD = 2  # the standard deviations on each side of a mean that the axis has room for


class Payouts(NamedTuple):
    """The mean and the standard deviation of each arm's reward. NaN where there is no arm."""

    means: Floats
    deviations: Floats


def payouts_of(axes: StateAxes) -> Payouts:
    edges, arms = axes.graph.edges, len(axes.world.actions)
    with np.errstate(invalid="ignore"):
        totals = np.bincount(edges["action"], edges["probability"], arms)
        means = np.bincount(edges["action"], edges["probability"] * edges["reward"], arms) / totals
        squares = (edges["reward"] - means[edges["action"]]) ** 2 + noise_of(edges) ** 2
        variances = np.bincount(edges["action"], edges["probability"] * squares, arms) / totals
    return Payouts(means, np.sqrt(variances))


class Arms(Plot):
    """A Q pane has the estimates as bars. The others have the rewards' spread, and the pulls."""

    def label_width(self) -> float:
        return LEVEL_LABELS * self.style.text_size

    def fit(self, area: QRectF, view: View, ratio: float) -> Lattice:
        return Lattice.of_columns(1, self.axes.shape[1], area, view, ratio, np.inf)

    @cached_property
    def _payouts(self) -> Payouts:
        return payouts_of(self.axes)

    @cached_property
    def _arms(self) -> Ints:
        view = self.lattice.in_view(1)
        arms = np.arange(view.left, view.right)
        return arms[np.isfinite(self._payouts.means[arms])]

    def state_at(self, point: QPointF) -> int | None:
        return self.axes.bandit if self.bounds.contains(point) else None

    def neighbour(self, state: int | None, down: int, right: int) -> int:
        return self.axes.bandit or 0

    def middles(self, states: Ints) -> Floats:
        centre = self.bounds.center()
        return np.tile([centre.x(), centre.y()], (len(states), 1))

    def outline(self, state: int, action: int | None = None) -> QPainterPath:
        if state != self.axes.bandit:
            return QPainterPath()
        box = self.bounds if action is None else self.lattice.rect(0, action) & self.bounds
        return cell_outline(box) if box else QPainterPath()

    def paint(self, painter: QPainter, snapshot: Snapshot | None, scene: Scene) -> Legend:
        style, state, means = self.style, self.axes.bandit, self._payouts.means
        tables = snapshot.tables if snapshot else None
        pulls = None if tables is None or tables.pair_visits is None else tables.pair_visits[state]
        of_values = scene.scale.kind is ScaleKind.VALUES or tables is None
        spread = of_values and (self.kind is not PaneKind.Q or tables is None)
        box = QRectF(self.bounds)
        if pulls is not None and of_values:
            box.setBottom(box.bottom() - max(0.22 * box.height(), 2 * style.text_size))
        if pulls is not None and of_values:
            self._paint_pulls(painter, pulls, box.bottom())
        # A learner that keeps a policy has no estimates: its Q is the true means, looked up.
        chances = None if tables is None or not of_values else tables.probabilities
        q = None if tables is None or chances is not None else tables.q[state]
        if chances is not None and not spread:
            self._paint_axis(painter, box, _CHANCES, tr("chance of choosing"))
            self._paint_bars(painter, chances[state], _CHANCES, box, scene, by_value=False)
            return Legend(None, [])
        drawn = np.append([] if q is None else q, means if of_values else [])
        levels = self._around_rewards(drawn) if spread else levels_of(scene.scale, drawn)
        names = {ScaleKind.COUNTS: tr("pulls"), ScaleKind.DIVERGING: tr("difference")}
        names[ScaleKind.CHANGE] = tr("change")
        self._paint_axis(
            painter, box, levels, tr("reward") if of_values else names[scene.scale.kind]
        )
        if q is not None and not spread:
            self._paint_bars(painter, q, levels, box, scene)
        painter.save()
        painter.setClipRect(self.bounds)
        keys = self._paint_spread(painter, levels, box) if spread else []
        if of_values:
            keys.insert(0, self._paint_means(painter, levels, box))
        if q is not None and spread:
            keys.insert(0, self._paint_estimates(painter, q, levels, box))
        painter.restore()
        return Legend(None if spread else scene.scale, keys)

    def _around_rewards(self, values: Floats) -> Scale:
        """An axis that holds the usual rewards of every arm, 0, and these values."""
        means, deviations = self._payouts
        reach = np.concatenate([means - _SPREAD * deviations, means + _SPREAD * deviations, values])
        low, high = (end(reach[np.isfinite(reach)], initial=0) for end in (np.min, np.max))
        margin = 0.04 * (high - low) or 1
        return Scale(float(low - margin), float(high + margin))

    def _paint_axis(self, painter: QPainter, box: QRectF, levels: Scale, name: str) -> None:
        rulers.paint_levels(painter, box, levels, self.style)
        rulers.paint_upright_name(painter, self.lattice, name, self.indent, self.style)

    def _columns(self, values: Floats, levels: Scale, box: QRectF) -> list[tuple[float, float]]:
        """The x of each arm in view that has a value, and the y of that value."""
        arms = self._arms[np.isfinite(values[self._arms])]
        x = self.lattice.x + (arms + 0.5) * self.lattice.cell
        return list(zip(x.tolist(), heights(values[arms], levels, box).tolist(), strict=True))

    def _half(self, share: float) -> float:
        return max(share * min(self.lattice.cell, 90) / 2, 0.5)

    def _paint_spread(self, painter: QPainter, levels: Scale, box: QRectF) -> list[frame.Key]:
        means, deviations = self._payouts
        if not np.nansum(deviations):
            return []
        half, colour = self._half(0.5), faded(self.style.dim, 0.2)
        ends = (self._columns(means + way * deviations, levels, box) for way in (1, -1))
        for (x, top), (_, bottom) in zip(*ends, strict=True):
            painter.fillRect(QRectF(x - half, top, 2 * half, bottom - top), colour)
        return [swatch_key(tr("± one standard deviation"), colour, 0)]

    def _paint_means(self, painter: QPainter, levels: Scale, box: QRectF) -> frame.Key:
        half, stroke = self._half(0.84), pen(self.style.overlay, 2)
        stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(stroke)
        columns = self._columns(self._payouts.means, levels, box)
        painter.drawLines([QLineF(x - half, y, x + half, y) for x, y in columns])
        return line_key(tr("true mean"), stroke)

    def _paint_estimates(
        self, painter: QPainter, q: Floats, levels: Scale, box: QRectF
    ) -> frame.Key:
        def dot(on: QPainter, at: QPointF = CENTRE, radius: float = 0.35) -> None:
            on.setPen(Qt.PenStyle.NoPen)
            on.setBrush(QColor(self.style.ink))
            on.drawEllipse(at, radius, radius)

        radius = min(max(0.2 * self.lattice.cell, 1), 4.5)
        for x, y in self._columns(q, levels, box):
            dot(painter, QPointF(x, y), radius)
        return frame.Key(tr("estimate"), dot, 1)

    def _paint_bars(
        self,
        painter: QPainter,
        q: Floats,
        levels: Scale,
        box: QRectF,
        scene: Scene,
        by_value: bool = True,
    ) -> None:
        style, half = self.style, self._half(0.62)
        arms = self._arms[np.isfinite(q[self._arms])]
        zero, columns = float(heights(np.zeros(1), levels, box)[0]), self._columns(q, levels, box)
        roomy = self.lattice.cell >= _ROOMY
        painter.setPen(pen(faded(style.dim, 0.6), 1) if roomy else Qt.PenStyle.NoPen)
        painter.save()
        painter.setClipRect(self.bounds)
        colours = scene.scale.colours(q[arms], style.dark)
        if not by_value:
            colours[:] = loss_colours(style.dark)[0]
        for (x, y), colour in zip(columns, colours, strict=True):
            painter.setBrush(QColor.fromRgba(int(colour)))
            painter.drawRect(QRectF(x - half, min(y, zero), 2 * half, abs(y - zero)))
        if roomy and Feature.NUMBERS in scene.display:
            self._paint_numbers(painter, q[arms], [x for x, _ in columns], zero, box)
        painter.restore()

    def _paint_numbers(
        self, painter: QPainter, values: Floats, places: list[float], zero: float, box: QRectF
    ) -> None:
        style, line = self.style, frame.line_height(self.style)
        form = common_format(values, min(int(self.lattice.cell / (0.68 * style.text_size)), 5))
        for x, value in zip(places, values.tolist(), strict=True):
            # Across the line of 0 from its bar, where nothing else is.
            top = min(max(zero - line if value < 0 else zero, box.top()), box.bottom() - line)
            painter.setFont(style.font(rulers.tick_size(style), bold=bool(value == values.max())))
            frame.write(painter, QRectF(x - 50, top, 100, line), form(value), style.ink)

    def _paint_pulls(self, painter: QPainter, pulls: Ints, top: float) -> None:
        style, half, line = self.style, self._half(0.62), frame.line_height(self.style)
        box = QRectF(self.bounds)
        box.setTop(top)
        painter.fillRect(box, QColor(style.blank))
        painter.setFont(style.font(rulers.tick_size(style)))
        label = QRectF(box.left() - 104, box.top(), 100, box.height())
        frame.write(painter, label, tr("pulls"), style.dim, Qt.AlignmentFlag.AlignRight)
        roomy = self.lattice.cell >= _ROOMY
        bars = box.adjusted(0, line if roomy else 2, 0, 0)
        columns = self._columns(pulls.astype(float), Scale(0, max(pulls.max(), 1)), bars)
        characters = min(int(self.lattice.cell / (0.55 * style.text_size)), 7)
        painter.save()
        painter.setClipRect(box)
        for (x, y), count in zip(columns, pulls[self._arms].tolist(), strict=True):
            painter.fillRect(QRectF(x - half, y, 2 * half, box.bottom() - y), QColor(style.agent))
            if roomy:
                text = short_number(count, characters)
                frame.write(painter, QRectF(x - 50, y - line, 100, line), text, style.ink)
        painter.restore()

    def paint_agent(self, painter: QPainter, snapshot: Snapshot) -> None:
        """Draw the agent over the arm that it last pulled."""
        arm = snapshot.updated[1] if snapshot.updated else None
        if arm is not None and arm in self._arms:
            place = QPointF(self.lattice.rect(0, arm).center().x(), self.bounds.top() + 12)
            paint_agent(painter, place, 7, self.style)
