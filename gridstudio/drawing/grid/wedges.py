"""Q over a grid: a wedge for each action or, from afar, a colour for each best action."""

from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPolygonF, QTransform

from gridstudio.core.arrays import Array, Ints
from gridstudio.core.text import tr
from gridstudio.drawing.grid import glyphs
from gridstudio.drawing.grid.frame import Bar, line_height, metrics_of, write
from gridstudio.drawing.grid.heat import HeatCells, inks_on, paint_greedy, unbounded_colour
from gridstudio.drawing.grid.icons import CENTRE
from gridstudio.drawing.grid.lettering import DIM, Lettering, inks_of
from gridstudio.drawing.grid.sheet import Sheet, argb, blank_image, pixels_of
from gridstudio.drawing.grid.terrain import paint_lines
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.world.moves import OFFSETS, STAY

Directions = tuple[int, ...]

# Okabe and Ito's colours for the four; the diagonals and staying are from Paul Tol's.
_HUES = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#88ccee",
    "#f0e442",
    "#882255",
    "#332288",
    "#d55e00",
)
_DISC = 0.18


def wedges_fit(cell: float, directions: Directions) -> bool:
    return cell >= (13 if len(directions) <= 4 else 18)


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


def _outlines(
    painter: QPainter, code: int, side: float, style: Style, directions: Directions, numbered: bool
) -> None:
    """Outline the best wedges. The code is 1, plus 2 if they are pale, plus 4 x their bits."""
    for direction in directions:
        painter.strokePath(wedge(direction, directions), pen(faded(style.paper, 0.3), 0.7 / side))
    ink = QColor(inks_of(style)[code >> 1 & 1])
    glyphs.fade_if_all_tie(painter, code, directions)
    width = min(max(0.018 * side, 1), 2.5) / side
    for action, direction in enumerate(directions):
        if code >> 2 + action & 1:
            outline = _inset(direction, directions, width / 2 + 0.6 / side)
            painter.strokePath(outline, pen(faded(ink, 0.9 if numbered else 0.6), width))
            if not numbered and direction != STAY:
                # A wedge's own point faces backward, so an arrowhead shows the way.
                way = glyphs.heading(direction)
                reach = 0.56 if direction >= 4 else 0.45
                glyphs.draw_head(
                    painter, CENTRE + way * reach, way, 0.19 if len(directions) <= 5 else 0.15, ink
                )


@lru_cache(maxsize=128)
def _inset(direction: int, directions: Directions, distance: float) -> QPainterPath:
    """A wedge less a border, so that its outline stays within it."""
    large = QTransform.fromScale(1000, 1000).map(wedge(direction, directions))
    border = QPainterPathStroker(pen("black", 2000 * distance)).createStroke(large)
    return QTransform.fromScale(0.001, 0.001).map(large.subtracted(border))


def paint_wedges(sheet: Sheet, cells: HeatCells, scale: ColourScale, style: Style) -> None:
    tables, directions = cells.tables, cells.terrain.world.directions
    finite = np.isfinite(tables.q)
    coloured = cells.known[..., None] & finite
    colours = np.where(coloured, scale.colours(tables.q), cells.ground(style, True)[..., None])
    colours[cells.known[..., None] & ~finite] = unbounded_colour(style, detailed=False)
    _fill_wedges(sheet, colours, directions)
    inks = np.where(coloured, inks_on(colours), DIM)
    pale = glyphs.bits_of(tables.best & (inks == 1)) > 0
    codes = 1 + 2 * pale + 4 * glyphs.bits_of(tables.best)
    room, places = _number_places(directions)
    lettering = Lettering(sheet, style, room, 0.16)
    sheet.stamp(np.where(cells.known, codes, 0), _outlines, style, directions, lettering.fits)
    paint_lines(sheet, faded(style.paper, 0.9))
    sheet.stamp(cells.unvisited.view(np.uint8), glyphs.dot, style, False)
    cells.paint_emblems(sheet, style, raised=False)
    lettering.write(tables.q, inks, np.broadcast_to(cells.known[..., None], finite.shape), places)


def _tie_colour(style: Style) -> str:
    return "#3f4756" if style.dark else "#d9dde4"


def paint_best_actions(sheet: Sheet, cells: HeatCells, style: Style) -> None:
    directions, best = cells.terrain.world.directions, cells.tables.best
    table = np.full(1 << len(directions), argb(_tie_colour(style)))
    table[1 << np.arange(len(directions))] = [argb(_HUES[direction]) for direction in directions]
    colours = table.take(glyphs.bits_of(best))
    sheet.fill(np.where(cells.known, colours, cells.ground(style, sheet.detailed)))
    if sheet.detailed:
        paint_greedy(sheet, cells, inks_on(colours), style, raised=False)
        cells.paint_emblems(sheet, style, raised=False)


def paint_compass(painter: QPainter, bar: Bar, directions: Directions, style: Style) -> None:
    """Draw the key to the colours of `paint_best_actions`, in place of the colour bar."""
    size = line_height(style)
    tie_width = metrics_of(style).horizontalAdvance(tr("tie"))
    step = QPointF(0, size + 2) if bar.upright else QPointF(size + 2, 0)
    middle = bar.rect.center() - QPointF(size, size) / 2
    first = (
        QPointF(bar.rect.left(), middle.y()) if bar.upright else middle - QPointF(tie_width / 2, 0)
    )
    first -= step * len(directions) / 2
    for index, direction in enumerate(directions):
        painter.save()
        painter.translate(first + step * index)
        painter.scale(size, size)
        painter.fillRect(QRectF(0, 0, 1, 1), QColor(_HUES[direction]))
        ink = inks_of(style)[inks_on(np.array([argb(_HUES[direction])]))[0]]
        glyphs.draw_arrows(painter, {direction: 1}, size, QColor(ink))
        painter.restore()
    box = QRectF(0, 0, size, size).translated(first + step * len(directions))
    painter.fillRect(box, QColor(_tie_colour(style)))
    painter.setFont(style.font())
    write(painter, box.translated(size + 4, 0), tr("tie"), style.dim, Qt.AlignmentFlag.AlignLeft)
