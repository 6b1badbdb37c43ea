"""Pictures of a watched program: Taxi's streets, and a notebook's pair of heatmaps."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QBuffer, QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from gridstudio.drawing.export.figure import Page, Panel
from gridstudio.drawing.grid.frame import elided, write
from gridstudio.drawing.grid.geometry import Geometry, View
from gridstudio.drawing.grid.icons import paint_emblem
from gridstudio.drawing.grid.picture import GridPicture
from gridstudio.drawing.grid.sheet import blank_image
from gridstudio.drawing.pane import picture_of, subject_of
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import LIGHT, Style, pen
from gridstudio.runs.snapshot import Snapshot
from gridstudio.studies.watching.watched_world import Cell, Streets
from gridstudio.world.cells import Kind
from gridstudio.world.edits import World

# Within a cell, whose number is at the bottom.
_TOP_LEFT, _TOP_RIGHT, _SEAT = QPointF(0.17, 0.16), QPointF(0.83, 0.16), QPointF(0.83, 0.48)
_STAND_COLOURS = {"R": "#d92d20", "G": "#0b8050", "Y": "#a87400", "B": "#2563cf"}


def paint_streets(
    painter: QPainter,
    geometry: Geometry,
    streets: Streets,
    layer: int,
    taxi: int | None,
    style: Style,
) -> None:
    """Draw Taxi's walls and stands over its cells, with the passenger and their destination."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setClipRect(geometry.shown)
    for colour, width in ((style.paper, 0.15), (style.ink, 0.08)):
        painter.setPen(pen(colour, width * geometry.cell))
        for cell in streets.walls:
            rect = geometry.rect(*cell)
            painter.drawLine(QLineF(rect.topRight(), rect.bottomRight()))
    for letter, cell in streets.stands.items():
        badge = _badge(painter, geometry, cell, _TOP_LEFT, _STAND_COLOURS[letter])
        painter.setFont(style.font(0.8 * badge.height(), bold=True))
        write(painter, badge, letter, "#ffffff")
    passenger, destination = streets.ride(layer)
    badge = _badge(painter, geometry, streets.stands[destination], _TOP_RIGHT, style.paper)
    painter.save()
    painter.translate(badge.topLeft())
    painter.scale(badge.width(), badge.height())
    paint_emblem(painter, Kind.GOAL, style)
    painter.restore()
    if passenger is not None:
        badge = _badge(painter, geometry, streets.stands[passenger], _TOP_RIGHT, style.paper)
        _paint_person(painter, badge, style)
    elif taxi is not None:
        badge = _badge(painter, geometry, divmod(taxi, geometry.cols), _SEAT, style.paper)
        _paint_person(painter, badge, style)
    painter.restore()


def _badge(painter: QPainter, geometry: Geometry, cell: Cell, at: QPointF, colour: str) -> QRectF:
    """Draw a small square about a point of a cell, and return it."""
    side = 0.28 * geometry.cell
    badge = QRectF(0, 0, side, side)
    badge.moveCenter(geometry.rect(*cell).topLeft() + at * geometry.cell)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(badge, 0.25 * side, 0.25 * side)
    return badge


def _paint_person(painter: QPainter, box: QRectF, style: Style) -> None:
    side = box.width()
    painter.setBrush(QColor(style.overlay))
    painter.drawEllipse(box.topLeft() + QPointF(0.5, 0.3) * side, 0.18 * side, 0.18 * side)
    painter.drawChord(
        box.adjusted(0.18 * side, 0.52 * side, -0.18 * side, 0.24 * side), 0, 180 * 16
    )


def watched_png(
    world: World,
    snapshots: Sequence[Snapshot],
    titles: Sequence[str],
    streets: Streets | None,
    layer: int,
) -> bytes:
    """Return a program's agent and values beside the exact ones, in the same colours."""
    kinds, scale = (PaneKind.WORLD_VALUES, PaneKind.VALUES), ColourScale()
    pictures = [picture_of(kind, subject_of(world)) for kind in kinds]
    for picture, snapshot in zip(pictures, snapshots, strict=True):
        picture.observe(snapshot, scale)
    # Taxi's marks need larger cells than its few would get.
    size = QSizeF(400, 400) if streets else Page([Panel(kinds[1], world, None)]).panel_size
    style, heading = replace(LIGHT, text_size=13), 24
    offset = QPointF(0, size.height() + heading) if world.aspect > 1.6 else QPointF(size.width(), 0)
    rects = [QRectF(QPointF(0, heading) + offset * index, size) for index in range(2)]
    image = blank_image(round(rects[1].right()), round(rects[1].bottom()), 1)
    image.fill(QColor(style.paper))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for picture, snapshot, title, rect in zip(pictures, snapshots, titles, rects, strict=True):
            picture.paint(painter, rect, Scene(snapshot, style, scale))
            if streets and isinstance(picture, GridPicture):
                geometry = picture.arrange(rect, style, View(), 1)
                paint_streets(painter, geometry, streets, layer, snapshots[0].agent, style)
            painter.setFont(style.font(bold=True))
            box = rect.adjusted(0, -heading, 0, -rect.height())
            write(painter, box, elided(painter, title, box.width()), style.ink)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
