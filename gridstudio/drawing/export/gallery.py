"""A page of features, hidden units or weights as a picture."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPaintDevice, QPainter

from gridstudio.drawing.export.figure import Page
from gridstudio.drawing.gallery import aspect_of, paint_gallery
from gridstudio.drawing.grid.frame import elided, write
from gridstudio.drawing.language import in_language
from gridstudio.drawing.style import LIGHT
from gridstudio.runs.workings import Tile

_TEXT, _WIDTH, _HEADING = 14, 760, 34  # in pixels


class GalleryPage(Page):
    def __init__(self, title: str, tiles: Sequence[Tile], one_scale: bool) -> None:
        self.style, self._title = replace(LIGHT, text_size=_TEXT), title
        self._tiles, self._one_scale = tiles, one_scale
        aspect = aspect_of(tiles) if tiles else 1
        across = max(math.ceil(math.sqrt(len(tiles) / aspect)), 1)
        row = min(_WIDTH / across / aspect, 16 * _TEXT) + 1.5 * _TEXT
        height = _HEADING + math.ceil(len(tiles) / across) * row + 2 * _TEXT
        self.rect = QRectF(0, 0, _WIDTH, math.ceil(height))

    def _paint(self, device: QPaintDevice, crop: QRectF) -> None:
        with QPainter(device) as painter:
            painter.translate(-crop.topLeft())
            painter.fillRect(crop, QColor(self.style.paper))
            room = self.rect.adjusted(0, _HEADING, 0, 0)
            paint_gallery(painter, room, self._tiles, self.style, self._one_scale)
            painter.setFont(self._title_font())
            box = QRectF(0, 0, _WIDTH, _HEADING)
            write(painter, box, elided(painter, self._title, _WIDTH), self.style.ink)


def encode_gallery(
    title: str, tiles: Sequence[Tile], one_scale: bool, file_format: str, language: str
) -> bytes:
    with in_language(language):
        return GalleryPage(title, tiles, one_scale).encoded(file_format)
