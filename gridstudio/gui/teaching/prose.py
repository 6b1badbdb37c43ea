"""A lesson's text on the screen. All of it is escaped, so it can load and link to nothing."""

import html
import re

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from gridstudio.drawing.style import faded
from gridstudio.drawing.tex import is_busy
from gridstudio.gui.shell.theme import changes_style
from gridstudio.gui.teaching.formulas import Ink, formula_html
from gridstudio.gui.widgets.controls import heading_label, text_label
from gridstudio.studies.teaching.markup import Piece, pieces

_RETRY_MS = 100
_WIDE = "\u2e80-\u9fff\uff00-\uffef“”"
# Chinese has no spaces between words, so a line break in the file must not leave one.
_BREAK_IN_CHINESE = re.compile(rf"(?<=[{_WIDE}])\n(?=[{_WIDE}*])|(?<=[，。；：？！、])\n")


def rich_text(text: str, ink: Ink | None = None, paragraphs: bool = True) -> str:
    """Blank lines part paragraphs, **stars** make bold, and lines after > are kept as lines.

    Formulas are set in `ink`. Without `paragraphs`, they are the only markup.
    """
    formulas: list[Piece] = []
    marked = ""
    for piece in pieces(text.replace("\0", "")):
        if not piece.tex:
            marked += piece.words
            continue
        mark = f"\0{len(formulas)}\0"
        marked += f"\n\n{mark}\n\n" if piece.display else mark
        formulas.append(piece)
    if not paragraphs:
        rich = f"<p>{html.escape(marked.strip())}</p>"
    else:
        alone = {f"\0{index}\0" for index, each in enumerate(formulas) if each.display}
        blocks = filter(None, (each.strip() for each in re.split(r"\n\s*\n", marked)))
        rich = "".join(_paragraph(each, not at, each in alone) for at, each in enumerate(blocks))
    return re.sub(r"\0(\d+)\0", lambda found: formula_html(formulas[int(found[1])], ink), rich)


def _paragraph(block: str, first: bool, centred: bool) -> str:
    lines = [line.strip() for line in block.splitlines()]
    indented = all(line.startswith(">") for line in lines)
    if indented:
        words = "<br>".join(html.escape(line[1:].strip()) for line in lines)
    else:
        words = html.escape(_BREAK_IN_CHINESE.sub("", "\n".join(lines)))
    words = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", words, flags=re.DOTALL)
    # A word joiner keeps a minus sign on the line of its number.
    words = re.sub(r"−(?=\d)", "−\u2060", words)
    margins = f"{0 if first else 7}px 0 0 {12 if indented else 0}px"
    align = ' align="center"' if centred else ""
    return f'<p{align} style="margin: {margins}; line-height: 108%">{words}</p>'


def wrapping(label: QLabel) -> QLabel:
    """Keep a label from widening the panel, however long a word is."""
    label.setMinimumWidth(1)
    return label


class Prose(QLabel):
    """A lesson's text. It takes no room while it is empty."""

    def __init__(self, paragraphs: bool = True) -> None:
        self.words, self._paragraphs, self._has_formulas = "", paragraphs, False
        super().__init__(wordWrap=True)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        wrapping(self)

    def say(self, words: str) -> None:
        self.words = words
        self._has_formulas = any(piece.tex for piece in pieces(words))
        self.setAccessibleName(words if self._has_formulas else "")
        self._set()
        self.setVisible(bool(words))

    def _set(self) -> None:
        ink = Ink.of(self)
        if waits := self._has_formulas and is_busy():
            QTimer.singleShot(_RETRY_MS, self, self._set)
        self.setText(rich_text(self.words, None if waits else ink, self._paragraphs))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._has_formulas and event.size().width() != event.oldSize().width():
            self._set()

    def event(self, event: QEvent) -> bool:
        rescaled = event.type() == QEvent.Type.DevicePixelRatioChange
        if self._has_formulas and (rescaled or changes_style(event)):
            self._set()
        return super().event(event)


class Title(Prose):
    """A heading that grows with the application's font."""

    def _set(self) -> None:
        self.setText(f"<big><b>{html.escape(self.words)}</b></big>")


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
