"""Breaking a name into lines, and measuring them."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

_LONGEST = 120  # of a name, in characters: no label has room for more


@lru_cache(maxsize=4096)
def _width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def size_of(lines: Sequence[str], font: QFont) -> complex:
    """The width and height of some lines of text."""
    width = max(_width(line, font) for line in lines)
    return complex(width + 2, 1.12 * font.pixelSize() * len(lines))


def in_two_lines(text: str, font: QFont) -> tuple[str, ...]:
    """A text broken as evenly as can be: between words, or else between Chinese characters."""
    text = " ".join(text[:_LONGEST].split())
    cuts = [at for at in range(1, len(text)) if " " in text[at] or text[at] >= "\u2e80"]
    ways: list[tuple[str, ...]] = [(text[:at].rstrip(), text[at:].lstrip()) for at in cuts]
    return min(ways, key=lambda lines: size_of(lines, font).real, default=(text,))


def wrapped(text: str, font: QFont, width: float) -> tuple[str, ...]:
    """A name on as few lines of this width as it takes. Only a fourth line is cut off."""
    for lines in (text,), in_two_lines(text, font):
        if size_of(lines, font).real <= width + 2 and len(text) <= _LONGEST:
            return lines
    layout, rows = QTextLayout(" ".join(text[:_LONGEST].split()), font), list[str]()
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    # Qt counts in UTF-16.
    units = layout.text().encode("utf-16-le", "replace")
    while len(rows) < 3 and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        end = 2 * (line.textStart() + line.textLength()) if len(rows) < 2 else None
        rows.append(units[2 * line.textStart() : end].decode("utf-16-le").strip())
    layout.endLayout()
    last = QFontMetricsF(font).elidedText(rows[-1], Qt.TextElideMode.ElideRight, width + 1)
    return (*rows[:-1], last)
