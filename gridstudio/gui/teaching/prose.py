"""A lesson's text on the screen. All of it is escaped, so it can load and link to nothing."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from gridstudio.drawing.style import faded
from gridstudio.gui.widgets.controls import heading_label, text_label

_WIDE = "\u2e80-\u9fff\uff00-\uffef“”"
# Chinese has no spaces between words, so a line break in the file must not leave one.
_BREAK_IN_CHINESE = re.compile(rf"(?<=[{_WIDE}])\n(?=[{_WIDE}*])|(?<=[，。；：？！、])\n")


def rich_text(text: str) -> str:
    """Blank lines part paragraphs, **stars** make bold, and a line after > is a formula."""
    blocks: list[str] = []
    for block in re.split(r"\n\s*\n", text.strip()):
        lines = [line.strip() for line in block.splitlines()]
        formula = all(line.startswith(">") for line in lines)
        if formula:
            words = "<br>".join(html.escape(line[1:].strip()) for line in lines)
        else:
            words = html.escape(_BREAK_IN_CHINESE.sub("", "\n".join(lines)))
        words = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", words, flags=re.DOTALL)
        # A word joiner keeps a minus sign on the line of its number.
        words = re.sub(r"−(?=\d)", "−\u2060", words)
        margins = f"{7 * bool(blocks)}px 0 0 {12 * formula}px"
        blocks.append(f'<p style="margin: {margins}; line-height: 108%">{words}</p>')
    return "".join(blocks)


def wrapping(label: QLabel) -> QLabel:
    """Keep a label from widening the panel, however long a word is."""
    label.setMinimumWidth(1)
    return label


class Prose(QLabel):
    """A lesson's text. It takes no room while it is empty."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True)
        self.words = ""
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        wrapping(self)

    def say(self, words: str) -> None:
        self.words = words
        self.setText(rich_text(words))
        self.setVisible(bool(words))


class Title(Prose):
    """A heading that grows with the application's font."""

    def say(self, words: str) -> None:
        super().say(words)
        self.setText(f"<big><b>{html.escape(words)}</b></big>")


class Card(QWidget):
    """A tinted box with a heading. `tint` is a colour, or empty for the palette's accent."""

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.tint, self.heading, self.prose = "", heading_label(title), Prose()
        self.heading.setWordWrap(True)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(10, 7, 10, 9)
        self.column.setSpacing(5)
        self.column.addWidget(wrapping(self.heading))
        self.column.addWidget(self.prose)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = self.tint or self.palette().color(QPalette.ColorRole.Highlight)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(faded(colour, 0.45))
            painter.setBrush(faded(colour, 0.1))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class Scroller(QScrollArea):
    """A column of widgets that wrap to its width."""

    def __init__(self, name: str, *widgets: QWidget) -> None:
        super().__init__(widgetResizable=True)
        page = QWidget()
        page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.column = QVBoxLayout(page)
        self.column.setContentsMargins(0, 0, 6, 4)
        self.column.setSpacing(9)
        for widget in widgets:
            self.column.addWidget(widget)
        self.column.addStretch(1)
        self.setWidget(page)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


def plain(text: str = "") -> QLabel:
    return wrapping(text_label(text))
