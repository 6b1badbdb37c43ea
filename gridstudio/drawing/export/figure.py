"""Panes laid out on a page, as PNG, SVG or PDF. All of this needs `offscreen.with_qt`."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QImage,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from gridstudio.core.version import PRODUCT
from gridstudio.drawing.coordinates.picture import room_for
from gridstudio.drawing.coordinates.state_axes import StateAxes
from gridstudio.drawing.display import Display
from gridstudio.drawing.grid import frame
from gridstudio.drawing.grid.geometry import View
from gridstudio.drawing.grid.sheet import argb, blank_image, pixels_of
from gridstudio.drawing.pane import paint_pane, subject_of
from gridstudio.drawing.scale import ColourScale
from gridstudio.drawing.scene import PaneKind
from gridstudio.drawing.style import LIGHT, Style
from gridstudio.runs.snapshot import Snapshot
from gridstudio.world.edits import World

DPI = 96  # of the pixels that pages are laid out in
PRINT_RATIO = 3
_FAMILY = re.compile(rb'font-family="[^"]*"')
_MARGIN = 4
_MOST_PIXELS = 5000  # along a side
# The side of a cell that leaves room for its numbers, and the most that all cells may take.
_CELLS = {PaneKind.WORLD: 52, PaneKind.VALUES: 52, PaneKind.WORLD_VALUES: 52, PaneKind.Q: 84}
_LARGEST = {PaneKind.WORLD: 780, PaneKind.VALUES: 780, PaneKind.WORLD_VALUES: 780, PaneKind.Q: 1100}


@dataclass(frozen=True, eq=False)
class Panel:
    kind: PaneKind
    world: World
    snapshot: Snapshot | None
    scale: ColourScale = field(default_factory=ColourScale)
    view: View = field(default_factory=View)
    title: str = ""
    display: Display = field(default_factory=Display)
    notice: str = ""  # a sentence in place of the values


def _room(panel: Panel) -> QSizeF:
    """The size that a pane's cells or nodes need, without what surrounds them."""
    kind, world = panel.kind, panel.world
    if world.has_map:
        rows, cols = world.space.shape
        roomy = 1.3 if kind is PaneKind.Q and len(world.directions) > 5 else 1
        cell = min(_CELLS[kind] * roomy, _LARGEST[kind] / max(rows, cols))
        return QSizeF(cols, rows) * cell
    if isinstance(subject := subject_of(world, panel.view.graph), StateAxes):
        return room_for(subject, kind)
    side = min(max(130 * math.sqrt(world.space.size), 560), _LARGEST[kind])
    return QSizeF(side, 0.75 * side)


class Page:
    """Panels of one size, in rows. A finished picture, such as a plot, may stand beside them."""

    def __init__(
        self, panels: Sequence[Panel], extra: QImage | None = None, size: QSizeF | None = None
    ) -> None:
        """With a `size`, each panel is laid out as a pane of that size is on the screen."""
        self._panels, self._extra = panels, extra
        room = max(map(_room, panels), key=QSizeF.toTuple)
        wide = room.width() > 1.6 * room.height()
        count = len(panels) + (extra is not None and not wide)
        self._across = count // 2 if count in (4, 6) else 1 if wide else count
        # A wide page is shrunk to fit a paper, so its type must be larger.
        text = round(max(13, (size or room).width() * self._across / 64))
        if not panels[0].world.has_map:
            text = min(text, 15)  # a graph's labels share its room with the nodes
        self.style = replace(LIGHT, text_size=text)
        self._heading = 2 * text if any(each.title for each in panels) else 0
        self.panel_size = size or self._surrounded(room, self.style).expandedTo(self._title_room())
        down = math.ceil(count / self._across)
        height = (self.panel_size.height() + self._heading) * down
        self.rect = QRectF(0, 0, self.panel_size.width() * self._across, height)
        self._extra_room = self._place(len(panels)).adjusted(0, -0.7 * self._heading, 0, 0)
        if extra is not None and wide:
            width = min(height * extra.width() / extra.height(), self.rect.width())
            self._extra_room = QRectF(self.rect.right() + text, 0, width, height)
            self.rect |= self._extra_room

    def _title_font(self) -> QFont:
        return self.style.font(1.1 * self.style.text_size, bold=True)

    def _title_room(self) -> QSizeF:
        """The width that the titles need, so that a small world's title still shows."""
        metrics, unit = QFontMetricsF(self._title_font()), self.style.text_size
        widest = max(metrics.horizontalAdvance(each.title) for each in self._panels)
        return QSizeF(math.ceil(min(widest + unit, 50 * unit)), 0)

    @staticmethod
    def _surrounded(room: QSizeF, style: Style) -> QSizeF:
        whole = QRectF(0, 0, 1000, 1000)
        area = frame.inside(whole, style)
        area.adjust(frame.ruler_width(1000, style), frame.ruler_height(style), 0, -4)
        size = room + whole.size() - area.size()
        # A narrow world still needs the width of its footer.
        return QSizeF(size.expandedTo(QSizeF(30, 0) * style.text_size).toSize())

    def _place(self, index: int) -> QRectF:
        row, col = divmod(index, self._across)
        width, height = self.panel_size.width(), self.panel_size.height()
        return QRectF(col * width, row * (height + self._heading) + self._heading, width, height)

    def _paint(self, device: QPaintDevice, crop: QRectF) -> None:
        style = self.style
        with QPainter(device) as painter:
            painter.translate(-crop.topLeft())
            painter.fillRect(crop, QColor(style.paper))
            for index, panel in enumerate(self._panels):
                rect = self._place(index)
                parts = panel.kind, panel.world, panel.snapshot, style, panel.scale, panel.view
                paint_pane(painter, rect, *parts, panel.display, not panel.notice)
                if panel.notice:
                    frame.paint_notice(painter, rect, panel.notice, style)
                if panel.title:
                    painter.setFont(self._title_font())
                    box = rect.adjusted(0, -0.8 * self._heading, 0, -rect.height())
                    title = frame.elided(painter, panel.title, box.width())
                    frame.write(painter, box, title, style.ink)
            if self._extra is not None:
                room, size = self._extra_room, QSizeF(self._extra.size())
                size *= min(room.width() / size.width(), room.height() / size.height())
                box = QRectF(room.topLeft(), size)
                box.moveCenter(room.center())
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(box, self._extra)

    def _kept_part(self, whole: QImage) -> QRectF:
        return inked_part(whole)

    def whole_image(self, ratio: int) -> QImage:
        size = (self.rect.size() * ratio).toSize()
        image = blank_image(size.width(), size.height(), ratio)
        self._paint(image, self.rect)
        return image

    def image(self, ratio: int = PRINT_RATIO) -> QImage:
        """The page as an image, with no more margin than it needs."""
        ratio = max(1, min(ratio, int(_MOST_PIXELS / max(self.rect.width(), self.rect.height()))))
        whole = self.whole_image(ratio)
        inked = self._kept_part(whole)
        image = blank_image(round(inked.width() * ratio), round(inked.height() * ratio), ratio)
        image.fill(QColor(self.style.paper))
        with QPainter(image) as painter:
            painter.drawImage(-inked.topLeft(), whole)
        image.setDevicePixelRatio(1)
        image.setDotsPerMeterX(round(ratio * DPI / 0.0254))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        return image.convertToFormat(QImage.Format.Format_RGB32)

    def encoded(self, file_format: str, ratio: int = PRINT_RATIO) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if file_format == "png":
            image = self.image(ratio)
            image.setText("Software", PRODUCT)
            image.save(buffer, "PNG")  # type: ignore[call-overload]
        else:
            crop = self._kept_part(self.whole_image(2))
            self._paint((_svg if file_format == "svg" else _pdf)(buffer, crop.size()), crop)
        data = bytes(buffer.data().data())
        return _FAMILY.sub(_families(self.style), data) if file_format == "svg" else data


def encode(panels: Sequence[Panel], plot: bytes | None, file_format: str, ratio: int) -> bytes:
    return Page(panels, QImage.fromData(plot) if plot else None).encoded(file_format, ratio)


def inked_part(image: QImage) -> QRectF:
    inked, ratio = pixels_of(image) != argb(LIGHT.paper), image.devicePixelRatio()
    rows, cols = (np.flatnonzero(inked.any(axis=axis)) / ratio for axis in (1, 0))
    if not len(rows):
        return QRectF(0, 0, 2 * _MARGIN, 2 * _MARGIN)
    box = QRectF(cols[0], rows[0], cols[-1] - cols[0] + 1, rows[-1] - rows[0] + 1).toAlignedRect()
    return box.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN).toRectF()


def _families(style: Style) -> bytes:
    """Real font names for an SVG: no viewer knows Qt's alias for the default font."""
    family = re.sub(r"[^\w ]", "", QFontInfo(style.font()).family())
    return f"font-family=\"'{family}', Helvetica, Arial, sans-serif\"".encode()


def _svg(buffer: QBuffer, size: QSizeF) -> QPaintDevice:
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the first that can clip
    svg.setOutputDevice(buffer)
    svg.setResolution(DPI)
    svg.setSize(size.toSize())
    svg.setViewBox(QRectF(0, 0, size.width(), size.height()))
    svg.setTitle("Grid Studio")
    svg.setDescription("")
    return svg


def _pdf(buffer: QBuffer, size: QSizeF) -> QPaintDevice:
    pdf = QPdfWriter(buffer)
    pdf.setCreator("Grid Studio")
    pdf.setResolution(DPI)
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    pdf.setPageSize(QPageSize(size * 72 / DPI, QPageSize.Unit.Point, "", exactly))
    pdf.setPageMargins(QMarginsF())
    return pdf
