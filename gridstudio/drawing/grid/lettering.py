"""Numbers on many cells at once. Asking Qt for each would cost more than a frame."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from gridstudio.core.arrays import Array, Floats, Ints, Mask
from gridstudio.drawing.grid.sheet import Sheet, blank_image, pixels_of
from gridstudio.drawing.numbers import MINUS, NO_VALUE, Format, common_format, signed_number
from gridstudio.drawing.style import Style

SMALLEST = 9  # pixels
ON_DARK, ON_PALE, DIM, PLAIN = range(4)  # inks
_CHARACTERS = f"0123456789.+eR=×±…≈{MINUS}{NO_VALUE}"


def inks_of(style: Style) -> tuple[str, ...]:
    return "#ffffff", "#10151f", style.dim, style.ink


class _Strip(NamedTuple):
    """Every character side by side, once in each ink. A text is a list of its columns."""

    pixels: Array  # (columns, height)
    columns: dict[int, str]  # for `str.translate`: a character's columns, as code points
    width: int  # in one ink
    digit: int


def _figures(style: Style, size: int) -> QFont:
    font = style.font(size)
    font.setWeight(QFont.Weight.Medium)
    return font


@lru_cache(maxsize=64)
def _strip(style: Style, size: int) -> _Strip:
    font = _figures(style, size)
    metrics = QFontMetricsF(font)
    # A full minus sign is wider than a digit, and room is scarce.
    shapes = _CHARACTERS.replace(MINUS, "–")
    widths = [max(1, round(metrics.horizontalAdvance(shape))) for shape in shapes]
    lefts = np.cumsum([1, *widths]).tolist()
    cap, inks = round(metrics.capHeight()), inks_of(style)
    image = blank_image(lefts[-1] * len(inks), cap + 4)
    with QPainter(image) as painter:
        painter.setFont(font)
        for index, ink in enumerate(inks):
            painter.setPen(QColor(ink))
            for shape, left, width in zip(shapes, lefts, widths, strict=False):
                left += index * lefts[-1]
                painter.setClipRect(left, 0, width, cap + 4)
                painter.drawText(QPointF(left, cap + 2), shape)
    columns = {
        ord(character): "".join(map(chr, range(left, left + width)))
        for character, left, width in zip(_CHARACTERS, lefts, widths, strict=False)
    }
    return _Strip(np.ascontiguousarray(pixels_of(image).T), columns, lefts[-1], widths[0])


class Lettering:
    """Writes numbers in boxes `room` of a cell wide, at most `tallest` of a cell high."""

    def __init__(self, sheet: Sheet, style: Style, room: float, tallest: float) -> None:
        self._sheet, self._style = sheet, style
        cell, ratio = sheet.geometry.cell, sheet.geometry.ratio
        self._size = max(SMALLEST, min(cell * tallest, cell * room / 2.9, 1.6 * style.text_size))
        self._box = int(sheet.size * room)
        self._characters = 0
        if sheet.detailed and cell * tallest >= SMALLEST - 2:
            self._strip = _strip(style, round(self._size * ratio))
            point = len(self._strip.columns[ord(".")])
            self._characters = min((self._box - point) // self._strip.digit, 7)
        self.fits = self._characters >= 3
        self.height = self._size  # of a number, with a little room above and below

    def _reward(self, value: float) -> str:
        # A whole number needs no room for a point.
        whole = min(self._box // self._strip.digit, 7)
        return signed_number(value, whole if value.is_integer() else self._characters)

    def _rewards(self, values: Floats) -> Callable[[float], str]:
        """Name these rewards if all have room for it, or they would be taken for values."""
        texts = {each: self._reward(each) for each in set(values.tolist())}
        named = max(map(len, texts.values())) + 2.5 <= self._box / self._strip.digit
        return lambda value: f"R={texts[value]}" if named else texts[value]

    def holds_rewards(self, values: Floats, shown: Mask) -> Mask:
        """Where a reward that is to be `shown` has room to be read."""
        if not self.fits:
            return np.zeros_like(shown)
        texts = {each: self._reward(each) for each in set(values[shown].tolist())}
        unread = [each for each, text in texts.items() if text.endswith(("…", "≈0"))]
        return shown & ~np.isin(values, unread)

    def format_for(self, values: Floats) -> Format:
        """One precision for these values. Its power of ten, if any, belongs in the legend."""
        return common_format(values, self._characters, scaled=True)

    def write(
        self,
        values: Floats,
        inks: Ints,
        shown: Mask,
        places: tuple[tuple[float, float], ...],
        spell: Callable[[float], str] | None = None,
    ) -> None:
        """Write numbers on the cells. The arrays' last axis goes by `places`, the boxes' (x, y).

        Without `spell` they are written as rewards, with their signs.
        """
        if not self.fits or not shown.any():
            return
        sheet, size = self._sheet, self._sheet.size
        spell = spell or self._rewards(values[shown])
        layer = np.zeros(
            (len(values), size, values.shape[1], size) if sheet.raster else 0, np.uint32
        )
        for index, place in enumerate(places):
            rows, cols = np.nonzero(shown[..., index])
            texts = [spell(value) for value in values[rows, cols, index].tolist()]
            if not sheet.raster:
                self._write_as_text(texts, inks[rows, cols, index], rows, cols, place)
            elif any(texts):
                self._write_into(layer, texts, inks[rows, cols, index], rows, cols, place)
        if sheet.raster:
            sheet.cover(layer.reshape(len(values) * size, -1), values.shape)

    def _write_into(
        self,
        layer: Array,
        texts: list[str],
        inks: Ints,
        rows: Ints,
        cols: Ints,
        place: tuple[float, float],
    ) -> None:
        strip, size = self._strip, self._sheet.size
        lines = [text.translate(strip.columns) for text in texts]
        width, height = min(max(map(len, lines)), size), strip.pixels.shape[1]
        joined = "".join([line.center(width, "\0")[:width] for line in lines])
        columns = np.frombuffer(joined.encode("utf-32-le"), np.uint32).reshape(-1, width)
        boxes = strip.pixels.take(columns + inks[:, None].astype(int) * strip.width, axis=0)
        left = min(max(round(place[0] * size - width / 2), 0), size - width)
        top = min(max(round(place[1] * size - height / 2), 0), size - height)
        layer[rows, top : top + height, cols, left : left + width] |= boxes.transpose(0, 2, 1)

    def _write_as_text(
        self, texts: list[str], inks: Ints, rows: Ints, cols: Ints, place: tuple[float, float]
    ) -> None:
        painter, cell = self._sheet.painter, self._sheet.geometry.cell
        painter.setFont(_figures(self._style, round(self._size)))
        box = QRectF((place[0] - 0.5) * cell, (place[1] - 0.5) * cell, cell, cell)
        for text, ink, row, col in zip(texts, inks, rows.tolist(), cols.tolist(), strict=True):
            painter.setPen(QColor(inks_of(self._style)[ink]))
            where = box.translated(self._sheet.corner(row, col))
            painter.drawText(where, Qt.AlignmentFlag.AlignCenter, text)
