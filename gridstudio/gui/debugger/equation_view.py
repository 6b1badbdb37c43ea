"""Equations with the book's symbol above each number. Pointing at a term names its entry."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from gridstudio.core.numbers import number
from gridstudio.core.text import tr
from gridstudio.drawing.formula import formula_font, set_text
from gridstudio.drawing.style import faded
from gridstudio.engine.explaining.lines import Line, Term, Token
from gridstudio.gui.shell.theme import style_of
from gridstudio.gui.widgets.controls import describe
from gridstudio.runs.debug.explanation import shown
from gridstudio.world.edits import World

_DIGITS = 5
_VANISHING = 1e-15
# A table MDP's backup can have thousands of terms, and nobody would read them.
_MOST_TOKENS = 1200
_FEW_LINES = 9  # with more, the last is put first, so that the result is in sight


class _Box(NamedTuple):
    rect: QRectF
    symbol: str
    text: str
    term: Term | None
    strong: bool


def _vanishes(token: Token) -> bool:
    return isinstance(token, Term) and 0 < abs(token.value) < _VANISHING


def _loose_sums(tokens: list[Token]) -> list[int]:
    """Find each + that stands outside all brackets."""
    depths = accumulate((token == "[") - (token == "]") for token in tokens)
    return [index for index, depth in enumerate(depths) if not depth and tokens[index] == "+"]


def _widths_needed(tokens: list[Token], widths: list[float]) -> dict[int, float]:
    """Return the tokens that may begin a row, each with the width of what should stay with it.

    A line stays whole if it can; failing that, its outer terms; and a bracket never stands alone.
    """
    operators = [index for index, token in enumerate(tokens) if token in ("+", "−", "×", "/", ",")]
    needs: dict[int, float] = {}
    for breaks in (operators, _loose_sums(tokens), []):
        spans = pairwise([0, *breaks, len(tokens)])
        needs |= {begin: sum(widths[begin:end]) for begin, end in spans}
    return needs


class EquationView(QWidget):
    pointed = Signal(object)  # a list of (state, action or None)

    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[_Box] = []
        self._room, self._fitted_font = 0, self.font()
        self._lines: list[Line] = []
        self._world: World | None = None
        self._lit: int | None = None
        describe(
            self,
            tr("The last update"),
            tr("Point at a term to light its cell. The arrow keys do too."),
        )
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_lines(self, lines: list[Line], world: World | None) -> None:
        lines = lines if len(lines) <= _FEW_LINES else [lines[-1], *lines[:-1]]
        self._lines, self._world = lines, world
        self._lay_out()
        self._light(self._lit if self._lit is not None and self._lit < len(self.boxes) else None)

    def fit_to(self, room: int) -> None:
        """Break the lines to this width, and take the size that they then need."""
        if (room, self.font()) != (self._room, self._fitted_font):
            self._room, self._fitted_font = room, self.font()
            self._lay_out()

    def _fonts(self) -> tuple[QFont, QFont]:
        large = self.font()
        large.setPointSizeF(large.pointSizeF() * 1.1)
        return formula_font(self.font(), 0.92), large

    @property
    def row_height(self) -> int:
        return round(sum(QFontMetricsF(font).height() for font in self._fonts())) + 2

    def _symbol(self, token: Token) -> str:
        """Return a term's symbol, with its action spelt out: a planner's lines differ by it."""
        if not isinstance(token, Term) or token.symbol == number(token.value):
            return ""
        if token.action is None or self._world is None:
            return token.symbol
        return token.symbol.replace(",a)", f",{self._world.action_label(token.action)})")

    def _lay_out(self) -> None:
        small, large = self._fonts()[0], QFontMetricsF(self._fonts()[1])
        height, gap = self.row_height, large.height() * 1.6
        self.boxes, x, y = [], 0.0, 0.0
        for line in self._lines:
            expression = line.expression[: max(_MOST_TOKENS - len(self.boxes), 0)]
            if len(expression) < len(line.expression):
                expression.append("…")
            tokens: list[Token] = [line.result, "←", *expression]
            texts = [number(line.result.value, _DIGITS), "←", *shown(expression, _DIGITS)]
            # What is left of an error after hundreds of halvings is only noise to a reader.
            texts = [
                "≈0" if _vanishes(token) else text
                for token, text in zip(tokens, texts, strict=True)
            ]
            symbols = [self._symbol(token) for token in tokens]
            widths = [
                max(set_text(symbol, small).width, large.horizontalAdvance(text) * 1.05)
                + (8 if symbol else 4)
                for symbol, text in zip(symbols, texts, strict=True)
            ]
            needs = _widths_needed(tokens, widths)
            for index, (token, width) in enumerate(zip(tokens, widths, strict=True)):
                indent = widths[0] if index else 0
                if x > indent and index in needs and x + needs[index] > self._room:
                    x, y = indent, y + height + 2
                term = token if isinstance(token, Term) else None
                self.boxes.append(
                    _Box(QRectF(x, y, width, height), symbols[index], texts[index], term, not index)
                )
                x += width
            x += gap
        used = max((box.rect.right() for box in self.boxes), default=0)
        self.resize(math.ceil(used), round(y + height) if self.boxes else 0)
        self.update()

    def _light(self, index: int | None) -> None:
        term = None if index is None else self.boxes[index].term
        if index is not None or self._lit is not None:
            self.pointed.emit(
                [(term.state, term.action)] if term and term.state is not None else []
            )
        self._lit = index
        self.update()

    def _placed(self) -> list[int]:
        """The boxes whose terms belong to a cell."""
        return [
            index for index, box in enumerate(self.boxes) if box.term and box.term.state is not None
        ]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point: QPointF = event.position()
        self._light(
            next(
                (index for index in self._placed() if self.boxes[index].rect.contains(point)), None
            )
        )

    def leaveEvent(self, event: QEvent) -> None:
        self._light(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._light(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if way and (placed := self._placed()):
            at = placed.index(self._lit) + way if self._lit in placed else 0
            self._light(placed[at % len(placed)])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        style, (small, large) = style_of(self), self._fonts()
        middle = Qt.AlignmentFlag.AlignHCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, box in enumerate(self.boxes):
                placed = box.term is not None and box.term.state is not None
                if placed:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(faded(style.accent, 0.3 if index == self._lit else 0.08))
                    painter.drawRoundedRect(box.rect, 4, 4)
                painter.setPen(QColor(style.accent if placed else style.dim))
                symbol = set_text(box.symbol, small)
                indent = (box.rect.width() - symbol.width) / 2
                symbol.paint(painter, box.rect.topLeft() + QPointF(indent, 1))
                large.setBold(box.strong)
                painter.setFont(large)
                painter.setPen(QColor(style.ink))
                painter.drawText(box.rect, middle | Qt.AlignmentFlag.AlignBottom, box.text)
