"""An algorithm's pseudocode and backup diagram, laid out to a width and painted."""

import math
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from gridstudio.algorithms.textbook.backups import Diagram, Node, Shape
from gridstudio.algorithms.textbook.pseudocode import Statement, Work
from gridstudio.core.text import tr
from gridstudio.drawing.formula import Typeset, broken, formula_font
from gridstudio.drawing.grid.frame import line_height, write
from gridstudio.drawing.style import Style, faded, pen

_WRAPPED = int(Qt.TextFlag.TextWordWrap)
_CENTRED = _WRAPPED | int(Qt.AlignmentFlag.AlignHCenter)
# In text sizes.
_INDENT, _HANG, _LEVEL, _WIDEST_LEAF = 0.8, 1.0, 2.3, 3.0
_RADII = {Shape.STATE: 0.55, Shape.ACTION: 0.32, Shape.END: 0.5}


class Row(NamedTuple):
    statement: Statement
    rect: QRectF  # of its text
    pieces: list[Typeset]  # the lines of a formula


class Listing:
    """Pseudocode, with a rule down the side of each loop."""

    def __init__(self, statements: list[Statement], width: float, style: Style) -> None:
        self._style, self._width, size = style, width, style.text_size
        self._font = _formula_font(style)
        self._line = QFontMetricsF(self._font).height()
        metrics, top = QFontMetricsF(style.font()), 0.0
        self.rows: list[Row] = []
        for statement in statements:
            left = size * (0.6 + _INDENT * statement.depth)
            room = width - left - 2
            pieces = self._broken(statement.text, room) if statement.is_formula else []
            words = metrics.boundingRect(QRectF(0, 0, room, 0), _WRAPPED, statement.text)
            height = len(pieces) * self._line or words.height()
            self.rows.append(Row(statement, QRectF(left, top + size / 6, room, height), pieces))
            top += math.ceil(height + size / 3)
        self.height = top

    def _broken(self, formula: str, room: float) -> list[Typeset]:
        if (whole := Typeset(formula, self._font)).width <= room:
            return [whole]
        room -= _HANG * self._style.text_size
        parts = broken(formula, lambda part: Typeset(part, self._font).width <= room)
        return [Typeset(part, self._font) for part in parts]

    def paint(self, painter: QPainter, lit: Work = Work.NONE) -> None:
        style, size = self._style, self._style.text_size
        painter.setFont(style.font())
        updates = any(row.pieces and row.statement.runs_in & lit for row in self.rows)
        for statement, rect, pieces in self.rows:
            top, height = round(rect.top() - size / 6), math.ceil(rect.height() + size / 3)
            if statement.runs_in & lit:
                # A tick runs several lines. The update among them stands out.
                strong = bool(pieces) or not updates
                band = QRectF(0, top, self._width, height)
                painter.fillRect(band, faded(style.accent, 0.2 if strong else 0.08))
                painter.fillRect(
                    QRectF(0, top, 3, height), faded(style.accent, 1 if strong else 0.4)
                )
            for depth in range(statement.depth):
                x = round(size * (0.75 + _INDENT * depth))
                painter.fillRect(QRectF(x, top, 1, height), faded(style.dim, 0.3))
            painter.setPen(QColor(style.ink))
            if not pieces:
                painter.drawText(rect, _WRAPPED, statement.text)
            for index, piece in enumerate(pieces):
                hang = _HANG * size if index else 0
                piece.paint(painter, rect.topLeft() + QPointF(hang, index * self._line))


class DiagramPicture:
    """A backup diagram, with a key to its shapes and its caption."""

    def __init__(self, diagram: Diagram, width: float, style: Style) -> None:
        self._diagram, self._width, self._style = diagram, width, style
        self._font, size = _formula_font(style), style.text_size
        roots = [root for root, _ in diagram.trees]
        levels = max(map(_levels, roots))
        self._level = size * _LEVEL * (1.3 if levels <= 3 else 1 if levels <= 6 else 0.8)
        self._share = width / len(roots)
        self._leaf = min((self._share - 2.5 * size) / max(map(_leaves, roots)), _WIDEST_LEAF * size)
        if len(roots) > 2:
            self._leaf = min(self._leaf * 2, 1.1 * size)
        self._foot = (levels - 1) * self._level + 2.2 * size
        named = any(words for _, words in diagram.trees)
        self._key_top = self._foot + (1.4 * line_height(style) if named else 0)
        below = QRectF(0, self._key_top + 1.3 * line_height(style), width, 0)
        self._caption = QFontMetricsF(style.font()).boundingRect(below, _CENTRED, diagram.caption)
        self.height = self._caption.bottom()

    def paint(self, painter: QPainter) -> None:
        style = self._style
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(style.font())
        for index, (root, words) in enumerate(self._diagram.trees):
            middle = (index + 0.5) * self._share
            self._paint_tree(painter, root, QPointF(middle, style.text_size), is_root=True)
            write(painter, QRectF(middle, self._foot, 0, line_height(style)), words, style.ink)
        self._paint_key(painter)
        painter.setPen(QColor(style.dim))
        box = QRectF(0, self._caption.top(), self._width, self._caption.height())
        painter.drawText(box, _CENTRED, self._diagram.caption)

    def _paint_tree(
        self, painter: QPainter, node: Node, at: QPointF, is_root: bool = False
    ) -> None:
        style, size = self._style, self._style.text_size
        left, places = at.x() - _leaves(node) * self._leaf / 2, []
        for child in node.children:
            places.append(QPointF(left + _leaves(child) * self._leaf / 2, at.y() + self._level))
            left += _leaves(child) * self._leaf
        for child, place in zip(node.children, places, strict=True):
            stroke = pen(style.ink, size / 10)
            if child.skips:
                stroke.setDashPattern([0.5, 2.5])
            painter.setPen(stroke)
            painter.drawLine(at, place)
            self._label(painter, child.edge, (at + place) / 2, 0.5, style.dim)
            self._paint_tree(painter, child, place)
        if node.over:
            self._paint_over(painter, node.over, at, places)
        self._paint_shape(painter, node.shape, at, style.accent if is_root else style.ink)
        self._label(painter, node.label, at, _RADII[node.shape] + 0.45, style.ink)

    def _paint_over(self, painter: QPainter, over: str, at: QPointF, places: list[QPointF]) -> None:
        first, last = QLineF(at, places[0]), QLineF(at, places[-1])
        radius = 0.6 * self._level
        if over != "π":
            painter.setPen(pen(self._style.ink, self._style.text_size / 10))
            circle = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
            painter.drawArc(circle, round(16 * first.angle()), round(16 * first.angleTo(last)))
        if len(self._diagram.trees) <= 2:
            self._label(painter, over, first.pointAt(0.4), -0.8, self._style.dim)

    def _paint_shape(self, painter: QPainter, shape: Shape, at: QPointF, ink: str) -> None:
        style = self._style
        radius = _RADII[shape] * style.text_size
        fills = {Shape.STATE: style.paper, Shape.ACTION: ink, Shape.END: style.line}
        painter.setPen(pen(ink, style.text_size / 9))
        painter.setBrush(QColor(fills[shape]))
        if shape is Shape.END:
            painter.drawRect(QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius))
        else:
            painter.drawEllipse(at, radius, radius)

    def _label(self, painter: QPainter, text: str, at: QPointF, gap: float, ink: str) -> None:
        """Write to the right of a point, `gap` text sizes away; if that is negative, the left."""
        if text:
            label = Typeset(text, self._font)
            left = at.x() + gap * self._style.text_size - (label.width if gap < 0 else 0)
            painter.setPen(QColor(ink))
            label.paint(painter, QPointF(left, at.y() - QFontMetricsF(self._font).height() / 2))

    def _paint_key(self, painter: QPainter) -> None:
        style, size = self._style, self._style.text_size
        names = {Shape.STATE: tr("state"), Shape.ACTION: tr("action"), Shape.END: tr("end")}
        used = set().union(*(_shapes(root) for root, _ in self._diagram.trees))
        advance = QFontMetricsF(style.font()).horizontalAdvance
        widths = {shape: advance(names[shape]) + 2.8 * size for shape in names if shape in used}
        left = (self._width - sum(widths.values()) + size) / 2
        middle = self._key_top + line_height(style) / 2
        for shape, width in widths.items():
            self._paint_shape(painter, shape, QPointF(left + 0.6 * size, middle), style.dim)
            box = QRectF(left + 1.6 * size, middle, 0, 0)
            write(painter, box, names[shape], style.dim, Qt.AlignmentFlag.AlignLeft)
            left += width


def _formula_font(style: Style) -> QFont:
    font = formula_font(QFont(style.family))
    font.setPixelSize(round(1.2 * style.text_size))
    return font


def _leaves(node: Node) -> int:
    return sum(map(_leaves, node.children)) or 1


def _levels(node: Node) -> int:
    return 1 + max(map(_levels, node.children), default=0)


def _shapes(node: Node) -> set[Shape]:
    return {node.shape}.union(*map(_shapes, node.children))
