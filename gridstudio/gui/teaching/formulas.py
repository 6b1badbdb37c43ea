"""A lesson's formulas as pictures within rich text, in the colour and the size of its words."""

import html
import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QColor, QFontInfo, QFontMetricsF, QImage, QPainter, QPen
from PySide6.QtWidgets import QWidget

from gridstudio.core.errors import InputError
from gridstudio.drawing.tex import broken, lines_of, outline
from gridstudio.studies.teaching.markup import Piece, pieces

_LARGER = 1.2  # than the text around it, since the face is small for its size
_LEAST_SHRUNK = 0.85  # a line is set a little smaller before it is broken
_TALLEST = 12  # in sizes of the font


class Ink(NamedTuple):
    """How the words around a formula look."""

    colour: str
    size: int  # of the font, in pixels
    x_height: float
    room: int  # the widest that a formula may be
    pixel_ratio: float

    @classmethod
    def of(cls, widget: QWidget) -> "Ink":
        return cls(
            widget.palette().color(widget.foregroundRole()).name(),
            QFontInfo(widget.font()).pixelSize(),
            QFontMetricsF(widget.font()).xHeight(),
            max(widget.contentsRect().width() - 4, 80),
            widget.devicePixelRatioF(),
        )


def formula_html(formula: Piece, ink: Ink | None) -> str:
    """Return a formula as rich text. With no ink, or if it cannot be set, it is as it was typed."""

    def fits(tex: str) -> bool:
        assert ink
        width = outline(tex, formula.display).boundingRect().width()
        return width * ink.size * _LARGER * _LEAST_SHRUNK <= ink.room

    try:
        if ink:
            parts = [part for line in lines_of(formula.tex) for part in broken(line, fits)]
            between = "<br>" if formula.display else " "
            return between.join(_picture(part, formula.display, ink) for part in parts)
    except InputError:
        pass
    return html.escape(formula.source)


def formula_problem(words: str) -> str:
    """Return why a formula in a text cannot be set, or "" if all can."""
    try:
        for piece in pieces(words):
            for line in lines_of(piece.tex):
                outline(line, piece.display)
    except InputError as error:
        return str(error)
    return ""


@lru_cache(maxsize=256)
def _picture(tex: str, display: bool, ink: Ink) -> str:
    path = outline(tex, display)
    box = path.boundingRect()
    if box.isEmpty():
        return ""
    extent = max(-box.top(), box.bottom())
    size = min(ink.size * _LARGER, (ink.room - 2) / box.width(), _TALLEST * ink.size / extent)
    # Qt puts the middle of a picture a quarter of an x above the baseline.
    drop = ink.x_height / 4
    half = math.ceil(max(-box.top() * size - drop, box.bottom() * size + drop) + 0.5)
    width, height = math.ceil(box.width() * size) + 2, 2 * half
    image = QImage(
        round(width * ink.pixel_ratio),
        round(height * ink.pixel_ratio),
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ink.pixel_ratio, ink.pixel_ratio)
        painter.translate(1 - box.left() * size, round(half + drop))
        painter.scale(size, size)
        # Unhinted hairlines would be paler than the words.
        painter.setPen(QPen(QColor(ink.colour), 0.15 / size))
        painter.setBrush(QColor(ink.colour))
        painter.drawPath(path)
    file = QBuffer()
    image.save(file, "PNG")  # type: ignore[call-overload]
    data = bytes(file.data().toBase64().data()).decode()
    return (
        f'<img src="data:image/png;base64,{data}" width="{width}" height="{height}" '
        'style="vertical-align: middle">'
    )
