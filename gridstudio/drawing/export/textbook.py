"""An algorithm's pseudocode and backup diagram as a picture, side by side."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter

from gridstudio.algorithms.textbook.backups import Diagram
from gridstudio.algorithms.textbook.pseudocode import Statement
from gridstudio.drawing.export.figure import Page
from gridstudio.drawing.grid.frame import elided, write
from gridstudio.drawing.language import in_language
from gridstudio.drawing.style import LIGHT
from gridstudio.drawing.textbook import DiagramPicture, Listing

_TEXT, _LISTING, _DIAGRAM, _HEADING = 14, 470, 300, 36  # in pixels


class _TextbookPage(Page):
    def __init__(self, title: str, statements: list[Statement], diagram: Diagram | None) -> None:
        self.style, self._title = replace(LIGHT, text_size=_TEXT), title
        self._listing = Listing(statements, _LISTING, self.style)
        self._diagram = diagram and DiagramPicture(diagram, _DIAGRAM, self.style)
        self._left = _LISTING + _TEXT if statements else 0
        height = max(self._listing.height, self._diagram.height if self._diagram else 0)
        self.rect = QRectF(0, 0, self._left + _DIAGRAM, _HEADING + height + _TEXT)

    def _paint(self, device: QPaintDevice, crop: QRectF) -> None:
        with QPainter(device) as painter:
            painter.translate(-crop.topLeft())
            painter.fillRect(crop, QColor(self.style.paper))
            painter.setFont(self._title_font())
            box = QRectF(_TEXT / 2, 0, self.rect.width() - _TEXT, _HEADING)
            side = Qt.AlignmentFlag.AlignLeft if self._left else Qt.AlignmentFlag.AlignHCenter
            write(painter, box, elided(painter, self._title, box.width()), self.style.ink, side)
            painter.translate(0, _HEADING)
            self._listing.paint(painter)
            if self._diagram:
                painter.translate(self._left, 0)
                self._diagram.paint(painter)


def encode_textbook(
    title: str,
    statements: list[Statement],
    diagram: Diagram | None,
    file_format: str,
    language: str,
) -> bytes:
    with in_language(language):
        return _TextbookPage(title, statements, diagram).encoded(file_format)
