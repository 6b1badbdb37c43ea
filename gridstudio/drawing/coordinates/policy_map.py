"""A policy whose actions are no steps on the map: a colour and a name for each greedy action."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gridstudio.core.arrays import Array, Ints, Mask
from gridstudio.core.text import tr
from gridstudio.drawing.charts.series import ON_DARK, ON_LIGHT
from gridstudio.drawing.coordinates.action_rows import swatch_key
from gridstudio.drawing.coordinates.plot import Legend
from gridstudio.drawing.coordinates.state_axes import StateAxes
from gridstudio.drawing.display import Feature
from gridstudio.drawing.grid import frame, glyphs
from gridstudio.drawing.grid.heat import inks_on
from gridstudio.drawing.grid.icons import polygon
from gridstudio.drawing.grid.lettering import SMALLEST, inks_of
from gridstudio.drawing.grid.sheet import Sheet, argb
from gridstudio.drawing.grid.terrain import blend
from gridstudio.drawing.scale import ramp
from gridstudio.drawing.scene import Scene
from gridstudio.drawing.style import Style, faded
from gridstudio.runs.snapshot import Tables
from gridstudio.world.table_coordinates import NOWHERE

if TYPE_CHECKING:
    from gridstudio.drawing.coordinates.heatmap import Heatmap

# For amounts, on light and on dark: brown below 0 and teal above, unlike any scale of values.
_AMOUNTS = (
    "9a5a10 d3a24f efdcae eef1f1 b4e0da 55b3aa 0f6f68",
    "f0b95e a87a34 5c4a2e 30353d 27565a 2a9296 7fe3e0",
)
# For more names than a chart has colours. These only tell neighbours apart.
_HUES = "e6a0a0 e6c98a b9d98a 8ad9b5 8ac4e6 a9a0e6 e0a0dc"


def greedy_choices(axes: StateAxes, states: Ints, best: Mask) -> tuple[Ints, Mask]:
    """Each state's greedy action, and whether others tie with it.

    Of tied amounts it is the smallest. It is `NOWHERE` where all of several actions tie.
    """
    allowed = axes.graph.allowed[states]
    best = best & allowed
    counts, amounts = best.sum(axis=-1), axes.action_axis
    order = np.arange(best.shape[-1])
    if amounts.numeric:
        order = np.argsort(np.abs(np.array(amounts.values, float)), kind="stable")
    decided = (counts == 1) | ((counts > 1) & (counts < allowed.sum(axis=-1)))
    return np.where(decided, order[best[..., order].argmax(axis=-1)], NOWHERE), counts > 1


def action_colours(axes: StateAxes, style: Style) -> Array:
    amounts, count = axes.action_axis, len(axes.world.actions)
    if amounts.numeric:
        values = np.array(amounts.values, float)
        shares = values / (np.abs(values).max() or 1)
        return np.asarray(ramp(_AMOUNTS[style.dark], 255)[(127 + 127 * shares).round().astype(int)])
    if count > len(ON_LIGHT):
        return ramp(_HUES, count)
    inks = np.array([argb(each) for each in (ON_DARK if style.dark else ON_LIGHT)[:count]])
    return np.asarray(blend(np.full(count, argb(style.paper)), inks, 0.5), np.uint32)


def paint_policy(
    plot: "Heatmap", sheet: Sheet, tables: Tables, known: Mask, scene: Scene
) -> Legend:
    axes, style = plot.axes, plot.style
    actions, tied = greedy_choices(axes, plot.states, tables.best & known[..., None])
    palette, labels = action_colours(axes, style), axes.action_labels
    colours = np.where(actions == NOWHERE, 0, palette[actions])
    plot.fill_cells(sheet, colours)
    keys, bar = [], None
    if sheet.detailed:
        inks = np.where(colours > 0, inks_on(colours), int(not style.dark))
        sheet.stamp(np.where(tied, 4 + inks, 0), _tie, style)
        if Feature.NUMBERS in scene.display:
            write_actions(sheet, actions, inks, labels, style, False)
        if tied.any():
            keys.append(frame.Key(tr("actions tie"), lambda on: _tie_sample(on, style)))
    if axes.action_axis.numeric:
        order = np.argsort(np.array(axes.action_axis.values, float))
        bar = frame.Ramp(palette[order], labels[order[0]], labels[order[-1]])
        return Legend(bar, [frame.Key(axes.world.axis_label(axes.action_axis), rank=1), *keys])
    counts = np.bincount(actions[actions != NOWHERE], minlength=len(labels))
    # A few keep their order, so that the legend holds still. Of many, the commonest come first.
    listed = (
        range(len(labels)) if len(labels) <= len(ON_LIGHT) else np.argsort(-counts)[:8].tolist()
    )
    swatches = [
        swatch_key(labels[action], QColor(int(palette[action])))
        for action in listed
        if counts[action] or len(labels) <= 3
    ]
    return Legend(None, swatches + keys)


def write_actions(
    sheet: Sheet, actions: Ints, inks: Ints, labels: tuple[str, ...], style: Style, raised: bool
) -> None:
    """Write each cell's action, if the names have room. A long one is cut short."""
    side = sheet.geometry.cell
    size = round(min(max(SMALLEST, side * (0.24 if raised else 0.36)), 1.1 * style.text_size))
    used = [labels[action] for action in np.unique(actions[actions != NOWHERE]).tolist()]
    widest = max(map(frame.metrics_of(style, size).horizontalAdvance, used), default=0)
    size = max(SMALLEST, min(size, int(size * (0.85 * side) / max(widest, 1))))
    widest = max(map(frame.metrics_of(style, size).horizontalAdvance, used), default=0)
    if size + 3 <= side and (widest <= side or side >= 4 * size):
        codes = np.where(actions == NOWHERE, 0, 4 * (actions + 1) + inks)
        sheet.stamp(codes, _name, style, labels, size, raised)


def _name(
    painter: QPainter,
    code: int,
    side: float,
    style: Style,
    labels: tuple[str, ...],
    size: int,
    raised: bool,
) -> None:
    """Write an action's name. The code is the ink, plus 4 x the action counted from 1."""
    painter.scale(1 / side, 1 / side)
    painter.setFont(style.font(size))
    box = QRectF(0, 0, side, 2 * side * (glyphs.RAISED_MIDDLE if raised else 0.5))
    text = frame.elided(painter, labels[code // 4 - 1], side + 1)
    frame.write(painter, box, text, inks_of(style)[code & 3])


def _tie(painter: QPainter, code: int, side: float, style: Style) -> None:
    """Fold the corner of a cell. The code is the ink, plus 4."""
    size = min(0.45, max(0.22, 5 / side))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(inks_of(style)[code & 3], 0.55))
    painter.drawPolygon(polygon(1 - size, 0, 1, 0, 1, size))


def _tie_sample(painter: QPainter, style: Style) -> None:
    painter.fillRect(QRectF(0, 0, 1, 1), QColor(style.line))
    _tie(painter, 4 + (not style.dark), 10, style)
