"""A notebook's pair of heatmaps of a watched program."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QBuffer, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from gridstudio.drawing.coordinates.slices import slice_with_most
from gridstudio.drawing.export.figure import Page, Panel
from gridstudio.drawing.grid.frame import elided, write
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.sheet import blank_image
from gridstudio.drawing.pane import picture_of, subject_of
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import PaneKind, Scene
from gridstudio.drawing.style import LIGHT
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.edits import World


def watched_png(
    world: World,
    snapshots: Sequence[Snapshot],
    titles: Sequence[str],
    focus: int,
) -> bytes:
    """Return a program's agent and values beside the exact ones, in the same colours.

    Of states with slices, that of the state `focus` is shown.
    """
    kinds, scale = (PaneKind.WORLD_VALUES, PaneKind.VALUES), ColourScale()
    pictures = [picture_of(kind, subject_of(world)) for kind in kinds]
    for picture, snapshot in zip(pictures, snapshots, strict=True):
        picture.observe(snapshot, scale)
    size = Page([Panel(kinds[1], world, None)]).panel_size
    view = View(fixed=slice_with_most(world, np.array([focus % world.space.size])))
    style, heading = replace(LIGHT, text_size=13), 24
    offset = QPointF(0, size.height() + heading) if world.aspect > 1.6 else QPointF(size.width(), 0)
    rects = [QRectF(QPointF(0, heading) + offset * index, size) for index in range(2)]
    image = blank_image(round(rects[1].right()), round(rects[1].bottom()), 1)
    image.fill(QColor(style.paper))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for picture, snapshot, title, rect in zip(pictures, snapshots, titles, rects, strict=True):
            picture.paint(painter, rect, Scene(snapshot, style, scale, view))
            painter.setFont(style.font(bold=True))
            box = rect.adjusted(0, -heading, 0, -rect.height())
            write(painter, box, elided(painter, title, box.width()), style.ink)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
