"""Formulas set as a book sets them: variables in italics, and lines broken between terms."""

import html
import re
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from PySide6.QtCore import QPointF
from PySide6.QtGui import QAbstractTextDocumentLayout, QFont, QPainter, QPalette, QTextDocument

_FAMILIES = ("STIX Two Text", "Times New Roman", "Nimbus Roman", "Liberation Serif")
_LARGER = 1.2  # than the text around it, since these faces are small for their size
_LETTER = "A-Za-zα-ω"
# A word is a function's name, which stands upright. A lone letter is a variable.
_VARIABLE = re.compile(rf"(?<![{_LETTER}_&])([{_LETTER}])(?![{_LETTER}_])")
_OVER_ACTIONS = re.compile(r"(max|min|Σ) (?=Q[₁₂]?\([^(),]*,a\)|π\(a\|)")
_SCRIPTS = {
    "sub": dict(zip("₀₁₂₃₄₅₆₇₈₉ₙᵢ", "0123456789ni", strict=True)),
    "sup": dict(zip("ⁿᵗ", "nt", strict=True)),
}
# Where a line may break, best first: before one of these signs.
_SIGNS = ("(?<=;)  ", " [+−] ", " [←=] ", " [×/·] ", " ")


def formula_font(text_font: QFont, scale: float = 1.0) -> QFont:
    """Return the font for formulas that stand among text in this one."""
    font = QFont(text_font)
    font.setFamilies([*_FAMILIES, text_font.family()])
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPointSizeF(text_font.pointSizeF() * _LARGER * scale)
    return font


def typeset(formula: str) -> str:
    """Return a formula as rich text that never wraps. Markup in it stays text."""
    text = _OVER_ACTIONS.sub("\\1\0 ", html.escape(formula, quote=False))
    text = _VARIABLE.sub(r"<i>\1</i>", text).replace("\0", "<sub><i>a</i></sub>")
    for tag, letters in _SCRIPTS.items():
        for small, plain in letters.items():
            text = text.replace(small, f"<{tag}>{plain}</{tag}>")
    return f'<span style="white-space: pre">{text}</span>'


class Typeset:
    """A formula in a font, ready to measure and to paint."""

    def __init__(self, formula: str, font: QFont) -> None:
        self._document = QTextDocument(documentMargin=0, defaultFont=font)
        self._document.setHtml(typeset(formula))
        self.width = self._document.idealWidth() if formula else 0

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        """Paint it in the colour of the painter's pen, with its top left at `corner`."""
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, painter.pen().color())
        painter.translate(corner)
        self._document.documentLayout().draw(painter, context)
        painter.translate(-corner)


set_text = lru_cache(maxsize=512)(Typeset)  # for the GUI thread alone


def broken(formula: str, fits: Callable[[str], bool]) -> list[str]:
    """Return a formula in lines that fit, broken outside as many brackets as can be."""
    if fits(formula):
        return [formula]
    depths = list(accumulate((sign in "([") - (sign in ")]") for sign in formula))
    # A bare space is the last resort, however deep the signs lie.
    ranked = sorted(
        ((rank == len(_SIGNS) - 1, depths[found.start()], rank), found.start())
        for rank, signs in enumerate(_SIGNS)
        for found in re.finditer(signs, formula)
        if found.start()
    )
    if not ranked:
        return [formula]
    places = [place for merit, place in ranked if merit == ranked[0][0]]
    # By halves, since measuring takes a while and a user's rule may be long.
    fitting = bisect_left(places, True, key=lambda place: not fits(formula[:place]))
    place = places[max(fitting - 1, 0)]
    return [*broken(formula[:place], fits), *broken(formula[place:].lstrip(), fits)]
