"""Drawing what the editor is about to do."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gridstudio.drawing.grid.geometry import Geometry
from gridstudio.drawing.grid.sheet import patch_over
from gridstudio.drawing.grid.terrain import (
    paint_details,
    paint_link,
    plain_codes,
    rank_colours,
    ranks_of,
)
from gridstudio.drawing.overlays import cell_outline, paint_ring
from gridstudio.drawing.style import Style, faded, pen
from gridstudio.gui.panes.canvas import Preview
from gridstudio.world.cells import blank_cells
from gridstudio.world.grid import Paint


def paint_preview(
    painter: QPainter, geometry: Geometry, preview: Preview, style: Style, faint: bool
) -> None:
    """Draw the editor's preview. A `faint` one lets the value under it be read."""
    painter.save()
    painter.setClipRect(geometry.shown)
    if preview.paint is not None:
        painter.setOpacity(0.25 if faint else 0.75)
        _paint_cells(painter, geometry, preview.paint, style)
        painter.setOpacity(1)
    if preview.link is not None:
        paint_link(painter, geometry.rect(*preview.link[0]), geometry.rect(*preview.link[1]), style)
    painter.setClipRect(geometry.shown.adjusted(-2, -2, 2, 2))
    if (chosen := preview.selection) is not None:
        rect = geometry.rect(chosen.y(), chosen.x(), chosen.height(), chosen.width())
        rect &= geometry.shown.adjusted(-9, -9, 9, 9)  # dashes out of sight cost time too
        painter.setBrush(faded(style.accent, 0.14))
        painter.setPen(pen(style.paper, 2))
        painter.drawRect(rect)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(style.accent), 2, Qt.PenStyle.DashLine))
        painter.drawRect(rect)
    if preview.cursor is not None:
        paint_ring(painter, cell_outline(geometry.rect(*preview.cursor)), style.accent, style)
    painter.restore()


def _paint_cells(painter: QPainter, geometry: Geometry, paint: Paint, style: Style) -> None:
    patch = patch_over(painter, geometry, geometry.in_view(), paint.rows, paint.cols)
    if patch is None:
        return
    sheet, shape, at, seen = patch
    colours = np.zeros(shape, np.uint32)
    colours[at] = rank_colours(style, sheet.detailed).take(ranks_of(paint.cells)[seen])
    sheet.fill(colours)
    if sheet.detailed:
        cells = blank_cells(*shape)
        cells[at] = paint.cells[seen]
        paint_details(sheet, cells, plain_codes(cells), cells["reward"], style, None)
