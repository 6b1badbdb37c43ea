"""Drawing on many cells at once: sprites put together by numpy, or true shapes in SVG and PDF."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from gridstudio.core.arrays import Array, Ints
from gridstudio.drawing.grid.geometry import Geometry, holds
from gridstudio.runs.snapshot import Region

# Called as glyph(painter, code, side, *details) to draw in a square of side 1, which will be
# `side` pixels wide. It must depend on nothing else, since its pictures are kept.
Glyph = Callable[..., None]

FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_FEW = 200
_SPRITE_BYTES = 12 * 2**20
_LARGEST_SPRITE = 260  # larger cells are few, and their sprites would fill the memory
_MOST_SHAPES = 10_000


def argb(colour: str | QColor) -> np.uint32:
    return np.uint32(QColor(colour).rgba())


def blank_image(width: int, height: int, ratio: float = 1) -> QImage:
    image = QImage(max(width, 1), max(height, 1), FORMAT)
    image.fill(0)
    image.setDevicePixelRatio(ratio)
    return image


def pixels_of(image: QImage) -> Array:
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def pixel_ratio(painter: QPainter) -> float:
    """Device pixels to one of ours. A vector picture counts as a very fine screen."""
    return painter.device().devicePixelRatioF() if is_raster(painter) else 4


def draw_pixels(painter: QPainter, rect: QRectF, pixels: Array) -> None:
    """Stretch premultiplied ARGB pixels over a rectangle, without smoothing."""
    if not pixels.size:
        return
    if not is_raster(painter):
        # Viewers blur what they enlarge, so it is enlarged for them.
        height, width = pixels.shape
        pixels = pixels.repeat(max(1, 1200 // height), 0).repeat(max(1, 1200 // width), 1)
    pixels = np.ascontiguousarray(pixels, np.uint32)
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], FORMAT)
    painter.drawImage(rect, image if is_raster(painter) else image.copy())


def _sprite(glyph: Glyph, code: int, size: int, side: float, *details: Hashable) -> Array:
    image = blank_image(size, size)
    if code:
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(size, size)
            glyph(painter, code, side, *details)
    return pixels_of(image)


@lru_cache(maxsize=8)
def _sprites(size: int) -> Callable[..., Array]:
    """`_sprite`, remembering as many of one size as fit a fixed budget."""
    return lru_cache(maxsize=min(4096, _SPRITE_BYTES // (4 * size * size)))(_sprite)


class Sheet:
    """Paints on all the cells of a region at once, from arrays with an entry for each."""

    def __init__(self, painter: QPainter, geometry: Geometry, region: Region) -> None:
        self.painter, self.geometry, self.region = painter, geometry, region
        self.raster = is_raster(painter)
        self.size = round(geometry.cell * geometry.ratio)  # of a cell, in device pixels
        self.detailed = geometry.detailed and region.stride == 1
        self.by_sprites = self.raster and self.size <= _LARGEST_SPRITE

    def corner(self, row: int, col: int) -> QPointF:
        return self.geometry.rect(self.region.top + row, self.region.left + col).topLeft()

    def cover(self, pixels: Array, shape: tuple[int, ...]) -> None:
        """Stretch pixels over all the cells, of which there are `shape`."""
        region = self.region
        rows, cols = shape[0] * region.stride, shape[1] * region.stride
        draw_pixels(self.painter, self.geometry.rect(region.top, region.left, rows, cols), pixels)

    def fill(self, colours: Array) -> None:
        """Colour each cell. 0 leaves one as it is."""
        if self.raster or not self.detailed or colours.size > _MOST_SHAPES:
            self.cover(colours, colours.shape)
            return
        for row, col in np.argwhere(colours).tolist():
            rect = self.geometry.rect(self.region.top + row, self.region.left + col)
            self.painter.fillRect(rect, QColor.fromRgba(int(colours[row, col])))

    def wash(self, alphas: Array, colour: QColor) -> None:
        """Lay one colour over the cells, as opaque as `alphas`, from 0 to 255."""
        channels = (colour.blue(), colour.green(), colour.red(), 255)
        table = (np.arange(256)[:, None] * channels // 255).astype(np.uint8).view(np.uint32)
        self.cover(table.take(alphas), alphas.shape)

    def stamp(self, codes: Ints, glyph: Glyph, *details: Hashable) -> None:
        """Draw a glyph on each cell whose code is not 0."""
        count = np.count_nonzero(codes)
        if not count:
            return
        side, size, painter = self.geometry.cell, self.size, self.painter
        sprite = _sprites(size)
        if not self.by_sprites:
            for row, col in np.argwhere(codes).tolist():
                painter.save()
                painter.translate(self.corner(row, col))
                painter.scale(side, side)
                painter.setPen(Qt.PenStyle.NoPen)
                glyph(painter, int(codes[row, col]), side, *details)
                painter.restore()
        elif count <= min(_FEW, codes.size // 16):
            for row, col in np.argwhere(codes).tolist():
                rect = self.geometry.rect(self.region.top + row, self.region.left + col)
                draw_pixels(
                    painter, rect, sprite(glyph, int(codes[row, col]), size, side, *details)
                )
        else:
            used = np.unique_counts(codes).values  # `unique` alone would import numpy.ma
            atlas = np.stack([sprite(glyph, code, size, side, *details) for code in used.tolist()])
            # Gathering the lines of sprites in the order of the picture needs no transposing.
            lines = used.searchsorted(codes)[:, None, :] * size + np.arange(size)[:, None]
            pixels = atlas.reshape(-1, size).take(lines, axis=0)
            self.cover(pixels.reshape(len(codes) * size, -1), codes.shape)


class Patch(NamedTuple):
    """The smallest sheet that covers some scattered cells."""

    sheet: Sheet
    shape: tuple[int, int]  # of the arrays that the sheet takes
    at: tuple[Ints, Ints]  # where in such an array each cell in view is
    seen: Ints  # the indices of the cells in view


def patch_over(
    painter: QPainter, geometry: Geometry, view: Region, rows: Ints, cols: Ints
) -> Patch | None:
    """The patch for those of these cells that are in view, if any are."""
    seen = np.flatnonzero(holds(view, rows, cols))
    if not len(seen):
        return None
    rows, cols = rows[seen] // view.stride, cols[seen] // view.stride
    top, left = int(rows.min()), int(cols.min())
    sheet = Sheet(painter, geometry, replace(view, top=top * view.stride, left=left * view.stride))
    shape = int(rows.max()) - top + 1, int(cols.max()) - left + 1
    return Patch(sheet, shape, (rows - top, cols - left), seen)
