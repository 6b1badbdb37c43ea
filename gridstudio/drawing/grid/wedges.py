"""Q over a grid: a wedge for each action, coloured by what it gives up or by its value."""

from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPolygonF, QTransform

from gridstudio.core.arrays import Array, Ints, row_max
from gridstudio.core.text import tr
from gridstudio.drawing.display import Display, Feature
from gridstudio.drawing.grid import frame, glyphs
from gridstudio.drawing.grid.heat import HeatCells, inks_on, power_keys, unbounded_colour
from gridstudio.drawing.grid.icons import CENTRE
from gridstudio.drawing.grid.lettering import Lettering, inks_of
from gridstudio.drawing.grid.sheet import Sheet, blank_image, pixels_of
from gridstudio.drawing.scale import ColourScale, ramp
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.runs.snapshot import Tables
from gridstudio.world.moves import OFFSETS, STAY

Directions = tuple[int, ...]

# On light and on dark: the best action, one that gives up little, and its cell's worst.
_LOSS_ANCHORS = ("4dbfc0 c6e8e6 fafcfc", "1b8f96 25535b 232931")
_LOSS_STEPS = 33
_BEST, _LITTLE, _WORST = 0, _LOSS_STEPS // 2, _LOSS_STEPS - 1
_DISC = 0.18


def wedges_fit(cell: float, directions: Directions) -> bool:
    return cell >= (14 if len(directions) <= 4 else 20)


@cache
def wedge(direction: int, directions: Directions) -> QPainterPath:
    """An action's part of a square of side 1."""
    disc, path = QPainterPath(), QPainterPath()
    disc.addPolygon(
        [CENTRE + QPointF(np.cos(a), np.sin(a)) * _DISC for a in np.arange(32) * np.pi / 16]
    )
    disc.closeSubpath()
    if direction == STAY:
        return disc
    down, right = OFFSETS[direction]
    ahead, aside = QPointF(right, down) / 2, QPointF(-down, right) / 2
    share = 0.414 if len(directions) >= 8 else 1
    if down and right:
        corners = [
            QPointF(),
            QPointF(right, down * share) / 2,
            ahead,
            QPointF(right * share, down) / 2,
        ]
    elif len(directions) == 2:
        corners = [aside, ahead + aside, ahead - aside, -aside]
    else:
        corners = [QPointF(), ahead + aside * share, ahead - aside * share]
    path.addPolygon(QPolygonF(corners).translated(CENTRE))
    path.closeSubpath()
    return path.subtracted(disc) if STAY in directions else path


def _number_places(directions: Directions) -> tuple[float, tuple[tuple[float, float], ...]]:
    """The width of a number's box, and the middle of each action's."""
    room = 0.43 if len(directions) == 2 else 0.38 if len(directions) == 4 else 0.3
    across = 0.475 - room / 2
    offsets = [OFFSETS[direction] for direction in directions]
    return room, tuple(
        (0.5 + right * across, 0.5 + down * (0.37 if len(directions) >= 8 else 0.34))
        for down, right in offsets
    )


@lru_cache(maxsize=8)
def _wedge_index(directions: Directions, size: int, cols: int) -> Ints:
    """For each pixel of a row of cells, its place among that row's entries of Q."""
    image = blank_image(size, size)
    image.fill(QColor(0, 0, 0))
    with QPainter(image) as painter:
        painter.scale(size, size)
        for action, direction in enumerate(directions):
            painter.fillPath(wedge(direction, directions), QColor(0, 0, action))
    actions = (pixels_of(image) & 255).astype(np.intp)
    return (actions[:, None, :] + np.arange(cols)[:, None] * len(directions)).reshape(size, -1)


def _fill_wedges(sheet: Sheet, colours: Array, directions: Directions) -> None:
    rows, cols, _ = colours.shape
    if sheet.by_sprites:
        pixels = colours.reshape(rows, -1).take(_wedge_index(directions, sheet.size, cols), axis=1)
        sheet.cover(pixels.reshape(rows * sheet.size, -1), colours.shape)
        return

    def cell(painter: QPainter, code: int, side: float) -> None:
        for direction, colour in zip(directions, colours[divmod(code - 1, cols)], strict=True):
            painter.fillPath(wedge(direction, directions), QColor.fromRgba(int(colour)))

    plain = (colours == colours[..., :1]).all(axis=-1)
    sheet.fill(colours[..., 0])
    sheet.stamp(np.where(plain, 0, np.arange(1, rows * cols + 1).reshape(rows, cols)), cell)


@cache
def loss_colours(dark: bool) -> Array:
    return ramp(_LOSS_ANCHORS[dark], _LOSS_STEPS)


def plain_colour(style: Style) -> Array:
    """The colour of a cell whose best action is known, where it is too small for wedges."""
    return loss_colours(style.dark)[_LITTLE + 6 : _LITTLE + 7]


def best_colour(style: Style) -> str:
    """The colour of what points the best way on `plain_colour`."""
    return "#6fdde0" if style.dark else "#0f7780"


def loss_ramp(style: Style) -> frame.Ramp:
    """The key to the colours of wedges by loss."""
    colours = loss_colours(style.dark)
    shown = np.concatenate([colours[:1].repeat(5), colours[_LITTLE:]])
    return frame.Ramp(shown, tr("best"), tr("worst in its cell"))


def _by_loss(tables: Tables, style: Style) -> Array:
    """Each action's colour, by what it gives up as a share of its cell's largest loss."""
    with np.errstate(invalid="ignore", over="ignore"):
        losses = row_max(tables.q)[..., None] - tables.q
        shares = np.nan_to_num(losses / row_max(losses)[..., None], nan=0)
    steps = _LITTLE + (np.sqrt(shares) * (_WORST - _LITTLE)).astype(int)
    steps[~np.isfinite(tables.q)] = _WORST
    steps[tables.best] = _BEST
    # Where all tie, nothing has been found to be best.
    steps[tables.best.all(axis=-1)] = (_LITTLE + _WORST) // 2
    return np.asarray(loss_colours(style.dark).take(steps))


def _outlines(
    painter: QPainter,
    code: int,
    side: float,
    style: Style,
    directions: Directions,
    numbered: bool,
    by_loss: bool,
) -> None:
    """Mark the best wedges. The code is 1, plus 2 if they are pale, plus 4 x their bits."""
    if not by_loss:
        for direction in directions:
            seam = pen(faded(style.paper, 0.3), 0.7 / side)
            painter.strokePath(wedge(direction, directions), seam)
    border = faded(style.dim, 0.45) if by_loss else faded(style.paper, 0.9)
    glyphs.paint_edges(painter, side, border)
    ink, width = QColor(inks_of(style)[code >> 1 & 1]), min(max(0.018 * side, 1), 2.5) / side
    best = [way for action, way in enumerate(directions) if code >> 2 + action & 1]
    if len(best) == len(directions):
        return
    if not numbered:
        # A wedge's own point faces backward, so an arrow shows the way.
        painter.translate(glyphs.heading(best[0]) * 0.15 if len(best) == 1 else QPointF())
        painter.setOpacity(0.85)
        glyphs.draw_arrows(painter, dict.fromkeys(best, 1.0), side, ink, reach=0.54)
    elif by_loss and STAY not in directions:
        for way in map(glyphs.heading, best):
            glyphs.draw_head(painter, CENTRE + way * 0.1, way, 0.085, ink)
    elif not by_loss:
        for direction in best:
            outline = _inset(direction, directions, width / 2 + 0.6 / side)
            painter.strokePath(outline, pen(faded(ink, 0.9), width))


@lru_cache(maxsize=128)
def _inset(direction: int, directions: Directions, distance: float) -> QPainterPath:
    """A wedge less a border, so that its outline stays within it."""
    large = QTransform.fromScale(1000, 1000).map(wedge(direction, directions))
    border = QPainterPathStroker(pen("black", 2000 * distance)).createStroke(large)
    return QTransform.fromScale(0.001, 0.001).map(large.subtracted(border))


def paint_wedges(
    sheet: Sheet, cells: HeatCells, scale: ColourScale | None, style: Style, display: Display
) -> list[frame.Key]:
    """Draw the wedges in the colours of a `scale`, or without one, by what each gives up."""
    tables, directions, known = cells.tables, cells.terrain.world.directions, cells.known[..., None]
    if scale is None:
        colours = _by_loss(tables, style)
    else:
        colours = scale.colours(tables.q, style.dark)
        colours[~np.isfinite(tables.q)] = unbounded_colour(style, detailed=False)
    colours = np.where(known, colours, cells.colours(colours[..., 0], style, True)[..., None])
    _fill_wedges(sheet, colours, directions)
    inks = inks_on(colours)
    pale = glyphs.bits_of(tables.best & (inks == 1)) > 0
    codes = np.where(cells.known, 1 + 2 * pale + 4 * glyphs.bits_of(tables.best), 0)
    room, places = _number_places(directions)
    lettering = Lettering(sheet, style, room, 0.16)
    numbered = lettering.fits and Feature.NUMBERS in display
    sheet.stamp(codes, _outlines, style, directions, numbered, scale is None)
    # A reward's number would stand among those of Q.
    unpaid = replace(display, features=display.features - {Feature.REWARDS})
    on_ground = np.full(codes.shape, int(not style.dark)) if scale is None else inks[..., 0]
    cells.paint_marks(sheet, colours[..., 0] > 0, on_ground, style, unpaid)
    if not numbered:
        return []
    form = lettering.format_for(tables.q[cells.known])
    lettering.write(tables.q, inks, np.broadcast_to(known, tables.q.shape), places, form)
    return power_keys(form)
