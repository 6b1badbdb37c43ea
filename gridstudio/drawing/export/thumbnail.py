"""A small picture of a world, with nothing around it."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from gridstudio.drawing.grid.geometry import Geometry, View
from gridstudio.drawing.grid.sheet import blank_image
from gridstudio.drawing.grid.terrain import Terrain, paint_terrain
from gridstudio.drawing.pane import paint_pane
from gridstudio.drawing.scene import PaneKind
from gridstudio.drawing.style import style_for
from gridstudio.world.edits import World
from gridstudio.world.grid import GridWorld


def world_image(world: World, size: QSize, dark: bool, ratio: float = 1) -> QImage:
    """The world, centred. `ratio` is the device pixel ratio of the screen that will show it."""
    style, rect = style_for(dark), QRectF(0, 0, size.width(), size.height())
    image = blank_image(round(size.width() * ratio), round(size.height() * ratio), ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if isinstance(world, GridWorld):
            geometry = Geometry.fit(world.rows, world.cols, rect, View(), ratio)
            painter.setClipRect(geometry.shown)
            paint_terrain(painter, geometry, Terrain(world), style)
        else:
            paint_pane(painter, rect, PaneKind.WORLD, world, None, style)
    return image
