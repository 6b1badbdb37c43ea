"""Panes and charts in rows: one of the book's figures, in its window or as a slide."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter

from gridstudio.drawing.charts.chart import Chart
from gridstudio.drawing.charts.screen import paint_charts
from gridstudio.drawing.export.figure import Page, Panel
from gridstudio.drawing.grid.frame import elided, line_height, write
from gridstudio.drawing.language import in_language
from gridstudio.drawing.pane import paint_pane
from gridstudio.drawing.style import LIGHT, Style

Cells = Sequence[Sequence[Panel | Chart]]
_WIDTH, _HEIGHT, _MARGIN, _HEADING, _TEXT = 1280, 720, 20, 44, 16  # in pixels


def paint_cells(painter: QPainter, rect: QRectF, rows: Cells, style: Style) -> None:
    """Paint each under its title. Rows share the height evenly, and a row's cells its width."""
    high = rect.height() // len(rows)
    for row, cells in enumerate(rows):
        wide = rect.width() // len(cells)
        for col, each in enumerate(cells):
            room = QRectF(rect.left() + col * wide, rect.top() + row * high + 3, wide, high - 5)
            heading = QRectF(room.left(), room.top(), wide, line_height(style) if each.title else 0)
            room.setTop(heading.bottom())
            if isinstance(each, Chart):
                paint_charts(painter, room, [each], style)
            else:
                parts = each.kind, each.world, each.snapshot, style, each.scale, each.view
                paint_pane(painter, room, *parts, each.display)
            painter.setFont(style.font(bold=True))
            write(painter, heading, elided(painter, each.title, wide), style.ink)


class Slide(Page):
    """A page of 16:9, which is not cropped."""

    def __init__(self, title: str, rows: Cells) -> None:
        self.style, self.rect = replace(LIGHT, text_size=_TEXT), QRectF(0, 0, _WIDTH, _HEIGHT)
        self._title, self._rows = title, rows

    def _kept_part(self, whole: QImage) -> QRectF:
        return self.rect

    def _paint(self, device: QPaintDevice, crop: QRectF) -> None:
        room = self.rect.adjusted(_MARGIN, _MARGIN / 2, -_MARGIN, -_MARGIN / 2)
        with QPainter(device) as painter:
            painter.fillRect(crop, QColor(self.style.paper))
            paint_cells(painter, room.adjusted(0, _HEADING, 0, 0), self._rows, self.style)
            painter.setFont(self.style.font(1.4 * _TEXT, bold=True))
            room.setHeight(_HEADING - 6)
            title = elided(painter, self._title, room.width())
            write(painter, room, title, self.style.ink, Qt.AlignmentFlag.AlignLeft)


def encode_slide(title: str, rows: Cells, file_format: str, language: str) -> bytes:
    with in_language(language):
        return Slide(title, rows).encoded(file_format)
